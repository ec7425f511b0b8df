//! The `life` command.

mod commands;
mod files;
mod flags;
mod play;
mod process;
mod serve;

use std::process::ExitCode;

use anyhow::{Context, Result};

use commands::Cli;
use process::{interrupt, report};

fn main() -> ExitCode {
    let status = run().unwrap_or_else(|error| report::failure(&error));
    interrupt::end_by_any_signal().unwrap_or(status)
}

fn run() -> Result<ExitCode> {
    #[cfg(unix)]
    process::ulimits::prepare().context("cannot listen for signals")?;
    let cli = Cli::from_the_command_line();
    interrupt::listen().context("cannot listen for signals")?;
    cli.run()
}

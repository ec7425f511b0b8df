//! One module for each subcommand.

mod convert;
mod render;
mod run;

use anyhow::Result;

use crate::report::Reporter;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Advance a pattern, and draw, save or measure the result
    Run(run::Args),
    /// Write a pattern in another format
    Convert(convert::Args),
    /// Draw a pattern
    Render(render::Args),
}

impl Command {
    pub fn run(self, reporter: Reporter) -> Result<()> {
        match self {
            Self::Run(args) => run::run(&args, reporter),
            Self::Convert(args) => convert::run(&args, reporter),
            Self::Render(args) => render::run(&args, reporter),
        }
    }
}

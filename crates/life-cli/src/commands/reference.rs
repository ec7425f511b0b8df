//! `life completions` and `life manual`, which both come from the definition of the flags.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap_complete::Shell;

use crate::process::report::usage;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  life completions bash > ~/.local/share/bash-completion/completions/life"
)]
pub struct CompletionsArgs {
    /// The shell to complete for
    shell: Shell,
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  life manual run | man -l -\n  life manual --out-dir ~/.local/share/man/man1"
)]
pub struct ManualArgs {
    /// The command whose page to print, such as run or find parent [default: life itself]
    command: Vec<String>,

    /// Write every page to this folder instead
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out_dir: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs, mut life: clap::Command) -> Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut life, "life", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn manual(args: &ManualArgs, life: clap::Command) -> Result<()> {
    let mut life = life.disable_help_subcommand(true);
    if let Some(folder) = &args.out_dir {
        return fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(life, folder))
            .with_context(|| format!("cannot write to {}", folder.display()));
    }
    life.build();
    let command = args.command.iter().try_fold(&life, |command, name| {
        command.find_subcommand(name).ok_or_else(|| {
            usage(format!(
                "there is no command {name:?}; `life help` lists them"
            ))
        })
    })?;
    Ok(clap_mangen::Man::new(command.clone()).render(&mut io::stdout())?)
}

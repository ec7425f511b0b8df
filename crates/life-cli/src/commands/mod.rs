//! One module for each subcommand.

mod convert;
mod identify;
mod patterns;
mod play;
mod reference;
mod render;
mod run;
mod search;
mod serve;

use anyhow::Result;

use crate::report::Reporter;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Watch and edit a pattern in the terminal
    Play(play::Args),
    /// Watch and edit a pattern in a browser
    Serve(serve::Args),
    /// List, search and show the built-in patterns
    Patterns(patterns::Args),
    /// Advance a pattern, and draw, save or measure the result
    Run(run::Args),
    /// Write a pattern in another format
    Convert(convert::Args),
    /// Draw a pattern, as text or as a PNG, SVG or GIF
    Render(render::Args),
    /// Tell what a pattern is: its period, speed, lifespan or growth
    Identify(identify::Args),
    /// Run many random soups, and count the objects that they leave
    Search(search::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(reference::CompletionsArgs),
    /// Print a manual page, for man
    Manual(reference::ManualArgs),
}

impl Command {
    pub fn run(self, reporter: Reporter) -> Result<()> {
        match self {
            Self::Play(args) => play::run(&args, reporter),
            Self::Serve(args) => serve::run(&args, reporter),
            Self::Patterns(args) => patterns::run(&args),
            Self::Run(args) => run::run(&args, reporter),
            Self::Convert(args) => convert::run(&args, reporter),
            Self::Identify(args) => identify::run(&args, reporter),
            Self::Completions(args) => reference::completions(&args),
            Self::Manual(args) => reference::manual(&args),
            Self::Search(args) => search::run(&args, reporter),
            Self::Render(args) => render::run(&args, reporter),
        }
    }
}

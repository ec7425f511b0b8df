//! One module for each subcommand.

mod convert;
mod diff;
mod find;
mod identify;
mod patterns;
mod play;
mod reference;
mod render;
mod run;
mod search;
mod serve;
mod stepping;
mod tips;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::process::report::Reporter;

const EXAMPLES: &str = "\
Examples:
  life play                                         pick a pattern and watch it
  life serve                                        do the same in a browser
  life render pulsar --frames 3 -o pulsar.gif       make an animation
  life run glider --generations 50                  see where a glider goes
  life run soup:256x256 --torus 256x256 -g 1e4      run random cells on a wrapping grid
  life run gun.rle -g 1000 --every 100 --stats      follow a population, as CSV
  life identify acorn                               learn what a pattern does
  life find oscillator --period 3 --box 7x7         find a pattern that does something
  life convert in.cells out.rle                     change a file's format
  life render --ascii < out.rle                     print the cells as . and O

`life help COMMAND` lists the flags of a command, with more examples.
The exit status is 0 for success, 1 for bad data or a limit, 2 for bad usage, and 130 after Ctrl-C.";

/// Runs, converts, draws and explains patterns of Conway's Game of Life and its relatives.
#[derive(clap::Parser)]
#[command(name = "life", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print no progress, notes or warnings
    #[arg(short, long, global = true, display_order = 100)]
    quiet: bool,

    /// Tell which engine is chosen, and why
    #[arg(
        short,
        long,
        global = true,
        display_order = 100,
        conflicts_with = "quiet"
    )]
    verbose: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Watch and edit a pattern in the terminal
    Play(play::Args),
    /// Watch and edit a pattern in a browser
    Serve(serve::Args),
    /// List, search and show the built-in patterns
    Patterns(patterns::Args),
    /// Advance a pattern, and draw, save or measure the result
    Run(run::Args),
    /// Save a pattern in another file format
    Convert(convert::Args),
    /// Draw a pattern, as text or as a PNG, SVG or GIF
    Render(render::Args),
    /// Tell what a pattern is: its period, speed, lifespan or growth
    Identify(identify::Args),
    /// Tell whether two patterns are the same, or how they differ
    Diff(diff::Args),
    /// Run many random starts (soups), and count the objects that they leave
    Search(search::Args),
    /// Find a parent, a still life, an oscillator, a spaceship or a collision
    Find(Box<find::Args>),
    /// Print a script that completes commands and flags in a shell
    Completions(reference::CompletionsArgs),
    /// Print a man page
    Manual(reference::ManualArgs),
}

impl Cli {
    pub fn from_the_command_line() -> Self {
        // The shells of Windows leave it to each program to expand `*.rle`.
        let words: Vec<_> = wild::args_os().collect();
        Self::try_parse_from(&words)
            .unwrap_or_else(|error| tips::improved(error, &Self::command(), &words).exit())
    }

    pub fn run(self) -> Result<ExitCode> {
        let reporter = Reporter {
            quiet: self.quiet,
            verbose: self.verbose,
        };
        match self.command {
            Command::Diff(args) => return Ok(diff::run(&args, reporter)),
            Command::Find(args) => return Ok(find::run(&args, reporter)),
            Command::Play(args) => play::run(&args, reporter),
            Command::Serve(args) => serve::run(&args, reporter),
            Command::Patterns(args) => patterns::run(&args),
            Command::Run(args) => run::run(&args, reporter),
            Command::Convert(args) => convert::run(&args, reporter),
            Command::Identify(args) => identify::run(&args, reporter),
            Command::Completions(args) => reference::completions(&args, Self::command()),
            Command::Manual(args) => reference::manual(&args, Self::command()),
            Command::Search(args) => search::run(&args, reporter),
            Command::Render(args) => render::run(&args, reporter),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

//! From the SOURCEs on the command line to a document.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use life_app::Message;
use life_core::{Options, Simulation, Universe};
use life_files::sources::{self, Caller};
use life_rle::Document;

use crate::flags::SourceArgs;
use crate::process::advice;
use crate::process::report::{Reporter, usage};

const NO_SOURCE: &str = "\
no pattern was given. Name a built-in pattern or a file, ask for random cells, or pipe a pattern in:

  life run glider -g 50
  life run soup:64x64 -g 1000
  echo 'bo$2bo$3o!' | life render --ascii";

struct Command {
    reporter: Reporter,
    options: Options,
    deadline: Option<Instant>,
}

impl Caller for Command {
    fn note(&self, message: Message) {
        self.reporter.note(message.worded(advice::words_for));
    }

    fn advance(&self, universe: Universe, generations: u128) -> life_app::Result<Universe> {
        let mut simulation = Simulation::new(universe, &self.options)?;
        let flow = simulation.advance_with(generations, |_| match self.deadline {
            Some(deadline) if Instant::now() >= deadline => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        })?;
        match flow {
            ControlFlow::Break(()) => Err(life_app::Error::AdvanceTimedOut),
            ControlFlow::Continue(()) => Ok(simulation.universe()?),
        }
    }
}

/// Reads and unites `sources`, under the rule and grid of the flags. None means standard input.
/// Those that must be advanced may take `timeout` for that.
pub fn load(
    timeout: Option<Duration>,
    sources: &[PathBuf],
    args: &SourceArgs,
    reporter: Reporter,
) -> Result<Document> {
    if sources.is_empty() {
        ensure!(!io::stdin().is_terminal(), usage(NO_SOURCE));
        return load_or_blank(timeout, &["-".into()], args, reporter);
    }
    load_or_blank(timeout, sources, args, reporter)
}

/// Like [`load`], but no source means no cells.
pub fn load_or_blank(
    timeout: Option<Duration>,
    sources: &[PathBuf],
    args: &SourceArgs,
    reporter: Reporter,
) -> Result<Document> {
    let reading = args.reading()?;
    let command = Command {
        reporter,
        options: Options::default().memory(reading.memory),
        deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
    };
    Ok(sources::load(sources, &reading, &command)?)
}

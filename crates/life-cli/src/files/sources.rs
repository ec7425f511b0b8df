//! From the SOURCEs on the command line to a document.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use life_app::Message;
use life_app::source::Runner;
use life_core::{Identity, Inquiry, Options, Simulation, Universe};
use life_files::SourceOptions;
use life_files::sources::{self, Caller};
use life_rle::Document;

use crate::flags::SourceArgs;
use crate::process::report::{Reporter, usage};
use crate::process::{advice, deadline};

const NO_SOURCE: &str = "\
no pattern was given. Name a built-in pattern or a file, ask for random cells, or pipe a pattern in:

  life run glider -g 50
  life run soup:64x64 -g 1000
  echo 'bo$2bo$3o!' | life render --ascii";

struct Command<'a> {
    reporter: Reporter,
    options: Options,
    is_late: &'a dyn Fn() -> bool,
}

impl Caller for Command<'_> {
    fn note(&self, message: Message) {
        self.reporter.note(message.worded(advice::words_for));
    }

    fn should_stop(&self) -> bool {
        (self.is_late)()
    }
}

impl Runner for Command<'_> {
    fn identify(&self, universe: &Universe) -> life_app::Result<Identity> {
        let findings = Inquiry::default().run(universe, &self.options, self.is_late)?;
        match findings.identity {
            Identity::Undecided { .. } if (self.is_late)() => Err(life_app::Error::SourceTimedOut),
            identity => Ok(identity),
        }
    }

    fn advance(&self, universe: Universe, generations: u128) -> life_app::Result<Universe> {
        let mut simulation = Simulation::new(universe, &self.options)?;
        let flow = simulation.advance_with(generations, |_| {
            if (self.is_late)() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        match flow {
            ControlFlow::Break(()) => Err(life_app::Error::SourceTimedOut),
            ControlFlow::Continue(()) => Ok(simulation.universe()?),
        }
    }
}

/// `sources`, or standard input if there are none.
pub fn or_standard_input(sources: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if sources.is_empty() {
        ensure!(!io::stdin().is_terminal(), usage(NO_SOURCE));
        return Ok(vec!["-".into()]);
    }
    Ok(sources.to_vec())
}

/// Reads and unites `sources`, under the rule and grid of the flags. Making soups and advancing
/// sources may take `timeout`.
pub fn load(
    timeout: Option<Duration>,
    sources: &[PathBuf],
    args: &SourceArgs,
    reporter: Reporter,
) -> Result<Document> {
    load_with(timeout, sources, &args.reading()?, reporter)
}

pub fn load_with(
    timeout: Option<Duration>,
    sources: &[PathBuf],
    reading: &SourceOptions,
    reporter: Reporter,
) -> Result<Document> {
    let command = Command {
        reporter,
        options: Options::default().memory(reading.memory),
        is_late: &deadline::after(timeout),
    };
    Ok(sources::load(sources, reading, &command)?)
}

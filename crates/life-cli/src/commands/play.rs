//! `life play`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::files::sources;
use crate::flags::{EngineArgs, SOURCE_HELP, SourceArgs};
use crate::play;
use crate::process::report::{Reporter, usage};

const EXAMPLES: &str = "\
Enter steps, Space runs and pauses, ? shows all the keys, and q quits.

If stdout is not a terminal, each generation is printed as text. The game then steps once for \
each line of input, or after each --delay.

Examples:
  life play                               pick a pattern from a list
  life play glider@0,0 beacon@20,18       place two patterns
  life play acorn --delay 50ms            start running at once
  life play soup:60x40 --torus 60x40      run random cells on a wrapping grid";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "SOURCE", help = SOURCE_HELP)]
    sources: Vec<PathBuf>,

    /// Start running, with this long between generations, such as 1s or 100ms
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    delay: Option<Duration>,

    #[command(flatten)]
    reading: SourceArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let is_terminal = io::stdout().is_terminal();
    ensure!(
        is_terminal || !args.sources.is_empty(),
        usage("the list of patterns needs a terminal; name one, as in `life play glider`")
    );
    let document = sources::load(None, &args.sources, &args.reading, reporter)?;
    reporter.note_inversion(&document.universe()?, [0, 1]);
    let memory = args.reading.memory.limit()?;
    let options = args.engine.options(memory);
    if is_terminal {
        play::on_the_terminal(
            document,
            options,
            args.reading.clone(),
            args.delay,
            args.sources.is_empty(),
        )
    } else {
        play::as_text(document.universe()?, &options, args.delay)
    }
}

//! `life serve`.

use std::path::PathBuf;

use anyhow::Result;
use life_app::tab::Settings;
use life_core::Universe;

use crate::files::sources;
use crate::flags::{EngineArgs, SOURCE_HELP, SourceArgs};
use crate::process::report::Reporter;
use crate::serve::{self, MOST_TABS};

const EXAMPLES: &str = "\
Only this machine can open the page. Each tab has its own board, and Ctrl-C stops the server.

If you give a pattern, the printed address contains a random key. Only a tab that is opened at \
that address gets the pattern, so other users of the machine cannot see it.

Examples:
  life serve                      open the printed address, and pick a pattern there
  life serve big.mc --port 0      start each tab with a file, on any free port";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "SOURCE", help = SOURCE_HELP)]
    sources: Vec<PathBuf>,

    /// The port to listen on; 0 chooses any free port
    #[arg(long, value_name = "N", default_value_t = 8323)]
    port: u16,

    #[command(flatten)]
    reading: SourceArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let start = sources::load(None, &args.sources, &args.reading, reporter)?;
    let universe = start.universe()?;
    reporter.note_inversion(&universe, [0, 1]);
    let is_start_private = !args.sources.is_empty() || universe != Universe::default();
    let memory = args.reading.memory.limit()? / MOST_TABS as u64;
    serve::serve(
        args.port,
        Settings {
            start,
            options: args.engine.options(memory),
            memory,
        },
        is_start_private,
        reporter,
    )
}

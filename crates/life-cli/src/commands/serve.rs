//! `life serve`.

use std::path::PathBuf;

use anyhow::Result;
use life_app::tab::Settings;

use crate::files::sources;
use crate::flags::{EngineArgs, SOURCE_HELP, SourceArgs};
use crate::process::report::Reporter;
use crate::serve::{self, MOST_TABS};

const EXAMPLES: &str = "\
The page is served to this machine alone. Each tab has its own universe, and Ctrl-C stops the server.

Examples:
  life serve                      open the printed address, and pick a pattern there
  life serve big.mc --port 0      start each tab with a file, on any free port";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "SOURCE", help = SOURCE_HELP)]
    sources: Vec<PathBuf>,

    /// The port to listen on; 0 is any free one
    #[arg(long, value_name = "N", default_value_t = 8323)]
    port: u16,

    #[command(flatten)]
    reading: SourceArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let start = sources::load_or_blank(None, &args.sources, &args.reading, reporter)?;
    reporter.note_inversion(&start.universe()?, [0, 1]);
    let memory = args.reading.memory.limit()? / MOST_TABS as u64;
    serve::serve(
        args.port,
        Settings {
            start,
            options: args.engine.options(memory),
            memory,
        },
    )
}

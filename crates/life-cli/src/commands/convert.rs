//! `life convert`.

use std::path::PathBuf;

use anyhow::Result;
use life_rle::Format;

use crate::formats;
use crate::output::Output;
use crate::report::Reporter;
use crate::source::{self, SourceArgs};

const EXAMPLES: &str = "\
Examples:
  life convert in.cells out.rle               the extension chooses the format
  life convert in.rle --to cells              print it instead
  life convert messy.rle messy.rle            tidy a file in place
  life convert soup:100x100 --seed 7 a.rle    save random cells";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = source::HELP)]
    source: PathBuf,

    /// The file to write [default: standard output]
    out: Option<PathBuf>,

    /// The format to write [default: from OUT's extension, or rle]
    #[arg(long, value_name = "FORMAT", value_parser = formats::writable(), ignore_case = true)]
    to: Option<Format>,

    #[command(flatten)]
    reading: SourceArgs,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let output = Output::new(args.out.as_deref(), args.to)?;
    output.write(&args.reading.load(Some(&args.source), reporter)?, reporter)
}

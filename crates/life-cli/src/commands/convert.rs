//! `life convert`.

use std::path::PathBuf;

use anyhow::Result;
use life_core::Rect;
use life_rle::Format;

use crate::output::Output;
use crate::report::Reporter;
use crate::source::{self, SourceArgs};
use crate::{formats, values};

const EXAMPLES: &str = "\
Examples:
  life convert in.cells out.rle               the extension chooses the format
  life convert in.rle --to cells              print it instead
  life convert messy.rle messy.rle            tidy a file in place
  life convert soup:100x100 --seed 7 a.rle    save random cells
  life convert glider@0,0,rot90 turned.rle    turn a pattern
  life convert in.rle --view 0,0,80,40        crop it";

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

    /// Keep only the cells in this rectangle, where they are
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::view, allow_hyphen_values = true)]
    view: Option<Rect>,

    #[command(flatten)]
    reading: SourceArgs,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let output = Output::new(args.out.as_deref(), args.to)?;
    let mut document = args.reading.load(std::slice::from_ref(&args.source), reporter)?;
    if let Some(view) = args.view {
        let whole = document.universe()?;
        document = document.with_universe(whole.with_pattern(whole.pattern().cropped(view))?);
    }
    output.write(&document, reporter)
}

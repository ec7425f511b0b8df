//! `life render`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use life_core::{Rect, Universe};

use crate::draw::{self, ascii, terminal};
use crate::report::Reporter;
use crate::source::{self, SourceArgs};
use crate::stepping::{EngineArgs, Journey};
use crate::values;

const EXAMPLES: &str = "\
Examples:
  life render patterns/glider.rle                   draw it to fit the terminal
  life render --ascii < out.rle                     print its cells as . and O
  life render --ascii big.rle --view 0,0,80,40      print a part
  life render --ascii patterns/glider.rle --view 0,0,5,5 --frames 5
                                                    see each step of a glider";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = source::HELP)]
    source: Option<PathBuf>,

    /// Print rows of . and O and nothing else [default when the output is not a terminal]
    #[arg(long)]
    ascii: bool,

    /// Advance this far before drawing
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = values::count)]
    generations: u128,

    /// The cells to draw [default: the whole grid, or on the plane the live cells]
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::view, allow_hyphen_values = true)]
    view: Option<Rect>,

    /// Draw this many generations, with an empty line between them
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive_count)]
    frames: u128,

    /// The generations from one frame to the next
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::positive_count, requires = "frames")]
    every: u128,

    #[command(flatten)]
    reading: SourceArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let document = args.reading.load(args.source.as_deref(), reporter)?;
    let generations = args.generations.saturating_add((args.frames - 1).saturating_mul(args.every));
    if generations == 0 {
        return print_frame(&document.universe()?, args);
    }
    let universe = source::runnable(&document)?;
    drop(document);
    let last = universe.generation().saturating_add(generations);
    let mut journey = Journey::new(universe, last, &args.engine, args.reading.memory()?, reporter)?;
    journey.advance(args.generations)?;
    loop {
        journey.without_bar(|| print_frame(&journey.simulation.universe(), args))?;
        if journey.is_over() {
            return Ok(());
        }
        journey.without_bar(|| writeln!(io::stdout()))?;
        journey.advance(args.every)?;
    }
}

fn print_frame(universe: &Universe, args: &Args) -> Result<()> {
    let view = args.view.or_else(|| draw::natural_view(universe));
    let text = match view {
        _ if !args.ascii && io::stdout().is_terminal() => terminal::draw(universe, view).into_bytes(),
        Some(view) => ascii::draw(universe.pattern(), view)?,
        None => Vec::new(),
    };
    Ok(io::stdout().write_all(&text)?)
}

//! The flags of `life run`.

use std::path::PathBuf;

use life_app::parse;
use life_rle::Format;

use crate::flags::formats;
use crate::flags::{SOURCE_HELP, SourceArgs, SteppingArgs};

const EXAMPLES: &str = "\
On a terminal the result is drawn. In a pipe it is written as RLE.

If Ctrl-C, SIGTERM, SIGHUP, SIGXCPU, --timeout or --memory ends a run with -o NAME.EXT, the last whole generation is
saved as NAME.gen-N.EXT, and the command that goes on from it is printed.

Examples:
  life run glider --generations 50                    see where a glider goes
  life run glider glider@30,0,rot90 -g 200            aim two gliders at each other
  life run acorn -g 6000 --plot acorn.svg             chart a population
  life run in.rle -g 1e6 -o out.rle                   save generation 1,000,000
  life run out.rle --until 2^21 --stats               go on, and print only numbers
  life run in.rle -g 100 --every 10 -o 'at-{gen}.rle' save every tenth generation
  life run board.txt --grid auto -g 100 --stats       step a board of # and . within its own edges
  life run soup:200x100 --torus 200x100 --rule B36/S23 -g 1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "SOURCE", help = SOURCE_HELP)]
    pub sources: Vec<PathBuf>,

    /// How far to advance: 1000, 1_000, 1e12, 10^12 or 2^40
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse::count)]
    pub generations: u128,

    /// Advance to this generation, counting from the one in the file
    #[arg(long, value_name = "N", value_parser = parse::count, conflicts_with = "generations")]
    pub until: Option<u128>,

    /// Give the start, every K-th generation and the last: as rows, drawings, or files named with
    /// {gen}
    #[arg(long, value_name = "K", value_parser = parse::positive_count)]
    pub every: Option<u128>,

    /// Count --every from this generation and not from the start, as a run that goes on from a save
    /// must
    #[arg(long, value_name = "N", value_parser = parse::count, requires = "every")]
    pub every_from: Option<u128>,

    /// Print CSV in place of the pattern: generation,population,x,y,width,height
    #[arg(long)]
    pub stats: bool,

    /// Print those rows as JSON Lines
    #[arg(long)]
    pub json: bool,

    /// Add a column for each live state to the rows
    #[arg(long)]
    pub by_state: bool,

    /// The file to write; {gen} in its name becomes the generation
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The format to write [default: from FILE's extension, or rle]
    #[arg(long, value_name = "FORMAT", value_parser = formats::writable(), ignore_case = true)]
    pub to: Option<Format>,

    /// Chart the population against the generation, in a .png or .svg file
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,

    #[command(flatten)]
    pub reading: SourceArgs,

    #[command(flatten)]
    pub stepping: SteppingArgs,
}

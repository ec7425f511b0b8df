//! The flags of `life run`.

use std::path::PathBuf;

use life_app::parse;
use life_rle::Format;

use crate::flags::formats;
use crate::flags::{SOURCE_HELP, SourceArgs, SteppingArgs};

const EXAMPLES: &str = "\
Without -o or --stats, the result is drawn if stdout is a terminal, and written as RLE if it is \
a pipe or a file.

If Ctrl-C, SIGTERM, SIGHUP, SIGXCPU, --timeout or --memory stops a run that has -o NAME.EXT, the \
last complete generation is saved as NAME.gen-N.EXT, and the command to resume from it is printed.

Examples:
  life run glider --generations 50                    see where a glider goes
  life run glider glider@30,0,rot90 -g 200            aim two gliders at each other
  life run acorn -g 6000 --plot acorn.svg             chart a population
  life run in.rle -g 1e6 -o out.rle                   save generation 1,000,000
  life run out.rle --until 2^21 --stats               run it further, and print only numbers
  life run in.rle -g 100 --every 10 -o 'at-{gen}.rle' save every tenth generation
  life run board.txt --grid auto -g 100 --stats       step a board of # and . within its edges
  life run soup:200x100 --torus 200x100 --rule B36/S23 -g 1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "SOURCE", help = SOURCE_HELP)]
    pub sources: Vec<PathBuf>,

    /// How many generations to advance, written as 1000, 1_000, 1e12, 10^12 or 2^40
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse::count)]
    pub generations: u128,

    /// Advance until this generation number is reached; a saved file may start later than 0
    #[arg(long, value_name = "N", value_parser = parse::count, conflicts_with = "generations")]
    pub until: Option<u128>,

    /// Give output for the first generation, every K-th after it, and the last. To save each in a
    /// file, put {gen} in the name given to -o
    #[arg(long, value_name = "K", value_parser = parse::positive_count)]
    pub every: Option<u128>,

    /// Count --every from this generation instead of from the start, which is useful when you
    /// resume a run
    #[arg(long, value_name = "N", value_parser = parse::count, requires = "every")]
    pub every_from: Option<u128>,

    /// Print the population and the bounding box as CSV, instead of the cells. The columns are
    /// generation,population,x,y,width,height
    #[arg(long)]
    pub stats: bool,

    /// Like --stats, but print JSON Lines
    #[arg(long)]
    pub json: bool,

    /// Like --stats, with a count of the cells in each state other than 0
    #[arg(long)]
    pub by_state: bool,

    /// Save the pattern in this file; {gen} in the name is replaced by the generation number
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

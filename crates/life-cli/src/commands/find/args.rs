//! The flags of `life find`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use life_app::parse::{self, InvalidValue};
use life_app::source::GivenRule;
use life_core::Symmetry;
use life_find::Speed;
use life_rle::Format;

use crate::flags::{self, MemoryArgs, SOURCE_HELP, SourceArgs, formats};

/// clap would turn `{n}` into a line break, so it has an invisible change of style inside it.
const OUTPUT_HELP: &str =
    "Save the results in this file; with {\x1b[0mn} in the name, each gets a file of its own";

const EXAMPLES: &str = "\
One result is drawn or written as `life run` does it, and several as one sheet on which they cannot \
meet. The exit status is 0 if something was found, 1 if it is proved that nothing within the given \
bounds will do, and 2 if there was an error or the search was given up. What was found by then is \
still written.

Examples:
  life find parent pulsar                                 what becomes a pulsar?
  life find still-life --cells 8 --box 6x6 --count all    list the still lifes of 8 cells
  life find oscillator --period 3 --box 7x7               find an oscillator that fits a box
  life find spaceship --speed 2c/5 --width 15 --symmetry D2_+1
                                                          find a ship of any length
  life find collisions glider eater-1 --leaves eater-1    where does an eater eat a glider?";

const TEMPLATES: &str = "\
A template is a grid file of Logic Life Search. Spaces, commas or tabs part the cells, a line is a \
row, an empty line parts the generations, and # starts a comment. A cell is 0, 1, * for either, or a \
name; cells with the same name are alike. A - before a cell means its opposite, and a ' after it frees \
it from following the generation before. All around is dead, and stays so. The result is generation 0.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub kind: Kind,
}

#[derive(clap::Subcommand)]
pub enum Kind {
    /// Find a pattern that becomes the source, or prove it a Garden of Eden
    #[command(mut_arg("symmetry", |flag| flag.help(
        "Find a parent with this symmetry about the centre of the source, and give it to a soup too. \
         The names are apgsearch's: C1 (no symmetry), C2_1, C4_4, D2_+1, D4_x4, D8_1 and so on"
    )))]
    Parent {
        #[arg(value_name = "SOURCE", help = SOURCE_HELP)]
        sources: Vec<PathBuf>,

        /// How many generations to go back
        #[arg(short, long, value_name = "N", default_value = "1", value_parser = positive)]
        generations: u32,

        /// How many cells the parent may reach outside the source's bounding box [default: widened
        /// in steps]
        #[arg(long, value_name = "M")]
        margin: Option<u32>,

        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        solving: Solving,
        #[command(flatten)]
        reading: SourceArgs,
    },
    /// Find a pattern that never changes
    StillLife {
        /// The box that it must fit in
        #[arg(long = "box", value_name = "WxH", value_parser = parse::size)]
        size: [u32; 2],

        #[command(flatten)]
        object: Object,
    },
    /// Find a pattern that repeats in place
    Oscillator {
        /// Its exact period
        #[arg(long, value_name = "P", value_parser = positive)]
        period: u32,

        /// The box that holds all its phases
        #[arg(long = "box", value_name = "WxH", value_parser = parse::size)]
        size: [u32; 2],

        #[command(flatten)]
        object: Object,
    },
    /// Find a pattern that moves
    Spaceship {
        /// Its move and its period: c/3 and 2c/5 go along the box's height, c/4d is diagonal, and
        /// (2,1)c/6 is oblique. 2c/4 has period 4, as the lightweight spaceship has
        #[arg(long)]
        speed: Speed,

        /// The box that holds every phase of one period, with the move
        #[arg(long = "box", value_name = "WxH", value_parser = parse::size, required_unless_present = "width")]
        size: Option<[u32; 2]>,

        /// The whole width of an orthogonal ship, whose length is free
        #[arg(long, value_name = "W", value_parser = positive, conflicts_with = "size")]
        width: Option<u32>,

        #[command(flatten)]
        object: Object,
    },
    /// Find a pattern whose generations fit a grid of known and unknown cells
    #[command(after_help = TEMPLATES)]
    Template {
        /// The template, or - for standard input
        file: PathBuf,

        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        solving: Solving,
        #[command(flatten)]
        setting: Setting,
    },
    /// List the ways in which two objects can meet
    Collisions {
        /// A still life, an oscillator or a spaceship, given as any source is
        #[arg(value_name = "A")]
        first: PathBuf,

        /// Another, which is turned in every way. One of the two must move
        #[arg(value_name = "B")]
        second: PathBuf,

        /// Keep only those that leave this pattern, anywhere and turned in any way
        #[arg(long, value_name = "SOURCE|nothing")]
        leaves: Option<PathBuf>,

        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        setting: Setting,
    },
}

/// The flags of a search for a still life, an oscillator or a spaceship.
#[derive(clap::Args)]
pub struct Object {
    /// A symmetry that every phase has, by apgsearch's name: C1 (none), C2_1, C4_4, D2_+1, D4_x4,
    /// D8_1 and so on. A spaceship's mirror lies along its path
    #[arg(long, value_name = "NAME", default_value = "C1")]
    pub symmetry: Symmetry,

    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub solving: Solving,
    #[command(flatten)]
    pub setting: Setting,
}

#[derive(clap::Args)]
pub struct Common {
    /// The population, in some phase: a number, or a range such as 10..20 or ..12
    #[arg(long, value_name = "N|A..B", value_parser = cells)]
    pub cells: Option<RangeInclusive<usize>>,

    /// Keep only the results with the smallest population
    #[arg(long)]
    pub fewest: bool,

    /// How many results are enough [default: 1, and all for collisions]
    #[arg(long, value_name = "N|all", value_parser = count)]
    pub count: Option<Count>,

    /// Print a line of JSON for each result, with its RLE and the keys of `life identify`
    #[arg(long)]
    pub json: bool,

    #[arg(short, long, value_name = "FILE", help = OUTPUT_HELP)]
    pub output: Option<PathBuf>,

    /// The format to write [default: from FILE's extension, or rle]
    #[arg(long, value_name = "FORMAT", value_parser = formats::writable(), ignore_case = true)]
    pub to: Option<Format>,

    /// Give up after this long, such as 200ms, 10s or 5m
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub timeout: Option<Duration>,

    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = flags::threads)]
    pub threads: Option<NonZeroUsize>,
}

/// `None` is all.
#[derive(Clone, Copy)]
pub struct Count(pub Option<NonZeroUsize>);

#[derive(clap::Args)]
pub struct Solving {
    /// Write the clauses to this file for a SAT solver, or to stdout with -, and do not search
    #[arg(long, value_name = "FILE", conflicts_with_all = ["solver", "fewest", "count", "json", "output", "to"])]
    pub dimacs: Option<PathBuf>,

    /// Hand the clauses to this SAT solver, such as kissat or cadical
    #[arg(long, value_name = "PROGRAM")]
    pub solver: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Setting {
    /// Any rule with two states on the 3x3 neighbourhood, such as B36/S23 [default: B3/S23, or that
    /// of the sources]
    #[arg(long, value_parser = GivenRule::parse)]
    pub rule: Option<GivenRule>,

    #[command(flatten)]
    pub memory: MemoryArgs,
}

fn positive(text: &str) -> Result<u32, InvalidValue> {
    Ok(u32::try_from(parse::positive_count(text)?).unwrap_or(u32::MAX))
}

fn count(text: &str) -> Result<Count, InvalidValue> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Count(None));
    }
    let count =
        positive(text).map_err(|_| InvalidValue::new("expected a number from 1, or all"))?;
    Ok(Count(NonZeroUsize::new(count as usize)))
}

fn cells(text: &str) -> Result<RangeInclusive<usize>, InvalidValue> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, default| match text.trim() {
        "" => Ok(default),
        number => parse::count(number)
            .map(|count| usize::try_from(count).unwrap_or(usize::MAX))
            .map_err(|_| InvalidValue::new("expected a number, or a range such as 10..20 or ..12")),
    };
    Ok(end(least, 0)?..=end(most, usize::MAX)?)
}

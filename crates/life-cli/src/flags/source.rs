//! The flags that say how sources are read, and in what universe they live.

use std::path::{Path, PathBuf};

use anyhow::Result;
use life_app::source::{GivenRule, Grid};
use life_core::{Seed, Symmetry};
use life_files::SourceOptions;
use life_rle::{Format, Reader};

use super::formats;
use super::memory::MemoryArgs;

pub const SOURCE_HELP: &str = "A pattern file, a built-in name such as glider, - for standard input, \
    soup:WxH for random cells, or an apgcode (a code for a shape) such as xq4_153. To place it, add a \
    position, as in glider@30,0. To rotate, flip or advance it first, add rot90, rot180, rot270, flip \
    or genN, as in glider@30,0,rot90,gen2. To run it on or rewind it from that place, add aheadN or \
    delayN";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Pattern, rule and grid")]
pub struct SourceArgs {
    /// The rule to use instead of the file's: a rule string such as B36/S23 or 345/2/4, a name such
    /// as WireWorld, or a rule file. The file's grid is kept unless the rule has a suffix such as
    /// :T30,20 [default: the file's rule, or B3/S23]
    #[arg(long, value_parser = GivenRule::parse)]
    rule: Option<GivenRule>,

    /// Look for rule files in this folder. They are also looked for beside the pattern, in the
    /// folders of the environment variable LIFE_RULES, and in Golly's folders
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,

    /// Mark the cells that have ever been alive, by running the pattern under its History rule,
    /// such as LifeHistory
    #[arg(long)]
    pub history: bool,

    /// Use a grid of this size, with dead cells beyond its edges, instead of the infinite plane;
    /// auto takes the size of the source's board
    #[arg(long, value_name = "WxH|auto", value_parser = Grid::parse_dead_edges, conflicts_with = "torus")]
    grid: Option<Grid>,

    /// Like --grid, but the edges wrap around
    #[arg(long, value_name = "WxH|auto", value_parser = Grid::parse_torus)]
    torus: Option<Grid>,

    /// The format of the source [default: detected from its content]
    #[arg(long, value_name = "FORMAT", value_parser = formats::readable(), ignore_case = true)]
    pub from: Option<Format>,

    /// The random seed for a soup:WxH source; it gives the same cells on every machine. One that is
    /// not a number is Catagolue's, for soup:16x16
    #[arg(long, default_value = "0")]
    pub seed: Seed,

    /// The fraction of a soup's cells that are alive, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = density)]
    pub density: f64,

    /// Make a soup symmetric, using apgsearch's names: C1 (no symmetry), C2_1, C4_4, D2_+1, D4_x4,
    /// D8_1 and so on. The soup grows to hold the copies
    #[arg(long, value_name = "NAME", default_value = "C1")]
    pub symmetry: Symmetry,

    #[command(flatten)]
    pub memory: MemoryArgs,
}

impl SourceArgs {
    pub fn reading(&self) -> Result<SourceOptions> {
        Ok(SourceOptions {
            rule: self.rule.clone(),
            rule_folders: self.rules.clone(),
            keeps_history: self.history,
            grid: self.grid.or(self.torus),
            format: self.from,
            seed: self.seed.clone(),
            density: self.density,
            symmetry: self.symmetry,
            memory: self.memory.limit()?,
        })
    }

    /// A reader for what is opened later, which has its own format and rule.
    pub fn reader_in_a_game(&self, pattern: &Path) -> Result<Reader> {
        let later = SourceOptions {
            format: None,
            ..self.reading()?
        };
        Ok(later.reader(pattern, None))
    }
}

fn density(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(density @ 0.0..=1.0) => Ok(density),
        _ => Err("expected a number from 0 to 1, such as 0.35"),
    }
}

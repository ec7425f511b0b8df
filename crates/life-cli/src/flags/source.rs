//! The flags that say how sources are read, and in what universe they live.

use std::path::{Path, PathBuf};

use anyhow::Result;
use life_app::source::{GivenRule, Grid};
use life_core::Symmetry;
use life_files::SourceOptions;
use life_rle::{Format, Reader};

use super::formats;
use super::memory::MemoryArgs;

pub const SOURCE_HELP: &str = "A pattern file, a built-in name such as glider, - for standard input, an apgcode such as \
    xq4_153, or soup:WxH for random cells. Add @X,Y to place it, and then ,rot90 ,rot180 ,rot270 or ,flip to turn it \
    and ,genN to advance it";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Pattern and universe")]
pub struct SourceArgs {
    /// The rule, in place of the file's: such as B36/S23, 345/2/4, WireWorld, or a rule file's name
    /// or path; the file's grid stays unless a suffix such as :T30,20 is given
    #[arg(long, value_parser = GivenRule::parse)]
    rule: Option<GivenRule>,

    /// A folder of rule files; a rule's name is looked for beside the pattern, in each of these, in
    /// those of LIFE_RULES and in Golly's
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,

    /// Mark where a two-state pattern's cells have been, by running it under its History rule
    #[arg(long)]
    pub history: bool,

    /// A grid with dead edges, in place of the infinite plane; auto takes the size of the picture
    #[arg(long, value_name = "WxH|auto", value_parser = Grid::parse_dead_edges, conflicts_with = "torus")]
    grid: Option<Grid>,

    /// A grid whose opposite edges are joined
    #[arg(long, value_name = "WxH|auto", value_parser = Grid::parse_torus)]
    torus: Option<Grid>,

    /// The source's format [default: told from its content]
    #[arg(long, value_name = "FORMAT", value_parser = formats::readable(), ignore_case = true)]
    pub from: Option<Format>,

    /// Which soup to draw; a seed gives the same cells on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// The share of a soup's cells that are alive
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = density)]
    pub density: f64,

    /// A soup's symmetry, by apgsearch's name: C1, C2_1, C4_4, D2_+1, D4_x4, D8_1 and the like. The
    /// soup grows to hold the copies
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
            seed: self.seed,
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

//! The flags of `life search`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use life_app::parse::{self, InvalidValue};
use life_app::search::Shard;
use life_app::source::GivenRule;
use life_core::{InstructionSet, Seed, Symmetry};

use crate::flags::{self, MemoryArgs};

const EXAMPLES: &str = "\
The result depends only on the rule, --symmetry, --seed and --soups. Progress is saved for \
--resume once a minute, and when Ctrl-C, SIGTERM, SIGHUP, SIGXCPU or --timeout stops the search.

Examples:
  life search --soups 1e5                               count what 100,000 soups leave
  life search --soups 1e4 --rule B2-a/S12 --sheet a.rle what lives in this rule?
  life search --soups 1e5 --symmetry D8_1               find rarer objects, in symmetric soups
  life search --soups 1e9 --shard 3/100 -o 3.json       run one part of a larger search
  life search merge *.json                              add the parts up";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_negates_reqs = true, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub merge: Option<Merge>,

    /// How many soups (16x16 squares of random cells) to run, in all shards together
    #[arg(long, value_name = "N", value_parser = parse::positive_count, required_unless_present = "resume")]
    pub soups: Option<u128>,

    /// The random seed, which decides what the soups are. One that is not a number, such as k_abc,
    /// gives the soups of the Catagolue haul that has that root
    #[arg(long, default_value = "0")]
    pub seed: Seed,

    /// The rule: a rule string such as B36/S23 or 12/34/3, a name, or a rule file [default: B3/S23]
    #[arg(long, value_parser = rule_on_the_plane)]
    pub rule: Option<GivenRule>,

    /// Look for rule files in this folder, as well as in the usual ones
    #[arg(long, value_name = "DIR")]
    pub rules: Vec<PathBuf>,

    /// Make the soups symmetric, using apgsearch's names: C1 (no symmetry), C2_1, C4_4, D2_+1,
    /// D4_x4, D8_1 and so on
    #[arg(long, value_name = "NAME", default_value = "C1")]
    pub symmetry: Symmetry,

    /// Split the search into N parts (shards), and run only part I, counting from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Resume the search that is saved in this file, and save the result there unless -o is given
    #[arg(long, value_name = "FILE", conflicts_with_all = ["soups", "seed", "rule", "rules", "symmetry", "shard"])]
    pub resume: Option<PathBuf>,

    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = flags::threads)]
    pub threads: Option<NonZeroUsize>,

    /// The vector instructions to use [default: the fastest that the processor has]
    #[arg(long, value_name = "SET", value_parser = flags::instruction_set())]
    pub simd: Option<InstructionSet>,

    /// Stop and save after this long, such as 10s or 5m
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub timeout: Option<Duration>,

    /// How often to save progress for --resume
    #[arg(long, value_name = "DURATION", default_value = "1m", value_parser = humantime::parse_duration)]
    pub save_every: Duration,

    #[command(flatten)]
    pub memory: MemoryArgs,

    #[command(flatten)]
    pub results: Results,
}

#[derive(clap::Subcommand)]
pub enum Merge {
    /// Add up the saved shards of one search
    Merge {
        /// The files that the shards saved with -o; all of them are needed
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,

        #[command(flatten)]
        results: Results,
    },
}

#[derive(Clone, clap::Args)]
pub struct Results {
    /// Print the result as one JSON object, with the count of every kind of object
    #[arg(long)]
    pub json: bool,

    /// Save the result as JSON, which `life search merge` can read
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Save one of each spaceship, oscillator, gun and puffer that was found, as a pattern file
    /// that `life play` can open
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
}

fn rule_on_the_plane(text: &str) -> Result<GivenRule, InvalidValue> {
    match GivenRule::parse(text).map_err(InvalidValue::new)? {
        rule if rule.grid.is_none() => Ok(rule),
        _ => Err(InvalidValue::new(
            "soups are searched on the infinite plane, so give no grid",
        )),
    }
}

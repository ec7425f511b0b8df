//! The flags that choose how to step.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_app::parse::{self, InvalidValue};
use life_core::{Engine, InstructionSet, Options};

const BYTES_FOR_A_THREAD: u64 = 4 << 20;
const MOST_THREADS: u128 = 4096;
const ENGINES: &[(&str, Engine)] = &[
    ("auto", Engine::Auto),
    ("dense", Engine::Dense),
    ("sparse", Engine::Sparse),
    ("hash", Engine::Hash),
    ("gpu", Engine::Gpu),
];
const INSTRUCTION_SETS: &[(&str, InstructionSet)] = &[
    ("avx512", InstructionSet::Avx512),
    ("avx2", InstructionSet::Avx2),
    ("neon", InstructionSet::Neon),
    ("portable", InstructionSet::Portable),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Engine (none of these changes the cells)")]
pub struct EngineArgs {
    /// The algorithm to use: auto chooses for you, dense suits bounded grids, sparse suits random
    /// or disorderly cells, hash (HashLife) suits orderly patterns and long runs, and gpu suits
    /// huge grids
    #[arg(long, default_value = "auto", value_parser = one_of(ENGINES))]
    pub engine: Engine,

    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,

    /// The vector instructions to use [default: the fastest that the processor has]
    #[arg(long, value_name = "SET", value_parser = instruction_set())]
    pub simd: Option<InstructionSet>,
}

impl EngineArgs {
    /// The flags that were given, as they could be typed again.
    pub fn as_flags(&self) -> impl Iterator<Item = String> {
        let engine = (self.engine != Engine::Auto).then(|| format!("--engine {}", self.engine));
        let threads = self.threads.map(|count| format!("--threads {count}"));
        let simd = INSTRUCTION_SETS
            .iter()
            .find(|&&(_, set)| Some(set) == self.simd);
        [
            engine,
            threads,
            simd.map(|(name, _)| format!("--simd {name}")),
        ]
        .into_iter()
        .flatten()
    }

    pub fn options(&self, memory: u64) -> Options {
        let mut options = Options::default().engine(self.engine).memory(memory);
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(simd) = self.simd {
            options = options.instructions(simd);
        }
        options
    }
}

/// The flags of a command that steps towards an end.
#[derive(clap::Args)]
pub struct SteppingArgs {
    #[command(flatten)]
    pub engine: EngineArgs,

    /// Stop the run after this long, such as 200ms, 10s or 5m
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub timeout: Option<Duration>,
}

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|given| {
        choices
            .iter()
            .find(|&&(name, _)| name == given)
            .map(|&(_, choice)| choice)
            .ok_or("unknown choice")
    })
}

pub fn instruction_set() -> impl TypedValueParser<Value = InstructionSet> {
    one_of(INSTRUCTION_SETS)
}

pub fn threads(text: &str) -> Result<NonZeroUsize, InvalidValue> {
    let count = parse::positive_count(text)?;
    if count > MOST_THREADS {
        return Err(InvalidValue::new(format!(
            "there may be at most {MOST_THREADS} threads"
        )));
    }
    // Each thread's stack counts against `ulimit -v`.
    let affordable = life_files::memory::highest_limit() / BYTES_FOR_A_THREAD;
    let count = count.min(affordable.into()) as usize;
    Ok(NonZeroUsize::new(count).unwrap_or(NonZeroUsize::MIN))
}

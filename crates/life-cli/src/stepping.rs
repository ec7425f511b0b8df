//! Advancing a simulation for a command: the engine's flags, and progress on a terminal.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use life_core::{Engine, InstructionSet, MAX_GENERATION, Options, Simulation, Universe};

use crate::report::Reporter;

/// Work that is done sooner shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);
const BAR_STEPS: u64 = 1000;

const ENGINES: &[(&str, Engine)] =
    &[("auto", Engine::Auto), ("dense", Engine::Dense), ("sparse", Engine::Sparse), ("hash", Engine::Hash)];
const INSTRUCTION_SETS: &[(&str, InstructionSet)] = &[
    ("avx512", InstructionSet::Avx512),
    ("avx2", InstructionSet::Avx2),
    ("neon", InstructionSet::Neon),
    ("portable", InstructionSet::Portable),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Engine (none of these changes the cells)")]
pub struct EngineArgs {
    /// How to step: dense suits bounded grids, and sparse the plane
    #[arg(long, default_value = "auto", value_parser = one_of(ENGINES))]
    engine: Engine,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The vector instructions to use [default: the fastest that the processor has]
    #[arg(long, value_name = "SET", value_parser = one_of(INSTRUCTION_SETS))]
    simd: Option<InstructionSet>,
}

fn one_of<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|given| {
        choices.iter().find(|&&(name, _)| name == given).map(|&(_, choice)| choice).ok_or("unknown choice")
    })
}

/// A simulation on its way to a last generation.
pub struct Journey {
    pub simulation: Simulation,
    first: u128,
    last: u128,
    started: Instant,
    bar: Option<ProgressBar>,
    reporter: Reporter,
}

impl Journey {
    pub fn new(
        universe: Universe,
        last: u128,
        args: &EngineArgs,
        memory: u64,
        reporter: Reporter,
    ) -> Result<Self> {
        if last > MAX_GENERATION {
            return Err(life_core::Error::GenerationLimit.into());
        }
        let options = Options::default().engine(args.engine).memory(memory);
        let options = args.threads.into_iter().fold(options, Options::threads);
        let options = args.simd.into_iter().fold(options, Options::instructions);
        let (first, started) = (universe.generation(), Instant::now());
        Ok(Self {
            simulation: Simulation::new(universe, &options)?,
            first,
            last,
            started,
            bar: None,
            reporter,
        })
    }

    pub fn is_over(&self) -> bool {
        self.simulation.generation() == self.last
    }

    /// Goes `generations` further, or to the last one if that comes sooner.
    pub fn advance(&mut self, generations: u128) -> Result<()> {
        let Self { simulation, first, last, started, bar, reporter } = self;
        let mut show = |now: &Simulation| {
            if !reporter.quiet && started.elapsed() >= PATIENCE {
                let bar = bar.get_or_insert_with(new_bar);
                let share = (now.generation() - *first) as f64 / (*last - *first) as f64;
                bar.set_message(format!("generation {}", now.generation()));
                bar.set_position((share * BAR_STEPS as f64) as u64);
            }
            ControlFlow::<()>::Continue(())
        };
        let _ = simulation.advance_with(generations.min(*last - simulation.generation()), &mut show)?;
        if simulation.generation() < *last {
            let _ = show(simulation);
        } else {
            *bar = None;
        }
        Ok(())
    }

    /// Runs `print` with the progress bar out of its way.
    pub fn without_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

/// The bar draws only on a terminal, and clears itself when dropped.
fn new_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:24} {percent:>3}%  {wide_msg}").expect("the template is valid");
    ProgressBar::new(BAR_STEPS).with_style(style)
}

//! The engines, behind one small interface.

mod auto;
mod boards;
mod budget;
mod dense;
#[cfg(feature = "gpu")]
mod gpu;
mod hash;
mod jobs;
mod options;
mod rows;
mod simulation;
mod sparse;
mod thread_pool;

use std::time::Duration;

use auto::Auto;
pub use boards::Boards;
pub(crate) use budget::Budget;
use hash::Hash;
pub(crate) use jobs::run_on_threads;
pub use options::{Engine, Options};
pub use simulation::Simulation;
use web_time::Instant;

use crate::kernel::Kernel;
use crate::model::{Error, Pattern, Population, Rect, Universe};

/// How long an engine works before the caller gets a look.
pub(crate) const SLICE: Duration = Duration::from_millis(100);

/// Cells that lie beyond all the others, past a gap.
pub(crate) struct Outliers<'a> {
    /// The x, y and state of each, in any order.
    pub cells: &'a [(i128, i128, u8)],
    /// A box that holds all the others.
    pub rest: Rect,
}

/// An engine with a universe loaded. Between calls it always holds a whole generation.
pub(crate) trait Stepper: Send {
    /// Works towards generation `target`, and returns on reaching it or soon after `deadline`.
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error>;
    fn generation(&self) -> u128;
    fn population(&self) -> Population;
    fn bounds(&self) -> Option<Rect>;
    fn pattern(&self) -> Pattern;

    /// Fails if the cells have been lost, so that what was last read of them means nothing.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Visits the x, y and state of each cell that is not empty, in any order.
    fn for_each_cell(&self, visit: &mut dyn FnMut(i128, i128, u8)) {
        let Ok(()) = self.pattern().try_for_each_state_run(|run, state| {
            (0..run.length as i128).for_each(|offset| visit(run.x + offset, run.y, state));
            Ok::<(), std::convert::Infallible>(())
        });
    }

    /// Starts again from other cells under the same rule and grid, in the memory that it has.
    /// Returns whether it could.
    fn reload(&mut self, _: &Universe) -> Result<bool, Error> {
        Ok(false)
    }

    /// Shows `should_remove` the few changing cells that have got clear of the rest on some side, if
    /// that is quick to tell.
    fn remove_outliers(&mut self, _should_remove: &mut dyn FnMut(Outliers) -> bool) {}

    /// What it steps with, unless that is a diagram, running sums or a card.
    fn kernel(&self) -> Option<&Kernel> {
        None
    }

    /// A multiple of the period, once the cells are known to repeat.
    fn period(&self) -> Option<u128> {
        None
    }

    /// The length of a step that is begun but not finished.
    fn generations_under_way(&self) -> u128 {
        0
    }

    /// A number that is likely to recur just when the cells do, from an engine that runs bounded
    /// grids.
    fn fingerprint(&self) -> Option<u64> {
        None
    }

    /// How many threads have had a share of the stepping.
    fn threads_used(&self) -> usize {
        1
    }

    /// What the engine has chosen to do, and why.
    fn decisions(&self) -> &[String] {
        &[]
    }
}

pub(crate) fn load_as(
    engine: Engine,
    universe: &Universe,
    options: &Options,
) -> Result<Box<dyn Stepper>, Error> {
    let universe = &Universe {
        rule: universe.rule.as_stepped_on(universe.topology)?,
        ..universe.clone()
    };
    Ok(match engine {
        Engine::Auto => Box::new(Auto::new(universe, options)?),
        // No cell may be skipped, so the sparse engine has nothing to add.
        Engine::Dense | Engine::Sparse if universe.rule.fills_empty_grids() => {
            dense::load(universe, options)?
        }
        Engine::Gpu if !universe.rule.is_plain() => {
            return Err(Error::UnsuitableEngine(
                "the gpu engine runs only two-state rules on the 3x3 neighbourhood; the sparse \
                 engine runs this one",
            ));
        }
        Engine::Dense => dense::load(universe, options)?,
        Engine::Sparse => sparse::load(universe, options)?,
        Engine::Gpu => load_on_a_gpu(universe, options, false)?,
        Engine::Hash => Box::new(Hash::new(universe, options)?),
    })
}

#[cfg(feature = "gpu")]
fn load_on_a_gpu(
    universe: &Universe,
    options: &Options,
    only_discrete: bool,
) -> Result<Box<dyn Stepper>, Error> {
    Ok(Box::new(gpu::Gpu::new(universe, options, only_discrete)?))
}

#[cfg(not(feature = "gpu"))]
fn load_on_a_gpu(_: &Universe, _: &Options, _: bool) -> Result<Box<dyn Stepper>, Error> {
    Err(Error::Gpu(
        "this build has no gpu engine; build it with `--features gpu`, or use the dense engine"
            .into(),
    ))
}

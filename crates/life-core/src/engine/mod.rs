//! The engines, behind one small interface.

mod dense;
mod hash;
mod sparse;
mod workers;

use std::time::Instant;

use dense::Dense;
use hash::Hash;
use sparse::Sparse;

use crate::{Engine, Error, Options, Pattern, Population, Rect, Universe};

/// An engine with a universe loaded. Between calls it always holds a whole generation.
pub(crate) trait Stepper: Send {
    /// Works towards generation `target`, and returns on reaching it or soon after `deadline`.
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error>;
    fn generation(&self) -> u128;
    fn population(&self) -> Population;
    fn bounds(&self) -> Option<Rect>;
    fn pattern(&self) -> Pattern;
}

pub(crate) fn load(universe: Universe, options: &Options) -> Result<Box<dyn Stepper>, Error> {
    Ok(match options.engine {
        Engine::Auto if is_crowded(&universe) => Box::new(Dense::new(&universe, options)?),
        Engine::Hash => Box::new(Hash::new(&universe, options)?),
        Engine::Dense => Box::new(Dense::new(&universe, options)?),
        Engine::Auto | Engine::Sparse => Box::new(Sparse::new(&universe, options)?),
    })
}

/// Whether a universe is a grid that is small, or has cells in a good part of it.
fn is_crowded(universe: &Universe) -> bool {
    let leaves_in = |area: Rect| (area.width().div_ceil(32) * area.height().div_ceil(32)) as f64;
    universe
        .topology
        .area()
        .is_some_and(|area| leaves_in(area) <= 64.0 + 8.0 * universe.pattern.leaf_count().to_f64())
}

//! The engine that stores only the space near cells, and steps only where something is changing.
//!
//! It has two layouts. [`bits`] takes a two-state rule on the 3×3 neighbourhood through several
//! generations at a time, in registers. [`tiles`] has room for more states and longer ranges.

mod bits;
mod slots;
mod tiles;

use bits::BitTiles;
use tiles::Tiles;

use super::{Options, Stepper};
use crate::model::{Error, Universe};

pub(super) fn load(universe: &Universe, options: &Options) -> Result<Box<dyn Stepper>, Error> {
    if universe.rule.is_plain() {
        Ok(Box::new(BitTiles::new(universe, options)?))
    } else {
        Ok(Box::new(Tiles::new(universe, options)?))
    }
}

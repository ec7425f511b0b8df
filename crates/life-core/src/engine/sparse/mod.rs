//! The engine that stores only the space near cells, and steps only where something is changing.
//!
//! It has two layouts. [`bits`] takes the rules that the kernel steps through several generations at
//! a time. [`tiles`] has room for a byte a cell, and for longer ranges.

mod bits;
mod slots;
mod tiles;

use bits::BitTiles;
use tiles::Tiles;

use super::{Options, Stepper};
use crate::kernel::Ageing;
use crate::model::{Error, Universe};

pub(super) fn load(universe: &Universe, options: &Options) -> Result<Box<dyn Stepper>, Error> {
    Ok(match Ageing::of(universe) {
        Some(ageing) => Box::new(BitTiles::new(universe, ageing, options)?),
        None => Box::new(Tiles::new(universe, options)?),
    })
}

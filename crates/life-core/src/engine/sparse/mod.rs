//! The engine that stores only the space near cells, and steps only where something is changing.
//!
//! It has two layouts. [`bits`] takes the rules that the kernel steps through several generations at
//! a time. [`tiles`] has room for a byte a cell and for longer ranges, and can sleep along a seam.

mod bits;
mod slots;
mod tiles;

use bits::BitTiles;
use tiles::Tiles;

use super::{Options, Stepper};
use crate::kernel::Ageing;
use crate::model::rule::Mechanism;
use crate::model::{Error, Universe};

/// The bit tiles store each plane twice over, and with a rim. With more planes than this, that costs
/// more time than it saves.
const MOST_PLANES_IN_BIT_TILES: usize = 4;

pub(super) fn load(universe: &Universe, options: &Options) -> Result<Box<dyn Stepper>, Error> {
    // Bit tiles redraw a grid's edges in every generation, and Generations tends to fill its grid.
    let is_quicker_in_bits = |ageing: &Ageing| match universe.rule.mechanism() {
        Mechanism::Decay => {
            universe.topology.is_plane() && ageing.planes() <= MOST_PLANES_IN_BIT_TILES
        }
        _ => true,
    };
    Ok(match Ageing::of(universe).filter(is_quicker_in_bits) {
        Some(ageing) => Box::new(BitTiles::new(universe, ageing, options)?),
        None => Box::new(Tiles::new(universe, options)?),
    })
}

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
use crate::model::{Error, Population, Universe};

/// The bit tiles store each plane twice over, and with a rim. With more planes than this, that costs
/// more time than it saves.
const MOST_PLANES_IN_BIT_TILES: usize = 4;

/// Memory is taken in chunks of about this level.
pub(super) const CHUNK_LEVEL: u8 = 8;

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

/// Whether the chunks for a pattern on the plane, and those beside them, might not fit in `memory`.
pub(super) fn may_outgrow(universe: &Universe, memory: u64) -> bool {
    let planes = Ageing::of(universe).map_or(1, Ageing::planes);
    let bytes_for_a_square = (4 * planes * bits::BYTES_FOR_A_CHUNK) as f64;
    let is_too_many = |squares: Population| squares.to_f64() * bytes_for_a_square > memory as f64;
    let pattern = &universe.pattern;
    universe.topology.is_plane()
        && is_too_many(pattern.population())
        && is_too_many(pattern.square_count(CHUNK_LEVEL))
}

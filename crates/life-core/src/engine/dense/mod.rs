//! The engine for bounded grids, which steps every cell in every generation.
//!
//! A grid is one bit a cell, in one of two layouts. [`banded`] spreads each row over whole vectors,
//! which suits threads and grids that outgrow the cache. A short row would leave most of a vector
//! idle, so [`folded`] puts parts of many rows in each. Many small grids at once are [`sliced`].

mod banded;
mod block;
mod folded;
mod sliced;
mod strip;

use banded::Banded;
use block::Block;
use folded::Folded;
pub(crate) use sliced::SlicedGrids;

use super::Stepper;
use crate::engine::Options;
use crate::model::{self, Error, Universe};

pub(super) fn load(universe: &Universe, options: &Options) -> Result<Box<dyn Stepper>, Error> {
    let area = universe.topology.area().ok_or(Error::UnsuitableEngine(
        "the dense engine needs a bounded grid",
    ))?;
    let folds = !universe.topology.has_seams()
        && Folded::cost(area) <= Banded::cost(area, options)
        && check_memory(Folded::most_blocks(area), options).is_ok();
    if folds {
        Ok(Box::new(Folded::new(universe, area, options)?))
    } else {
        Ok(Box::new(Banded::new(universe, area, options)?))
    }
}

fn check_memory(blocks: u128, options: &Options) -> Result<(), Error> {
    let bytes = blocks * size_of::<Block>() as u128;
    model::check_memory("this grid, at one bit a cell,", bytes, options.memory)
}

//! The engine for bounded grids, which steps every cell in every generation.
//!
//! A grid is one bit a cell, or a few under Generations and History, in one of two layouts.
//! [`banded`] spreads each row over whole vectors,
//! which suits threads and grids that outgrow the cache. A short row would leave most of a vector
//! idle, so [`folded`] puts parts of many rows in each. Many small grids at once are [`sliced`].

mod banded;
mod folded;
mod lanes;
mod sliced;

use banded::Banded;
use folded::Folded;
pub(crate) use sliced::SlicedGrids;

use super::Stepper;
use crate::engine::Options;
use crate::kernel::{Ageing, Block};
use crate::model::{self, Error, Universe};

pub(super) fn load(universe: &Universe, options: &Options) -> Result<Box<dyn Stepper>, Error> {
    let ageing = Ageing::of(universe).ok_or(Error::UnsuitableEngine(
        "the dense engine cannot run rule tables, Larger than Life, Super rules or History's walls; \
         the sparse engine can",
    ))?;
    let area = universe.topology.area().ok_or(Error::UnsuitableEngine(
        "the dense engine needs a bounded grid",
    ))?;
    let folds = !universe.topology.has_seams()
        && Folded::cost(area, ageing) <= Banded::cost(area, ageing, options)
        && check_memory(Folded::most_blocks(area), ageing, options).is_ok();
    if folds {
        Ok(Box::new(Folded::new(universe, area, ageing, options)?))
    } else {
        Ok(Box::new(Banded::new(universe, area, ageing, options)?))
    }
}

/// `blocks` are those of one plane.
fn check_memory(blocks: u128, ageing: Ageing, options: &Options) -> Result<(), Error> {
    let what = match ageing.planes() {
        1 => "this grid, at one bit a cell,",
        _ => "this grid, at a few bits a cell,",
    };
    let bytes = blocks * (ageing.planes() * size_of::<Block>()) as u128;
    model::check_memory(what, bytes, options.memory)
}

//! From files that have been found to the one document that they make: reading, placing, uniting and
//! fitting to a grid.

mod grid;
mod pile;
mod placement;
mod reading;
mod rule;
mod unite;

pub use grid::{Grid, remark_on_size};
use life_core::Universe;
use life_rle::Document;
pub use pile::Pile;
pub use placement::{Placement, with_corner_at};
pub use reading::{read_named, read_rule};
pub use rule::{GivenRule, RULE_EXTENSIONS, is_rule_file, rule_name_of};
pub use unite::{Source, check_agreement, shared_topology, unite};

use crate::{Error, Result};

/// Refuses to step a pattern that would not evolve as its file means it to.
pub fn runnable(document: &Document) -> Result<Universe> {
    if document.has_walls() {
        return Err(Error::Walls);
    }
    Ok(document.universe()?)
}

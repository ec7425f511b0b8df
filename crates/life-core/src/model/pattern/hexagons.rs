//! Turning and flipping the cells of a hexagonal grid.
//!
//! Such a grid is stored sheared: cell (x, y) is drawn at x − y/2, so that its neighbours are all
//! but those to the north-east and south-west. A turn changes the shear, so it cannot share squares
//! with the original, and goes run by run.

use super::{Pattern, PatternBuilder};
use crate::model::Error;

/// So many take about a second.
const MOST_RUNS: u32 = 1 << 24;

impl Pattern {
    /// The same hexagons, turned a sixth clockwise: (x, y) goes to (x - y, x). They may have up to
    /// 2^24 runs.
    pub fn rotated_as_hexagons(&self) -> Result<Self, Error> {
        let transposed = self.rotated().flipped();
        transposed.flipped_as_hexagons()
    }

    /// The same hexagons, flipped from left to right: (x, y) goes to (y - x, y). They may have up to
    /// 2^24 runs.
    pub fn flipped_as_hexagons(&self) -> Result<Self, Error> {
        let mut image = PatternBuilder::new();
        let mut runs = 0;
        self.try_for_each_state_run(|run, state| {
            runs += 1;
            if runs > MOST_RUNS {
                return Err(Error::Unsupported(
                    "a hexagonal pattern can be turned or flipped only if it has at most 2^24 runs \
                     of cells",
                ));
            }
            let last = run.x + run.length as i128 - 1;
            image.add_run_in_state(run.y - last, run.y, run.length, state)
        })?;
        Ok(image.build())
    }
}

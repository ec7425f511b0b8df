//! Sorted lists of cells, which suit the small and scattered objects that a census is made of.

use std::ops::Range;

use derive_more::{Add, Mul, Sub};

use crate::engine::{Budget, Stepper};
use crate::model::{Pattern, PatternBuilder, Stop};

/// The furthest that a listed cell may be from the origin.
const FURTHEST: u128 = 1 << 40;

/// A cell, or the offset from one to another. Row first, so that sorting gives reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Add, Sub, Mul)]
pub(super) struct Cell {
    pub y: i64,
    pub x: i64,
}

impl Cell {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// The top-left corner of the box around `cells`, of which there must be some.
    pub fn corner_of(cells: impl Iterator<Item = Self>) -> Self {
        let lower = |a: Self, b: Self| Self {
            x: a.x.min(b.x),
            y: a.y.min(b.y),
        };
        cells.reduce(lower).expect("there are cells")
    }

    /// The x and y, as patterns have them.
    pub fn wide(self) -> (i128, i128) {
        (self.x.into(), self.y.into())
    }
}

/// Whether the cells are near enough to the origin to be listed.
pub(super) fn can_list(pattern: &Pattern) -> bool {
    let mut edges = pattern
        .bounds()
        .into_iter()
        .flat_map(|cells| [cells.x(), cells.y(), cells.right(), cells.bottom()]);
    edges.all(|at| at.unsigned_abs() < FURTHEST)
}

/// Adds the stepper's cells, for which [`can_list`] must hold, in any order.
pub(super) fn collect(stepper: &dyn Stepper, cells: &mut Vec<Cell>) {
    stepper.for_each_cell(&mut |x, y| {
        cells.push(Cell {
            x: x as i64,
            y: y as i64,
        })
    });
}

pub(super) fn pattern_of(
    cells: impl Iterator<Item = Cell>,
    budget: &mut Budget,
) -> Result<Pattern, Stop> {
    let mut builder = PatternBuilder::new();
    for (x, y) in cells.map(Cell::wide) {
        builder.add_bits(x, y, 1)?;
        budget.spend(1)?;
    }
    Ok(builder.build())
}

/// Finds stretches of rows in sorted cells. It only moves forward, so a whole pass takes linear
/// time.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    cells: &'a [Cell],
    next: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(cells: &'a [Cell]) -> Self {
        Self { cells, next: 0 }
    }

    /// The indices of the cells that are in the row of `middle`, and at most `reach` from it.
    ///
    /// Each `middle` must come after the last in reading order.
    #[inline]
    pub fn seek(&mut self, middle: Cell, reach: i64) -> Range<usize> {
        let first = Cell {
            x: middle.x - reach,
            ..middle
        };
        let last = Cell {
            x: middle.x + reach,
            ..middle
        };
        while self.cells.get(self.next).is_some_and(|&cell| cell < first) {
            self.next += 1;
        }
        let count = self.cells[self.next..]
            .iter()
            .take_while(|&&cell| cell <= last)
            .count();
        self.next..self.next + count
    }
}

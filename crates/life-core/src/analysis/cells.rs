//! Sorted lists of cells, which suit the small and scattered objects that a census is made of.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::ops::{self, Range};

use derive_more::{Add, Mul, Sub};

use crate::engine::{Budget, Stepper};
use crate::model::{Pattern, PatternBuilder, Rule, Stop};

/// The furthest that a listed cell may be from the origin.
const FURTHEST: u128 = 1 << 40;

/// A place, or the offset from one to another. They sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Add, Sub, Mul)]
pub(super) struct Point {
    pub y: i64,
    pub x: i64,
}

/// A place with its state. Cells sort by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    pub place: Point,
    pub state: u8,
}

impl Point {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// From the x and y of a pattern, which must be near the origin.
    pub fn narrowed(x: i128, y: i128) -> Self {
        Self {
            x: x as i64,
            y: y as i64,
        }
    }

    /// The top-left corner of the box around `cells`, of which there must be some.
    pub fn corner_of(cells: impl Iterator<Item = Cell>) -> Self {
        let lower = |a: Self, b: Self| Self {
            x: a.x.min(b.x),
            y: a.y.min(b.y),
        };
        let places = cells.map(|cell| cell.place);
        places.reduce(lower).expect("there are cells")
    }

    /// The x and y, as patterns have them.
    pub fn wide(self) -> (i128, i128) {
        (self.x.into(), self.y.into())
    }

    /// This move, or the one that ends a cell to the left if this would turn triangles over.
    pub fn allowed_under(self, rule: &Rule) -> Self {
        let x = self.x - i64::from(!rule.allows_shift(self.wide().into()));
        Self { x, ..self }
    }
}

impl Ord for Point {
    /// One wide comparison needs no branch, which halves the time of a sort.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |point: &Self| (i128::from(point.y) << 64) + i128::from(point.x);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Point {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Cell {
    pub fn narrowed(x: i128, y: i128, state: u8) -> Self {
        let place = Point::narrowed(x, y);
        Self { place, state }
    }
}

impl ops::Add<Point> for Cell {
    type Output = Self;

    fn add(self, offset: Point) -> Self {
        let place = self.place + offset;
        Self { place, ..self }
    }
}

impl ops::Sub<Point> for Cell {
    type Output = Self;

    fn sub(self, offset: Point) -> Self {
        self + offset * -1
    }
}

/// Cells that are this near, along both axes, can have a neighbour in common.
pub(super) fn touching_distance(rule: &Rule) -> i64 {
    2 * i64::from(rule.range())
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
    stepper.for_each_cell(&mut |x, y, state| cells.push(Cell::narrowed(x, y, state)));
}

/// The sorted cells of a pattern, for which [`can_list`] must hold.
pub(super) fn of_pattern(pattern: &Pattern, budget: &mut Budget) -> Result<Vec<Cell>, Stop> {
    budget.check_memory(pattern.population().to_f64() as usize * 2 * size_of::<Cell>())?;
    let mut cells = Vec::new();
    let Ok(()) = pattern.try_for_each_state_run(|run, state| {
        let columns = run.x..run.x + run.length as i128;
        cells.extend(columns.map(|x| Cell::narrowed(x, run.y, state)));
        Ok::<(), Infallible>(())
    });
    budget.spend(cells.len())?;
    Ok(cells)
}

/// If two cells have one place, its state means nothing.
pub(super) fn pattern_of(
    cells: impl Iterator<Item = Cell>,
    budget: &mut Budget,
) -> Result<Pattern, Stop> {
    let mut builder = PatternBuilder::new();
    for Cell { place, state } in cells {
        let (x, y) = place.wide();
        builder.add_run_in_state(x, y, 1, state)?;
        budget.spend(1)?;
    }
    Ok(builder.build())
}

/// Finds stretches of rows in sorted cells. It only moves forward, so a whole pass takes linear
/// time.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    cells: &'a [Cell],
    first: usize,
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(cells: &'a [Cell]) -> Self {
        Self {
            cells,
            first: 0,
            end: 0,
        }
    }

    /// The indices of the cells that are in the row of `middle`, and at most `reach` from it.
    ///
    /// Each `middle` must come after the last in reading order, with the same `reach`.
    #[inline]
    pub fn seek(&mut self, middle: Point, reach: i64) -> Range<usize> {
        let aside = Point { x: reach, y: 0 };
        let place = |index: usize| self.cells.get(index).map(|cell| cell.place);
        while place(self.first).is_some_and(|place| place < middle - aside) {
            self.first += 1;
        }
        self.end = self.end.max(self.first);
        while place(self.end).is_some_and(|place| place <= middle + aside) {
            self.end += 1;
        }
        self.first..self.end
    }
}

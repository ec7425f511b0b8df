//! Lists of cells, which suit the small and scattered objects that a census is made of.

use crate::Pattern;
use crate::engine::Stepper;

/// The furthest that a listed cell may be from the origin.
const FURTHEST: u128 = 1 << 40;

/// Row first, so that sorting gives reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    pub y: i64,
    pub x: i64,
}

impl Cell {
    pub fn plus(self, other: Self, times: i64) -> Self {
        Self { x: self.x + other.x * times, y: self.y + other.y * times }
    }

    /// The cell and its neighbours, in reading order.
    pub fn surroundings(self) -> [Self; 9] {
        std::array::from_fn(|index| Self {
            x: self.x + index as i64 % 3 - 1,
            y: self.y + index as i64 / 3 - 1,
        })
    }

    pub fn wide(self) -> (i128, i128) {
        (self.x.into(), self.y.into())
    }
}

pub(super) fn are_near(pattern: &Pattern) -> bool {
    let mut edges =
        pattern.bounds().into_iter().flat_map(|cells| [cells.x(), cells.y(), cells.right(), cells.bottom()]);
    edges.all(|at| at.unsigned_abs() < FURTHEST)
}

/// Adds the stepper's cells, for which [`are_near`] must hold, in any order.
pub(super) fn collect(stepper: &dyn Stepper, cells: &mut Vec<Cell>) {
    stepper.for_each_cell(&mut |x, y| cells.push(Cell { x: x as i64, y: y as i64 }));
}

/// Sets that are joined a pair at a time.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The lowest member of the group.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.leader(first), self.leader(second));
        self.0[first.max(second)] = first.min(second) as u32;
    }

    /// Groups sorted cells that are near enough to share a neighbour.
    pub fn of_nearby(cells: &[Cell]) -> Self {
        let mut groups = Self::new(cells.len());
        for rows_up in 0..=2 {
            let mut first = 0;
            for (index, cell) in cells.iter().enumerate() {
                let [from, to] = [-2, 2].map(|dx| Cell { y: cell.y - rows_up, x: cell.x + dx });
                while cells[first] < from {
                    first += 1;
                }
                (first..index)
                    .take_while(|&other| cells[other] <= to)
                    .for_each(|other| groups.join(index, other));
            }
        }
        groups
    }
}

//! Disjoint sets of the numbers from 0, which are joined a pair at a time.

use super::cells::{Cell, Cursor, Point};
use crate::engine::Budget;
use crate::model::Stop;

pub(super) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self {
            parents: (0..count as u32).collect(),
        }
    }

    /// The lowest member of the set. It shortens the path that it follows, which changes no set.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            let grandparent = self.parents[self.parents[member] as usize];
            self.parents[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let first = self.find(first);
        let second = self.find(second);
        self.parents[first.max(second)] = first.min(second) as u32;
    }

    /// Joins the sorted `cells` that are at most `distance` apart along both axes. They have the
    /// numbers from `first` on.
    pub fn join_within(
        &mut self,
        distance: i64,
        cells: &[Cell],
        first: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for (index, [before, cell]) in (first..).zip(cells.array_windows()) {
            let step = cell.place - before.place;
            if step.y == 0 && step.x <= distance {
                self.join(index, index + 1);
            }
        }
        for rows_up in 1..=distance {
            let mut others = Cursor::new(cells);
            for (index, cell) in (first..).zip(cells) {
                let mut near = others.seek(cell.place - Point { x: 0, y: rows_up }, distance);
                // Each cell between these two is near one of them in its own row.
                if let Some(leftmost) = near.next() {
                    self.join(index, first + leftmost);
                }
                if let Some(rightmost) = near.next_back() {
                    self.join(index, first + rightmost);
                }
                budget.spend(1)?;
            }
        }
        Ok(())
    }
}

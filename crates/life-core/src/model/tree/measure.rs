//! Counts and extents, in time that depends on the number of distinct squares and not on the cells.

use hashbrown::HashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Square, Tree};
use crate::model::{Population, Rect};

/// Adds up a weight over the leaves of squares, and remembers the sums.
pub(crate) struct Counter<'a> {
    tree: &'a Tree,
    weight: fn(&Leaf) -> u32,
    /// A square of this level that has cells counts as 1, unless it is a leaf.
    lowest_level: u8,
    sums: HashMap<(u8, Id), Population>,
}

impl<'a> Counter<'a> {
    pub fn of_cells(tree: &'a Tree) -> Self {
        Self {
            tree,
            weight: |rows| rows.iter().map(|row| row.count_ones()).sum(),
            lowest_level: LEAF_LEVEL,
            sums: HashMap::new(),
        }
    }

    /// For a byte tree.
    pub fn of_bytes(tree: &'a Tree) -> Self {
        Self {
            tree,
            weight: |rows| {
                let states = rows[..4].iter().flat_map(|row| row.to_le_bytes());
                states.filter(|&state| state != 0).count() as u32
            },
            lowest_level: LEAF_LEVEL,
            sums: HashMap::new(),
        }
    }

    /// Counts the squares of `level` that have cells.
    pub fn of_squares(tree: &'a Tree, level: u8) -> Self {
        Self {
            tree,
            weight: |_| 1,
            lowest_level: level,
            sums: HashMap::new(),
        }
    }

    pub fn count(&mut self, level: u8, id: Id) -> Population {
        if id == EMPTY {
            return Population::default();
        }
        if level == LEAF_LEVEL {
            return u128::from((self.weight)(self.tree.rows(id))).into();
        }
        if level <= self.lowest_level {
            return 1.into();
        }
        if let Some(&sum) = self.sums.get(&(level, id)) {
            return sum;
        }
        let sum = self
            .tree
            .children(level, id)
            .into_iter()
            .map(|child| self.count(level - 1, child))
            .sum();
        // The lowest nodes are three quarters of all, and quicker to count again than to keep.
        if level > LEAF_LEVEL + 1 {
            self.sums.insert((level, id), sum);
        }
        sum
    }
}

impl Tree {
    pub fn bounds(&self, square: Square) -> Option<Rect> {
        self.bounds_by(square, |rows| Rect::around_rows(0, 0, rows))
    }

    /// `in_leaf` gives the box around a leaf's cells.
    pub fn bounds_by(&self, square: Square, in_leaf: fn(&Leaf) -> Option<Rect>) -> Option<Rect> {
        (square.id != EMPTY).then(|| {
            let area = square.area();
            Rect::from_edges(
                area.x() + self.margin(square, in_leaf, [0, 2], |cells| cells.x()),
                area.y() + self.margin(square, in_leaf, [0, 1], |cells| cells.y()),
                area.right() - self.margin(square, in_leaf, [1, 3], |cells| 32 - cells.right()),
                area.bottom() - self.margin(square, in_leaf, [2, 3], |cells| 32 - cells.bottom()),
            )
        })
    }

    /// The empty lines along the side that has the `near` quadrants.
    ///
    /// Only the distinct squares in the outermost strip that has cells are followed down.
    fn margin(
        &self,
        square: Square,
        in_leaf: fn(&Leaf) -> Option<Rect>,
        near: [usize; 2],
        leaf_margin: fn(Rect) -> i128,
    ) -> i128 {
        let mut margin = 0;
        let mut strip = vec![square.id];
        for level in (LEAF_LEVEL + 1..=square.level).rev() {
            let half = |quadrants: [usize; 2]| -> Vec<Id> {
                let children = strip
                    .iter()
                    .flat_map(|&id| quadrants.map(|index| self.children(level, id)[index]));
                children.filter(|&id| id != EMPTY).collect()
            };
            let mut next = half(near);
            if next.is_empty() {
                margin += 1 << (level - 1);
                next = half(near.map(|index| 3 - index));
            }
            next.sort_unstable();
            next.dedup();
            strip = next;
        }
        let leaves = strip.iter().filter_map(|&id| in_leaf(self.rows(id)));
        margin + leaves.map(leaf_margin).min().unwrap_or(0)
    }
}

//! Small rectangles of cells, counted from a tile's corner.

use std::ops::Range;

/// `right` and `bottom` are the first column and row outside.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Patch {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Patch {
    pub fn new(columns: Range<usize>, rows: Range<usize>) -> Self {
        Self {
            left: columns.start as i32,
            top: rows.start as i32,
            right: columns.end as i32,
            bottom: rows.end as i32,
        }
    }

    pub fn columns(self) -> Range<usize> {
        self.left as usize..self.right as usize
    }

    pub fn rows(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }

    pub fn area(self) -> usize {
        self.columns().len() * self.rows().len()
    }

    /// About its first `rows`, up to a multiple of eight, and any others.
    pub fn split_after(self, rows: usize) -> (Self, Option<Self>) {
        let end = (self.rows().start + rows).next_multiple_of(8);
        let bottom = end.min(self.rows().end) as i32;
        let rest = Self {
            top: bottom,
            ..self
        };
        (
            Self { bottom, ..self },
            (bottom < self.bottom).then_some(rest),
        )
    }

    pub fn grown(self, cells: i32) -> Self {
        Self {
            left: self.left - cells,
            top: self.top - cells,
            right: self.right + cells,
            bottom: self.bottom + cells,
        }
    }

    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self {
            left: self.left + dx,
            top: self.top + dy,
            right: self.right + dx,
            bottom: self.bottom + dy,
        }
    }

    pub fn within(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }

    /// The smallest patch that holds this and any `other`.
    pub fn joined(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

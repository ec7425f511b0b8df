//! Where the tiles lie on the plane or the grid.

use super::patch::Patch;
use crate::engine::sparse::slots::Key;
use crate::model::Topology;

/// The first tile starts in the grid's corner, or at 0 where the grid has no edge.
pub(super) struct Lattice {
    pub topology: Topology,
    pub side: i32,
    pub range: i32,
}

impl Lattice {
    pub fn origin(&self) -> [i128; 2] {
        [self.topology.width(), self.topology.height()]
            .map(|side| -i128::from(side.unwrap_or(0) / 2))
    }

    pub fn corner_of(&self, (column, row): Key) -> [i128; 2] {
        let ([x, y], side) = (self.origin(), i128::from(self.side));
        [x + column * side, y + row * side]
    }

    /// The tile that has a cell, and where that is in it.
    pub fn locate(&self, [x, y]: [i128; 2]) -> (Key, [usize; 2]) {
        let ([left, top], bits) = (self.origin(), self.side.ilog2());
        let (x, y) = (x - left, y - top);
        let within = [x, y].map(|at| (at & i128::from(self.side - 1)) as usize);
        ((x >> bits, y >> bits), within)
    }

    /// How many cells of the same tile are sure to be seen side by side with this one, on its right,
    /// from across an edge.
    pub fn cells_seen_after(&self, [x, y]: [i128; 2]) -> usize {
        if !self.topology.is_plain_torus() {
            return 0;
        }
        let (_, [column, _]) = self.locate([x, y]);
        let in_tile = i128::from(self.side) - column as i128;
        (in_tile.min(self.topology.extent().right() - x) - 1) as usize
    }

    pub fn whole_tile(&self) -> Patch {
        Patch::new(0..self.side as usize, 0..self.side as usize)
    }

    /// As much of the grid as is in a tile and those around it.
    pub fn grid_near(&self, key: Key) -> Patch {
        let ([x, y], grid) = (self.corner_of(key), self.topology.extent());
        let near = |offset: i128| offset.clamp((-self.side).into(), (2 * self.side).into()) as i32;
        Patch {
            left: near(grid.x() - x),
            top: near(grid.y() - y),
            right: near(grid.right() - x),
            bottom: near(grid.bottom() - y),
        }
    }
}

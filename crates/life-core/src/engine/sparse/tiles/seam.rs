//! What a tile at a joined edge of the grid sees across it.

use super::lattice::Lattice;
use super::patch::Patch;
use crate::engine::sparse::slots::Key;
use crate::model::topology::Edges;

/// A run of cells that are seen outside the grid.
pub(super) struct Ghost {
    /// Where it starts, from the tile's corner.
    pub x: i32,
    pub y: i32,
    pub length: usize,
    /// Which of the seam's sources it is in, and where.
    pub source: usize,
    pub source_x: usize,
    pub source_y: usize,
}

/// A seam works both ways, so the tiles that this one sees are those that see it.
#[derive(Default)]
pub(super) struct Seam {
    pub ghosts: Vec<Ghost>,
    pub sources: Vec<Key>,
}

impl Seam {
    /// `grid` is the part of the grid near the tile, and `on_grid` the tile's part of that.
    pub fn of(key: Key, grid: Patch, on_grid: Patch, lattice: &Lattice) -> Self {
        let mut seam = Self::default();
        let window = on_grid.grown(lattice.range);
        if lattice.topology.edges() == Edges::Dead || window.within(grid) == Some(window) {
            return seam;
        }
        let [left, top] = lattice.corner_of(key);
        for y in window.top..window.bottom {
            let inside = if (grid.top..grid.bottom).contains(&y) {
                grid.left..grid.right
            } else {
                window.left..window.left
            };
            for mut outside in [window.left..inside.start, inside.end..window.right] {
                while let Some(x) = outside.next() {
                    let place = [left + i128::from(x), top + i128::from(y)];
                    if let Some(seen) = lattice.topology.seen_at(place) {
                        let more = lattice.cells_seen_after(seen).min(outside.len());
                        seam.add(x, y, 1 + more, lattice.locate(seen));
                        outside.start += more as i32;
                    }
                }
            }
        }
        seam
    }

    pub fn bytes(&self) -> usize {
        self.ghosts.capacity() * size_of::<Ghost>()
    }

    fn add(
        &mut self,
        x: i32,
        y: i32,
        length: usize,
        (key, [source_x, source_y]): (Key, [usize; 2]),
    ) {
        let source = self
            .sources
            .iter()
            .position(|&known| known == key)
            .unwrap_or_else(|| {
                self.sources.push(key);
                self.sources.len() - 1
            });
        match self.ghosts.last_mut() {
            Some(last)
                if (last.x + last.length as i32, last.y) == (x, y)
                    && (last.source, last.source_x + last.length, last.source_y)
                        == (source, source_x, source_y) =>
            {
                last.length += length;
            }
            _ => self.ghosts.push(Ghost {
                x,
                y,
                length,
                source,
                source_x,
                source_y,
            }),
        }
    }
}

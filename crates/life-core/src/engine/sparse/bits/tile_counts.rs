//! The number of cells in each tile of one phase. A tile is counted again only when the counts are
//! asked for and it has changed, so sleeping tiles cost nothing.

use fearless_simd::{Level, dispatch};

use super::tile::{Sheet, Tile};
use crate::model::set_bits;

pub(super) const BYTES_FOR_A_SHEET: usize = size_of::<Counts>() + size_of::<u64>();

/// The vectors are indexed by chunk.
#[derive(Default)]
pub(super) struct TileCounts {
    /// The tiles that have changed since they were counted.
    uncounted: Vec<u64>,
    counts: Vec<Counts>,
    cells: u64,
    /// The chunks with cells that are furthest out, each with whether that is to the left, the top,
    /// the right and the bottom. It is emptied when a chunk gains its first cells or loses its
    /// last.
    outermost: Vec<(usize, [bool; 4])>,
}

#[derive(Clone)]
struct Counts {
    occupied: u64,
    cells: [u16; 64],
}

impl TileCounts {
    pub fn add_sheet(&mut self) {
        self.uncounted.push(0);
    }

    #[inline]
    pub fn note_changes(&mut self, chunk: usize, tiles: u64) {
        self.uncounted[chunk] |= tiles;
    }

    pub fn update(&mut self, sheets: &[Sheet]) {
        let empty = Counts {
            occupied: 0,
            cells: [0; 64],
        };
        self.counts.resize(sheets.len(), empty);
        let mut cells = self.cells;
        // Baseline x86-64 has no instruction that counts bits.
        dispatch!(Level::new(), _ => {
            let chunks = self.uncounted.iter_mut().zip(&mut self.counts).zip(sheets);
            for ((uncounted, counts), sheet) in chunks {
                if *uncounted == 0 {
                    continue;
                }
                let tiles = std::mem::take(uncounted);
                let mut occupied = counts.occupied & !tiles;
                for index in set_bits(tiles) {
                    let count = Tile::occupied(sheet.get(index)).population();
                    cells = cells + u64::from(count) - u64::from(counts.cells[index]);
                    counts.cells[index] = count as u16;
                    occupied |= u64::from(count > 0) << index;
                }
                if (counts.occupied == 0) != (occupied == 0) {
                    self.outermost.clear();
                }
                counts.occupied = occupied;
            }
        });
        self.cells = cells;
    }

    /// The population, as of the last update.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// Notes that a chunk has been set aside, and may come back in another place.
    pub fn note_removal(&mut self) {
        self.outermost.clear();
    }

    /// The outermost chunks as of the last update, each with its tiles that have cells and its
    /// sides. `place` gives a chunk's column and row.
    pub fn outermost(
        &mut self,
        place: impl Fn(usize) -> (i128, i128),
    ) -> impl Iterator<Item = (usize, u64, [bool; 4])> {
        if self.outermost.is_empty() {
            let occupied = (0..self.counts.len()).filter(|&chunk| self.counts[chunk].occupied != 0);
            // How far out it is, towards each side.
            let reaches = occupied
                .map(|chunk| (chunk, place(chunk)))
                .map(|(chunk, (x, y))| (chunk, [-x, -y, x, y]));
            let furthest =
                [0, 1, 2, 3].map(|side| reaches.clone().map(|(_, reach)| reach[side]).max());
            let sides = reaches.map(|(chunk, reach)| {
                (
                    chunk,
                    [0, 1, 2, 3].map(|side| Some(reach[side]) == furthest[side]),
                )
            });
            self.outermost
                .extend(sides.filter(|(_, sides)| sides.contains(&true)));
        }
        let with_tiles = |&(chunk, sides): &(usize, _)| (chunk, self.counts[chunk].occupied, sides);
        self.outermost.iter().map(with_tiles)
    }
}

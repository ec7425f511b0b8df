//! Tiles of one bit a cell, and sheets of them.

use std::borrow::Cow;

use prefetch_index::prefetch_index;

use crate::model::{Rect, set_bits};

/// The cells along a tile's side.
pub(super) const SIDE: usize = 24;
/// The rim of a 32×32 window around its tile, and so the most generations in one visit.
pub(super) const RIM: usize = 4;
/// The bits of a row that are in the tile.
pub(super) const COLUMNS: u32 = ((1 << SIDE) - 1) << RIM;

/// 24×24 cells in the middle of an otherwise empty 32×32 window: its even rows, then its odd rows.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
#[repr(align(64))]
pub(super) struct Tile(pub [[u32; 16]; 2]);

impl Tile {
    /// The cells that are in any of a tile's planes.
    #[inline(always)]
    pub fn occupied(planes: &[Self]) -> Cow<'_, Self> {
        let mut all = Cow::Borrowed(&planes[0]);
        for plane in &planes[1..] {
            let rows = all.to_mut().0.as_flattened_mut();
            for (all, row) in rows.iter_mut().zip(plane.0.as_flattened()) {
                *all |= row;
            }
        }
        all
    }

    /// Visits the x, y and state of each cell in the planes of a tile that has this corner.
    #[inline]
    pub fn for_each_cell(
        planes: &[Self],
        [x, y]: [i128; 2],
        mut visit: impl FnMut(i128, i128, u8),
    ) {
        for (half, words) in Self::occupied(planes).0.iter().enumerate() {
            let has_cells =
                |lanes, (lane, &word): (usize, &u32)| lanes | u64::from(word != 0) << lane;
            for lane in set_bits(words.iter().enumerate().fold(0, has_cells)) {
                for bit in set_bits(words[lane].into()) {
                    let marks = planes[1..]
                        .iter()
                        .rev()
                        .map(|plane| plane.0[half][lane] >> bit & 1);
                    let state = 1 + marks.fold(0, |state, mark| state << 1 | mark as u8);
                    let [column, row] = [bit, 2 * lane + half].map(|at| (at - RIM) as i128);
                    visit(x + column, y + row, state);
                }
            }
        }
    }

    /// The rows, with the tile's first column in the lowest bit.
    pub fn rows(&self) -> [u32; SIDE] {
        std::array::from_fn(|row| self.0[row % 2][(row + RIM) / 2] >> RIM)
    }

    /// Sets a row to `change` of it. Bits past the tile's side are dropped.
    pub fn edit_row(&mut self, row: usize, change: impl FnOnce(u32) -> u32) {
        let word = &mut self.0[row % 2][(row + RIM) / 2];
        *word = change(*word >> RIM) << RIM & COLUMNS;
    }

    /// The box around the cells, counted from the tile's corner.
    pub fn bounds(&self) -> Option<Rect> {
        let [even, odd] = &self.0;
        let (mut columns, mut rows) = (0, 0u32);
        for lane in 0..16 {
            columns |= even[lane] | odd[lane];
            rows |= (u32::from(even[lane] != 0) | u32::from(odd[lane] != 0) << 1) << (2 * lane);
        }
        let span = |bits: u32| {
            Some(
                [bits.trailing_zeros(), bits.checked_ilog2()? + 1]
                    .map(|at| i128::from(at) - RIM as i128),
            )
        };
        let ([left, right], [top, bottom]) = (span(columns)?, span(rows)?);
        Some(Rect::from_edges(left, top, right, bottom))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        let mut cells = 0;
        for row in self.0.as_flattened() {
            cells += row.count_ones();
        }
        cells
    }
}

/// Eight rows of eight tiles. A `u64` has a bit for each, in the same order.
pub(super) struct Sheet {
    /// The planes of each tile are side by side.
    tiles: Box<[Tile]>,
}

impl Sheet {
    pub const TILES: usize = 64;

    pub fn new(planes: usize) -> Self {
        let tiles = vec![Tile::default(); Self::TILES * planes].into();
        Self { tiles }
    }

    #[inline(always)]
    fn planes(&self) -> usize {
        self.tiles.len() / Self::TILES
    }

    /// The planes of a tile.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &[Tile] {
        &self.tiles[index * self.planes()..][..self.planes()]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut [Tile] {
        let planes = self.planes();
        &mut self.tiles[index * planes..][..planes]
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize, plane: usize) {
        let Tile(halves) = self.plane(index, plane);
        prefetch_index(halves, 0);
        prefetch_index(halves, 1);
    }

    #[inline(always)]
    pub fn plane_mut(&mut self, index: usize, plane: usize) -> &mut Tile {
        &mut self.tiles[index * self.planes() + plane]
    }

    /// One plane of a tile.
    #[inline(always)]
    pub fn plane(&self, index: usize, plane: usize) -> &Tile {
        &self.tiles[index * self.planes() + plane]
    }
}

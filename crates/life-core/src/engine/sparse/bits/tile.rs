//! Tiles, and the vector code that steps them.

use fearless_simd::{SimdBase, SimdMask, u32x16};

use super::Phase;
use crate::kernel::{Backend, Circuit, Job, window};
use crate::model::Rect;

/// The cells along a tile's side.
pub(super) const SIDE: usize = 24;
/// The rim of a 32×32 window around its tile, and so the most generations in one visit.
pub(super) const RIM: usize = 4;
/// The bits of a row that are in the tile.
const COLUMNS: u32 = ((1 << SIDE) - 1) << RIM;

/// 24×24 cells in the middle of an otherwise empty 32×32 window: its even rows, then its odd rows.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
#[repr(align(64))]
pub(super) struct Tile([[u32; 16]; 2]);

/// Eight rows of eight tiles. A `u64` has a bit for each, in the same order.
pub(super) type Sheet = [Tile; 64];

impl Tile {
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

/// Which tiles of a sheet changed, and which did so in the eight columns or rows that another tile
/// reads.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub anywhere: u64,
    pub columns: u64,
    pub rows: u64,
    pub corner: u64,
}

impl Changes {
    pub fn throughout(tiles: u64) -> Self {
        Self {
            anywhere: tiles,
            columns: tiles,
            rows: tiles,
            corner: tiles,
        }
    }
}

/// The work on one sheet.
pub(super) struct Visit<'a> {
    /// The tiles to work out.
    pub stale: u64,
    /// Of the other phase: the same chunk's sheet, then those beside it, above or below it, and at
    /// its corner.
    pub sources: [&'a Sheet; 4],
    pub target: &'a mut Sheet,
    pub changes: &'a mut Changes,
}

/// Works out the stale tiles of some sheets of `phase`.
pub(super) struct Visits<'a, 'b> {
    pub visits: &'a mut [Visit<'b>],
    pub phase: Phase,
    pub generations: usize,
    /// The generation of the sources, modulo 2.
    pub parity: usize,
}

impl Job for Visits<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Backend, C: Circuit>(self, simd: S, circuits: [&C; 2]) {
        let circuits = [circuits[self.parity], circuits[1 - self.parity]];
        for visit in self.visits {
            match self.phase {
                Phase::Home => visit.run::<S, C, false>(simd, circuits, self.generations),
                Phase::Shifted => visit.run::<S, C, true>(simd, circuits, self.generations),
            }
        }
    }
}

impl Visit<'_> {
    #[inline(always)]
    fn run<S: Backend, C: Circuit, const SHIFTED: bool>(
        &mut self,
        simd: S,
        circuits: [&C; 2],
        generations: usize,
    ) {
        // The columns, and the lanes of the rows, that the next tile along reads.
        let (edge_columns, edge_lanes) = if SHIFTED {
            (0xff << 20, 0xf << 10)
        } else {
            (0xff << 4, 0xf << 2)
        };
        let inside = u32x16::load_array(
            simd,
            [0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0].map(|lane| lane * COLUMNS),
        );
        let mut changes = Changes::default();
        let mut stale = self.stale;
        while stale != 0 {
            let index = stale.trailing_zeros() as usize;
            stale &= stale - 1;
            let mut cells = self.window::<S, SHIFTED>(simd, index);
            for step in 0..generations {
                cells = window::step_32(circuits[step % 2], cells);
            }
            let Tile([even, odd]) = &mut self.target[index];
            let (new_even, new_odd) = (cells[0] & inside, cells[1] & inside);
            let changed = new_even ^ u32x16::load_array_ref(simd, even)
                | new_odd ^ u32x16::load_array_ref(simd, odd);
            (*even, *odd) = (new_even.to_array(), new_odd.to_array());

            let lanes = changed.simd_ne(0).to_bitmask();
            let lanes_at_edge = (changed & edge_columns).simd_ne(0).to_bitmask();
            changes.anywhere |= u64::from(lanes != 0) << index;
            changes.rows |= u64::from(lanes & edge_lanes != 0) << index;
            changes.columns |= u64::from(lanes_at_edge != 0) << index;
            changes.corner |= u64::from(lanes_at_edge & edge_lanes != 0) << index;
        }
        *self.changes = changes;
    }

    /// The 32×32 cells around tile `index` of the target, from the four source tiles that they lie
    /// in.
    #[inline(always)]
    fn window<S: Backend, const SHIFTED: bool>(&self, simd: S, index: usize) -> [u32x16<S>; 2] {
        let (column, row) = (index % 8, index / 8);
        let (last, step) = if SHIFTED { (7, 1) } else { (0, 7) };
        let (next_column, next_row) = ((column + step) % 8, (row + step) % 8);
        let (across, down) = (usize::from(column == last), 2 * usize::from(row == last));
        let own = &self.sources[0][index];
        let beside = &self.sources[across][8 * row + next_column];
        let vertical = &self.sources[down][8 * next_row + column];
        let corner = &self.sources[across + down][8 * next_row + next_column];
        [
            join::<S, SHIFTED>(
                simd,
                [&own.0[0], &beside.0[0], &vertical.0[0], &corner.0[0]],
            ),
            join::<S, SHIFTED>(
                simd,
                [&own.0[1], &beside.0[1], &vertical.0[1], &corner.0[1]],
            ),
        ]
    }
}

/// Every second row of a window, from the same rows of its tile, and of those beside, past and
/// across from it.
#[inline(always)]
fn join<S: Backend, const SHIFTED: bool>(simd: S, tiles: [&[u32; 16]; 4]) -> u32x16<S> {
    let (own, beside) = (
        u32x16::load_array_ref(simd, tiles[0]),
        u32x16::load_array_ref(simd, tiles[1]),
    );
    let (vertical, corner) = (
        u32x16::load_array_ref(simd, tiles[2]),
        u32x16::load_array_ref(simd, tiles[3]),
    );
    if SHIFTED {
        let (north, south) = (own >> 4 | beside << 20, vertical >> 4 | corner << 20);
        north
            .rotate_elements_right::<2>()
            .slide::<4>(south.rotate_elements_left::<2>())
    } else {
        let (north, south) = (corner >> 20 | vertical << 4, beside >> 20 | own << 4);
        north
            .rotate_elements_right::<2>()
            .slide::<12>(south.rotate_elements_left::<2>())
    }
}

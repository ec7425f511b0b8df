//! Storing stepped windows, and noting what that changes.

use fearless_simd::{SimdBase, SimdMask, u32x16};

use super::Phase;
use super::tile::{COLUMNS, Tile};
use crate::kernel::{Backend, Block};

/// Which tiles of a sheet changed, and which did so in the eight columns or rows that another tile
/// reads.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub anywhere: u64,
    pub columns: u64,
    pub rows: u64,
    pub corner: u64,
    /// The tiles that were worked out, and those of them that have cells.
    pub visited: u64,
    pub occupied: u64,
}

impl Changes {
    pub fn throughout(tiles: u64) -> Self {
        Self {
            anywhere: tiles,
            columns: tiles,
            rows: tiles,
            corner: tiles,
            visited: tiles,
            occupied: tiles,
        }
    }

    /// Gives tile number `index` the middle of a window, as its even and its odd rows.
    #[inline(always)]
    pub fn store<S: Backend>(
        &mut self,
        simd: S,
        window: [&Block; 2],
        Tile([even, odd]): &mut Tile,
        index: usize,
        phase: Phase,
    ) {
        // The columns, and the lanes of the rows, that the next tile along reads.
        let (edge_columns, edge_lanes) = match phase {
            Phase::Shifted => (0xff << 20, 0xf << 10),
            Phase::Home => (0xff << 4, 0xf << 2),
        };
        let inside = u32x16::load_array(
            simd,
            [0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0].map(|lane| lane * COLUMNS),
        );
        let (new_even, new_odd) = (window[0].load(simd) & inside, window[1].load(simd) & inside);
        let changed = new_even ^ u32x16::load_array_ref(simd, even)
            | new_odd ^ u32x16::load_array_ref(simd, odd);
        (*even, *odd) = (new_even.to_array(), new_odd.to_array());

        let lanes = changed.simd_ne(0).to_bitmask();
        let lanes_at_edge = (changed & edge_columns).simd_ne(0).to_bitmask();
        self.occupied |= u64::from((new_even | new_odd).simd_ne(0).any_true()) << index;
        self.anywhere |= u64::from(lanes != 0) << index;
        self.rows |= u64::from(lanes & edge_lanes != 0) << index;
        self.columns |= u64::from(lanes_at_edge != 0) << index;
        self.corner |= u64::from(lanes_at_edge & edge_lanes != 0) << index;
    }
}

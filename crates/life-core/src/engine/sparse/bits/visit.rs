//! The work on one sheet, and the windows that its tiles are worked out from.

use fearless_simd::{SimdBase, u32x16};

use super::Phase;
use super::changes::Changes;
use super::tile::Sheet;
use crate::kernel::{Backend, Block, Loops};

/// Each gate waits for the one before it, so one tile alone would leave most of a core idle. Only
/// AVX-512 has the registers for more.
const TILES_IN_REGISTERS: usize = 2;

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

impl Visit<'_> {
    /// Works out the stale tiles, which have one plane, without leaving the registers.
    #[inline(always)]
    pub fn run<S: Backend, L: Loops, const SHIFTED: bool>(
        &mut self,
        simd: S,
        loops: [&L; 2],
        generations: usize,
    ) {
        if const { S::HAS_TERNARY } {
            self.run_in_groups::<S, L, SHIFTED, TILES_IN_REGISTERS>(simd, loops, generations);
        } else {
            self.run_in_groups::<S, L, SHIFTED, 1>(simd, loops, generations);
        }
    }

    #[inline(always)]
    fn run_in_groups<S: Backend, L: Loops, const SHIFTED: bool, const TILES: usize>(
        &mut self,
        simd: S,
        loops: [&L; 2],
        generations: usize,
    ) {
        let phase = if SHIFTED { Phase::Shifted } else { Phase::Home };
        let mut changes = *self.changes;
        let mut left = self.stale;
        while left != 0 {
            // The last tile fills up the last group. Storing it again changes nothing.
            let last = 1 << left.ilog2();
            let mut indices = [0; TILES];
            let mut windows = [[Block::default(); TILES]; 2];
            for at in 0..TILES {
                indices[at] = (left | last).trailing_zeros() as usize;
                left &= left.wrapping_sub(1);
                [windows[0][at], windows[1][at]] = self.window::<S, SHIFTED>(simd, indices[at], 0);
            }
            for step in 0..generations {
                let mut before = windows;
                let [before, after] = [before.as_flattened_mut(), windows.as_flattened_mut()];
                loops[step % 2].step_windows(simd, before, after);
            }
            for (at, index) in indices.into_iter().enumerate() {
                let window = [&windows[0][at], &windows[1][at]];
                changes.store(simd, window, self.target.plane_mut(index, 0), index, phase);
            }
        }
        *self.changes = changes;
    }

    /// The 32×32 cells around tile `index` of the target, from the four tiles that they lie in.
    #[inline(always)]
    pub fn window<S: Backend, const SHIFTED: bool>(
        &self,
        simd: S,
        index: usize,
        plane: usize,
    ) -> [Block; 2] {
        let (column, row) = (index % 8, index / 8);
        let (last, step) = if SHIFTED { (7, 1) } else { (0, 7) };
        let (next_column, next_row) = ((column + step) % 8, (row + step) % 8);
        let (across, down) = (usize::from(column == last), 2 * usize::from(row == last));
        let own = self.sources[0].plane(index, plane);
        let beside = self.sources[across].plane(8 * row + next_column, plane);
        let vertical = self.sources[down].plane(8 * next_row + column, plane);
        let corner = self.sources[across + down].plane(8 * next_row + next_column, plane);
        let evens = [&own.0[0], &beside.0[0], &vertical.0[0], &corner.0[0]];
        let odds = [&own.0[1], &beside.0[1], &vertical.0[1], &corner.0[1]];
        [
            Block(join::<S, SHIFTED>(simd, evens).to_array()),
            Block(join::<S, SHIFTED>(simd, odds).to_array()),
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

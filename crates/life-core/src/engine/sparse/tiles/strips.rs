//! The layout of a bit plane in a tile. It is cut into strips that are one word wide, so that a
//! vector holds the same columns of several rows.

use fearless_simd::{ExtractToken, Simd, SimdBase};

use super::patch::Patch;
use crate::kernel::{Ageing, MOST_MARKS};

/// The cells along a tile's side. No range is longer.
pub(super) const SIDE: usize = 512;
/// The columns of a strip.
pub(super) const STRIP: usize = 64;
pub(super) const PLANE_WORDS: usize = SIDE * SIDE / STRIP;

/// Gives `next` a vector of words from `at` in each plane, and returns the cells that changed.
/// `lives` has the cells that are in state 1 next, unless they are dying.
#[inline(always)]
pub(super) fn age<S: Simd>(
    ageing: Ageing,
    lives: S::u64s,
    tile: &[u64],
    next: &mut [u64],
    at: usize,
) -> S::u64s {
    let (simd, lanes) = (lives.token(), S::u64s::LEN);
    let mut planes = [S::u64s::splat(simd, 0); 1 + MOST_MARKS];
    let planes = &mut planes[..ageing.planes()];
    for (plane, words) in planes.iter_mut().enumerate() {
        *words = S::u64s::from_slice(simd, &tile[plane * PLANE_WORDS + at..][..lanes]);
    }
    planes[0] = ageing.step(planes[0], lives, &mut planes[1..]);
    let mut changed = S::u64s::splat(simd, 0);
    for (plane, &words) in planes.iter().enumerate() {
        let at = plane * PLANE_WORDS + at;
        changed |= words ^ S::u64s::from_slice(simd, &tile[at..][..lanes]);
        words.store_slice(&mut next[at..][..lanes]);
    }
    changed
}

/// The box around the bits of `rows`, which are those of strip number `strip` from row `top` on.
#[inline(always)]
pub(super) fn box_around(rows: &[u64], strip: usize, top: usize) -> Option<Patch> {
    let first = rows.iter().position(|&row| row != 0)?;
    let last = rows.iter().rposition(|&row| row != 0)?;
    let columns = rows.iter().fold(0, |all, row| all | row);
    let columns = columns.trailing_zeros() as usize..columns.ilog2() as usize + 1;
    Some(Patch::new(columns, first..last + 1).shifted((strip * STRIP) as i32, top as i32))
}

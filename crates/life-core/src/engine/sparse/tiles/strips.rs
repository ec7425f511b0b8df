//! The layout of a bit plane in a tile. It is cut into strips that are one word wide, so that a
//! vector holds the same columns of several rows.

use fearless_simd::{ExtractToken, Simd, SimdBase};

use super::patch::Patch;
use crate::kernel::{Ageing, MOST_MARKS};

/// The columns of a strip.
pub(super) const STRIP: usize = 64;

/// Gives `next` a vector of words from `at` in each plane, and returns the cells that changed.
/// `lives` has the cells that are in state 1 next, unless they are dying.
#[inline(always)]
pub(super) fn age<S: Simd>(
    ageing: Ageing,
    lives: S::u64s,
    tile: &[u64],
    next: &mut [u64],
    at: usize,
    plane_words: usize,
) -> S::u64s {
    // Marks stay in registers only if the compiler knows how many there are.
    match ageing.planes() {
        1 => age_planes::<S>(1, ageing, lives, tile, next, [at, plane_words]),
        2 => age_planes::<S>(2, ageing, lives, tile, next, [at, plane_words]),
        3 => age_planes::<S>(3, ageing, lives, tile, next, [at, plane_words]),
        count => age_planes::<S>(count, ageing, lives, tile, next, [at, plane_words]),
    }
}

#[inline(always)]
fn age_planes<S: Simd>(
    count: usize,
    ageing: Ageing,
    lives: S::u64s,
    tile: &[u64],
    next: &mut [u64],
    [at, plane_words]: [usize; 2],
) -> S::u64s {
    let (simd, lanes) = (lives.token(), S::u64s::LEN);
    let mut planes = [S::u64s::splat(simd, 0); 1 + MOST_MARKS];
    let planes = &mut planes[..count];
    for (plane, words) in planes.iter_mut().enumerate() {
        *words = S::u64s::from_slice(simd, &tile[plane * plane_words + at..][..lanes]);
    }
    planes[0] = ageing.step(planes[0], lives, &mut planes[1..]);
    let mut changed = S::u64s::splat(simd, 0);
    for (plane, &words) in planes.iter().enumerate() {
        let at = plane * plane_words + at;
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

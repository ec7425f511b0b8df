//! Work across the lanes and bits of blocks.

use fearless_simd::{Simd, SimdBase, u32x16};

use crate::kernel::Block;

/// The sum of the lanes.
#[inline(always)]
pub(super) fn total<S: Simd>(counts: u32x16<S>) -> u64 {
    counts.to_array().into_iter().map(u64::from).sum()
}

/// Brings to life in `all` the cells of `more`.
#[inline(always)]
pub(super) fn add_cells(all: &mut [Block], more: &[Block]) {
    let all: &mut [u32] = bytemuck::cast_slice_mut(all);
    for (all, more) in all.iter_mut().zip(bytemuck::cast_slice::<_, u32>(more)) {
        *all |= more;
    }
}

/// Transposes sixteen 32×32 matrices of bits at once, by swapping ever smaller corners.
#[inline(always)]
pub(super) fn transpose(matrix: &mut [Block; 32]) {
    for (side, mask) in [
        (16, 0x0000_ffff),
        (8, 0x00ff_00ff),
        (4, 0x0f0f_0f0f),
        (2, 0x3333_3333),
        (1, 0x5555_5555),
    ] {
        for group in matrix.chunks_exact_mut(2 * side) {
            let (upper, lower) = group.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for (upper, lower) in upper.0.iter_mut().zip(&mut lower.0) {
                    let swapped = (*upper >> side ^ *lower) & mask;
                    *upper ^= swapped << side;
                    *lower ^= swapped;
                }
            }
        }
    }
}

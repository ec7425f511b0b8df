//! The unit in which cells go through the kernel.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, SimdBase, u32x16};

pub(crate) const LANES: usize = 16;

/// 512 cells, which are one vector.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [u32; LANES]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.0)
    }
}

/// Blocks in a line. Grids are stepped in place, so what is written is also read, and they are in
/// cells.
pub(crate) type Strip<'a> = &'a [Cell<[u32; LANES]>];

#[inline(always)]
pub(crate) fn as_strip(blocks: &mut [Block]) -> Strip<'_> {
    Cell::from_mut(bytemuck::cast_slice_mut(blocks)).as_slice_of_cells()
}

//! A batch of windows, laid out as the kernel steps them.

use crate::kernel::Block;

/// For each plane, the even rows of every window, and then their odd rows. Each of those blocks is
/// a *part* of its window.
#[derive(Default)]
pub(super) struct Windows {
    /// It only grows, and what is left in it means nothing.
    blocks: Vec<Block>,
    count: usize,
    planes: usize,
}

impl Windows {
    #[inline(always)]
    pub fn reshape(&mut self, count: usize, planes: usize) {
        (self.count, self.planes) = (count, planes);
        if self.blocks.len() < count * self.parts() {
            self.blocks.resize(count * self.parts(), Block::default());
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn parts(&self) -> usize {
        2 * self.planes
    }

    #[inline(always)]
    pub fn part(&self, window: usize, part: usize) -> &Block {
        &self.blocks[part * self.count + window]
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks
    }

    /// The even rows and the odd rows.
    #[inline(always)]
    pub fn plane_mut(&mut self, plane: usize) -> (&mut [Block], &mut [Block]) {
        self.blocks[2 * plane * self.count..][..2 * self.count].split_at_mut(self.count)
    }

    #[inline(always)]
    pub fn copy_window(&mut self, to: usize, source: &Self, from: usize) {
        for part in 0..self.parts() {
            self.blocks[part * self.count + to] = *source.part(from, part);
        }
    }
}

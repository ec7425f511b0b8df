//! Stepping a band of rows many generations in one pass over its memory.
//!
//! A band gets a halo of `depth` rows from each neighbour, and each generation uses up one of them.
//! A row's next generation overwrites the row above it, which nothing needs any more, so there is
//! no second buffer and the rows creep upward through a ring. All the generations travel down the
//! band together, each two rows behind the one before, so a row comes from memory once a pass and
//! is then stepped in cache.

use std::ops::Range;

use super::layout::Layout;
use crate::kernel::{Ageing, Backend, Block, Job, Loops, as_strip};

/// The blocks that one generation steps before the next follows. They should stay in the
/// first-level cache.
const BLOCKS_AT_A_TIME: usize = 320;

pub(super) struct Band {
    /// Which of the grid's rows these are.
    pub rows: Range<usize>,
    ring: Vec<Block>,
    stride: usize,
    /// Where in `ring` the first row starts.
    start: usize,
}

impl Band {
    /// `stride` is the blocks in all the planes of a row.
    pub fn new(rows: Range<usize>, stride: usize, depth: usize) -> Self {
        Self {
            ring: vec![Block::default(); (rows.len() + 2 * depth) * stride],
            rows,
            stride,
            start: 0,
        }
    }

    /// Where a row starts. It is counted from the band's first, and may be in the halo.
    #[inline(always)]
    fn offset(&self, row: isize) -> usize {
        let (offset, size) = (
            self.start as isize + row * self.stride as isize,
            self.ring.len() as isize,
        );
        (if offset < 0 {
            offset + size
        } else if offset >= size {
            offset - size
        } else {
            offset
        }) as usize
    }

    #[inline(always)]
    pub fn row(&self, row: isize) -> &[Block] {
        &self.ring[self.offset(row)..][..self.stride]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: isize) -> &mut [Block] {
        let offset = self.offset(row);
        &mut self.ring[offset..][..self.stride]
    }
}

/// Advances a band whose halo is `generations` rows deep.
pub(super) struct Pass<'a> {
    pub band: &'a mut Band,
    pub layout: Layout,
    pub ageing: Ageing,
    pub generations: usize,
    /// The generation that the band is at, modulo 2.
    pub parity: usize,
    /// Whether the edges are joined as on a torus. If not, rows outside the grid stay dead.
    pub wraps: bool,
    pub grid_height: usize,
}

impl Job for Pass<'_> {
    fn blocks(&self) -> usize {
        self.band.rows.len() * self.layout.stride() * self.generations
    }

    #[inline(always)]
    fn run<S: Backend, L: Loops>(self, simd: S, loops: [&L; 2]) {
        let Self {
            band,
            layout,
            ageing,
            generations,
            parity,
            wraps,
            grid_height,
        } = self;
        band.start = band.offset(-(generations as isize));
        let (stride, size) = (band.stride, band.ring.len());
        let plane = layout.stride();
        let (rows, batch) = (
            band.rows.len() + 2 * generations,
            (BLOCKS_AT_A_TIME / stride).max(4),
        );
        for front in (batch..rows + batch).step_by(batch) {
            for step in 1..=generations {
                let loops = L::in_registers(loops[(parity + step - 1) % 2]);
                let places = (front - batch).saturating_sub(2 * step)
                    ..front.min(rows).saturating_sub(2 * step);
                let mut above = band.offset(places.start as isize);
                for place in places {
                    let middle = if above + stride == size {
                        0
                    } else {
                        above + stride
                    };
                    let below = if middle + stride == size {
                        0
                    } else {
                        middle + stride
                    };
                    let ranges = [
                        above..above + stride,
                        middle..middle + stride,
                        below..below + stride,
                    ];
                    let [output, centre, lower] = band
                        .ring
                        .get_disjoint_mut(ranges)
                        .expect("a ring has three rows");
                    let grid_row = (band.rows.start + place + step).wrapping_sub(generations);
                    if wraps || grid_row < grid_height {
                        let (next, centre) = (as_strip(output), as_strip(centre));
                        loops.step_strip(simd, [next, centre, as_strip(lower)], &next[..plane]);
                        ageing.finish(simd, [&centre[1..], &next[1..]], plane - 2, plane);
                        layout.close(simd, output, wraps);
                    } else {
                        output.fill(Block::default());
                    }
                    above = middle;
                }
            }
        }
    }
}

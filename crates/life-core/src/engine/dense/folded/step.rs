//! Stepping a folded grid in place.
//!
//! A strip's next generation overwrites the strip beside it, which nothing needs any more. So the
//! patch moves one strip to the west in one generation, and back east in the next.

use std::cell::Cell;

use fearless_simd::{SimdBase, u32x16};

use super::fold::{Axis, Fold};
use crate::kernel::{Ageing, Backend, Bits, Block, Job, LANES, Loops, Strip, as_strip};

pub(super) struct Steps<'a> {
    pub blocks: &'a mut [Block],
    pub fold: Fold,
    pub ageing: Ageing,
    /// The strip of the patch's first column, which is 1 or 2.
    pub first_strip: &'a mut usize,
    pub generations: usize,
    /// The generation that the grid is at, modulo 2.
    pub parity: usize,
    /// Whether the edges are joined as on a torus. If not, all beyond them is dead.
    pub wraps: bool,
}

impl Job for Steps<'_> {
    fn blocks(&self) -> usize {
        self.fold.blocks() * self.generations
    }

    #[inline(always)]
    fn run<S: Backend, L: Loops>(self, simd: S, loops: [&L; 2]) {
        // A generation of a tiny grid is so short that its loops' own work would be a third of it.
        if const { S::HAS_TERNARY && L::IS_SMALL } {
            match self.fold.down.side {
                2 => return self.run_with_side(2, simd, loops),
                4 => return self.run_with_side(4, simd, loops),
                6 => return self.run_with_side(6, simd, loops),
                8 => return self.run_with_side(8, simd, loops),
                _ => {}
            }
        }
        let side = self.fold.down.side;
        self.run_with_side(side, simd, loops);
    }
}

impl Steps<'_> {
    /// `side` is the patch's height again, which the compiler may then know.
    #[inline(always)]
    fn run_with_side<S: Backend, L: Loops>(mut self, side: usize, simd: S, loops: [&L; 2]) {
        self.fold.down.side = side;
        let blocks = as_strip(self.blocks);
        let length = self.fold.strip_length();
        let columns = self.fold.across.side;
        let frame = Frame::new(simd, self.fold, self.wraps);
        let mut first = *self.first_strip;
        for column in 0..columns {
            frame.close_ends(&blocks[(first + column) * length..][..length]);
        }
        for step in 0..self.generations {
            let loops = L::in_registers(loops[(self.parity + step) % 2]);
            frame.close_sides(&blocks[(first - 1) * length..]);
            let moves_west = first == 2;
            for turn in 0..columns {
                let column = if moves_west { turn } else { columns - 1 - turn };
                let three = &blocks[(first + column - 1) * length..][..3 * length];
                let (west, rest) = three.split_at(length);
                let (centre, east) = rest.split_at(length);
                let output = if moves_west { west } else { east };
                loops.step_strip(simd, [west, centre, east], output);
                if self.ageing.marks() > 0 {
                    let strips =
                        [first, 3 - first].map(|first| &blocks[(first + column) * length + 1..]);
                    self.ageing.finish(simd, strips, side, self.fold.blocks());
                }
                frame.close_ends(output);
            }
            first = 3 - first;
        }
        *self.first_strip = first;
    }
}

/// Draws the ghosts around a patch. Its fields are masks of the ghost cells.
struct Frame<S: Backend> {
    fold: Fold,
    first_lane: u32x16<S>,
    last_lane: u32x16<S>,
    first_bit: u32x16<S>,
    last_bit: u32x16<S>,
    /// All ones on a torus, and otherwise all zeros.
    seen: u32x16<S>,
}

impl<S: Backend> Frame<S> {
    #[inline(always)]
    fn new(simd: S, fold: Fold, wraps: bool) -> Self {
        let lane = |index: usize| {
            let mut lanes = [0; LANES];
            lanes[index] = u32::MAX;
            lanes
        };
        Self {
            fold,
            first_lane: u32x16::load_array(simd, lane(0)),
            last_lane: u32x16::load_array(simd, lane(fold.down.last_patch)),
            first_bit: u32x16::splat(simd, 1),
            last_bit: u32x16::splat(simd, 1 << fold.across.last_patch),
            seen: u32x16::splat(simd, if wraps { u32::MAX } else { 0 }),
        }
    }

    #[inline(always)]
    fn close_ends(&self, strip: Strip) {
        let Axis {
            side,
            last_patch,
            last_offset,
        } = self.fold.down;
        let first_row = self.seen_in_lane(&strip[1], 0);
        let last_row = self.seen_in_lane(&strip[last_offset + 1], last_patch);
        let above = self.load(&strip[side]).rotate_elements_right::<1>();
        let below = self.load(&strip[1]).rotate_elements_left::<1>();
        strip[0].set(self.first_lane.choose(last_row, above).to_array());
        let others = if last_offset + 1 == side {
            below
        } else {
            strip[side + 1].set(below.to_array());
            self.load(&strip[last_offset + 2])
        };
        strip[last_offset + 2].set(self.last_lane.choose(first_row, others).to_array());
    }

    /// `blocks` start with the western ghost strip. The ends must be closed first.
    #[inline(always)]
    fn close_sides(&self, blocks: Strip) {
        let Axis {
            side,
            last_patch,
            last_offset,
        } = self.fold.across;
        let length = self.fold.strip_length();
        let strip = |index: usize| &blocks[index * length..][..length];
        let (west_ghosts, western, eastern, east_ghosts) =
            (strip(0), strip(1), strip(side), strip(side + 1));
        let (last, past_the_last) = (strip(last_offset + 1), strip(last_offset + 2));
        let distance = u32x16::splat(self.seen.simd, last_patch as u32);
        let seen_bit = self.seen & self.first_bit;
        for at in 0..length {
            let western = self.load(&western[at]);
            let last_column = self.load(&last[at]) >> distance & seen_bit;
            west_ghosts[at].set((self.load(&eastern[at]) << 1 | last_column).to_array());

            let first_column = (western & seen_bit) << distance;
            let others = if last_offset + 1 == side {
                western >> 1
            } else {
                east_ghosts[at].set((western >> 1).to_array());
                self.load(&past_the_last[at])
            };
            past_the_last[at].set((others & !self.last_bit | first_column).to_array());
        }
    }

    #[inline(always)]
    fn load(&self, block: &Cell<[u32; LANES]>) -> u32x16<S> {
        u32x16::load_array(self.seen.simd, block.get())
    }

    /// One lane of `block` in every lane, as it is seen across an edge.
    #[inline(always)]
    fn seen_in_lane(&self, block: &Cell<[u32; LANES]>, lane: usize) -> u32x16<S> {
        self.seen & block.as_array_of_cells()[lane % LANES].get()
    }
}

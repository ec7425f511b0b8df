//! The base case: the middle of 64×64 cells, up to 16 generations on.
//!
//! A row is a 64-bit lane. Even and odd rows are in separate vectors, so that a pair of vectors
//! needs only the next pair, moved one lane, to have all its neighbours. The rows that are spoiled
//! drop off the end, and are no longer stepped.

use crate::kernel::{Backend, Block, Job, Loops, Square};
use crate::model::tree::{Leaf, Quad, Tree};

/// The most generations for which the middle 32×32 cells can be known.
const MOST_GENERATIONS: usize = 16;

pub(super) struct Middles<'a> {
    pub tree: &'a Tree,
    /// The quarters of each square.
    pub quads: &'a [Quad],
    pub middles: &'a mut [Leaf],
    pub generations: usize,
    /// The generation of the squares, modulo 2.
    pub parity: usize,
}

/// The even rows, then the odd rows.
type Rows = [[u64; 32]; 2];

impl Job for Middles<'_> {
    fn blocks(&self) -> usize {
        self.quads.len() * self.generations * size_of::<Rows>() / size_of::<Block>()
    }

    #[inline(always)]
    fn run<S: Backend, L: Loops>(self, simd: S, loops: [&L; 2]) {
        let loops = [loops[self.parity], loops[1 - self.parity]];
        let mut square = Square::default();
        for (quad, middle) in self.quads.iter().zip(self.middles) {
            fill(rows_of(&mut square), quad.map(|id| self.tree.rows(id)));
            for step in 0..self.generations {
                loops[step % 2].step_square(simd, &mut square, 32 - step);
            }
            match self.generations {
                MOST_GENERATIONS => copy_out(rows_of(&mut square), 0, middle),
                fewer => copy_out(rows_of(&mut square), MOST_GENERATIONS - fewer, middle),
            }
        }
    }
}

#[inline(always)]
pub(super) fn rows_of([rows @ .., _]: &mut Square) -> &mut Rows {
    bytemuck::cast_mut(rows)
}

#[inline(always)]
pub(super) fn fill([even, odd]: &mut Rows, [nw, ne, sw, se]: [&Leaf; 4]) {
    for (top, west, east) in [(0, nw, ne), (16, sw, se)] {
        for pair in 0..16 {
            let both =
                |leaf: &Leaf| u64::from(leaf[2 * pair]) | u64::from(leaf[2 * pair + 1]) << 32;
            even[top + pair] = both(west) & 0xffff_ffff | both(east) << 32;
            odd[top + pair] = both(west) >> 32 | both(east) & !0xffff_ffff;
        }
    }
}

/// Copies out the middle columns of the 32 rows from `top` on.
#[inline(always)]
fn copy_out(rows: &Rows, top: usize, leaf: &mut Leaf) {
    let first = &rows[top % 2][top / 2..][..16];
    let second = &rows[1 - top % 2][top.div_ceil(2)..][..16];
    for ((pair, first), second) in leaf.as_chunks_mut().0.iter_mut().zip(first).zip(second) {
        *pair = [(first >> 16) as u32, (second >> 16) as u32];
    }
}

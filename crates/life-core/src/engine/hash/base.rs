//! The base case: the middle of 64×64 cells, up to 16 generations on.
//!
//! A row is a 64-bit lane. Even and odd rows are in separate vectors, so that a pair of vectors
//! needs only the next pair, moved one lane, to have all its neighbours. Each generation is written
//! one cell up and to the left of where it belongs. So the cells that are still right stay in the
//! top-left corner, and the rows that are spoiled drop off the end and are no longer stepped.

use fearless_simd::{Bytes, SimdBase};

use crate::kernel::{Backend, Circuit, Job, Line};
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
#[repr(align(64))]
struct Rows([[u64; 32]; 2]);

impl Job for Middles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Backend, C: Circuit>(self, simd: S, circuits: [&C; 2]) {
        let circuits = [circuits[self.parity], circuits[1 - self.parity]];
        for (quad, middle) in self.quads.iter().zip(self.middles) {
            let mut rows = Rows::of(quad.map(|id| self.tree.rows(id)));
            for step in 0..self.generations {
                rows.step(simd, circuits[step % 2], 32 - step);
            }
            match self.generations {
                MOST_GENERATIONS => rows.copy_out(0, middle),
                fewer => rows.copy_out(MOST_GENERATIONS - fewer, middle),
            }
        }
    }
}

impl Rows {
    #[inline(always)]
    fn of([nw, ne, sw, se]: [&Leaf; 4]) -> Self {
        let mut rows = Self([[0; 32]; 2]);
        for (top, west, east) in [(0, nw, ne), (16, sw, se)] {
            for pair in 0..16 {
                let both =
                    |leaf: &Leaf| u64::from(leaf[2 * pair]) | u64::from(leaf[2 * pair + 1]) << 32;
                rows.0[0][top + pair] = both(west) & 0xffff_ffff | both(east) << 32;
                rows.0[1][top + pair] = both(west) >> 32 | both(east) & !0xffff_ffff;
            }
        }
        rows
    }

    /// Steps the first `pairs` pairs of rows, of which the last is spoiled.
    #[inline(always)]
    fn step<S: Backend, C: Circuit>(&mut self, simd: S, circuit: &C, pairs: usize) {
        let lanes = S::u64s::LEN;
        let [even_rows, odd_rows] = &mut self.0;
        let mut below = [[S::Register::splat(simd, 0); 3]; 2];
        let vectors = even_rows
            .chunks_exact_mut(lanes)
            .zip(odd_rows.chunks_exact_mut(lanes));
        for (even_rows, odd_rows) in vectors.take(pairs.div_ceil(lanes)).rev() {
            let even = line::<S, C>(simd, even_rows);
            let odd = line::<S, C>(simd, odd_rows);
            let [first, second] = circuit.pair([
                even,
                odd,
                raised::<S>(even, below[0]),
                raised::<S>(odd, below[1]),
            ]);
            first.bitcast::<S::u64s>().store_slice(even_rows);
            second.bitcast::<S::u64s>().store_slice(odd_rows);
            below = [even, odd];
        }
    }

    /// Copies out the leaf that starts `margin` cells from the top and from the left.
    #[inline(always)]
    fn copy_out(&self, margin: usize, leaf: &mut Leaf) {
        let first = &self.0[margin % 2][margin / 2..];
        let second = &self.0[1 - margin % 2][margin.div_ceil(2)..];
        for ((pair, first), second) in leaf
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&first[..16])
            .zip(&second[..16])
        {
            *pair = [(first >> margin) as u32, (second >> margin) as u32];
        }
    }
}

#[inline(always)]
fn line<S: Backend, C: Circuit>(simd: S, rows: &[u64]) -> Line<S::Register> {
    let rows = S::u64s::from_slice(simd, rows);
    C::line(rows.bitcast(), (rows >> 1).bitcast(), (rows >> 2).bitcast())
}

/// Each lane's line, from two rows further down.
#[inline(always)]
fn raised<S: Backend>(line: Line<S::Register>, below: Line<S::Register>) -> Line<S::Register> {
    [
        line[0].slide::<2>(below[0]),
        line[1].slide::<2>(below[1]),
        line[2].slide::<2>(below[2]),
    ]
}

//! The three inner loops that all engines are built on, and how a [`Circuit`] runs them.

use std::cell::Cell;

use fearless_simd::{Bytes, SimdBase};

use super::{Backend, Bits, Block, Circuit, LANES, Line, Strip};

/// 64×64 cells, a row to a word: the even rows, the odd rows, and a spare block that may be read.
pub(crate) type Square = [Block; 9];

/// One generation of a rule, over cells in one of three layouts.
pub(crate) trait Loops {
    /// Whether it has so few gates that a job may be compiled for it several times over.
    const IS_SMALL: bool = false;

    /// Steps the middle one of three strips, whose neighbours are whole blocks, so that no bit is
    /// shifted. The block at each end is a ghost, which is only read. `output` may be either of the
    /// outer strips.
    fn step_strip<S: Backend>(&self, simd: S, strips: [Strip; 3], output: Strip);

    /// Steps one or more windows of 32×32 cells, with a row in each lane. There is a block for the even rows of
    /// each, and after all those a block for the odd rows of each. A step spoils one more cell
    /// around a window's rim.
    fn step_windows<S: Backend>(&self, simd: S, windows: &mut [Block], output: &mut [Block]);

    /// Steps at least the first `pairs` pairs of rows, of which the last is spoiled, as is one more
    /// column on each side. Each row is written one above where it belongs, so the rows that are
    /// still right stay at the top.
    fn step_square<S: Backend>(&self, simd: S, square: &mut Square, pairs: usize);

    /// The same loops, for a job that runs them many times. Small masks are copied, or the compiler
    /// would read them again after every store.
    fn in_registers(&self) -> impl Loops;
}

impl<C: Circuit> Loops for C {
    const IS_SMALL: bool = C::IS_SMALL;

    #[inline(always)]
    fn step_strip<S: Backend>(&self, simd: S, strips: [Strip; 3], output: Strip) {
        let length = output.len();
        let strips = [
            &strips[0][..length],
            &strips[1][..length],
            &strips[2][..length],
        ];
        for lane in (0..LANES).step_by(S::Register::LEN) {
            let mut first = across::<S, C>(simd, strips, 0, lane);
            let mut second = across::<S, C>(simd, strips, 1, lane);
            let mut at = 1;
            while at + 2 < length {
                let third = across::<S, C>(simd, strips, at + 1, lane);
                let fourth = across::<S, C>(simd, strips, at + 2, lane);
                let [one, other] = self.pair([first, second, third, fourth]);
                store::<S>(one, &output[at], lane);
                store::<S>(other, &output[at + 1], lane);
                (first, second, at) = (third, fourth, at + 2);
            }
            if at + 1 < length {
                let third = across::<S, C>(simd, strips, at + 1, lane);
                let [one, _] = self.pair([first, second, third, third]);
                store::<S>(one, &output[at], lane);
            }
        }
    }

    #[inline(always)]
    fn step_windows<S: Backend>(&self, simd: S, windows: &mut [Block], output: &mut [Block]) {
        if const { C::IS_SMALL || S::HAS_TERNARY } {
            step_whole_windows(self, simd, windows, output);
        } else {
            step_runs_of_rows(
                self,
                simd,
                bytemuck::cast_slice(windows),
                bytemuck::cast_slice_mut(output),
            );
        }
    }

    #[inline(always)]
    fn step_square<S: Backend>(&self, simd: S, square: &mut Square, pairs: usize) {
        let lanes = S::u64s::LEN;
        let (even_rows, odd_rows) = bytemuck::cast_slice_mut(&mut square[..8]).split_at_mut(32);
        let mut below = [[S::Register::splat(simd, 0); 3]; 2];
        let vectors = even_rows
            .chunks_exact_mut(lanes)
            .zip(odd_rows.chunks_exact_mut(lanes));
        for (even_rows, odd_rows) in vectors.take(pairs.div_ceil(lanes)).rev() {
            let even = along::<S, C>(simd, even_rows);
            let odd = along::<S, C>(simd, odd_rows);
            let [first, second] = self.pair([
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

    #[inline(always)]
    fn in_registers(&self) -> impl Loops {
        self.copied_if_small()
    }
}

/// Prepares each line once, and moves its lanes for the rows above and below. That needs registers
/// for a whole window.
#[inline(always)]
fn step_whole_windows<S: Backend, C: Circuit>(
    circuit: &C,
    simd: S,
    windows: &[Block],
    output: &mut [Block],
) {
    let (evens, odds) = windows.split_at(windows.len() / 2);
    let (next_evens, next_odds) = output.split_at_mut(evens.len());
    let outputs = next_evens.iter_mut().zip(next_odds);
    for ((even, odd), (next_even, next_odd)) in evens.iter().zip(odds).zip(outputs) {
        let (even, odd) = (even.load(simd), odd.load(simd));
        let even = C::line(even << 1, even, even >> 1);
        let odd = C::line(odd << 1, odd, odd >> 1);
        let (mut above, mut below) = (odd, even);
        for part in 0..3 {
            above[part] = above[part].rotate_elements_right::<1>();
            below[part] = below[part].rotate_elements_left::<1>();
        }
        let [even, odd] = circuit.pair([above, even, odd, below]);
        (next_even.0, next_odd.0) = (even.to_array(), odd.to_array());
    }
}

/// Takes the windows as one run of even rows and one of odd rows. What a window sees of the next is
/// in the rim that is spoiled anyway.
#[inline(always)]
fn step_runs_of_rows<S: Backend, C: Circuit>(
    circuit: &C,
    simd: S,
    rows: &[u32],
    output: &mut [u32],
) {
    let (odd, lanes) = (rows.len() / 2, S::Register::LEN);
    for even in (0..odd).step_by(lanes) {
        let [first, second] = circuit.pair([
            along_words::<S, C>(simd, &rows[odd + even - 1..]),
            along_words::<S, C>(simd, &rows[even..]),
            along_words::<S, C>(simd, &rows[odd + even..]),
            along_words::<S, C>(simd, &rows[even + 1..]),
        ]);
        first.store_slice(&mut output[even..][..lanes]);
        second.store_slice(&mut output[odd + even..][..lanes]);
    }
}

#[inline(always)]
fn along_words<S: Backend, C: Circuit>(simd: S, rows: &[u32]) -> Line<S::Register> {
    let rows = S::Register::from_slice(simd, &rows[..S::Register::LEN]);
    C::line(rows.shifted(1), rows, rows.shifted(-1))
}

/// One register's worth of the three blocks at one place in the strips, from `lane` on.
#[inline(always)]
fn across<S: Backend, C: Circuit>(
    simd: S,
    [before, centre, after]: [Strip; 3],
    at: usize,
    lane: usize,
) -> Line<S::Register> {
    C::line(
        load(simd, &before[at], lane),
        load(simd, &centre[at], lane),
        load(simd, &after[at], lane),
    )
}

#[inline(always)]
fn load<S: Backend>(simd: S, block: &Cell<[u32; LANES]>, lane: usize) -> S::Register {
    let cells = &block.as_array_of_cells()[lane..][..S::Register::LEN];
    let mut words = [0; LANES];
    for (word, cell) in words.iter_mut().zip(cells) {
        *word = cell.get();
    }
    S::Register::from_slice(simd, &words[..S::Register::LEN])
}

#[inline(always)]
fn store<S: Backend>(words: S::Register, block: &Cell<[u32; LANES]>, lane: usize) {
    let cells = &block.as_array_of_cells()[lane..][..S::Register::LEN];
    for (cell, &word) in cells.iter().zip(words.as_slice()) {
        cell.set(word);
    }
}

/// The line around each cell of some rows.
#[inline(always)]
fn along<S: Backend, C: Circuit>(simd: S, rows: &[u64]) -> Line<S::Register> {
    let rows = S::u64s::from_slice(simd, rows);
    C::line((rows << 1).bitcast(), rows.bitcast(), (rows >> 1).bitcast())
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

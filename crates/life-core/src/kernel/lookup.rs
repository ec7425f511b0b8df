//! Any rule at all, from a table of bytes.
//!
//! The index is eight cells: the six that the two outputs of a pair share, and one of each output's
//! third line. What is found is each next state for the four arrangements of that line's other two
//! cells. Cells are bits of vectors and indexes are bytes, so squares of bits are transposed on the
//! way in and out.

use std::array::from_fn;

use super::apart::{self, PairGates};
use super::byte_table::ByteTable;
use super::{Bits, Circuit, Line};
use crate::model::rule::TruthTable;

pub(crate) struct Lookup(ByteTable);

impl Lookup {
    pub fn new(table: TruthTable) -> Self {
        let nibble = |cells: usize, others_at: usize| {
            let bit = |others: usize| u8::from(table.get(cells | others << others_at)) << others;
            (0..4).map(bit).sum::<u8>()
        };
        // By the shared cells, with the one cell of the third line above them.
        let upper: [u8; 128] = from_fn(|index| nibble(index >> 6 << 8 | index & 63, 6));
        let lower: [u8; 128] = from_fn(|index| nibble((index & 63) << 3 | index >> 6 << 2, 0));
        Self(ByteTable::new(from_fn(|index| {
            upper[index & 127] | lower[index >> 7 << 6 | index & 63] << 4
        })))
    }
}

impl Circuit for Lookup {
    #[inline(always)]
    fn line<B: Bits>(before: B, centre: B, after: B) -> Line<B> {
        [before, centre, after]
    }

    #[inline(always)]
    fn pair<B: Bits>(&self, lines: [Line<B>; 4]) -> [B; 2] {
        // Only AVX-512 does this in so few instructions that a call would be felt.
        if B::HAS_TERNARY {
            self.gates(&lines)
        } else {
            apart::call(self, &lines)
        }
    }
}

impl PairGates for Lookup {
    #[inline(always)]
    fn gates<B: Bits>(&self, &[first, [a, b, c], [d, e, f], last]: &[Line<B>; 4]) -> [B; 2] {
        let mut bytes = transposed([f, e, d, c, b, a, first[0], last[0]]);
        for bytes in &mut bytes {
            *bytes = bytes.looked_up_in(&self.0);
        }
        let outcomes = transposed(bytes);
        [picked(&outcomes[..4], first), picked(&outcomes[4..], last)]
    }
}

/// The one of four outcomes that the last two cells of a line stand for.
#[inline(always)]
fn picked<B: Bits>(outcomes: &[B], [_, high, low]: Line<B>) -> B {
    high.choose(
        low.choose(outcomes[3], outcomes[2]),
        low.choose(outcomes[1], outcomes[0]),
    )
}

/// In each byte, bit `i` of vector `j` changes places with bit `j` of vector `i`.
#[inline(always)]
fn transposed<B: Bits>([a, b, c, d, e, f, g, h]: [B; 8]) -> [B; 8] {
    let [(a, e), (b, f), (c, g), (d, h)] = swap_corners([(a, e), (b, f), (c, g), (d, h)], 4, 0x0f);
    let [a, b, c, d] = transposed_halves([a, b, c, d]);
    let [e, f, g, h] = transposed_halves([e, f, g, h]);
    [a, b, c, d, e, f, g, h]
}

/// Like [`transposed`], in each half of a byte.
#[inline(always)]
fn transposed_halves<B: Bits>([a, b, c, d]: [B; 4]) -> [B; 4] {
    let [(a, c), (b, d)] = swap_corners([(a, c), (b, d)], 2, 0x33);
    let [(a, b), (c, d)] = swap_corners([(a, b), (c, d)], 1, 0x55);
    [a, b, c, d]
}

/// In each pair, the bits of the first outside `mask` change places with those of the second in it.
#[inline(always)]
fn swap_corners<B: Bits, const N: usize>(
    mut pairs: [(B, B); N],
    side: i32,
    mask: u8,
) -> [(B, B); N] {
    let mask = pairs[0].0.filled(u32::from_ne_bytes([mask; 4]));
    for (first, second) in &mut pairs {
        (*first, *second) = (
            mask.choose(*first, second.shifted(side)),
            mask.choose(first.shifted(-side), *second),
        );
    }
    pairs
}

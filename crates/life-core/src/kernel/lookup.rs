//! Any rule at all, from tables of 128 bytes, which one instruction of AVX-512 looks up in.
//!
//! The index is seven cells: the six that the two outputs of a pair share, and one of the third
//! line. What is found is the next state for each of the four arrangements of the other two. Cells
//! are bits of vectors and indexes are bytes, so squares of bits are transposed on the way in and
//! out.
//!
//! With narrower vectors a look-up takes several instructions, and gates are as quick.

use super::{Bits, Circuit, Line};
use crate::model::rule::TruthTable;

#[repr(align(64))]
pub(crate) struct Lookup {
    /// For the first output, whose third line is before the shared ones, and for the second.
    tables: [[u8; 128]; 2],
}

impl Lookup {
    pub fn new(table: TruthTable) -> Self {
        let bytes = |cells: fn(usize, usize) -> usize| {
            std::array::from_fn(|index| {
                let bit = |others| u8::from(table.get(cells(index, others))) << others;
                // It is in both halves of the byte, so that two can be joined with no shift.
                (0..4).map(bit).sum::<u8>() * 0x11
            })
        };
        Self {
            tables: [
                bytes(|index, others| (index & 1) << 8 | others << 6 | index >> 1),
                bytes(|index, others| (index & 63) << 3 | index >> 6 << 2 | others),
            ],
        }
    }
}

impl Circuit for Lookup {
    #[inline(always)]
    fn line<B: Bits>(before: B, centre: B, after: B) -> Line<B> {
        [before, centre, after]
    }

    #[inline(always)]
    fn pair<B: Bits>(&self, [before, [a, b, c], [d, e, f], after]: [Line<B>; 4]) -> [B; 2] {
        let indexes = transposed([before[0], f, e, d, c, b, a, after[0]]);
        [
            next(&self.tables[0], indexes, 0, before),
            next(&self.tables[1], indexes, 1, after),
        ]
    }
}

/// The index is the seven bits from `first_bit` up of each byte of `bytes`.
#[inline(always)]
fn next<B: Bits>(
    table: &[u8; 128],
    mut bytes: [B; 8],
    first_bit: i32,
    [_, high, low]: Line<B>,
) -> B {
    for bytes in &mut bytes {
        *bytes = bytes.shifted(-first_bit).looked_up_in(table);
    }
    let lower_half = low.filled(0x0f0f_0f0f);
    let [a, b, c, d] = transposed_halves([
        lower_half.choose(bytes[0], bytes[4]),
        lower_half.choose(bytes[1], bytes[5]),
        lower_half.choose(bytes[2], bytes[6]),
        lower_half.choose(bytes[3], bytes[7]),
    ]);
    high.choose(low.choose(d, c), low.choose(b, a))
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

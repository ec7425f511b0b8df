//! The table of the look-up circuit, and how it is read with shuffles of sixteen bytes.

use std::array::from_fn;

use fearless_simd::{Bytes, ExtractToken, Simd, SimdBase, u8x16};

/// The low half of an entry does not depend on bit 7 of its index, nor the high half on bit 6. So
/// all of it follows from the entries with neither of those bits and with both.
#[repr(C, align(64))]
pub(crate) struct ByteTable {
    pub entries: [u8; 256],
    /// For each sixteen of the first 64 indexes: their entries, and how those differ with both bits.
    pieces: [[[u8; 16]; 2]; 4],
}

/// x86's shuffle reads the lowest four bits of any index that is not negative. Others give 0 for
/// every index from 16 on.
const SHUFFLES_WRAP: bool = cfg!(target_arch = "x86_64");

/// By bits 6 and 7 of an index, the halves of its entry that they act on.
const HALVES: [u8; 16] = [0, 0x0f, 0xf0, 0xff, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

impl ByteTable {
    pub fn new(entries: [u8; 256]) -> Self {
        // Where shuffles wrap, an index is looked up in all the pieces up to its own.
        let entry = |start: usize, index: usize| match index {
            16.. if SHUFFLES_WRAP => entries[start + index] ^ entries[start + index - 16],
            _ => entries[start + index],
        };
        let piece = |first: usize| {
            let change = |at| entry(0, first + at) ^ entry(192, first + at);
            [from_fn(|at| entry(0, first + at)), from_fn(change)]
        };
        let pieces = [0, 16, 32, 48].map(piece);
        Self { entries, pieces }
    }

    #[inline(always)]
    pub fn look_up_by_shuffles<S: Simd>(&self, indexes: S::u8s) -> S::u8s {
        let none = S::u8s::splat(indexes.token(), 0);
        let (mut plain, mut change) = (none, none);
        let mut within = indexes & 63;
        for piece in &self.pieces {
            plain ^= shuffled::<S>(&piece[0], within);
            change ^= shuffled::<S>(&piece[1], within);
            within -= 16;
        }
        let high_bits = (indexes.bitcast::<S::u32s>() >> 6).to_bytes() & 3;
        plain ^ shuffled::<S>(&HALVES, high_bits) & change
    }
}

#[inline(always)]
fn shuffled<S: Simd>(sixteen: &[u8; 16], indexes: S::u8s) -> S::u8s {
    let sixteen = u8x16::load_array_ref(indexes.token(), sixteen);
    S::u8s::block_splat(sixteen).swizzle_dyn_within_blocks(indexes)
}

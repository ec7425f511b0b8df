//! A summed-area table: for each place, the number of cells in state 1 above and to the left of it.
//!
//! Any weighted neighbourhood is a few of its entries, added and taken away: one for each corner of
//! its outline. A square of any size takes four. Sums may wrap, since only their differences matter.

use bytemuck::Pod;
use fearless_simd::{Bytes, Simd, SimdBase, SimdInt, SimdIntElement, u8x64, u64x8};

use super::strips::STRIP;
use super::surroundings::Surroundings;

/// The vectors of counts that are worked on at once, and the rows: as many as a vector has words.
pub(super) const VECTORS: usize = 4;
pub(super) const ROWS: usize = 8;
/// A row of the table starts on a multiple of this.
const VECTOR_BYTES: usize = 64;

/// An entry of the table, counted from the one diagonally outside the neighbourhood's top left.
pub(super) struct Corner {
    pub x: usize,
    pub y: usize,
    pub weight: i32,
}

/// What sums are kept in.
pub(super) trait Count: Pod + SimdIntElement {
    /// Its lowest bits.
    fn of(number: u32) -> Self;
    fn plus(self, other: Self) -> Self;
}

macro_rules! count {
    ($($kind:ty),*) => {$(
        impl Count for $kind {
            #[inline(always)]
            fn of(number: u32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}
count!(u8, u16, u32);

/// The last rows of the table, in a ring. Row 0 is above all cells.
pub(super) struct SummedArea<'a, T> {
    entries: &'a mut [T],
    width: usize,
    /// One less than a power of two.
    last_row: usize,
    /// How many have been summed.
    pub rows: usize,
}

impl<'a, T: Count> SummedArea<'a, T> {
    #[inline(always)]
    pub fn new(width: usize, rows_kept: usize, space: &'a mut Vec<u32>) -> Self {
        let rows_kept = rows_kept.next_power_of_two();
        space.resize(space.len().max(width * rows_kept + VECTOR_BYTES), 0);
        let entries: &mut [T] = bytemuck::cast_slice_mut(space);
        let start = entries.as_ptr().addr().wrapping_neg() % VECTOR_BYTES / size_of::<T>();
        let entries = &mut entries[start..][..width * rows_kept];
        entries[..width].fill(T::of(0));
        Self {
            entries,
            width,
            last_row: rows_kept - 1,
            rows: 1,
        }
    }

    #[inline(always)]
    fn start_of(&self, row: usize) -> usize {
        (row & self.last_row) * self.width
    }

    /// Sums the next [`ROWS`] rows of `cells`.
    #[inline(always)]
    pub fn extend<S: Simd>(&mut self, simd: S, cells: &Surroundings) {
        let mut starts = [0; ROWS + 1];
        for (start, row) in starts.iter_mut().zip(self.rows - 1..) {
            *start = self.start_of(row);
        }
        let mut before = u64x8::splat(simd, 0);
        for strip in 0..self.width / STRIP {
            let words = &cells.strip(strip)[self.rows - 1..][..ROWS];
            let mut earlier = in_earlier_bytes(u64x8::from_slice(simd, words));
            let mut rest = before.to_array();
            if size_of::<T>() == 1 {
                // Eight rows take their earlier strips in one addition.
                let lowest_bytes = (before & 0xff) * u64::from_le_bytes([1; 8]);
                earlier = u64x8::from_bytes(earlier.to_bytes() + lowest_bytes.to_bytes());
                rest = [0; ROWS];
            }
            let mut sums: [T; STRIP] = self.entries[starts[0] + strip * STRIP..].as_chunks().0[0];
            for y in 0..ROWS {
                let within = up_to_each(simd, words[y], earlier[y]).to_array();
                for x in 0..STRIP {
                    sums[x] = sums[x].plus(T::of(within[x].into()).plus(T::of(rest[y] as u32)));
                }
                self.entries[starts[y + 1] + strip * STRIP..][..STRIP].copy_from_slice(&sums);
            }
            before += u64x8::from_slice(simd, words).count_ones();
        }
        self.rows += ROWS;
    }

    /// The counts of the cells whose neighbourhoods have their top-left corners from (`x`, `y`) on.
    #[inline(always)]
    pub fn counts<S: Simd, V: SimdInt<S, Element = T>>(
        &self,
        simd: S,
        outline: &[Corner],
        (x, y): (usize, usize),
    ) -> [V; VECTORS] {
        let mut counts = [V::splat(simd, T::of(0)); VECTORS];
        for corner in outline {
            let start = self.start_of(y + corner.y) + x + corner.x;
            let entries = self.entries[start..][..VECTORS * V::LEN].chunks_exact(V::LEN);
            let pairs = counts.iter_mut().zip(entries);
            // Bytes are slow to multiply.
            match corner.weight {
                1 => {
                    for (count, entries) in pairs {
                        *count += V::from_slice(simd, entries);
                    }
                }
                -1 => {
                    for (count, entries) in pairs {
                        *count -= V::from_slice(simd, entries);
                    }
                }
                weight => {
                    for (count, entries) in pairs {
                        *count += V::from_slice(simd, entries) * T::of(weight as u32);
                    }
                }
            }
        }
        counts
    }
}

/// For each byte of each word, the number of bits that are set in the bytes below it.
#[inline(always)]
fn in_earlier_bytes<S: Simd>(words: u64x8<S>) -> u64x8<S> {
    let mut counts = u64x8::from_bytes(words.to_bytes().count_ones()) << 8;
    for bits in [8, 16, 32] {
        counts += counts << bits;
    }
    counts
}

/// For each bit of `word`, the number that are set up to it.
#[inline(always)]
fn up_to_each<S: Simd>(simd: S, word: u64, in_earlier_bytes: u64) -> u8x64<S> {
    const OWN_BYTES: [u8; STRIP] = {
        let (mut bytes, mut bit) = ([0; STRIP], 0);
        while bit < STRIP {
            bytes[bit] = bit as u8 / 8;
            bit += 1;
        }
        bytes
    };
    const UP_TO_OWN_BITS: u64 = u64::from_le_bytes([1, 3, 7, 15, 31, 63, 127, 255]);
    let own_bytes = u8x64::load_array(simd, OWN_BYTES);
    let own = u64x8::splat(simd, word).swizzle_dyn_within_blocks(own_bytes) & UP_TO_OWN_BITS;
    let earlier = u64x8::splat(simd, in_earlier_bytes).swizzle_dyn_within_blocks(own_bytes);
    own.to_bytes().count_ones() + earlier.to_bytes()
}

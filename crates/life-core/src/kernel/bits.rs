//! Words in which each bit is a cell, and the instruction sets that compute on them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Bytes, Fallback, Simd, SimdBase, u8x16, u32x4, u32x8, u32x16};

use super::byte_table::ByteTable;

/// Many cells, on which a logic gate acts at once.
pub(crate) trait Logic:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T> Logic for T where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>
{
}

/// Cells that a circuit can run on.
pub(crate) trait Bits: Logic {
    /// Whether any gate of three inputs is a single instruction.
    const HAS_TERNARY: bool = false;

    /// Whether each lane is spelled out in plain code, which takes the compiler many times as long.
    const IS_PORTABLE: bool = false;

    /// Runs `gates` where the instructions for this kind of value may be used.
    #[inline(always)]
    fn with_instructions<R>(self, gates: impl FnOnce() -> R) -> R {
        gates()
    }

    /// A value of the same kind that repeats `word`.
    fn filled(self, word: u32) -> Self;

    /// Each word moved `bits` up, or down if that is negative.
    fn shifted(self, _bits: i32) -> Self {
        unreachable!("only vectors are shifted")
    }

    /// The byte of `table` at each byte of this. Only the look-up circuit needs this.
    fn looked_up_in(self, _table: &ByteTable) -> Self {
        unreachable!("the look-up circuit runs only on vectors")
    }

    /// The gate whose output for the inputs a, b and c is bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        by_cases(TABLE, a, b, c)
    }

    /// The low and the high bit of `a + b + c`.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        if Self::HAS_TERNARY {
            (
                Self::ternary::<0x96>(a, b, c),
                Self::ternary::<0xe8>(a, b, c),
            )
        } else {
            (a ^ b ^ c, a & b | (a ^ b) & c)
        }
    }

    /// `set` where this is 1, and `clear` where it is 0.
    #[inline(always)]
    fn choose(self, set: Self, clear: Self) -> Self {
        if Self::HAS_TERNARY {
            Self::ternary::<0xca>(self, set, clear)
        } else {
            clear ^ self & (set ^ clear)
        }
    }

    /// This, inverted where both `a` and `b` are 1.
    #[inline(always)]
    fn flip_where(self, a: Self, b: Self) -> Self {
        if Self::HAS_TERNARY {
            Self::ternary::<0x78>(self, a, b)
        } else {
            self ^ a & b
        }
    }
}

#[inline(always)]
fn by_cases<B: Bits>(table: i32, a: B, b: B, c: B) -> B {
    let mut output = a.filled(0);
    for case in (0..8).filter(|case| table >> case & 1 == 1) {
        let [x, y, z] = [4, 2, 1].map(|input| if case & input == 0 { u32::MAX } else { 0 });
        output = output | (a ^ a.filled(x)) & (b ^ a.filled(y)) & (c ^ a.filled(z));
    }
    output
}

/// An instruction set that the kernel is compiled for.
pub(crate) trait Backend: Simd {
    /// The vector that fills one register.
    type Register: Bits + SimdBase<Self, Element = u32, ByteVector = Self::u8s>;
    const HAS_TERNARY: bool = false;
    const IS_PORTABLE: bool = false;

    #[inline(always)]
    fn ternary<const TABLE: i32>(
        a: u32x16<Self>,
        b: u32x16<Self>,
        c: u32x16<Self>,
    ) -> u32x16<Self> {
        by_cases(TABLE, a, b, c)
    }

    /// The byte of `table` at each of `indexes`.
    #[inline(always)]
    fn look_up(table: &ByteTable, indexes: Self::u8s) -> Self::u8s {
        table.look_up_by_shuffles::<Self>(indexes)
    }
}

/// The methods that are the same for vectors of every width.
macro_rules! vector_methods {
    () => {
        const IS_PORTABLE: bool = S::IS_PORTABLE;

        #[inline(always)]
        fn with_instructions<R>(self, gates: impl FnOnce() -> R) -> R {
            self.simd.vectorize(gates)
        }

        #[inline(always)]
        fn filled(self, word: u32) -> Self {
            Self::splat(self.simd, word)
        }

        #[inline(always)]
        fn shifted(self, bits: i32) -> Self {
            if bits < 0 {
                self >> bits.unsigned_abs()
            } else {
                self << bits.unsigned_abs()
            }
        }

        /// This must fill a register.
        #[inline(always)]
        fn looked_up_in(self, table: &ByteTable) -> Self {
            let indexes = S::Register::from_slice(self.simd, self.as_slice()).to_bytes();
            let found = S::Register::from_bytes(S::look_up(table, indexes));
            Self::from_slice(self.simd, found.as_slice())
        }
    };
}

impl<S: Backend> Bits for u32x16<S> {
    const HAS_TERNARY: bool = S::HAS_TERNARY;
    vector_methods!();

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        S::ternary::<TABLE>(a, b, c)
    }
}

impl<S: Backend> Bits for u32x8<S> {
    vector_methods!();
}

impl<S: Backend> Bits for u32x4<S> {
    vector_methods!();
}

impl Backend for Fallback {
    type Register = u32x4<Self>;
    const IS_PORTABLE: bool = true;

    #[inline(always)]
    fn look_up(table: &ByteTable, indexes: u8x16<Self>) -> u8x16<Self> {
        u8x16::from_fn(indexes.simd, |lane| {
            table.entries[usize::from(indexes[lane])]
        })
    }
}

#[cfg(target_arch = "aarch64")]
impl Backend for fearless_simd::Neon {
    type Register = u32x4<Self>;
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl Backend for fearless_simd::WasmSimd128 {
    type Register = u32x4<Self>;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m512i, _mm512_permutex2var_epi8, _mm512_ternarylogic_epi32};

    use fearless_simd::{Avx2, Avx512, Select, SimdBase, SimdInto, u8x64, u32x8, u32x16};

    use super::ByteTable;

    impl super::Backend for Avx2 {
        type Register = u32x8<Self>;
    }

    impl super::Backend for Avx512 {
        type Register = u32x16<Self>;
        const HAS_TERNARY: bool = true;

        #[inline(always)]
        fn ternary<const TABLE: i32>(
            a: u32x16<Self>,
            b: u32x16<Self>,
            c: u32x16<Self>,
        ) -> u32x16<Self> {
            ternary_logic::<TABLE>(a.simd, a.into(), b.into(), c.into()).simd_into(a.simd)
        }

        #[inline(always)]
        fn look_up(table: &ByteTable, indexes: u8x64<Self>) -> u8x64<Self> {
            let (low, high) = table.entries.split_at(128);
            let is_high = indexes.simd_ge(128);
            is_high.select(
                look_up_in_half(high, indexes),
                look_up_in_half(low, indexes),
            )
        }
    }

    /// The highest bit of an index is ignored.
    #[inline(always)]
    fn look_up_in_half(half: &[u8], indexes: u8x64<Avx512>) -> u8x64<Avx512> {
        let simd = indexes.simd;
        let low = u8x64::from_slice(simd, &half[..64]);
        let high = u8x64::from_slice(simd, &half[64..]);
        permute_bytes(simd, low.into(), indexes.into(), high.into()).simd_into(simd)
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn permute_bytes(avx512: Avx512, low: __m512i, indexes: __m512i, high: __m512i) -> __m512i {
            _mm512_permutex2var_epi8(low, indexes, high)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn ternary_logic<const TABLE: i32>(
            avx512: Avx512,
            a: __m512i,
            b: __m512i,
            c: __m512i,
        ) -> __m512i {
            _mm512_ternarylogic_epi32::<TABLE>(a, b, c)
        }
    );
}

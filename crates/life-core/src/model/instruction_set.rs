use std::fmt;

/// The vector instructions that the engines step with. Every set gives the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// 512-bit vectors, on x86-64 processors from Intel's Ice Lake and AMD's Zen 4 on.
    Avx512,
    /// 256-bit vectors, on most x86-64 processors.
    Avx2,
    /// 128-bit vectors, on 64-bit Arm.
    Neon,
    /// Plain code that runs anywhere. WebAssembly that is built with `simd128` leaves it out.
    Portable,
    /// 128-bit vectors, in WebAssembly that is built with the target feature `simd128`.
    Simd128,
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Avx512 => "AVX-512",
            Self::Avx2 => "AVX2",
            Self::Neon => "NEON",
            Self::Simd128 => "SIMD128",
            Self::Portable => "portable code",
        })
    }
}

/// The vector instructions that the engines step with. Every set gives the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
pub enum InstructionSet {
    /// 512-bit vectors, on x86-64 processors from Intel's Ice Lake and AMD's Zen 4 on.
    #[display("AVX-512")]
    Avx512,
    /// 256-bit vectors, on most x86-64 processors.
    #[display("AVX2")]
    Avx2,
    /// 128-bit vectors, on 64-bit Arm.
    #[display("NEON")]
    Neon,
    /// Plain code that runs anywhere. WebAssembly that is built with `simd128` leaves it out.
    #[display("portable code")]
    Portable,
    /// 128-bit vectors, in WebAssembly that is built with the target feature `simd128`.
    #[display("SIMD128")]
    Simd128,
}

//! Finding out which vector instructions the processor has.

use fearless_simd::{Level, Simd};

use crate::model::{Error, InstructionSet};

/// Proof that the processor has an instruction set.
#[derive(Clone, Copy)]
pub(super) enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    /// A module that has SIMD128 does not load without it, so this would only make it larger.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    Portable(fearless_simd::Fallback),
}

/// Evaluates `$work` with the instruction set that a [`Token`] proves, as a type of its own.
macro_rules! with_simd {
    ($token:expr, $simd:ident => $work:expr) => {
        match $token {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512($simd) => $work,
            #[cfg(target_arch = "x86_64")]
            Token::Avx2($simd) => $work,
            #[cfg(target_arch = "aarch64")]
            Token::Neon($simd) => $work,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Token::Simd128($simd) => $work,
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            Token::Portable($simd) => $work,
        }
    };
}
pub(super) use with_simd;

impl InstructionSet {
    /// The sets that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Self::Avx512,
            Self::Avx2,
            Self::Neon,
            Self::Simd128,
            Self::Portable,
        ]
        .into_iter()
        .filter(|set| set.token().is_some())
    }

    /// For vector code that is no job of the kernel's.
    pub(crate) fn level(self) -> Result<Level, Error> {
        Ok(with_simd!(self.checked_token()?, simd => simd.level()))
    }

    pub(super) fn checked_token(self) -> Result<Token, Error> {
        self.token().ok_or(Error::MissingInstructions(self))
    }

    fn token(self) -> Option<Token> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().map(Token::Avx512),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map(Token::Avx2),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(Token::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => Level::new().as_wasm_simd128().map(Token::Simd128),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            Self::Portable => Some(Token::Portable(fearless_simd::Fallback::new())),
            _ => None,
        }
    }
}

impl Default for InstructionSet {
    /// The fastest set that this processor has.
    fn default() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }
}

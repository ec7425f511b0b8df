//! Putting a circuit behind a call, so that it is compiled once for each instruction set.
//!
//! Inlined, a circuit is compiled again for every place in every job that steps a pair. That is
//! worth it only for real vectors and few gates.

use super::{Bits, Line};

/// Gates from four lines of three cells to a pair, for any kind of value.
pub(super) trait PairGates {
    fn gates<B: Bits>(&self, lines: &[Line<B>; 4]) -> [B; 2];
}

#[inline(never)]
pub(super) fn call<B: Bits>(circuit: &impl PairGates, lines: &[Line<B>; 4]) -> [B; 2] {
    lines[0][0].with_instructions(
        #[inline(always)]
        || circuit.gates(lines),
    )
}

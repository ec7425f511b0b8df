//! The one kernel that every engine steps with.
//!
//! Cells are bit-sliced: a vector holds hundreds of them, and a rule is a circuit of logic gates
//! that acts on all at once. An engine only has to line up, in equal bit positions, each cell with
//! its neighbours.
//!
//! A circuit sees a neighbourhood as three parallel lines of three cells. Each line is prepared
//! once and serves three outputs, and outputs come in pairs, which share two of their lines.
//!
//! B3/S23 has a circuit of its own, [`conway`]. Any other rule starts on a [`fallback`] that reads
//! it from tables. Once it has run for some milliseconds, it is turned into a netlist
//! (`synthesis`), and that into machine code (`compiled`). Whichever it is, engines see only
//! its [`Loops`].
//!
//! The work around those loops is a [`Job`], written once and compiled for each kind of circuit and
//! instruction set. All that a job calls must be `#[inline(always)]`, or it is compiled without the
//! vector instructions.

mod ageing;
mod apart;
mod bits;
mod block;
mod byte_table;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod compiled;
mod conway;
mod detection;
mod fallback;
mod lookup;
mod loops;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", feature = "gpu"))]
pub(crate) mod netlist;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", feature = "gpu"))]
pub(crate) mod pair;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", feature = "gpu"))]
mod synthesis;
#[cfg(test)]
mod tests;
mod totalistic;
#[cfg(feature = "gpu")]
pub(crate) mod trace;

use std::time::Duration;

pub(crate) use ageing::{Ageing, MOST_MARKS};
pub(crate) use bits::{Backend, Bits, Logic};
pub(crate) use block::{Block, LANES, Strip, as_strip};
use conway::Conway;
use detection::{Token, with_simd};
use fallback::Fallback;
pub(crate) use loops::{Loops, Square};

use crate::model::rule::TruthTable;
use crate::model::{Error, InstructionSet};

/// Three cells in a row or in a column, in the form that a circuit prefers.
pub(crate) type Line<B> = [B; 3];

/// A rule, as logic gates that are written in Rust.
pub(crate) trait Circuit: Sized {
    /// Whether it has so few gates that a job may be compiled for it several times over.
    const IS_SMALL: bool = false;

    fn line<B: Bits>(before: B, centre: B, after: B) -> Line<B>;

    /// The next states of the centres of the two middle lines.
    fn pair<B: Bits>(&self, lines: [Line<B>; 4]) -> [B; 2];

    /// For [`Loops::in_registers`].
    #[inline(always)]
    fn copied_if_small(&self) -> impl Circuit {
        self
    }
}

impl<C: Circuit> Circuit for &C {
    #[inline(always)]
    fn line<B: Bits>(before: B, centre: B, after: B) -> Line<B> {
        C::line(before, centre, after)
    }

    #[inline(always)]
    fn pair<B: Bits>(&self, lines: [Line<B>; 4]) -> [B; 2] {
        C::pair(self, lines)
    }
}

/// A line for a rule that counts: the two bits of its sum, and its centre.
#[inline(always)]
fn summed<B: Bits>(before: B, centre: B, after: B) -> Line<B> {
    let (low, high) = B::add(before, centre, after);
    [low, high, centre]
}

/// Work that needs vector instructions and a rule.
pub(crate) trait Job {
    /// About how many blocks it steps, over all its generations. Only the compiler asks.
    #[cfg_attr(
        not(any(target_arch = "x86_64", target_arch = "aarch64")),
        expect(dead_code)
    )]
    fn blocks(&self) -> usize;

    /// `loops` are for the steps from even and from odd generations.
    fn run<S: Backend, L: Loops>(self, simd: S, loops: [&L; 2]);
}

enum Program {
    Conway,
    Other {
        fallback: Fallback,
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        tiers: std::sync::Arc<compiled::Tiers>,
    },
}

/// A rule, made ready for this processor.
pub(crate) struct Kernel {
    token: Token,
    instructions: InstructionSet,
    program: Program,
}

impl Kernel {
    /// `tables` are for even and odd generations, and have the job's lines as their rows.
    pub fn new(tables: [TruthTable; 2], instructions: InstructionSet) -> Result<Self, Error> {
        let token = instructions.checked_token()?;
        let program = if tables == [TruthTable::conway(); 2] {
            Program::Conway
        } else {
            let fallback = Fallback::new(tables);
            Program::Other {
                #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
                tiers: compiled::Tiers::of(tables, instructions, fallback.cost(instructions)),
                fallback,
            }
        };
        Ok(Self {
            token,
            instructions,
            program,
        })
    }

    pub fn is_conways(&self) -> bool {
        matches!(self.program, Program::Conway)
    }

    /// About the instructions that it takes to step a block. It falls as the rule is compiled.
    pub fn cost(&self) -> usize {
        let (vectors, conways_cost) = match self.instructions {
            InstructionSet::Avx512 => (1, 13),
            InstructionSet::Avx2 => (2, 24),
            _ => (4, 24),
        };
        let cost = match &self.program {
            Program::Conway => conways_cost,
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Program::Other { tiers, .. } => tiers.cost(),
            #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
            Program::Other { fallback } => fallback.cost(self.instructions),
        };
        vectors * cost.max(1)
    }

    /// The time that has gone into compiling the rule, for any engine.
    pub fn time_compiling(&self) -> Duration {
        match &self.program {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Program::Other { tiers, .. } => tiers.time_compiling(),
            _ => Duration::ZERO,
        }
    }

    #[inline]
    pub fn run(&self, job: impl Job) {
        with_simd!(self.token, simd => self.run_on(simd, job));
    }

    #[inline]
    fn run_on<S: Backend>(&self, simd: S, job: impl Job) {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if const { !S::IS_PORTABLE }
            && let Program::Other { tiers, .. } = &self.program
            && let Some(code) = tiers.best_for(job.blocks())
        {
            return enter(simd, job, code.each_ref());
        }
        match &self.program {
            Program::Conway => enter(simd, job, [&Conway; 2]),
            Program::Other { fallback, .. } => fallback.run(simd, job),
        }
    }
}

#[inline(never)]
fn enter<S: Backend, L: Loops>(simd: S, job: impl Job, loops: [&L; 2]) {
    simd.vectorize(
        #[inline(always)]
        || {
            align_stack();
            job.run(simd, loops)
        },
    );
}

/// Aligns the caller's stack frame to a cache line. The compiler does so for a variable, but not for
/// the vectors that it spills. Those would then straddle lines, or not, as the stack happened to
/// start, and half of all runs would take up to three times as long.
#[inline(always)]
pub(crate) fn align_stack() {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code)] u8);

    std::hint::black_box(&mut CacheLine(0));
}

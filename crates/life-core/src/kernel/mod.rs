//! The one kernel that every engine steps with.
//!
//! Cells are bit-sliced: a vector holds hundreds of them, and a rule is a circuit of logic gates
//! that acts on all at once. An engine only has to line up, in equal bit positions, each cell with
//! its neighbours.
//!
//! A circuit sees a neighbourhood as three parallel lines of three cells. Each line is prepared
//! once and serves three outputs, and outputs come in pairs, which share two of their lines.
//!
//! An engine's inner loop is a [`Job`], written once and compiled for each circuit and instruction
//! set. All that a job calls must be `#[inline(always)]`, or it is compiled without the vector
//! instructions.

mod apart;
mod bits;
mod conway;
mod detection;
mod general;
mod isotropic;
mod lookup;
#[cfg(test)]
mod tests;
mod totalistic;
pub(crate) mod window;

pub(crate) use bits::{Backend, Bits};
use conway::Conway;
use detection::{Token, with_simd};
use general::General;
use isotropic::Isotropic;
use lookup::Lookup;
use totalistic::Totalistic;

use crate::model::rule::TruthTable;
use crate::model::{Error, InstructionSet};

/// Three cells in a row or in a column, in the form that a circuit prefers.
pub(crate) type Line<B> = [B; 3];

/// A rule, as logic gates.
pub(crate) trait Circuit: Sized {
    /// Whether it has so few gates that a job may be compiled for it several times over.
    const IS_SMALL: bool = false;

    fn line<B: Bits>(before: B, centre: B, after: B) -> Line<B>;

    /// The next states of the centres of the two middle lines.
    fn pair<B: Bits>(&self, lines: [Line<B>; 4]) -> [B; 2];

    /// The same circuit, for a loop that stores as it goes. A small one is copied, or the compiler
    /// would read its masks again after every store.
    #[inline(always)]
    fn in_registers(&self) -> impl Circuit {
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

/// The Möbius transform: from a truth table to the coefficients of its polynomial in AND and XOR.
fn polynomial<const N: usize>(mut values: [bool; N]) -> [bool; N] {
    for input in (0..N.ilog2()).map(|bit| 1 << bit) {
        (0..N)
            .filter(|inputs| inputs & input != 0)
            .for_each(|inputs| values[inputs] ^= values[inputs ^ input]);
    }
    values
}

/// Work that needs vector instructions and a rule.
pub(crate) trait Job {
    type Output;

    /// `circuits` are for the steps from even and from odd generations.
    fn run<S: Backend, C: Circuit>(self, simd: S, circuits: [&C; 2]) -> Self::Output;
}

enum Program {
    Conway,
    Totalistic(Box<[Totalistic; 2]>),
    Isotropic(Box<[Isotropic; 2]>),
    General([General; 2]),
    Lookup(Box<[Lookup; 2]>),
}

/// A rule, compiled for this processor.
pub(crate) struct Kernel {
    token: Token,
    program: Program,
}

impl Kernel {
    /// `tables` are for even and odd generations, and have the job's lines as their rows.
    pub fn new(tables: [TruthTable; 2], instructions: InstructionSet) -> Result<Self, Error> {
        let token = instructions.checked_token()?;
        let program = if tables == [TruthTable::conway(); 2] {
            Program::Conway
        } else if tables.iter().all(TruthTable::is_totalistic) {
            Program::Totalistic(Box::new(tables.map(Totalistic::new)))
        } else if instructions == InstructionSet::Avx512 {
            Program::Lookup(Box::new(tables.map(Lookup::new)))
        } else if let [Some(even), Some(odd)] = tables.map(Isotropic::new) {
            Program::Isotropic(Box::new([even, odd]))
        } else {
            Program::General(tables.map(General::new))
        };
        Ok(Self { token, program })
    }

    /// Roughly how many times as long as Conway's rule this one takes.
    pub fn cost(&self) -> usize {
        match self.program {
            Program::Conway => 1,
            Program::Totalistic(_) => 2,
            Program::Isotropic(_) | Program::Lookup(_) => 4,
            Program::General(_) => 8,
        }
    }

    #[inline]
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        with_simd!(self.token, simd => self.run_on(simd, job))
    }

    /// The guards keep a job from being compiled for circuits that `S` never gets.
    #[inline]
    fn run_on<S: Backend, J: Job>(&self, simd: S, job: J) -> J::Output {
        match &self.program {
            Program::Conway => enter(simd, job, [&Conway; 2]),
            Program::Totalistic(circuits) => enter(simd, job, circuits.each_ref()),
            Program::Lookup(circuits) if const { S::HAS_LOOKUP } => {
                enter(simd, job, circuits.each_ref())
            }
            Program::Isotropic(circuits) if const { !S::HAS_LOOKUP } => {
                enter(simd, job, circuits.each_ref())
            }
            Program::General(circuits) if const { !S::HAS_LOOKUP } => {
                enter(simd, job, circuits.each_ref())
            }
            _ => unreachable!("the program was chosen for this instruction set"),
        }
    }
}

#[inline(never)]
fn enter<S: Backend, J: Job, C: Circuit>(simd: S, job: J, circuits: [&C; 2]) -> J::Output {
    simd.vectorize(
        #[inline(always)]
        || {
            align_stack();
            job.run(simd, circuits)
        },
    )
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

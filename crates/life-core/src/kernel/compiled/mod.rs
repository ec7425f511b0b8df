//! A rule as machine code, made while the program runs.
//!
//! The rule's netlist becomes two [`routine`]s. They get a [`schedule`] and [`registers`], are
//! encoded for the processor, and are made [`executable`]. They are [checked](check) before they are
//! used. [`tiers`] decides when all that is worth its time.

#[cfg(target_arch = "aarch64")]
mod arm;
mod check;
mod executable;
mod instruction;
mod registers;
mod routine;
mod schedule;
mod tiers;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
use arm as processor;
use executable::Executable;
pub(super) use tiers::Tiers;
#[cfg(target_arch = "x86_64")]
use x86 as processor;

use super::synthesis::synthesise;
use super::{Backend, Block, LANES, Loops, Square, Strip, as_strip};
use crate::model::InstructionSet;
use crate::model::rule::TruthTable;

/// The code for one table.
pub(super) struct Compiled {
    executable: Executable,
}

impl Compiled {
    /// `None` if no code can be made or run here. `drafts` is the effort of the search for gates.
    pub fn new(table: TruthTable, instructions: InstructionSet, drafts: usize) -> Option<Self> {
        instructions.checked_token().ok()?;
        let machine = processor::machine(instructions).filter(|_| !table.get(0))?;
        let pair = synthesise(table, machine.fan_in, drafts);
        let executable = Executable::new(&pair, machine)?;
        check::follows(&executable, table).then_some(Self { executable })
    }
}

impl Loops for &Compiled {
    #[inline(always)]
    fn step_strip<S: Backend>(&self, _: S, strips: [Strip; 3], output: Strip) {
        self.executable.step_strip(strips, output);
    }

    /// All the windows are one run of even rows and one of odd rows. What a window sees of the next
    /// one, or a row of the other in its 64 bits, is in the rim that is spoiled anyway.
    #[inline(always)]
    fn step_windows<S: Backend>(&self, _: S, windows: &mut [Block], output: &mut [Block]) {
        let (windows, output) = (as_strip(windows), as_strip(output));
        let odd = windows.len() / 2 * LANES;
        let [above, even, odd_rows, below] = [odd - 1, 0, odd, 1].map(|first| (windows, first));
        let runs = [above, even, odd_rows, below, (output, 0), (output, odd)];
        self.executable.step_rows(runs, odd);
    }

    #[inline(always)]
    fn step_square<S: Backend>(&self, _: S, square: &mut Square, pairs: usize) {
        const WORDS_IN_A_ROW: usize = 2;
        let rows = as_strip(square);
        let (even, odd) = (0, 32);
        let runs =
            [even, odd, even + 1, odd + 1, even, odd].map(|row| (rows, row * WORDS_IN_A_ROW));
        self.executable.step_rows(runs, pairs * WORDS_IN_A_ROW);
    }

    #[inline(always)]
    fn in_registers(&self) -> impl Loops {
        *self
    }
}

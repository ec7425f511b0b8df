//! What runs a rule that has no code of its own: at first, and wherever none can be generated.

use super::lookup::Lookup;
use super::totalistic::Totalistic;
use super::{Backend, Job, enter};
use crate::model::InstructionSet;
use crate::model::rule::TruthTable;

/// Circuits that read the rule from tables, for even and for odd generations.
pub(super) enum Fallback {
    /// Looking up would do for these rules too, but at a third of the speed.
    Totalistic(Box<[Totalistic; 2]>),
    Lookup(Box<[Lookup; 2]>),
}

impl Fallback {
    pub fn new(tables: [TruthTable; 2]) -> Self {
        if tables.iter().all(TruthTable::is_totalistic) {
            Self::Totalistic(Box::new(tables.map(Totalistic::new)))
        } else {
            Self::Lookup(Box::new(tables.map(Lookup::new)))
        }
    }

    /// About the instructions that it takes for a cell.
    pub fn cost(&self, instructions: InstructionSet) -> usize {
        match (self, instructions) {
            (Self::Totalistic(_), InstructionSet::Avx512) => 30,
            (Self::Totalistic(_), _) => 55,
            (Self::Lookup(_), InstructionSet::Avx512) => 65,
            (Self::Lookup(_), _) => 210,
        }
    }

    #[inline]
    pub fn run<S: Backend>(&self, simd: S, job: impl Job) {
        match self {
            Self::Totalistic(circuits) => enter(simd, job, circuits.each_ref()),
            Self::Lookup(circuits) => enter(simd, job, circuits.each_ref()),
        }
    }
}

//! What a game is: rules, grids, patterns and universes. Nothing here steps a cell.

pub(crate) mod apgcode;
mod error;
mod grid_notation;
mod instruction_set;
mod meter;
pub(crate) mod pattern;
mod population;
mod rect;
mod residue;
pub(crate) mod rule;
mod seed;
mod set_bits;
mod symmetry;
pub(crate) mod topology;
pub(crate) mod tree;
pub(crate) mod universe;
pub(crate) mod wechsler;

pub use apgcode::Apgcode;
pub use error::Error;
pub(crate) use error::check_memory;
pub use instruction_set::InstructionSet;
pub(crate) use meter::{Meter, Stop};
pub use pattern::{Node, NodeBuilder, Pattern, PatternBuilder, Run, Soup};
pub use population::Population;
pub use rect::{MAX_COORDINATE, Rect};
pub(crate) use residue::Residue;
pub use rule::{Isometry, LocalRule, Rule, RuleTable, Transition, TransitionFunction, Transitions};
pub use seed::Seed;
pub(crate) use set_bits::set_bits;
pub use symmetry::Symmetry;
pub use topology::Topology;
pub use universe::{MAX_GENERATION, Universe};

//! The Game of Life and its relatives: rules, patterns and vectorised engines.
//!
//! A [`Pattern`] is a set of live cells. A [`Universe`] adds a [`Rule`] and a [`Topology`], and its
//! next generation is a pure function of it. A [`Simulation`] takes many steps in place, with
//! progress and cancellation. [`Identity`] tells what
//! a pattern is, an [`Inquiry`] tells more, a [`Comparison`] tells whether two are the same, and
//! [`Search`] counts what random soups leave. The feature `gpu` adds [`Engine::Gpu`], and the
//! `life-rle` crate reads and writes pattern files.
//!
//! ```
//! use life_core::{Pattern, Universe};
//!
//! let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
//! let later = Universe::from(glider.clone()).after(4)?;
//! assert_eq!(later.pattern(), &glider.translated(1, 1)?);
//! # Ok::<(), life_core::Error>(())
//! ```

mod analysis;
mod apgcode;
mod boards;
mod budget;
mod engine;
mod error;
mod kernel;
mod likeness;
mod options;
mod pattern;
mod population;
mod rect;
mod residue;
mod rule;
mod set_bits;
mod simulation;
mod snapshot;
mod symmetry;
mod topology;
mod tree;
mod universe;

pub use analysis::{
    Census, Details, Emitter, EmitterKind, Findings, Identity, Inquiry, Object, Search, Tally,
};
pub use apgcode::Apgcode;
pub use boards::Boards;
pub use error::Error;
pub use kernel::InstructionSet;
pub use likeness::{Comparison, Digest, Mapping, UpTo};
pub use options::{Engine, Options};
pub use pattern::{Node, NodeBuilder, Pattern, PatternBuilder, Run, Soup};
pub use population::Population;
pub use rect::{MAX_COORDINATE, Rect};
pub use rule::{Diagram, Rule, RuleTable, Transition, TransitionFunction, Transitions};
pub use simulation::Simulation;
pub use symmetry::Symmetry;
pub use topology::Topology;
pub use universe::{MAX_GENERATION, Universe};

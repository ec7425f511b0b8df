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

// Each layer imports only those before it: model, kernel, engine, analysis.
mod analysis;
mod engine;
mod kernel;
mod model;

pub use analysis::{
    Census, Comparison, Details, Digest, Emitter, EmitterKind, Findings, Identity, Inquiry,
    Mapping, Object, Search, Tally, UpTo,
};
pub use engine::{Boards, Engine, Options, Simulation};
pub use model::{
    Apgcode, Error, InstructionSet, Isometry, LocalRule, MAX_COORDINATE, MAX_GENERATION, Node,
    NodeBuilder, Pattern, PatternBuilder, Population, Rect, Rule, Run, Seed, Soup, Symmetry,
    Topology, Universe,
};

/// The parts from which a reader of rule files makes a [`Rule`], with [`Rule::from_table`]. To run
/// a rule file, read it with `life-rle` instead.
pub mod table {
    pub use crate::model::{RuleTable, Transition, TransitionFunction, Transitions};
}

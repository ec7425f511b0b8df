//! Problems as Boolean formulas, and the solvers that answer them.

mod counting;
mod cubes;
mod formula;
#[cfg(not(target_family = "wasm"))]
mod program;
mod search;
mod solver;
mod transition;
mod worker;

pub use formula::{Formula, Literal, Model};
pub use search::{Means, Question, SatSearch, Satisfiability};
pub use solver::Aim;
pub use transition::{Layer, Transitions, check_cell_count};

//! The problems that a SAT solver answers, each as a formula.

mod ancestor;
mod boxed;
mod guess;
mod symmetry_breaking;
mod templated;

pub use ancestor::Target;
pub use boxed::in_box;
pub use templated::fitting;

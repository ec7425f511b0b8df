//! What a search needs of a SAT solver.

use super::formula::{Formula, Literal, Model};
use crate::error::Result;

/// What a formula and its solver are tuned for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Finding some model soon.
    Example,
    /// Going through the whole space.
    Proof,
}

#[derive(Default)]
pub struct Answers {
    pub models: Vec<Model>,
    /// Whether there are no others.
    pub is_exhausted: bool,
}

pub trait Solver: Send {
    /// Works for a slice of time. `formula` is that of the last call with more clauses, which rule
    /// out the models of that call. Models count as different only if they differ in `distinctive`.
    fn advance(&mut self, formula: &Formula, distinctive: &[Literal]) -> Result<Answers>;

    /// An estimate of how much of the space has been searched, from 0 to 1.
    fn share_done(&self) -> Option<f64>;
}

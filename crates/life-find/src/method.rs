//! What every way of searching has in common.

use std::io::Write;
use std::time::Duration;

use crate::error::{Result, invalid};
use crate::results::Results;

/// About how long a method works before its caller gets a look.
pub(crate) const SLICE: Duration = Duration::from_millis(100);

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// There are as many results as were asked for.
    Enough,
    /// It is proved that there is no other result within the bounds of the problem.
    Exhausted,
    /// It is proved that the source has no parent at all, whatever the margin.
    GardenOfEden,
    /// There may be other results, but the search cannot go on, for this reason.
    GaveUp(String),
}

/// How far a search has got.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, in a few words.
    pub stage: String,
    /// An estimate of the part of that which is done, from 0 to 1, if there is any.
    pub share: Option<f64>,
}

pub(crate) trait Method: Send {
    /// Works for about a [`SLICE`]. The few steps that can take longer ask `should_stop`.
    fn advance(
        &mut self,
        results: &mut Results,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>>;

    fn progress(&self) -> Progress;

    fn margin(&self) -> Option<u32> {
        None
    }

    fn write_dimacs(&self, _output: &mut dyn Write) -> Result<()> {
        Err(invalid(
            "this problem is not solved from one set of clauses; a spaceship needs a box for that",
        ))
    }
}

//! What a cell with any number of states becomes, given its 3×3 neighbourhood.

use std::ops::Range;
use std::sync::Arc;

use super::Isometry;
use super::diagram::Diagram;
use super::matcher::Matcher;
use crate::budget::{Budget, Stop};
use crate::residue::Residue;

/// It is cheap to clone. It is for `life-rle`, and not promised.
#[doc(hidden)]
#[derive(Clone, PartialEq)]
pub struct TransitionFunction(Form);

#[derive(Clone, PartialEq)]
enum Form {
    Diagram(Diagram),
    /// For a table whose diagram would be large.
    Matcher(Arc<Matcher>),
}

impl From<Diagram> for TransitionFunction {
    fn from(diagram: Diagram) -> Self {
        Self(Form::Diagram(diagram))
    }
}

impl TransitionFunction {
    pub(super) fn matching(matcher: Matcher) -> Self {
        Self(Form::Matcher(Arc::new(matcher)))
    }

    pub fn states(&self) -> u16 {
        match &self.0 {
            Form::Diagram(diagram) => diagram.states(),
            Form::Matcher(matcher) => matcher.states(),
        }
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        match &self.0 {
            Form::Diagram(diagram) => diagram.is_hexagonal(),
            Form::Matcher(matcher) => matcher.is_hexagonal(),
        }
    }

    pub(super) fn leaves_space_empty(&self) -> bool {
        match &self.0 {
            Form::Diagram(diagram) => diagram.leaves_space_empty(),
            Form::Matcher(matcher) => matcher.next_state([0; 9]) == 0,
        }
    }

    /// A hash of what it does when it is turned by `isometry`.
    pub(super) fn imprint(&self, isometry: Isometry, budget: &mut Budget) -> Result<Residue, Stop> {
        match &self.0 {
            Form::Diagram(diagram) => diagram.imprint(isometry, budget),
            Form::Matcher(matcher) => matcher.imprint(isometry, budget),
        }
    }

    /// Gives `next` the next states of `cells[run]`, whose rows are `stride` apart.
    #[inline]
    pub(crate) fn step(&self, cells: &[u8], stride: usize, run: Range<usize>, next: &mut [u8]) {
        match &self.0 {
            Form::Diagram(diagram) => diagram.step(cells, stride, run, next),
            Form::Matcher(matcher) => matcher.step(cells, stride, run, next),
        }
    }
}

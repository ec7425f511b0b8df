//! What a cell with any number of states becomes, given its 3×3 neighbourhood.

use std::ops::Range;
use std::sync::Arc;

use super::Isometry;
use super::compiler::{self, Work};
use super::diagram::{Diagram, Offset};
use super::matcher::Matcher;
use super::transitions::Transitions;
use crate::model::{Error, Meter, Residue, Stop};

/// A rule that is given as a table.
#[derive(Clone, derive_more::PartialEq)]
pub struct RuleTable {
    /// What patterns call it.
    pub name: String,
    /// What it does.
    pub function: TransitionFunction,
    /// The colour of each state. The list may be too short.
    #[partial_eq(skip)]
    pub colours: Vec<Option<[u8; 3]>>,
    /// The name of each state. The list may be too short.
    #[partial_eq(skip)]
    pub names: Vec<Option<String>>,
    /// Its rule file, unless it is built in.
    #[partial_eq(skip)]
    pub file: Option<String>,
}

/// What a cell becomes, from its own state and its neighbours'. It is cheap to clone.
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
    /// The function of a decision tree, which asks about the cells at `inputs` in turn. Each of
    /// `nodes` is the number of its input, and a child for each state: an earlier node that asks
    /// about the next input, or for the last input a state. The last node asks about the first.
    ///
    /// # Panics
    ///
    /// If the nodes are not such a tree.
    pub fn of_tree(
        states: u16,
        inputs: &[Offset],
        nodes: &[(usize, Vec<u32>)],
    ) -> Result<Self, Error> {
        Diagram::from_tree(states, inputs, nodes).map(Self::from)
    }

    /// The function of a table, in which a cell that no transition matches stays as it is.
    ///
    /// A diagram steps quickest, but one line can need a vast one. So it is given up after work in
    /// proportion to the table's size, or sooner to keep within `memory`. The transitions are then
    /// matched for each cell.
    ///
    /// # Panics
    ///
    /// If the table refers to a variable, an input or a state that it does not have.
    pub fn of_transitions(table: Transitions, memory: u64) -> Self {
        let work = Work::to_load(table.list.len());
        match compiler::diagram(&table, work, &mut Meter::new(memory, &mut || false)) {
            Ok(diagram) => diagram.into(),
            Err(_) => Self(Form::Matcher(Arc::new(Matcher::new(table)))),
        }
    }

    /// How many states a cell can have.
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
    pub(super) fn imprint(&self, isometry: Isometry, meter: &mut Meter) -> Result<Residue, Stop> {
        match &self.0 {
            Form::Diagram(diagram) => diagram.imprint(isometry, meter),
            Form::Matcher(matcher) => matcher.imprint(isometry, meter),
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

//! A table's list of transitions, of which the first that matches wins.

use super::diagram::Offset;

/// A bit for each state.
pub(super) type StateSet = [u64; 4];

pub(super) fn has(set: &StateSet, state: u8) -> bool {
    set[usize::from(state / 64)] >> (state % 64) & 1 == 1
}

pub(super) fn set_of(states: &[u8]) -> StateSet {
    let mut set = StateSet::default();
    for &state in states {
        set[usize::from(state / 64)] |= 1 << (state % 64);
    }
    set
}

/// One line of a rule table.
#[derive(PartialEq)]
pub struct Transition {
    /// The variable of each input.
    pub inputs: [u32; 9],
    /// The variable of the next state. It has only one state, or is bound.
    pub next: u32,
    /// The variables that come more than once, and so have one value. Their values are tried in
    /// order, with those of the first variable changing fastest.
    pub bound: Vec<u32>,
}

/// The lines of a rule table, and the symmetries under which they match.
#[derive(PartialEq)]
pub struct Transitions {
    /// How many states a cell can have.
    pub states: u16,
    /// The centre, and then its neighbours.
    pub inputs: &'static [Offset],
    /// The states of each variable. A plain state is a variable too.
    pub variables: Vec<Vec<u8>>,
    /// The first that matches wins.
    pub list: Vec<Transition>,
    /// For each rotation or reflection, which of a transition's inputs each cell is matched with.
    pub orders: Vec<Vec<usize>>,
    /// Whether the neighbours may match in any order at all.
    pub permutes: bool,
}

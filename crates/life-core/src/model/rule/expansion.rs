//! Writing out a table with one transition for each rotation and each value of a bound variable.

use hashbrown::{HashMap, HashSet};

use super::transitions::{StateSet, Transition, Transitions, set_of};
use crate::model::{Meter, Stop};

/// What a transition takes in the list, and in the set that finds repeats.
pub(super) const BYTES_FOR_A_TRANSITION: usize = 4 * size_of::<Expanded>();

/// A transition whose inputs do not depend on each other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Expanded {
    /// For each input, the index of the set of states that match.
    pub inputs: [u32; 9],
    pub next: u8,
}

#[derive(Default)]
pub(super) struct Expansion {
    pub sets: Vec<StateSet>,
    /// Without repeats.
    pub list: Vec<Expanded>,
    set_indexes: HashMap<StateSet, u32>,
}

/// How many transitions the table stands for, with repeats.
pub(super) fn count(table: &Transitions) -> usize {
    let combinations = table.list.iter().map(|one| combinations(table, one));
    let all = combinations.fold(0, usize::saturating_add);
    all.saturating_mul(table.orders.len())
}

fn combinations(table: &Transitions, transition: &Transition) -> usize {
    let values = |&variable: &u32| table.variables[variable as usize].len();
    (transition.bound.iter().map(values)).fold(1, usize::saturating_mul)
}

impl Expansion {
    pub fn of(table: &Transitions, meter: &mut Meter) -> Result<Self, Stop> {
        let whole_sets: Vec<StateSet> = table
            .variables
            .iter()
            .map(|states| set_of(states))
            .collect();
        let mut expansion = Self::default();
        let mut seen = HashSet::new();
        for transition in &table.list {
            for combination in 0..combinations(table, transition) {
                let value = |variable| value_of(table, transition, variable, combination);
                let mut sets = [0; 9];
                for (set, &variable) in sets
                    .iter_mut()
                    .zip(&transition.inputs[..table.inputs.len()])
                {
                    *set = expansion.index_of(
                        value(variable)
                            .map_or(whole_sets[variable as usize], |state| set_of(&[state])),
                    );
                }
                let next =
                    value(transition.next).unwrap_or(table.variables[transition.next as usize][0]);
                for order in &table.orders {
                    let inputs =
                        std::array::from_fn(|at| order.get(at).map_or(0, |&from| sets[from]));
                    let expanded = Expanded { inputs, next };
                    if seen.insert(expanded.clone()) {
                        expansion.list.push(expanded);
                    }
                }
                meter.spend(table.orders.len())?;
                meter.check_memory(expansion.list.len() * BYTES_FOR_A_TRANSITION)?;
            }
        }
        Ok(expansion)
    }

    pub fn index_of(&mut self, set: StateSet) -> u32 {
        *self.set_indexes.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as u32 - 1
        })
    }
}

/// The value of `variable`, if it is bound. Each bound variable is a digit of `combination`.
fn value_of(
    table: &Transitions,
    transition: &Transition,
    variable: u32,
    mut combination: usize,
) -> Option<u8> {
    for &bound in &transition.bound {
        let states = &table.variables[bound as usize];
        if bound == variable {
            return Some(states[combination % states.len()]);
        }
        combination /= states.len();
    }
    None
}

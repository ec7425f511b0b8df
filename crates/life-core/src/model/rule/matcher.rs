//! Running a table by matching its transitions for each cell, which needs no more memory or
//! preparation than the table's own size.
//!
//! A bitmap for each input and state rules out most transitions, 64 at a time. Only those that are
//! left are matched exactly, with their bound variables and permutations.

use std::ops::Range;
use std::sync::OnceLock;

use super::Isometry;
use super::compiler::{self, Work};
use super::diagram::Diagram;
use super::transitions::{StateSet, Transition, Transitions, has, set_of};
use crate::model::{Meter, Residue, Stop, set_bits};

/// The digits of the square root of 2. A digest depends on it.
const HASH_BASE: Residue = Residue::new(14142135623730950488016887242096980785);

/// The states of a table's inputs, from the centre. Any after those are 0.
type Cells = [u8; 9];
/// For each input of a transition, a bit for each of the [`Cells`] that it would match.
type Fits = [u16; 9];

#[derive(derive_more::PartialEq)]
pub(super) struct Matcher {
    table: Transitions,
    /// The states of each variable.
    sets: Vec<StateSet>,
    /// For each 64 transitions, each input and each state, a bit for those that allow it.
    bitmaps: Vec<u64>,
    /// Once an imprint has needed it, the diagram, unless it is too large.
    #[partial_eq(skip)]
    diagram: OnceLock<Option<Diagram>>,
}

impl Matcher {
    pub fn new(table: Transitions) -> Self {
        let (count, states) = (table.inputs.len(), usize::from(table.states));
        let mut bitmaps = vec![0; table.list.len().div_ceil(64) * count * states];
        for (index, transition) in table.list.iter().enumerate() {
            for (input, &variable) in transition.inputs[..count].iter().enumerate() {
                // Under `permute`, input 1 stands for every neighbour.
                let input = if table.permutes { input.min(1) } else { input };
                let row = &mut bitmaps[(index / 64 * count + input) * states..];
                for &state in &table.variables[variable as usize] {
                    row[usize::from(state)] |= 1 << (index % 64);
                }
            }
        }
        Self {
            sets: table
                .variables
                .iter()
                .map(|states| set_of(states))
                .collect(),
            bitmaps,
            diagram: OnceLock::new(),
            table,
        }
    }

    pub fn states(&self) -> u16 {
        self.table.states
    }

    pub fn is_hexagonal(&self) -> bool {
        self.table.inputs.len() == 7
    }

    /// Gives `next` the next states of `cells[run]`, whose rows are `stride` apart.
    pub fn step(&self, cells: &[u8], stride: usize, run: Range<usize>, next: &mut [u8]) {
        // A rule leaves empty space empty, and most cells are like the one before.
        let mut last = (Cells::default(), 0);
        for (at, next) in run.zip(next) {
            let mut around = Cells::default();
            for (state, offset) in around.iter_mut().zip(self.table.inputs) {
                let [dx, dy] = offset.map(isize::from);
                *state = cells[at.wrapping_add_signed(dy * stride as isize + dx)];
            }
            if around != last.0 {
                last = (around, self.next_state(around));
            }
            *next = last.1;
        }
    }

    pub fn next_state(&self, cells: Cells) -> u8 {
        let (count, states) = (self.table.inputs.len(), usize::from(self.table.states));
        let groups = self.bitmaps.chunks(count * states);
        for (bitmaps, transitions) in groups.zip(self.table.list.chunks(64)) {
            let allowing = |input: usize, state: u8| {
                let input = if self.table.permutes {
                    input.min(1)
                } else {
                    input
                };
                bitmaps[input * states + usize::from(state)]
            };
            if allowing(0, cells[0]) == 0 {
                continue;
            }
            let in_order = |order: &Vec<usize>| {
                let pairs = order.iter().zip(cells);
                pairs.fold(u64::MAX, |left, (&input, state)| {
                    left & allowing(input, state)
                })
            };
            let left = (self.table.orders.iter()).fold(0, |any, order| any | in_order(order));
            let outcome = |index: usize| self.outcome(&transitions[index], &cells[..count]);
            if let Some(next) = set_bits(left).find_map(outcome) {
                return next;
            }
        }
        cells[0]
    }

    /// The next state, if `transition` matches.
    fn outcome(&self, transition: &Transition, cells: &[u8]) -> Option<u8> {
        let mut fits = Fits::default();
        for (fit, &variable) in fits[..cells.len()].iter_mut().zip(&transition.inputs) {
            *fit = places_where(cells, |state| has(&self.sets[variable as usize], state));
            if *fit == 0 {
                return None;
            }
        }
        let next = self.table.variables[transition.next as usize][0];
        self.bind(transition, &transition.bound, cells, fits, next)
    }

    /// Tries the values of the variables that are `unbound` so far.
    fn bind(
        &self,
        transition: &Transition,
        unbound: &[u32],
        cells: &[u8],
        mut fits: Fits,
        next: u8,
    ) -> Option<u8> {
        let Some((&variable, others)) = unbound.split_last() else {
            return self.can_be_arranged(&fits[..cells.len()]).then_some(next);
        };
        let inputs = || (0..cells.len()).filter(|&input| transition.inputs[input] == variable);
        let (present, needed) = (set_of(cells), inputs().count());
        let values = self.table.variables[variable as usize].iter();
        values
            .filter(|&&value| has(&present, value))
            .find_map(|&value| {
                let places = places_where(cells, |state| state == value);
                if (places.count_ones() as usize) < needed {
                    return None;
                }
                inputs().for_each(|input| fits[input] = places);
                let next = if transition.next == variable {
                    value
                } else {
                    next
                };
                self.bind(transition, others, cells, fits, next)
            })
    }

    /// Whether one of the table's symmetries gives each input a cell that it matches.
    fn can_be_arranged(&self, fits: &[u16]) -> bool {
        if self.table.permutes {
            let mut holders = [None; 9];
            // The centre is taken from the start.
            let mut seat = |input| find_a_cell(input, fits, &mut holders, &mut 1);
            return fits[0] & 1 == 1 && (1..fits.len()).all(&mut seat);
        }
        self.table.orders.iter().any(|order| {
            let mut pairs = order.iter().enumerate();
            pairs.all(|(cell, &input)| fits[input] >> cell & 1 == 1)
        })
    }

    /// A hash of what the table does when it is turned by `isometry`. It is the diagram's, which
    /// does not depend on how the table is written, unless that is too large to build.
    pub fn imprint(&self, isometry: Isometry, meter: &mut Meter) -> Result<Residue, Stop> {
        let diagram = match self.diagram.get() {
            Some(known) => known,
            None => {
                let built = match compiler::diagram(&self.table, Work::FOR_A_DIGEST, meter) {
                    Err(Stop::TooLarge) => None,
                    outcome => Some(outcome?),
                };
                self.diagram.get_or_init(|| built)
            }
        };
        match diagram {
            Some(diagram) => diagram.imprint(isometry, meter),
            None => self.imprint_as_written(isometry, meter),
        }
    }

    /// It is the same for those isometries that the table's own `symmetries` include.
    fn imprint_as_written(&self, isometry: Isometry, meter: &mut Meter) -> Result<Residue, Stop> {
        let table = &self.table;
        let mut arrangements = Vec::new();
        for order in &table.orders {
            let mut places = vec![[0; 2]; order.len()];
            for (&input, offset) in order.iter().zip(table.inputs) {
                places[input] = isometry.apply(offset.map(i64::from));
            }
            if table.permutes {
                places[1..].sort_unstable();
            }
            arrangements.push(places);
        }
        arrangements.sort_unstable();

        let mut hash = Residue::new(table.states.into());
        let mut add = |number: usize| hash = hash * HASH_BASE + Residue::new(number as u128);
        add(table.permutes.into());
        for &coordinate in arrangements.iter().flatten().flatten() {
            add((coordinate + 2) as usize);
        }
        for Transition {
            inputs,
            next,
            bound,
        } in &table.list
        {
            for variable in inputs[..table.inputs.len()].iter().chain([next]) {
                let states = &table.variables[*variable as usize];
                meter.spend(states.len())?;
                add(bound
                    .iter()
                    .position(|other| other == variable)
                    .map_or(0, |at| at + 1));
                add(states.len());
                states.iter().for_each(|&state| add(state.into()));
            }
        }
        Ok(hash)
    }
}

/// A bit for each of `cells` whose state passes `test`.
fn places_where(cells: &[u8], test: impl Fn(u8) -> bool) -> u16 {
    let places = cells.iter().zip(0..);
    places
        .map(|(&state, place)| u16::from(test(state)) << place)
        .sum()
}

/// Gives `input` a cell that is not yet `tried`, moving other inputs on to make room. This is the
/// augmenting path of bipartite matching. `holders` has the input that each cell is given to.
fn find_a_cell(
    input: usize,
    fits: &[u16],
    holders: &mut [Option<usize>; 9],
    tried: &mut u16,
) -> bool {
    while fits[input] & !*tried != 0 {
        let cell = (fits[input] & !*tried).trailing_zeros() as usize;
        *tried |= 1 << cell;
        if holders[cell].is_none_or(|other| find_a_cell(other, fits, holders, tried)) {
            holders[cell] = Some(input);
            return true;
        }
    }
    false
}

//! The clauses which say that one generation follows from another.
//!
//! Under a life-like rule the neighbours are counted, by adders that cells side by side share, as
//! in section 7.2.2.2 of Knuth's *The Art of Computer Programming*. Any other rule is written out
//! as the prime implicants of its table.

use std::collections::BTreeMap;

use life_core::{LocalRule, Topology};

use super::counting::at_least;
use super::formula::{Formula, Literal};
use crate::cells::{self, Cell};
use crate::error::{Result, check_size};

const CENTRE: usize = 1 << 4;
/// The most cells that a formula may have, in all its generations together. Building one cannot be
/// stopped, and with so many it takes most of a second.
const MOST_CELLS: u128 = 80_000;

/// The cells of one generation that may be alive.
#[derive(Clone, Default)]
pub struct Layer(pub BTreeMap<Cell, Literal>);

impl Layer {
    pub fn at(&self, cell: Cell) -> Literal {
        self.0.get(&cell).copied().unwrap_or(Literal::FALSE)
    }

    pub fn literals(&self) -> impl Iterator<Item = Literal> + Clone {
        self.0.values().copied()
    }

    pub fn live_cells(&self, model: &super::Model) -> Vec<Cell> {
        let live = self.0.iter().filter(|&(_, &literal)| model.holds(literal));
        live.map(|(&cell, _)| cell).collect()
    }
}

pub fn check_cell_count([width, height]: [u128; 2], generations: u128) -> Result<()> {
    let cells = width.saturating_mul(height).saturating_mul(generations);
    check_size(cells, "cells in all its generations", MOST_CELLS)
}

/// A rule on its grid, ready to be written as clauses.
#[derive(Clone)]
pub struct Transitions {
    /// For even and odd generations.
    encodings: [Encoding; 2],
    topology: Topology,
}

#[derive(Clone)]
enum Encoding {
    Counts {
        spans: Vec<Span>,
        /// More neighbours than this do the same as this many.
        digits: usize,
    },
    Implicants(Vec<Implicant>),
}

/// A cell in this state, or in either, with from `least` to `most` neighbours becomes `next`.
#[derive(Clone, Copy)]
struct Span {
    own_state: Option<bool>,
    least: usize,
    most: usize,
    next: bool,
}

/// Every neighbourhood whose bits in `mask` are `bits` gives `next`.
#[derive(Clone, Copy)]
struct Implicant {
    mask: usize,
    bits: usize,
    next: bool,
}

impl Transitions {
    pub fn new(rule: &LocalRule, topology: Topology) -> Self {
        let encodings = [0, 1].map(|generation| Encoding::of(|cells| rule.next(generation, cells)));
        Self {
            encodings,
            topology,
        }
    }

    /// Says that `next` is what `cell` becomes after `now`, which is of `generation`.
    pub fn add(
        &self,
        formula: &mut Formula,
        now: &Layer,
        generation: usize,
        cell: Cell,
        next: Literal,
    ) {
        let at = |offset: Cell| {
            let seen = self.topology.seen_at(cells::plus(cell, offset));
            seen.map_or(Literal::FALSE, |seen| now.at(seen))
        };
        match &self.encodings[generation % 2] {
            Encoding::Implicants(implicants) => {
                let inputs: Vec<Literal> = cells::around([0, 0], 1).map(at).collect();
                for implicant in implicants {
                    let cared_for = (0..9).filter(|bit| implicant.mask >> bit & 1 == 1);
                    let others =
                        cared_for.map(|bit| inputs[8 - bit].is(implicant.bits >> bit & 1 == 0));
                    formula.add(others.chain([next.is(implicant.next)]));
                }
            }
            Encoding::Counts { spans, digits } => {
                // Cells pair up with the other column and the other row of their 2×2 block, and
                // pairs of the same two cells then get the same adder.
                let [x, y] = cell.map(|along| 1 - 2 * (along & 1));
                let mut sum = |first: Cell, second: Cell| {
                    formula.sum(&[at(first)], &[at(second)], 2.min(*digits))
                };
                let beside = [sum([x, 0], [x, y]), sum([-x, 0], [-x, y])];
                let others = [sum([0, -y], [x, -y]), sum([0, y], [-x, -y])];
                let halves =
                    [beside, others].map(|[first, second]| formula.sum(&first, &second, *digits));
                add_counts(formula, spans, &halves, at([0, 0]), next);
            }
        }
    }
}

/// Adds a clause for each largest rectangle of the two counts in which the outcome is the same.
fn add_counts(
    formula: &mut Formula,
    spans: &[Span],
    [first, second]: &[Vec<Literal>; 2],
    centre: Literal,
    next: Literal,
) {
    let highest = first.len() + second.len();
    let splits = |total: usize| {
        let in_the_first = total.saturating_sub(second.len())..=total.min(first.len());
        in_the_first.map(move |count| (count, total - count))
    };
    for span in spans {
        let is_other_state = span
            .own_state
            .map_or(Literal::FALSE, |state| centre.is(!state));
        for (first_low, second_low) in splits(span.least) {
            for (first_high, second_high) in splits(span.most.min(highest)) {
                if first_high >= first_low && second_high >= second_low {
                    formula.add([
                        is_other_state,
                        !at_least(first, first_low),
                        !at_least(second, second_low),
                        at_least(first, first_high + 1),
                        at_least(second, second_high + 1),
                        next.is(span.next),
                    ]);
                }
            }
        }
    }
}

/// `table` has the next state, by the cell's own and by its number of neighbours.
fn spans_of(table: [[bool; 9]; 2]) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for own_state in [None, Some(false), Some(true)] {
        let outcome = |count: usize| match own_state {
            None => Some(table[0][count]).filter(|&next| next == table[1][count]),
            Some(state) => Some(table[usize::from(state)][count]),
        };
        for counts in Vec::from_iter(0..=8).chunk_by(|&a, &b| outcome(a) == outcome(b)) {
            let (least, most) = (counts[0], counts[counts.len() - 1]);
            let is_said =
                |span: &Span| span.own_state.is_none() && (span.least, span.most) == (least, most);
            if let Some(next) = outcome(least).filter(|_| !spans.iter().any(is_said)) {
                spans.push(Span {
                    own_state,
                    least,
                    most,
                    next,
                });
            }
        }
    }
    spans
}

impl Encoding {
    fn of(rule: impl Fn(usize) -> bool) -> Self {
        let mut next = [[false; 9]; 2];
        let place = |cells: usize| {
            (
                usize::from(cells & CENTRE != 0),
                (cells & !CENTRE).count_ones() as usize,
            )
        };
        for cells in 0..512 {
            let (own, count) = place(cells);
            next[own][count] = rule(cells);
        }
        let is_life_like = (0..512).all(|cells| {
            let (own, count) = place(cells);
            next[own][count] == rule(cells)
        });
        if !is_life_like {
            return Self::Implicants(prime_implicants(rule));
        }
        let changes = |count: &usize| next.iter().any(|row| row[*count] != row[count - 1]);
        let digits = (1..=8).rfind(changes).unwrap_or(1);
        Self::Counts {
            spans: spans_of(next),
            digits,
        }
    }
}

/// Quine and McCluskey's method: two implicants that differ in one bit merge into one without it.
fn prime_implicants(rule: impl Fn(usize) -> bool) -> Vec<Implicant> {
    // The outcome, if there is only one, by mask and bits.
    let mut outcomes = vec![[None; 512]; 512];
    outcomes[511] = std::array::from_fn(|cells| Some(rule(cells)));
    let within = |mask: usize| (0..=mask).filter(move |bits| bits & !mask == 0);
    for mask in (0..511usize).rev() {
        let free = 1 << mask.trailing_ones();
        for bits in within(mask) {
            let halves = &outcomes[mask | free];
            outcomes[mask][bits] = halves[bits].filter(|_| halves[bits] == halves[bits | free]);
        }
    }
    let mut primes = Vec::new();
    for mask in 0..512 {
        for bits in within(mask) {
            let can_drop =
                |bit: usize| mask & bit != 0 && outcomes[mask & !bit][bits & !bit].is_some();
            if let Some(next) = outcomes[mask][bits]
                && !(0..9).any(|index| can_drop(1 << index))
            {
                primes.push(Implicant { mask, bits, next });
            }
        }
    }
    primes
}

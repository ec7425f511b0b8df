//! Making a netlist smaller by resubstitution.
//!
//! A gate matters only in the neighbourhoods where inverting it would change the output. Any other
//! gate that agrees with it there can take its place. Most such changes save nothing, but a random
//! walk through them keeps coming upon ones that leave some gates unused.

use super::draft::{Draft, WHOLE_GATE};
use super::puzzle::Puzzle;
use super::random::Random;
use crate::kernel::netlist::{AND, FanIn, Gate, Node, ONLY_B, OR, Signal, XOR, apply};
use crate::model::rule::TruthTable;

/// The choices of all inputs but the last that are tried in a move.
const ATTEMPTS: usize = 4;
/// The chance that one of those is a new gate, that it is any signal at all, and that it is from one
/// gate further back.
const NEW_GATE: f32 = 0.3;
const ANY_SIGNAL: f32 = 0.25;
const FURTHER_BACK: f32 = 0.3;
/// The chance that a move may add a gate, which leads out of dead ends. It grows with the moves for
/// each gate, since a short walk would not win the gate back.
const UPHILL_FOR_A_MOVE: f32 = 5e-4;
const MOST_UPHILL: f32 = 0.1;
/// So many gates that have fallen out of use are kept, as they may be wanted again.
const MOST_UNUSED: usize = 24;

/// Tries to replace `moves` gates, and gives the cheapest draft on the way.
pub(super) fn improve(draft: Draft, moves: usize, random: &mut Random) -> Draft {
    let mut best = draft.clone();
    let mut swept_length = draft.order.len();
    let mut walk = Walk {
        uphill: MOST_UPHILL.min(UPHILL_FOR_A_MOVE * moves as f32 / swept_length as f32),
        draft,
        random,
        divisors: Vec::new(),
        dependents: Vec::new(),
        inverted: Vec::new(),
    };
    for _ in 0..moves {
        if walk.draft.order.len() > swept_length + MOST_UNUSED {
            walk.draft.sweep();
            swept_length = walk.draft.order.len();
        }
        let Some(signal) = walk.pick_gate() else {
            break;
        };
        walk.rewire(signal);
        if walk.draft.cost < best.cost {
            best.clone_from(&walk.draft);
        }
    }
    best.sweep();
    best
}

struct Walk<'a> {
    draft: Draft,
    random: &'a mut Random,
    uphill: f32,
    /// The signals that do not depend on the gate that is being replaced, and those that do.
    divisors: Vec<Signal>,
    dependents: Vec<Signal>,
    /// By signal, what the gate and its dependents would be if the gate were inverted.
    inverted: Vec<Option<TruthTable>>,
}

impl Walk<'_> {
    /// One that is in use, unless the output is a cell or in the stock.
    fn pick_gate(&mut self) -> Option<Signal> {
        let mut gates = self.random.rotated(&self.draft.order);
        gates.find(|&signal| self.draft.is_in_use(signal))
    }

    fn rewire(&mut self, signal: Signal) {
        let care = self.cases_that_depend_on(signal);
        let old = self.draft[signal].gate;
        let before = self.draft.cost;
        for input in old.inputs {
            self.draft.release(input);
        }
        let slack = u32::from(self.random.fraction() < self.uphill) * WHOLE_GATE;
        let budget = before - self.draft.cost + slack;
        let new = self.replacement(signal, care, budget).unwrap_or(old);
        for input in new.inputs {
            self.draft.retain(input);
        }
        if new != old {
            self.replace(signal, new);
        }
    }

    /// Also sorts the signals into divisors and dependents.
    fn cases_that_depend_on(&mut self, signal: Signal) -> TruthTable {
        let draft = &self.draft;
        self.divisors.clear();
        self.dependents.clear();
        self.inverted.resize(draft.capacity(), None);
        self.inverted[signal.index()] = Some(!draft[signal].value);
        for other in draft.signals().filter(|&other| other != signal) {
            let Gate { table, inputs } = draft[other].gate;
            if inputs
                .iter()
                .all(|input| self.inverted[input.index()].is_none())
            {
                self.divisors.push(other);
                continue;
            }
            let value = |input: Signal| self.inverted[input.index()].unwrap_or(draft[input].value);
            self.inverted[other.index()] = Some(apply(table, inputs.map(value)));
            self.dependents.push(other);
        }
        let output = self.inverted[draft.output.index()].expect("the gate is in use");
        for changed in self.dependents.iter().chain([&signal]) {
            self.inverted[changed.index()] = None;
        }
        // Empty space always counts, so that every signal stays 0 there.
        output ^ draft[draft.output].value | TruthTable::EMPTY_SPACE
    }

    /// The cheapest other gate that is found to agree with `signal` in `care`, if its inputs cost no
    /// more than `budget`.
    fn replacement(&mut self, signal: Signal, care: TruthTable, budget: u32) -> Option<Gate> {
        let (old, wanted) = (self.draft[signal].gate, self.draft[signal].value);
        for &divisor in &self.divisors {
            if (self.draft[divisor].value ^ wanted) & care == TruthTable::NEVER
                && self.draft.price(&[divisor]) <= budget + WHOLE_GATE
            {
                return Some(Gate::wire(divisor));
            }
        }
        let mut best = None;
        let mut limit = budget + 1;
        for _ in 0..ATTEMPTS {
            let known = self.draft.order.len();
            let inputs = self.pick_first_inputs(old);
            match self.complete(inputs, signal, care, limit) {
                Some((gate, price)) => (best, limit) = (Some(gate), price),
                None => self.draft.forget_after(known),
            }
        }
        best
    }

    /// The cheapest new gate for `signal` that has these two inputs, and its price, if that is below
    /// `limit`.
    fn complete(
        &mut self,
        [a, b]: [Signal; 2],
        signal: Signal,
        care: TruthTable,
        mut limit: u32,
    ) -> Option<(Gate, u32)> {
        let draft = &mut self.draft;
        if draft.price(&[a, b]) >= limit {
            return None;
        }
        let puzzle = Puzzle::new([draft[a].value, draft[b].value], draft[signal].value, care);
        let old = draft[signal].gate.canonical();
        let mut best = None;
        for c in self.random.rotated(&self.divisors) {
            if let Some(table) = puzzle.table_with(&draft[c].value) {
                let inputs = [a, b, c];
                let gate = Gate { table, inputs }.canonical();
                let price = draft.price(&gate.inputs);
                if price < limit && gate != old {
                    (best, limit) = (Some((gate, price)), price);
                }
            }
        }
        best
    }

    fn pick_first_inputs(&mut self, old: Gate) -> [Signal; 2] {
        let first = match self.draft.fan_in {
            FanIn::Two => Signal::ZERO,
            FanIn::Three => self.pick_near(old),
        };
        if self.random.fraction() < NEW_GATE {
            [first, self.new_gate_near(old)]
        } else {
            [first, self.pick_near(old)]
        }
    }

    /// Mostly an input of `gate`, or an input of that.
    fn pick_near(&mut self, gate: Gate) -> Signal {
        let count = Node::Gate(gate).inputs().count();
        let input = Node::Gate(gate).inputs().nth(self.random.below(count));
        let Some(input) = input.filter(|_| self.random.fraction() >= ANY_SIGNAL) else {
            return self.random.pick(&self.divisors);
        };
        let behind = self.draft[input].gate;
        if behind.as_wire().is_none() && self.random.fraction() < FURTHER_BACK {
            self.pick_near(behind)
        } else {
            input
        }
    }

    fn new_gate_near(&mut self, gate: Gate) -> Signal {
        let [b, c] = [(); 2].map(|()| self.pick_near(gate));
        let mut new = Gate::of_two(self.random.pick(&[AND, OR, XOR, XOR, ONLY_B]), b, c);
        if self.draft.fan_in == FanIn::Three {
            new.inputs[0] = self.pick_near(gate);
            new.table = 2 * self.random.below(128) as u8;
        }
        self.draft.add_new(new.canonical())
    }

    /// The inputs of `gate` are retained already.
    fn replace(&mut self, signal: Signal, gate: Gate) {
        let draft = &mut self.draft;
        draft.set_gate(signal, gate);
        self.dependents.insert(0, signal);
        draft.order.retain(|other| !self.dependents.contains(other));
        draft.order.extend(&self.dependents);
        // The readers of a gate that is only a wire now read its input.
        let bypass = |draft: &mut Draft, input: &mut Signal, is_in_use: bool| {
            if let Some(wire) = gate.as_wire()
                && *input == signal
            {
                *input = wire;
                if is_in_use {
                    draft.retain(wire);
                    draft.release(signal);
                }
            }
        };
        for &dependent in &self.dependents[1..] {
            let mut gate = draft[dependent].gate;
            for input in &mut gate.inputs {
                bypass(draft, input, draft.is_in_use(dependent));
            }
            draft.set_gate(dependent, gate);
        }
        let mut output = draft.output;
        bypass(draft, &mut output, true);
        draft.output = output;
    }
}

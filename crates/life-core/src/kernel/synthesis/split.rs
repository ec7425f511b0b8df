//! A first netlist for a table, made as a decision tree is.
//!
//! The neighbourhoods are split by the signal that tells most about the outcome for what it costs.
//! One half is solved, with the other half's cases left free. The other half then only has to
//! correct that solution where it is wrong.

use std::sync::LazyLock;

use super::draft::{Draft, WHOLE_GATE};
use super::random::Random;
use crate::kernel::netlist::{AND, Gate, INPUTS, Signal, XOR, apply};
use crate::model::rule::TruthTable;

/// A signal or its inverse. An inverse is free, as the next gate can take it in.
#[derive(Clone, Copy)]
struct Literal {
    signal: Signal,
    is_inverted: bool,
}

impl Literal {
    fn inverted_if(self, invert: bool) -> Self {
        let is_inverted = self.is_inverted != invert;
        Self {
            is_inverted,
            ..self
        }
    }
}

/// Gives `draft` an output that is `table`. `features` are signals to split by, besides those in
/// use.
pub(super) fn solve(
    mut draft: Draft,
    table: TruthTable,
    features: &[Signal],
    random: &mut Random,
) -> Draft {
    let mut splitter = Splitter {
        draft: &mut draft,
        features,
        noise: random.pick(&[0.1, 0.3, 0.6]),
        thrift: random.pick(&[1.0, 2.0, 4.0, 8.0]),
        random,
    };
    draft.output = splitter.solve(table, !TruthTable::NEVER).signal;
    draft.sweep();
    draft
}

struct Splitter<'a> {
    draft: &'a mut Draft,
    features: &'a [Signal],
    random: &'a mut Random,
    /// The most by which a split's score is raised at random, as a share of it.
    noise: f32,
    /// The number of new gates that halves a split's score.
    thrift: f32,
}

impl Splitter<'_> {
    /// A literal that is `wanted` in the cases that are in `care`. Its signal is retained.
    fn solve(&mut self, wanted: TruthTable, care: TruthTable) -> Literal {
        let (ones, all) = ((wanted & care).count() as f32, care.count() as f32);
        if ones == 0.0 || ones == all {
            return self.retained(Signal::ZERO).inverted_if(ones > 0.0);
        }
        let by = self.best_split(wanted, care);
        let by = self.retained(by);
        let impurities = [false, true].map(|half| {
            let cases = self.value(by.inverted_if(half)) & care;
            impurity((cases & wanted).count(), cases.count())
        });
        // The purer half is solved first, as its answer is often a constant.
        let later = by.inverted_if(impurities[0] < impurities[1]);
        let first = self.solve(wanted, care & !self.value(later));
        let fix = self.solve(wanted ^ self.value(first), care & self.value(later));
        let fix = self.join(AND, later, fix);
        self.join(XOR, first, fix)
    }

    fn best_split(&mut self, wanted: TruthTable, care: TruthTable) -> Signal {
        let (ones, all) = ((wanted & care).count(), care.count());
        let in_use = self.draft.order.iter().copied();
        let in_use = in_use.filter(|&signal| self.draft.is_in_use(signal));
        let candidates: Vec<_> = in_use.chain(self.features.iter().copied()).collect();
        let mut best = (f32::MIN, Signal::ZERO);
        for signal in candidates {
            let cases = self.draft[signal].value & care;
            let count = cases.count();
            if count == 0 || count == all {
                continue;
            }
            let count_of_ones = (cases & wanted).count();
            let gain = impurity(ones, all)
                - impurity(count_of_ones, count)
                - impurity(ones - count_of_ones, all - count);
            // Under a rule such as parity, no signal tells anything by itself.
            let gain = (gain + 1e-3) * (1.0 + self.noise * self.random.fraction());
            if gain > best.0 {
                let gates = self.draft.price(&[signal]) as f32 / WHOLE_GATE as f32;
                let score = gain / (1.0 + gates / self.thrift);
                if score > best.0 {
                    best = (score, signal);
                }
            }
        }
        best.1
    }

    fn retained(&mut self, signal: Signal) -> Literal {
        self.draft.retain(signal);
        Literal {
            signal,
            is_inverted: false,
        }
    }

    fn value(&self, literal: Literal) -> TruthTable {
        let value = self.draft[literal.signal].value;
        if literal.is_inverted { !value } else { value }
    }

    /// A gate on two retained literals, which it takes over.
    fn join(&mut self, table: u8, b: Literal, c: Literal) -> Literal {
        let as_table =
            |input: u8, literal: Literal| if literal.is_inverted { !input } else { input };
        let table = apply(table, [0, as_table(INPUTS[1], b), as_table(INPUTS[2], c)]);
        let is_inverted = table & 1 == 1;
        let table = if is_inverted { !table } else { table };
        let gate = Gate::of_two(table, b.signal, c.signal).canonical();
        let signal = gate.as_wire().unwrap_or_else(|| self.draft.add_new(gate));
        let joined = self.retained(signal).inverted_if(is_inverted);
        self.draft.release(b.signal);
        self.draft.release(c.signal);
        joined
    }
}

/// The entropy of `all` cases, of which `ones` are 1, times their number.
fn impurity(ones: u32, all: u32) -> f32 {
    static WEIGHTED: LazyLock<[f32; 513]> =
        LazyLock::new(|| std::array::from_fn(|count| count as f32 * (count.max(1) as f32).log2()));
    let weighted = |count: u32| WEIGHTED[count as usize];
    weighted(all) - weighted(ones) - weighted(all - ones)
}

//! The signals that rules tend to depend on: the count of the neighbours, and marks of their
//! arrangement that stay the same when it is turned.

use super::draft::Draft;
use crate::kernel::netlist::{AND, ONLY_C, OR, Signal, XOR};
use crate::model::rule::TruthTable;

/// Adds them to `draft`, and gives them, with its stock. Those that are never used cost nothing.
pub(super) fn add_for(draft: &mut Draft, table: TruthTable) -> Vec<Signal> {
    let mut features: Vec<_> = draft.signals().collect();
    features.extend(add_counts(draft));
    if !table.is_totalistic() {
        features.extend(add_marks(draft));
    }
    features.sort_unstable();
    features.dedup();
    features
}

fn add_counts(draft: &mut Draft) -> Vec<Signal> {
    let ([low, high], [ones, twos, fours]) = (draft.first_sum, draft.shared_sum);
    let carry = draft.add_two(AND, low, ones);
    let [total_twos, carry] = draft.add_three_bits([high, twos, carry]);
    let total = [
        draft.add_two(XOR, low, ones),
        total_twos,
        draft.add_two(XOR, fours, carry),
        draft.add_two(AND, fours, carry),
    ];

    // The total has the cell itself in it, which the count of its neighbours has not.
    let mut features = total.to_vec();
    let mut borrow = Draft::CELLS[4];
    for bit in total {
        features.push(draft.add_two(XOR, bit, borrow));
        borrow = draft.add_two(ONLY_C, bit, borrow);
    }
    features
}

/// Each mark is a term of up to three neighbours, joined with its images under the three turns.
fn add_marks(draft: &mut Draft) -> Vec<Signal> {
    let [nw, n, ne, w, _, e, sw, s, se] = Draft::CELLS;
    let ring = [n, ne, e, se, s, sw, w, nw];
    let mut terms: Vec<[Signal; 4]> = Vec::new();
    for first in [0, 1] {
        let turned = |offset: usize| [0, 2, 4, 6].map(|turn| ring[(first + offset + turn) % 8]);
        terms.push(turned(0));
        for table in [AND, OR, XOR] {
            terms.push(joined(draft, table, turned(0), turned(4)));
            let beside = joined(draft, table, turned(7), turned(1));
            terms.push(beside);
            for outer in [AND, OR, ONLY_C] {
                terms.push(joined(draft, outer, beside, turned(0)));
                terms.push(joined(draft, outer, beside, turned(4)));
            }
        }
    }

    let mut marks = Vec::new();
    for [first, second, third, fourth] in terms {
        for table in [AND, OR, XOR] {
            let halves = [[first, third], [second, fourth]];
            let [one, other] = halves.map(|[a, b]| draft.add_two(table, a, b));
            marks.push(draft.add_two(table, one, other));
        }
    }
    marks
}

fn joined(draft: &mut Draft, table: u8, left: [Signal; 4], right: [Signal; 4]) -> [Signal; 4] {
    std::array::from_fn(|turn| draft.add_two(table, left[turn], right[turn]))
}

//! Any rule that counts all eight neighbours.

use super::apart::{self, PairGates};
use super::{Bits, Circuit, Line, summed};
use crate::model::rule::TruthTable;

/// The rule as masks, for each even total of a cell and its neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Totalistic([Masks; 5]);

#[derive(Clone, Copy)]
struct Masks {
    /// The next state of a dead cell.
    dead: u32,
    /// Whether a live cell's differs from that.
    alive_differs: u32,
    /// Whether each of those is the other way at a total of one more.
    dead_changes: u32,
    difference_changes: u32,
}

impl Totalistic {
    pub fn new(table: TruthTable) -> Self {
        let mask = |lives: bool| if lives { u32::MAX } else { 0 };
        // A total of 9 has no dead cell and a total of 0 no live one, so each borrows the other's
        // answer.
        let alive = |total: usize| table.by_count(total > 0, total.saturating_sub(1) as u32);
        let dead = |total: usize| {
            if total == 9 {
                alive(9)
            } else {
                table.by_count(false, total as u32)
            }
        };
        let differs = |total: usize| dead(total) != alive(total);
        Self([0, 2, 4, 6, 8].map(|even| Masks {
            dead: mask(dead(even)),
            alive_differs: mask(differs(even)),
            dead_changes: mask(dead(even) != dead(even + 1)),
            difference_changes: mask(differs(even) != differs(even + 1)),
        }))
    }
}

impl PairGates for Totalistic {
    #[inline(always)]
    fn gates<B: Bits>(&self, &[first, second, third, fourth]: &[Line<B>; 4]) -> [B; 2] {
        [
            self.next([first, second, third]),
            self.next([second, third, fourth]),
        ]
    }
}

impl Totalistic {
    #[inline(always)]
    fn next<B: Bits>(&self, [[a0, a1, _], [b0, b1, alive], [c0, c1, _]]: [Line<B>; 3]) -> B {
        // The total is odd + 2 * (carry + twos) + 4 * fours.
        let (odd, carry) = B::add(a0, b0, c0);
        let (twos, fours) = B::add(a1, b1, c1);
        let zero = self.either_total(0, odd, alive);
        let two = self.either_total(2, odd, alive);
        let four = self.either_total(4, odd, alive);
        let six = self.either_total(6, odd, alive);
        let eight = self.either_total(8, odd, alive);
        let (neither, one, both) = (
            fours.choose(four, zero),
            fours.choose(six, two),
            fours.choose(eight, four),
        );
        (carry ^ twos).choose(one, carry.choose(both, neither))
    }

    /// The next state for a total of `even`, or of one more where `odd` is set.
    #[inline(always)]
    fn either_total<B: Bits>(&self, even: usize, odd: B, alive: B) -> B {
        let masks = self.0[even / 2];
        let mut at_even = odd.filled(masks.dead);
        if even > 0 {
            at_even = at_even.flip_where(alive, odd.filled(masks.alive_differs));
        }
        let mut change = odd.filled(masks.dead_changes);
        if even < 8 {
            change = change.flip_where(alive, odd.filled(masks.difference_changes));
        } else {
            change = change ^ odd.filled(masks.alive_differs);
        }
        at_even.flip_where(odd, change)
    }
}

impl Circuit for Totalistic {
    #[inline(always)]
    fn copied_if_small(&self) -> impl Circuit {
        *self
    }

    #[inline(always)]
    fn line<B: Bits>(before: B, centre: B, after: B) -> Line<B> {
        summed(before, centre, after)
    }

    #[inline(always)]
    fn pair<B: Bits>(&self, lines: [Line<B>; 4]) -> [B; 2] {
        if B::IS_PORTABLE {
            apart::call(self, &lines)
        } else {
            self.gates(&lines)
        }
    }
}

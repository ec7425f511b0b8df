//! Any rule at all, as a polynomial in which addition is XOR and multiplication is AND.
//!
//! The nine cells are taken in three groups. All sixteen functions of the last two cells are worked
//! out first. Horner's scheme over the middle four adds up sixteen of those, picked by the rule.
//! That sum is taken once for each product of the first three cells that the rule's polynomial has.

use super::apart::{self, Single};
use super::{Bits, Circuit, Line, polynomial};
use crate::model::rule::TruthTable;

pub(crate) struct General {
    terms: Vec<Term>,
}

/// Products are numbered by the cells in them, one bit each, in the order of a [`Table`].
struct Term {
    product: u8,
    /// For each product of the middle four cells, the products of the last two that go with it.
    functions: [u8; 16],
}

impl General {
    pub fn new(table: TruthTable) -> Self {
        let coefficients =
            polynomial::<512>(std::array::from_fn(|cells| table.get(cells))).map(u8::from);
        let term = |(product, coefficients): (u8, &[u8])| {
            let function = |middle: usize| {
                (0..4)
                    .map(|last| coefficients[4 * middle + last] << last)
                    .sum()
            };
            Term {
                product,
                functions: std::array::from_fn(function),
            }
        };
        let terms = (0..).zip(coefficients.chunks(64)).map(term);
        Self {
            terms: terms.filter(|term| term.functions != [0; 16]).collect(),
        }
    }
}

impl Single for General {
    #[inline(always)]
    fn next<B: Bits>(&self, [[a, b, c], [d, e, f], [g, h, i]]: [Line<B>; 3]) -> B {
        let (zero, one) = (a.filled(0), a.filled(u32::MAX));
        let products = [one, c, b, b & c, a, a & c, a & b, a & b & c];
        let (either, both) = (h ^ i, h & i);
        let (only_i, only_h, any) = (both ^ i, both ^ h, h | i);
        let functions = [
            zero, one, i, !i, h, !h, either, !either, both, !both, only_i, !only_i, only_h,
            !only_h, any, !any,
        ];
        let mut sum = zero;
        for term in &self.terms {
            let picks = &term.functions;
            let without_d = over_three(&functions, &picks[..8], [e, f, g]);
            let factor = without_d.flip_where(d, over_three(&functions, &picks[8..], [e, f, g]));
            sum = sum.flip_where(products[usize::from(term.product % 8)], factor);
        }
        sum
    }
}

#[inline(always)]
fn over_three<B: Bits>(functions: &[B; 16], picks: &[u8], [x, y, z]: [B; 3]) -> B {
    over_two(functions, &picks[..4], [y, z]).flip_where(x, over_two(functions, &picks[4..], [y, z]))
}

#[inline(always)]
fn over_two<B: Bits>(functions: &[B; 16], picks: &[u8], [y, z]: [B; 2]) -> B {
    let (constant, of_z) = (
        functions[usize::from(picks[0] % 16)],
        functions[usize::from(picks[1] % 16)],
    );
    let (of_y, of_both) = (
        functions[usize::from(picks[2] % 16)],
        functions[usize::from(picks[3] % 16)],
    );
    constant
        .flip_where(z, of_z)
        .flip_where(y, of_y.flip_where(z, of_both))
}

impl Circuit for General {
    #[inline(always)]
    fn line<B: Bits>(before: B, centre: B, after: B) -> Line<B> {
        [before, centre, after]
    }

    #[inline(always)]
    fn pair<B: Bits>(&self, lines: [Line<B>; 4]) -> [B; 2] {
        apart::always(self, lines)
    }
}

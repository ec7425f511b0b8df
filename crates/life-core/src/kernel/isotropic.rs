//! Any rule that looks the same when turned or reflected, which is what Hensel's letters describe.
//!
//! The neighbours are counted. For a count that has letters, up to four *marks* tell its
//! arrangements apart, and the next state is a polynomial in those. So a rule pays only for the
//! counts that it splits. A few neighbourhoods may break the symmetry, and are matched one by one.

use super::apart::{self, Single};
use super::{Bits, Circuit, Line, polynomial};
use crate::model::rule::TruthTable;

/// With more, the general circuit is quicker.
const MOST_EXCEPTIONS: usize = 16;

/// The neighbours, clockwise from north.
type Ring<B> = [B; 8];

pub(crate) struct Isotropic {
    /// For each count of neighbours: the next state of a dead cell, and of a live one.
    outcomes: [[Outcome; 2]; 9],
    /// The neighbourhoods whose next state is the other one, with their cells inverted.
    exceptions: Vec<[Line<u32>; 3]>,
}

#[derive(Clone, Copy)]
struct Outcome {
    /// A mask for each product of marks.
    coefficients: [u32; 16],
    is_constant: bool,
}

impl Isotropic {
    /// `None` if `table` is too far from any isotropic rule.
    pub fn new(table: TruthTable) -> Option<Self> {
        let mut votes = [[[0; 16]; 2]; 9];
        for cells in 0..512 {
            let (count, state, code) = classify(cells);
            votes[count][state][code] += if table.get(cells) { 1 } else { -1 };
        }
        let states = votes.map(|states| {
            states.map(|votes| {
                // Codes that no arrangement has must not keep an outcome from being constant.
                let is_ever_alive = votes.iter().any(|&vote| vote > 0);
                votes.map(|vote| vote > 0 || vote == 0 && is_ever_alive)
            })
        });
        let is_exception = |&cells: &usize| {
            let (count, state, code) = classify(cells);
            states[count][state][code] != table.get(cells)
        };
        let exceptions: Vec<_> = (0..512)
            .filter(is_exception)
            .map(|cells| lines_of(!cells))
            .collect();
        let outcomes = states.map(|states| states.map(Outcome::new));
        (exceptions.len() <= MOST_EXCEPTIONS).then_some(Self {
            outcomes,
            exceptions,
        })
    }
}

impl Single for Isotropic {
    #[inline(always)]
    fn next<B: Bits>(&self, lines @ [above, [west, alive, east], below]: [Line<B>; 3]) -> B {
        let (above, below) = (
            B::add(above[0], above[1], above[2]),
            B::add(below[0], below[1], below[2]),
        );
        // The count is odd + 2 * (carry + twos) + 4 * fours.
        let (odd, carry) = B::add(above.0, below.0, west ^ east);
        let (twos, fours) = B::add(above.1, below.1, west & east);
        let ring = ring(lines);
        let zero = odd.choose(
            self.with_count(1, ring, alive),
            self.with_count(0, ring, alive),
        );
        let four = odd.choose(
            self.with_count(5, ring, alive),
            self.with_count(4, ring, alive),
        );
        let (neither, both) = (
            fours.choose(four, zero),
            fours.choose(self.with_count(8, ring, alive), four),
        );
        let two = odd.choose(
            self.with_count(3, ring, alive),
            self.with_count(2, ring, alive),
        );
        let six = odd.choose(
            self.with_count(7, ring, alive),
            self.with_count(6, ring, alive),
        );
        let mut next = (carry ^ twos).choose(fours.choose(six, two), carry.choose(both, neither));
        for inverse in &self.exceptions {
            let mut matches = alive.filled(u32::MAX);
            for (&cell, &mask) in lines.as_flattened().iter().zip(inverse.as_flattened()) {
                matches = matches & (cell ^ cell.filled(mask));
            }
            next = next ^ matches;
        }
        next
    }
}

impl Isotropic {
    /// The next states of those cells that have `count` neighbours.
    #[inline(always)]
    fn with_count<B: Bits>(&self, count: usize, ring: Ring<B>, alive: B) -> B {
        let [birth, survival] = &self.outcomes[count];
        if matches!(count, 0 | 8) || birth.is_constant && survival.is_constant {
            return alive.choose(
                alive.filled(survival.coefficients[0]),
                alive.filled(birth.coefficients[0]),
            );
        }
        let marks = marks(count, ring);
        alive.choose(
            survival.evaluate(count, marks),
            birth.evaluate(count, marks),
        )
    }
}

#[cfg(test)]
impl Isotropic {
    pub fn exception_count(&self) -> usize {
        self.exceptions.len()
    }
}

impl Outcome {
    fn new(states: [bool; 16]) -> Self {
        let coefficients = polynomial(states).map(|is_set| if is_set { u32::MAX } else { 0 });
        Self {
            coefficients,
            is_constant: coefficients[1..] == [0; 15],
        }
    }

    #[inline(always)]
    fn evaluate<B: Bits>(&self, count: usize, [a, b, c, d]: [B; 4]) -> B {
        let masks = &self.coefficients;
        match count {
            _ if self.is_constant => a.filled(masks[0]),
            1 | 7 => over_one(masks, a),
            2 | 6 => over_three(masks, [a, b, c]),
            _ => over_three(masks, [a, b, c]).flip_where(d, over_three(&masks[8..], [a, b, c])),
        }
    }
}

#[inline(always)]
fn over_three<B: Bits>(masks: &[u32], [a, b, c]: [B; 3]) -> B {
    let without_c = over_one(masks, a).flip_where(b, over_one(&masks[2..], a));
    without_c.flip_where(
        c,
        over_one(&masks[4..], a).flip_where(b, over_one(&masks[6..], a)),
    )
}

#[inline(always)]
fn over_one<B: Bits>(masks: &[u32], a: B) -> B {
    a.filled(masks[0]).flip_where(a, a.filled(masks[1]))
}

/// A mask for each cell of a neighbourhood.
fn lines_of(cells: usize) -> [Line<u32>; 3] {
    [6, 3, 0].map(|row| {
        [2, 1, 0].map(|column| {
            if cells >> (row + column) & 1 == 1 {
                u32::MAX
            } else {
                0
            }
        })
    })
}

/// A neighbourhood's count, the state of its centre, and its marks as a number.
fn classify(cells: usize) -> (usize, usize, usize) {
    let lines = lines_of(cells);
    let count = ring(lines).iter().filter(|&&cell| cell != 0).count();
    let code = marks(count, ring(lines))
        .iter()
        .rev()
        .fold(0, |code, mark| 2 * code + (mark & 1));
    (count, (lines[1][1] & 1) as usize, code as usize)
}

#[inline(always)]
fn ring<B: Bits>([[nw, n, ne], [w, _, e], [sw, s, se]]: [Line<B>; 3]) -> Ring<B> {
    [n, ne, e, se, s, sw, w, nw]
}

/// Bits that are the same for two arrangements of `count` neighbours just when one is an image of
/// the other.
///
/// They are the cheapest that a computer search found, and a test tries them on every arrangement.
#[inline(always)]
fn marks<B: Bits>(count: usize, [n, ne, e, se, s, sw, w, nw]: Ring<B>) -> [B; 4] {
    let [n, ne, e, se, s, sw, w, nw] = if count > 4 {
        [!n, !ne, !e, !se, !s, !sw, !w, !nw]
    } else {
        [n, ne, e, se, s, sw, w, nw]
    };
    let none = n.filled(0);
    match count.min(8 - count) {
        0 => [none; 4],
        1 => [n | e | s | w, none, none, none],
        2 => [
            (ne ^ sw) | (se ^ nw),
            (n ^ s) | (e ^ w),
            n & !(nw ^ ne) | e & !(ne ^ se) | s & !(se ^ sw) | w & !(sw ^ nw),
            none,
        ],
        3 => [
            ne & sw ^ se & nw,
            (n | s) ^ (e | w),
            (ne | n | e) & (se | e | s) & (sw | s | w) & (nw | w | n),
            sw & (n | e) ^ nw & (e | s) ^ ne & (s | w) ^ se & (w | n),
        ],
        _ => [
            n & s ^ e & w,
            (n ^ s) & (e ^ w) | (ne | sw) ^ (se | nw),
            (ne | n & e) ^ (se | e & s) ^ (sw | s & w) ^ (nw | w & n),
            s & !(nw ^ ne) | w & !(ne ^ se) | n & !(se ^ sw) | e & !(sw ^ nw),
        ],
    }
}

impl Circuit for Isotropic {
    #[inline(always)]
    fn line<B: Bits>(before: B, centre: B, after: B) -> Line<B> {
        [before, centre, after]
    }

    #[inline(always)]
    fn pair<B: Bits>(&self, lines: [Line<B>; 4]) -> [B; 2] {
        apart::if_portable(self, lines)
    }
}

//! Counting true literals in unary, with the totalizer of Bailleux and Boufkhad.
//!
//! Digit `i` of a unary number is true exactly if the number is more than `i`. A number may be cut
//! off after some digits, and then its last digit stands for all that is larger.

use super::formula::{Formula, Literal};

/// The literal which says that a unary number is at least `least`. If the number was cut off,
/// `least` must be within its digits.
pub fn at_least(number: &[Literal], least: usize) -> Literal {
    match least.checked_sub(1) {
        None => Literal::TRUE,
        Some(index) => number.get(index).copied().unwrap_or(Literal::FALSE),
    }
}

impl Formula {
    /// The sum of two unary numbers, cut off after `digits`. A sum that is asked for twice is built
    /// once.
    pub fn sum(&mut self, first: &[Literal], second: &[Literal], digits: usize) -> Vec<Literal> {
        let (first_ones, first) = split_constants(first);
        let (second_ones, second) = split_constants(second);
        let ones = digits.min(first_ones + second_ones);
        let mut sum = vec![Literal::TRUE; ones];
        let rest = (digits - ones).min(first.len() + second.len());
        if first.is_empty() || second.is_empty() {
            sum.extend(first.iter().chain(second).take(rest));
            return sum;
        }
        let key = (first.min(second).to_vec(), first.max(second).to_vec(), rest);
        if let Some(known) = self.sums.get(&key) {
            sum.extend(known);
            return sum;
        }
        let built = self.build_sum(first, second, rest);
        sum.extend(&built);
        self.sums.insert(key, built);
        sum
    }

    fn build_sum(&mut self, first: &[Literal], second: &[Literal], digits: usize) -> Vec<Literal> {
        let guessed = first.iter().chain(second).filter(|&&one| self.guessed(one));
        let guessed = guessed.count();
        let sum: Vec<Literal> = (0..digits).map(|i| self.variable(guessed > i)).collect();
        for a in 0..=first.len().min(digits) {
            for b in 0..=second.len().min(digits - a) {
                self.add([
                    !at_least(first, a),
                    !at_least(second, b),
                    at_least(&sum, a + b),
                ]);
                if a + b < digits {
                    self.add([
                        at_least(first, a + 1),
                        at_least(second, b + 1),
                        !at_least(&sum, a + b + 1),
                    ]);
                }
            }
        }
        sum
    }

    /// How many of `literals` are true, cut off after `digits`.
    pub fn count(&mut self, literals: &[Literal], digits: usize) -> Vec<Literal> {
        if literals.len() <= 1 {
            return literals.to_vec();
        }
        let (first, second) = literals.split_at(literals.len() / 2);
        let (first, second) = (self.count(first, digits), self.count(second, digits));
        self.sum(&first, &second, digits)
    }
}

/// How many digits are known to be true, and those that are not known.
fn split_constants(number: &[Literal]) -> (usize, &[Literal]) {
    let ones = number.partition_point(|&digit| digit == Literal::TRUE);
    let end = number.partition_point(|&digit| digit != Literal::FALSE);
    (ones, &number[ones..end])
}

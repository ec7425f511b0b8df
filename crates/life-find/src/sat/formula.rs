//! A formula in conjunctive normal form.

use std::io::{self, Write};
use std::ops::Not;

use hashbrown::HashMap;

use crate::error::{Result, out_of_memory};

/// A variable's number, or minus that for its negation, as in DIMACS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(pub(super) i32);

impl Literal {
    /// Variable 1 is always true.
    pub const TRUE: Self = Self(1);
    pub const FALSE: Self = Self(-1);

    pub fn constant(value: bool) -> Self {
        Self::TRUE.is(value)
    }

    /// The literal which says that this one has `value`.
    pub fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }

    pub fn is_constant(self) -> bool {
        self.variable() == 1
    }

    pub(super) fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// A value for each variable, by its number.
pub struct Model(pub(super) Vec<bool>);

impl Model {
    pub fn holds(&self, literal: Literal) -> bool {
        self.0[literal.variable()] == (literal.0 > 0)
    }

    /// The clause which says that one of `literals` differs from what it is here.
    pub fn ruled_out(&self, literals: impl IntoIterator<Item = Literal>) -> Vec<Literal> {
        let other = |literal: Literal| literal.is(!self.holds(literal));
        literals.into_iter().map(other).collect()
    }
}

/// Clauses are only ever added, so a solver can keep up by loading those that it has not seen.
pub struct Formula {
    literals: Vec<Literal>,
    /// Where each clause ends among the literals.
    ends: Vec<u32>,
    /// What a solver should try first.
    pub(super) guess: Model,
    /// The sum of two unary numbers, by those numbers and the digits that it has.
    pub(super) sums: HashMap<(Vec<Literal>, Vec<Literal>, usize), Vec<Literal>>,
    memory: u64,
}

impl Formula {
    pub fn new(memory: u64) -> Self {
        Self {
            literals: vec![Literal::TRUE],
            ends: vec![1],
            guess: Model(vec![false, true]),
            sums: HashMap::new(),
            memory,
        }
    }

    pub fn variable(&mut self, guess: bool) -> Literal {
        self.guess.0.push(guess);
        Literal(self.variable_count() as i32)
    }

    pub fn guessed(&self, literal: Literal) -> bool {
        self.guess.holds(literal)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        let start = self.literals.len();
        for literal in clause {
            if literal == Literal::TRUE {
                return self.literals.truncate(start);
            }
            if literal != Literal::FALSE {
                self.literals.push(literal);
            }
        }
        self.ends.push(self.literals.len() as u32);
    }

    /// A literal that is true exactly if one of `literals` is.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        let literals = Vec::from_iter(literals);
        let any = self.variable(literals.iter().any(|&one| self.guessed(one)));
        for &literal in &literals {
            self.add([!literal, any]);
        }
        self.add(literals.into_iter().chain([!any]));
        any
    }

    /// A literal that can be true only if `first` and `second` differ.
    pub fn differing(&mut self, first: Literal, second: Literal) -> Literal {
        if first == second {
            return Literal::FALSE;
        }
        let differs = self.variable(false);
        self.add([!differs, first, second]);
        self.add([!differs, !first, !second]);
        differs
    }

    pub fn variable_count(&self) -> usize {
        self.guess.0.len() - 1
    }

    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    pub fn clause(&self, index: usize) -> &[Literal] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start as usize..self.ends[index] as usize]
    }

    /// About what the formula takes, with room to grow.
    pub(super) fn bytes(&self) -> u64 {
        8 * (self.literals.len() + self.ends.len()) as u64 + 200 * self.sums.len() as u64
    }

    /// About what batsat needs for it: the clauses twice while it collects garbage, their watchers,
    /// and as much again for what it learns.
    pub(super) fn bytes_in_a_solver(&self) -> u64 {
        let clauses = 8 * self.literals.len() + 48 * self.ends.len();
        (2 * clauses + 160 * self.variable_count()) as u64
    }

    /// Fails unless the formula and one solver fit in the memory.
    pub fn check_memory(&self) -> Result<()> {
        let has_room = self.bytes() + self.bytes_in_a_solver() <= self.memory;
        // The ends of clauses have 32 bits.
        if !has_room || self.literals.len() > 1 << 31 {
            return Err(out_of_memory(self.memory));
        }
        Ok(())
    }

    pub(super) fn write_dimacs(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut output = io::BufWriter::new(output);
        let (variables, clauses) = (self.variable_count(), self.clause_count());
        writeln!(output, "p cnf {variables} {clauses}")?;
        for index in 0..clauses {
            for Literal(number) in self.clause(index) {
                write!(output, "{number} ")?;
            }
            writeln!(output, "0")?;
        }
        output.flush()
    }
}

//! One instance of batsat, which works through cubes on one thread.

use std::cell::Cell;
use std::collections::VecDeque;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use web_time::Instant;

use super::formula::{Formula, Literal, Model};
use super::solver::Aim;

/// Learned clauses that are no longer than this are given to the other workers.
const LONGEST_SHARED: usize = 4;

/// A part of the space: all in which these literals are true.
#[derive(Clone)]
pub struct Cube {
    pub literals: Vec<Literal>,
    /// How much of the whole it is taken to be.
    pub share: f64,
    pub conflicts: u64,
}

/// What a worker may spend on one round.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub conflicts: u64,
    /// A cube that has had this many is split.
    pub conflicts_in_a_cube: u64,
    pub models: usize,
    pub deadline: Instant,
}

pub struct Worker {
    solver: batsat::Solver<Observer>,
    loaded_clauses: usize,
    pub cubes: VecDeque<Cube>,
    pub models: Vec<Model>,
}

/// Stops the solver, and notes what it learns.
struct Observer {
    conflicts_left: u64,
    deadline: Instant,
    calls: Cell<u32>,
    is_late: Cell<bool>,
    /// In how many of the clauses that were lately learned each variable is.
    mentions: Vec<f32>,
    short_clauses: Vec<Vec<Lit>>,
}

impl Callbacks for Observer {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        for literal in clause {
            self.mentions[literal.var().idx() as usize] += 1.0 / clause.len() as f32;
        }
        if clause.len() <= LONGEST_SHARED {
            self.short_clauses.push(clause.to_vec());
        }
    }

    fn stop(&self) -> bool {
        // This is called before each decision, and reading the clock takes longer than some do.
        self.calls.set(self.calls.get().wrapping_add(1));
        if self.calls.get().is_multiple_of(64) && Instant::now() >= self.deadline {
            self.is_late.set(true);
        }
        self.conflicts_left == 0 || self.is_late.get()
    }
}

impl Worker {
    pub fn new(aim: Aim) -> Self {
        let observer = Observer {
            conflicts_left: 0,
            deadline: Instant::now(),
            calls: Cell::new(0),
            is_late: Cell::new(false),
            mentions: Vec::new(),
            short_clauses: Vec::new(),
        };
        // A proof gains from a long memory, both of the variables that mattered and of clauses.
        // batsat starts each round from the same number of those, which by default is far too low
        // for one.
        let (var_decay, learned_clauses) = match aim {
            Aim::Example => (0.95, 4_000),
            Aim::Proof => (0.99, 20_000),
        };
        let settings = SolverOpts {
            var_decay,
            min_learnts_lim: learned_clauses,
            restart_first: 1000,
            ..SolverOpts::default()
        };
        Self {
            solver: batsat::Solver::new(settings, observer),
            loaded_clauses: 0,
            cubes: VecDeque::new(),
            models: Vec::new(),
        }
    }

    pub fn take_short_clauses(&mut self) -> Vec<Vec<Lit>> {
        std::mem::take(&mut self.solver.cb_mut().short_clauses)
    }

    /// Takes in what another worker has learned, if it has the variables for that.
    pub fn learn(&mut self, clause: &[Lit]) {
        if clause
            .iter()
            .all(|one| one.var().idx() < self.solver.num_vars())
        {
            self.solver.add_clause_reuse(&mut clause.to_vec());
        }
    }

    pub fn work(&mut self, formula: &Formula, distinctive: &[Literal], allowance: Allowance) {
        if !self.load(formula, allowance.deadline) {
            return;
        }
        let observer = self.solver.cb_mut();
        observer.conflicts_left = allowance.conflicts;
        observer.deadline = allowance.deadline;
        observer.is_late.set(false);
        while self.models.len() < allowance.models
            && !self.solver.cb().stop()
            && let Some(mut cube) = self.cubes.pop_front()
        {
            let assumptions = self.translated(formula, &cube.literals);
            let before = self.solver.num_conflicts();
            self.solver.cb_mut().mentions.fill(0.0);
            let answer = self.solver.solve_limited(&assumptions);
            cube.conflicts += self.solver.num_conflicts() - before;
            if answer == lbool::TRUE {
                self.keep_model(formula, distinctive);
                self.cubes.push_front(cube);
            } else if answer == lbool::UNDEF {
                self.put_back(cube, allowance);
            }
        }
    }

    /// Returns whether all is loaded.
    fn load(&mut self, formula: &Formula, deadline: Instant) -> bool {
        self.solver.var_of_int(formula.variable_count() as u32);
        let mentions = &mut self.solver.cb_mut().mentions;
        mentions.resize(formula.variable_count() + 1, 0.0);
        while self.loaded_clauses < formula.clause_count() {
            let mut clause = self.translated(formula, formula.clause(self.loaded_clauses));
            self.solver.add_clause_reuse(&mut clause);
            self.loaded_clauses += 1;
            if self.loaded_clauses.is_multiple_of(1024) && Instant::now() >= deadline {
                return false;
            }
        }
        true
    }

    /// batsat tries false first, so its variables say whether the formula's differ from the guess.
    fn translated(&mut self, formula: &Formula, literals: &[Literal]) -> Vec<Lit> {
        let one = |&literal: &Literal| {
            let variable = self.solver.var_of_int(literal.variable() as u32);
            Lit::new(variable, !formula.guessed(literal))
        };
        literals.iter().map(one).collect()
    }

    fn keep_model(&mut self, formula: &Formula, distinctive: &[Literal]) {
        let values = self.solver.get_model().iter().zip(&formula.guess.0);
        let values = values.map(|(&value, &guess)| (value == lbool::TRUE) != guess);
        let model = Model(values.collect());
        let mut other = self.translated(formula, &model.ruled_out(distinctive.iter().copied()));
        self.solver.add_clause_reuse(&mut other);
        self.models.push(model);
    }

    /// A cube that has been hard is split on the variable that its conflicts were most about.
    fn put_back(&mut self, cube: Cube, allowance: Allowance) {
        let mentions = self.solver.cb().mentions.iter().copied().enumerate();
        let is_free = |variable: usize| cube.literals.iter().all(|one| one.variable() != variable);
        let busiest = mentions
            .filter(|&(variable, mentions)| mentions > 0.0 && is_free(variable))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|_| cube.conflicts >= allowance.conflicts_in_a_cube);
        let Some((variable, _)) = busiest else {
            return self.cubes.push_back(cube);
        };
        for value in [false, true] {
            let mut literals = cube.literals.clone();
            literals.push(Literal(variable as i32).is(value));
            self.cubes.push_back(Cube {
                literals,
                share: cube.share / 2.0,
                conflicts: 0,
            });
        }
    }
}

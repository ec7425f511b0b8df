//! The built-in solver: batsat on every thread, by cube and conquer.
//!
//! The work goes in rounds. In each, every worker has a fixed number of conflicts to spend on the
//! cubes that it was dealt. Between rounds they exchange their shortest learned clauses.

use std::time::Duration;

use life_core::Options;
use web_time::Instant;

use super::formula::{Formula, Literal};
use super::solver::{Aim, Answers, Solver};
use super::worker::{Allowance, Cube, Worker};
use crate::error::Result;
use crate::parallel;

/// A worker's conflicts in the first round, and in the later ones. The first round is on one
/// thread, so a quick search always gives the same result.
const FEWEST_CONFLICTS: u64 = 500;
const MOST_CONFLICTS: u64 = 4000;
/// It ends a round only where conflicts are slow, as in a large formula.
const LONGEST_ROUND: Duration = Duration::from_millis(300);
/// A cube is split after so many, or at once if a thread has none. That costs one thread about a
/// tenth, and it is what tells how much is done.
const CONFLICTS_IN_A_CUBE: u64 = 30_000;
const MOST_MODELS_IN_A_ROUND: usize = 128;

pub struct Cubes {
    open: Vec<Cube>,
    workers: Vec<Worker>,
    aim: Aim,
    conflicts_in_a_round: u64,
    models_so_far: usize,
    options: Options,
}

impl Cubes {
    /// Each model has exactly one of the `cases`.
    pub fn new(cases: &[Literal], aim: Aim, options: &Options) -> Self {
        let cube = |&case: &Literal| Cube {
            literals: vec![case],
            share: 1.0 / cases.len() as f64,
            conflicts: 0,
        };
        Self {
            open: cases.iter().map(cube).collect(),
            workers: vec![Worker::new(aim)],
            aim,
            conflicts_in_a_round: FEWEST_CONFLICTS,
            models_so_far: 0,
            options: options.clone(),
        }
    }

    /// A worker is added only when there is a cube for it, and room.
    fn hire(&mut self, formula: &Formula) {
        let room = self.options.memory_limit().saturating_sub(formula.bytes());
        let affordable = (room / formula.bytes_in_a_solver()).max(1) as usize;
        let useful = self.options.thread_count().get().min(self.open.len());
        let count = useful.max(self.workers.len()).min(affordable);
        self.workers.resize_with(count, || Worker::new(self.aim));
    }

    fn share_short_clauses(&mut self) {
        for teacher in 0..self.workers.len() {
            for clause in self.workers[teacher].take_short_clauses() {
                let pupils = self.workers.iter_mut().enumerate();
                for (_, pupil) in pupils.filter(|&(index, _)| index != teacher) {
                    pupil.learn(&clause);
                }
            }
        }
    }
}

impl Solver for Cubes {
    fn advance(&mut self, formula: &Formula, distinctive: &[Literal]) -> Result<Answers> {
        self.hire(formula);
        let count = self.workers.len();
        let is_short_of_cubes = self.open.len() < self.options.thread_count().get();
        for (index, cube) in self.open.drain(..).enumerate() {
            self.workers[index % count].cubes.push_back(cube);
        }
        let allowance = Allowance {
            conflicts: self.conflicts_in_a_round,
            conflicts_in_a_cube: if is_short_of_cubes {
                1
            } else {
                CONFLICTS_IN_A_CUBE
            },
            // The first model may well be enough.
            models: self.models_so_far.clamp(1, MOST_MODELS_IN_A_ROUND),
            deadline: Instant::now() + LONGEST_ROUND,
        };
        parallel::for_each(
            &mut vec![(); count],
            self.workers.iter_mut(),
            |(), worker| {
                worker.work(formula, distinctive, allowance);
                true
            },
        );
        self.share_short_clauses();
        self.conflicts_in_a_round = MOST_CONFLICTS.min(2 * self.conflicts_in_a_round);

        let mut answers = Answers::default();
        for worker in &mut self.workers {
            answers.models.append(&mut worker.models);
            self.open.extend(worker.cubes.drain(..));
        }
        self.open.sort_by(|a, b| b.share.total_cmp(&a.share));
        self.models_so_far += answers.models.len();
        answers.is_exhausted = self.open.is_empty();
        Ok(answers)
    }

    fn share_done(&self) -> Option<f64> {
        Some(1.0 - self.open.iter().map(|cube| cube.share).sum::<f64>())
    }
}

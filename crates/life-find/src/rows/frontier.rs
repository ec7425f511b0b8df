//! All partial ships of one length, which grow by a row at a time.
//!
//! When they are too many, each is extended depth-first, and those that lead nowhere are dropped.
//! The others keep their place in that search, so none of it is done twice.

use std::sync::atomic::{AtomicBool, Ordering};

use hashbrown::HashSet;

use super::dive::{Dive, Lattice, Outcome, Partial};
use super::table::Row;
use crate::parallel;

/// Fewer partials than this go on branching.
const LEAST_CROWD: usize = 1024;
/// How many rows of each phase further the next extension goes, if the last one left too many
/// partials.
const ROWS_IN_A_DIVE: usize = 4;

pub struct Frontier {
    partials: Vec<Partial>,
    /// How many rows of each are fixed.
    pub base: usize,
    /// How many rows each has been extended to, or is being extended to.
    target: usize,
    stage: Stage,
    /// How many partials call for extending them, and the base at which that is due in any case.
    crowd: usize,
    due: usize,
    /// Two partials that end in the same two periods of rows have the same continuations. To learn
    /// whether there is any ship, one of them is enough, and there are only so many endings. These
    /// are endings that earlier partials had.
    endings: Option<HashSet<Vec<Row>>>,
    ending_period: usize,
    pub ships: Vec<Partial>,
}

enum Stage {
    /// The partials are taken from the end of their list, and what they branch into is put here.
    Branching(Vec<Partial>, HashSet<Vec<Row>>),
    /// What has come of each partial so far.
    Extending(Vec<Outcome>),
}

impl Frontier {
    /// Unless it `merges` partials that end alike, it finds every ship, and may never be done.
    pub fn new(lattice: &Lattice, merges: bool) -> Self {
        let Lattice { order, tables, .. } = lattice;
        let padding = order.padding();
        let is_uniform = tables.len() == 1 && order.is_uniform();
        Self {
            partials: vec![vec![0; padding]],
            base: padding,
            target: padding,
            stage: Stage::Branching(Vec::new(), HashSet::new()),
            crowd: LEAST_CROWD,
            due: padding + 2 * order.period,
            endings: merges.then(HashSet::new),
            ending_period: if is_uniform { 1 } else { order.period },
            ships: Vec::new(),
        }
    }

    pub fn merges(&self) -> bool {
        self.endings.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.partials.is_empty()
    }

    pub fn len(&self) -> usize {
        self.partials.len()
    }

    pub fn bytes(&self, lattice: &Lattice) -> u64 {
        let ending = 4 * lattice.order.period + 80;
        let branches = match &self.stage {
            Stage::Branching(branches, _) => branches.len(),
            Stage::Extending(_) => 0,
        };
        let partials = (self.partials.len() + branches) * (3 * self.target.max(self.base) + 64);
        let endings = branches + self.endings.as_ref().map_or(0, HashSet::len);
        (partials + endings * ending) as u64
    }

    /// Works until a stage is done, a ship is found, or `should_pause` says so. Partials whose
    /// first rows are not `is_promising` are dropped.
    pub fn advance(
        &mut self,
        lattice: &Lattice,
        dives: &mut [Dive],
        is_promising: impl Fn(&[Row]) -> bool,
        should_pause: impl Fn() -> bool + Sync,
    ) {
        match self.stage {
            Stage::Branching(..) => self.branch(lattice, &mut dives[0], is_promising, should_pause),
            Stage::Extending(_) => self.extend(lattice, dives, should_pause),
        }
    }

    fn ending(&self, lattice: &Lattice, rows: &[Row]) -> Vec<Row> {
        let last = &rows[rows.len() - 2 * lattice.order.period..];
        [last, &[(rows.len() % self.ending_period) as Row]].concat()
    }

    fn branch(
        &mut self,
        lattice: &Lattice,
        dive: &mut Dive,
        is_promising: impl Fn(&[Row]) -> bool,
        should_pause: impl Fn() -> bool,
    ) {
        let Stage::Branching(mut branches, mut new_endings) =
            std::mem::replace(&mut self.stage, Stage::Extending(Vec::new()))
        else {
            return;
        };
        let (base, order) = (self.base, &lattice.order);
        // If the rule is the same in each generation, any one can be called the first.
        let starts = if lattice.tables.len() == 1 {
            1
        } else {
            order.period
        };
        while let Some(partial) = self.partials.pop() {
            for row in dive.branches(lattice, &partial, base) {
                let branch = match partial.get(base) == Some(&row) {
                    true => partial.clone(),
                    false => [&partial[..base], &[row]].concat(),
                };
                let fixed = &branch[..=base];
                let ending = self.ending(lattice, fixed);
                if ending[..2 * order.period].iter().all(|&row| row == 0) {
                    if fixed.iter().any(|&row| row != 0) {
                        self.ships.push(branch);
                    } else if base + 1 < order.padding() + starts {
                        branches.push(branch);
                    }
                    continue;
                }
                let is_new = |endings: &HashSet<_>| {
                    !endings.contains(&ending) && new_endings.insert(ending.clone())
                };
                if is_promising(fixed) && self.endings.as_ref().is_none_or(is_new) {
                    branches.push(branch);
                }
            }
            if !self.partials.is_empty() && should_pause() {
                self.stage = Stage::Branching(branches, new_endings);
                return;
            }
        }
        self.partials = branches;
        self.base += 1;
        self.stage = if self.partials.len() > self.crowd || self.base >= self.due {
            self.target = self.target.max(self.base + order.period);
            Stage::Extending(self.partials.iter().map(|_| Outcome::Paused).collect())
        } else {
            Stage::Branching(Vec::new(), HashSet::new())
        };
    }

    fn extend(
        &mut self,
        lattice: &Lattice,
        dives: &mut [Dive],
        should_pause: impl Fn() -> bool + Sync,
    ) {
        let Stage::Extending(outcomes) = &mut self.stage else {
            return;
        };
        let has_ship = AtomicBool::new(false);
        let should_pause = || has_ship.load(Ordering::Relaxed) || should_pause();
        let jobs = self.partials.iter_mut().zip(outcomes.iter_mut());
        let jobs = jobs.filter(|(_, outcome)| **outcome == Outcome::Paused);
        parallel::for_each(dives, jobs, |dive, (partial, outcome)| {
            *outcome = dive.extend(lattice, partial, self.base, self.target, &should_pause);
            if !dive.ships.is_empty() {
                has_ship.store(true, Ordering::Relaxed);
            }
            !should_pause()
        });
        self.ships
            .extend(dives.iter_mut().flat_map(|dive| dive.ships.drain(..)));
        if outcomes.contains(&Outcome::Paused) {
            return;
        }
        let mut outcomes = outcomes.iter();
        self.partials
            .retain(|_| outcomes.next() == Some(&Outcome::Reached));
        let fixed = self
            .partials
            .iter()
            .map(|partial| self.ending(lattice, &partial[..self.base]));
        let fixed = Vec::from_iter(fixed);
        if let Some(endings) = &mut self.endings {
            endings.extend(fixed);
        }
        if self.partials.len() > LEAST_CROWD / 4 {
            self.target += ROWS_IN_A_DIVE * lattice.order.period;
        }
        self.crowd = LEAST_CROWD.max(2 * self.partials.len());
        self.due = self.base + 2 * lattice.order.period;
        self.stage = Stage::Branching(Vec::new(), HashSet::new());
    }
}

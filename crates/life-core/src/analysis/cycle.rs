//! Seeing a whole pattern come back on the plane, however large it is and however long its period.

use super::ash::Motion;
use super::evolution::Evolution;
use super::recurrence::Recurrence;
use crate::engine::Engine;
use crate::model::{Pattern, Stop, Universe};

/// A larger pattern is not stepped one generation at a time.
const MOST_CELLS: f64 = (1 << 26) as f64;
/// An escaping spaceship widens the box by more than a cell in so many generations of its age.
const SLOWEST_SPREAD: f64 = 64.0;
const MOST_GAIN: f64 = 1.25;

/// Takes a pattern from one checkpoint to the next. While it does not spread, each generation is
/// compared with the last checkpoint, as in Brent's method.
pub(super) struct CycleWatch {
    /// The most that any checkpoint has had.
    widest: f64,
    most_cells: f64,
    /// The start, for as long as no generation has been skipped.
    start: Option<Recurrence>,
}

pub(super) enum Leg {
    Reached(Box<Universe>),
    /// The checkpoint comes back.
    Cycles(Motion),
}

impl CycleWatch {
    pub fn new(start: &Universe) -> Self {
        Self {
            widest: span(&start.pattern),
            most_cells: start.pattern.population().to_f64(),
            start: Some(Recurrence::of(start.clone())),
        }
    }

    pub fn run(
        &mut self,
        evolution: &mut Evolution,
        checkpoint: &Universe,
        target: u128,
    ) -> Result<Leg, Stop> {
        let age = checkpoint.generation - evolution.start.generation;
        let width = span(&checkpoint.pattern);
        let cells = checkpoint.pattern.population().to_f64();
        let is_confined = width <= self.widest + age as f64 / SLOWEST_SPREAD
            && cells <= MOST_CELLS.min(MOST_GAIN * self.most_cells);
        self.widest = self.widest.max(width);
        self.most_cells = self.most_cells.max(cells);
        if !is_confined || !checkpoint.topology.is_plane() {
            self.start = None;
            return Ok(Leg::Reached(evolution.run(checkpoint, target)?.into()));
        }

        let mut latest = (age > 0).then(|| Recurrence::of(checkpoint.clone()));
        let mut stepper = evolution.budget.load(Engine::Sparse, checkpoint)?;
        for generation in checkpoint.generation + 1..=target {
            evolution.advance(&mut *stepper, generation)?;
            for earlier in self.start.iter_mut().chain(&mut latest) {
                if let Some(shift) = earlier.shift_to(&*stepper, evolution.budget)? {
                    let period = earlier.period_at(&*stepper);
                    return Ok(Leg::Cycles(Motion { period, shift }));
                }
            }
        }
        Ok(Leg::Reached(evolution.universe_in(&*stepper).into()))
    }
}

/// The first generation that comes back, given that `now` does.
pub(super) fn first_of_cycle(
    evolution: &mut Evolution,
    checkpoints: &[Universe],
    now: Universe,
    motion: &Motion,
) -> Result<Universe, Stop> {
    let [dx, dy] = motion.shift;
    evolution.first_when(checkpoints, now, |evolution, from| {
        let later = evolution.run(from, from.generation + motion.period)?;
        Ok(later.pattern == from.pattern.translated(dx, dy)?)
    })
}

fn span(pattern: &Pattern) -> f64 {
    let longer_side = pattern
        .bounds()
        .map(|cells| cells.width().max(cells.height()));
    longer_side.unwrap_or(0) as f64
}

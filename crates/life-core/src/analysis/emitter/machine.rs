//! A machine that is known to make itself again, and some output.

use hashbrown::HashSet;

use crate::analysis::cells::{self, Cell, Point};
use crate::analysis::species::Piece;
use crate::engine::{Budget, Engine};
use crate::model::{Stop, Universe};

#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub period: usize,
    pub shift: Point,
}

pub(super) struct Machine {
    /// As a period, or *lap*, starts.
    pub cells: Universe,
    pub pace: Pace,
    /// As it lies beside the machine when that starts its next lap.
    pub output: Vec<Piece>,
}

impl Machine {
    /// The mean gain of cells in a generation.
    pub fn rate(&self) -> f64 {
        let populations = self.output.iter().map(|one| one.species.mean_population());
        populations.sum::<f64>() / self.pace.period as f64
    }

    /// After this, the machine and all its output are in the same phases again.
    pub fn population_period(&self) -> usize {
        let periods = self.output.iter().map(|one| one.species.period());
        periods.fold(self.pace.period, num_integer::lcm)
    }

    /// What would have become this machine, some laps before.
    ///
    /// Its output is the oldest part of its trail, so the younger parts are copies of that. Those
    /// nearest to the machine may still be needed, so each guess is run.
    pub fn without_trail(&self, budget: &mut Budget) -> Result<Universe, Stop> {
        let all = cells::of_pattern(&self.cells.pattern, budget)?;
        let mut left: HashSet<Cell> = all.iter().copied().collect();
        let mut laps = 0;
        while self.trail(laps + 1).all(|cell| left.remove(&cell)) {
            laps += 1;
        }
        let mut spared = 1;
        while laps > 0 {
            let trail: HashSet<Cell> = (1..=laps).flat_map(|lap| self.trail(lap)).collect();
            let bare = all.iter().filter(|&cell| !trail.contains(cell));
            let back = self.pace.shift * laps;
            let bare = Universe {
                pattern: cells::pattern_of(bare.map(|&cell| cell - back), budget)?,
                ..self.cells.clone()
            };
            let mut stepper = budget.load(Engine::Auto, &bare)?;
            let generations = laps as u128 * self.pace.period as u128;
            budget.advance(&mut *stepper, bare.generation + generations)?;
            if stepper.pattern() == self.cells.pattern {
                return Ok(bare);
            }
            laps -= spared;
            spared *= 2;
        }
        Ok(self.cells.clone())
    }

    /// Where the machine has the cells that will be its output after so many laps.
    fn trail(&self, laps: i64) -> impl Iterator<Item = Cell> {
        let time = -laps * self.pace.period as i64;
        let cells = self.output.iter().flat_map(move |one| one.cells_at(time));
        cells.map(move |cell| cell + self.pace.shift * laps)
    }
}

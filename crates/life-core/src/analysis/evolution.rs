//! Running the pattern that is being identified, forward from any generation that is known.

use super::ash::MOST_CELLS;
use crate::engine::{Budget, Engine, Stepper};
use crate::model::rule::WALL;
use crate::model::{Error, MAX_GENERATION, Population, Stop, Universe};

pub(super) struct Evolution<'a, 'b> {
    pub start: Universe,
    /// The last generation that may be looked at.
    pub last: u128,
    /// The most cells that are taken apart into objects.
    pub most_cells: f64,
    /// Whether a lack of time or memory must give no verdict, and not a weaker one.
    pub is_strict: bool,
    /// The furthest generation that was looked at.
    reached: u128,
    pub budget: &'a mut Budget<'b>,
}

impl<'a, 'b> Evolution<'a, 'b> {
    pub fn new(
        universe: &Universe,
        max_generations: u128,
        budget: &'a mut Budget<'b>,
    ) -> Result<Self, Error> {
        let [x, y] = origin_of(universe);
        // Only the parity of the generation matters.
        let start = Universe {
            pattern: universe.pattern.translated(-x, -y)?,
            generation: universe.generation % 2,
            ..universe.clone()
        };
        let last = start.generation + max_generations.min(MAX_GENERATION - 1);
        Ok(Self {
            start,
            last,
            most_cells: MOST_CELLS,
            is_strict: false,
            reached: 0,
            budget,
        })
    }

    /// How many generations have been run.
    pub fn observed(&self) -> u128 {
        self.reached.saturating_sub(self.start.generation)
    }

    /// The live cells, of so many that are stored. Walls are always there, and never alive.
    pub fn live_among(&self, stored: u128) -> Population {
        let stored = Population::from(stored);
        match self.start.rule.has_marks() {
            true => stored.without(self.start.pattern.only_in(WALL).population()),
            false => stored,
        }
    }

    /// Steps towards `target` for one slice of time.
    pub fn step_slice(&mut self, stepper: &mut dyn Stepper, target: u128) -> Result<(), Stop> {
        self.budget.step_slice(stepper, target)?;
        self.reached = self.reached.max(stepper.generation());
        Ok(())
    }

    pub fn advance(&mut self, stepper: &mut dyn Stepper, target: u128) -> Result<(), Stop> {
        while stepper.generation() < target {
            self.step_slice(stepper, target)?;
        }
        Ok(())
    }

    pub fn universe_in(&self, stepper: &dyn Stepper) -> Universe {
        Universe {
            pattern: stepper.pattern(),
            generation: stepper.generation(),
            ..self.start.clone()
        }
    }

    pub fn run(&mut self, from: &Universe, target: u128) -> Result<Universe, Stop> {
        let mut stepper = self.budget.load(Engine::Auto, from)?;
        self.advance(&mut *stepper, target)?;
        Ok(self.universe_in(&*stepper))
    }

    /// Bisects for the first generation at which something `holds` that goes on holding, and holds
    /// at `later`.
    ///
    /// `checkpoints` are earlier generations in order, from the start.
    pub fn first_when(
        &mut self,
        checkpoints: &[Universe],
        mut later: Universe,
        holds: impl Fn(&mut Self, &Universe) -> Result<bool, Stop>,
    ) -> Result<Universe, Stop> {
        for checkpoint in checkpoints.iter().rev() {
            if holds(self, checkpoint)? {
                later = checkpoint.clone();
                continue;
            }
            let mut earlier = checkpoint.clone();
            while later.generation - earlier.generation > 1 {
                let middle = self.run(&earlier, earlier.generation.midpoint(later.generation))?;
                if holds(self, &middle)? {
                    later = middle;
                } else {
                    earlier = middle;
                }
            }
            break;
        }
        Ok(later)
    }
}

/// The cell that an analysis counts from. Only a grid fixes a pattern's place.
pub(super) fn origin_of(universe: &Universe) -> [i128; 2] {
    match universe.pattern.bounds() {
        Some(cells) if universe.topology.is_plane() => {
            origin_on_the_plane(universe, [cells.x(), cells.y()])
        }
        _ => [0; 2],
    }
}

/// This place, or the one to its left, so that the cells do the same on the plane with that as their
/// origin. Triangles point up and down in turn from a grid's corner, or else from the origin.
pub(super) fn origin_on_the_plane(universe: &Universe, [x, y]: [i128; 2]) -> [i128; 2] {
    let sides = [universe.topology.width(), universe.topology.height()];
    let [across, down] = sides.map(|side| i128::from(side.unwrap_or(0) / 2));
    let keeps_triangles = universe.rule.allows_shift([x + across, y + down]);
    [x - i128::from(!keeps_triangles), y]
}

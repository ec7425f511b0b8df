//! One period of a repeating object.

use hashbrown::HashMap;
use life_core::{Identity, Inquiry, Isometry, Options, Universe};

use crate::cells::{self, Cell};
use crate::error::{Result, check_size, invalid};
use crate::results::population;

/// The longest period that is looked for.
const MOST_GENERATIONS: u128 = 1 << 12;
const MOST_CELLS: u128 = 1 << 16;

#[derive(Clone)]
pub struct Object {
    /// From an even generation, if the rule tells those from odd ones.
    pub phases: Vec<Phase>,
    pub shift: Cell,
    /// The fewest generations after which the rule acts the same again.
    pub rule_period: usize,
}

#[derive(Clone)]
pub struct Phase {
    pub cells: Vec<Cell>,
    pub corners: [Cell; 2],
    /// The neighbourhood of each place that sees a live cell.
    pub sights: HashMap<Cell, usize>,
}

impl Object {
    /// Gives `None` if it was stopped. `name` tells which object a message is about.
    pub fn of(
        universe: &Universe,
        name: &str,
        options: &Options,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Self>> {
        let inquiry = Inquiry::default().max_generations(MOST_GENERATIONS);
        let identity = inquiry.run(universe, options, &mut *should_stop)?.identity;
        let Identity::Repeats { period, dx, dy, .. } = identity else {
            if should_stop() {
                return Ok(None);
            }
            return Err(invalid(format!(
                "the {name} object must be a still life, an oscillator or a spaceship, with a period \
                 of at most {MOST_GENERATIONS}"
            )));
        };
        let all_phases = period.saturating_mul(population(universe) as u128);
        check_size(all_phases, "cells in the phases of an object", MOST_CELLS)?;
        let rule_period = 1 + usize::from(universe.rule().alternates());
        let skipped = (universe.generation() % rule_period as u128) as usize;
        let generations = cells::generations(universe, skipped + period as usize - 1, options)?;
        let phases = generations[skipped..]
            .iter()
            .map(|one| Phase::new(cells::of_pattern(one.pattern())));
        Ok(Some(Self {
            phases: phases.collect(),
            shift: [dx, dy],
            rule_period,
        }))
    }

    pub fn turned(&self, isometry: Isometry) -> Self {
        let image = |phase: &Phase| {
            Phase::new(
                phase
                    .cells
                    .iter()
                    .map(|&cell| isometry.image_of(cell))
                    .collect(),
            )
        };
        Self {
            phases: self.phases.iter().map(image).collect(),
            shift: isometry.image_of(self.shift),
            ..*self
        }
    }

    /// Its phase after some generations, and how far that has moved.
    pub fn at(&self, time: usize) -> (&Phase, Cell) {
        let periods = (time / self.phases.len()) as i128;
        (
            &self.phases[time % self.phases.len()],
            self.shift.map(|cells| cells * periods),
        )
    }
}

impl Phase {
    fn new(cells: Vec<Cell>) -> Self {
        let mut sights = HashMap::new();
        for &cell in &cells {
            // The first place around a cell sees it to the south-east, which is the lowest bit.
            for (bit, place) in cells::around(cell, 1).enumerate() {
                *sights.entry(place).or_default() |= 1 << bit;
            }
        }
        Self {
            corners: cells::corners(cells.iter().copied()),
            cells,
            sights,
        }
    }
}

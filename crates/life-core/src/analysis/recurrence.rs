//! Telling when a pattern has come back, and how far it has flown.
//!
//! On a torus, cells that are a shifted copy of earlier ones need not have flown there: two blinkers
//! can swap phases, and a move of 7 cells one way is also a move of 1 the other way around 8. So a
//! move counts only if the pattern makes it on the torus cut open too, where it has one meaning.

use super::ash::MOST_CELLS;
use super::copies::exact_shift;
use super::torus::{self, Torus};
use crate::engine::{Budget, Engine, Stepper};
use crate::model::{Pattern, Population, Stop, Topology, Universe};

pub(super) struct Recurrence {
    first: Universe,
    population: Population,
    torus: Torus,
    /// The first cells in one piece, once they have been needed.
    unwrapped: Option<Pattern>,
    /// Whether a shifted copy has been seen that had not flown there.
    pub has_seen_a_copy: bool,
}

impl Recurrence {
    pub fn of(first: Universe) -> Self {
        Self {
            population: first.pattern.population(),
            torus: Torus::of(first.topology),
            unwrapped: None,
            has_seen_a_copy: false,
            first,
        }
    }

    /// The generations from the first cells to those of `stepper`.
    pub fn period_at(&self, stepper: &dyn Stepper) -> u128 {
        stepper.generation() - self.first.generation
    }

    /// How far the first cells have flown, if `stepper` has them again.
    pub fn shift_to(
        &mut self,
        stepper: &dyn Stepper,
        budget: &mut Budget,
    ) -> Result<Option<[i128; 2]>, Stop> {
        let period = self.period_at(stepper);
        if !self.first.rule.restores_background_after(period)
            || stepper.population() != self.population
        {
            return Ok(None);
        }
        if self.first.pattern.bounds().is_none() {
            return Ok(Some([0; 2]));
        }
        let stored_shift = free_shift(&self.first, stepper);
        let can_be_opened = self.torus.wraps() && !self.first.rule.fills_empty_grids();
        if !can_be_opened || self.population.to_f64() > MOST_CELLS {
            return Ok(stored_shift);
        }
        let unwrapped = match self.unwrapped.take() {
            Some(known) => known,
            None => self.torus.unwrapped(&self.first.pattern, budget)?,
        };
        self.unwrapped = Some(unwrapped.clone());
        if stored_shift.is_none() {
            let now = self.torus.unwrapped(&stepper.pattern(), budget)?;
            if exact_shift(&unwrapped, &now).is_none() {
                return Ok(None);
            }
        }
        for opened in self.ways_to_open() {
            if let Some(shift) = self.flight(&unwrapped, opened, period, budget)? {
                return Ok(Some(shift));
            }
        }
        self.has_seen_a_copy |= stored_shift.is_none();
        Ok(stored_shift)
    }

    /// Whether to cut the torus open along x and along y. A wave that reaches all the way around
    /// needs one of them left joined. It may drift sideways as well, by an amount that has no one
    /// meaning, and then it has been seen as a copy and is given no speed.
    fn ways_to_open(&self) -> Vec<[bool; 2]> {
        let mut ways = vec![[true; 2]];
        if self.first.topology.area().is_some() && !self.has_seen_a_copy {
            let joined = (0..2).filter(|&axis| self.torus.has_rings(axis));
            ways.extend(joined.map(|axis| [axis != 0, axis != 1]));
        }
        ways
    }

    /// The move that the cells make in `period` on the torus cut open, if they come back there and
    /// are never so large that they would have met themselves across a cut.
    fn flight(
        &self,
        unwrapped: &Pattern,
        opened: [bool; 2],
        period: u128,
        budget: &mut Budget,
    ) -> Result<Option<[i128; 2]>, Stop> {
        let sides = [0, 1].map(|axis| self.torus.side(axis).unwrap_or(0));
        let [width, height] = [0, 1].map(|axis| if opened[axis] { 0 } else { sides[axis] as u32 });
        let topology = Topology::torus(width, height)?;
        // Triangles point up and down in turn from a grid's corner, or else from the origin.
        let [dx, dy] = [0, 1].map(|axis| if opened[axis] { sides[axis] / 2 } else { 0 });
        let start = Universe {
            pattern: Torus::of(topology).wrapped(&unwrapped.translated(dx, dy)?)?,
            topology,
            ..self.first.clone()
        };
        let least_gap = 2 * i128::from(start.rule.range());
        let leaves_a_gap = |cells| {
            (0..2).all(|axis| {
                let [low, high] = torus::span(cells, axis);
                !opened[axis] || sides[axis] == 0 || high - low + least_gap <= sides[axis]
            })
        };
        let mut stepper = budget.load(Engine::Sparse, &start)?;
        for time in 1..=period {
            if !stepper.bounds().is_some_and(leaves_a_gap) {
                return Ok(None);
            }
            budget.advance(&mut *stepper, start.generation + time)?;
        }
        Ok(free_shift(&start, &*stepper))
    }
}

/// How far the cells of `first` have moved, if `stepper` has them. The move must be only along sides
/// that are infinite, and change nothing of what cells do.
pub(super) fn free_shift(first: &Universe, stepper: &dyn Stepper) -> Option<[i128; 2]> {
    let [before, now] = [first.pattern.bounds()?, stepper.bounds()?];
    let shift @ [dx, dy] = [now.x() - before.x(), now.y() - before.y()];
    let is_free = (dx == 0 || first.topology.width().is_none())
        && (dy == 0 || first.topology.height().is_none())
        && first.rule.allows_shift(shift);
    // The box rules out most cells without a look at them.
    let is_alike = before.width() == now.width() && before.height() == now.height();
    if !is_free || !is_alike {
        return None;
    }
    exact_shift(&first.pattern, &stepper.pattern())
}

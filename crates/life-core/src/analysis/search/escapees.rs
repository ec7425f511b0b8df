//! Spaceships that have left a soup, and are moved by arithmetic instead of being stepped.
//!
//! Nothing is assumed of them. A ship is out of the engine only for as long as light could not reach
//! it from the cells that are in there. When that can no longer be said, it is put back.

use crate::analysis::cells::{self, Cell};
use crate::analysis::collisions;
use crate::analysis::envelope::Envelope;
use crate::analysis::species::Piece;
use crate::analysis::species_memo::SpeciesMemo;
use crate::engine::{Budget, Outliers, Stepper};
use crate::model::{Rect, Stop, Universe};

/// The longest period of a ship that is taken out.
const WINDOW: usize = 8;
/// Each is compared with all the others.
const MOST_SHIPS: usize = 256;
/// A ship is taken out only if it is safe for this long.
const LEAST_LEAD: f64 = 24.0;

#[derive(Default)]
pub(super) struct Escapees {
    /// As they would have been in generation 0. No two ever meet.
    ships: Vec<Piece>,
    /// None can be met before this generation is over.
    safe_until: f64,
}

impl Escapees {
    pub fn clear(&mut self) {
        self.ships.clear();
        self.safe_until = f64::INFINITY;
    }

    pub fn population_at(&self, generation: u128) -> usize {
        let populations = self.ships.iter();
        populations
            .map(|ship| ship.cells_at(generation as i64).len())
            .sum()
    }

    /// The ships, with their first phases in an even `generation`.
    pub fn pieces_at(
        &self,
        generation: u128,
        memo: &mut SpeciesMemo,
        budget: &mut Budget,
    ) -> Result<Vec<Piece>, Stop> {
        let at_generation = |ship| memo.aged(ship, generation as i64, budget);
        self.ships.iter().map(at_generation).collect()
    }

    /// Takes out some ships that are flying away, if there are any. The generation must be even.
    pub fn take_from(
        &mut self,
        stepper: &mut dyn Stepper,
        memo: &mut SpeciesMemo,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let generation = stepper.generation();
        let mut outcome = Ok(false);
        stepper.remove_outliers(&mut |outliers| {
            if outcome.is_ok() {
                outcome = self.take(outliers, generation, memo, budget);
            }
            matches!(outcome, Ok(true))
        });
        outcome.map(drop)
    }

    /// Adds all the `outliers` as ships, or none.
    fn take(
        &mut self,
        Outliers { cells, rest }: Outliers,
        generation: u128,
        memo: &mut SpeciesMemo,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (now, range) = (generation as f64, f64::from(memo.setting.rule.range()));
        let cells = cells
            .iter()
            .map(|&(x, y, state)| Cell::narrowed(x, y, state));
        let mut cells: Vec<Cell> = cells.collect();
        cells.sort_unstable();
        let mut found = Vec::new();
        let mut least_lead = f64::INFINITY;
        for cluster in Envelope::of(cells, generation).clusters(&memo.setting, budget)? {
            let Some(ship) = memo.piece_of(cluster, WINDOW, budget)? else {
                return Ok(false);
            };
            least_lead = least_lead.min(lead(&ship, 0.0, rest, range));
            if least_lead < LEAST_LEAD || self.ships.len() >= MOST_SHIPS {
                return Ok(false);
            }
            let ship = memo.aged(&ship, -(generation as i64), budget)?;
            let mut others = self.ships.iter().chain(&found);
            if others.any(|other| collisions::boxes_meet(&ship, other, now)) {
                return Ok(false);
            }
            found.push(ship);
        }
        self.ships.extend(found);
        self.safe_until = self.safe_until.min(now + least_lead);
        Ok(true)
    }

    /// Makes sure that `stepper` may go on to generation `end`.
    pub fn guard(
        &mut self,
        stepper: &mut dyn Stepper,
        end: u128,
        setting: &Universe,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if end as f64 <= self.safe_until {
            return Ok(());
        }
        let Some(rest) = stepper.bounds() else {
            return Ok(());
        };
        let (generation, range) = (stepper.generation(), f64::from(setting.rule.range()));
        let now = generation as f64;
        let leads = self.ships.iter().map(|ship| lead(ship, now, rest, range));
        self.safe_until = now + leads.fold(f64::INFINITY, f64::min);
        if end as f64 <= self.safe_until {
            return Ok(());
        }
        let whole = self.reunited_with(stepper, setting, budget)?;
        self.clear();
        let is_back = stepper.reload(&whole)?;
        assert!(is_back, "an engine that gives up cells can be reloaded");
        Ok(())
    }

    /// The whole soup, in the generation of `stepper`.
    pub fn reunited_with(
        &self,
        stepper: &dyn Stepper,
        setting: &Universe,
        budget: &mut Budget,
    ) -> Result<Universe, Stop> {
        let generation = stepper.generation();
        let ships = self.ships.iter();
        let ships = ships.flat_map(|ship| ship.cells_at(generation as i64));
        Ok(Universe {
            pattern: stepper.pattern().union(&cells::pattern_of(ships, budget)?),
            generation,
            ..setting.clone()
        })
    }
}

/// The generations from `time` in which nothing that starts in `rest` can meet the ship. Only the
/// sides that it is moving away from count.
fn lead(ship: &Piece, time: f64, rest: Rect, range: f64) -> f64 {
    let extent = ship.extent_at(time);
    let first = [rest.x(), rest.y()].map(|at| at as i64 as f64 - range);
    let last = [rest.right(), rest.bottom()].map(|at| (at - 1) as i64 as f64 + range);
    let mut lead = 0.0f64;
    for (axis, speed) in ship.species.velocity().into_iter().enumerate() {
        let gap = match speed {
            0.0 => continue,
            ..0.0 => first[axis] - extent.high[axis],
            _ => extent.low[axis] - last[axis],
        };
        // One cell is left to spare, for rounding.
        if gap > 1.0 {
            lead = lead.max((gap - 1.0) / (range - speed.abs()));
        }
    }
    lead
}

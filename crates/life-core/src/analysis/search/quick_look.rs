//! Running one soup until its ash is proved, in an engine that is used again for the next.

use super::escapees::Escapees;
use crate::analysis::ash::{Ash, Finding};
use crate::analysis::envelope::Envelope;
use crate::analysis::rhythm::Rhythm;
use crate::analysis::species_memo::SpeciesMemo;
use crate::engine::{Budget, Stepper};
use crate::model::{Stop, Universe};

/// The population is compared at this stride, which the commonest periods divide.
const STRIDE: u128 = 24;
const LOOKS_BETWEEN_ESCAPES: u64 = 3;
const LOOKS_BETWEEN_CHECKPOINTS: u64 = 32;
/// A soup that is not proved settled by this generation is unclear.
const LAST_LOOK: u128 = 24_000;
/// A soup that passes this population has exploded. Under Life, a puffer has a few
/// thousand.
pub(super) const MOST_CELLS: usize = 50_000;
/// From this many looks on, each time that they have doubled, a longer rhythm is looked for.
const FEWEST_LOOKS_FOR_A_RHYTHM: usize = 64;
/// The windows to try if the engine is asleep, and if only its population is steady.
const WINDOWS_ASLEEP: [usize; 2] = [2, 8];
const WINDOWS_AWAKE: [usize; 2] = [4, STRIDE as usize];

pub(super) enum Sight {
    Settled(Ash),
    /// It needs a full analysis.
    Unclear,
    Exploding,
}

pub(super) struct QuickLook {
    pub memo: SpeciesMemo,
    /// Some generations of the last soup, in order, from which its lifespan is quicker to find.
    pub checkpoints: Vec<Universe>,
    stepper: Option<Box<dyn Stepper>>,
    escapees: Escapees,
    /// At each look, with the ships that have escaped.
    populations: Vec<i64>,
}

impl QuickLook {
    pub fn new(setting: &Universe) -> Self {
        Self {
            memo: SpeciesMemo::new(setting),
            checkpoints: Vec::new(),
            stepper: None,
            escapees: Escapees::default(),
            populations: Vec::new(),
        }
    }

    /// What it sees depends on nothing but the soup, which is in generation 0. Checkpoints are kept
    /// from just before generation `long_life`.
    pub fn at(
        &mut self,
        soup: &Universe,
        long_life: u128,
        budget: &mut Budget,
    ) -> Result<Sight, Stop> {
        let Self {
            memo,
            checkpoints,
            escapees,
            populations,
            ..
        } = self;
        let stepper = budget.reload(&mut self.stepper, soup)?;
        escapees.clear();
        populations.clear();
        checkpoints.clear();
        memo.make_room(budget);
        let mut earlier = [None; 2];
        let mut next_try = 0;
        let mut is_converging = false;
        while stepper.generation() < LAST_LOOK {
            let looks = stepper.generation() as u64 / STRIDE as u64 + 1;
            let generation = u128::from(looks) * STRIDE;
            escapees.guard(stepper, generation, soup, budget)?;
            budget.advance(stepper, generation)?;

            let stepped = stepper.population().to_f64() as usize;
            let population = stepped + escapees.population_at(generation);
            if population > MOST_CELLS {
                return Ok(Sight::Exploding);
            }
            let is_long_lived =
                generation + u128::from(LOOKS_BETWEEN_CHECKPOINTS) * STRIDE > long_life;
            if is_long_lived && looks.is_multiple_of(LOOKS_BETWEEN_CHECKPOINTS) {
                checkpoints.push(escapees.reunited_with(stepper, soup, budget)?);
            }
            let is_steady = earlier == [Some(stepped); 2];
            earlier = [earlier[1], Some(stepped)];
            let is_asleep = stepper.period().is_some();
            if is_asleep || is_steady && generation >= next_try {
                let windows = if is_asleep {
                    WINDOWS_ASLEEP
                } else {
                    WINDOWS_AWAKE
                };
                match look_for_ash(stepper, windows, escapees, memo, budget)? {
                    Finding::Settled(ash) => return Ok(Sight::Settled(ash)),
                    finding => is_converging = matches!(finding, Finding::Converging),
                }
                next_try = generation + generation / 8;
            } else if looks.is_multiple_of(LOOKS_BETWEEN_ESCAPES) {
                escapees.take_from(stepper, memo, budget)?;
            }

            populations.push(population as i64);
            let count = populations.len();
            let is_due = count >= FEWEST_LOOKS_FOR_A_RHYTHM && count.is_power_of_two();
            if is_due && !is_converging && Rhythm::of(&populations[count / 2..]).is_some() {
                // It has a gun, a puffer or a slow oscillator, which no short window will prove.
                break;
            }
        }
        Ok(Sight::Unclear)
    }
}

fn look_for_ash(
    stepper: &mut dyn Stepper,
    windows: [usize; 2],
    escapees: &mut Escapees,
    memo: &mut SpeciesMemo,
    budget: &mut Budget,
) -> Result<Finding, Stop> {
    for window in windows {
        let generation = stepper.generation();
        escapees.guard(stepper, generation + window as u128, &memo.setting, budget)?;
        let ships = escapees.pieces_at(generation, memo, budget)?;
        let envelope = Envelope::trace_causes(stepper, window, budget)?;
        match Ash::find_beside(ships, envelope, memo, budget)? {
            Finding::Active => budget.advance(stepper, generation + window as u128)?,
            finding => return Ok(finding),
        }
    }
    Ok(Finding::Active)
}

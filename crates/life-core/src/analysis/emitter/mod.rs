//! Proving that a pattern is a gun, a puffer or a rake.
//!
//! The *machine* is all of the pattern that comes back after a period, perhaps moved; that includes
//! the regular part of what it has put out. The proof has three steps:
//!
//! 1. The machine, run alone for a period, gives itself and some *output*, which is ash.
//! 2. The rest of the pattern is ash too.
//! 3. None of that ash ever disturbs the machine, or the output of a later period
//!    ([`clearance`]).
//!
//! The period and the move are [`guess`]ed. A wrong guess can only make the proof fail.

mod clearance;
mod contact;
mod guess;

use clearance::Scene;
use hashbrown::HashSet;

use super::Census;
use super::ash::{self, Ash, FIRST_WINDOW, Finding, MOST_CELLS, MOST_WINDOW_CELLS};
use super::cells::{self, Cell};
use super::envelope::Envelope;
use super::evolution::Evolution;
use super::species::SpeciesMemo;
use crate::engine::{Budget, Engine};
use crate::model::{Error, Stop, Universe};

/// The windows in which ash is looked for. The last is for the Corderships.
const WINDOWS: [usize; 5] = [FIRST_WINDOW, 8, 16, 48, 192];
/// If the first debris has not settled, the proof is tried again at this many times the age.
const LATER: u128 = 3;
const ATTEMPTS: usize = 3;
/// The most times that parts which came back by chance are taken out of a machine.
const MOST_PRUNINGS: usize = 16;

/// A pattern that repeats for ever, and puts out the same objects each time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitter {
    /// What it is called.
    pub kind: EmitterKind,
    /// The generations after which it is the same again.
    pub period: u128,
    /// Its move to the right in one period.
    pub dx: i128,
    /// Its move down in one period.
    pub dy: i128,
    /// What it puts out in one period.
    pub emits: Census,
}

/// The kinds of [`Emitter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EmitterKind {
    /// It stays in place.
    Gun,
    /// It moves, and leaves something that does not.
    Puffer,
    /// It moves, and puts out only spaceships.
    Rake,
}

#[derive(Clone, Copy)]
struct Pace {
    period: usize,
    shift: Cell,
}

/// The cells of a pattern, by what they do in a period.
struct Parts {
    machine: Vec<Cell>,
    rest: Vec<Cell>,
    /// As it lies beside the machine when that starts its next period.
    output: Vec<Cell>,
}

enum Attempt {
    Proved(Emitter),
    /// There is a machine, but the rest is not ash or is not clear of it.
    TooEarly,
    NoMachine,
}

struct Prover<'a, 'b, 'c> {
    evolution: &'a mut Evolution<'b, 'c>,
    memo: &'a mut SpeciesMemo,
    now: Universe,
}

/// `now` is on the plane, and its population gains the same in every `rhythm` generations. Running
/// out of time or memory only leaves that unexplained.
pub(super) fn prove(
    evolution: &mut Evolution,
    now: Universe,
    rhythm: usize,
    memo: &mut SpeciesMemo,
) -> Result<Option<Emitter>, Error> {
    let mut prover = Prover {
        evolution,
        memo,
        now,
    };
    prover
        .run(rhythm)
        .or_else(|stop| stop.into_reason().map(|_| None))
}

impl Prover<'_, '_, '_> {
    fn run(&mut self, rhythm: usize) -> Result<Option<Emitter>, Stop> {
        for attempts in 1..=ATTEMPTS {
            let first = self.evolution.start.generation;
            let later = first + LATER * (self.now.generation - first);
            match self.attempt(rhythm)? {
                Attempt::Proved(emitter) => return Ok(Some(emitter)),
                Attempt::TooEarly if attempts < ATTEMPTS && later < self.evolution.last => {
                    self.now = self.evolution.run(&self.now, later)?;
                }
                _ => break,
            }
        }
        Ok(None)
    }

    fn attempt(&mut self, rhythm: usize) -> Result<Attempt, Stop> {
        let now = self.now.clone();
        let clusters = clusters_of(&now, 0, self.evolution.budget)?;
        let busy = guess::busy_cells(&now, self.memo, self.evolution.budget)?;
        let mut attempt = Attempt::NoMachine;
        let mut later = now.clone();
        for period in guess::periods(rhythm) {
            let end = now.generation + period as u128;
            if end > self.evolution.last {
                break;
            }
            if !now.rule.restores_background_after(period as u128) {
                continue;
            }
            later = self.evolution.run(&later, end)?;
            let later_clusters = clusters_of(&later, 0, self.evolution.budget)?;
            let later_cells: HashSet<Cell> = later_clusters.iter().flatten().copied().collect();
            for shift in guess::shifts(&clusters, &later_clusters, period) {
                if !guess::mostly_come_back(&busy, shift, &later_cells) {
                    continue;
                }
                let pace = Pace { period, shift };
                let Some(parts) = self.parts(&clusters, pace, later_cells.clone())? else {
                    continue;
                };
                match self.prove(&parts, pace)? {
                    Attempt::NoMachine => {}
                    Attempt::TooEarly => attempt = Attempt::TooEarly,
                    proved => return Ok(proved),
                }
            }
            // Its multiples would only fail more slowly.
            if matches!(attempt, Attempt::TooEarly) && period >= rhythm {
                break;
            }
        }
        Ok(attempt)
    }

    /// Finds the most `clusters` that make themselves again. `later` is what all of them make.
    fn parts(
        &mut self,
        clusters: &[Vec<Cell>],
        Pace { period, shift }: Pace,
        mut later: HashSet<Cell>,
    ) -> Result<Option<Parts>, Stop> {
        let mut kept: Vec<&Vec<Cell>> = clusters.iter().collect();
        let mut rest = Vec::new();
        for _ in 0..MOST_PRUNINGS {
            let is_lost = |cluster: &mut &Vec<Cell>| {
                !cluster.iter().all(|&cell| later.contains(&(cell + shift)))
            };
            let rest_before = rest.len();
            rest.extend(kept.extract_if(.., is_lost).flatten());
            let machine: Vec<Cell> = kept.iter().copied().flatten().copied().collect();
            if rest.len() == rest_before {
                for &cell in &machine {
                    later.remove(&(cell + shift));
                }
                let output: Vec<Cell> = later.into_iter().map(|cell| cell - shift).collect();
                return Ok((!output.is_empty()).then_some(Parts {
                    machine,
                    rest,
                    output,
                }));
            }
            let alone = self.universe_of(&machine)?;
            let after = self
                .evolution
                .run(&alone, alone.generation + period as u128)?;
            later = clusters_of(&after, 0, self.evolution.budget)?
                .into_iter()
                .flatten()
                .collect();
        }
        Ok(None)
    }

    fn prove(&mut self, parts: &Parts, pace: Pace) -> Result<Attempt, Stop> {
        let Some(output) = self.ash_of(&parts.output)? else {
            return Ok(Attempt::NoMachine);
        };
        let Some(rest) = self.ash_of(&parts.rest)? else {
            return Ok(Attempt::TooEarly);
        };
        let machine = self.universe_of(&parts.machine)?;
        let scene = Scene {
            machine: &machine,
            pace,
            output: &output.pieces,
            rest: &rest.pieces,
        };
        if !scene.is_clear(&self.now, self.evolution.budget)? {
            return Ok(Attempt::TooEarly);
        }
        let all_fly = output
            .pieces
            .iter()
            .all(|piece| piece.species.shift != Cell::ZERO);
        let (dx, dy) = pace.shift.wide();
        Ok(Attempt::Proved(Emitter {
            kind: match pace.shift {
                Cell::ZERO => EmitterKind::Gun,
                _ if all_fly => EmitterKind::Rake,
                _ => EmitterKind::Puffer,
            },
            period: pace.period as u128,
            dx,
            dy,
            emits: ash::census_of(&output.pieces),
        }))
    }

    fn ash_of(&mut self, cells: &[Cell]) -> Result<Option<Ash>, Stop> {
        let universe = self.universe_of(cells)?;
        let budget = &mut *self.evolution.budget;
        for window in WINDOWS {
            if (window * cells.len()) as f64 > MOST_WINDOW_CELLS {
                break;
            }
            let envelope = Envelope::trace(
                &mut *budget.load(Engine::Sparse, &universe)?,
                window,
                budget,
            )?;
            if let Finding::Settled(ash) = Ash::find(envelope, self.memo, budget)? {
                return Ok(Some(ash));
            }
        }
        Ok(None)
    }

    fn universe_of(&mut self, cells: &[Cell]) -> Result<Universe, Stop> {
        Ok(Universe {
            pattern: cells::pattern_of(cells.iter().copied(), self.evolution.budget)?,
            ..self.now.clone()
        })
    }
}

/// The clusters that share no neighbour now, or within `window` generations.
fn clusters_of(
    universe: &Universe,
    window: usize,
    budget: &mut Budget,
) -> Result<Vec<Vec<Cell>>, Stop> {
    if universe.pattern.population().to_f64() > MOST_CELLS || !cells::can_list(&universe.pattern) {
        return Err(Stop::TooLarge);
    }
    let envelope = Envelope::trace(&mut *budget.load(Engine::Sparse, universe)?, window, budget)?;
    envelope.clusters(universe.topology, budget)
}

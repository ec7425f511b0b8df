//! Taking a growing pattern apart into machines and ash.

use std::iter::once;

use hashbrown::HashSet;

use super::clearance::Scene;
use super::guess;
use super::machine::{Machine, Pace};
use super::spread::Spread;
use crate::analysis::ash::{Ash, FIRST_WINDOW, Finding, MOST_WINDOW_CELLS};
use crate::analysis::cells::{self, Cell, Point};
use crate::analysis::evolution::Evolution;
use crate::analysis::rhythm::Rhythm;
use crate::analysis::species::Piece;
use crate::analysis::species_memo::SpeciesMemo;
use crate::model::{Stop, Universe};

/// The windows in which ash is looked for. The last is for the Corderships.
const WINDOWS: [usize; 5] = [FIRST_WINDOW, 8, 16, 48, 192];
/// The most times that parts which came back by chance are taken out of a machine.
const MOST_PRUNINGS: usize = 16;
/// A stream that is cut off from its gun loses only one spaceship each time.
const MOST_PRUNINGS_OF_A_GUN: usize = 128;
/// The periods that are tried in all, if the pattern is as large as it may be.
const MOST_PERIODS: f64 = 16.0;
/// Rates of growth that differ by less are the same, but for rounding.
pub(super) const NO_GROWTH: f64 = 1e-9;

/// The cells of a pattern, by what they do in a period.
struct Cut {
    machine: Vec<Cell>,
    rest: Vec<Cell>,
    /// As it lies beside the machine when that starts its next period.
    output: Vec<Cell>,
}

/// Each of these does for ever what it would do alone.
pub(super) struct Parts {
    pub machines: Vec<Machine>,
    pub rest: Vec<Piece>,
}

pub(super) enum Attempt {
    Proved(Parts),
    /// There is a machine, but the rest is not ash or is not clear of it.
    TooEarly,
    NoMachine,
}

pub(super) struct Prover<'a, 'b, 'c> {
    pub evolution: &'a mut Evolution<'b, 'c>,
    pub memo: &'a mut SpeciesMemo,
    /// That of the whole pattern.
    rhythm: Rhythm,
    /// Those of the machines that have been taken out of it.
    spreads: Vec<Spread>,
    /// The cells of each machine that has been taken out. If that failed, so would a multiple of its
    /// period, or another order of taking machines out.
    tried: HashSet<Vec<Cell>>,
    /// The sum of the populations for which a period has been tried.
    effort: f64,
}

impl<'a, 'b, 'c> Prover<'a, 'b, 'c> {
    pub fn new(
        evolution: &'a mut Evolution<'b, 'c>,
        memo: &'a mut SpeciesMemo,
        rhythm: Rhythm,
    ) -> Self {
        Self {
            evolution,
            memo,
            rhythm,
            spreads: Vec::new(),
            tried: HashSet::new(),
            effort: 0.0,
        }
    }

    /// `now` gains `rate` cells in a generation, which its machines must account for.
    pub fn explain(&mut self, now: &Universe, rate: f64) -> Result<Attempt, Stop> {
        if rate < NO_GROWTH {
            let machines = Vec::new();
            return Ok(match self.ash_of(now)? {
                Some(rest) => Attempt::Proved(Parts { machines, rest }),
                None => Attempt::TooEarly,
            });
        }
        let clusters = guess::clusters_of(now, 0, self.evolution.budget)?;
        let busy = guess::busy_cells(now, self.memo, self.evolution.budget)?;
        let mut attempt = Attempt::NoMachine;
        let mut later = now.clone();
        for period in guess::periods(self.rhythm.period) {
            let end = now.generation + period as u128;
            self.effort += later.pattern.population().to_f64();
            if end > self.evolution.last || self.effort > MOST_PERIODS * self.evolution.most_cells {
                break;
            }
            if !now.rule.restores_background_after(period as u128) {
                continue;
            }
            later = self.evolution.run(&later, end)?;
            let later_clusters = guess::clusters_of(&later, 0, self.evolution.budget)?;
            let later_cells: HashSet<Cell> = later_clusters.iter().flatten().copied().collect();
            for shift in guess::shifts(&clusters, &later_clusters, period, &now.rule) {
                if !guess::enough_come_back(&busy, shift, &later_cells) {
                    continue;
                }
                let pace = Pace { period, shift };
                let Some(cut) = self.cut(now, &clusters, pace, later_cells.clone())? else {
                    continue;
                };
                if self.tried.contains(&cut.machine) {
                    continue;
                }
                match self.prove(now, &cut, pace, rate)? {
                    Attempt::NoMachine => {}
                    // Its multiples would only fail more slowly.
                    Attempt::TooEarly if period >= self.rhythm.period => {
                        return Ok(Attempt::TooEarly);
                    }
                    Attempt::TooEarly => attempt = Attempt::TooEarly,
                    proved => return Ok(proved),
                }
            }
            if matches!(attempt, Attempt::TooEarly) && period >= self.rhythm.period {
                break;
            }
        }
        Ok(attempt)
    }

    /// Finds the most `clusters` that make themselves again. `later` is what all of them make.
    fn cut(
        &mut self,
        now: &Universe,
        clusters: &[Vec<Cell>],
        Pace { period, shift }: Pace,
        mut later: HashSet<Cell>,
    ) -> Result<Option<Cut>, Stop> {
        let mut kept: Vec<&Vec<Cell>> = clusters.iter().collect();
        let mut rest = Vec::new();
        let prunings = match shift {
            Point::ZERO => MOST_PRUNINGS_OF_A_GUN,
            _ => MOST_PRUNINGS,
        };
        for _ in 0..prunings {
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
                return Ok((!output.is_empty()).then_some(Cut {
                    machine,
                    rest,
                    output,
                }));
            }
            let alone = self.with_cells(now, machine.into_iter())?;
            let end = alone.generation + period as u128;
            let after = self.evolution.run(&alone, end)?.pattern;
            later = HashSet::from_iter(cells::of_pattern(&after, self.evolution.budget)?);
        }
        Ok(None)
    }

    fn prove(&mut self, now: &Universe, cut: &Cut, pace: Pace, rate: f64) -> Result<Attempt, Stop> {
        let output = self.with_cells(now, cut.output.iter().copied())?;
        let Some(output) = self.ash_of(&output)? else {
            return Ok(Attempt::NoMachine);
        };
        let machine = Machine {
            cells: self.with_cells(now, cut.machine.iter().copied())?,
            pace,
            output,
        };
        let rate_of_rest = rate - machine.rate();
        if rate_of_rest < -NO_GROWTH {
            return Ok(Attempt::NoMachine);
        }
        self.tried.insert(cut.machine.clone());

        let depth = self.spreads.len();
        if depth > 0 || rate_of_rest >= NO_GROWTH {
            let spread = Spread::of(&machine, self.evolution.budget)?;
            if !self.spreads.iter().all(|other| spread.is_apart_from(other)) {
                return Ok(Attempt::TooEarly);
            }
            self.spreads.push(spread);
        }
        let rest = self.with_cells(now, cut.rest.iter().copied())?;
        let attempt = self.explain(&rest, rate_of_rest)?;
        self.spreads.truncate(depth);
        let Attempt::Proved(mut parts) = attempt else {
            return Ok(attempt);
        };

        let scene = Scene {
            machine: &machine.cells,
            pace,
            output: &machine.output,
            rest: &parts.rest,
        };
        if !scene.is_clear(self.evolution.budget)? {
            return Ok(Attempt::TooEarly);
        }
        parts.machines.push(machine);
        Ok(Attempt::Proved(parts))
    }

    pub fn ash_of(&mut self, universe: &Universe) -> Result<Option<Vec<Piece>>, Stop> {
        let budget = &mut *self.evolution.budget;
        let population = universe.pattern.population().to_f64();
        let fits = |&window: &usize| window as f64 * population <= MOST_WINDOW_CELLS;
        for window in WINDOWS.into_iter().take_while(fits) {
            let may_have_sparks = WINDOWS.last() == Some(&window);
            let finding =
                Ash::look_for(universe, once(window), may_have_sparks, self.memo, budget)?;
            if let Finding::Settled(ash) = finding {
                return Ok(Some(ash.pieces));
            }
        }
        Ok(None)
    }

    pub fn with_cells(
        &mut self,
        like: &Universe,
        cells: impl Iterator<Item = Cell>,
    ) -> Result<Universe, Stop> {
        Ok(Universe {
            pattern: cells::pattern_of(cells, self.evolution.budget)?,
            ..like.clone()
        })
    }
}

//! Dividing a machine that has been proved into what people would name.
//!
//! The proof takes all that comes back after some period as one machine. That may be several guns and
//! a block that lies near them, and the period may be a multiple of theirs.

use hashbrown::HashSet;

use super::guess;
use super::machine::{Machine, Pace};
use super::prover::{NO_GROWTH, Parts, Prover};
use crate::analysis::ash;
use crate::analysis::cells::{self, Cell, Point};
use crate::model::{Stop, Universe};

impl Prover<'_, '_, '_> {
    /// Its parts have the places of an earlier generation, and so are only good for naming.
    pub fn divide(&mut self, whole: Machine) -> Result<Parts, Stop> {
        let whole = self.with_shortest_period(whole)?;
        let (pace, rate) = (whole.pace, whole.rate());
        let bare = whole.without_trail(self.evolution.budget)?;
        let keeps_pace =
            |shift: Point, period: usize| shift * pace.period as i64 == pace.shift * period as i64;
        let (mut busy, mut trail, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        for cluster in guess::clusters_of(&bare, pace.period, self.evolution.budget)? {
            match self
                .memo
                .piece_of(cluster.clone(), pace.period, self.evolution.budget)?
            {
                Some(piece) if keeps_pace(piece.species.shift, piece.species.period()) => {
                    rest.push(piece)
                }
                Some(_) => trail.extend(cluster),
                None => busy.push(cluster),
            }
        }

        // The sparks behind a puffer are clusters too, and do nothing alone.
        let together = vec![[busy.concat(), trail].concat()];
        for clusters in [busy, together] {
            if let Some(machines) = self.machines_of(&bare, &clusters, pace)?
                && (machines.iter().map(Machine::rate).sum::<f64>() - rate).abs() < NO_GROWTH
            {
                return Ok(Parts { machines, rest });
            }
        }
        Ok(Parts {
            machines: vec![whole],
            rest: Vec::new(),
        })
    }

    /// `None` unless each of the `clusters` is one.
    fn machines_of(
        &mut self,
        like: &Universe,
        clusters: &[Vec<Cell>],
        pace: Pace,
    ) -> Result<Option<Vec<Machine>>, Stop> {
        let mut machines = Vec::new();
        for cluster in clusters {
            let cells = self.with_cells(like, cluster.iter().copied())?;
            match self.machine_of(cells, pace)? {
                Some(machine) => machines.push(self.with_shortest_period(machine)?),
                None => return Ok(None),
            }
        }
        Ok(Some(machines))
    }

    fn with_shortest_period(&mut self, machine: Machine) -> Result<Machine, Stop> {
        let Pace { period, shift } = machine.pace;
        let objects = |one: &Machine| ash::objects_of(&one.output).count();
        for laps in (2..=period.min(objects(&machine))).rev() {
            let pace = Pace {
                period: period / laps,
                shift: Point {
                    x: shift.x / laps as i64,
                    y: shift.y / laps as i64,
                },
            };
            let is_whole = pace.period * laps == period && pace.shift * laps as i64 == shift;
            let rule = &machine.cells.rule;
            if is_whole
                && objects(&machine).is_multiple_of(laps)
                && rule.restores_background_after(pace.period as u128)
                && rule.allows_shift(pace.shift.wide().into())
                && let Some(shorter) = self.machine_of(machine.cells.clone(), pace)?
                && (shorter.rate() - machine.rate()).abs() < NO_GROWTH
            {
                return Ok(shorter);
            }
        }
        Ok(machine)
    }

    /// `None` unless the `cells` make themselves again, and some ash.
    fn machine_of(&mut self, cells: Universe, pace: Pace) -> Result<Option<Machine>, Stop> {
        let end = cells.generation + pace.period as u128;
        let later = self.evolution.run(&cells, end)?.pattern;
        let budget = &mut *self.evolution.budget;
        let later = cells::of_pattern(&later, budget)?.into_iter();
        let mut output: HashSet<Cell> = later.map(|cell| cell - pace.shift).collect();
        let own = cells::of_pattern(&cells.pattern, budget)?;
        if !own.iter().all(|cell| output.remove(cell)) || output.is_empty() {
            return Ok(None);
        }
        let output = self.with_cells(&cells, output.into_iter())?;
        Ok(self.ash_of(&output)?.map(|output| Machine {
            cells,
            pace,
            output,
        }))
    }
}

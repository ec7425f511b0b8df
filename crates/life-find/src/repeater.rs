//! Judging whether cells are the still life, oscillator or spaceship that is wanted.

use std::num::NonZeroUsize;

use life_core::{Identity, Inquiry, LocalRule, Options, Pattern, Rule, Universe};

use crate::cells::{self, Cell};
use crate::error::{Error, Result};
use crate::problem::{local_rule, plane_under};
use crate::results::{Results, population};

#[derive(Clone)]
pub struct Judge {
    plane: Universe,
    pub rule: LocalRule,
    pub period: usize,
    options: Options,
}

impl Judge {
    pub fn new(rule: &Rule, period: u32, options: &Options) -> Result<Self> {
        let plane = plane_under(rule)?;
        Ok(Self {
            rule: local_rule(&plane)?,
            plane,
            period: period as usize,
            options: options.clone().threads(NonZeroUsize::MIN),
        })
    }

    /// The fewest generations after which the rule acts the same again. Where empty space flashes,
    /// that is two.
    pub fn rule_period(&self) -> usize {
        1 + usize::from(self.plane.rule().alternates())
    }

    /// Offers each object among `cells` that has the whole period, and that `is_wanted`. The cells
    /// should be back after one period, moved by `shift`.
    pub fn offer_objects(
        &self,
        cells: &[Cell],
        generation: usize,
        shift: Cell,
        is_wanted: impl Fn(&[Universe]) -> bool,
        results: &mut Results,
    ) -> Result<()> {
        let whole = cells::to_pattern(cells.iter().copied())?;
        let whole = (self.plane.with_pattern(whole)?).with_generation(generation as u128)?;
        let mut objects = self.objects_of(&whole)?;
        objects.sort_by_key(|object| object.population().to_u128());
        for object in objects {
            let mut phases =
                cells::generations(&whole.with_pattern(object)?, self.period, &self.options)?;
            let last = phases.pop().expect("a period is at least 1");
            if *last.pattern() != phases[0].pattern().translated(shift[0], shift[1])? {
                return Err(Error::WrongResult);
            }
            if is_wanted(&phases) {
                self.offer(&phases, results)?;
            }
        }
        Ok(())
    }

    fn objects_of(&self, whole: &Universe) -> Result<Vec<Pattern>> {
        let inquiry = Inquiry::default().objects(true).patterns(true);
        let findings = inquiry.run(whole, &self.options, || false)?;
        match (findings.identity, findings.objects) {
            (Identity::Repeats { .. }, Some(objects)) => Ok(objects
                .into_iter()
                .filter(|object| object.period == Some(self.period as u128))
                .filter_map(|object| object.pattern)
                .collect()),
            (Identity::Repeats { .. } | Identity::Undecided { .. }, _) => {
                Err(crate::error::out_of_memory(self.options.memory_limit()))
            }
            _ => Err(Error::WrongResult),
        }
    }

    /// Offers the phase with the fewest cells, of those that have a population that is wanted.
    fn offer(&self, phases: &[Universe], results: &mut Results) -> Result<()> {
        let fitting = phases
            .iter()
            .filter(|phase| results.cells().contains(&population(phase)));
        let Some(best) = fitting.min_by_key(|phase| population(phase)) else {
            return Ok(());
        };
        let parity = |phase: &Universe| phase.generation() % self.rule_period() as u128;
        let key = phases
            .iter()
            .filter(|phase| parity(phase) == 0)
            .map(|phase| {
                cells::canonical(&cells::of_pattern(phase.pattern()), self.rule.isometries())
            })
            .min()
            .expect("the period has an even generation");
        let bounds = best.pattern().bounds().expect("no phase is empty");
        let at_origin = best.pattern().translated(-bounds.x(), -bounds.y())?;
        let result = best
            .with_pattern(at_origin)?
            .with_generation(parity(best))?;
        results.offer(result, cells::to_pattern(key)?)
    }
}

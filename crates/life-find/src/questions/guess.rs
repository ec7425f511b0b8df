//! A first guess at a pattern's past, from which a solver has less to mend.
//!
//! Much of most patterns repeats, so their past is much like their future. The guess takes the
//! period after which the pattern is most nearly itself again.

use life_core::{Options, Pattern, Universe};

use crate::cells::{self, Cell};
use crate::error::Result;

/// It takes in the periods of the commonest oscillators and guns.
const LONGEST_PERIOD: usize = 60;

#[derive(Clone)]
pub struct Guess {
    /// One period, from the pattern itself.
    phases: Vec<Pattern>,
    shift: Cell,
}

impl Guess {
    pub fn new(source: &Universe, options: &Options) -> Result<Self> {
        let future = cells::generations(source, LONGEST_PERIOD, options)?;
        let mut phases = Vec::from_iter(future.iter().map(|later| later.pattern().clone()));
        let corner = |pattern: &Pattern| pattern.bounds().map_or([0, 0], |own| [own.x(), own.y()]);
        let mut best = (usize::MAX, 1, [0, 0]);
        for (period, later) in phases.iter().enumerate().skip(1) {
            for shift @ [dx, dy] in [[0, 0], cells::minus(corner(later), corner(&phases[0]))] {
                let changes = later.translated(-dx, -dy)?.symmetric_difference(&phases[0]);
                best = best.min((changes.population().to_f64() as usize, period, shift));
            }
        }
        let (_, period, shift) = best;
        phases.truncate(period);
        Ok(Self { phases, shift })
    }

    pub fn cells_before(&self, generations: usize) -> impl Iterator<Item = Cell> {
        let periods = generations.div_ceil(self.phases.len());
        let phase = &self.phases[periods * self.phases.len() - generations];
        let moved = self.shift.map(|cells| cells * periods as i128);
        let cells = cells::of_pattern(phase).into_iter();
        cells.map(move |cell| cells::minus(cell, moved))
    }
}

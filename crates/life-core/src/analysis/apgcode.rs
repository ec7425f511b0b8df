//! Finding the canonical apgcode of a pattern.

use super::evolution::origin_on_the_plane;
use super::recurrence::free_shift;
use crate::engine::{Budget, Engine, Options};
use crate::model::apgcode::number_of;
use crate::model::rule::Isometry;
use crate::model::wechsler;
use crate::model::{Apgcode, Error, Stop, Topology, Universe};

/// The longest period that is looked for.
const MAX_PERIOD: u128 = 1 << 16;
/// The most cells, over all phases, that are looked at. A wide empty box counts as cells too.
const MAX_WORK: f64 = (1 << 22) as f64;

impl Apgcode {
    /// The canonical code of a pattern that repeats on the plane, whatever its phase and place.
    ///
    /// It is the same for those rotations and reflections of the pattern that the rule treats
    /// alike: eight for Life, and twelve for a hexagonal rule. Where empty space flashes, it gives
    /// the cells of an even generation. With more than two states, it has a layer for each bit of them.
    pub fn of(universe: &Universe) -> Result<Self, Error> {
        match Self::within(
            &universe.without_marks(),
            &mut Budget::new(&Options::default(), &mut || false),
        ) {
            Ok(code) => Ok(code),
            Err(Stop::Failed(error)) => Err(error),
            Err(_) => unreachable!("nothing asks it to stop, and its own limits are errors"),
        }
    }

    pub(crate) fn within(universe: &Universe, budget: &mut Budget) -> Result<Self, Stop> {
        if universe.rule.has_marks() || universe.rule.fills_empty_grids() {
            let cause = "a pattern that needs walls or the edges of its grid has no apgcode; RLE \
                         and macrocell hold any pattern";
            return Err(Error::Unsupported(cause).into());
        }
        Self::among(universe, &universe.rule.symmetries(budget)?, budget)
    }

    /// `symmetries` are those of its rule.
    pub(super) fn among(
        universe: &Universe,
        symmetries: &[Isometry],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let Some(first) = universe.pattern.bounds() else {
            return Ok(Self("xs0_0".into()));
        };
        let population = universe.pattern.population();
        if population.to_f64() > MAX_WORK
            || (first.width() + first.height()) as f64 > 8.0 * MAX_WORK
        {
            return Err(Error::NoApgcode { generations: 0 }.into());
        }
        let [x, y] = origin_on_the_plane(universe, [first.x(), first.y()]);
        let start = Universe {
            pattern: universe.pattern.translated(-x, -y)?,
            rule: universe.rule.clone(),
            topology: Topology::default(),
            generation: universe.generation % 2,
        };
        let period = period_of(&start, budget)?;

        let mut stepper = budget.load(Engine::Sparse, &start)?;
        let mut best: Option<String> = None;
        for generation in start.generation..start.generation + period {
            if start.rule.restores_background_after(generation) {
                let population = stepper.population().to_f64() as usize;
                budget.check_memory(population * wechsler::BYTES_FOR_A_CELL)?;
                let mut cells = Vec::with_capacity(population);
                stepper.for_each_cell(&mut |x, y, state| {
                    cells.push(([x as i64, y as i64], number_of(state, &start.rule)));
                });
                let allows_shift = |shift| start.rule.allows_shift(shift);
                let code = wechsler::shortest(&cells, symmetries, allows_shift, budget)?;
                best = best
                    .into_iter()
                    .chain(code)
                    .min_by(|a, b| wechsler::order(a, b));
            }
            budget.advance(&mut *stepper, generation + 1)?;
        }
        let best = best.ok_or(Error::NoApgcode { generations: 0 })?;
        Ok(Self(match period {
            _ if stepper.bounds() != start.pattern.bounds() => format!("xq{period}_{best}"),
            1 => format!("xs{population}_{best}"),
            _ => format!("xp{period}_{best}"),
        }))
    }
}

/// The first number of generations after which the cells are the same again, perhaps moved.
fn period_of(start: &Universe, budget: &mut Budget) -> Result<u128, Stop> {
    let population = start.pattern.population();
    let mut stepper = budget.load(Engine::Sparse, start)?;
    let mut period = 0;
    let mut work = 0.0;
    while let Some(cells) = stepper.bounds() {
        if period > 0
            && start.rule.restores_background_after(period)
            && stepper.population() == population
            && free_shift(start, &*stepper).is_some()
        {
            return Ok(period);
        }
        work += stepper.population().to_f64() + (cells.width() + cells.height()) as f64 / 8.0;
        if work > MAX_WORK || period == MAX_PERIOD {
            break;
        }
        period += 1;
        budget.advance(&mut *stepper, start.generation + period)?;
    }
    Err(Error::NoApgcode {
        generations: period,
    }
    .into())
}

//! Stepping patterns and arrays.

use life_app::source::Runner;
use life_core::Boards;
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::failure::invalid;
use crate::opening::ReadingArgs;
use crate::pattern::{Pattern, population_by_state};
use crate::work::Limits;

#[pyfunction]
pub fn step(py: Python, pattern: &Pattern, generations: u128, limits: Limits) -> PyResult<Pattern> {
    limits.run(py, |work| {
        let later = work.advance(pattern.universe().clone(), generations)?;
        Ok(pattern.with_universe(later))
    })
}

/// If `is_by_state`, each generation has a count for every state of the rule from 1 on.
#[pyfunction]
pub fn populations(
    py: Python,
    pattern: &Pattern,
    generations: u128,
    every: u128,
    is_by_state: bool,
    mut counts: PyReadwriteArray1<i64>,
    limits: Limits,
) -> PyResult<()> {
    let mut counts = counts.as_slice_mut()?.iter_mut();
    limits.run(py, |work| {
        let start = match is_by_state {
            true => pattern.universe().clone(),
            false => pattern.universe().without_marks(),
        };
        work.follow(&start, generations, every, |now| {
            let populations = match is_by_state {
                true => population_by_state(&now.universe()?),
                false => vec![now.population()?],
            };
            for (population, count) in populations.into_iter().zip(&mut counts) {
                let narrow = population.to_u128().and_then(|all| all.try_into().ok());
                let too_many =
                    "a population is past 2^63; step() and population have no such limit";
                *count = narrow.ok_or(life_core::Error::Unsupported(too_many))?;
            }
            Ok(())
        })?;
        Ok(())
    })
}

/// Frame `n` is at generation `first + n * every`, or `last` if that is sooner.
#[pyfunction]
pub fn evolve(
    py: Python,
    states: PyReadonlyArray1<u8>,
    size: [u128; 2],
    schedule: [u128; 3],
    mut frames: PyReadwriteArray1<u8>,
    args: ReadingArgs,
    limits: Limits,
) -> PyResult<()> {
    let states = states.as_slice()?;
    let frames = frames.as_slice_mut()?;
    let [first, every, last] = schedule;
    let has_dead_edges = args.has_dead_edges();
    limits.run(py, |work| {
        if args.has_rule_with_a_grid() {
            return Err(invalid(
                "the boards and wrap= give the grid, so leave it off the rule",
            ));
        }
        let blank = args.blank(size, work)?;
        if has_dead_edges && blank.rule().has_live_background(1) {
            return Err(invalid(format!(
                "under {} empty space comes alive, and so would the cells past the edges; \
                 use wrap=True",
                blank.rule()
            )));
        }
        let boards = Boards::new(states, blank.rule().clone(), blank.topology())?;
        let generation_of = |frame| last.min(first + frame as u128 * every);
        let should_stop = |share| work.should_stop_at(share);
        let _ = boards.evolve(frames, generation_of, &work.options, should_stop)?;
        Ok(())
    })
}

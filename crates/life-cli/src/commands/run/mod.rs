//! `life run`.
//!
//! This file has the order of events. [`schedule`] says which generations are given, [`results`]
//! gives them, and [`rescue`] keeps the last one of a run that goes wrong.

mod args;
mod plot;
mod rescue;
mod results;
mod schedule;
mod stats;

use anyhow::{Result, anyhow, ensure};
pub use args::Args;
use results::Results;
use schedule::Schedule;

use super::stepping::Runner;
use crate::files::sources;
use crate::process::interrupt::Deferral;
use crate::process::report::{self, Reporter};

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let mut results = Results::new(args, reporter)?;
    let document = sources::load(
        args.stepping.timeout,
        &args.sources,
        &args.reading,
        reporter,
    )?;
    let mut universe = document.universe()?;
    if !results.shows_marks() {
        universe = universe.without_marks();
    }
    let first = universe.generation();
    let last = args.until.unwrap_or(first.saturating_add(args.generations));
    ensure!(
        last >= first,
        "the pattern is already at generation {first}, which is past --until {last}"
    );
    let schedule = Schedule {
        first,
        last,
        every: args.every,
        origin: args.every_from.unwrap_or(first),
    };
    results.prepare(document, &schedule)?;
    reporter.note_inversion(&universe, schedule.examples());

    let mut runner = Runner::new(
        universe,
        last,
        &args.stepping,
        args.reading.memory.limit()?,
        reporter,
    )?;
    let _deferral = results.has_file().then(Deferral::new);
    let outcome = step_to_the_end(&mut runner, &schedule, &mut results);
    let outcome = outcome.and(results.flush());
    let generation = runner.simulation.generation();
    match outcome {
        Err(cause) if !rescue::is_called_for(&cause) => return Err(cause),
        Err(cause) if !results.writes_elsewhere_than_stdout() => {
            return Err(rescue::without_output(&cause, generation));
        }
        Ok(()) if !results.writes_pattern() => return results.write_plot(),
        _ => {}
    }
    let universe = runner.simulation.universe()?;
    // The engine may hold all the memory there is.
    drop(runner);
    let plotted = if outcome.is_ok() {
        results.write_plot()
    } else {
        Ok(())
    };
    let written = match outcome.and_then(|()| results.write_pattern(&universe)) {
        Err(cause) if rescue::is_called_for(&cause) => {
            Err(rescue::save(&cause, universe, &results, &schedule, args))
        }
        written => written,
    };
    match (written, plotted) {
        (Err(error), Err(also)) if !report::is_closed_pipe(&error) => {
            Err(anyhow!("{also:#}\n{error:#}"))
        }
        (written, plotted) => plotted.and(written),
    }
}

/// Gives all that is asked for but the last pattern and the chart.
fn step_to_the_end(runner: &mut Runner, schedule: &Schedule, results: &mut Results) -> Result<()> {
    loop {
        let generation = runner.simulation.generation();
        results.sample(&runner.simulation)?;
        if runner.is_over() {
            return results.print(runner);
        }
        if schedule.gives(generation) {
            if results.has_numbered_files() {
                results.flush()?;
                results.write_pattern(&runner.simulation.universe()?)?;
            }
            results.print(runner)?;
        }
        let stride = schedule.stride_from(generation).or(results.plot_stride());
        runner.advance_with(stride.unwrap_or(u128::MAX), || results.flush())?;
    }
}

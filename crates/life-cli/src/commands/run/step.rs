//! Stepping to the last generation, with the rows, drawings and numbered files on the way.

use std::io::{self, Write};

use anyhow::{Error, Result};
use life_app::draw::{self, chart::Chart};
use life_core::Universe;
use life_rle::Note;

use super::plan::Plan;
use super::stats::Stats;
use crate::commands::stepping::Runner;
use crate::process::report::{self, Reporter};
use crate::process::{interrupt, terminal};

pub struct Outcome {
    pub ending: Ending,
    pub generation: u128,
    /// The cells of that generation, if there is anywhere to write them.
    pub last: Option<Universe>,
    pub files: Files,
}

pub enum Ending {
    Finished(Option<Chart>),
    /// By a signal, a limit, or a file that could not be written.
    CutShort(Error),
}

/// Writes generations where the plan says.
#[derive(Default)]
pub struct Files {
    last_warnings: Option<Vec<Note>>,
}

impl Files {
    pub fn write(&mut self, universe: &Universe, plan: &Plan) -> Result<()> {
        let Some(output) = plan.output_for(universe.generation()) else {
            return Ok(());
        };
        let document = plan.text.clone().with_universe(universe.clone());
        let warnings = Some(document.warnings(output.format));
        // Most files would only repeat the warnings of the first.
        let reporter = Reporter {
            quiet: plan.reporter.quiet || warnings == self.last_warnings,
            ..plan.reporter
        };
        self.last_warnings = warnings;
        interrupt::to_save_work(|| output.write(&document, reporter))
    }
}

/// It fails only if there is nothing to keep: the engine has lost its cells, or nobody reads on.
pub fn to_the_end(mut runner: Runner, plan: &Plan) -> Result<Outcome> {
    let generations = plan.schedule.first..plan.schedule.last;
    let chart = || Chart::new(generations, plan.text.name());
    let state_columns = if plan.args.by_state { plan.states } else { 0 };
    let mut stream = Stream {
        plan,
        stats: plan
            .has_rows
            .then(|| Stats::new(plan.args.json, state_columns)),
        chart: plan.args.plot.is_some().then(chart),
        files: Files::default(),
        has_lost_rows: false,
    };
    let stepped = stream.follow(&mut runner);
    let ending = match stepped.and(stream.flush()) {
        Ok(()) => Ending::Finished(stream.chart),
        Err(cause) if leaves_work_to_keep(&cause) => Ending::CutShort(cause),
        Err(cause) => return Err(cause),
    };
    if stream.has_lost_rows && plan.has_file() && matches!(ending, Ending::CutShort(_)) {
        plan.reporter
            .warn("the last rows did not reach standard output, so the table will have a gap");
    }
    let simulation = runner.simulation;
    let last = plan.output.is_some().then(|| simulation.universe());
    Ok(Outcome {
        ending,
        generation: simulation.generation(),
        last: last.transpose()?,
        files: stream.files,
    })
}

/// An engine's other errors come before any work is done, or mean that it is lost.
pub fn leaves_work_to_keep(error: &Error) -> bool {
    let is_lost = error.is::<life_core::Error>() && !is_out_of_memory(error);
    !is_lost && !report::is_closed_pipe(error)
}

pub fn is_out_of_memory(error: &Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(life_core::Error::MemoryLimit { .. })
    )
}

/// All that is given while the run goes on.
struct Stream<'a> {
    plan: &'a Plan<'a>,
    stats: Option<Stats>,
    chart: Option<Chart>,
    files: Files,
    has_lost_rows: bool,
}

impl Stream<'_> {
    fn follow(&mut self, runner: &mut Runner) -> Result<()> {
        let schedule = &self.plan.schedule;
        loop {
            let generation = runner.simulation.generation();
            if let Some(chart) = &mut self.chart {
                chart.sample(&runner.simulation)?;
            }
            if runner.is_over() {
                return self.print(runner);
            }
            if schedule.gives(generation) {
                if self.plan.has_numbered_files() {
                    self.flush()?;
                    self.files
                        .write(&runner.simulation.universe()?, self.plan)?;
                }
                self.print(runner)?;
            }
            let stride = schedule.stride_from(generation);
            let stride = stride.or(self.chart.as_ref().map(Chart::stride));
            runner.advance_with(stride.unwrap_or(u128::MAX), || self.flush())?;
        }
    }

    /// Prints the row or the drawing of the current generation.
    fn print(&mut self, runner: &Runner) -> Result<()> {
        let printed = runner.without_bar(|| {
            if self.plan.draws {
                let universe = runner.simulation.universe()?;
                let drawing = terminal::draw(&universe, draw::natural_view(&universe));
                let gap = if runner.is_over() { "" } else { "\n" };
                write!(io::stdout(), "{drawing}{gap}")?;
            }
            let stats = self.stats.as_mut();
            stats.map_or(Ok(()), |stats| stats.write_row(&runner.simulation))
        });
        self.outlive_the_reader(printed)
    }

    /// Passes on the rows that are waiting.
    fn flush(&mut self) -> Result<()> {
        let flushed = self.stats.as_mut().map_or(Ok(()), Stats::flush);
        self.outlive_the_reader(flushed)
    }

    /// If the reader of the rows has gone, the files are still wanted.
    fn outlive_the_reader(&mut self, printed: Result<()>) -> Result<()> {
        let is_unwritten = |error: &Error| error.is::<io::Error>() || report::is_closed_pipe(error);
        self.has_lost_rows |= self.stats.is_some() && printed.as_ref().is_err_and(is_unwritten);
        let has_files = self.plan.output.is_some() || self.chart.is_some();
        if has_files && printed.as_ref().is_err_and(report::is_closed_pipe) {
            self.stats = None;
            return Ok(());
        }
        printed
    }
}

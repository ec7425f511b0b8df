//! What the flags ask to be done with the generations of a run.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use life_app::draw::{self, chart::Chart};
use life_core::{Simulation, Universe};
use life_files::formats;
use life_rle::{Document, Format};

use super::args::Args;
use super::plot::Plot;
use super::schedule::Schedule;
use super::stats::{RowFormat, Stats};
use crate::commands::stepping::Runner;
use crate::files::output::{Output, quoted};
use crate::files::replace;
use crate::process::report::{self, Reporter, usage};
use crate::process::{interrupt, terminal};

/// In the name of the output, this stands for the generation.
const GENERATION: &str = "{gen}";

pub struct Results {
    stats: Option<Stats>,
    counts_states: bool,
    draws: bool,
    output: Option<Output>,
    plot: Option<Plot>,
    /// The name, author and comments to write.
    text: Document,
    /// Those of the last file that was written.
    warnings: Option<Vec<String>>,
    pub reporter: Reporter,
}

impl Results {
    pub fn new(args: &Args, reporter: Reporter) -> Result<Self> {
        let format = if args.json {
            Some(RowFormat::Json)
        } else {
            (args.stats || args.by_state).then_some(RowFormat::Csv { has_header: false })
        };
        let stats = format.map(Stats::new);
        if let (Some(_), Some(path), None) = (&stats, &args.output, args.to) {
            check_that_cells_are_meant(path)?;
        }
        let is_asked_for = args.output.is_some() || args.to.is_some();
        let gives_numbers = stats.is_some() || args.plot.is_some();
        let draws = !gives_numbers && !is_asked_for && io::stdout().is_terminal();
        let writes = is_asked_for || !gives_numbers && !draws;
        let output = writes
            .then(|| {
                Output::new(
                    args.output.as_deref(),
                    args.to,
                    args.reading.memory.limit()?,
                )
            })
            .transpose()?;
        let plot = args.plot.as_deref().map(Plot::new).transpose()?;
        let results = Self {
            stats,
            counts_states: args.by_state,
            draws,
            output,
            plot,
            text: Document::default(),
            warnings: None,
            reporter,
        };

        if results.stats.is_some()
            && results
                .output
                .as_ref()
                .is_some_and(|output| output.path.is_none())
        {
            return Err(usage(
                "rows and a pattern cannot share standard output; give the pattern a file with -o",
            ));
        }
        if args.every.is_some() && !gives_numbers && !draws && !results.has_numbered_files() {
            return Err(usage(format!(
                "--every needs --stats, --plot, or a file for each generation, as in -o \
                 'out-{GENERATION}.rle'"
            )));
        }
        Ok(results)
    }

    /// Takes the text of `document`, and fails if any file of the run could not be written.
    pub fn prepare(&mut self, document: Document, schedule: &Schedule) -> Result<()> {
        if let Some(stats) = self.stats.as_mut().filter(|_| self.counts_states) {
            stats.add_state_columns(document.rule().states());
        }
        // The cells are not kept, so that the engine's copy is the only one.
        self.text = document.with_universe(Universe::default());
        let mut files: Vec<_> = schedule
            .examples()
            .filter_map(|generation| self.output_for(generation)?.path)
            .collect();
        files.dedup();
        if let Some(plot) = &mut self.plot {
            plot.chart = Chart::new(schedule.first..schedule.last, self.text.name());
            files.push(plot.path.clone());
        }
        files.iter().try_for_each(|file| replace::check(file))
    }

    /// Whether anything that is given has the marks of a History or Super rule.
    pub fn shows_marks(&self) -> bool {
        self.writes_pattern() || self.draws || self.counts_states
    }

    pub fn writes_pattern(&self) -> bool {
        self.output.is_some()
    }

    pub fn writes_elsewhere_than_stdout(&self) -> bool {
        let path = self
            .output
            .as_ref()
            .and_then(|output| output.path.as_deref());
        path.is_some_and(|path| !replace::is_standard_output(path))
    }

    /// Whether it goes to an ordinary file.
    pub fn has_file(&self) -> bool {
        self.output.as_ref().and_then(Output::file).is_some()
    }

    pub fn has_numbered_files(&self) -> bool {
        self.numbered_name().is_some()
    }

    fn numbered_name(&self) -> Option<&str> {
        self.output
            .as_ref()?
            .path
            .as_ref()?
            .to_str()
            .filter(|name| name.contains(GENERATION))
    }

    pub fn output_for(&self, generation: u128) -> Option<Output> {
        let mut output = self.output.clone()?;
        if let Some(name) = self.numbered_name() {
            output.path = Some(name.replace(GENERATION, &generation.to_string()).into());
        }
        Some(output)
    }

    pub fn document_of(&self, universe: Universe) -> Document {
        self.text.clone().with_universe(universe)
    }

    pub fn write_pattern(&mut self, universe: &Universe) -> Result<()> {
        let Some(output) = self.output_for(universe.generation()) else {
            return Ok(());
        };
        let document = self.document_of(universe.clone());
        let warnings = document.warnings(output.format);
        // Most files would only repeat the warnings of the first.
        let is_repeat = self.warnings.as_ref() == Some(&warnings);
        let reporter = Reporter {
            quiet: self.reporter.quiet || is_repeat,
            ..self.reporter
        };
        interrupt::to_save_work(|| output.write(&document, reporter))?;
        self.warnings = Some(warnings);
        Ok(())
    }

    /// Prints the row or the drawing of the current generation.
    pub fn print(&mut self, runner: &Runner) -> Result<()> {
        let simulation = &runner.simulation;
        let printed = runner.without_bar(|| {
            if self.draws {
                let universe = simulation.universe()?;
                let drawing = terminal::draw(&universe, draw::natural_view(&universe));
                write!(
                    io::stdout(),
                    "{drawing}{}",
                    if runner.is_over() { "" } else { "\n" }
                )?;
            }
            self.stats
                .as_mut()
                .map_or(Ok(()), |stats| stats.write_row(simulation))
        });
        self.outlive_the_reader(printed)
    }

    /// Passes on the rows that are waiting.
    pub fn flush(&mut self) -> Result<()> {
        let flushed = self.stats.as_mut().map_or(Ok(()), Stats::flush);
        self.outlive_the_reader(flushed)
    }

    fn outlive_the_reader(&mut self, printed: Result<()>) -> Result<()> {
        match printed {
            // The reader of the rows has gone, but the files are still wanted.
            Err(error)
                if report::is_closed_pipe(&error)
                    && (self.output.is_some() || self.plot.is_some()) =>
            {
                self.stats = None;
                Ok(())
            }
            outcome => outcome,
        }
    }

    pub fn plot_stride(&self) -> Option<u128> {
        self.plot.as_ref().map(|plot| plot.chart.stride())
    }

    pub fn sample(&mut self, simulation: &Simulation) -> Result<()> {
        self.plot
            .as_mut()
            .map_or(Ok(()), |plot| Ok(plot.chart.sample(simulation)?))
    }

    /// If the chart cannot be saved, its points are printed, unless they would spoil what else is.
    pub fn write_plot(&self) -> Result<()> {
        let Some(plot) = &self.plot else {
            return Ok(());
        };
        let is_output_free =
            self.stats.is_none() && (self.output.is_none() || self.writes_elsewhere_than_stdout());
        match interrupt::to_save_work(|| plot.write(self.reporter)) {
            Err(error) if is_output_free && plot.chart.write_csv(&mut io::stdout()).is_ok() => Err(
                anyhow::anyhow!("{error:#}\nIts points are printed instead."),
            ),
            outcome => outcome,
        }
    }
}

/// Whoever asks for rows, and names a file that is not plainly a pattern's, expects them in it.
fn check_that_cells_are_meant(path: &Path) -> Result<()> {
    match formats::for_path(path) {
        Ok(Format::Csv) | Err(_) => Err(usage(format!(
            "the rows go to standard output, so `> {}` saves them; -o saves the pattern's cells, \
             and if that is meant, add --to and a format",
            quoted(path)
        ))),
        Ok(_) => Ok(()),
    }
}

//! What the flags ask for. All that can be found wrong before stepping is found here.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use life_core::Universe;
use life_files::formats::{self, Picture};
use life_rle::{Document, Format};

use super::args::Args;
use super::schedule::Schedule;
use crate::files::output::{Output, redirection_to};
use crate::files::{numbering, replace, sources};
use crate::process::report::{Reporter, usage};

pub struct Plan<'a> {
    pub args: &'a Args,
    pub schedule: Schedule,
    pub has_rows: bool,
    pub draws: bool,
    pub output: Option<Output>,
    /// The name, author and comments to write. It has no cells, so that the engine's copy is the only
    /// one.
    pub text: Document,
    pub states: u16,
    pub reporter: Reporter,
}

impl<'a> Plan<'a> {
    /// Gives the universe to start from too.
    pub fn new(args: &'a Args, reporter: Reporter) -> Result<(Self, Universe)> {
        let has_rows = args.stats || args.json || args.by_state;
        let gives_numbers = has_rows || args.plot.is_some();
        let is_asked_for = args.output.is_some() || args.to.is_some();
        let draws = !gives_numbers && !is_asked_for && io::stdout().is_terminal();
        let output = if is_asked_for || !gives_numbers && !draws {
            Some(output_of(args, has_rows)?)
        } else {
            None
        };
        let plot_kind = args.plot.as_deref().map(Picture::for_path);
        ensure!(
            matches!(plot_kind, None | Some(Some(Picture::Png | Picture::Svg))),
            usage("--plot writes .png or .svg")
        );
        ensure!(
            args.every.is_none()
                || gives_numbers
                || draws
                || args.output.as_deref().is_some_and(numbering::is_numbered),
            usage(
                "--every needs --stats, --plot, or a file for each generation, as in -o 'out-{gen}.rle'"
            )
        );

        let paths = sources::or_standard_input(&args.sources)?;
        let document = sources::load(args.stepping.timeout, &paths, &args.reading, reporter)?;
        let mut start = document.universe()?;
        let plan = Self {
            args,
            schedule: Schedule::new(start.generation(), args)?,
            has_rows,
            draws,
            output,
            states: start.rule().states(),
            text: document.with_universe(start.with_pattern(Default::default())?),
            reporter,
        };
        plan.check_files()?;
        reporter.note_inversion(&start, plan.schedule.examples());
        let shows_marks = plan.output.is_some() || draws || args.by_state;
        if !shows_marks {
            start = start.without_marks();
        }
        Ok((plan, start))
    }

    fn check_files(&self) -> Result<()> {
        for output in self
            .schedule
            .examples()
            .filter_map(|generation| self.output_for(generation))
        {
            let Some(path) = output.file() else { continue };
            replace::check(path)?;
            replace::check_keeps(&self.text, path, Some(output.format))?;
        }
        if let Some(path) = &self.args.plot {
            replace::check(path)?;
            replace::check_keeps(&self.text, path, None)?;
        }
        Ok(())
    }

    /// Whether the pattern goes to an ordinary file.
    pub fn has_file(&self) -> bool {
        self.output.as_ref().and_then(Output::file).is_some()
    }

    pub fn writes_elsewhere_than_stdout(&self) -> bool {
        let path = self
            .output
            .as_ref()
            .and_then(|output| output.path.as_deref());
        path.is_some_and(|path| !replace::is_standard_output(path))
    }

    pub fn has_numbered_files(&self) -> bool {
        self.args
            .output
            .as_deref()
            .is_some_and(numbering::is_numbered)
    }

    pub fn output_for(&self, generation: u128) -> Option<Output> {
        let mut output = self.output.clone()?;
        output.path = output
            .path
            .map(|path| numbering::for_generation(&path, generation));
        Some(output)
    }
}

fn output_of(args: &Args, has_rows: bool) -> Result<Output> {
    if let (true, Some(path), None) = (has_rows, &args.output, args.to) {
        check_that_cells_are_meant(path)?;
    }
    let output = Output::new(
        args.output.as_deref(),
        args.to,
        args.reading.memory.limit()?,
    )?;
    ensure!(
        !has_rows || output.path.is_some(),
        usage("rows and a pattern cannot share standard output; give the pattern a file with -o")
    );
    Ok(output)
}

/// Whoever asks for rows, and names a file that is not plainly a pattern's, expects them in it.
fn check_that_cells_are_meant(path: &Path) -> Result<()> {
    match formats::for_path(path) {
        Ok(Format::Csv | Format::Json) | Err(_) => Err(usage(format!(
            "the rows go to standard output, so `{}` saves them; -o saves the pattern's cells, \
             and if that is meant, add --to and a format",
            redirection_to(path)
        ))),
        Ok(_) => Ok(()),
    }
}

//! Writing the last generation and the chart, or keeping what a run had reached.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use life_app::draw::chart::Chart;
use life_core::Universe;
use life_files::formats::{self, Picture};
use life_rle::{Document, Format, WriteError};

use super::plan::Plan;
use super::resume;
use super::step::{self, Ending, Outcome};
use crate::files::output::Output;
use crate::files::replace;
use crate::process::advice::explained;
use crate::process::interrupt;
use crate::process::report::{self, Reporter};

pub fn results(mut outcome: Outcome, plan: &Plan) -> Result<()> {
    let chart = match outcome.ending {
        Ending::Finished(chart) => chart,
        Ending::CutShort(cause) => {
            return Err(keep(&cause, outcome.generation, outcome.last, plan));
        }
    };
    let plotted = match (chart, &plan.args.plot) {
        (Some(chart), Some(path)) => write_chart(&chart, path, plan),
        _ => Ok(()),
    };
    let written = match outcome
        .last
        .as_ref()
        .map(|last| outcome.files.write(last, plan))
    {
        Some(Err(cause)) if step::leaves_work_to_keep(&cause) => {
            Err(keep(&cause, outcome.generation, outcome.last, plan))
        }
        written => written.unwrap_or(Ok(())),
    };
    match (written, plotted) {
        (Err(error), Err(also)) if !report::is_closed_pipe(&error) => {
            Err(anyhow!("{also:#}\n{error:#}"))
        }
        (written, plotted) => plotted.and(written),
    }
}

/// If the chart cannot be saved, its points are printed, unless they would spoil what else is.
fn write_chart(chart: &Chart, path: &Path, plan: &Plan) -> Result<()> {
    let encode = match Picture::for_path(path) {
        Some(Picture::Svg) => Chart::write_svg,
        _ => Chart::write_png,
    };
    let write = || replace::write_file(path, plan.reporter, |file| Ok(encode(chart, file)?));
    let is_stdout_free =
        !plan.has_rows && (plan.output.is_none() || plan.writes_elsewhere_than_stdout());
    match interrupt::to_save_work(write) {
        Err(error) if is_stdout_free && chart.write_csv(&mut io::stdout()).is_ok() => {
            Err(anyhow!("{error:#}\nIts points are printed instead."))
        }
        outcome => outcome,
    }
}

/// Saves `last` beside the output, or failing that prints it. Returns the error that tells the whole
/// story.
fn keep(cause: &Error, generation: u128, last: Option<Universe>, plan: &Plan) -> Error {
    let is_unfinished = generation < plan.schedule.last;
    // Whoever reads a pipe is waiting for the last generation, and must not be given another.
    let can_keep = |output: &Output| {
        plan.writes_elsewhere_than_stdout() && (output.file().is_some() || !is_unfinished)
    };
    let Some((output, last)) = plan.output_for(generation).filter(can_keep).zip(last) else {
        return anyhow!(
            "{}\nThe run stopped at generation {generation}. With -o FILE, that would have been saved.",
            explained(cause)
        );
    };
    let document = plan.text.clone().with_universe(last);
    let mut story = format!("{}\nGeneration {generation} ", explained(cause));
    if let Some(path) = output.file() {
        let path_for = |extension: Option<&str>| Some(numbered(path, generation, extension));
        match write_resumable(&document, &output, path_for, plan.reporter) {
            Ok(saved) => {
                let saved = saved.expect("it was given a path");
                story += &format!("is saved as {}", saved.display());
                if is_unfinished {
                    let command =
                        resume::command(&saved, generation, plan, step::is_out_of_memory(cause));
                    story += &format!(". To go on:\n  {command}");
                }
                return anyhow!(story);
            }
            Err(error) if interrupt::caused(&error) => return anyhow!("{story}was not saved."),
            Err(error) => story += &format!("could not be saved: {error:#}\nIt "),
        }
    }
    match write_resumable(&document, &output, |_| None, plan.reporter) {
        Ok(_) => anyhow!("{story}is printed instead."),
        Err(error) => anyhow!("{story}could not be printed: {error:#}"),
    }
}

/// Writes the format of `asked` if a run can go on from it, and otherwise macrocell. Returns the
/// path that it used.
///
/// `path_for` is given the extension, if that is not the one that was asked for. No path means
/// standard output.
fn write_resumable(
    document: &Document,
    asked: &Output,
    path_for: impl Fn(Option<&str>) -> Option<PathBuf>,
    reporter: Reporter,
) -> Result<Option<PathBuf>> {
    let attempt = |format, extension| {
        let output = Output {
            path: path_for(extension),
            format,
            memory: asked.memory,
        };
        interrupt::to_save_work(|| output.write(document, reporter)).map(|()| output.path)
    };
    if asked.format.is_complete() {
        match attempt(asked.format, None) {
            Err(error) if matches!(error.downcast_ref(), Some(WriteError::TooLarge(_))) => {}
            outcome => return outcome,
        }
    }
    attempt(Format::Macrocell, Some("mc"))
}

/// `NAME.gen-N.EXT` for `NAME.EXT`. A last `.gz` counts as part of `EXT`.
fn numbered(path: &Path, generation: u128, new_extension: Option<&str>) -> PathBuf {
    let unpacked = formats::unpacked(path);
    let mut numbered = unpacked.with_extension(format!("gen-{generation}"));
    if let Some(extension) = new_extension {
        return numbered.with_added_extension(extension);
    }
    let gzip = path.extension().filter(|_| formats::is_gzip(path));
    for extension in unpacked.extension().into_iter().chain(gzip) {
        numbered.add_extension(extension);
    }
    numbered
}

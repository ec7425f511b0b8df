//! Keeping the last whole generation of a run that cannot end as it was asked to.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use life_core::Universe;
use life_files::formats;
use life_rle::{Document, Format};

use super::args::Args;
use super::results::Results;
use super::schedule::Schedule;
use crate::files::output::{Output, TooLarge, quoted};
use crate::process::interrupt;
use crate::process::report::{self, Reporter};

/// Whether the run has work to lose. An engine's other errors come before any is done, or mean that
/// it is lost.
pub fn is_called_for(error: &Error) -> bool {
    let is_lost = error.is::<life_core::Error>() && !is_out_of_memory(error);
    !is_lost && !report::is_closed_pipe(error)
}

fn is_out_of_memory(error: &Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(life_core::Error::MemoryLimit { .. })
    )
}

pub fn without_output(cause: &Error, generation: u128) -> Error {
    anyhow!(
        "{cause:#}\nThe run stopped at generation {generation}. With -o FILE, that would have \
         been saved."
    )
}

/// Saves `universe` beside the output, or failing that prints it. Returns the error that tells the
/// whole story.
pub fn save(
    cause: &Error,
    universe: Universe,
    results: &Results,
    schedule: &Schedule,
    args: &Args,
) -> Error {
    let generation = universe.generation();
    let Some(output) = results
        .output_for(generation)
        .filter(|_| results.writes_elsewhere_than_stdout())
    else {
        return without_output(cause, generation);
    };
    let document = results.document_of(universe);
    let mut story = format!("{cause:#}\nGeneration {generation} ");
    match output.file() {
        Some(path) => match write(
            &document,
            &output,
            |format| Some(numbered(path, generation, format)),
            results.reporter,
        ) {
            Ok(saved) => {
                let saved = saved.expect("it was given a path");
                story += &format!("is saved as {}", saved.display());
                if generation < schedule.last {
                    let command =
                        resume_command(&saved, generation, schedule, args, is_out_of_memory(cause));
                    story += &format!(". To go on:\n  {command}");
                }
                return anyhow!(story);
            }
            Err(error) if interrupt::caused(&error) => return anyhow!("{story}was not saved."),
            Err(error) => story += &format!("could not be saved: {error:#}\nIt "),
        },
        // Whoever reads a pipe is waiting for the last generation, and must not be given another.
        None if generation < schedule.last => return without_output(cause, generation),
        None => {}
    }
    match write(&document, &output, |_| None, results.reporter) {
        Ok(_) => anyhow!("{story}is printed instead."),
        Err(error) => anyhow!("{story}could not be printed: {error:#}"),
    }
}

/// Writes the format of `asked` if a run can go on from it, and otherwise macrocell. Returns the
/// path that it used.
///
/// `path_for` is given the extension, if that is not the one that was asked for. No path means
/// standard output.
fn write(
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
            Err(error) if error.is::<TooLarge>() => {}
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

/// The command that gives the rest of what `args` asked for. The rule and the grid are in the saved
/// file.
///
/// It has no --timeout, nor a --memory that has just proved too small.
fn resume_command(
    saved: &Path,
    generation: u128,
    schedule: &Schedule,
    args: &Args,
    needs_memory: bool,
) -> String {
    let mut words = vec![format!(
        "life run {} --until {}",
        quoted(saved),
        schedule.last
    )];
    words.extend(
        args.output
            .as_deref()
            .map(|path| format!("-o {}", quoted(path))),
    );
    words.extend(
        args.to
            .map(|format| format!("--to {}", formats::name_of(format))),
    );
    if let Some(every) = schedule.every {
        words.push(format!("--every {every}"));
        if !schedule.gives(generation) {
            words.push(format!("--every-from {}", schedule.origin));
        }
    }
    words.extend(args.stats.then(|| "--stats".into()));
    words.extend(args.by_state.then(|| "--by-state".into()));
    words.extend(args.json.then(|| "--json".into()));
    words.extend(
        args.plot
            .as_deref()
            .map(|path| format!("--plot {}", quoted(path))),
    );
    words.extend(args.stepping.engine.as_flags());
    if !needs_memory {
        words.extend(args.reading.memory.as_flag());
    }
    words.join(" ")
}

//! Messages on standard error, and the exit status that goes with each failure.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;

use life_core::Universe;

use super::advice::explained;
use super::interrupt;

static NOTE_ON_FAILURE: OnceLock<String> = OnceLock::new();

/// A command line that makes no sense, whatever the files hold.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

pub fn usage(message: impl Into<String>) -> anyhow::Error {
    UsageError(message.into()).into()
}

#[derive(Clone, Copy)]
pub struct Reporter {
    pub quiet: bool,
    pub verbose: bool,
}

impl Reporter {
    pub fn note(self, message: impl Display) {
        if !self.quiet {
            print(format_args!("note: {message}"));
        }
    }

    /// Notes that the cells are the dead ones, if they are so in any of the generations that are
    /// shown. A finite grid shows its true cells.
    pub fn note_inversion(self, universe: &Universe, shown: impl IntoIterator<Item = u128>) {
        let rule = universe.rule();
        if universe.topology().area().is_none()
            && shown
                .into_iter()
                .any(|generation| rule.has_live_background(generation))
        {
            let when = if rule.alternates() {
                " in odd generations"
            } else {
                ""
            };
            self.note(format_args!(
                "under {rule} empty space is alive{when}, so the cells that are shown and \
                 counted{when} are the dead ones"
            ));
        }
    }

    pub fn explain(self, message: impl Display) {
        if self.verbose {
            print(message);
        }
    }

    pub fn warn(self, message: impl Display) {
        if !self.quiet {
            print(format_args!("warning: {message}"));
        }
    }
}

/// Such an error starts with its file's name, so that editors can jump to the place.
fn is_parse_error(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(life_files::Error::App(cause)) => Some(cause),
        _ => error.downcast_ref(),
    };
    matches!(cause, Some(life_app::Error::Parse { .. }))
}

fn is_usage_error(error: &anyhow::Error) -> bool {
    error.is::<UsageError>() || matches!(error.downcast_ref(), Some(life_files::Error::Usage(_)))
}

/// `error`, with the name of the source that it is about, as one of several.
pub fn naming(source: &Path, error: anyhow::Error) -> anyhow::Error {
    if is_parse_error(&error) {
        error
    } else {
        error.context(source.display().to_string())
    }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(life_app::Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Keeps a fact that matters only if the command fails, to be noted before its error.
pub fn add_to_any_failure(note: String) {
    NOTE_ON_FAILURE.get_or_init(|| note);
}

/// Prints `error`, and gives the status for it.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        return ExitCode::SUCCESS;
    }
    #[cfg(unix)]
    if super::ulimits::has_refused_a_write() {
        print("note: a file has reached the limit on size that `ulimit -f` sets");
    }
    if interrupt::was_heard() {
        print(explained(error));
        return ExitCode::FAILURE;
    }
    if let Some(note) = NOTE_ON_FAILURE.get() {
        print(format_args!("note: {note}"));
    }
    let prefix = if is_parse_error(error) { "" } else { "error: " };
    print(format_args!("{prefix}{}", explained(error)));
    ExitCode::from(if is_usage_error(error) { 2 } else { 1 })
}

fn print(message: impl Display) {
    // File names can hold control characters too.
    let message = message.to_string().replace(
        |symbol: char| symbol.is_control() && symbol != '\n',
        "\u{fffd}",
    );
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "{message}");
}

//! The libraries' errors as Python's exceptions.

use std::io;

use life_app::{Error, in_full};
use life_rle::{ReadError, WriteError};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(life._errors, ParseError);

/// The libraries' messages advise flags, and Python has arguments instead.
const REWORDINGS: &[(&str, &str)] = &[
    ("`--from cells`", "format='cells'"),
    ("`--from csv`", "format='csv'"),
    ("`--from json`", "format='json'"),
    ("`--from list`", "format='list'"),
    ("--from csv", "format='csv'"),
    ("with --to;", "with format=;"),
    ("choose one with --rule", "change one with with_rule()"),
    (
        "choose one with --grid or --torus",
        "change one with with_rule()",
    ),
    ("--grid auto or --torus auto", "grid=True or torus=True"),
    ("for `auto`", "of its own"),
    ("`auto`", "True"),
    ("--grid WxH", "grid=(width, height)"),
    ("--torus WxH", "torus=(width, height)"),
    ("--grid or --torus", "grid= or torus="),
    ("--rules", "rules="),
    ("give --rule,", "load it with rule=,"),
    ("--rule", "rule="),
    ("--history", "history=True"),
    ("--cell-size", "cell_size="),
    ("--size", "size="),
    ("--view", "view="),
    ("--every", "every="),
    ("pipe it in", "give it to life.parse()"),
    ("`life patterns`", "life.patterns()"),
    (
        "`life render` writes pictures, and with --symbols prints a board",
        "draw().save() writes pictures",
    ),
];

pub type Result<T> = std::result::Result<T, Failure>;

/// An exception that is not yet raised. Making one needs no interpreter.
pub struct Failure(pub PyErr);

pub fn invalid(cause: impl ToString) -> Failure {
    Failure(PyValueError::new_err(reworded(&cause.to_string())))
}

/// Only the first line is ours. Any others quote a file.
pub fn reworded(message: &str) -> String {
    let (own, quoted) = message.split_at(message.find('\n').unwrap_or(message.len()));
    let reword = |text: String, (flag, argument): &(&str, &str)| {
        // In the middle of a word, it is part of a file's name.
        text.replace(&format!(" {flag}"), &format!(" {argument}"))
    };
    let spaced = REWORDINGS.iter().fold(format!(" {own}"), reword);
    format!("{}{quoted}", &spaced[1..])
}

/// Python picks the subclass of `OSError` by the kind.
pub fn of_system(kind: io::ErrorKind, message: &str) -> Failure {
    Failure(io::Error::new(kind, reworded(message)).into())
}

impl From<life_core::Error> for Failure {
    fn from(error: life_core::Error) -> Self {
        match error {
            life_core::Error::MemoryLimit { .. } => Self(PyMemoryError::new_err(error.to_string())),
            life_core::Error::Threads(_) => Self(PyRuntimeError::new_err(error.to_string())),
            _ => invalid(error),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Universe(cause) => cause.into(),
            WriteError::Io(cause) => cause.into(),
            WriteError::TooLarge(_) => invalid(format!("{error}; macrocell (mc) has no limit")),
            _ => invalid(error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = in_full(&error);
        match error {
            Error::Core(cause) => cause.into(),
            Error::Io(cause) => cause.into(),
            Error::Write(cause) => cause.into(),
            Error::Parse { spot, .. } => {
                let arguments = (reworded(&message), spot.line(), spot.column());
                Self(ParseError::new_err(arguments))
            }
            Error::Read { source, .. } => match *source {
                ReadError::Io(cause) => of_system(cause.kind(), &message),
                ReadError::Memory(_) => Self(PyMemoryError::new_err(message)),
                _ => invalid(message),
            },
            _ => invalid(message),
        }
    }
}

impl From<life_files::Error> for Failure {
    fn from(error: life_files::Error) -> Self {
        let message = in_full(&error);
        match error {
            life_files::Error::App(cause) => cause.into(),
            life_files::Error::Unreadable { source: cause, .. }
            | life_files::Error::NoSuchSource { cause, .. } => of_system(cause.kind(), &message),
            _ => invalid(message),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

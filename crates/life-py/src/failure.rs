//! The libraries' errors as Python's exceptions, with advice in terms of the package's arguments.

use std::io;

use life_app::{Advice, Error, Message};
use life_files::formats;
use life_rle::{Cure, ReadError, WriteError};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(life._errors, ParseError);

pub type Result<T> = std::result::Result<T, Failure>;

/// An exception that is not yet raised. Making one needs no interpreter.
pub struct Failure(pub PyErr);

pub fn invalid(cause: impl ToString) -> Failure {
    Failure(PyValueError::new_err(cause.to_string()))
}

pub fn worded(message: impl Into<Message>) -> String {
    message.into().worded(words_for)
}

fn words_for(advice: &Advice) -> Option<String> {
    Some(match advice {
        Advice::File(Cure::ReadAs(choices)) => {
            let argument = |&format| format!("format='{}'", formats::name_of(format));
            let arguments: Vec<String> = choices.iter().map(argument).collect();
            format!("say so with {}", arguments.join(" or "))
        }
        Advice::File(Cure::GiveRule(Some(rule))) => format!("to use it, give rule='{rule}'"),
        Advice::File(Cure::GiveRule(None)) => "or else give rule=".into(),
        Advice::File(Cure::OpenAsRule) | Advice::GiveAsRule => "give a rule's path as rule=".into(),
        Advice::File(Cure::SupplyRuleFile) => "give its path as rule=".into(),
        Advice::ChooseOneRule | Advice::ChooseOneGrid => "change one with with_rule()".into(),
        Advice::GiveGridSize { wraps: true } => "give torus=(width, height)".into(),
        Advice::GiveGridSize { wraps: false } => "give grid=(width, height)".into(),
        Advice::TakeThePicturesSize => "grid=True or torus=True takes the picture's size".into(),
        Advice::LowerTheStates(1) => {
            "give a rule with more states or, if every cell but 0 is alive, an `array > 0`".into()
        }
        Advice::LowerTheStates(_) => "give a rule with more states".into(),
        Advice::TurnBy(degrees) => format!("use rot{degrees} in a source, or turn({degrees})"),
        Advice::DrawPartOf(_) => "choose a part with crop()".into(),
        Advice::DrawSmaller => {
            "use a smaller size= or cell_size=, or choose a part with view=".into()
        }
        Advice::SkipGenerations => "use fewer, with a larger every=".into(),
        Advice::UseMacrocell => "macrocell (mc) has no limit".into(),
        Advice::NameTheFormat => {
            "or name the format with format=; draw().save() writes pictures".into()
        }
        Advice::ListPatterns => "life.patterns() lists the built-in patterns".into(),
        Advice::PassAsText => "if it is RLE, give it to life.parse()".into(),
        Advice::GiveAsGenerations(word) => format!("to advance a pattern, use step({word})"),
        Advice::File(_) | Advice::GiveAsOutput(_) => return None,
    })
}

impl From<life_core::Error> for Failure {
    fn from(error: life_core::Error) -> Self {
        let message = worded(&error);
        match error {
            life_core::Error::MemoryLimit { .. } => Self(PyMemoryError::new_err(message)),
            life_core::Error::Threads(_) => Self(PyRuntimeError::new_err(message)),
            _ => invalid(message),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Universe(cause) => cause.into(),
            WriteError::Io(cause) => cause.into(),
            _ => invalid(worded(&error)),
        }
    }
}

/// Python picks the subclass of `OSError` by the kind.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = worded(&error);
        match error {
            Error::Core(cause) => cause.into(),
            Error::Io(cause) => cause.into(),
            Error::Write(cause) => cause.into(),
            Error::Parse { spot, .. } => {
                Self(ParseError::new_err((message, spot.line(), spot.column())))
            }
            Error::Read { source, .. } => match *source {
                ReadError::Io(cause) => io::Error::new(cause.kind(), message).into(),
                ReadError::Memory(_) => Self(PyMemoryError::new_err(message)),
                _ => invalid(message),
            },
            _ => invalid(message),
        }
    }
}

impl From<life_files::Error> for Failure {
    fn from(error: life_files::Error) -> Self {
        let message = worded(&error);
        match error {
            life_files::Error::App(cause) => cause.into(),
            life_files::Error::Unreadable { source, .. } => {
                io::Error::new(source.kind(), message).into()
            }
            life_files::Error::NoSuchSource(kind, _) => io::Error::new(kind, message).into(),
            _ => invalid(message),
        }
    }
}

impl From<life_find::Error> for Failure {
    fn from(error: life_find::Error) -> Self {
        use life_find::Error::{Core, InvalidTemplate, Io, Solver, WrongResult};
        match error {
            Core(cause) => cause.into(),
            Io(cause) => cause.into(),
            InvalidTemplate { line, column, .. } => Self(ParseError::new_err((
                format!("<template>:{error}"),
                line,
                column,
            ))),
            Solver { .. } | WrongResult => Self(PyRuntimeError::new_err(error.to_string())),
            _ => invalid(error),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

use std::io;

use life_app::{Advice, Message, in_full};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What was asked makes no sense, whatever the files hold.
    #[error("{}", .0.text)]
    Usage(Message),
    #[error("cannot read {name}")]
    Unreadable { name: String, source: io::Error },
    #[error("{}", .1.text)]
    NoSuchSource(io::ErrorKind, Message),
    #[error("{name}")]
    Apgcode {
        name: String,
        source: Box<life_core::Error>,
    },
    #[error(transparent)]
    App(#[from] life_app::Error),
}

impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Self {
        Self::App(error.into())
    }
}

impl Error {
    pub(crate) fn usage(text: String, advice: impl Into<Option<Advice>>) -> Self {
        Self::Usage(Message::new(text, advice))
    }
}

impl From<&Error> for Message {
    fn from(error: &Error) -> Self {
        match error {
            Error::Usage(message) | Error::NoSuchSource(_, message) => message.clone(),
            Error::App(cause) => cause.into(),
            _ => in_full(error).into(),
        }
    }
}

//! What a user is told. The advice is a value, since the command, the game, the page and Python each
//! have their own way to follow it.

use std::fmt::Display;

use life_core::Rect;
use life_rle::{Cure, Note, WriteError};

#[derive(Clone, Debug)]
pub enum Advice {
    File(Cure),
    ChooseOneRule,
    ChooseOneGrid,
    GiveGridSize {
        wraps: bool,
    },
    TakeThePicturesSize,
    /// The pattern has states past this one.
    LowerTheStates(u8),
    TurnBy(u16),
    DrawPartOf(Box<Rect>),
    DrawSmaller,
    SkipGenerations,
    UseMacrocell,
    NameTheFormat,
    ListPatterns,
    PassAsText,
    /// This word was taken for a source.
    GiveAsGenerations(String),
    GiveAsOutput(String),
    GiveAsRule,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub text: String,
    pub advice: Option<Advice>,
    /// The lines of a file that it is about.
    pub quote: Option<String>,
}

impl Message {
    pub fn new(text: impl Display, advice: impl Into<Option<Advice>>) -> Self {
        Self {
            text: text.to_string(),
            advice: advice.into(),
            quote: None,
        }
    }

    /// `words` gives none for advice that its front end has no way to follow.
    pub fn worded(&self, words: impl Fn(&Advice) -> Option<String>) -> String {
        let advice = self.advice.as_ref().and_then(words);
        let advice = advice.map(|words| format!("; {words}"));
        let quote = self.quote.as_ref().map(|lines| format!("\n{lines}"));
        [Some(self.text.clone()), advice, quote]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(text, None)
    }
}

impl From<Note> for Message {
    fn from(note: Note) -> Self {
        Self::new(note.text, note.cure.map(Advice::File))
    }
}

impl From<&life_core::Error> for Message {
    fn from(error: &life_core::Error) -> Self {
        match error {
            life_core::Error::NoSuchState { last, .. } => {
                Self::new(error, Advice::LowerTheStates(*last))
            }
            _ => Self::new(error, None),
        }
    }
}

impl From<&WriteError> for Message {
    fn from(error: &WriteError) -> Self {
        match error {
            WriteError::Universe(cause) => cause.into(),
            WriteError::TooLarge(_) => Self::new(error, Advice::UseMacrocell),
            _ => Self::new(error, None),
        }
    }
}

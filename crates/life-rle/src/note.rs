//! What a reader or a writer tells its user, with the cure as a value for each program to word.

use crate::Format;

/// What a user can do about an error or a [`Note`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cure {
    /// Choose one of these formats, with [`Reader::format`](crate::Reader::format).
    ReadAs(Vec<Format>),
    /// Give a rule, or this very one, with [`Reader::rule`](crate::Reader::rule).
    GiveRule(Option<String>),
    /// Read the file with [`Reader::read_rule`](crate::Reader::read_rule).
    OpenAsRule,
    /// Put the rule's file where the [finder](crate::Reader::rule_finder) looks.
    SupplyRuleFile,
}

/// Something to tell a user. It prints as its words, without the cure.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{text}")]
#[non_exhaustive]
pub struct Note {
    /// What is so.
    pub text: String,
    /// What can be done about it, if the words do not say.
    pub cure: Option<Cure>,
}

impl Note {
    /// A note that has a cure.
    pub fn with_cure(text: impl Into<String>, cure: Cure) -> Self {
        Self {
            text: text.into(),
            cure: Some(cure),
        }
    }
}

impl<T: Into<String>> From<T> for Note {
    fn from(text: T) -> Self {
        Self {
            text: text.into(),
            cure: None,
        }
    }
}

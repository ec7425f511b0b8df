use std::{fmt, io};

use nom::Offset;
use nom::error::{ErrorKind, ParseError};

use crate::{Cure, Format, text};

/// Why a file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Something is wrong with the text.
    #[error("{}:{}: {cause}", .spot.line, .spot.column)]
    #[non_exhaustive]
    Invalid {
        /// Where.
        spot: Spot,
        /// What is wrong.
        cause: String,
        /// What can be done about it, if the words do not say.
        cure: Option<Cure>,
    },
    /// The input is longer than the limit.
    #[error(
        "the input is past the limit of 1 GiB; only macrocell (.mc) files may be larger, up to \
         the memory limit"
    )]
    TooLong,
    /// The file is of a known kind that is not text, such as an image or an archive.
    #[error("it is {0}")]
    NotText(&'static str),
    /// The text that must be held at once, such as a picture, one line or the comments, needs too
    /// much memory.
    #[error(transparent)]
    Memory(life_core::Error),
    /// The gzip around the text cannot be unpacked.
    #[error("the gzip data is damaged or cut off")]
    Gzip(#[source] io::Error),
    /// The bytes cannot be had.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why a document cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file would be past the limit. Nothing was written.
    #[error("the pattern is too large for {0}, where it would take more than 1 GiB")]
    TooLarge(Format),
    /// The format cannot be written.
    #[error("{0} can only be read")]
    ReadOnly(Format),
    /// The cells do not fit their grid, or have no apgcode. Nothing was written.
    #[error(transparent)]
    Universe(#[from] life_core::Error),
    /// The bytes were not taken.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Some cells have states that the format cannot hold. Nothing was written.
    #[error(
        "{0} holds only dead and live cells, and this pattern has more states; RLE (.rle), macrocell (.mc) and CSV (.csv) hold them"
    )]
    States(Format),
    /// Empty space is alive in this generation only, and the format cannot say so. Nothing was
    /// written.
    #[error(
        "empty space is alive in this generation, which {0} can show only on a bounded grid; \
         write an even generation, or RLE (.rle)"
    )]
    LiveBackground(Format),
    /// The file is one that the document was read from, and it has something that would not be
    /// written. Nothing was written.
    #[error("the pattern was read from it, and it would lose {0}; write to another file")]
    Loss(&'static str),
}

/// A place in a text. It prints as two lines: the text around the place, and a caret under it.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("  | {before}{after}\n  | {}^", " ".repeat(before.chars().count()))]
pub struct Spot {
    line: usize,
    column: usize,
    before: Box<str>,
    after: Box<str>,
}

impl Spot {
    /// The characters to show on each side.
    const CONTEXT: usize = 36;

    fn new(whole: &str, offset: usize, earlier_lines: usize) -> Self {
        let (before, after) = whole.split_at(offset);
        let (earlier, before) =
            before.split_at(before.rfind(['\n', '\r']).map_or(0, |end| end + 1));
        let shown = before
            .char_indices()
            .rev()
            .take(Self::CONTEXT)
            .last()
            .map_or(0, |(start, _)| start);
        let after = text::split_line(after).0;
        Self {
            line: earlier_lines + text::lines(earlier).count() + 1,
            column: before.chars().count() + 1,
            before: text::printable(&before[shown..]).collect(),
            after: text::printable(after).take(Self::CONTEXT).collect(),
        }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// What a parser found wrong, at the start of a slice of its input.
#[derive(Debug)]
pub(crate) struct Fault<'a> {
    at: &'a str,
    cause: String,
    /// Boxed, since every parser returns a fault by value.
    cure: Option<Box<Cure>>,
}

pub(crate) type Parsed<'a, T> = nom::IResult<&'a str, T, Fault<'a>>;

impl<'a> Fault<'a> {
    pub fn new(at: &'a str, cause: impl fmt::Display) -> Self {
        Self {
            at,
            cause: cause.to_string(),
            cure: None,
        }
    }

    pub fn with_cure(self, cure: impl Into<Option<Cure>>) -> Self {
        let cure = cure.into().map(Box::new);
        Self { cure, ..self }
    }

    pub fn read_as(self, formats: &[Format]) -> Self {
        self.with_cure(Cure::ReadAs(formats.into()))
    }

    /// The first character of `at` is not one of the `expected`.
    pub fn unexpected(at: &'a str, expected: &str) -> Self {
        let found = match at.chars().next() {
            None | Some('\n' | '\r') => "end of the line".into(),
            Some(char::REPLACEMENT_CHARACTER) => "byte that is not UTF-8".into(),
            Some(symbol) => format!("{symbol:?}"),
        };
        Self::new(at, format!("unexpected {found}; expected {expected}"))
    }

    /// The same cause at another place, for text that was put together from pieces.
    pub fn moved_to(self, at: &str) -> Fault<'_> {
        Fault {
            at,
            cause: self.cause,
            cure: self.cure,
        }
    }

    /// The same fault if it is in `text`, and otherwise its cause at the start of that.
    pub fn kept_within(self, text: &str) -> Fault<'_> {
        let offset = self.at.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        self.moved_to(text.get(offset..).unwrap_or(text))
    }

    /// `whole` is the text that was parsed, and came after `earlier_lines` in its file.
    pub fn locate(self, whole: &str, earlier_lines: usize) -> ReadError {
        ReadError::Invalid {
            spot: Spot::new(whole, whole.offset(self.at), earlier_lines),
            cause: text::printable(&self.cause).collect(),
            cure: self.cure.map(|cure| *cure),
        }
    }
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    /// Parsers name what they expected with [`crate::parsers::expect`], so that backtracking
    /// allocates nothing.
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        Self {
            at,
            cause: String::new(),
            cure: None,
        }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl<'a> From<nom::Err<Fault<'a>>> for Fault<'a> {
    fn from(error: nom::Err<Self>) -> Self {
        match error {
            nom::Err::Error(fault) | nom::Err::Failure(fault) => fault,
            nom::Err::Incomplete(_) => unreachable!("only parsers of complete input are used"),
        }
    }
}

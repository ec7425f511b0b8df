//! Cutting a row into its cells.

use std::collections::VecDeque;

use csv::{ReaderBuilder, Terminator};

use crate::error::Fault;
use crate::text;

/// These are dead beside anything.
pub const DEAD: &str = ".-_·∙⋅░";
/// These are dead beside a live symbol, and alive beside one of [`DEAD`].
pub const HOLLOW: &str = "0bB□⬜◻▫☐○◦⚪";

pub fn is_dead(symbol: char) -> bool {
    DEAD.contains(symbol) || HOLLOW.contains(symbol)
}

/// Makes the character before it an emoji or not, and is no cell of its own.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
/// A row of a matrix may have line ends in it, but no text has this byte.
const END_OF_ROW: u8 = 0xff;

/// What one place of a row holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Blank,
    Symbol(char),
    /// A whole number past 9.
    Number(u16),
    /// Several characters that mean no one cell.
    Word,
}

impl Cell {
    /// Programs spell a number in many ways, such as `1`, `1.0` and `True`.
    #[inline]
    pub fn of(field: &str) -> Self {
        if let [byte @ b'*'..=b'Z'] = *field.as_bytes() {
            return Self::Symbol(byte.into());
        }
        let is_padding = |symbol| {
            matches!(symbol, '"' | '\'' | '[')
                || text::is_space(symbol)
                || VARIATION_SELECTORS.contains(&symbol)
        };
        let field = field.trim_matches(is_padding);
        let mut symbols = field.chars();
        let number = match (symbols.next(), symbols.next()) {
            (None, _) => return Self::Blank,
            (Some(symbol), None) => return Self::Symbol(symbol),
            _ if field.eq_ignore_ascii_case("false") => 0.0,
            _ if field.eq_ignore_ascii_case("true") => 1.0,
            // Such as `010`, which is a row of its own.
            (Some('0'), _) if field.parse::<u64>().is_ok() => return Self::Word,
            _ => field.parse().unwrap_or(f64::NAN),
        };
        match number as u16 {
            whole if f64::from(whole) != number => Self::Word,
            digit @ ..10 => Self::Symbol((b'0' + digit as u8).into()),
            whole => Self::Number(whole),
        }
    }

    pub fn symbol(self) -> Option<char> {
        match self {
            Self::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }

    pub fn number(self) -> Option<u32> {
        match self {
            Self::Symbol(symbol) => symbol.to_digit(10),
            Self::Number(number) => Some(number.into()),
            Self::Blank | Self::Word => None,
        }
    }
}

/// What parts the fields of `row`. Any run of spaces is given as one, and boxes such as `[X][ ]` as
/// `]`.
pub fn separator_of(row: &str) -> Option<char> {
    let mut marks = [';', ',', '|', ']', '\t'].into_iter();
    let mark = marks.find(|&mark| text::trim(row).contains(mark));
    mark.or(text::trim(row).contains(text::is_space).then_some(' '))
}

/// Cuts rows at one separator. With none, each character is a cell.
pub struct Cutter {
    separator: Option<char>,
    /// It takes a while to make, and most boards need none.
    reader: Option<csv::Reader<VecDeque<u8>>>,
}

impl Cutter {
    pub fn new(separator: Option<char>) -> Self {
        Self {
            separator,
            reader: None,
        }
    }

    /// Calls `visit` on each cell of `row`, with the text from there on.
    #[inline]
    pub fn try_for_each<'a>(
        &mut self,
        row: &'a str,
        mut visit: impl FnMut(Cell, &'a str) -> Result<(), Fault<'a>>,
    ) -> Result<(), Fault<'a>> {
        let (row, separator) = match self.separator {
            None => {
                let mut symbols = row.matches(|symbol| !VARIATION_SELECTORS.contains(&symbol));
                let cell_of = |at: &str| {
                    at.chars()
                        .find(|&one| !text::is_space(one))
                        .map_or(Cell::Blank, Cell::Symbol)
                };
                return symbols.try_for_each(|at| visit(cell_of(at), at));
            }
            Some(' ') => {
                let mut fields = row.split(text::is_space).filter(|field| !field.is_empty());
                return fields.try_for_each(|field| visit(Cell::of(field), field));
            }
            Some(']') => (text::trim(row).trim_end_matches(']'), ']'),
            Some(separator) => (row, separator),
        };
        if row.is_empty() {
            return Ok(());
        }
        let reader = self.reader.get_or_insert_with(|| {
            ReaderBuilder::new()
                .delimiter(separator as u8)
                .terminator(Terminator::Any(END_OF_ROW))
                .has_headers(false)
                .flexible(true)
                .from_reader(VecDeque::new())
        });
        reader.get_mut().extend(row.as_bytes());
        reader.get_mut().push_back(END_OF_ROW);
        let Some(Ok(record)) = reader.records().next() else {
            return Err(Fault::new(row, "a quote in this row is not closed"));
        };
        // The record has no places of its own for an error to point at.
        let places = row.split([separator]).map(str::trim_ascii_start);
        let mut fields = record.iter().zip(places);
        fields.try_for_each(|(field, at)| visit(Cell::of(field), at))
    }
}

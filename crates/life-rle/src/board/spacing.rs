//! What the spaces of a picture mean: indentation, separators or dead cells.

use super::rows::Rows;
use super::symbols::Symbols;
use crate::error::Fault;
use crate::{Format, text};

const UNCLEAR: &str = "these spaces may be indentation or dead cells";

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// Each character is a cell, and indentation means nothing.
    Bare,
    Separated(char),
    /// Spaces are dead cells. After `indent` characters, every `stride`-th is a cell.
    Columns {
        indent: usize,
        stride: usize,
    },
}

impl Spacing {
    pub fn separator(self) -> Option<char> {
        match self {
            Self::Separated(separator) => Some(separator),
            _ => None,
        }
    }
}

fn indent_of(row: &str) -> usize {
    row.chars().take_while(|&one| text::is_space(one)).count()
}

/// Where no row has two live cells, tabs look like indentation. But that has no tabs after it, and
/// in a spreadsheet every row has the same number. A program may print a space in each empty field.
fn is_one_column_of_a_spreadsheet(rows: &Rows) -> bool {
    let lines = || rows.all().filter(|row| !row.is_empty());
    let mut tabs = lines().map(|row| row.matches('\t').count());
    let first = tabs.next();
    let has_empty_fields =
        || lines().any(|row| row.ends_with('\t')) && !lines().any(|row| row.contains(' '));
    let has_full_fields =
        || lines().all(|row| row.split('\t').all(|field| field.chars().count() == 1));
    first > Some(1)
        && tabs.all(|count| Some(count) == first)
        && (has_empty_fields() || has_full_fields())
}

/// `format` is the one that the user named, if any.
pub fn spacing_of<'a>(
    rows: &Rows<'a>,
    symbols: &Symbols,
    format: Option<Format>,
) -> Result<Spacing, Fault<'a>> {
    let first = rows.filled().next().expect("there are rows");
    let uneven = rows.filled().find(|row| indent_of(row) != indent_of(first));
    // Spaces only part the numbers of states.
    let has_all_cells = symbols.dead.is_some()
        || rows.is_table()
        || rows.separator().is_some()
            && rows.is_digits(first)
            && first.contains(|digit| matches!(digit, '2'..='9'));
    let width = first.chars().count();
    let is_whole = |row: &str| row.is_empty() || row.chars().count() == width;
    let is_rectangle = || rows.all().all(is_whole);
    let has_blank_rows = || rows.all().filter(|row| !row.is_empty()).ne(rows.filled());
    let has_side_margins = || first.starts_with(' ') && first.ends_with(' ');
    let has_margins = || (has_blank_rows() || has_side_margins()) && is_rectangle();
    // What seems to be the dead symbol may be a border, or a live 0, if it is beside no other.
    let is_mixed = |row: &str| match symbols.dead {
        None | Some('.') => true,
        Some(dead) => row.contains(dead) && !text::trim(row).trim_matches(dead).is_empty(),
    };
    let separator = match (rows.separator(), uneven) {
        (None, _) if symbols.dead.is_none() && is_one_column_of_a_spreadsheet(rows) => {
            return Ok(Spacing::Separated('\t'));
        }
        (None, Some(row)) if !rows.filled().any(is_mixed) => {
            let cause = format!("{UNCLEAR}; draw the picture in `.` and `O`, with no border");
            return Err(Fault::new(row, cause));
        }
        (None, _) if has_all_cells => return Ok(Spacing::Bare),
        (None, None) if !has_margins() => return Ok(Spacing::Bare),
        (None, _) if rows.filled().any(|row| row.starts_with('\t')) => {
            return Ok(Spacing::Separated('\t'));
        }
        (Some(mark), _) if mark != ' ' || has_all_cells => return Ok(Spacing::Separated(mark)),
        (separator, _) => separator,
    };

    let least = rows.filled().map(indent_of).min();
    let indent = least.filter(|_| !is_rectangle()).unwrap_or(0);
    let gap = 1 - indent_of(first) % 2;
    let is_spaced_out = |row: &str| row.chars().skip(gap).step_by(2).all(text::is_space);
    let may_be_separated = separator.is_some() && rows.filled().all(is_spaced_out);
    // As a string in a program is: its first line after the quote, and the others under that.
    let is_hanging = separator.is_none() && rows.filled().skip(1).all(|row| indent_of(row) > width);
    match (format, uneven) {
        (Some(Format::Csv), _) if may_be_separated => Ok(Spacing::Columns {
            indent: indent + (indent_of(first) - indent) % 2,
            stride: 2,
        }),
        (None, _) if may_be_separated => Err(Fault::new(
            text::trim(first),
            "these spaces may be dead cells, as in plaintext, or only part the cells, as in CSV",
        )
        .read_as(&[Format::Plaintext, Format::Csv])),
        (None, Some(row)) if is_hanging => {
            let cause = format!("{UNCLEAR}; take them out, unless they are cells of plaintext");
            Err(Fault::new(row, cause).read_as(&[Format::Plaintext]))
        }
        _ => Ok(Spacing::Columns { indent, stride: 1 }),
    }
}

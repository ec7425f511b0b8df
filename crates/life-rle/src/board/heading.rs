//! What may stand above a board: comments, titles, the names of its columns, and its size.

use std::collections::BTreeSet;
use std::iter::once;

use super::fields::Cell;
use crate::text;

/// More of a line than this is not needed to tell a title from a row.
const SNIFFED_CHARACTERS: usize = 256;

/// The parts of a line between any separators.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|one| matches!(one, ',' | ';' | '|' | '"' | '\'' | '[' | ']') || text::is_space(one))
        .filter(|word| !word.is_empty())
}

/// Whether each word is a number that a cell's state can be.
pub fn is_states(line: &str, last_state: u32) -> bool {
    words(line).all(|word| Cell::of(word).number().is_some_and(|n| n <= last_state))
}

/// Whether a line has words, so that it cannot be a row, even one with a stray character.
pub fn is_title(line: &str, last_state: u32) -> bool {
    let start = &line[..line.floor_char_boundary(SNIFFED_CHARACTERS)];
    let letters = start.chars().filter(|symbol| symbol.is_alphabetic());
    let letters: BTreeSet<char> = letters.flat_map(char::to_lowercase).collect();
    let strange = letters.iter().filter(|&&letter| !"ox".contains(letter));
    let has_words = letters.len() >= 3 || strange.count() >= 2 || x_column(line).is_some();
    let has_label = !letters.is_empty() && start.contains(['=', ':']);
    // A period, such as `p2`.
    let is_code = line.strip_prefix(['P', 'p']).and_then(size_in).is_some();
    let is_lettered_row = last_state > 1 && !start.contains(char::is_lowercase);
    has_label || (has_words || is_code) && !is_lettered_row && !is_states(line, u32::MAX)
}

/// Whether a line that starts with `#` is a comment even where `#` is the live symbol.
pub fn is_worded_comment(line: &str) -> bool {
    let tagged = &line[1..];
    let (tag, rest) = tagged.split_once(text::is_space).unwrap_or((tagged, ""));
    let is_ruled = ruled_with(rest).is_some_and(|symbol| symbol != '#');
    let has_text =
        is_ruled || rest.contains(|symbol: char| symbol.is_alphanumeric() && symbol != '0');
    ["C", "D", "N", "O", "P", "R"].contains(&tag)
        || tag.is_empty() && has_text
        || is_title(tagged, 1)
}

/// The one character of a line that repeats it at least three times.
pub fn ruled_with(line: &str) -> Option<char> {
    let first = line.chars().nth(2)?;
    line.chars().all(|symbol| symbol == first).then_some(first)
}

/// If `line` names the columns of a table and is none of its `rows`, whether each of those starts
/// with its number, as pandas and R write them.
pub fn names_columns<'a>(
    line: &str,
    rows: impl Iterator<Item = &'a str> + Clone,
    last_state: u32,
) -> Option<bool> {
    let next = rows.clone().next()?;
    let counts_from = |first: usize| {
        let numbers = words(line).map(|name| name.trim_start_matches(char::is_alphabetic).parse());
        numbers.zip(first..).all(|(name, due)| name == Ok(due))
    };
    let (width, first) = (words(line).count(), words(line).next());
    let are_distinct = counts_from(0) || words(line).any(|name| Some(name) != first);
    let unquoted = line.trim_start_matches("\"\"");
    let is_printed = line.starts_with(' ') && counts_from(0) && !next.starts_with(' ');
    let is_as_in_r = counts_from(1) && are_numbered_from(1, rows.clone());
    let is_a_row = may_be_a_row(line, rows.clone(), last_state) && !is_as_in_r;
    if are_distinct && !is_a_row && (unquoted.starts_with([',', ';', '\t']) || is_printed) {
        let index = rows.map(|row| split_index(row).0.trim_matches('"').parse::<f64>().ok());
        if once(None).chain(index).is_sorted_by(|one, next| one < next) {
            return Some(true);
        }
    }
    let is_no_row = width > 2 && !is_states(line, last_state) && words(next).count() > 1;
    // Such as `#`, `True` or `1.0`.
    let other_cells = words(next).filter(|word| word.parse::<i128>().is_err());
    let is_unlike_next = other_cells.count() == width && (width > 1 || is_states(next, 1));
    let is_header = counts_from(0) && (is_no_row || is_unlike_next) || counts_from(1) && is_no_row;
    is_header.then_some(false)
}

/// A spreadsheet of states with no 0 in it has blanks for its dead cells, so a line of states that
/// starts with a blank need not be a header.
pub fn may_be_a_row<'a>(
    line: &str,
    mut rows: impl Iterator<Item = &'a str>,
    last_state: u32,
) -> bool {
    let has_zero = |row: &str| words(row).any(|word| Cell::of(word).number() == Some(0));
    is_states(line, last_state) && !has_zero(line) && !rows.any(has_zero)
}

/// Whether each of `rows` starts with its own number.
pub fn are_numbered_from<'a>(first: usize, rows: impl Iterator<Item = &'a str>) -> bool {
    let starts = rows.map(|row| split_index(row).0.trim_matches('"').parse());
    starts.zip(first..).all(|(start, row)| start == Ok(row))
}

/// The number that a row starts with, and its cells.
pub fn split_index(row: &str) -> (&str, &str) {
    let row = row.trim_start_matches(' ');
    row.split_once([',', ';', '\t', ' ']).unwrap_or_default()
}

/// Which of a list's two columns is x, if `line` names them.
pub fn x_column(line: &str) -> Option<usize> {
    let start = line[..line.floor_char_boundary(SNIFFED_CHARACTERS)].to_lowercase();
    let words = start.split(|symbol: char| !symbol.is_alphanumeric());
    let words: Vec<&str> = words
        .filter(|word| !["", "index", "and"].contains(word))
        .collect();
    words.windows(2).find_map(|pair| match pair {
        ["x" | "c" | "col" | "column", "y" | "r" | "row"] => Some(0),
        ["y" | "r" | "row", "x" | "c" | "col" | "column"] => Some(1),
        _ => None,
    })
}

/// The numbers of a line that may be a size: `8`, `4 8`, `4x8`, or two sides and a number of
/// generations.
pub fn size_in(line: &str) -> Option<Vec<u128>> {
    let parts = line.split(|symbol| ",;xX×".contains(symbol) || text::is_space(symbol));
    let number = |part: &str| {
        let number: u32 = part.parse().ok()?;
        (!part.starts_with(['0', '+'])).then_some(number.into())
    };
    let parts = parts.filter(|part| !part.is_empty());
    let numbers = parts.take(4).map(number).collect::<Option<Vec<_>>>()?;
    let starts_with_a_blank = text::trim_start(line).starts_with([',', ';', '|']);
    ((1..=3).contains(&numbers.len()) && !starts_with_a_blank).then_some(numbers)
}

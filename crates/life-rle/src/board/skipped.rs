//! Making sure that no row was taken for a title or a comment because it has words on it.

use super::fields::Cell;
use super::heading::{size_in, words};
use super::rows::Rows;
use super::symbols::Symbols;
use crate::error::Fault;
use crate::rle;

const CAUSE: &str =
    "this line has both cells and words; take the words out of a row, or start a title with `!`";

pub fn check_picture<'a>(
    rows: &Rows<'a>,
    symbols: &Symbols,
    width: usize,
) -> Result<(), Fault<'a>> {
    let separator = rows.separator();
    let is_spreadsheet = matches!(separator, Some(',' | ';'));
    let is_cell = |symbol| symbols.state_of(Cell::Symbol(symbol)).is_some();
    let is_alive = |symbol| is_cell(symbol) && Some(symbol) != symbols.dead;
    // A spreadsheet writes a failed cell as `#N/A`.
    let may_be_row = |line: &&str| match line.chars().next() {
        Some('#') => is_cell('#') || is_spreadsheet && !line.starts_with("# "),
        mark => mark != Some('!') && size_in(line).is_none() && !rle::is_header(line),
    };
    let has_row = |line: &&str| {
        // As in `*** Glider ***`.
        let is_ornament = |word: &str| {
            !word.contains(char::is_alphanumeric) && words(line).next() == words(line).last()
        };
        let mut cells = words(line).filter(|word| word.chars().all(is_cell) && !is_ornament(word));
        if separator.is_some() {
            let has_blanks = is_spreadsheet && symbols.dead.is_none();
            let fewest = if has_blanks {
                1
            } else {
                width.div_ceil(2).max(2)
            };
            return cells.filter(|word| word.chars().count() == 1).count() >= fewest;
        }
        // As in `Generation 100`.
        let is_count = |word: &str| size_in(word).is_some() && !line.starts_with(word);
        cells.any(|word| {
            let has_dead_cell = symbols
                .dead
                .is_some_and(|dead| dead != '0' && word.contains(dead));
            word.contains(is_alive)
                && !is_count(word)
                && (word.chars().count() == width.max(2) || has_dead_cell)
        })
    };
    let row = rows.skipped_lines().filter(may_be_row).find(has_row);
    row.map_or(Ok(()), |line| Err(Fault::new(line, CAUSE)))
}

pub fn check_list<'a>(rows: &Rows<'a>) -> Result<(), Fault<'a>> {
    let has_pair = |line: &&str| {
        let are_numbers: Vec<bool> = words(line)
            .take(3)
            .map(|word| word.parse::<i128>().is_ok())
            .collect();
        let has_two_fields = are_numbers.len() == 2 && line.contains([',', ';']);
        size_in(line).is_none()
            && (are_numbers.starts_with(&[true; 2])
                || has_two_fields && are_numbers.contains(&true))
    };
    rows.titles()
        .find(has_pair)
        .map_or(Ok(()), |line| Err(Fault::new(line, CAUSE)))
}

//! A list of live cells: `x y`, `x,y` or `(x, y)`.

use std::collections::HashSet;

use super::heading::{self, is_states, size_in, words};
use super::rows::Rows;
use super::{fields, skipped};
use crate::error::Fault;
use crate::settings::Settings;
use crate::{Document, Format, parsers, text};

/// Whether the rows are pairs of numbers, and no board. Pairs of states are a board if one comes
/// twice, and a list if it says so. Otherwise there is no telling.
pub fn is_list<'a>(rows: &Rows<'a>) -> Result<bool, Fault<'a>> {
    let is_pair = |row: &str| read_pair(row).is_ok();
    let is_states = |row: &str| is_states(row, rows.last_state);
    // The first two rows may be a size.
    let top: Vec<&str> = rows.filled().take(3).collect();
    let last = top[top.len() - 1];
    let are_pairs = is_pair(last) && (!is_states(last) || rows.filled().skip(2).all(is_pair));
    // A list with a fault in it, which its reader can point at.
    let is_damaged = top.len() == 3 && is_pair(top[1]) && !is_states(top[1]);
    if !(are_pairs || is_damaged && !rows.is_digits(last) && last.contains(char::is_numeric)) {
        return Ok(false);
    }
    let size_of = |row: &&str| size_in(row).filter(|_| !is_states(row) || !is_pair(row));
    let sizes: Vec<_> = top.iter().take(2).map_while(size_of).collect();
    let height = (rows.filled().count() - sizes.len()) as u128;
    let has_size = sizes.concat().contains(&height);
    let pairs = || rows.filled().skip(if has_size { sizes.len() } else { 0 });
    if x_column(rows).is_some() || rows.opening() == Some('(') || !pairs().all(is_states) {
        return Ok(true);
    }
    let mut seen = HashSet::new();
    let is_new = |row| read_pair(row).is_ok_and(|pair| seen.insert(pair));
    if rows.column_names.is_some() || !pairs().all(is_new) {
        return Ok(false);
    }
    let board = if rows.matrix.is_some() {
        Format::Json
    } else {
        Format::Csv
    };
    let cause =
        "this has two readings: a board of two columns, or a list of the x and y of each cell";
    Err(Fault::new(text::trim_start(top[0]), cause).read_as(&[board, Format::List]))
}

/// A table whose header names x and y is no board, though its numbers may all be states.
pub fn check_for_more_columns<'a>(rows: &Rows<'a>) -> Result<(), Fault<'a>> {
    let width = rows.filled().next().map_or(0, |row| words(row).count());
    let names_them = |line: &&str| {
        let is_one_word = |name: &str| name.chars().all(|one| one.is_alphanumeric() || one == '_');
        width > 2
            && words(line).count() == width
            && words(line).all(is_one_word)
            && fields::separator_of(line) == rows.separator()
            && heading::x_column(line).is_some()
    };
    let cause = "a list of cells has only x and y; take out the other columns, and any dead cells";
    let header = text::filled_lines(rows.heading).last().filter(names_them);
    header.map_or(Ok(()), |line| Err(Fault::new(line, cause)))
}

/// Whether it is a list with no cells, as one is written.
pub fn is_only_a_header(whole: &str) -> bool {
    text::trim(whole).eq_ignore_ascii_case("x,y")
}

pub fn read<'a>(
    rows: &Rows<'a>,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    let named_x = x_column(rows);
    let x = named_x.unwrap_or(0);
    skipped::check_list(rows)?;
    let size_lines = count_size_lines(rows, settings)?;
    let mut builder = settings.builder();
    for row in rows.filled().skip(size_lines) {
        let pair = read_pair(row)?;
        builder
            .add_bits(pair[x], pair[1 - x], 1)
            .map_err(|error| Fault::new(row, error))?;
    }
    document.pattern = builder.build();
    // The cells of a board that has a size are counted from its corner.
    let cells = document.pattern.bounds();
    let is_from_corner = cells.is_none_or(|cells| cells.x().min(cells.y()) >= 0);
    for line in rows.filled().take(size_lines) {
        document.add_comment(text::trim(line));
    }
    for line in text::lines(rows.heading).chain(rows.filled().take(size_lines)) {
        if let Some(size) = size_in(line).filter(|size| size.len() == 2 && is_from_corner) {
            document.frame = Some([size[x], size[1 - x]]);
        }
    }
    if named_x.is_none() {
        // That is how pandas names two columns.
        if rows.filled().next().map(text::trim) == Some("0,1") {
            document.add_note("`0,1` was read as a cell; if it is a header, change it to `x,y`");
        }
        document.add_note(
            "read as a list of cells with x first, and y downward; \
             if the row is first, put `row,col` above the list",
        );
    }
    Ok(())
}

/// Which column is x, if the heading says.
fn x_column(rows: &Rows) -> Option<usize> {
    text::lines(rows.heading)
        .filter_map(heading::x_column)
        .last()
}

/// How many of the first rows give the size of the board, or the number of cells.
fn count_size_lines<'a>(rows: &Rows<'a>, settings: &Settings) -> Result<usize, Fault<'a>> {
    let top: Vec<&str> = rows.filled().take(3).map(text::trim).collect();
    let is_size = |row| rows.may_be_size(row);
    let (first, second) = match top[..] {
        [first, second, _] if is_size(first) && is_size(second) && read_pair(second).is_err() => {
            return Ok(2);
        }
        [first, second, ..] if is_size(first) => (first, second),
        _ => return Ok(0),
    };
    let Ok([width, height]) = read_pair(first) else {
        return Ok(1);
    };
    let is_inside = |row| {
        read_pair(row).is_ok_and(|[x, y]| (0..width).contains(&x) && (0..height).contains(&y))
    };
    let is_cell = settings.format.is_some() || x_column(rows).is_some();
    if is_cell || !rows.filled().skip(1).all(is_inside) {
        return Ok(0);
    }
    if fields::separator_of(first) != fields::separator_of(second) {
        return Ok(1);
    }
    let cause = format!(
        "this may be a cell of a list, or the size of the board; for that, write `{width}x{height}`"
    );
    Err(Fault::new(first, cause).read_as(&[Format::List]))
}

fn read_pair(row: &str) -> Result<[i128; 2], Fault<'_>> {
    let not_a_pair = || Fault::new(text::trim_start(row), "expected two whole numbers, x and y");
    let mut words = words(row);
    let mut number = || {
        let word = words.next().ok_or_else(not_a_pair)?;
        match (parsers::coordinate(word), word.parse::<f64>()) {
            (Ok(("", number)), _) => Ok(number),
            (Err(nom::Err::Failure(past_the_limit)), _) => Err(past_the_limit),
            // NumPy saves whole numbers as floats, which are exact up to 2^53.
            (_, Ok(number)) if number.fract() == 0.0 && number.abs() < 2f64.powi(53) => {
                Ok(number as i128)
            }
            _ => Err(not_a_pair()),
        }
    };
    let pair = [number()?, number()?];
    // An empty field is a dead cell of a spreadsheet.
    let has_blank = row.starts_with([',', ';']) || row.contains(",,") || row.contains(";;");
    match words.next() {
        Some(more) => Err(Fault::unexpected(more, "the end of the line")),
        None if has_blank || row.contains(['|', ']']) => Err(not_a_pair()),
        None => Ok(pair),
    }
}

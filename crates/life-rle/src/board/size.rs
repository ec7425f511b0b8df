//! The lines of numbers above a picture: its size, and perhaps a number of generations.

use nom::Offset;

use super::heading::{is_states, size_in, words};
use super::rows::{MOST_SIZES, Rows};
use crate::error::Fault;
use crate::{Document, text};

const WRAPPED: &str = "there are this many cells, but the rows have another length; \
    if they are wrapped, give each a line of its own";
const DOUBTFUL: &str = "this is not the picture's size, and may be a row that is too short or \
    damaged; start it with `!`, or mend it";

/// Takes the lines of numbers from the top, unless they have the form of a row.
pub fn take<'a>(rows: &mut Rows<'a>) -> Vec<&'a str> {
    let mut lines = Vec::new();
    while let [line, _] = rows.filled().take(2).collect::<Vec<_>>()[..]
        && rows.may_be_size(line)
        && lines.len() < MOST_SIZES
        && !(rows.is_digits(line) && has_form_of_a_row(line, rows))
    {
        lines.push(text::trim(line));
        let below = text::split_line(&rows.body[rows.body.offset(line)..]).1;
        rows.start = rows.body.offset(below);
    }
    lines
}

fn has_form_of_a_row(line: &str, rows: &Rows) -> bool {
    let form = |line: &str| match (line.matches([',', ';', '\t']).count(), words(line).count()) {
        (0, 1) => [0, text::trim(line).len()],
        (marks, words) => [words.max(marks + 1), 0],
    };
    let mut others = rows.filled().skip(MOST_SIZES).chain(rows.filled().last());
    let may_be_numbers = |row: &str| {
        rows.last_state > 1 || row.contains(['0', '1']) || !(1..=2).contains(&words(row).count())
    };
    // Spaces are then the dead cells.
    let has_only_ones = || {
        rows.filled()
            .all(|row| row.trim_matches(['1', ' ']).is_empty())
    };
    others.any(|row| form(row) == form(line) && may_be_numbers(row)) || has_only_ones()
}

/// A size that is not the picture's may be that of a larger board, unless it could be a row.
pub fn check<'a>(lines: &[&'a str], rows: &Rows, document: &mut Document) -> Result<(), Fault<'a>> {
    lines.iter().for_each(|line| document.add_comment(line));
    let [width, height] = document.frame.unwrap_or_default();
    let numbers = lines.iter().filter_map(|line| size_in(line));
    let stated: Vec<u128> = numbers.flatten().collect();
    let is_stated = |size: &[u128]| stated.windows(size.len()).any(|part| part == size);
    let has_side = stated.len() == 1 && (is_stated(&[width]) || is_stated(&[height]));
    if stated.is_empty() || has_side || is_stated(&[width, height]) || is_stated(&[height, width]) {
        return Ok(());
    }
    let is_area = |pair: &[u128]| pair[0] * pair[1] == width * height;
    if stated.windows(2).any(is_area) {
        return Err(Fault::new(lines[0], WRAPPED));
    }
    let has_digits = rows.filled().any(|row| rows.is_digits(row));
    for line in lines.iter().filter(|_| has_digits) {
        let is_bare =
            words(line).count() == 1 && rows.separator().is_none() && rows.is_digits(line);
        if is_bare || is_states(line, rows.last_state) || has_form_of_a_row(line, rows) {
            return Err(Fault::new(line, DOUBTFUL));
        }
    }
    let stated = lines.join(" ");
    document.add_note(format!(
        "the picture is {width}x{height}, and not `{stated}` as the line above it says"
    ));
    Ok(())
}

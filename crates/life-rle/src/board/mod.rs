//! The boards that people type, and that their own programs print: a picture, which is bare, has
//! separators or is in brackets; or a list of cells. Plaintext is one of these.
//!
//! Most have no standard, so each is told by its looks. What has two readings is refused with both
//! named, and a line is skipped only if it cannot be a damaged row.

mod fields;
mod heading;
mod list;
mod matrix;
mod picture;
mod rows;
mod size;
mod skipped;
mod spacing;
mod symbols;

use nom::Offset;
pub use picture::draw_row;
use rows::Rows;

use crate::error::Fault;
use crate::parsers::is_rle_header;
use crate::settings::Settings;
use crate::states::States;
use crate::{Document, Format, rle, rule_comment, text};

pub fn format_of<'a>(whole: &'a str, settings: &Settings) -> Result<Format, Fault<'a>> {
    if list::is_only_a_header(whole) {
        return Ok(Format::List);
    }
    let states = rule_comment::find(whole).map_or(settings.default_states(), |_| States::Many(255));
    let rows = Rows::find(whole, last_of(states), settings.memory)?;
    Ok(match rows.matrix {
        _ if list::is_list(&rows).unwrap_or(false) => Format::List,
        Some(_) => Format::Json,
        None if rows.separator().is_some() => Format::Csv,
        None => Format::Plaintext,
    })
}

pub fn read<'a>(
    whole: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    if list::is_only_a_header(whole) {
        return Ok(());
    }
    let states = rule_comment::obey(whole, document, settings)?;
    let rows = Rows::find(whole, last_of(states), settings.memory)?;
    let first = rows.filled().next().expect("there are rows");
    if first.contains('$') && first.contains('o') && rle::is_plain_runs(first) {
        return Err(missing_header(rows.heading, first));
    }
    let name_of_matrix = text::trim(&whole[rows.heading.len()..whole.offset(rows.body)]);
    let body = whole.offset(first)..whole.offset(rows.filled().last().unwrap_or(first));
    let is_among_rows = |line| body.contains(&whole.offset(line));
    if rows.column_names.is_some() || !name_of_matrix.is_empty() {
        document.unread = Some("the names that it gives the board or its columns");
    } else if rows.skipped_lines().any(is_among_rows) {
        document.unread = Some("the comment that parts its rows");
    }
    if rows.column_names.is_none() && first.starts_with("0,1,2") && !body.is_empty() {
        document.add_note("the first row was read as states; if it is a header, put `!` before it");
    }
    let may_be_a_row = |line| heading::may_be_a_row(line, rows.filled(), rows.last_state);
    if rows.column_names.is_some_and(may_be_a_row) {
        document.add_note("the first row and column were read as a header and an index");
    }
    let has_three_rows = rows.filled().nth(2).is_some();
    if rows.last_state > 1 && has_three_rows && heading::are_numbered_from(0, rows.filled()) {
        document.add_note("the first column was read as states; if it is an index, take it out");
    }
    rule_comment::keep_other_comments(whole, rows.skipped_lines(), document, settings);
    match settings.format {
        Some(Format::List) => list::read(&rows, document, settings)?,
        None if list::is_list(&rows)? => list::read(&rows, document, settings)?,
        Some(_) => picture::read(rows, states, document, settings)?,
        None => {
            list::check_for_more_columns(&rows)?;
            picture::read(rows, states, document, settings)?;
        }
    }
    document.mark_as_board();
    Ok(())
}

/// The fault of RLE whose header was not found. It may stand after words in the `heading`.
fn missing_header<'a>(heading: &'a str, runs: &'a str) -> Fault<'a> {
    let mut from_each_x = heading
        .match_indices(['x', 'X'])
        .map(|(at, _)| &heading[at..]);
    match from_each_x.find(|rest| is_rle_header(rest)) {
        Some(header) => Fault::new(header, "the header of RLE must start a line of its own"),
        None => Fault::new(
            runs,
            "this looks like RLE; if so, put `x = 0, y = 0` on a line just above it",
        ),
    }
}

fn last_of(states: States) -> u32 {
    match states {
        States::Two | States::Ages => 1,
        States::Marked(last) | States::Many(last) => last,
    }
}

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
use crate::settings::Settings;
use crate::states::States;
use crate::{Document, Format, rle, rule_comment, text};

pub fn format_of<'a>(whole: &'a str, settings: &Settings) -> Result<Format, Fault<'a>> {
    let may_have_states =
        last_of(settings.default_states()) > 1 || rule_comment::find(whole).is_some();
    let rows = Rows::find(
        whole,
        if may_have_states { 255 } else { 1 },
        settings.memory,
    )?;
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
    let states = rule_comment::obey(whole, document, settings)?;
    let rows = Rows::find(whole, last_of(states), settings.memory)?;
    let first = rows.filled().next().expect("there are rows");
    if first.contains('$') && first.contains('o') && rle::is_plain_runs(first) {
        let cause = "this looks like RLE; if so, put `x = 0, y = 0` on a line just above it";
        return Err(Fault::new(first, cause));
    }
    let name_of_matrix = text::trim(&whole[rows.heading.len()..whole.offset(rows.body)]);
    if rows.column_names.is_some() || !name_of_matrix.is_empty() {
        document.unread = Some("the names that it gives the board or its columns");
    }
    let last = rows.filled().last().unwrap_or(first);
    let between_rows = whole.offset(first)..whole.offset(last);
    if rows
        .skipped_lines()
        .any(|line| between_rows.contains(&whole.offset(line)))
    {
        document.unread = Some("the comment that parts its rows");
    }
    rule_comment::keep_other_comments(whole, rows.skipped_lines(), document, settings);
    if settings
        .format
        .map_or_else(|| list::is_list(&rows), |format| Ok(format == Format::List))?
    {
        list::read(&rows, document, settings)?;
    } else {
        picture::read(rows, states, document, settings)?;
    }
    document.mark_as_board();
    Ok(())
}

fn last_of(states: States) -> u32 {
    match states {
        States::Two | States::Ages => 1,
        States::Marked(last) | States::Many(last) => last,
    }
}

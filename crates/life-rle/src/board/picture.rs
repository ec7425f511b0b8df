//! A picture, with a symbol or a number for each cell.
//!
//! It is read twice: once to learn its symbols, and once to draw its cells. A picture with no
//! symbol for dead cells has blanks for them, which are spaces or empty fields.

use life_core::{Error, PatternBuilder};

use super::fields::{Cell, Cutter};
use super::rows::{PROSE, Rows};
use super::spacing::{Spacing, spacing_of};
use super::symbols::Symbols;
use super::{size, skipped};
use crate::error::Fault;
use crate::settings::Settings;
use crate::states::States;
use crate::{Document, Format, text};

const FLAT: &str = "a flat list has no rows; put each in brackets of its own, unless it is one row";
const SEVERAL: &str = "another board may start here, and a file holds one board; \
    if this is the same one, take out the lines between its rows";
const DOUBLED: &str = "each cell may be drawn with two characters, as in a terminal; if so, \
    replace each `██` with `O` and each two spaces with `.`; or else each character is a cell";

pub fn read<'a>(
    mut rows: Rows<'a>,
    states: States,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    let size_lines = size::take(&mut rows);
    let first = rows.filled().next().expect("a size is never the last line");
    let title = rows.titles().next();
    let symbols = match Symbols::of(&rows, states, settings.format) {
        Ok(symbols) => symbols,
        Err(fault) => return Err(skipped::short_title(rows, states).unwrap_or(fault)),
    };
    if !symbols.are_familiar() && rows.last_state == 1 {
        return Err(Fault::new(title.unwrap_or(text::trim(first)), PROSE));
    }
    let is_one_row = rows.matrix.as_ref().is_some_and(|all| all.len() == 1);
    if is_one_row && rows.has_loose_brackets() && settings.format.is_none() {
        return Err(Fault::new(rows.body, FLAT).read_as(&[Format::Json]));
    }
    if settings.format.is_none() && has_doubled_blocks(&rows) {
        return Err(Fault::new(text::trim(first), DOUBLED).read_as(&[Format::Plaintext]));
    }
    check_is_one_board(&rows)?;
    let [width, height] = draw(&rows, &symbols, document, settings)?;
    if let Some(title) = title.filter(|_| height == 1 && (width < 3 || symbols.alive.is_empty())) {
        return Err(Fault::new(title, PROSE));
    }
    // On a dark screen, the white ones look alive.
    let is_mostly_alive = document.pattern.population() > (width * height * 2 / 3).into();
    if matches!(symbols.dead, Some('⬜' | '⚪')) && is_mostly_alive {
        document.add_note("the black symbols were read as alive; swap them if the white ones are");
    }
    skipped::check_picture(&rows, &symbols, width as usize)?;
    size::check(&size_lines, &rows, document)
}

/// A terminal's characters are narrow, so programs draw a square cell with two of them.
fn has_doubled_blocks(rows: &Rows) -> bool {
    let is_doubled = |row: &str| {
        let mut runs = text::trim(row).split("██");
        runs.all(|gap| gap.len() % 2 == 0 && gap.trim_matches(' ').is_empty())
    };
    let parity = |row: &str| row.find('█').map(|indent| indent % 2);
    let first = rows.filled().next().and_then(parity);
    rows.filled()
        .all(|row| is_doubled(row) && parity(row) == first)
        && rows.filled().any(|row| row.chars().count() >= 4)
}

/// Fails if the rows are parted into boards of equal height.
fn check_is_one_board<'a>(rows: &Rows<'a>) -> Result<(), Fault<'a>> {
    let pairs = (1..).zip(rows.filled().zip(rows.filled().skip(1)));
    let mut partings = pairs.filter(|(_, (upper, lower))| rows.are_parted(upper, lower));
    let Some((height, (_, second_board))) = partings.next().filter(|&(height, _)| height > 1)
    else {
        return Ok(());
    };
    let ends = partings
        .map(|(above, _)| above)
        .chain([rows.filled().count()]);
    match ends.zip(2..).all(|(end, boards)| end == boards * height) {
        true => Err(Fault::new(second_board, SEVERAL)),
        false => Ok(()),
    }
}

/// Gives `document` the cells, and returns their width and height.
fn draw<'a>(
    rows: &Rows<'a>,
    symbols: &Symbols,
    document: &mut Document,
    settings: &Settings,
) -> Result<[u128; 2], Fault<'a>> {
    let spacing = spacing_of(rows, symbols, settings.format)?;
    // Where each cell of an empty row would be written out, an empty line is only spacing.
    let is_table = spacing.separator().is_some() || symbols.dead == Some('0');
    // Plaintext has always counted an empty line below its comments as a row.
    let has_only_comments = !rows.heading.is_empty() && rows.titles().count() + rows.start == 0;
    let keeps_blank_top = symbols.are_plaintext() && has_only_comments;
    let (mut cutter, mut builder) = (Cutter::new(spacing.separator()), settings.builder());
    let (mut states, mut width, mut height, mut empty_lines) = (Vec::new(), 0, 0, 0);
    let (mut first_length, mut odd_row, mut is_padded) = (None, None, false);
    // The first row below an empty line, and the number of rows above it.
    let mut gap = None;
    for row in rows.all() {
        read_row(row, symbols, spacing, &mut cutter, &mut states)?;
        if states.is_empty() {
            empty_lines += 1;
            continue;
        }
        gap = gap.or((empty_lines > 0 && height > 0).then_some((row, height)));
        if !is_table && (height > 0 || keeps_blank_top) {
            height += empty_lines;
        }
        draw_row(&mut builder, [0, height], &states).map_err(|error| Fault::new(row, error))?;
        (width, height, empty_lines) = (width.max(states.len()), height + 1, 0);
        let first = *first_length.get_or_insert(states.len());
        odd_row = odd_row.or((first != states.len()).then_some((height, states.len(), first)));
        is_padded |= states.last() == Some(&0);
    }

    if let Some((row, above)) = gap.filter(|_| is_table) {
        if above > 1 && height % above == 0 {
            return Err(Fault::new(row, SEVERAL));
        }
        document.add_note("empty lines among the rows were skipped");
    } else if gap.is_some() && is_padded && odd_row.is_none() {
        document.add_note("each empty line among the rows was read as an empty row");
    }
    // Plaintext's rows end where their writers please.
    let has_whole_rows =
        symbols.dead.is_some() && (is_table || is_padded && !symbols.are_plaintext());
    if let Some((row, length, first)) = odd_row.filter(|_| has_whole_rows) {
        document.add_note(format!(
            "the rows differ in length, as row {row} has {length} cells and the first {first}; \
             the short ones were filled up with dead cells"
        ));
    }
    if matches!(spacing, Spacing::Columns { .. }) {
        document.add_note("spaces were read as dead cells");
    }
    document.pattern = builder.build();
    Ok(*document.frame.insert([width as u128, height as u128]))
}

/// Fills `states` with that of each cell of `row`.
fn read_row<'a>(
    row: &'a str,
    symbols: &Symbols,
    spacing: Spacing,
    cutter: &mut Cutter,
    states: &mut Vec<u8>,
) -> Result<(), Fault<'a>> {
    states.clear();
    let row = match (spacing, text::trim(row)) {
        // Nearly every large picture is of this kind.
        (Spacing::Bare, row) if row.is_ascii() && !row.contains(' ') && !row.contains('\t') => {
            states.extend(row.bytes().map(|byte| symbols.state_of_ascii(byte)));
            return Ok(());
        }
        (Spacing::Bare, row) => row,
        // Separators after the last cell add no more.
        (Spacing::Separated(mark @ (',' | ';' | '|' | '\t')), row) if symbols.dead.is_some() => {
            row.trim_end_matches([mark, ' '])
        }
        _ => row,
    };
    cutter.try_for_each(row, |cell, at| {
        let cause = match cell {
            Cell::Blank => "a cell is missing here",
            _ => "expected one symbol for each cell, between the separators",
        };
        states.push(
            symbols
                .state_of(cell)
                .ok_or_else(|| Fault::new(at, cause))?,
        );
        Ok(())
    })?;
    if let Spacing::Columns { indent, stride } = spacing {
        *states = states.drain(..).skip(indent).step_by(stride).collect();
    }
    Ok(())
}

/// Draws one row of a picture, from `x` and `y` rightward.
pub fn draw_row(builder: &mut PatternBuilder, [x, y]: [i128; 2], row: &[u8]) -> Result<(), Error> {
    for (offset, states) in (0..).step_by(64).zip(row.chunks(64)) {
        let x = x.saturating_add(offset);
        if states.iter().fold(0, |all, state| all | state) > 1 {
            let mut cells = (x..).zip(states);
            cells.try_for_each(|(x, &state)| builder.add_run_in_state(x, y, 1, state))?;
        } else {
            let append = |bits, &state| bits << 1 | u64::from(state);
            builder.add_bits(x, y, states.iter().rfold(0, append))?;
        }
    }
    Ok(())
}

//! A picture in two symbols.
//!
//! It is read twice: once to learn its symbols, and once to draw its cells. A picture with no
//! symbol for dead cells has blanks for them, which are spaces or empty fields.

use life_core::{Error, PatternBuilder};

use super::cells::{self, Cell};
use super::rows::{PROSE, Rows};
use super::spacing::{Spacing, spacing_of};
use super::symbols::{self, Symbols};
use super::{heading, size, skipped};
use crate::error::Fault;
use crate::settings::Settings;
use crate::{Document, Format, text};

pub fn read<'a>(
    all_rows: &Rows<'a>,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    let (size_lines, rows) = size::split(all_rows);
    let first = text::trim(rows.filled().next().expect("a size is never the last line"));
    if first
        .strip_prefix([',', ';'])
        .is_some_and(heading::has_numbered_columns)
    {
        return Err(Fault::new(
            first,
            "this table numbers its rows; save it without them, as with index=False in pandas",
        ));
    }
    let symbols = learn_symbols(&rows, settings)?;
    if !symbols.are_familiar() {
        return Err(Fault::new(rows.title().unwrap_or(first), PROSE));
    }
    if rows.is_bracketed() && settings.format.is_none() && all_rows.is_flat() {
        let cause = "a flat list has no rows; put each in brackets of its own, or give `--from \
            json` for a single row";
        return Err(Fault::new(all_rows.start(), cause));
    }
    let spacing = spacing_of(&rows, &symbols, settings)?;
    let has_heading = rows.title().is_some() || !size_lines.is_empty();
    let picture = Picture {
        rows,
        spacing,
        // Plaintext has always counted an empty line below its comments as a row.
        keeps_blank_top: symbols.are_plaintext() && !has_heading && !rows.heading.is_empty(),
        symbols,
    };
    let size @ [width, height] = picture.draw(document, settings)?;

    if let Some(title) = rows.title()
        && height == 1
        && (width < 3 || picture.symbols.alive().is_empty())
    {
        return Err(Fault::new(title, PROSE));
    }
    skipped::check_picture(&rows, &picture.symbols, spacing.separator(), width as usize)?;
    size::check(
        &size_lines,
        size,
        &picture.symbols,
        spacing.separator(),
        document,
    )
}

/// Draws one row of a picture, from `x` and `y` rightward.
#[inline]
pub fn draw_row(
    builder: &mut PatternBuilder,
    [x, y]: [i128; 2],
    mut cells: impl ExactSizeIterator<Item = bool>,
) -> Result<(), Error> {
    for offset in (0..cells.len()).step_by(64) {
        let bits = cells
            .by_ref()
            .take(64)
            .enumerate()
            .fold(0, |bits, (at, cell)| bits | u64::from(cell) << at);
        builder.add_bits(x.saturating_add(offset as i128), y, bits)?;
    }
    Ok(())
}

fn learn_symbols<'a>(rows: &Rows<'a>, settings: &Settings) -> Result<Symbols, Fault<'a>> {
    // Spaces may be cells or separators. Either way, the symbols are the characters between them.
    let separator = rows.separator();
    let mut symbols = Symbols::default();
    let mut is_known = [false; 256];
    let mut second_alive = None;
    for row in rows.filled() {
        if separator.is_none() && row.bytes().all(|byte| is_known[usize::from(byte)]) {
            continue;
        }
        cells::try_for_each(row, separator, |cell, at| {
            let mut add = |symbol: char, at: &'a str| {
                if symbol.is_ascii() && is_known[symbol as usize] {
                    return Ok(());
                }
                let is_rival = symbols.dead.is_none()
                    && !symbols.alive().is_empty()
                    && !symbols.alive().contains(&symbol);
                if is_rival && symbols::may_be_either(symbol) && !symbols::is_dead(symbol) {
                    second_alive = second_alive.or(Some(at));
                }
                symbols.add(symbol, at)?;
                if symbol.is_ascii() {
                    is_known[symbol as usize] = true;
                }
                Ok(())
            };
            match cell {
                Cell::Blank => Ok(()),
                Cell::Symbol(symbol) => add(symbol, at),
                Cell::Word => at
                    .char_indices()
                    .try_for_each(|(index, symbol)| add(symbol, &at[index..])),
            }
        })
        .map_err(|fault| {
            second_alive
                .filter(|_| symbols.dead.is_none())
                .map_or(fault, which_is_alive)
        })?;
    }
    match second_alive {
        Some(at) if symbols.dead.is_none() && settings.format != Some(Format::Plaintext) => {
            Err(which_is_alive(at))
        }
        _ => Ok(symbols),
    }
}

fn which_is_alive(at: &str) -> Fault<'_> {
    Fault::new(
        at,
        "of the two symbols of this picture, it is not clear which is alive; \
         write the dead one as `.`",
    )
}

struct Picture<'a> {
    rows: Rows<'a>,
    symbols: Symbols,
    spacing: Spacing,
    keeps_blank_top: bool,
}

impl<'a> Picture<'a> {
    /// Gives `document` the cells, and returns their width and height.
    fn draw(&self, document: &mut Document, settings: &Settings) -> Result<[u128; 2], Fault<'a>> {
        // Where each cell of an empty row would be written out, an empty line is only spacing.
        let is_table =
            matches!(self.spacing, Spacing::Separated(_)) || self.symbols.dead == Some('0');
        let mut builder = settings.builder();
        let mut cells = Vec::new();
        let mut widest = 0;
        let mut first_length = None;
        // The number and the length of the first row that has another.
        let mut odd_row = None;
        let mut is_padded = false;
        let mut height = 0;
        let mut empty_lines = 0;
        let mut has_gaps = false;
        for row in self.rows.all() {
            cells.clear();
            self.read_row(row, &mut cells)?;
            if cells.is_empty() {
                empty_lines += 1;
                continue;
            }
            has_gaps |= empty_lines > 0 && height > 0;
            if !is_table && (height > 0 || self.keeps_blank_top) {
                height += empty_lines;
            }
            empty_lines = 0;
            draw_row(&mut builder, [0, height], cells.iter().copied())
                .map_err(|error| Fault::new(row, error))?;
            height += 1;
            if *first_length.get_or_insert(cells.len()) != cells.len() {
                odd_row.get_or_insert((height, cells.len()));
            }
            is_padded |= cells.last() == Some(&false);
            widest = widest.max(cells.len());
        }

        if has_gaps && is_table {
            document.add_note("empty lines among the rows were skipped");
        } else if has_gaps && self.rows.padded_width().is_some() {
            document.add_note("each empty line among the rows was read as an empty row");
        }
        // Plaintext's rows end where their writers please.
        let has_whole_rows = is_table || is_padded && !self.symbols.are_plaintext();
        if has_whole_rows
            && self.symbols.dead.is_some()
            && let (Some(first), Some((row, length))) = (first_length, odd_row)
        {
            document.add_note(&format!(
                "the rows differ in length, as row {row} has {length} cells and the first {first}; \
                 the short ones were filled up with dead cells"
            ));
        }
        if matches!(self.spacing, Spacing::Columns { .. }) {
            document.add_note("spaces were read as dead cells");
        }
        let size = [widest as u128, height as u128];
        document.pattern = builder.build();
        document.frame = Some(size);
        Ok(size)
    }

    /// Adds whether each cell of `row` is alive.
    fn read_row(&self, row: &'a str, alive: &mut Vec<bool>) -> Result<(), Fault<'a>> {
        let dead = self.symbols.dead;
        let (row, separator) = match self.spacing {
            Spacing::Columns { indent, stride } => {
                alive.extend(
                    row.chars()
                        .skip(indent)
                        .step_by(stride)
                        .map(|symbol| !text::is_space(symbol)),
                );
                return Ok(());
            }
            // Nearly every large picture is of this kind.
            Spacing::Bare if row.is_ascii() => {
                let dead = dead.and_then(|dead| u8::try_from(dead).ok()).unwrap_or(0);
                let cells = text::trim(row);
                if let Some(space) = memchr::memchr2(b' ', b'\t', cells.as_bytes()) {
                    return Err(self.symbols.unexpected(&cells[space..]));
                }
                alive.extend(cells.bytes().map(|cell| cell != dead));
                return Ok(());
            }
            Spacing::Bare => (text::trim(row), None),
            Spacing::Separated(separator @ ('|' | ']')) => (text::trim(row), Some(separator)),
            // Separators after the last cell add no more.
            Spacing::Separated(separator) if dead.is_some() || self.rows.is_bracketed() => (
                row.trim_end_matches(|symbol| symbol == separator || text::is_space(symbol)),
                Some(separator),
            ),
            Spacing::Separated(separator) => (row, Some(separator)),
        };
        if row.is_empty() {
            return Ok(());
        }
        cells::try_for_each(row, separator, |cell, at| {
            alive.push(match cell {
                Cell::Symbol(symbol) => Some(symbol) != dead,
                Cell::Blank if dead.is_none() => false,
                Cell::Blank => return Err(Fault::new(at, "a cell is missing here")),
                Cell::Word => {
                    return Err(Fault::new(
                        at,
                        "expected one symbol for each cell, between the separators",
                    ));
                }
            });
            Ok(())
        })
    }
}

//! Life 1.05: pictures in `.` and `*`, each under a `#P x y` line that places it.

use std::io::{self, Write};

use life_core::{Rule, Run, Universe};
use nom::Offset;

use crate::error::Fault;
use crate::limits::MAX_OUTPUT;
use crate::parsers;
use crate::settings::Settings;
use crate::{Document, Format, WriteError, board, rule_comment, rule_string, text};

const ROW_LENGTH: i128 = 80;
/// A longer gap starts a new block.
const MOST_EMPTY_ROWS: i128 = 16;

pub fn is_cell(symbol: char) -> bool {
    matches!(symbol, '.' | 'O' | 'o' | '*')
}

pub fn read<'a>(
    whole: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    obey_any_comment(whole, document, settings)?;
    let mut builder = settings.builder();
    let mut corner = [0i128; 2];
    let mut size = [0; 2];
    let mut is_placed = false;
    for line in text::filled_lines(whole) {
        let Some(tagged) = line.strip_prefix('#') else {
            if let Some(at) = line.bytes().position(|byte| !is_cell(byte.into())) {
                return Err(Fault::unexpected(
                    &line[at..],
                    "`.` for a dead cell, or `O` or `*` for a live one",
                ));
            }
            let states: Vec<u8> = line.bytes().map(|cell| (cell != b'.').into()).collect();
            board::draw_row(&mut builder, corner, &states)
                .map_err(|error| Fault::new(line, error))?;
            corner[1] = corner[1].saturating_add(1);
            size = [size[0].max(line.len() as u128), size[1] + 1];
            continue;
        };
        match text::split_tag(tagged) {
            // With no place, a block goes on below the last.
            (Some('P'), "") => {}
            (Some('P'), place) => (corner, is_placed) = (read_point(place)?, true),
            _ => read_tag(whole, line, document, settings)?,
        }
    }
    if size == [0; 2] {
        return Err(Fault::new(
            whole,
            "there are no rows of cells; the file may be cut off",
        ));
    }
    document.pattern = builder.build();
    document.frame = (!is_placed).then_some(size);
    Ok(())
}

/// Takes the rule from a comment, unless there is a tag for it.
pub fn obey_any_comment<'a>(
    whole: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    let is_rule_tag = |line: &str| {
        let tag = line.strip_prefix('#').map(text::split_tag);
        matches!(tag, Some((Some('N'), "") | (Some('R'), _)))
    };
    let first_cells = text::filled_lines(whole).find(|line| !line.starts_with('#'));
    let tags = first_cells.map_or(whole, |line| &whole[..whole.offset(line)]);
    if let Some(rule) = rule_comment::labelled_in(tags)
        && !text::filled_lines(tags).any(is_rule_tag)
    {
        settings.set_rule(document, rule)?;
    }
    Ok(())
}

/// Reads a `#` line of `whole` that Life 1.05 and 1.06 have in common.
pub fn read_tag<'a>(
    whole: &str,
    line: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    if rule_comment::line_of_rule_file(line).is_some() {
        return Ok(());
    }
    let line = &line[1..];
    match text::split_tag(line) {
        _ if text::after(line, "life")
            .is_some_and(|version| text::trim(version).starts_with("1.0")) => {}
        (Some('N'), "") => document.rule = Rule::default(),
        (Some('N'), name) => document.add_name(name),
        (Some('R'), rule) => _ = rule_comment::set_rule(whole, rule, document, settings)?,
        _ => document.add_labelled_comment(text::comment_in(line)),
    }
    Ok(())
}

/// Two coordinates and nothing else.
pub fn read_point(input: &str) -> Result<[i128; 2], Fault<'_>> {
    let (rest, point) = parsers::point(input).map_err(|error| match error {
        nom::Err::Failure(fault) => fault,
        _ => Fault::new(input, "expected two whole numbers, x and y"),
    })?;
    parsers::end_of_line(rest).map(|()| point)
}

pub fn write(
    document: &Document,
    universe: &Universe,
    output: &mut impl Write,
) -> Result<(), WriteError> {
    let pattern = universe.pattern();
    if pattern.population() > MAX_OUTPUT.into() {
        return Err(WriteError::TooLarge(Format::Life105));
    }
    writeln!(output, "#Life 1.05")?;
    document.write_text(["#D Name: ", "#D Author: ", "#D "], output)?;
    write_rule(universe, output)?;
    let Some(bounds) = pattern.bounds() else {
        return Ok(output.write_all(b"#P 0 0\n.\n")?);
    };
    let mut pen = Pen {
        output,
        first_column: bounds.x(),
        block: None,
        x: 0,
        y: 0,
    };
    pattern.try_for_each_run(|run| pen.draw(run))?;
    Ok(output.write_all(b"\n")?)
}

/// Writes the rule and the grid, as Life 1.05 and 1.06 have them.
pub fn write_rule(universe: &Universe, output: &mut impl Write) -> io::Result<()> {
    let rule = rule_string::of(universe);
    let counts = rule
        .strip_prefix('B')
        .and_then(|rule| rule.split_once("/S"));
    match counts.filter(|(birth, survival)| {
        [birth, survival]
            .iter()
            .all(|list| list.bytes().all(|byte| byte.is_ascii_digit()))
    }) {
        Some(("3", "23")) => writeln!(output, "#N")?,
        Some((birth, survival)) => writeln!(output, "#R {survival}/{birth}")?,
        None => writeln!(output, "#R {rule}")?,
    }
    rule_comment::write_background(universe, "#D ", output)?;
    rule_comment::write_rule_file(universe, '#', output)
}

struct Pen<'a, W> {
    output: &'a mut W,
    first_column: i128,
    /// The first column of the current block.
    block: Option<i128>,
    x: i128,
    y: i128,
}

impl<W: Write> Pen<'_, W> {
    fn draw(&mut self, run: Run) -> io::Result<()> {
        let (mut x, end) = (run.x, run.x + run.length as i128);
        while x < end {
            let left = self.move_to_row(x, run.y)?;
            let stop = end.min(left + ROW_LENGTH);
            self.output
                .write_all(&[b'.'; ROW_LENGTH as usize][..(x - self.x) as usize])?;
            self.output
                .write_all(&[b'*'; ROW_LENGTH as usize][..(stop - x) as usize])?;
            x = stop;
            self.x = stop;
        }
        Ok(())
    }

    /// Gets to row `y` of a block that has column `x`, and returns the block's first column.
    fn move_to_row(&mut self, x: i128, y: i128) -> io::Result<i128> {
        let reaches = |left: &i128| (*left..left + ROW_LENGTH).contains(&x);
        let Some(left) = self
            .block
            .filter(|left| reaches(left) && y - self.y <= MOST_EMPTY_ROWS)
        else {
            let left = Some(self.first_column).filter(reaches).unwrap_or(x);
            let line_end = if self.block.replace(left).is_some() {
                "\n"
            } else {
                ""
            };
            (self.x, self.y) = (left, y);
            return writeln!(self.output, "{line_end}#P {left} {y}").map(|()| left);
        };
        while self.y < y {
            (self.x, self.y) = (left, self.y + 1);
            self.output
                .write_all(if self.y < y { b"\n." } else { b"\n" })?;
        }
        Ok(left)
    }
}

//! Plaintext: a picture in `.` and `O`, under comments that start with `!`.

use std::io::{self, Read, Write};

use life_core::{Pattern, PatternBuilder};

use crate::error::Fault;
use crate::writer::MAX_OUTPUT;
use crate::{Document, Format, Reader, WriteError, text};

pub fn is_cell(symbol: char) -> bool {
    matches!(symbol, '.' | 'O' | 'o' | '*')
}

pub fn read<'a>(whole: &'a str, reader: &Reader) -> Result<Document, Fault<'a>> {
    let mut document = Document::default();
    let mut builder = reader.builder();
    let (mut y, mut frame) = (0, [0, 0]);
    let mut has_begun = false;
    check_indentation(whole)?;
    for line in text::lines(whole).map(text::trim) {
        if let Some(comment) = line.strip_prefix(['!', '#']) {
            read_comment(&mut document, comment);
        } else if !line.is_empty() {
            draw_row(&mut builder, [0, y], line)?;
            y += 1;
            frame = [frame[0].max(line.len() as u128), y as u128];
        } else if has_begun {
            y += 1;
        }
        has_begun |= !line.is_empty();
    }
    if frame == [0, 0] {
        return Err(Fault::new(&whole[whole.len()..], "there are no rows of cells; the file may be cut off"));
    }
    Ok(Document { pattern: builder.build(), frame: Some(frame), ..document })
}

pub fn read_comment(document: &mut Document, comment: &str) {
    let comment = text::trim_start(comment);
    if let Some(name) = text::after(comment, "name:") {
        document.add_name(name);
    } else if let Some(author) = text::after(comment, "author:") {
        document.add_author(author);
    } else {
        document.add_comment(comment);
    }
}

/// Refuses a picture in which spaces may stand for dead cells, since they are read as indentation.
fn check_indentation(whole: &str) -> Result<(), Fault<'_>> {
    let mut rows = text::lines(whole).filter(|line| text::trim_start(line).starts_with(is_cell));
    let indent = |row: &str| row.chars().take_while(|&symbol| text::is_space(symbol)).count();
    if rows.clone().any(|row| row.contains('.')) {
        return Ok(());
    }
    let first = rows.next().map(indent);
    match rows.find(|row| Some(indent(row)) != first) {
        Some(row) => {
            Err(Fault::new(row, "these spaces may be indentation or dead cells; write dead cells as `.`"))
        }
        None => Ok(()),
    }
}

/// Draws one row of a picture, from `x` and `y` rightward.
pub fn draw_row<'a>(builder: &mut PatternBuilder, [x, y]: [i128; 2], row: &'a str) -> Result<(), Fault<'a>> {
    if let Some(at) = row.bytes().position(|byte| !is_cell(byte.into())) {
        return Err(Fault::unexpected(&row[at..], "`.` for a dead cell, or `O` or `*` for a live one"));
    }
    for (cells, offset) in row.as_bytes().chunks(64).zip((0..).step_by(64)) {
        let bits = cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell != b'.'));
        builder.add_bits(x.saturating_add(offset), y, bits).map_err(|error| Fault::new(row, error))?;
    }
    Ok(())
}

pub fn write(document: &Document, pattern: &Pattern, output: &mut impl Write) -> Result<(), WriteError> {
    // An empty pattern is one dead cell, since a file with no rows looks cut off.
    let (left, top, width, height) =
        pattern.bounds().map_or((0, 0, 1, 1), |cells| (cells.x(), cells.y(), cells.width(), cells.height()));
    if (width + 1).saturating_mul(height) > MAX_OUTPUT {
        return Err(WriteError::TooLarge(Format::Plaintext));
    }
    document.write_text(["!Name: ", "!Author: ", "!"], output)?;

    let mut pen = Pen { output, width: width as u64, x: 0, y: 0 };
    pattern.try_for_each_run(|run| {
        pen.skip_to((run.x - left) as u64, (run.y - top) as u64)?;
        pen.repeat(b'O', run.length as u64)
    })?;
    Ok(pen.skip_to(0, height as u64)?)
}

struct Pen<'a, W> {
    output: &'a mut W,
    width: u64,
    x: u64,
    y: u64,
}

impl<W: Write> Pen<'_, W> {
    fn repeat(&mut self, cell: u8, count: u64) -> io::Result<()> {
        self.x += io::copy(&mut io::repeat(cell).take(count), self.output)?;
        Ok(())
    }

    fn skip_to(&mut self, x: u64, y: u64) -> io::Result<()> {
        while self.y < y {
            self.repeat(b'.', self.width - self.x)?;
            self.output.write_all(b"\n")?;
            (self.x, self.y) = (0, self.y + 1);
        }
        self.repeat(b'.', x - self.x)
    }
}

//! Canonical RLE: a tight header, merged runs, and lines of at most 70 characters.

use std::io::{self, Write};

use life_core::Universe;

use crate::document::corner_of;
use crate::limits::MAX_OUTPUT;
use crate::{Document, Format, WriteError, rule_string};

const LINE_LENGTH: usize = 70;

pub fn write(
    document: &Document,
    universe: &Universe,
    output: &mut impl Write,
) -> Result<(), WriteError> {
    let pattern = universe.pattern();
    // A run and the gap before it take at least two bytes.
    let most_runs = (MAX_OUTPUT / 2).into();
    if pattern.population() > most_runs && (pattern.has_states() || pattern.run_count() > most_runs)
    {
        return Err(WriteError::TooLarge(Format::Rle));
    }
    let ([left, top], size) = pattern.bounds().map_or(([0, 0], [0, 0]), |cells| {
        ([cells.x(), cells.y()], [cells.width(), cells.height()])
    });

    let is_where_expected =
        size == [0, 0] || [left, top] == [0, 0] && corner_of(size, universe.topology()) == [0, 0];
    match universe.generation() {
        0 if is_where_expected => {}
        0 => writeln!(output, "#CXRLE Pos={left},{top}")?,
        generation => writeln!(output, "#CXRLE Pos={left},{top} Gen={generation}")?,
    }
    document.write_text(["#N ", "#O ", "#C "], output)?;
    writeln!(
        output,
        "x = {}, y = {}, rule = {}",
        size[0],
        size[1],
        rule_string::of(universe)
    )?;

    let mut items = Items { output, column: 0 };
    let (mut x, mut y) = (left, top);
    let has_letters = universe.rule().states() > 2;
    pattern.try_for_each_state_run(|run, state| {
        if run.y > y {
            items.add(run.y.abs_diff(y), b"$")?;
            (x, y) = (left, run.y);
        }
        items.add(run.x.abs_diff(x), if has_letters { b"." } else { b"b" })?;
        x = run.x + run.length as i128;
        match ((state - 1) / 24, b'A' + (state - 1) % 24) {
            _ if !has_letters => items.add(run.length, b"o"),
            (0, letter) => items.add(run.length, &[letter]),
            (high, letter) => items.add(run.length, &[b'o' + high, letter]),
        }
    })?;
    items.add(1, b"!")?;
    writeln!(output)?;
    // The rule goes with the pattern, so that the file opens anywhere.
    if let Some(file) = universe.rule().file() {
        write!(output, "\n{file}")?;
    }
    Ok(())
}

struct Items<'a, W> {
    output: &'a mut W,
    column: usize,
}

impl<W: Write> Items<'_, W> {
    #[inline(always)]
    fn add<const N: usize>(&mut self, count: u128, symbol: &[u8; N]) -> io::Result<()> {
        match count {
            0 => Ok(()),
            1 => self.put(&[], symbol),
            2..10 => self.put(&[b'0' + count as u8], symbol),
            _ => self.put(itoa::Buffer::new().format(count).as_bytes(), symbol),
        }
    }

    #[inline(always)]
    fn put(&mut self, digits: &[u8], symbol: &[u8]) -> io::Result<()> {
        if self.column + digits.len() + symbol.len() > LINE_LENGTH {
            self.output.write_all(b"\n")?;
            self.column = 0;
        }
        self.column += digits.len() + symbol.len();
        self.output.write_all(digits)?;
        self.output.write_all(symbol)
    }
}

//! Writing a board: as plaintext in `.` and `O`, or as CSV or JSON with the number of each state.
//! [`crate::board`] reads them.

use std::io::{self, Write};

use life_core::{Pattern, Rect, Universe};

use crate::document::corner_of;
use crate::limits::MAX_OUTPUT;
use crate::{Document, Format, WriteError, rule_comment};

/// How many equal cells are written with one call.
const CELLS_AT_ONCE: usize = 256;

pub fn write(
    document: &Document,
    universe: &Universe,
    output: &mut impl Write,
) -> Result<(), WriteError> {
    let area = area_of(document, universe);
    if (area.width() + 1).saturating_mul(area.height()) > MAX_OUTPUT {
        return Err(WriteError::TooLarge(Format::Plaintext));
    }
    document.write_text(["!Name: ", "!Author: ", "!"], output)?;
    rule_comment::write(document, universe, output)?;
    let spellings = [".", "O"].map(String::from);
    Ok(Pen::new(area, spellings, ["\n"; 2], output).draw(&universe.true_pattern())?)
}

/// `format` is CSV or JSON.
pub fn write_numbers(
    document: &Document,
    universe: &Universe,
    format: Format,
    output: &mut impl Write,
) -> Result<(), WriteError> {
    let area = area_of(document, universe);
    let spellings = (0..universe.rule().states()).map(|state| format!(",{state}"));
    let longest = spellings.clone().map(|cell| cell.len()).max().unwrap_or(2);
    if (longest as u128 * area.width()).saturating_mul(area.height()) > MAX_OUTPUT {
        return Err(WriteError::TooLarge(format));
    }
    rule_comment::check_background(universe, format)?;
    let row_ends = match format {
        Format::Json => {
            output.write_all(b"[[")?;
            ["],\n [", "]]\n"]
        }
        // With no comma at all, each digit of a number would be read as a cell.
        _ if area.width() == 1 && longest > 2 => [",\n"; 2],
        _ => ["\n"; 2],
    };
    Ok(Pen::new(area, spellings, row_ends, output).draw(&universe.true_pattern())?)
}

/// The whole of a grid, in each direction in which it is bounded. Otherwise it is the board that
/// the document was read as, or else the box around the cells.
pub fn area_of(document: &Document, universe: &Universe) -> Rect {
    let (cells, grid) = (universe.pattern().bounds(), universe.topology());
    let board = document.outline.and_then(|outline| {
        let [x, y] = corner_of(outline.size, grid);
        let board = Rect::new(x, y, outline.size[0], outline.size[1])?;
        // Margins were drawn on purpose, so such a board grows until its cells have left it.
        let is_kept = |cells| {
            board.contains(cells) || outline.has_margins && board.intersection(cells).is_some()
        };
        cells.is_none_or(is_kept).then_some(board)
    });
    // An empty pattern is one dead cell, since a file with no rows looks cut off.
    let drawn = board
        .into_iter()
        .chain(cells)
        .reduce(|board, cells| board.union(cells));
    let drawn = drawn
        .or(Rect::new(0, 0, 1, 1))
        .expect("the origin is within the limits");
    let [across, down] = [grid.width(), grid.height()].map(|side| match side {
        Some(_) => grid.extent(),
        None => drawn,
    });
    Rect::new(across.x(), down.y(), across.width(), down.height())
        .expect("both are within the limits")
}

struct Pen<'a, W> {
    output: &'a mut W,
    area: Rect,
    /// For each state, many of its cells, each after any comma.
    cells: Vec<String>,
    /// What follows each row but the last, and what follows that.
    row_ends: [&'static str; 2],
    /// The next cell, counted from the corner of the area.
    column: usize,
    row: usize,
}

impl<'a, W: Write> Pen<'a, W> {
    /// There is one of `spellings` for each state.
    fn new(
        area: Rect,
        spellings: impl IntoIterator<Item = String>,
        row_ends: [&'static str; 2],
        output: &'a mut W,
    ) -> Self {
        let cells = spellings.into_iter().map(|cell| cell.repeat(CELLS_AT_ONCE));
        Self {
            output,
            area,
            cells: cells.collect(),
            row_ends,
            column: 0,
            row: 0,
        }
    }

    fn draw(mut self, pattern: &Pattern) -> io::Result<()> {
        pattern.try_for_each_state_run(|run, state| {
            let column = (run.x - self.area.x()) as usize;
            self.skip_to_row((run.y - self.area.y()) as usize)?;
            self.fill_to(column, 0)?;
            self.fill_to(column + run.length as usize, state)
        })?;
        self.skip_to_row(self.area.height() as usize)
    }

    #[inline]
    fn skip_to_row(&mut self, row: usize) -> io::Result<()> {
        while self.row < row {
            self.fill_to(self.area.width() as usize, 0)?;
            self.column = 0;
            self.row += 1;
            let is_last = self.row as u128 == self.area.height();
            self.output
                .write_all(self.row_ends[usize::from(is_last)].as_bytes())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_to(&mut self, column: usize, state: u8) -> io::Result<()> {
        let cells = self.cells[usize::from(state)].as_bytes();
        while self.column < column {
            let count = (column - self.column).min(CELLS_AT_ONCE);
            // The first cell of a row has no comma.
            let start = usize::from(self.column == 0 && cells[0] == b',');
            let end = count * (cells.len() / CELLS_AT_ONCE);
            self.output.write_all(&cells[start..end])?;
            self.column += count;
        }
        Ok(())
    }
}

//! Life 1.06: a line with `x y` for each live cell.

use std::io::Write;

use life_core::{Pattern, Universe};

use crate::error::Fault;
use crate::limits::MAX_OUTPUT;
use crate::settings::Settings;
use crate::{Document, Format, WriteError, life105, rule_comment, text};

pub fn read<'a>(
    whole: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    life105::obey_any_comment(whole, document, settings)?;
    let mut builder = settings.builder();
    for line in text::filled_lines(whole) {
        match line.strip_prefix('#') {
            Some(tagged) if text::split_tag(tagged).0 == Some('P') => {
                return Err(Fault::new(
                    line,
                    "#P belongs to Life 1.05; in Life 1.06 each cell has its own place",
                ));
            }
            Some(_) => life105::read_tag(whole, line, document, settings)?,
            None => {
                let [x, y] = life105::read_point(line)?;
                builder
                    .add_bits(x, y, 1)
                    .map_err(|error| Fault::new(line, error))?;
            }
        }
    }
    document.pattern = builder.build();
    Ok(())
}

/// Many readers take every line after the first for a cell, so there are no comments, and a rule
/// only where those readers would run the wrong one.
pub fn write(universe: &Universe, output: &mut impl Write) -> Result<(), WriteError> {
    let pattern = universe.pattern();
    check_length(pattern, Format::Life106)?;
    writeln!(output, "#Life 1.06")?;
    if !rule_comment::is_default(universe) {
        life105::write_rule(universe, output)?;
    }
    write_cells(pattern, ' ', output)
}

/// The same cells as a table, with a header that says which column is which.
pub fn write_list(universe: &Universe, output: &mut impl Write) -> Result<(), WriteError> {
    rule_comment::check_background(universe, Format::List)?;
    let pattern = universe.true_pattern();
    check_length(&pattern, Format::List)?;
    writeln!(output, "x,y")?;
    write_cells(&pattern, ',', output)
}

fn check_length(pattern: &Pattern, format: Format) -> Result<(), WriteError> {
    if pattern.population() > (MAX_OUTPUT / "0 0\n".len() as u128).into() {
        return Err(WriteError::TooLarge(format));
    }
    Ok(())
}

fn write_cells(pattern: &Pattern, gap: char, output: &mut impl Write) -> Result<(), WriteError> {
    Ok(pattern.try_for_each_run(|run| {
        let mut columns = run.x..run.x + run.length as i128;
        columns.try_for_each(|x| writeln!(output, "{x}{gap}{}", run.y))
    })?)
}

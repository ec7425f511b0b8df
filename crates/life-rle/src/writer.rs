//! From a [`Document`] to bytes.

use std::io::{BufWriter, Write};

use life_core::{Rule, Topology, Universe};

use crate::{Document, Format, WriteError, apgcode, life105, life106, macrocell, plaintext, rle};

impl Document {
    /// Writes as much of the document as `format` can hold. The output need not be buffered.
    pub fn write(&self, format: Format, output: impl Write) -> Result<(), WriteError> {
        self.write_within(u64::MAX, format, output)
    }

    /// Like [`Self::write`], but keeps to about `memory` bytes, the pattern's own among them. If
    /// they are too few to find every square that is repeated, a macrocell file is longer than it
    /// need be.
    pub fn write_within(
        &self,
        memory: u64,
        format: Format,
        mut output: impl Write,
    ) -> Result<(), WriteError> {
        self.write_to_any(memory, format, &mut output)
    }

    /// Not generic, so that the writers are compiled once, here, and not in each caller.
    fn write_to_any(
        &self,
        memory: u64,
        format: Format,
        output: &mut dyn Write,
    ) -> Result<(), WriteError> {
        let universe = self.universe()?;
        if universe.pattern().has_states() && !format.is_complete() {
            return Err(WriteError::States(format));
        }
        let mut output = BufWriter::with_capacity(1 << 16, output);
        match format {
            Format::Rle => rle::write(self, &universe, &mut output)?,
            Format::Plaintext => plaintext::write(self, universe.pattern(), &mut output)?,
            Format::Life105 => life105::write(self, &universe, &mut output)?,
            Format::Life106 => life106::write(universe.pattern(), &mut output)?,
            Format::Macrocell => macrocell::write(self, &universe, memory, &mut output)?,
            Format::Apgcode => apgcode::write(&universe, &mut output)?,
            Format::Csv => plaintext::write_csv(&universe, &mut output)?,
            Format::MCell | Format::Json | Format::List => {
                return Err(WriteError::ReadOnly(format));
            }
        }
        Ok(output.flush()?)
    }

    /// What a user should know when this document is written as `format`.
    pub fn warnings(&self, format: Format) -> Vec<String> {
        let holds_rule = format.is_complete() || format == Format::Life105;
        let holds_text = holds_rule || format == Format::Plaintext;
        let is_conway = self.rule == Rule::default();
        let mut warnings = Vec::new();
        if !holds_rule && !is_conway {
            warnings.push(format!("{format} cannot hold the rule {}", self.rule));
        }
        let has_rule_file = self
            .rule
            .as_table()
            .is_some_and(|table| table.file.is_some());
        if format == Format::Life105 && has_rule_file {
            warnings.push(format!(
                "{format} cannot hold the rule file of {}; keep that beside it",
                self.rule
            ));
        }
        // CSV has a whole grid, though not what its edges do.
        let holds_grid = holds_rule || format == Format::Csv && self.topology.area().is_some();
        if !holds_grid && self.topology != Topology::default() {
            warnings.push(format!("{format} cannot hold the grid {}", self.topology));
        }
        if format == Format::Life105 && self.rule.alternates() && self.generation % 2 == 1 {
            warnings.push(format!(
                "{format} cannot hold the generation, and under a rule with B0 an odd one matters"
            ));
        }
        warnings.extend(
            self.universe()
                .ok()
                .and_then(|universe| misreading(&universe, format)),
        );
        let mut texts = self
            .name()
            .into_iter()
            .chain(self.author())
            .chain(self.comments());
        if holds_text && texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            warnings.push(
                "bytes in the comments that were not UTF-8 text are written as \u{fffd}".into(),
            );
        }
        warnings
    }
}

/// How a file that is written correctly may yet be read as another pattern.
fn misreading(universe: &Universe, format: Format) -> Option<String> {
    let cells = universe.pattern().bounds()?;
    let numbers = [
        cells.x(),
        cells.y(),
        cells.right(),
        cells.bottom(),
        cells.width() as i128,
        cells.height() as i128,
    ];
    let fits_32_bits = numbers
        .into_iter()
        .all(|number| i32::try_from(number).is_ok());
    match format {
        Format::Rle | Format::Life105 | Format::Life106 if !fits_32_bits => Some(format!(
            "Golly silently misreads {format} whose coordinates or runs pass 2^31; \
             give it macrocell (.mc)"
        )),
        Format::Csv if plaintext::csv_area(universe).width() == 2 => Some(
            "two columns of CSV look like a list of cells, so read them back with --from csv"
                .into(),
        ),
        _ => None,
    }
}

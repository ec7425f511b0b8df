//! From a [`Document`] to bytes.

use std::io::{BufWriter, Write};

use life_core::{Rect, Rule, Topology, Universe};

use crate::{
    Cure, Document, Format, Note, WriteError, apgcode, life105, life106, macrocell, plaintext, rle,
    rule_comment, rule_string,
};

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
        let holds_states = format.is_complete() || format.is_matrix() || format == Format::Apgcode;
        if universe.pattern().has_states() && !holds_states {
            return Err(WriteError::States(format));
        }
        let mut output = BufWriter::with_capacity(1 << 16, output);
        match format {
            Format::Rle => rle::write(self, &universe, &mut output)?,
            Format::Plaintext => plaintext::write(self, &universe, &mut output)?,
            Format::Life105 => life105::write(self, &universe, &mut output)?,
            Format::Life106 => life106::write(&universe, &mut output)?,
            Format::Macrocell => macrocell::write(self, &universe, memory, &mut output)?,
            Format::Apgcode => apgcode::write(&universe, &mut output)?,
            Format::Csv | Format::Json => {
                plaintext::write_numbers(self, &universe, format, &mut output)?
            }
            Format::List => life106::write_list(&universe, &mut output)?,
            Format::MCell | Format::Image => {
                return Err(WriteError::ReadOnly(format));
            }
        }
        Ok(output.flush()?)
    }

    /// What a user should know when this document is written as `format`.
    pub fn warnings(&self, format: Format) -> Vec<Note> {
        let mut warnings = Vec::new();
        if !format.holds_rule() && self.rule != Rule::default() {
            let text = format!(
                "{format} cannot hold the rule {}, which it needs when it is read",
                self.rule
            );
            let with_grid = self.universe().map(|universe| rule_string::of(&universe));
            let rule = with_grid.unwrap_or_else(|_| self.rule.to_string());
            warnings.push(Note::with_cure(text, Cure::GiveRule(Some(rule))));
        }
        // A matrix has a whole grid, though not what its edges do.
        let holds_grid =
            format.holds_rule() || format.is_matrix() && self.topology.area().is_some();
        if !holds_grid && self.topology != Topology::default() {
            warnings.push(format!("{format} cannot hold the grid {}", self.topology).into());
        }
        if let Ok(universe) = self.universe() {
            warnings.extend(trouble_in_golly(&universe, format).map(Note::from));
            if format.is_matrix() && plaintext::area_of(self, &universe).width() == 2 {
                let text =
                    format!("two columns of {format} look like a list of cells when they are read");
                warnings.push(Note::with_cure(text, Cure::ReadAs(vec![format])));
            }
        }
        if format.holds_text() && self.has_lost_bytes() {
            warnings.push(
                "bytes in the comments that were not UTF-8 text are written as \u{fffd}".into(),
            );
        }
        warnings
    }
}

/// How Golly refuses a file that is written correctly, or reads it as another pattern.
fn trouble_in_golly(universe: &Universe, format: Format) -> Option<String> {
    let is_far = universe.pattern().bounds().is_some_and(passes_32_bits);
    match format {
        Format::Macrocell if is_larger_than_life(universe.rule()) => Some(
            "Golly cannot open a Larger than Life pattern as macrocell; give it RLE (.rle)".into(),
        ),
        Format::Life105 | Format::Life106 if rule_comment::has_flashed(universe) => Some(format!(
            "Golly silently misreads {format} of an odd generation under this rule with B0; \
             give it RLE (.rle)"
        )),
        Format::Rle | Format::Life105 | Format::Life106 if is_far => Some(format!(
            "Golly silently misreads {format} whose coordinates or runs pass 2^31; \
             give it macrocell (.mc)"
        )),
        _ => None,
    }
}

/// Of the rules that are spelled out, only these start with their range.
fn is_larger_than_life(rule: &Rule) -> bool {
    rule.as_table().is_none() && rule.to_string().starts_with('R')
}

fn passes_32_bits(cells: Rect) -> bool {
    let sides = [cells.width(), cells.height()].map(|side| side as i128);
    let edges = [cells.x(), cells.y(), cells.right(), cells.bottom()];
    let mut numbers = edges.into_iter().chain(sides);
    numbers.any(|number| i32::try_from(number).is_err())
}

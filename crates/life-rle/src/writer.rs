//! From a [`Document`] to bytes.

use std::io::{self, BufWriter, Write};

use life_core::{Rule, Topology};

use crate::{Document, Format, WriteError, apgcode, life105, life106, macrocell, plaintext, rle};

/// The most bytes of output, in the formats whose size grows with the cells.
pub(crate) const MAX_OUTPUT: u128 = 1 << 30;

impl Document {
    /// Writes as much of the document as `format` can hold. The output need not be buffered.
    pub fn write(&self, format: Format, output: impl Write) -> Result<(), WriteError> {
        let universe = self.universe()?;
        let mut output = BufWriter::with_capacity(1 << 16, output);
        match format {
            Format::Rle => rle::write(self, &universe, &mut output)?,
            Format::Plaintext => plaintext::write(self, universe.pattern(), &mut output)?,
            Format::Life105 => life105::write(self, &universe, &mut output)?,
            Format::Life106 => life106::write(universe.pattern(), &mut output)?,
            Format::Macrocell => macrocell::write(self, &universe, &mut output)?,
            Format::Apgcode => apgcode::write(&universe, &mut output)?,
            Format::MCell => return Err(WriteError::ReadOnly(format)),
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
        if !holds_rule && self.topology != Topology::default() {
            warnings.push(format!("{format} cannot hold the grid {}", self.topology));
        }
        if format == Format::Life105 && !is_conway && self.generation % 2 == 1 {
            warnings.push(format!(
                "{format} cannot hold the generation, and under a rule with B0 an odd one matters"
            ));
        }
        let mut texts = self.name().into_iter().chain(self.author()).chain(self.comments());
        if holds_text && texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            warnings.push("bytes in the comments that were not UTF-8 text are written as \u{fffd}".into());
        }
        warnings
    }

    /// Writes the name, the author and the comments, on lines that start with these three prefixes.
    pub(crate) fn write_text(&self, prefixes: [&str; 3], output: &mut impl Write) -> io::Result<()> {
        let fields = prefixes
            .into_iter()
            .zip([self.name(), self.author()])
            .filter_map(|(prefix, text)| Some((prefix, text?)));
        fields.chain(self.comments().map(|comment| (prefixes[2], comment))).try_for_each(|(prefix, text)| {
            writeln!(output, "{}{text}", if text.is_empty() { prefix.trim_end() } else { prefix })
        })
    }
}

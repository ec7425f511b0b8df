//! From a [`Document`] to bytes.

use std::io::{self, BufWriter, Write};

use life_core::{Rule, Topology};

use crate::{Document, Format, WriteError, plaintext, rle};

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
        }
        Ok(output.flush()?)
    }

    /// What a user should know when this document is written as `format`.
    pub fn warnings(&self, format: Format) -> Vec<String> {
        let mut warnings = Vec::new();
        if format == Format::Plaintext {
            if self.rule != Rule::default() {
                warnings.push(format!("{format} cannot hold the rule {}", self.rule));
            }
            if self.topology != Topology::default() {
                warnings.push(format!("{format} cannot hold the grid {}", self.topology));
            }
        }
        let mut texts = self.name().into_iter().chain(self.author()).chain(self.comments());
        if texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            warnings.push("bytes in the comments that were not UTF-8 text are written as \u{fffd}".into());
        }
        warnings
    }

    /// Writes name, author and comments as `#` lines with these three tags.
    pub(crate) fn write_tagged_text(&self, tags: [char; 3], output: &mut impl Write) -> io::Result<()> {
        let fields =
            tags.into_iter().zip([self.name(), self.author()]).filter_map(|(tag, text)| Some((tag, text?)));
        fields.chain(self.comments().map(|comment| (tags[2], comment))).try_for_each(|(tag, text)| {
            writeln!(output, "#{tag}{}{text}", if text.is_empty() { "" } else { " " })
        })
    }
}

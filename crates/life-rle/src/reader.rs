//! From bytes to a [`Document`].

use std::io::Read;
use std::str::FromStr;

use life_core::Rule;

use crate::error::Fault;
use crate::{Document, Format, ReadError, detect, plaintext, rle, rule_string, text};

/// The most bytes of input.
const MAX_INPUT: u64 = 1 << 30;

/// Reads pattern files.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    rule: Option<Rule>,
}

impl Reader {
    /// Reads this format, and does not look at the content to choose one.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Uses this rule in place of the file's, which then need not be one that can be run.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark. Other bytes become replacement characters.
    pub fn read(&self, input: impl Read) -> Result<Document, ReadError> {
        let mut bytes = Vec::new();
        if input.take(MAX_INPUT + 1).read_to_end(&mut bytes)? as u64 > MAX_INPUT {
            return Err(ReadError::TooLong);
        }
        self.read_text(&encoding_rs::UTF_8.decode(&bytes).0)
    }

    fn read_text(&self, text: &str) -> Result<Document, ReadError> {
        self.parse(text).map_err(|fault| fault.locate(text))
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document, Fault<'a>> {
        let mut document = match self.format.map_or_else(|| detect::format_of(text), Ok)? {
            Format::Rle => rle::read(text, self)?,
            Format::Plaintext => plaintext::read(text)?,
        };
        document.rule = self.rule.clone().unwrap_or(document.rule);
        Ok(document)
    }

    /// Gives `document` the rule and grid that its file names.
    pub(crate) fn set_rule<'a>(&self, document: &mut Document, text: &'a str) -> Result<(), Fault<'a>> {
        let (rule, grid) = rule_string::split(text::trim(text));
        if self.rule.is_none() {
            document.rule = rule.parse().map_err(|error| Fault::new(rule, error))?;
        }
        if let Some(grid) = grid {
            document.topology = grid.parse().map_err(|error| Fault::new(grid, error))?;
        }
        Ok(())
    }
}

impl FromStr for Document {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::default().read_text(text)
    }
}

//! From bytes to a [`Document`].

use std::io::Read;
use std::str::FromStr;

use life_core::{PatternBuilder, Rule};

use crate::error::Fault;
use crate::states::States;
use crate::{
    Document, Format, ReadError, apgcode, detect, input, life105, life106, macrocell, mcell, plaintext, rle,
    rule_string, text,
};

/// Reads pattern files.
#[derive(Clone, Debug)]
pub struct Reader {
    format: Option<Format>,
    rule: Option<Rule>,
    pub(crate) memory: u64,
}

impl Default for Reader {
    fn default() -> Self {
        Self { format: None, rule: None, memory: 4 << 30 }
    }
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

    /// Sets the most bytes that a pattern may take. The default is 4 GiB.
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark, with or without gzip around it. Other bytes become
    /// replacement characters.
    pub fn read(&self, input: impl Read) -> Result<Document, ReadError> {
        self.read_text(&encoding_rs::UTF_8.decode(&input::read(input, self.memory)?).0)
    }

    fn read_text(&self, text: &str) -> Result<Document, ReadError> {
        // DOS ended a text file with Ctrl-Z.
        self.parse(text.trim_end_matches('\x1a')).map_err(|fault| fault.locate(text))
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document, Fault<'a>> {
        let mut document = match self.format.map_or_else(|| detect::format_of(text), Ok)? {
            Format::Rle => rle::read(text, self)?,
            Format::Plaintext => plaintext::read(text, self)?,
            Format::Life105 => life105::read(text, self)?,
            Format::Life106 => life106::read(text, self)?,
            Format::Macrocell => macrocell::read(text, self)?,
            Format::MCell => mcell::read(text, self)?,
            Format::Apgcode => apgcode::read(text)?,
        };
        if let Some(rule) = &self.rule {
            document = document.with_rule(rule.clone());
        }
        Ok(document)
    }

    pub(crate) fn builder(&self) -> PatternBuilder {
        PatternBuilder::new().memory(self.memory)
    }

    pub(crate) fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// Gives `document` the rule and grid that its file names, and returns the states of that file's cells.
    pub(crate) fn set_rule<'a>(&self, document: &mut Document, text: &'a str) -> Result<States, Fault<'a>> {
        let (rule, states, grid) = rule_string::split(text::trim(text));
        if self.rule.is_none() {
            document.rule = rule.parse().map_err(|error| Fault::new(rule, error))?;
        }
        if let Some(grid) = grid {
            document.topology = grid.parse().map_err(|error| Fault::new(grid, error))?;
        }
        if states != States::Two {
            document
                .add_note("the marks of a History or Super rule were dropped, and only its live cells kept");
        }
        Ok(states)
    }
}

impl FromStr for Document {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::default().read_text(text)
    }
}

//! From bytes to a [`Document`].

use std::io::{Cursor, Read};
use std::panic::RefUnwindSafe;
use std::str::FromStr;
use std::sync::Arc;

use life_core::Rule;

use crate::document::{Fingerprint, Origin};
use crate::error::Fault;
use crate::input::Input;
use crate::settings::{Finder, Settings};
use crate::{
    Document, Format, Note, ReadError, apgcode, bitmap, board, detect, life105, life106, macrocell,
    mcell, pbm, quoting, rle,
};

/// Reads pattern files.
#[derive(Clone, Debug)]
pub struct Reader {
    settings: Settings,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            settings: Settings {
                format: None,
                rule: None,
                default_rule: Rule::default(),
                memory: 4 << 30,
                finder: None,
            },
        }
    }
}

impl Reader {
    /// Reads this format, and does not look at the content to choose one.
    pub fn format(self, format: Format) -> Self {
        Self {
            settings: Settings {
                format: Some(format),
                ..self.settings
            },
        }
    }

    /// Uses this rule in place of the file's, which then need not be one that can be run. A rule
    /// with two states takes only the live cells of a History or Super file.
    pub fn rule(self, rule: Rule) -> Self {
        Self {
            settings: Settings {
                rule: Some(rule),
                ..self.settings
            },
        }
    }

    /// Uses this rule for a file that names none. The default is Conway's Life.
    pub fn default_rule(mut self, rule: Rule) -> Self {
        self.settings.default_rule = rule;
        self
    }

    /// Asks `find` for each rule whose name may be a file's, unless the pattern carries that file.
    /// It is never asked for a path, or for a two-state rule that is spelled out. It returns the
    /// rule, or else what to tell the user. Without it, only the names that [`Rule`] parses are
    /// known.
    pub fn rule_finder<E: Into<Note>>(
        mut self,
        find: impl Fn(&str) -> Result<Rule, E> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.settings.finder = Some(Finder(Arc::new(move |name| find(name).map_err(Into::into))));
        self
    }

    /// Reads a rule file: a `.rule` or, under this `name`, an older `.table` or `.tree`. One that
    /// has only colours lends them to the rule that its name gives otherwise.
    pub fn read_rule(&self, input: impl Read, name: &str) -> Result<Rule, ReadError> {
        let mut input = Input::open(input, self.settings.memory)?;
        input.read_to_end()?;
        self.settings
            .read_rule(input.piece(), name)
            .map_err(|fault| input.locate(fault))
    }

    /// Sets the most bytes that a pattern may take. The default is 4 GiB.
    ///
    /// Half as much may go to text that is held at once: the comments, one line of RLE or
    /// macrocell, or the whole of another format.
    pub fn memory(self, memory: u64) -> Self {
        Self {
            settings: Settings {
                memory,
                ..self.settings
            },
        }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark, with or without gzip around it. Other bytes
    /// become replacement characters. It also reads an [image](Format::Image).
    pub fn read(&self, input: impl Read) -> Result<Document, ReadError> {
        let (read, fingerprint) = Fingerprint::taken_by(input, |input| self.read_any(input));
        let (mut document, format) = read?;
        document.origins = vec![Origin::of(&document, format, fingerprint)];
        if let Some(rule) = &self.settings.rule {
            document = document.with_rule(rule.clone());
        }
        Ok(document)
    }

    fn read_any(&self, input: &mut dyn Read) -> Result<(Document, Format), ReadError> {
        let mut document = Document::default().with_rule(self.settings.default_rule.clone());
        let (is_image, input) = self.sniff(input)?;
        if is_image {
            bitmap::read(input, self.settings.memory, &mut document)?;
            return Ok((document, Format::Image));
        }
        let mut input = Input::open(input, self.settings.memory)?;
        let format = self.prepare(&mut input, &mut document)?;
        let whole = input.piece();
        match format {
            Format::Rle => rle::read(&mut input, &mut document, &self.settings),
            Format::Macrocell => macrocell::read(&mut input, &mut document, &self.settings),
            _ => self
                .read_whole(whole, format, &mut document)
                .map_err(|fault| input.locate(fault)),
        }?;
        Ok((document, format))
    }

    /// The format that [`Self::read`] would take `input` to have. The pattern may yet be damaged,
    /// or have a rule that cannot be run.
    pub fn format_of(&self, input: impl Read) -> Result<Format, ReadError> {
        let (is_image, input) = self.sniff(input)?;
        if is_image {
            return Ok(Format::Image);
        }
        self.prepare(
            &mut Input::open(input, self.settings.memory)?,
            &mut Document::default(),
        )
    }

    /// Whether `input` is to be read as an image, and all of it again.
    fn sniff<R: Read>(&self, mut input: R) -> Result<(bool, impl Read + use<R>), ReadError> {
        let mut start = Vec::new();
        let mut first_bytes = input.by_ref().take(bitmap::SNIFFED_BYTES);
        first_bytes.read_to_end(&mut start)?;
        let is_image = match self.settings.format {
            Some(format) => format == Format::Image,
            None => bitmap::is_bitmap(&start),
        };
        // A terminal that has given the end of its input would be waited for again.
        let has_more = start.len() as u64 == bitmap::SNIFFED_BYTES;
        let rest = input.take(if has_more { u64::MAX } else { 0 });
        Ok((is_image, Cursor::new(start).chain(rest)))
    }

    /// Finds the format, and reads to the end of the file unless the rest can be parsed piece by
    /// piece.
    fn prepare(&self, input: &mut Input, document: &mut Document) -> Result<Format, ReadError> {
        if !input.is_last_piece() && !quoting::is_quoted(input.piece()) {
            match self.choose_format(input.piece()) {
                Ok(Format::Macrocell) => return Ok(Format::Macrocell),
                Ok(Format::Rle) if rle::can_be_read_in_pieces(input.piece()) => {
                    return Ok(Format::Rle);
                }
                _ => {}
            }
        }
        input.read_to_end()?;
        if quoting::is_quoted(input.piece()) {
            let unquoted = quoting::unquote(input.piece());
            input.replace(unquoted.text);
            if unquoted.has_more {
                document.add_note("only the first code block was read; another follows it");
                document.unread = Some("its second code block");
            } else if unquoted.has_prose {
                document.unread = Some("the text around its code block");
            }
        }
        self.choose_format(input.piece())
            .map_err(|fault| input.locate(fault))
    }

    fn choose_format<'a>(&self, text: &'a str) -> Result<Format, Fault<'a>> {
        self.settings
            .format
            .map_or_else(|| detect::format_of(text, &self.settings), Ok)
    }

    fn read_whole<'a>(
        &self,
        whole: &'a str,
        format: Format,
        document: &mut Document,
    ) -> Result<(), Fault<'a>> {
        match format {
            Format::Life105 => life105::read(whole, document, &self.settings),
            Format::Life106 => life106::read(whole, document, &self.settings),
            Format::MCell => mcell::read(whole, document, &self.settings),
            Format::Apgcode => apgcode::read(whole, document, &self.settings),
            _ if pbm::is_bitmap(whole) => pbm::read(whole, document),
            _ => board::read(whole, document, &self.settings),
        }
    }
}

impl FromStr for Document {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::default().read(text.as_bytes())
    }
}

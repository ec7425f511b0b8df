//! What a document remembers of the file that it was read from, so that it never replaces that file
//! with less.
//!
//! The file is known by its content, and so under any name, and after it came through a pipe.

use std::io::{self, Read};

use flate2::CrcReader;
use life_core::{Rect, Rule, Topology};

use crate::{Document, Format, WriteError};

const EVERYTHING: &str = "all that it holds";

/// The length and the checksum of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fingerprint(u64, u32);

impl Fingerprint {
    /// Runs `read` on `file`, and gives the fingerprint of all that it took.
    pub fn taken_by<T>(file: impl Read, read: impl FnOnce(&mut dyn Read) -> T) -> (T, Self) {
        let mut counted = CrcReader::new(file).take(u64::MAX);
        let value = read(&mut counted);
        let length = u64::MAX - counted.limit();
        (value, Self(length, counted.get_ref().crc().sum()))
    }

    fn is_of(self, file: impl Read) -> io::Result<bool> {
        let (drained, other) = Self::taken_by(file.take(self.0.saturating_add(1)), drain);
        drained.map(|_| other == self)
    }
}

fn drain(file: &mut dyn Read) -> io::Result<u64> {
    io::copy(file, &mut io::sink())
}

/// Something in a file that not every format holds.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    /// No document has it, so none can write it.
    Unread(&'static str),
    Text,
    Rule,
    Grid,
    Generation,
    Position,
    Margins,
    /// The margins that an RLE header gives to these very cells.
    HeaderSize,
    Orientation,
}

impl Part {
    fn name(self) -> &'static str {
        match self {
            Self::Unread(name) => name,
            Self::Text => "its title or comments",
            Self::Rule => "its rule",
            Self::Grid => "its grid",
            Self::Generation => "its generation number",
            Self::Position => "the position of its cells",
            Self::Margins | Self::HeaderSize => "its dead margins",
            Self::Orientation => "the orientation and phase of its cells",
        }
    }

    fn is_written(self, document: &Document, format: Format) -> bool {
        let is_board = format == Format::Plaintext || format.is_matrix();
        let has_whole_grid = document.topology.area().is_some();
        match self {
            Self::Unread(_) => false,
            Self::Text => format.holds_text() && document.texts().next().is_some(),
            Self::Rule | Self::Grid => format.holds_rule(),
            Self::Generation => format.is_complete(),
            Self::Position => !is_board || has_whole_grid,
            Self::Margins => is_board || has_whole_grid && format.holds_rule(),
            Self::HeaderSize => document.frame.is_none() || has_whole_grid && format.holds_rule(),
            Self::Orientation => format != Format::Apgcode,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Origin {
    fingerprint: Fingerprint,
    parts: Vec<Part>,
}

impl Origin {
    /// `document` has just been read as `format`, and has its file's own rule or else Conway's.
    pub fn of(document: &Document, format: Format, fingerprint: Fingerprint) -> Self {
        let is_moved = || {
            document
                .pattern
                .bounds()
                .is_some_and(|cells| [cells.x(), cells.y()] != [0, 0])
        };
        // The size in a header places the cells on a grid, and can be the size of that grid.
        let has_roomy_header = || {
            let frame = document
                .frame
                .and_then(|[width, height]| Rect::new(0, 0, width, height));
            let boxes = frame.zip(document.pattern.bounds());
            format == Format::Rle
                && boxes.is_some_and(|(frame, cells)| frame != cells && frame.contains(cells))
        };
        let lost_bytes = "the bytes of its comments that are not UTF-8 text";
        let parts = [
            (
                Part::Unread(document.unread.unwrap_or_default()),
                document.unread.is_some(),
            ),
            (Part::Unread(lost_bytes), document.has_lost_bytes()),
            (Part::Text, document.texts().next().is_some()),
            (Part::Rule, document.rule != Rule::default()),
            (Part::Grid, document.topology != Topology::default()),
            (
                Part::Generation,
                document.generation > 0 && format.is_complete(),
            ),
            (
                Part::Position,
                document.outline.is_none() && format != Format::Apgcode && is_moved(),
            ),
            (
                Part::Margins,
                document.outline.is_some_and(|outline| outline.has_margins),
            ),
            (Part::HeaderSize, has_roomy_header()),
            (Part::Orientation, format != Format::Apgcode),
        ];
        let parts = parts.into_iter().filter(|&(_, is_there)| is_there);
        Self {
            fingerprint,
            parts: parts.map(|(part, _)| part).collect(),
        }
    }
}

impl Document {
    /// Fails if the file that `open` gives is one that this document was read from, and holds
    /// something that writing the document over it as `format` would lose, such as a second
    /// pattern. Other cells, or a rule that was given in place of the file's, are no loss.
    pub fn check_replacing<R: Read>(
        &self,
        format: Format,
        open: impl Fn() -> io::Result<R>,
    ) -> Result<(), WriteError> {
        for Origin { fingerprint, parts } in &self.origins {
            if let Some(lost) = parts.iter().find(|part| !part.is_written(self, format))
                && fingerprint.is_of(open()?)?
            {
                return Err(WriteError::Loss(lost.name()));
            }
        }
        Ok(())
    }

    /// Fails if the file that `open` gives is one that this document was read from. Call it before
    /// you write something that is no pattern, such as a chart.
    pub fn check_is_no_source<R: Read>(
        &self,
        open: impl Fn() -> io::Result<R>,
    ) -> Result<(), WriteError> {
        for origin in &self.origins {
            if origin.fingerprint.is_of(open()?)? {
                return Err(WriteError::Loss(EVERYTHING));
            }
        }
        Ok(())
    }

    /// The same document, as one that was also made from a `file` that is no pattern, such as a
    /// template. [`Self::check_replacing`] then lets nothing replace that file.
    pub fn with_other_source(mut self, file: &[u8]) -> Self {
        let (_, fingerprint) = Fingerprint::taken_by(file, drain);
        self.origins.push(Origin {
            fingerprint,
            parts: vec![Part::Unread(EVERYTHING)],
        });
        self
    }

    /// The same document, as one that was made from these `sources` and no others.
    /// [`Self::check_replacing`] then protects their files.
    pub fn with_sources<'a>(self, sources: impl IntoIterator<Item = &'a Self>) -> Self {
        let origins = sources
            .into_iter()
            .flat_map(|source| source.origins.clone());
        Self {
            origins: origins.collect(),
            ..self
        }
    }
}

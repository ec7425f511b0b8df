mod origin;

use std::io::{self, Write};
use std::sync::Arc;

use life_core::{Error, Pattern, Rect, Rule, Topology, Universe};

use crate::{Note, text};
pub(crate) use origin::{Fingerprint, Origin};

/// Stands for an odd generation under a rule whose empty space flashes.
pub const LIVE_BACKGROUND: &str = "Background: alive";

/// A pattern, and what its file says of it.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: u128,
    /// The width and height that were drawn from (0, 0), dead margins included. `None` if the file
    /// gave the cells a position, which then holds on any grid.
    pub(crate) frame: Option<[u128; 2]>,
    /// Whether `pattern` has the true cells of a board, even if empty space turns out to be alive.
    pub(crate) has_true_cells: bool,
    /// If it was read as a board. Unlike `frame`, this is kept for other cells.
    pub(crate) outline: Option<Outline>,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    /// Each line ends with a line feed. They are shared, since a document is cloned for each file
    /// that is written.
    pub(crate) comments: Arc<String>,
    pub(crate) notes: Vec<Note>,
    /// What the file has that is not in the document, such as "its second pattern".
    pub(crate) unread: Option<&'static str>,
    pub(crate) origins: Vec<Origin>,
}

/// The size of a board, which it keeps when it is written as one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub size: [u128; 2],
    /// Whether a row or a column at its edge is dead.
    pub has_margins: bool,
}

impl Document {
    /// A board with no position of its own: `pattern`, in a frame that starts at (0, 0). On a grid
    /// that is bounded both ways these are the [true cells](Universe::true_pattern).
    pub fn framed(pattern: Pattern, width: u128, height: u128) -> Self {
        let mut document = Self {
            pattern,
            frame: Some([width, height]),
            ..Self::default()
        };
        document.mark_as_board();
        document
    }

    /// For a document that has its cells and any frame.
    pub(crate) fn mark_as_board(&mut self) {
        let cells = self.pattern.bounds();
        self.has_true_cells = true;
        self.outline = self.drawn_size().map(|size| Outline {
            size,
            has_margins: cells != Rect::new(0, 0, size[0], size[1]),
        });
    }

    /// The pattern in its place, ready to run.
    ///
    /// A pattern with no position starts at (0, 0) on the plane. On a bounded grid its frame is
    /// centred, as in Golly; a frame that is empty or too large starts in the grid's top-left
    /// corner.
    pub fn universe(&self) -> Result<Universe, Error> {
        let [x, y] = self
            .frame
            .map_or([0, 0], |frame| corner_of(frame, self.topology));
        let universe = Universe::new(
            self.pattern.translated(x, y)?,
            self.rule.clone(),
            self.topology,
        )?
        .with_generation(self.generation)?;
        if self.has_true_cells {
            return universe.with_true_pattern(universe.pattern().clone());
        }
        Ok(universe)
    }

    /// Whether its cells are those of a board or a soup, which on a finite grid are the true ones
    /// even if empty space is alive.
    pub fn has_true_cells(&self) -> bool {
        self.has_true_cells
    }

    /// The same name, author and comments, on other cells.
    pub fn with_universe(self, universe: Universe) -> Self {
        Self {
            pattern: universe.pattern().clone(),
            rule: universe.rule().clone(),
            topology: universe.topology(),
            generation: universe.generation(),
            frame: None,
            has_true_cells: false,
            ..self
        }
    }

    /// The same document under another rule. From a History or Super rule, one with two states
    /// takes only the live cells.
    pub fn with_rule(mut self, rule: Rule) -> Self {
        if self.rule.has_marks() && rule.states() == 2 {
            self.pattern = self.pattern.in_odd_states().in_state(1);
        }
        Self { rule, ..self }
    }

    /// The same document with one more line of comment.
    pub fn with_comment(mut self, comment: &str) -> Self {
        self.add_comment(comment);
        self
    }

    /// The same document on another grid.
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The plane or grid.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The width and height of what was drawn, with its dead margins: a picture's columns and rows,
    /// or the size in an RLE header. `None` if the file gave its cells a position instead.
    pub fn drawn_size(&self) -> Option<[u128; 2]> {
        let [width, height] = self.frame?;
        // A header may understate the size.
        Some(match self.pattern.bounds() {
            Some(cells) => [
                width.max(cells.right().max(0) as u128),
                height.max(cells.bottom().max(0) as u128),
            ],
            None => [width, height],
        })
    }

    /// The pattern's name. Like all text from a file, it is one line and has no control characters.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Who found the pattern or wrote the file.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The lines of comment.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.lines()
    }

    /// What a user should know about how the file was read.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter()
    }

    /// Writes the name, the author and the comments, on lines that start with these three prefixes.
    pub(crate) fn write_text(
        &self,
        prefixes: [&str; 3],
        output: &mut impl Write,
    ) -> io::Result<()> {
        let [name_prefix, author_prefix, comment_prefix] = prefixes;
        if let Some(name) = self.name() {
            writeln!(output, "{name_prefix}{name}")?;
        }
        if let Some(author) = self.author() {
            writeln!(output, "{author_prefix}{author}")?;
        }
        for comment in self.comments() {
            let prefix = if comment.is_empty() {
                comment_prefix.trim_end()
            } else {
                comment_prefix
            };
            writeln!(output, "{prefix}{comment}")?;
        }
        Ok(())
    }

    /// The name, the author and the comments.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.name()
            .into_iter()
            .chain(self.author())
            .chain(self.comments())
    }

    /// Whether the file had bytes that were not text, or control characters, which were replaced.
    pub(crate) fn has_lost_bytes(&self) -> bool {
        self.texts()
            .any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    }

    /// Notes a loss unless the rule has every word of the rule file that its pattern carries.
    pub(crate) fn check_rule_file_is_kept(&mut self, carried: &str) {
        let kept = self.rule.file().unwrap_or_default();
        let words = str::split_whitespace;
        if !carried.is_empty() && !words(carried).eq(words(kept)) {
            self.unread = Some("some or all of the rule file that it carries");
        }
    }

    pub(crate) fn text_bytes(&self) -> usize {
        self.comments.len()
    }

    pub(crate) fn add_comment(&mut self, comment: &str) {
        Arc::make_mut(&mut self.comments)
            .extend(text::printable(text::trim_end(comment)).chain(['\n']));
    }

    pub(crate) fn add_name(&mut self, name: &str) {
        self.fill_or_comment(|document| &mut document.name, name);
    }

    pub(crate) fn add_author(&mut self, author: &str) {
        self.fill_or_comment(|document| &mut document.author, author);
    }

    /// A second name or author is kept as a comment.
    fn fill_or_comment(&mut self, field: fn(&mut Self) -> &mut Option<String>, value: &str) {
        let value = text::trim(value);
        match field(self) {
            _ if value.is_empty() => {}
            empty @ None => *empty = Some(text::printable(value).collect()),
            Some(_) => self.add_comment(value),
        }
    }

    /// A comment from a format with no tags, where `Name:` and `Author:` stand for them.
    pub(crate) fn add_labelled_comment(&mut self, comment: &str) {
        let comment = text::trim_start(comment);
        if let Some(name) = text::after(comment, "name:") {
            self.add_name(name);
        } else if let Some(author) = text::after(comment, "author:") {
            self.add_author(author);
        } else if comment == LIVE_BACKGROUND {
            self.generation = 1;
        } else {
            self.add_comment(comment);
        }
    }

    pub(crate) fn add_note(&mut self, note: impl Into<Note>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

impl From<Universe> for Document {
    fn from(universe: Universe) -> Self {
        Self::default().with_universe(universe)
    }
}

/// Where the first cell of a frame with no position goes.
pub(crate) fn corner_of(frame: [u128; 2], topology: Topology) -> [i128; 2] {
    let sides = [topology.width(), topology.height()].map(|side| side.map(u128::from));
    let fits = |axis: usize| frame[axis] > 0 && sides[axis].is_none_or(|side| frame[axis] <= side);
    let is_centred = topology != Topology::default() && fits(0) && fits(1);
    [0, 1]
        .map(|axis| {
            if is_centred {
                frame[axis]
            } else {
                sides[axis].unwrap_or(0)
            }
        })
        .map(|side| -((side / 2) as i128))
}

//! Patterns that come from the page: files, the clipboard, links and work that was kept.

use life_rle::{Document, Reader};

use super::keeping::Snapshot;
use super::reply::{Head, Reply};
use super::rules::KnownRule;
use super::wording::{self, BoardFormat};
use super::work::Work;
use super::{Tab, link};
use crate::game::Game;
use crate::{Result, source};

impl Tab {
    pub(super) fn open_file(
        &mut self,
        name: &str,
        file: &[u8],
        reading: Option<BoardFormat>,
    ) -> Result<()> {
        if source::is_rule_file(name) {
            return self.open_rule(name, file);
        }
        let document = self.game.read_to_open(|rule| {
            let reader = self
                .rules
                .reader_of_files(self.game.universe().rule(), self.settings.memory);
            read(reader.default_rule(rule), name, file, reading)
        })?;
        self.tell_notes(&document);
        self.game.open(document)
    }

    /// A blank board takes the rule at once, and so does one that runs it already, or a table of its name.
    fn open_rule(&mut self, name: &str, file: &[u8]) -> Result<()> {
        let opened = KnownRule {
            name: source::rule_name_of(name).into(),
            rule: source::read_rule(&self.reader(), file, name)?,
        };
        let rule = &opened.rule;
        let in_force = self.game.universe().rule();
        let is_new_edition = rule == in_force
            || in_force.as_table().is_some() && opened.is_called(&in_force.to_string());
        let note = if self.game.is_blank() || is_new_edition {
            self.game
                .set_rule_and_grid(rule, self.game.universe().topology())?;
            format!("The board now runs {rule}, and so can patterns that name it.")
        } else {
            format!("The rule {rule} is ready for patterns that name it, and for the Rule field.")
        };
        self.replies.push(Reply::note(&note));
        self.rules.add(opened);
        self.keeper
            .note_change_from(self.game.universe().generation());
        Ok(())
    }

    pub(super) fn paste(&mut self, text: &[u8], reading: Option<BoardFormat>) -> Result<()> {
        self.pointer = None;
        if text.is_empty() {
            return self.game.hold_copy();
        }
        let reader = self
            .reader()
            .default_rule(self.game.universe().rule().clone());
        let document = read(reader, "<pasted>", text, reading)?;
        self.tell_notes(&document);
        self.game.paste(document)
    }

    fn reader(&self) -> Reader {
        self.rules
            .reader(self.game.universe().rule(), self.settings.memory)
    }

    fn tell_notes(&mut self, document: &Document) {
        let notes = wording::of_notes(document.notes().cloned());
        if !notes.is_empty() {
            self.replies.push(Reply::note(&notes));
        }
    }

    pub(super) fn open_link(&mut self, fragment: &[u8]) -> Result<()> {
        let document = link::read(fragment, self.settings.memory);
        let outcome = document.and_then(|document| self.replace_with(document));
        self.replies.push(Head::LinkRead.into());
        outcome
    }

    pub(super) fn open_kept(&mut self, work: &[u8]) -> Result<()> {
        let (past, document) = Work::parse(work)?.read(self.settings.memory)?;
        self.game.load_with_past(&past, document)
    }

    pub(super) fn resume(&mut self, work: &[u8], as_copy: bool) -> Result<()> {
        let work = Work::parse(work)?;
        let (past, document) = work.read(self.settings.memory)?;
        let has_own_start = self.game.cells().bounds().is_some();
        let options = self.settings.options.clone();
        let viewport = self.game.viewport.clone();
        self.game = Game::resumed(
            &past,
            document,
            work.is_edited && !as_copy,
            options,
            viewport,
        )?;
        self.keeper.has_resumed = !as_copy;
        self.described = None;
        // Whoever restarts the server with another pattern wants to see that.
        if has_own_start && work.origin != self.keeper.origin {
            self.replace_with(self.settings.start.clone())?;
            self.keeper.note_change_from(0);
        }
        self.rules.add_kept(&work.rules, self.settings.memory)
    }

    /// Opens a pattern that the user may not have expected to take the place of the board.
    fn replace_with(&mut self, document: Document) -> Result<()> {
        let mut board = Snapshot::of(&self.game);
        self.game.load(document)?;
        if board.is_listed() {
            self.replies
                .push(Reply::note("Undo brings back the board that you had."));
        }
        board.is_displaced = true;
        self.keep(&board);
        Ok(())
    }
}

fn read(
    mut reader: Reader,
    name: &str,
    file: &[u8],
    reading: Option<BoardFormat>,
) -> Result<Document> {
    if let Some(reading) = reading {
        reader = reader.format(reading.format());
    }
    source::read_named(&reader, file, name)
}

//! What the terminal adds to a game: a cursor, a mode and a message.

use anyhow::{Result, ensure};
use life_app::game::{Cell, Game, Pixel};
use life_app::library;
use life_app::source;
use life_core::MAX_COORDINATE;

use crate::flags::SourceArgs;

pub enum Mode {
    Watching,
    /// In a small window, the first lines can be scrolled out of sight.
    Help {
        hidden_lines: u16,
    },
    Picking {
        query: String,
        selected: usize,
    },
    /// The pattern that the game holds hangs from the cursor.
    Placing,
    /// The selection reaches from `anchor` to the cursor. With no anchor it has been fixed, and the
    /// arrows move its cells.
    Selecting {
        anchor: Option<Cell>,
    },
    Asking {
        question: Question,
        answer: String,
    },
    /// The user has asked to quit, with edits that are not saved.
    Quitting,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Generation,
    Rule,
    Open,
    Save,
    /// The answer names a file that exists, and the user has been told.
    Replace,
}

pub struct App {
    pub game: Game,
    pub mode: Mode,
    pub cursor: Cell,
    /// Shown in place of the hints, until the next key.
    pub message: Option<String>,
    /// Where the mouse was last seen with a button down, and whether it has moved since the press.
    pub drag: Option<(Pixel, bool)>,
    /// RLE that has yet to be sent to the terminal's clipboard.
    pub copied: Option<String>,
    /// For the files that are opened and the text that is pasted.
    pub reading: SourceArgs,
    /// Whether what is being placed is a built-in pattern, which could be had again.
    holds_a_built_in: bool,
    awaits_answer: bool,
    pub has_quit: bool,
}

impl App {
    pub fn new(game: Game, reading: SourceArgs, picks: bool) -> Self {
        let mode = if picks {
            Mode::Picking {
                query: String::new(),
                selected: 0,
            }
        } else {
            Mode::Watching
        };
        let cursor = game.viewport.cell_at(game.viewport.middle());
        Self {
            game,
            mode,
            cursor,
            message: None,
            drag: None,
            copied: None,
            reading,
            holds_a_built_in: false,
            awaits_answer: false,
            has_quit: false,
        }
    }

    /// Returns whether there is something new to draw.
    pub fn tick(&mut self) -> bool {
        let is_new = self.game.tick();
        let news = self
            .game
            .take_failure()
            .map(|failure| failure.to_string())
            .or_else(|| self.game.take_note())
            .or_else(|| self.take_answer());
        let has_news = news.is_some();
        self.message = news.or(self.message.take());
        is_new || has_news
    }

    pub fn identify(&mut self) {
        self.game.identify();
        self.awaits_answer = true;
    }

    fn take_answer(&mut self) -> Option<String> {
        let answer = self.game.answer().filter(|_| self.awaits_answer)?;
        self.awaits_answer = false;
        let mut parts = vec![answer.lead.as_str()];
        parts.extend(answer.more.iter().map(String::as_str));
        Some(parts.join(" │ "))
    }

    /// Moves by one cell, or by one character if that is further, and returns how far. The view
    /// comes along.
    pub fn move_cursor(&mut self, direction: [i8; 2]) -> Cell {
        self.keep_cursor_in_view();
        let viewport = &mut self.game.viewport;
        let pixels = [2.0, 4.0].map(|character: f64| {
            if viewport.zoom() > 0 {
                character
            } else {
                viewport.scale()
            }
        });
        let cells = [0, 1]
            .map(|axis| i128::from(direction[axis]) * (pixels[axis] / viewport.scale()) as i128);
        self.cursor = [0, 1].map(|axis| {
            (self.cursor[axis] + cells[axis]).clamp(-MAX_COORDINATE, MAX_COORDINATE - 1)
        });
        let at = viewport.pixel_of(self.cursor);
        viewport.pan(
            [0, 1].map(|axis| at[axis] - at[axis].min(viewport.size[axis] - pixels[axis]).max(0.0)),
        );
        cells
    }

    /// Brings the cursor to the middle if the view has left it behind.
    pub fn keep_cursor_in_view(&mut self) {
        let (viewport, at) = (
            &self.game.viewport,
            self.game.viewport.pixel_of(self.cursor),
        );
        if (0..2).any(|axis| !(-viewport.scale() / 2.0..viewport.size[axis]).contains(&at[axis])) {
            self.cursor = viewport.cell_at(viewport.middle());
        }
    }

    pub fn pick(&mut self, query: &str, selected: usize) -> Result<()> {
        if let Some(entry) = library::search_loosely(query).get(selected) {
            self.game.pick(entry)?;
            self.watch();
            if self.game.is_holding() {
                self.start_placing();
                self.holds_a_built_in = true;
            }
        }
        Ok(())
    }

    /// Takes text from the terminal's clipboard as a pattern.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        let reader = self.reading.reader_in_a_game("".as_ref())?;
        let document = source::read_named(
            &reader.default_rule(self.game.universe().rule().clone()),
            text.as_bytes(),
            "<pasted>",
        )?;
        let notes = in_words(document.notes().cloned()).join("; ");
        self.game.paste(document)?;
        self.message = Some(notes).filter(|notes| !notes.is_empty());
        self.watch();
        if self.game.is_holding() {
            self.start_placing();
        }
        Ok(())
    }

    pub fn start_placing(&mut self) {
        self.keep_cursor_in_view();
        self.game.set_selection(None);
        self.holds_a_built_in = false;
        self.mode = Mode::Placing;
    }

    pub fn place(&mut self) -> Result<()> {
        let is_nothing_to_lose =
            self.holds_a_built_in && self.game.is_blank() && !self.game.has_unsaved_edits();
        self.game.place_over(self.cursor)?;
        if is_nothing_to_lose {
            self.game.mark_saved();
        }
        self.watch();
        Ok(())
    }

    pub fn watch(&mut self) {
        self.game.set_selection(None);
        self.mode = Mode::Watching;
    }

    pub fn ask(&mut self, question: Question) {
        self.mode = Mode::Asking {
            question,
            answer: String::new(),
        };
    }

    pub fn quit(&mut self) {
        self.game.put_away();
        if self.game.has_unsaved_edits() {
            self.game.pause();
            self.mode = Mode::Quitting;
        } else {
            self.has_quit = true;
        }
    }

    pub fn toggle(&mut self) -> Result<()> {
        ensure!(
            self.game.viewport.zoom() <= 0,
            "zoom in with z to edit single cells"
        );
        Ok(self.game.toggle(self.cursor)?)
    }
}

pub fn in_words(notes: impl IntoIterator<Item = life_rle::Note>) -> Vec<String> {
    let worded =
        |note| life_app::Message::from(note).worded(crate::process::advice::words_in_the_game);
    notes.into_iter().map(worded).collect()
}

//! A pattern that is held over the board, and shown there before it is placed.

use life_core::Pattern;
use life_rle::Document;

use super::viewport::Cell;
use super::{Game, Turn};
use crate::library::Entry;
use crate::{Error, Result, arranging};

impl Game {
    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    pub fn hold(&mut self, pattern: Pattern) -> Result<()> {
        let bounds = pattern.bounds().ok_or(Error::NoCellsToPlace)?;
        self.viewport.make_visible(bounds);
        self.held = Some(pattern);
        Ok(())
    }

    /// Holds a built-in pattern. One that has a rule of its own is pasted, so that a blank board
    /// takes that too.
    pub fn pick(&mut self, entry: &Entry) -> Result<()> {
        if entry.rule().is_plain() {
            self.hold(entry.pattern())
        } else {
            self.paste(entry.document().clone())
        }
    }

    /// Holds what was last copied or cut.
    pub fn hold_copy(&mut self) -> Result<()> {
        self.hold(self.copied.clone().ok_or(Error::NothingCopied)?)
    }

    /// A blank board takes the whole of `document`, with its rule, but keeps its own grid unless
    /// `document` has one. Any other board holds the cells.
    pub fn paste(&mut self, document: Document) -> Result<()> {
        if self.is_blank() {
            return self.load_on_this_grid(document);
        }
        // It need not fit a grid of its own, since only its cells are wanted.
        let on_the_plane = || {
            document
                .clone()
                .with_topology(Default::default())
                .universe()
        };
        let pasted = document.universe().or_else(|_| on_the_plane())?;
        self.hold(arranging::cells_under(&pasted, self.universe().rule()))?;
        let [own_rule, rule] = [&pasted, self.universe()].map(|universe| universe.rule());
        if own_rule != rule && *own_rule != rule.without_marks() {
            self.note = Some(format!(
                "It was made for {own_rule}, and this board runs {rule}."
            ));
        }
        Ok(())
    }

    pub fn turn_held(&mut self, turn: Turn) -> Result<()> {
        let held = self.held.as_ref().ok_or(Error::NothingHeld)?;
        self.held = Some(turn.of(held, self.universe().rule())?);
        Ok(())
    }

    pub fn put_away(&mut self) {
        self.held = None;
    }

    /// The pattern that is held, with its middle on `cell`, unless that takes it past the limits.
    pub fn held_over(&self, [x, y]: Cell) -> Option<Pattern> {
        let held = self.held.as_ref()?;
        let bounds = held.bounds()?;
        let left = x - (bounds.width() / 2) as i128;
        let top = y - (bounds.height() / 2) as i128;
        self.held_from([left, top]).ok()
    }

    pub fn place_over(&mut self, cell: Cell) -> Result<()> {
        let placed = self.held_over(cell).ok_or(Error::NothingHeld)?;
        self.place(&placed)
    }

    /// Places what is held with the corner of its box on `cell`.
    pub fn place_from(&mut self, cell: Cell) -> Result<()> {
        self.place(&self.held_from(cell)?)
    }

    fn held_from(&self, corner: Cell) -> Result<Pattern> {
        let held = self.held.as_ref().ok_or(Error::NothingHeld)?;
        let placed = arranging::with_corner_at(held, corner)?;
        arranging::wrapped(&placed, self.universe().topology())
    }

    fn place(&mut self, placed: &Pattern) -> Result<()> {
        let rule = self.universe().rule().clone();
        self.edit(|cells| arranging::overlaid(cells, placed, &rule))?;
        self.held = None;
        if !self.viewport.shows_any_of(placed) {
            self.fit();
        }
        Ok(())
    }
}

//! Undo and redo. Whatever would lose cells that stepping cannot make again is remembered first.

use std::collections::VecDeque;

use life_core::{Rect, Universe};

use super::timeline::{self, Timeline};
use super::{Board, Game, Snapshot};
use crate::{Error, Result};

const MOST_STATES: usize = 1000;

#[derive(Default)]
pub(super) struct History {
    undone: Vec<State>,
    earlier: VecDeque<State>,
}

struct State {
    now: Snapshot,
    timeline: Timeline,
    board: Board,
    selection: Option<Rect>,
    curve_rewinds: u64,
}

impl Game {
    pub fn can_undo(&self) -> bool {
        !self.history.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub fn undo(&mut self) -> Result<()> {
        let state = self
            .history
            .earlier
            .pop_back()
            .ok_or(Error::NothingToUndo)?;
        self.history.undone.push(self.state());
        self.return_to(state);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let state = self.history.undone.pop().ok_or(Error::NothingToRedo)?;
        self.history.earlier.push_back(self.state());
        self.return_to(state);
        Ok(())
    }

    /// Whether quitting would lose edits, to this board or to one that it replaced.
    pub fn has_unsaved_edits(&self) -> bool {
        let mut boards = self.history.earlier.iter().map(|state| &state.board);
        self.board.is_edited
            || self.board.has_edits_set_aside
            || boards.any(|board| board.is_edited && board.first_serial != self.board.first_serial)
    }

    pub fn mark_saved(&mut self) {
        self.board.is_edited = false;
        for state in &mut self.history.earlier {
            if state.board.first_serial != self.board.first_serial {
                state.board.is_edited = false;
            }
        }
    }

    /// Lets the next undo come back to here.
    pub(super) fn remember(&mut self) {
        self.history.undone.clear();
        self.history.earlier.push_back(self.state());
        timeline::forget_oldest(&mut self.history.earlier, MOST_STATES, |state| {
            &state.now.universe
        });
    }

    /// If going back to `earlier` leaves edits behind, this remembers them, tells the user and
    /// returns true. The first time after an edit, what is left counts as another board, so that the
    /// page keeps both.
    pub(super) fn set_later_edits_aside(&mut self, earlier: &Universe) -> bool {
        if !self.timeline.has_edits_after(earlier.generation()) {
            return false;
        }
        self.remember();
        if !std::mem::replace(&mut self.board.has_gone_back, true) {
            self.boards_so_far += 1;
            self.board.serial = self.boards_so_far;
        }
        self.board.has_edits_set_aside |= self.board.is_edited;
        let mut note =
            String::from("The edits of later generations are set aside. Undo brings them back.");
        if earlier.rule() != self.universe().rule() {
            note = format!("Here the rule was still {}. {note}", earlier.rule());
        }
        self.note = Some(note);
        true
    }

    fn state(&self) -> State {
        State {
            now: self.now.clone(),
            timeline: self.timeline.without_cache(),
            board: self.board.clone(),
            selection: self.selection(),
            curve_rewinds: self.curve.rewinds(),
        }
    }

    fn return_to(&mut self, state: State) {
        let is_elsewhere = state.board.first_serial != self.board.first_serial
            || state.now.universe.generation() != self.universe().generation()
            || state.now.universe.topology() != self.universe().topology();
        self.pause();
        self.abandon_tasks();
        if state.curve_rewinds != self.curve.rewinds() {
            self.curve.clear();
        }
        self.timeline = state.timeline;
        self.board = state.board;
        self.set_selection(state.selection);
        self.show(state.now);
        if is_elsewhere {
            self.bring_view_back();
        }
    }
}

//! Keeping the view on the cells.

use life_core::Rect;

use super::Game;
use super::viewport::{Cell, Pixel};
use crate::draw;

/// A grid is shown whole if it is at most this many times as long as its cells, or as
/// [`FEW_CELLS`].
const GRID_TO_CELLS: u128 = 4;
const FEW_CELLS: u128 = 50;

impl Game {
    /// Whether the view keeps the pattern in sight.
    pub fn follows(&self) -> bool {
        self.follows
    }

    pub fn follow(&mut self, follows: bool) {
        self.follows = follows;
        self.is_close_up = false;
        self.keep_up();
    }

    /// Fits the view, and follows a pattern that would leave it again.
    pub fn find_pattern(&mut self) {
        let start = self.timeline.last_edit().pattern().bounds();
        let boxes = start.zip(self.cells().bounds());
        self.follows |= boxes.is_some_and(|(start, now)| !start.contains(now));
        self.fit();
    }

    /// Goes back to a view that was kept, but not if it would show none of the cells.
    pub fn look_at(&mut self, centre: Cell, zoom: i8) {
        self.viewport.look_at(centre, zoom);
        if let Some(cells) = self.cells().bounds().filter(|_| self.is_out_of_view()) {
            self.viewport.centre_on(cells);
        }
        self.note_zoom();
    }

    /// Whether there are live cells, and none of them shows.
    pub fn is_out_of_view(&self) -> bool {
        let pattern = self.cells();
        pattern.bounds().is_some() && !self.viewport.shows_any_of(pattern)
    }

    pub fn resize(&mut self, size: Pixel) {
        if size != self.viewport.size {
            self.viewport.size = size;
            self.keep_up();
        }
    }

    pub fn pan(&mut self, pixels: Pixel) {
        self.follows = false;
        self.viewport.pan(pixels);
    }

    /// Zooms out by `steps`, or in if that is negative. What is under `anchor` stays there, unless
    /// the view follows.
    pub fn zoom_out(&mut self, steps: i8, anchor: Pixel) {
        self.viewport.zoom_out(steps, anchor);
        self.note_zoom();
    }

    fn note_zoom(&mut self) {
        if let Some(cells) = self.live_cells().bounds().filter(|_| self.follows) {
            self.is_close_up = !self.viewport.has_room_for(cells);
            self.viewport.move_to(cells);
        }
    }

    /// Shows the whole grid, unless it is so large that the cells would be lost in it.
    pub fn fit(&mut self) {
        self.is_close_up = false;
        let cells = self.cells().bounds();
        let side = |area: Rect| area.width().max(area.height());
        let longest_grid = GRID_TO_CELLS * cells.map_or(0, side).max(FEW_CELLS);
        let grid = self
            .universe()
            .topology()
            .area()
            .filter(|&grid| side(grid) <= longest_grid);
        self.viewport
            .fit(grid.or(cells).unwrap_or(draw::with_margin(None)));
    }

    /// Fits the view, unless it is as close as that already and shows some of the cells.
    pub(super) fn bring_view_back(&mut self) {
        let view = self.viewport.clone();
        self.fit();
        if view.zoom() <= self.viewport.zoom() && view.shows_any_of(self.cells()) {
            self.viewport = view;
            self.keep_up();
        }
    }

    pub(super) fn keep_up(&mut self) {
        let Some(cells) = self.live_cells().bounds().filter(|_| self.follows) else {
            return;
        };
        if self.is_close_up {
            if !self.viewport.is_near_middle_of(cells) {
                self.viewport.move_to(cells);
            }
        } else if !self.viewport.shows_clearly(cells) {
            self.viewport.centre_on(cells);
        }
    }
}

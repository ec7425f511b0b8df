//! Keeping the view on the cells.

use life_core::Rect;

use super::Game;
use super::viewport::Pixel;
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
        self.keep_up();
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
    /// the view follows. Zooming in on a part of the pattern ends that.
    pub fn zoom_out(&mut self, steps: i8, anchor: Pixel) {
        self.viewport.zoom_out(steps, anchor);
        if let Some(cells) = self.live_cells().bounds().filter(|_| self.follows) {
            self.follows = self.viewport.has_room_for(cells);
            if self.follows {
                self.viewport.centre_on(cells);
            }
        }
    }

    /// Shows the whole grid, unless it is so large that the cells would be lost in it.
    pub fn fit(&mut self) {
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
        if let Some(cells) = self.live_cells().bounds()
            && self.follows
            && !self.viewport.shows_clearly(cells)
        {
            self.viewport.centre_on(cells);
        }
    }
}

//! Drawing and dragging with a pointer, whose places are pixels.

use life_core::Pattern;

use super::Tab;
use crate::game::{Cell, Pixel};
use crate::{Error, Result};

pub(super) const LONGEST_SIDE: f64 = 4096.0;

impl Tab {
    pub(super) fn cell_at(&self, pixel: Pixel) -> Cell {
        self.game
            .viewport
            .cell_at(pixel.map(|at| at.clamp(-LONGEST_SIDE, LONGEST_SIDE)))
    }

    /// The cell that a held pattern hangs from: under the pointer, or else in the middle.
    pub(super) fn anchor_cell(&self) -> Cell {
        self.cell_at(self.pointer.unwrap_or(self.game.viewport.middle()))
    }

    pub(super) fn draw(&mut self, ends: [Pixel; 2], alive: bool, continues: bool) -> Result<()> {
        if self.game.viewport.zoom() > 0 {
            return Err(Error::ZoomedOut);
        }
        let line = Pattern::from_cells(cells_between(ends.map(|end| self.cell_at(end))))?;
        let line = line
            .cropped(self.game.universe().topology().extent())
            .in_state(self.game.pen());
        let change = |cells: &Pattern| {
            if alive {
                cells.union(&line)
            } else {
                cells.difference(&line)
            }
        };
        if continues {
            self.game.amend(change)
        } else {
            self.game.edit(change)
        }
    }

    pub(super) fn drag(&mut self, ends: [Pixel; 2], continues: bool) -> Result<()> {
        self.has_dragged &= continues;
        let [from, to] = ends.map(|end| self.cell_at(end));
        if from != to {
            self.game
                .move_selection([0, 1].map(|axis| to[axis] - from[axis]), self.has_dragged)?;
            self.has_dragged = true;
        }
        Ok(())
    }
}

/// A straight line of cells, with both its ends.
fn cells_between([from, to]: [Cell; 2]) -> impl Iterator<Item = (i128, i128)> {
    let [dx, dy] = [0, 1].map(|axis| to[axis] - from[axis]);
    let steps = dx.abs().max(dy.abs()).max(1);
    let part =
        move |distance: i128, step: i128| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| (from[0] + part(dx, step), from[1] + part(dy, step)))
}

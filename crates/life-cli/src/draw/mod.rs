//! The renderers that commands share.

pub mod ascii;
pub mod terminal;

use life_core::{Rect, Universe};

/// What is drawn unless a view is asked for: the whole of a bounded grid, or else the live cells.
pub fn natural_view(universe: &Universe) -> Option<Rect> {
    universe.topology().area().or(universe.pattern().bounds())
}

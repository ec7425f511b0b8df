//! The renderers that commands share.

pub mod animation;
pub mod ascii;
pub mod picture;
pub mod plot;
pub mod svg;
pub mod terminal;

use std::path::Path;

use life_core::{Rect, Universe};

/// A kind of picture file.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Png,
    Svg,
    Gif,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        let kinds = [("png", Self::Png), ("svg", Self::Svg), ("gif", Self::Gif)];
        let extension = path.extension()?;
        kinds.into_iter().find_map(|(known, kind)| extension.eq_ignore_ascii_case(known).then_some(kind))
    }
}

/// What is drawn unless a view is asked for: the whole of a bounded grid, or else the live cells.
pub fn natural_view(universe: &Universe) -> Option<Rect> {
    universe.topology().area().or(universe.pattern().bounds())
}

pub fn caption(universe: &Universe) -> String {
    let pattern = universe.pattern();
    let caption = format!("generation {}, population {}", universe.generation(), pattern.population());
    match pattern.bounds() {
        Some(cells) => {
            format!("{caption}, size {}x{} at {},{}", cells.width(), cells.height(), cells.x(), cells.y())
        }
        None => caption,
    }
}

/// `cells` with a little room on every side, or some empty space if there are none.
pub fn with_margin(cells: Option<Rect>) -> Rect {
    let Some(cells) = cells else { return Rect::new(-1, -1, 3, 3).expect("it is small") };
    let margin = cells.width().max(cells.height()).div_ceil(80);
    let (x, y) = (cells.x() - margin as i128, cells.y() - margin as i128);
    Rect::new(x, y, cells.width() + 2 * margin, cells.height() + 2 * margin).unwrap_or(cells)
}

//! Patterns as text, as pictures and as charts.

pub mod animation;
pub mod ascii;
mod caption;
#[cfg(not(target_family = "wasm"))]
pub mod chart;
pub mod colours;
mod hexagons;
mod lzw;
pub mod picture;
pub mod svg;
pub mod terminal;

use life_core::{Pattern, Rect, Rule, Universe};

/// What is drawn unless a view is asked for: the whole of a bounded grid, or else the box around
/// its cells.
pub fn natural_view(universe: &Universe) -> Option<Rect> {
    universe.topology().area().or(universe.pattern().bounds())
}

/// The cells to draw. Where states cannot be told apart, dead marks would pass for live cells.
pub fn cells_to_show(universe: &Universe, shows_states: bool) -> Pattern {
    if shows_states {
        universe.true_pattern()
    } else {
        universe.live_cells()
    }
}

/// A state for each square of 2^`zoom` cells each way. A live cell shows among any number of dead
/// marks.
pub fn states_to_show(cells: &Pattern, rule: &Rule, view: Rect, zoom: u8) -> Vec<u8> {
    let mut states = cells.typical_states(view, zoom);
    if rule.has_marks() && zoom > 0 {
        let live = cells.in_odd_states().typical_states(view, zoom);
        let pairs = states.iter_mut().zip(live);
        pairs
            .filter(|(_, live)| *live != 0)
            .for_each(|(state, live)| *state = live);
    }
    states
}

pub fn caption(universe: &Universe) -> String {
    let pattern = universe.live_cells();
    let caption = format!(
        "generation {}, population {}",
        universe.generation(),
        pattern.population()
    );
    let Some(cells) = pattern.bounds() else {
        return caption;
    };
    let size = format!("{}x{}", cells.width(), cells.height());
    format!("{caption}, size {size} at {},{}", cells.x(), cells.y())
}

/// `cells` with a little room on every side, or some empty space if there are none.
pub fn with_margin(cells: Option<Rect>) -> Rect {
    let Some(cells) = cells else {
        return Rect::new(-1, -1, 3, 3).expect("it is small");
    };
    let margin = cells.width().max(cells.height()).div_ceil(80);
    let x = cells.x() - margin as i128;
    let y = cells.y() - margin as i128;
    Rect::new(
        x,
        y,
        cells.width() + 2 * margin,
        cells.height() + 2 * margin,
    )
    .unwrap_or(cells)
}

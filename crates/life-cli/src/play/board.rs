//! The cells, as characters.

use life_app::draw::colours;
use life_app::draw::terminal::{braille, half_blocks};
use life_app::game::{Pixel, Raster, Viewport};
use life_core::Topology;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::app::{App, Mode};
use super::colour::tint;
use crate::process::terminal::has_colour;

/// The pixels across and down in a character.
const CHARACTER: Pixel = [2.0, 4.0];

pub fn size_in_pixels(area: Rect) -> Pixel {
    corner_of(area.width, area.height)
}

fn corner_of(column: u16, line: u16) -> Pixel {
    [
        f64::from(column) * CHARACTER[0],
        f64::from(line) * CHARACTER[1],
    ]
}

/// The pixel that stands for a whole character: its first dot.
pub fn pointed_at(column: u16, line: u16) -> Pixel {
    corner_of(column, line).map(|at| at + 0.5)
}

/// `area` must start in the screen's corner.
pub fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    let viewport = &app.game.viewport;
    let universe = app.game.universe();
    let held = app
        .game
        .held_over(app.cursor)
        .map(|held| viewport.rasterize(&held));
    let colours = colours::of_live_states(universe.rule(), None).filter(|_| has_colour());
    let by_state =
        colours.map(|colours| (viewport.states(app.game.cells(), universe.rule()), colours));
    let cells = viewport.rasterize(match by_state {
        Some(_) => app.game.cells(),
        None => app.game.live_cells(),
    });
    // A character has one colour, so the lowest of its states gives that.
    let ink_at = |[x, y]: Pixel| {
        let (states, colours) = by_state.as_ref()?;
        let dots = (0..8).map(|dot| [x + f64::from(dot % 2), y + f64::from(dot / 2)]);
        let lit = dots.filter_map(|dot| states[cells.square_at(dot)?].checked_sub(1));
        let [red, green, blue] = colours[usize::from(lit.min()?)];
        Some(Color::Rgb(red, green, blue))
    };
    let shows_cursor = matches!(app.mode, Mode::Watching) && !app.game.is_running();
    let is_wide = viewport.scale() >= CHARACTER[1];
    let accent = tint(Color::Yellow);
    for position in area.positions() {
        let pixel = pointed_at(position.x, position.y);
        let [alive, placed] =
            [Some(&cells), held.as_ref()].map(|raster| glyph(raster?, pixel, viewport));
        let is_cursor = shows_cursor && covers_cursor(app, pixel);
        if app
            .game
            .selection()
            .is_some_and(|area| covers(area, pixel, viewport))
        {
            buffer[position].set_style(Style::new().reversed());
        }
        let (symbol, style) = match (placed, alive) {
            (Some(symbol), _) => (if is_wide { '▒' } else { symbol }, accent),
            (_, alive) if is_cursor && is_wide => (if alive.is_some() { '▓' } else { '░' }, accent),
            (_, alive) if is_cursor => (alive.unwrap_or(' '), accent.reversed()),
            (_, Some(symbol)) => (symbol, tint(ink_at(pixel).unwrap_or(Color::Cyan))),
            _ if is_outside(viewport.cell_at(pixel), universe.topology()) => {
                ('╱', Style::new().dim())
            }
            _ if is_wide && starts_a_cell(pixel, viewport) => ('·', Style::new().dim()),
            _ => continue,
        };
        buffer[position].set_char(symbol).set_style(style);
    }
}

/// The character whose first dot is `pixel`, if it has any live cell.
fn glyph(raster: &Raster, [x, y]: Pixel, viewport: &Viewport) -> Option<char> {
    let is_lit = |dx: usize, dy: usize| {
        raster
            .square_at([x + dx as f64, y + dy as f64])
            .is_some_and(|square| raster.densities[square] > 0.0)
    };
    let symbol = match viewport.zoom() {
        ..=-2 => half_blocks(is_lit(0, 0), is_lit(0, 0)),
        -1 => half_blocks(is_lit(0, 0), is_lit(0, 2)),
        0.. => braille(is_lit),
    };
    Some(symbol).filter(|&symbol| symbol != ' ' && symbol != braille(|_, _| false))
}

fn covers_cursor(app: &App, pixel: Pixel) -> bool {
    let viewport = &app.game.viewport;
    if viewport.scale() >= CHARACTER[1] {
        return viewport.cell_at(pixel) == app.cursor;
    }
    let next = [0, 1].map(|axis| pixel[axis] + CHARACTER[axis]);
    (0..2).all(|axis| {
        (viewport.cell_at(pixel)[axis]..viewport.cell_at(next)[axis]).contains(&app.cursor[axis])
    })
}

fn starts_a_cell(pixel: Pixel, viewport: &Viewport) -> bool {
    let before = viewport.cell_at([0, 1].map(|axis| pixel[axis] - CHARACTER[axis]));
    (0..2).all(|axis| before[axis] != viewport.cell_at(pixel)[axis])
}

fn is_outside([x, y]: [i128; 2], topology: Topology) -> bool {
    life_core::Rect::new(x, y, 1, 1).is_none_or(|cell| !topology.extent().contains(cell))
}

/// Whether the character whose first dot is `pixel` shows any of `area`.
fn covers(area: life_core::Rect, pixel: Pixel, viewport: &Viewport) -> bool {
    let first = viewport.cell_at(pixel);
    let last = viewport.cell_at([0, 1].map(|axis| pixel[axis] + CHARACTER[axis] - 1.0));
    first[0] < area.right()
        && last[0] >= area.x()
        && first[1] < area.bottom()
        && last[1] >= area.y()
}

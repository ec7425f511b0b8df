//! What the mouse does.

use anyhow::Result;
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::app::{App, Mode};
use super::board;

/// Returns whether anything may have changed.
pub fn point(app: &mut App, mouse: MouseEvent) -> Result<bool> {
    let pixel = board::pointed_at(mouse.column, mouse.row);
    let cell = app.game.viewport.cell_at(pixel);
    let is_on_the_board = pixel[1] < app.game.viewport.size[1];
    match (&app.mode, mouse.kind, app.drag) {
        (Mode::Help { .. } | Mode::Picking { .. } | Mode::Asking { .. } | Mode::Quitting, ..) => {
            return Ok(false);
        }
        (_, MouseEventKind::ScrollUp, _) => app.game.zoom_out(-1, pixel),
        (_, MouseEventKind::ScrollDown, _) => app.game.zoom_out(1, pixel),
        (Mode::Placing, MouseEventKind::Moved, _) => app.cursor = cell,

        (Mode::Selecting { .. }, MouseEventKind::Down(_), _) if is_on_the_board => {
            app.mode = Mode::Selecting { anchor: Some(cell) };
            app.cursor = cell;
            app.game.select([cell; 2]);
        }
        (
            &Mode::Selecting {
                anchor: Some(anchor),
            },
            MouseEventKind::Drag(_),
            _,
        ) => {
            app.cursor = cell;
            app.game.select([anchor, cell]);
        }

        (_, MouseEventKind::Down(_), _) if is_on_the_board => app.drag = Some((pixel, false)),
        (_, MouseEventKind::Drag(_), Some((last, _))) if last != pixel => {
            app.game.pan([0, 1].map(|axis| last[axis] - pixel[axis]));
            app.drag = Some((pixel, true));
        }
        (_, MouseEventKind::Up(button), Some((_, has_moved))) => {
            app.drag = None;
            app.message = None;
            if button == MouseButton::Left && !has_moved {
                app.cursor = cell;
                if matches!(app.mode, Mode::Placing) {
                    app.place()?
                } else {
                    app.toggle()?
                }
            }
        }
        _ => return Ok(false),
    }
    Ok(true)
}

//! The game on a terminal.
//!
//! A pixel of the game's view is a braille dot, so a character is two pixels wide and four high.

mod answers;
mod app;
mod board;
mod burst;
mod colour;
mod keys;
mod mouse;
mod panels;
mod screen;
mod text;

use std::time::{Duration, Instant};

use anyhow::Result;
use app::App;
use life_app::game::{Game, Speed, Viewport};
use life_core::Options;
use life_rle::Document;
use ratatui::crossterm::event;
use ratatui::layout::Rect;
use screen::Screen;
pub use text::as_text;

use crate::flags::SourceArgs;
use crate::process::game_threads::GameThreads;
use crate::process::interrupt;

/// At this zoom a cell is four characters wide and two high.
const CLOSEST_ZOOM: i8 = -3;
/// The longest wait before progress is redrawn and signals are looked at.
const HEARTBEAT: Duration = Duration::from_millis(100);

pub fn on_the_terminal(
    document: Document,
    options: Options,
    reading: SourceArgs,
    delay: Option<Duration>,
    picks: bool,
) -> Result<()> {
    let (columns, lines) = ratatui::crossterm::terminal::size()?;
    let size = board::size_in_pixels(panels::split(Rect::new(0, 0, columns, lines))[0]);
    let mut game = Game::new(document, options, Viewport::new(size, CLOSEST_ZOOM))?;
    game.set_speed(delay.map_or_else(Speed::default, Speed::every));
    if delay.is_some() && !picks {
        game.run();
    }
    let mut app = App::new(game, reading, picks);

    let mut screen = Screen::open()?;
    let threads = GameThreads::new()?;
    let mut is_stale = true;
    let mut drawn = Instant::now();
    while !app.has_quit {
        interrupt::check()?;
        threads.collect(&mut app.game);
        is_stale |= app.tick();
        threads.dispatch(&mut app.game)?;
        is_stale |= app.game.progress().is_some() && drawn.elapsed() >= HEARTBEAT;
        // All the keys that are waiting come before the next drawing, so that a held key does not
        // lag.
        if is_stale && (!event::poll(Duration::ZERO)? || drawn.elapsed() >= HEARTBEAT) {
            screen
                .terminal
                .draw(|frame| panels::draw(&mut app, frame))?;
            is_stale = false;
            drawn = Instant::now();
        }
        let wait = app.game.time_to_next_tick().unwrap_or(HEARTBEAT);
        if event::poll(wait.min(HEARTBEAT))? {
            is_stale |= burst::handle_next(&mut app)?;
        }
        if let Some(text) = app.copied.take() {
            screen.copy(&text)?;
        }
    }
    Ok(interrupt::check()?)
}

//! What each key does, and what a paste does.

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use life_app::draw::colours;
use life_app::game::{Cell, Fill, Turn};
use life_app::library;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::app::{App, Mode, Question};
use super::{answers, mouse};
use crate::process::advice;
use crate::process::interrupt;

const LONGEST_PASTED_LINE: usize = 1000;

pub const HELP: &[(&str, &str)] = &[
    ("Space", "run or pause"),
    ("Enter, b, B", "step forward, step back, find a parent"),
    ("+ -", "faster, slower"),
    ("g, r, Esc", "go to a generation, reset, stop a long job"),
    ("arrows, h j k l", "move the cursor"),
    ("Shift-arrows, drag", "move the view"),
    ("z x, wheel", "zoom in, zoom out"),
    ("f, o", "fit the pattern, follow it"),
    ("t, click", "toggle a cell"),
    ("[ ]", "draw with the previous or next state"),
    ("v, V", "select a rectangle, select all"),
    ("p, P", "pick a pattern to place, paste the last copy"),
    ("c, u, U", "clear, undo, redo"),
    ("i, R", "identify the pattern, set the rule"),
    ("O, s", "open a file, save one"),
    ("q", "quit"),
];

/// Returns whether anything may have changed.
pub fn handle(app: &mut App, event: Event) -> bool {
    let outcome = match event {
        Event::Key(key) if !key.is_release() => {
            app.message = None;
            press(app, key).map(|()| true)
        }
        Event::Paste(text) => paste(app, &text).map(|()| true),
        Event::Mouse(event) => mouse::point(app, event),
        _ => Ok(true),
    };
    outcome.unwrap_or_else(|error| {
        // The lines after the first quote a file, and need more room than there is.
        app.message = advice::message_of(&error)
            .worded(advice::words_in_the_game)
            .lines()
            .next()
            .map(String::from);
        true
    })
}

fn paste(app: &mut App, text: &str) -> Result<()> {
    let line = text.trim();
    let is_a_name = !line.contains(['\n', '\r', '$', '!', '[']);
    app.message = None;
    match &mut app.mode {
        Mode::Asking { .. } => {}
        Mode::Picking { .. } if is_a_name => {}
        _ => return app.paste(text),
    }
    let typed = line.chars().take_while(|symbol| !symbol.is_control());
    typed
        .take(LONGEST_PASTED_LINE)
        .try_for_each(|symbol| press(app, KeyCode::Char(symbol).into()))
}

fn press(app: &mut App, key: KeyEvent) -> Result<()> {
    // Windows reports AltGr, which many keyboards need for `^` or `\`, as Control and Alt together.
    let has_control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    // In raw mode an interrupt and a line feed arrive as keys.
    let code = match (has_control, key.code) {
        (true, KeyCode::Char('c')) => {
            // People press it to copy, so the first one asks before any edits are lost.
            if app.game.has_unsaved_edits() && !matches!(app.mode, Mode::Quitting) {
                app.quit();
                return Ok(());
            }
            interrupt::simulate();
            return Ok(());
        }
        (true, KeyCode::Char('j')) => KeyCode::Enter,
        (true, KeyCode::Char('u')) => return clear_the_line(app),
        (true, KeyCode::Char(_)) => return Ok(()),
        (_, code) => code,
    };
    match (&mut app.mode, code) {
        (Mode::Watching, _) => return watch(app, KeyEvent { code, ..key }),
        (Mode::Quitting, KeyCode::Char('y' | 'Y')) => app.has_quit = true,
        (Mode::Quitting, KeyCode::Char('s')) => app.ask(Question::Save),
        (Mode::Help { .. } | Mode::Placing | Mode::Selecting { .. }, KeyCode::Char('q')) => {
            app.quit()
        }
        (Mode::Help { hidden_lines }, KeyCode::Down | KeyCode::Char('j')) => *hidden_lines += 1,
        (Mode::Help { hidden_lines }, KeyCode::Up | KeyCode::Char('k')) => {
            *hidden_lines = hidden_lines.saturating_sub(1);
        }
        (Mode::Help { .. } | Mode::Quitting, _) | (_, KeyCode::Esc) => {
            app.game.put_away();
            app.watch();
        }

        (Mode::Placing, KeyCode::Enter) => app.place()?,
        (Mode::Placing, KeyCode::Char(' ')) => {
            app.place()?;
            app.game.run();
        }
        (Mode::Placing, _) => match turn_for(code) {
            Some(turn) => app.game.turn_held(turn)?,
            None => drop(look_around(app, key)),
        },
        (&mut Mode::Selecting { anchor }, _) => select(app, anchor, KeyEvent { code, ..key })?,

        (Mode::Picking { query, selected }, _) => {
            let last = library::search_loosely(query).len().saturating_sub(1);
            match code {
                KeyCode::Enter => {
                    let (query, selected) = (query.clone(), *selected);
                    app.pick(&query, selected)?;
                }
                KeyCode::Up => *selected = selected.saturating_sub(1),
                KeyCode::Down => *selected = last.min(*selected + 1),
                KeyCode::PageUp => *selected = selected.saturating_sub(10),
                KeyCode::PageDown => *selected = last.min(*selected + 10),
                KeyCode::Char('?') => app.mode = Mode::Help { hidden_lines: 0 },
                _ if type_into(query, code) => *selected = 0,
                _ => {}
            }
        }

        (Mode::Asking { question, answer }, KeyCode::Enter) => {
            let (question, answer) = (*question, answer.clone());
            answers::act_on(app, question, answer)?;
        }
        (Mode::Asking { question, answer }, _) => {
            if type_into(answer, code) && *question == Question::Replace {
                *question = Question::Save;
            }
        }
    }
    Ok(())
}

/// As Ctrl-U does in a shell.
fn clear_the_line(app: &mut App) -> Result<()> {
    while let Mode::Asking { answer: text, .. } | Mode::Picking { query: text, .. } = &app.mode
        && !text.is_empty()
    {
        press(app, KeyCode::Backspace.into())?;
    }
    Ok(())
}

/// Returns whether the key is one that types.
fn type_into(text: &mut String, code: KeyCode) -> bool {
    match code {
        KeyCode::Char(symbol) => text.push(symbol),
        KeyCode::Backspace => drop(text.pop()),
        _ => return false,
    }
    true
}

fn watch(app: &mut App, key: KeyEvent) -> Result<()> {
    let game = &mut app.game;
    match key.code {
        KeyCode::Char('q') => app.quit(),
        KeyCode::Char('?') => app.mode = Mode::Help { hidden_lines: 0 },
        KeyCode::Char(' ') if !game.is_running() && game.progress().is_none() => game.run(),
        KeyCode::Char(' ') => game.pause(),
        KeyCode::Esc => {
            game.pause();
            game.stop_identifying();
            game.stop_finding_parent();
        }
        KeyCode::Enter => game.step(),
        KeyCode::Char('b') | KeyCode::Backspace => game.step_back(),
        KeyCode::Char('B') => game.find_parent()?,
        KeyCode::Char('+' | '=') => game.set_speed(game.speed().faster()),
        KeyCode::Char('-' | '_') => game.set_speed(game.speed().slower()),
        KeyCode::Char('g') => app.ask(Question::Generation),
        KeyCode::Char('r') => game.reset(),
        KeyCode::Char('f') => game.fit(),
        KeyCode::Char('o') => game.follow(!game.follows()),
        KeyCode::Char('t') => {
            app.keep_cursor_in_view();
            app.toggle()?;
        }
        KeyCode::Char('[') => change_pen(app, -1),
        KeyCode::Char(']') => change_pen(app, 1),
        KeyCode::Char('v') => {
            app.keep_cursor_in_view();
            app.game.pause();
            app.game.select([app.cursor; 2]);
            app.mode = Mode::Selecting {
                anchor: Some(app.cursor),
            };
        }
        KeyCode::Char('V') => {
            game.pause();
            game.select_all();
            app.mode = Mode::Selecting { anchor: None };
        }
        KeyCode::Char('p') => {
            app.mode = Mode::Picking {
                query: String::new(),
                selected: 0,
            }
        }
        KeyCode::Char('P') => {
            game.hold_copy()?;
            app.start_placing();
        }
        KeyCode::Char('i') => app.identify(),
        KeyCode::Char('c') => game.clear(),
        KeyCode::Char('u') => game.undo()?,
        KeyCode::Char('U') => game.redo()?,
        KeyCode::Char('R') => app.ask(Question::Rule),
        KeyCode::Char('O') => app.ask(Question::Open),
        KeyCode::Char('s') => {
            game.pause();
            app.ask(Question::Save);
        }
        _ => drop(look_around(app, key)),
    }
    Ok(())
}

fn select(app: &mut App, anchor: Option<Cell>, key: KeyEvent) -> Result<()> {
    let game = &mut app.game;
    match key.code {
        KeyCode::Char('c') => app.copied = Some(game.copy()?),
        KeyCode::Char('d') => app.copied = Some(game.cut()?),
        KeyCode::Char('e') | KeyCode::Delete | KeyCode::Backspace => {
            game.fill_selection(Fill::Dead)?
        }
        KeyCode::Char('a') => game.fill_selection(Fill::Alive)?,
        KeyCode::Char('n') => game.fill_selection(Fill::Random {
            seed: RandomState::new().hash_one(()),
        })?,
        KeyCode::Char('B') => game.find_parent()?,
        KeyCode::Enter => {}
        _ => return reshape(app, anchor, key),
    }
    if app.copied.is_some() {
        app.message = Some("Copied as RLE. P pastes it.".into());
    }
    app.watch();
    Ok(())
}

/// The keys after which the selection stays.
fn reshape(app: &mut App, anchor: Option<Cell>, key: KeyEvent) -> Result<()> {
    if let Some(turn) = turn_for(key.code) {
        app.mode = Mode::Selecting { anchor: None };
        return Ok(app.game.turn_selection(turn)?);
    }
    let moved = look_around(app, key);
    match (key.code, moved, anchor) {
        (KeyCode::Char('m'), ..) => app.mode = Mode::Selecting { anchor: None },
        (KeyCode::Char('u'), ..) => app.game.undo()?,
        (_, Some(_), Some(anchor)) => app.game.select([anchor, app.cursor]),
        (_, Some(distance), None) => app.game.move_selection(distance, true)?,
        _ => {}
    }
    Ok(())
}

fn change_pen(app: &mut App, by: i8) {
    let game = &mut app.game;
    game.set_pen(game.pen().wrapping_add_signed(by));
    let label = colours::label(game.universe().rule(), game.pen());
    app.message = Some(format!("the pen draws {label}"));
}

fn turn_for(code: KeyCode) -> Option<Turn> {
    match code.as_char()? {
        'r' => Some(Turn::Clockwise),
        'f' => Some(Turn::LeftToRight),
        'F' => Some(Turn::TopToBottom),
        _ => None,
    }
}

/// Returns how far the cursor went, if the key is one that moves it.
fn look_around(app: &mut App, key: KeyEvent) -> Option<Cell> {
    let letter = key.code.as_char().map(|letter| letter.to_ascii_lowercase());
    let direction = match (key.code, letter) {
        (KeyCode::Left, _) | (_, Some('h')) => [-1, 0],
        (KeyCode::Right, _) | (_, Some('l')) => [1, 0],
        (KeyCode::Up, _) | (_, Some('k')) => [0, -1],
        (KeyCode::Down, _) | (_, Some('j')) => [0, 1],
        (_, Some(letter @ ('z' | 'x'))) => {
            app.game.zoom_out(
                if letter == 'x' { 1 } else { -1 },
                app.game.viewport.middle(),
            );
            return None;
        }
        _ => return None,
    };
    if key.modifiers.contains(KeyModifiers::SHIFT) {
        app.game.pan(direction.map(|sign| 16.0 * f64::from(sign)));
        return None;
    }
    Some(app.move_cursor(direction))
}

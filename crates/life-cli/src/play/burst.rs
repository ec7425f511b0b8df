//! Telling a paste from typing, where the terminal does not.
//!
//! With bracketed paste, a paste is one event. On Windows and on some terminals it comes as keys,
//! all at once. So do a few real keys over a slow link, or from a script. A burst of keys is
//! therefore a paste if it is long or looks like a pattern. Any other is obeyed, but can never
//! confirm a save, or the loss of edits, that it has asked for itself.

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};

use super::app::{App, Mode, Question};
use super::keys;
use crate::process::interrupt;

/// Keys that are closer together than this were not typed one by one, nor repeated by holding one.
const SHORTEST_PAUSE: Duration = Duration::from_millis(5);
/// A long paste can come in pieces, with this much time between them.
const PAUSE_IN_A_PASTE: Duration = Duration::from_millis(100);
/// The most keys in a burst that is taken for typing.
const MOST_KEYS: usize = 32;

/// Acts on the event that is waiting, and on the keys that come hard upon it. Returns whether
/// anything may have changed.
pub fn handle_next(app: &mut App) -> Result<bool> {
    let mut events = Vec::new();
    let mut text = String::new();
    let mut end = Instant::now();
    loop {
        let event = event::read()?;
        let is_release = matches!(event, Event::Key(key) if key.is_release());
        let symbol = symbol_of(&event).filter(|_| !is_release);
        text.extend(symbol);
        let is_long = is_long(&text);
        if symbol.is_some() {
            end = Instant::now()
                + if is_long {
                    PAUSE_IN_A_PASTE
                } else {
                    SHORTEST_PAUSE
                };
        }
        if !(is_release || is_long && symbol.is_some()) {
            events.push(event);
        }
        interrupt::check()?;
        if text.is_empty() || !event::poll(end.saturating_duration_since(Instant::now()))? {
            break;
        }
    }
    let is_an_answer = matches!(app.mode, Mode::Asking { .. });
    if is_long(&text) || !is_an_answer && looks_like_a_pattern(&text) {
        events.retain(|event| symbol_of(event).is_none());
        events.insert(0, Event::Paste(text));
    }
    Ok(obey(app, events))
}

/// The character of a text that the event could stand for.
fn symbol_of(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    // Windows reports AltGr as Control and Alt together.
    let has_control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    match (has_control, key.code) {
        (_, KeyCode::Enter) => Some('\r'),
        (true, KeyCode::Char('j')) => Some('\n'),
        (false, KeyCode::Tab) => Some('\t'),
        (false, KeyCode::Char(symbol)) => Some(symbol),
        _ => None,
    }
}

/// A held key can pile up to any length while the screen is drawn.
fn is_long(text: &str) -> bool {
    text.len() > MOST_KEYS && !is_one_key(text)
}

fn is_one_key(text: &str) -> bool {
    let first = text.chars().next();
    text.chars().all(|symbol| Some(symbol) == first)
}

/// Whether a short text is RLE, an apgcode or the rows of a board.
fn looks_like_a_pattern(text: &str) -> bool {
    let is_rle = text.contains(['!', '$']) || text.starts_with('#');
    let is_apgcode =
        text.contains('_') && ["xs", "xp", "xq"].iter().any(|kind| text.starts_with(kind));
    let is_cell = |symbol: char| ".*Oo01#X".contains(symbol);
    let is_between = |symbol: char| symbol.is_whitespace() || ",[]".contains(symbol);
    let is_board = text.matches(is_cell).count() > 1
        && text
            .chars()
            .all(|symbol| is_cell(symbol) || is_between(symbol));
    !is_one_key(text) && (is_rle || is_apgcode || is_board)
}

/// A question whose answer can write a file or lose edits.
#[derive(PartialEq)]
enum Stake {
    Save,
    Replace,
    Quit,
}

impl Stake {
    fn of(app: &App) -> Option<Self> {
        match app.mode {
            Mode::Asking {
                question: Question::Save,
                ..
            } => Some(Self::Save),
            Mode::Asking {
                question: Question::Replace,
                ..
            } => Some(Self::Replace),
            Mode::Quitting => Some(Self::Quit),
            _ => None,
        }
    }

    fn is_confirmed_by(&self, symbol: char) -> bool {
        match self {
            Self::Save | Self::Replace => ['\r', '\n'].contains(&symbol),
            Self::Quit => ['y', 'Y'].contains(&symbol),
        }
    }
}

/// Leaves a question open, and drops the other keys, where they would confirm one that the user
/// cannot have seen.
fn obey(app: &mut App, events: Vec<Event>) -> bool {
    let mut has_changed = false;
    let mut is_unseen = false;
    let mut is_dropping = false;
    for event in events {
        let stake = Stake::of(app);
        if let Some(symbol) = symbol_of(&event) {
            is_dropping |= is_unseen
                && stake
                    .as_ref()
                    .is_some_and(|stake| stake.is_confirmed_by(symbol));
            if is_dropping || app.has_quit {
                continue;
            }
        }
        has_changed |= keys::handle(app, event);
        is_unseen |= Stake::of(app) != stake;
    }
    has_changed
}

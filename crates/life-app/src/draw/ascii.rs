//! Rows of `.` and `O`, of two other symbols, or of a letter or a number for each state.

use std::convert::Infallible;
use std::str::FromStr;

use life_core::{Pattern, Rect, Rule};

use crate::Error;

const MAX_CELLS: u128 = 100_000_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Symbols {
    dead: char,
    alive: char,
}

impl Default for Symbols {
    fn default() -> Self {
        Self {
            dead: '.',
            alive: 'O',
        }
    }
}

impl FromStr for Symbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.chars().collect::<Vec<_>>()[..] {
            [dead, alive] if dead != alive && !text.contains(char::is_control) => {
                Ok(Self { dead, alive })
            }
            _ => Err("expected two characters, for a dead cell and then a live one, such as '.#'"),
        }
    }
}

/// Unless `symbols` are given, the live states of a rule that has several are `A` to `X`, as in
/// RLE. Where letters would not read back, the states are given as numbers.
pub fn draw(
    pattern: &Pattern,
    rule: &Rule,
    view: Rect,
    symbols: Option<Symbols>,
) -> Result<String, Error> {
    let has_letters = symbols.is_none() && rule.states() > 2;
    let symbols = symbols.unwrap_or_default();
    let (width, height) = (view.width(), view.height());
    if width.saturating_mul(height) > MAX_CELLS {
        return Err(Error::TooManyCharacters(Box::new(view)));
    }
    let cells = pattern.cropped(view);
    if has_letters && needs_numbers(&cells) {
        return Ok(numbers(&cells, view));
    }
    let row = [vec![b'.'; width as usize], vec![b'\n']].concat();
    let mut text = row.repeat(height as usize);
    let Ok(()) = cells.try_for_each_state_run(|run, state| {
        let symbol = if has_letters { letter_of(state) } else { b'O' };
        let start = (run.y - view.y()) as usize * row.len() + (run.x - view.x()) as usize;
        text[start..][..run.length as usize].fill(symbol);
        Ok::<_, Infallible>(())
    });
    if symbols == Symbols::default() {
        return Ok(String::from_utf8(text).expect("it is ASCII"));
    }
    let respelled = |byte| match byte {
        b'.' => symbols.dead,
        b'O' => symbols.alive,
        _ => '\n',
    };
    Ok(text.into_iter().map(respelled).collect())
}

fn letter_of(state: u8) -> u8 {
    (b'A' - 1).saturating_add(state)
}

/// The letters end at `X`, and a picture whose one letter is `O` or `X` is read as state 1.
fn needs_numbers(cells: &Pattern) -> bool {
    let counts = (1..=u8::MAX).zip(cells.population_by_state());
    let present = counts.filter(|&(_, count)| count > 0.into());
    let letters: Vec<u8> = present.map(|(state, _)| letter_of(state)).collect();
    matches!(letters[..], [b'O' | b'X'] | [.., (b'Y'..)])
}

/// Each number has a comma after it, so that a single column is no row of digits.
fn numbers(cells: &Pattern, view: Rect) -> String {
    let mut text = String::new();
    for row in cells.states(view).chunks(view.width() as usize) {
        text.extend(row.iter().map(|state| format!("{state},")));
        text.push('\n');
    }
    text
}

//! Which state each of a picture's symbols stands for.

use super::fields::{Cell, Cutter, DEAD, HOLLOW};
use super::rows::Rows;
use crate::error::Fault;
use crate::states::States;
use crate::{Cure, Format};

const ALIVE: &str = "Oo*#Xx1@+■█▓▒◼▪⬛●⚫";
/// These belong to RLE or to another syntax, or stand for characters that were lost, so they are
/// never cells.
const RESERVED: &str = "!?>,;|[]{}()\"'\u{fffd}";
/// Plaintext and Life 1.05 use these, and some files mix them.
const PLAINTEXT_ALIVE: &str = "Oo*";
/// No picture has more, so one of this many is sure to be at fault.
const MOST_SYMBOLS: usize = 300;

const UNCLEAR: &str = "of the two symbols of this picture, it is not clear which is alive; \
    write the dead one as `.`";

fn is_among(cell: Cell, symbols: &str) -> bool {
    matches!(cell, Cell::Symbol(symbol) if symbols.contains(symbol))
}

pub struct Symbols {
    pub dead: Option<char>,
    /// Each other cell that the picture has, with its state.
    pub alive: Vec<(Cell, u8)>,
    ascii_states: [u8; 128],
}

impl Symbols {
    /// Under a rule with more states, numbers and capitals are states, unless the one live symbol
    /// is `O` or `X`. Any other picture has two symbols.
    pub fn of<'a>(
        rows: &Rows<'a>,
        states: States,
        format: Option<Format>,
    ) -> Result<Self, Fault<'a>> {
        let cells = distinct_cells(rows)?;
        let first_of = |symbols| {
            cells
                .iter()
                .map(|&(cell, _)| cell)
                .find(|&cell| is_among(cell, symbols))
        };
        let is_state = |&(cell, _): &(Cell, &str)| match cell {
            Cell::Symbol(symbol) => symbol.is_ascii_alphanumeric() && !"01OXoxb".contains(symbol),
            _ => true,
        };
        let has_states = cells.iter().any(is_state) || first_of("O").and(first_of("X")).is_some();
        let has_states = has_states && rows.last_state > 1;
        let dead = first_of(DEAD).or(first_of(if has_states { "0" } else { HOLLOW }));
        let is_unclear = dead.is_none() && format != Some(Format::Plaintext);
        let white = cells.iter().find(|&&(cell, _)| is_among(cell, "Ww"));
        let is_black = dead.is_some_and(|dead| is_among(dead, "Bb"));
        if let Some(&(_, at)) = white.filter(|_| is_black && cells.len() == 2) {
            return Err(Fault::new(at, UNCLEAR));
        }

        let mut alive: Vec<(Cell, u8)> = Vec::new();
        let mut ascii_states = [0; 128];
        for &(cell, at) in cells.iter().filter(|&&(cell, _)| Some(cell) != dead) {
            let expected = |what| Err(Fault::unexpected(at, what));
            let state = match (cell, cell.number(), alive.first()) {
                (Cell::Symbol(letter @ 'A'..='X'), ..) if has_states => u32::from(letter) - 64,
                (_, Some(number), _) if has_states => number,
                _ if has_states => return expected("`.`, a number or a capital from A to X"),
                // A second live symbol may be meant as a second state.
                (.., Some(_)) if matches!(states, States::Many(2..)) => {
                    return expected("one symbol for live cells, or a number for each state");
                }
                (_, Some(2..), _) => {
                    let what = "0 or 1; a board of states needs a line such as `!Rule: WireWorld`";
                    return Err(Fault::unexpected(at, what).with_cure(Cure::GiveRule(None)));
                }
                (Cell::Symbol(one), _, Some(_))
                    if is_unclear && (ALIVE.contains(one) || one.is_alphabetic()) =>
                {
                    return Err(Fault::new(at, UNCLEAR));
                }
                (Cell::Symbol(one), _, other) if may_be_alive(one, other.map(|other| other.0)) => 1,
                _ => return expected("just two symbols, for dead cells and for live ones"),
            };
            let state = states.state_for(state, at)?;
            alive.push((cell, state));
            if let Cell::Symbol(symbol @ ..'\u{80}') = cell {
                ascii_states[symbol as usize] = state;
            }
        }
        let dead = dead.and_then(Cell::symbol);
        Ok(Self {
            dead,
            alive,
            ascii_states,
        })
    }

    /// `None` if it is no cell of the picture.
    pub fn state_of(&self, cell: Cell) -> Option<u8> {
        let live = self.alive.iter().find(|&&(known, _)| known == cell);
        let is_dead = cell == self.dead.map_or(Cell::Blank, Cell::Symbol);
        live.map(|&(_, state)| state).or(is_dead.then_some(0))
    }

    pub fn state_of_ascii(&self, symbol: u8) -> u8 {
        self.ascii_states[usize::from(symbol & 127)]
    }

    /// Whether these are the symbols that plaintext has always had.
    pub fn are_plaintext(&self) -> bool {
        let is_plaintext = |&(cell, _): &(Cell, u8)| is_among(cell, PLAINTEXT_ALIVE);
        self.dead.is_none_or(|dead| dead == '.') && self.alive.iter().all(is_plaintext)
    }

    /// Whether they are enough to show that the text is a picture at all.
    pub fn are_familiar(&self) -> bool {
        self.dead.is_some() || self.alive.iter().all(|&(cell, _)| is_among(cell, ALIVE))
    }
}

/// Whether `symbol` can be the live one, beside any `other` that is.
fn may_be_alive(symbol: char, other: Option<Cell>) -> bool {
    let agrees = |other: char| {
        other.eq_ignore_ascii_case(&symbol)
            || PLAINTEXT_ALIVE.contains(other) && PLAINTEXT_ALIVE.contains(symbol)
    };
    let is_free = !DEAD.contains(symbol) && !RESERVED.contains(symbol) && !symbol.is_control();
    is_free && other.and_then(Cell::symbol).is_none_or(agrees)
}

/// Each different cell, and where it first is. Spaces may be cells or separators; either way, the
/// symbols are what lies between them.
fn distinct_cells<'a>(rows: &Rows<'a>) -> Result<Vec<(Cell, &'a str)>, Fault<'a>> {
    let separator = rows.separator();
    let (mut by_field, mut by_character) = (Cutter::new(separator), Cutter::new(None));
    let mut cells: Vec<(Cell, &str)> = Vec::new();
    let mut is_known = [false; 256];
    for row in rows.filled() {
        // Most rows of a large picture have nothing new, and one byte for each cell.
        let is_old = |cell: &[u8]| {
            is_known[usize::from(cell[0])]
                && cell[1..].iter().all(|&next| separator == Some(next.into()))
        };
        if row
            .as_bytes()
            .chunks(1 + usize::from(separator.is_some()))
            .all(is_old)
        {
            continue;
        }
        let mut add = |cell, at| {
            let is_new = cell != Cell::Blank && cells.iter().all(|&(known, _)| known != cell);
            cells.extend((is_new && cells.len() < MOST_SYMBOLS).then_some((cell, at)));
            if let Cell::Symbol(symbol @ ..'\u{80}') = cell {
                is_known[symbol as usize] = true;
            }
            Ok(())
        };
        by_field.try_for_each(row, |cell, at| match cell {
            Cell::Number(_) if rows.last_state > 1 => add(cell, at),
            Cell::Number(_) | Cell::Word => by_character.try_for_each(at, &mut add),
            _ => add(cell, at),
        })?;
    }
    Ok(cells)
}

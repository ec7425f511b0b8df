//! The runs of cells, such as `bo$2bo$3o!`.

use life_core::{Error, Pattern, PatternBuilder};
use nom::bytes::complete::take_while;
use nom::{Offset, Parser};

use super::find_header;
use crate::error::{Fault, Parsed};
use crate::settings::Settings;
use crate::states::States;
use crate::text;

const EXPECTED: &str = "a count, `b` (dead), `o` (alive), `$` (next row) or `!` (end)";

/// Why reading stopped, and the text that is left.
pub enum Stop<'a> {
    End(&'a str),
    Tag(&'a str),
    /// With any count that still lacks its cell.
    Exhausted(&'a str),
}

/// Whether a file with no header is meant as RLE, judging by its first line that is no comment.
pub fn may_start_body(line: &str) -> bool {
    let is_item = |symbol| matches!(symbol, 'b' | 'o' | 'B' | 'O' | 'A' | '.' | '$' | '0'..='9');
    let rest = line.trim_start_matches(|symbol| is_item(symbol) || text::is_space(symbol));
    rest.is_empty()
        || rest.starts_with('!')
        || line.contains('$') && (rest.len() < line.len() || line.starts_with(['x', 'X']))
}

/// Whether a line is nothing but runs of two states, perhaps with a `!` and text after that.
pub fn is_plain_runs(line: &str) -> bool {
    let rest = line.trim_start_matches(|symbol| matches!(symbol, 'b' | 'o' | '$' | '0'..='9'));
    rest.len() < line.len() && (rest.is_empty() || rest.starts_with('!'))
}

/// Whether a line that is no comment, and is below any header, has a `$`.
pub fn has_rows(text: &str) -> bool {
    if memchr::memchr(b'$', text.as_bytes()).is_none() {
        return false;
    }
    let below_titles = &text[find_header(text).map_or(0, |line| text.offset(line))..];
    text::filled_lines(below_titles).any(|line| !line.starts_with(['#', '!']) && line.contains('$'))
}

pub struct Body {
    builder: PatternBuilder,
    pub origin: [i128; 2],
    /// The next cell. Sums saturate, and the builder refuses a live cell that is too far out.
    x: i128,
    y: i128,
    width: u128,
}

impl Body {
    pub fn new(origin: [i128; 2], settings: &Settings) -> Self {
        Self {
            builder: settings.builder(),
            origin,
            x: origin[0],
            y: origin[1],
            width: 0,
        }
    }

    /// The columns and rows that were drawn, with their dead cells.
    pub fn size(&self) -> [u128; 2] {
        let last_row = self.x.abs_diff(self.origin[0]);
        [
            self.width.max(last_row),
            self.y
                .abs_diff(self.origin[1])
                .saturating_add((last_row > 0).into()),
        ]
    }

    pub fn finish(self) -> Pattern {
        self.builder.build()
    }

    /// Reads up to the closing `!`, the next `#` line or the end of `input`.
    pub fn read<'a>(&mut self, mut input: &'a str, states: States) -> Result<Stop<'a>, Fault<'a>> {
        loop {
            input = text::trim_start(input);
            input = &input[self
                .draw_short_runs(input.as_bytes())
                .map_err(|error| Fault::new(input, error))?..];
            if !input.starts_with(text::is_space)
                && let Some(stop) = self.read_item(&mut input, states, rle_state)?
            {
                return Ok(stop);
            }
        }
    }

    /// Reads one line in MCell's letters.
    pub fn read_mcell<'a>(
        &mut self,
        mut input: &'a str,
        states: States,
    ) -> Result<Stop<'a>, Fault<'a>> {
        if input.ends_with(|symbol: char| symbol.is_ascii_digit()) {
            return Err(Fault::unexpected(
                &input[input.len()..],
                "a cell after this count",
            ));
        }
        loop {
            input = text::trim_start(input);
            if let Some(stop) = self.read_item(&mut input, states, |at, _| mcell_state(at))? {
                return Ok(stop);
            }
        }
    }

    fn read_item<'a>(
        &mut self,
        input: &mut &'a str,
        states: States,
        state_of: impl Fn(&[u8], States) -> Option<(u32, usize)>,
    ) -> Result<Option<Stop<'a>>, Fault<'a>> {
        let (at, count) = count(input)?;
        let length = match at.as_bytes().first() {
            None => return Ok(Some(Stop::Exhausted(input))),
            // Rows of 0 and 1 would otherwise be one long count, and the pattern empty.
            Some(b'!')
                if text::filled_lines(&input[..input.len() - at.len()])
                    .nth(1)
                    .is_some() =>
            {
                return Err(Fault::new(
                    input,
                    "no cell follows these digits; if they are a picture, remove the `!`",
                ));
            }
            Some(b'!') => return Ok(Some(Stop::End(&at[1..]))),
            Some(b'#') if at.len() == input.len() => return Ok(Some(Stop::Tag(&at[1..]))),
            Some(b'$') => {
                self.width = self.size()[0];
                (self.x, self.y) = (self.origin[0], self.y.saturating_add_unsigned(count));
                1
            }
            Some(_) => {
                let (state, length) = state_of(at.as_bytes(), states)
                    .ok_or_else(|| Fault::unexpected(at, EXPECTED))?;
                self.builder
                    .add_run_in_state(self.x, self.y, count, states.state_for(state, at)?)
                    .map_err(|error| Fault::new(input, error))?;
                self.x = self.x.saturating_add_unsigned(count);
                length
            }
        };
        *input = &at[length..];
        Ok(None)
    }

    /// Draws the leading runs of `b` and `o` that have counts of one digit, and returns their
    /// length in bytes.
    ///
    /// They are nearly all of a large file. Random cells defeat branch prediction, so nothing here
    /// branches on whether a byte is a count, a dead cell or a live one.
    fn draw_short_runs(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        let (mut bits, mut width) = (0u64, 0);
        let (mut previous, mut length) = (ShortItem::of(b'b'), 0);
        for &byte in bytes {
            let item = SHORT_ITEMS[usize::from(byte)];
            if item.is_cell | previous.is_cell & item.is_short == 0 {
                break;
            }
            let run = previous.count & item.is_cell;
            bits |= ((1 << (run & item.is_alive)) - 1) << width;
            width += run;
            (previous, length) = (item, length + 1);
            if width > 64 - 9 {
                self.draw_bits(bits, width)?;
                (bits, width) = (0, 0);
            }
        }
        self.draw_bits(bits, width)?;
        Ok(length - usize::from(previous.is_cell == 0))
    }

    fn draw_bits(&mut self, bits: u64, width: u8) -> Result<(), Error> {
        self.builder.add_bits(self.x, self.y, bits)?;
        self.x = self.x.saturating_add(width.into());
        Ok(())
    }
}

/// What a byte means in a short run. The flags are masks of all ones or none.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct ShortItem {
    is_short: u8,
    is_cell: u8,
    is_alive: u8,
    /// The length of a run that follows this byte.
    count: u8,
}

impl ShortItem {
    const fn of(byte: u8) -> Self {
        match byte {
            b'b' => Self {
                is_short: !0,
                is_cell: !0,
                is_alive: 0,
                count: 1,
            },
            b'o' => Self {
                is_short: !0,
                is_cell: !0,
                is_alive: !0,
                count: 1,
            },
            b'1'..=b'9' => Self {
                is_short: !0,
                is_cell: 0,
                is_alive: 0,
                count: byte - b'0',
            },
            _ => Self {
                is_short: 0,
                is_cell: 0,
                is_alive: 0,
                count: 0,
            },
        }
    }
}

static SHORT_ITEMS: [ShortItem; 256] = {
    let (mut items, mut byte) = ([ShortItem::of(0); 256], 0);
    while byte < 256 {
        items[byte] = ShortItem::of(byte as u8);
        byte += 1;
    }
    items
};

/// An optional count. Mail programs break lines anywhere, so it may go on after a line end.
fn count(input: &str) -> Parsed<'_, u128> {
    let (rest, digits) =
        take_while(|symbol: char| symbol.is_ascii_digit() || text::is_space(symbol))
            .parse(input)?;
    let fail = |cause: &dyn std::fmt::Display| nom::Err::Failure(Fault::new(input, cause));
    if digits.is_empty() {
        return Ok((rest, 1));
    }
    let mut count = 0u128;
    for digit in text::lines(digits).flat_map(|line| text::trim(line).chars()) {
        let digit = digit
            .to_digit(10)
            .ok_or_else(|| fail(&"a space splits this count"))?;
        let sum = count
            .checked_mul(10)
            .and_then(|tens| tens.checked_add(digit.into()));
        count = sum.ok_or_else(|| fail(&Error::CoordinateLimit))?;
    }
    // Programs disagree on whether it means no cell or one.
    if count == 0 && !rest.starts_with('!') {
        return Err(fail(&"a count cannot be 0; a live cell is the letter o"));
    }
    Ok((rest, count))
}

/// The state that `letters` start with, and how many of them name it.
fn rle_state(letters: &[u8], states: States) -> Option<(u32, usize)> {
    let has_few_states = !matches!(states, States::Marked(15..) | States::Many(2..));
    Some(match *letters {
        [b'b' | b'.', ..] => (0, 1),
        [b'B', ..] if states == States::Two => (0, 1),
        [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
            (24 * u32::from(prefix - b'o') + number_of(letter), 2)
        }
        // Some files mark live cells with x, y and z.
        [b'o' | b'x'..=b'z', ..] => (1, 1),
        [b'O' | b'X' | b'Y' | b'Z', ..] if has_few_states => (1, 1),
        [letter @ b'A'..=b'X', ..] => (number_of(letter), 1),
        // Where states were put in lower case, each `b` could be empty space or state 2.
        [b'a' | b'c'..=b'n', ..] if matches!(states, States::Many(2..)) => return None,
        [b'a', ..] => (1, 1),
        [letter @ b'c'..=b'n', ..] if states != States::Two => (number_of(letter), 1),
        _ => return None,
    })
}

fn mcell_state(letters: &[u8]) -> Option<(u32, usize)> {
    Some(match *letters {
        [b'.', ..] => (0, 1),
        [prefix @ b'a'..=b'j', letter @ b'A'..=b'X', ..] => {
            (24 * number_of(prefix) + number_of(letter), 2)
        }
        [letter @ (b'A'..=b'X' | b'a'), ..] => (number_of(letter), 1),
        _ => return None,
    })
}

/// A letter's place in the alphabet, from 1.
fn number_of(letter: u8) -> u32 {
    u32::from(letter.to_ascii_uppercase() - b'A') + 1
}

//! The runs of cells, such as `bo$2bo$3o!`.

use life_core::{Error, Pattern, PatternBuilder};
use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::anychar;

use crate::error::{Fault, Parsed};
use crate::text;

const EXPECTED: &str = "a count, `b` (dead), `o` (alive), `$` (next row) or `!` (end)";

/// Why reading stopped, and the text after that character.
pub enum Stop<'a> {
    End(&'a str),
    Tag(&'a str),
}

/// Whether a file with no header is meant as RLE, judging by its first line that is no comment.
pub fn may_start_body(line: &str) -> bool {
    let is_item = |symbol| matches!(symbol, 'b' | 'o' | 'B' | 'O' | 'A' | '.' | '$' | '0'..='9');
    let rest = line.trim_start_matches(|symbol| is_item(symbol) || text::is_space(symbol));
    rest.is_empty()
        || rest.starts_with('!')
        || line.contains('$') && (rest.len() < line.len() || line.starts_with(['x', 'X']))
}

pub struct Body {
    builder: PatternBuilder,
    origin: [i128; 2],
    /// The next cell. Sums saturate, and the builder refuses a live cell that is too far out.
    x: i128,
    y: i128,
    width: u128,
}

impl Body {
    pub fn new(origin: [i128; 2]) -> Self {
        Self { builder: PatternBuilder::new(), origin, x: origin[0], y: origin[1], width: 0 }
    }

    /// The columns and rows that were drawn, with their dead cells.
    pub fn size(&self) -> [u128; 2] {
        let last_row = self.x.abs_diff(self.origin[0]);
        [self.width.max(last_row), self.y.abs_diff(self.origin[1]).saturating_add((last_row > 0).into())]
    }

    pub fn finish(self) -> Pattern {
        self.builder.build()
    }

    /// Reads up to the closing `!` or the next `#` line.
    pub fn read<'a>(&mut self, mut input: &'a str) -> Result<Stop<'a>, Fault<'a>> {
        loop {
            input = text::trim_start(input);
            let length = self.draw_short_runs(input.as_bytes()).map_err(|error| Fault::new(input, error))?;
            let start = &input[length..];
            if start.starts_with(text::is_space) {
                input = start;
                continue;
            }
            let (at, count) = count(start)?;
            let Ok((rest, symbol)) = anychar::<_, Fault>(at) else {
                return Err(Fault::new(
                    at,
                    "there is no closing `!`, so the file may be cut off; if it is whole, add one",
                ));
            };
            match symbol {
                '!' => return Ok(Stop::End(rest)),
                '#' if at.len() == start.len() => return Ok(Stop::Tag(rest)),
                '$' => {
                    self.width = self.size()[0];
                    (self.x, self.y) = (self.origin[0], self.y.saturating_add_unsigned(count));
                }
                _ => {
                    if is_alive(at)? {
                        self.builder
                            .add_run(self.x, self.y, count)
                            .map_err(|error| Fault::new(start, error))?;
                    }
                    self.x = self.x.saturating_add_unsigned(count);
                }
            }
            input = rest;
        }
    }

    /// Draws the leading runs of `b` and `o` that have counts of one digit, and returns their length in bytes.
    ///
    /// They are nearly all of a large file. Random cells defeat branch prediction, so nothing here branches on
    /// whether a byte is a count, a dead cell or a live one.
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
            b'b' => Self { is_short: !0, is_cell: !0, is_alive: 0, count: 1 },
            b'o' => Self { is_short: !0, is_cell: !0, is_alive: !0, count: 1 },
            b'1'..=b'9' => Self { is_short: !0, is_cell: 0, is_alive: 0, count: byte - b'0' },
            _ => Self { is_short: 0, is_cell: 0, is_alive: 0, count: 0 },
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
        take_while(|symbol: char| symbol.is_ascii_digit() || text::is_space(symbol)).parse(input)?;
    let fail = |cause: &dyn std::fmt::Display| nom::Err::Failure(Fault::new(input, cause));
    if digits.is_empty() {
        return Ok((rest, 1));
    }
    let mut count = 0u128;
    for digit in text::lines(digits).flat_map(|line| text::trim(line).chars()) {
        let digit = digit.to_digit(10).ok_or_else(|| fail(&"a space splits this count"))?;
        let sum = count.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
        count = sum.ok_or_else(|| fail(&Error::CoordinateLimit))?;
    }
    // Programs disagree on whether it means no cell or one.
    if count == 0 && !rest.starts_with('!') {
        return Err(fail(&"a count cannot be 0"));
    }
    Ok((rest, count))
}

/// Whether the letter that `at` starts with is a live cell.
fn is_alive(at: &str) -> Result<bool, Fault<'_>> {
    match at.as_bytes() {
        [b'b' | b'B' | b'.', ..] => Ok(false),
        [b'p'..=b'y', b'A'..=b'X', ..] | [b'C'..=b'N' | b'P'..=b'W', ..] => {
            Err(Fault::new(at, "this letter is a cell state that a two-state rule does not have"))
        }
        [b'o' | b'O' | b'a' | b'A' | b'x'..=b'z' | b'X'..=b'Z', ..] => Ok(true),
        _ => Err(Fault::unexpected(at, EXPECTED)),
    }
}

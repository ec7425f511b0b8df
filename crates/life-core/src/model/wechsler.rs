//! Extended Wechsler format, the part of an apgcode that holds the cells.
//!
//! The pattern is cut into strips of five rows, which `z` separates. A column of a strip is one
//! digit in base 32, with the top cell in the lowest bit. `w` and `x` are 2 and 3 empty columns,
//! and `y` with a digit in base 36 is 4 to 39.
//!
//! With more than two states there are several *layers*, which `_` separates. A cell has a number,
//! and each layer has one bit of it, from the lowest.

use std::cmp::Ordering;

use crate::model::rule::Isometry;
use crate::model::{Error, Meter, Stop, set_bits};

/// Enough for the numbers of a Generations rule with 256 states.
const MOST_LAYERS: usize = 10;
/// The most characters that are written. Objects that lie far apart would take many more.
const LONGEST: usize = 1 << 20;

/// A cell's x and y, and its number.
pub type Numbered = ([i64; 2], u16);

/// The cells, in order.
pub fn decode(data: &str) -> Result<Vec<Numbered>, Error> {
    let mut bits = Vec::new();
    for (layer, data) in data.split('_').enumerate() {
        if layer == MOST_LAYERS {
            return Err(Error::InvalidApgcode("it has too many underscores"));
        }
        decode_layer(data, |place| bits.push((place, 1 << layer)))?;
    }
    bits.sort_unstable();
    let cells = bits.chunk_by(|one, next| one.0 == next.0);
    let number = |bits: &[Numbered]| bits.iter().map(|&(_, bit)| bit).sum();
    Ok(cells.map(|bits| (bits[0].0, number(bits))).collect())
}

fn decode_layer(data: &str, mut add: impl FnMut([i64; 2])) -> Result<(), Error> {
    let cut_off = Error::InvalidApgcode("it ends too soon, so it may be cut off");
    if data.is_empty() {
        return Err(cut_off);
    }
    let digit = |symbol: char| {
        symbol.to_digit(36).ok_or(Error::InvalidApgcode(
            "its cells take only letters and digits",
        ))
    };
    let (mut x, mut y, mut symbols) = (0, 0, data.chars());
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + i64::from(digit(symbols.next().ok_or(cut_off.clone())?)?),
            'z' => (x, y) = (0, y + 5),
            _ => {
                set_bits(digit(symbol)?.into()).for_each(|row| add([x, y + row as i64]));
                x += 1;
            }
        }
    }
    Ok(())
}

/// Shorter codes come first, and equally long ones in ASCII order.
pub fn order(first: &str, second: &str) -> Ordering {
    (first.len(), first).cmp(&(second.len(), second))
}

/// A live cell. Sorting gives the order in which cells are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    strip: u32,
    column: u32,
    row: u8,
    number: u16,
}

/// What [`shortest`] takes, with its list of cells.
pub const BYTES_FOR_A_CELL: usize = size_of::<Numbered>() + size_of::<Place>();

/// The first in [`order`] of the codes for the images of `cells`, unless all are too long. The
/// cells must be near the origin. An image is moved only in a way that `allows_shift`.
pub fn shortest(
    cells: &[Numbered],
    symmetries: &[Isometry],
    allows_shift: impl Fn([i128; 2]) -> bool,
    meter: &mut Meter,
) -> Result<Option<String>, Stop> {
    let mut best: Option<String> = None;
    for symmetry in symmetries {
        let image = cells
            .iter()
            .map(|&(place, number)| (symmetry.apply(place), number));
        let lowest = |axis: usize| image.clone().map(|(place, _)| place[axis]).min();
        let [left, top] = [0, 1].map(|axis| lowest(axis).unwrap_or(0));
        let left = left - i64::from(!allows_shift([left.into(), top.into()]));
        let place = |([x, y], number): Numbered| Place {
            strip: ((y - top) / 5) as u32,
            column: (x - left) as u32,
            row: ((y - top) % 5) as u8,
            number,
        };
        let mut places: Vec<Place> = image.map(place).collect();
        meter.sort(&mut places)?;
        let code = encode(&places, best.as_ref().map_or(LONGEST, String::len));
        best = best.into_iter().chain(code).min_by(|a, b| order(a, b));
    }
    Ok(best)
}

/// `None` if it would have more than `longest` characters.
fn encode(sorted: &[Place], longest: usize) -> Option<String> {
    let highest = sorted.iter().map(|cell| cell.number).max().unwrap_or(1);
    let mut code = String::new();
    for layer in 0..=highest.ilog2() {
        if layer > 0 {
            code.push('_');
        }
        encode_layer(sorted, layer, &mut code, longest)?;
    }
    (code.len() <= longest).then_some(code)
}

fn encode_layer(sorted: &[Place], layer: u32, code: &mut String, longest: usize) -> Option<()> {
    let digit = |value: u32| char::from_digit(value, 36).expect("the value is below 36");
    let start = code.len();
    let (mut strip, mut column) = (0, 0);
    for cells in sorted.chunk_by(|a, b| (a.strip, a.column) == (b.strip, b.column)) {
        let bit = |cell: &Place| u32::from(cell.number >> layer & 1) << cell.row;
        let bits: u32 = cells.iter().map(bit).sum();
        if bits == 0 {
            continue;
        }
        while strip < cells[0].strip {
            code.push('z');
            (strip, column) = (strip + 1, 0);
        }
        while column < cells[0].column {
            let gap = (cells[0].column - column).min(39);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', digit(gap - 4)]),
            }
            column += gap;
        }
        code.push(digit(bits));
        column += 1;
        if code.len() > longest {
            return None;
        }
    }
    if code.len() == start {
        code.push('0');
    }
    Some(())
}

//! Extended Wechsler format, the part of an apgcode that holds the cells.
//!
//! The pattern is cut into strips of five rows, which `z` separates. A column of a strip is one
//! digit in base 32, with the top cell in the lowest bit. `w` and `x` are 2 and 3 empty columns,
//! and `y` with a digit in base 36 is 4 to 39.

use std::cmp::Ordering;

use crate::model::rule::Isometry;
use crate::model::{Error, Meter, Pattern, PatternBuilder, Stop};

pub fn decode(data: &str) -> Result<Pattern, Error> {
    let cut_off = Error::InvalidApgcode("it ends too soon, so it may be cut off");
    if data.is_empty() {
        return Err(cut_off);
    }
    let digit = |symbol: char| match symbol {
        '_' => Err(Error::InvalidApgcode("it has more than two states")),
        _ => symbol.to_digit(36).ok_or(Error::InvalidApgcode(
            "its cells take only letters and digits",
        )),
    };
    let mut builder = PatternBuilder::new();
    let (mut x, mut y, mut symbols) = (0, 0, data.chars());
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + i128::from(digit(symbols.next().ok_or(cut_off.clone())?)?),
            'z' => (x, y) = (0, y + 5),
            _ => {
                let column = digit(symbol)?;
                (0..5)
                    .try_for_each(|row| builder.add_bits(x, y + row, (column >> row & 1).into()))?;
                x += 1;
            }
        }
    }
    Ok(builder.build())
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
}

/// What [`shortest`] takes, with its list of cells.
pub const BYTES_FOR_A_CELL: usize = size_of::<[i64; 2]>() + size_of::<Place>();

/// The first in [`order`] of the codes for the images of `cells`, which must be near
/// the origin.
pub fn shortest(
    cells: &[[i64; 2]],
    symmetries: &[Isometry],
    meter: &mut Meter,
) -> Result<String, Stop> {
    let mut codes = Vec::new();
    for symmetry in symmetries {
        let image = cells.iter().map(|&cell| symmetry.apply(cell));
        let [left, top] =
            [0, 1].map(|axis| image.clone().map(|cell| cell[axis]).min().unwrap_or(0));
        let place = |[x, y]: [i64; 2]| Place {
            strip: ((y - top) / 5) as u32,
            column: (x - left) as u32,
            row: ((y - top) % 5) as u8,
        };
        let mut places: Vec<Place> = image.map(place).collect();
        meter.sort(&mut places)?;
        codes.push(encode(&places));
    }
    Ok(codes
        .into_iter()
        .min_by(|a, b| order(a, b))
        .expect("the identity is a symmetry"))
}

fn encode(sorted: &[Place]) -> String {
    let digit = |value: u32| char::from_digit(value, 36).expect("the value is below 36");
    let mut code = String::new();
    let (mut strip, mut column) = (0, 0);
    for cells in sorted.chunk_by(|a, b| (a.strip, a.column) == (b.strip, b.column)) {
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
        code.push(digit(cells.iter().map(|cell| 1 << cell.row).sum()));
        column += 1;
    }
    code
}

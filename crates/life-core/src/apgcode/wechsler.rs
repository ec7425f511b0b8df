//! Extended Wechsler format, the part of an apgcode that holds the cells.
//!
//! The pattern is cut into strips of five rows, which `z` separates. A column of a strip is one digit in base
//! 32, with the top cell in the lowest bit. `w` and `x` are 2 and 3 empty columns, and `y` with a digit in base
//! 36 is 4 to 39.

use std::cmp::Ordering;
use std::convert::Infallible;

use crate::{Error, Pattern, PatternBuilder};

pub fn decode(data: &str) -> Result<Pattern, Error> {
    let cut_off = Error::InvalidApgcode("it ends too soon, so it may be cut off");
    if data.is_empty() {
        return Err(cut_off);
    }
    let digit = |symbol: char| match symbol {
        '_' => Err(Error::InvalidApgcode("it has more than two states")),
        _ => symbol.to_digit(36).ok_or(Error::InvalidApgcode("its cells take only letters and digits")),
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
                (0..5).try_for_each(|row| builder.add_bits(x, y + row, (column >> row & 1).into()))?;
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

/// The first in [`order`] of the codes for the eight orientations.
pub fn shortest(pattern: &Pattern) -> String {
    let Some(bounds) = pattern.bounds() else { return "0".into() };
    let mut cells = Vec::new();
    let Ok(()) = pattern.try_for_each_run(|run| {
        let (left, y) = ((run.x - bounds.x()) as u64, (run.y - bounds.y()) as u64);
        cells.extend((left..left + run.length as u64).map(|x| (x, y)));
        Ok::<(), Infallible>(())
    });
    let (right, bottom) = (bounds.width() as u64 - 1, bounds.height() as u64 - 1);
    let oriented = |orientation: u8| {
        encode(cells.iter().map(|&(x, y)| {
            let (x, y) = (
                if orientation & 1 == 0 { x } else { right - x },
                if orientation & 2 == 0 { y } else { bottom - y },
            );
            if orientation & 4 == 0 { (x, y) } else { (y, x) }
        }))
    };
    (0..8).map(oriented).min_by(|a, b| order(a, b)).expect("there are eight")
}

fn encode(cells: impl Iterator<Item = (u64, u64)>) -> String {
    let mut bits: Vec<_> = cells.map(|(x, y)| (y / 5, x, 1 << (y % 5))).collect();
    bits.sort_unstable();
    let digit = |value: u64| char::from_digit(value as u32, 36).expect("the value is below 36");
    let (mut code, mut strip, mut x) = (String::new(), 0, 0);
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        while strip < column[0].0 {
            code.push('z');
            (strip, x) = (strip + 1, 0);
        }
        while x < column[0].1 {
            let gap = (column[0].1 - x).min(39);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', digit(gap - 4)]),
            }
            x += gap;
        }
        code.push(digit(column.iter().map(|cell| cell.2).sum()));
        x += 1;
    }
    code
}

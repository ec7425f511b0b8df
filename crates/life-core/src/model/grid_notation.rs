//! Making a grid from its size, or from Golly's notation, which follows a colon in a rule string.

use std::fmt;
use std::str::FromStr;

use super::topology::{Edges, Topology};
use crate::model::Error;

/// The longest side of a bounded grid, which is also Golly's.
const MAX_SIDE: u32 = 2_000_000_000;

impl Topology {
    /// A grid outside which every cell stays dead. A side of 0 is infinite.
    pub fn grid(width: u32, height: u32) -> Result<Self, Error> {
        Self::new(Edges::Dead, [width, height])
    }

    /// A grid whose opposite edges are joined. A side of 0 is infinite.
    pub fn torus(width: u32, height: u32) -> Result<Self, Error> {
        Self::new(Edges::PLAIN_TORUS, [width, height])
    }

    fn new(edges: Edges, size: [u32; 2]) -> Result<Self, Error> {
        match size {
            [0, 0] => Ok(Self::default()),
            _ if size.iter().any(|&side| side > MAX_SIDE) => Err(Error::InvalidTopology(format!(
                "a side may be at most {MAX_SIDE}"
            ))),
            _ => Ok(Self { edges, size }),
        }
    }
}

/// One side of a suffix, such as `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = size.strip_suffix('*').unwrap_or(size);
        let length = digits.parse::<u128>().ok()?.try_into().unwrap_or(u32::MAX);
        let shift = if shift.is_empty() {
            0
        } else {
            shift.parse().ok()?
        };
        Some(Self {
            length,
            is_twisted: digits != size,
            shift,
        })
    }
}

impl FromStr for Topology {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text
            .split_whitespace()
            .collect::<String>()
            .to_ascii_uppercase();
        let (edges, sides) = parse(&text).map_err(|cause| Error::InvalidTopology(cause.into()))?;
        Self::new(edges, sides.map(|side| side.length))
    }
}

fn parse(text: &str) -> Result<(Edges, [Side; 2]), &'static str> {
    let malformed = "expected P, T, K, C or S and a size, as in T30,20";
    let (letter, sizes) = text.split_at_checked(1).ok_or(malformed)?;
    let sides = match sizes.split_once(',') {
        Some(_) if letter == "S" => return Err("a sphere has one size, as in S30"),
        Some((width, height)) => Side::parse(width).zip(Side::parse(height)),
        None => Side::parse(sizes).map(|side| {
            (
                side,
                Side {
                    is_twisted: false,
                    shift: 0,
                    ..side
                },
            )
        }),
    };
    let sides: [Side; 2] = sides.ok_or(malformed)?.into();
    let (twists, shifts) = (
        sides.map(|side| side.is_twisted),
        sides.map(|side| side.shift != 0),
    );
    let is_infinite = sides.iter().any(|side| side.length == 0);
    let edges = match letter {
        "P" | "T" | "C" | "S" if twists != [false; 2] => {
            return Err("only a Klein bottle has a side with *");
        }
        "P" | "C" | "S" if shifts != [false; 2] => {
            return Err("only a torus or a Klein bottle has a shift");
        }
        "K" | "C" | "S" if is_infinite => return Err("only P and T can have an infinite side"),
        "T" if shifts == [true; 2] => return Err("only one side of a torus can shift"),
        "T" if shifts != [false; 2] && is_infinite => {
            return Err("a torus with a shift has no infinite side");
        }
        "K" if twists == [true; 2] => return Err("only one side of a Klein bottle has a *"),
        "P" => Edges::Dead,
        "T" => Edges::Torus {
            shift: sides.map(|side| side.shift.checked_rem(side.length.into()).unwrap_or(0) as i32),
        },
        "K" => {
            let axis = usize::from(!twists[0]);
            if shifts[1 - axis] {
                return Err("a Klein bottle's shift goes on the side with the *");
            }
            // On an odd side, a shift makes no new shape.
            Edges::Klein {
                axis: axis as u8,
                is_shifted: shifts[axis] && sides[axis].length.is_multiple_of(2),
            }
        }
        "C" => Edges::Cross,
        "S" => Edges::Sphere,
        _ => return Err(malformed),
    };
    Ok((edges, sides))
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = self.size.map(|side| side.to_string());
        let letter = match self.edges {
            Edges::Dead => 'P',
            Edges::Torus { shift } => {
                for (side, shift) in sides.iter_mut().zip(shift).filter(|&(_, shift)| shift != 0) {
                    *side += &format!("{shift:+}");
                }
                'T'
            }
            Edges::Klein { axis, is_shifted } => {
                sides[usize::from(axis)] += if is_shifted { "*+1" } else { "*" };
                'K'
            }
            Edges::Cross => 'C',
            Edges::Sphere => return write!(formatter, "S{}", sides[0]),
        };
        write!(formatter, "{letter}{},{}", sides[0], sides[1])
    }
}

//! A rule for two states on the 3×3 neighbourhood.

use std::fmt;

use super::diagram::Offset;
use super::truth_table::{CENTRE, Neighbourhood, TruthTable};
use super::{counts, map};

#[derive(Clone, Copy, derive_more::PartialEq)]
pub(super) struct TwoState {
    pub table: TruthTable,
    #[partial_eq(skip)]
    notation: Notation,
}

#[derive(Clone, Copy)]
enum Notation {
    Counts(Neighbourhood),
    Map(Neighbourhood),
    Wolfram(u8),
}

impl TwoState {
    /// The cell itself, as [`Self::neighbours`] gives the others.
    pub const ITSELF: (Offset, usize) = ([0, 0], CENTRE);

    pub fn conway() -> Self {
        Self::isotropic(TruthTable::conway())
    }

    pub fn isotropic(table: TruthTable) -> Self {
        Self {
            table,
            notation: Notation::Counts(Neighbourhood::MOORE),
        }
    }

    /// `text` has no spaces.
    pub fn parse(text: &str) -> Result<Self, String> {
        let lower = text.to_ascii_lowercase();
        let (table, notation) = if lower.starts_with("map") {
            map::parse(&text[3..]).map(|(table, cells)| (table, Notation::Map(cells)))?
        } else if let Some(digits) = lower.strip_prefix('w') {
            wolfram(digits)?
        } else {
            counts::parse(&lower).map(|(table, cells)| (table, Notation::Counts(cells)))?
        };
        Ok(Self { table, notation })
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.notation {
            Notation::Counts(cells) | Notation::Map(cells) => cells,
            Notation::Wolfram(_) => Neighbourhood::MOORE,
        }
    }

    /// The place of each neighbour, and its bit in an index of the table.
    pub fn neighbours(&self) -> impl Iterator<Item = (Offset, usize)> {
        let Neighbourhood(cells) = self.neighbourhood();
        let bits = (0..9).filter(move |bit| cells >> bit & 1 == 1);
        bits.map(|bit: i8| ([1 - bit % 3, 1 - bit / 3], 1 << bit))
    }

    pub fn is_wolfram(&self) -> bool {
        matches!(self.notation, Notation::Wolfram(_))
    }

    /// What it does on a grid that is one cell high. A Wolfram rule has no row below to draw in
    /// there, so it is the elementary automaton: a cell becomes bit `4·W + 2·itself + E` of the
    /// number.
    pub fn on_one_row(self) -> Self {
        let Notation::Wolfram(number) = self.notation else {
            return self;
        };
        let table = TruthTable::from_fn(|cells| number >> (cells >> 3 & 0b111) & 1 == 1);
        Self { table, ..self }
    }

    /// The Generations rule that is this with `states`, as Golly writes it: survival first.
    pub fn with_states(&self, states: u16) -> String {
        let text = self.to_string();
        let Some((birth, rest)) = text
            .strip_prefix('B')
            .and_then(|text| text.split_once("/S"))
        else {
            return format!("{text}/{states}");
        };
        let survival = rest.trim_end_matches(['H', 'V']);
        format!("{survival}/{birth}/{states}{}", &rest[survival.len()..])
    }
}

/// A live cell stays, and a dead one is born as bit `4·NW + 2·N + NE` of the number says.
fn wolfram(digits: &str) -> Result<(TruthTable, Notation), String> {
    let number = digits.parse::<u8>();
    let number = number.map_err(|_| "a Wolfram rule's number is from 0 to 255")?;
    let table = TruthTable::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1);
    Ok((table, Notation::Wolfram(number)))
}

impl fmt::Display for TwoState {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            Notation::Counts(cells) => formatter.write_str(&counts::print(self.table, cells)),
            Notation::Map(cells) => write!(formatter, "MAP{}", map::print(self.table, cells)),
            Notation::Wolfram(number) => write!(formatter, "W{number}"),
        }
    }
}

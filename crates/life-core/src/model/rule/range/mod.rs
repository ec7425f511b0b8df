//! Larger than Life and HROT: rules that count the cells in state 1 of a wide neighbourhood.

mod shape;

use std::fmt;
use std::ops::RangeInclusive;

use shape::Shape;

use super::unsupported::{FILLS_SPACE, refusal};
use crate::model::Error;

#[derive(Clone)]
pub(crate) struct RangeRule {
    range: u16,
    pub states: u16,
    /// Wójtowicz's `M`. HROT has none.
    counts_itself: Option<bool>,
    pub survival: Vec<RangeInclusive<u32>>,
    pub birth: Vec<RangeInclusive<u32>>,
    shape: Shape,
}

impl RangeRule {
    /// `text` is in lower case, and has no spaces.
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let fields: Vec<&str> = text.split(',').collect();
        if matches!(fields[..], [.., shape, _] if shape.starts_with("nw")) {
            return Err(refusal(
                text,
                "a rule with state weights, which cannot be run",
            ));
        }
        let rule = match fields[..] {
            // Evans's notation.
            [range, first_birth, last_birth, first, last] if !range.starts_with('r') => {
                let text = format!("r{range},c0,m1,s{first}..{last},b{first_birth}..{last_birth}");
                Self::from_fields(&text.split(',').collect::<Vec<_>>())
            }
            _ => Self::from_fields(&fields),
        };
        let rule = rule.map_err(Error::InvalidRule)?;
        if rule.birth.iter().any(|counts| counts.contains(&0)) {
            return Err(refusal(text, FILLS_SPACE));
        }
        Ok(rule)
    }

    fn from_fields(mut fields: &[&str]) -> Result<Self, String> {
        let mut take = |label: char| {
            let value = fields.first()?.strip_prefix(label)?;
            // A list goes on up to the next label.
            let is_item = |field: &&&str| !field.starts_with(|symbol: char| symbol.is_alphabetic());
            let (more, rest) = fields[1..].split_at(fields[1..].iter().take_while(is_item).count());
            fields = rest;
            Some([&[value], more].concat().join(","))
        };
        let missing = |label| format!("{label} is missing, as in R5,C2,S33-57,B34-45,NM");
        let range = number(&take('r').ok_or_else(|| missing('R'))?)?;
        let states = take('c').map_or(Ok(2), |text| number(&text))?;
        let counts_itself = take('m').map(|text| number(&text)).transpose()?;
        let survival = counts(&take('s').ok_or_else(|| missing('S'))?)?;
        let birth = counts(&take('b').ok_or_else(|| missing('B'))?)?;
        let range = u16::try_from(range).unwrap_or(u16::MAX);
        let shape = Shape::parse(take('n').as_deref().unwrap_or("m"), range.min(501))?;
        match (fields.first(), counts_itself) {
            (Some(field), _) => Err(format!("{:?} is out of place", start_of(field))),
            _ if states > 256 => Err("C, the number of states, is at most 256".into()),
            (_, Some(2..)) => Err("M is 0 or 1".into()),
            (_, Some(_)) if survival.len() != 1 || birth.len() != 1 => {
                Err("with M, each of S and B is one span, as in S34..58".into())
            }
            _ => Ok(Self {
                range,
                states: states.max(2) as u16,
                counts_itself: counts_itself.map(|middle| middle == 1),
                survival,
                birth,
                shape,
            }),
        }
    }

    /// The same rule in HROT's notation, which has one spelling for its counts.
    pub fn canonical(&self) -> Self {
        let range = self.range.into();
        let itself = (self.weight(0, 0) - self.shape.own_weight(range, false)) as u32;
        let without_itself = |span: &RangeInclusive<u32>| {
            Some(span.start().saturating_sub(itself)..=span.end().checked_sub(itself)?)
        };
        let survival: Vec<_> = self.survival.iter().filter_map(without_itself).collect();
        Self {
            counts_itself: None,
            survival: merged(&survival),
            birth: merged(&self.birth),
            ..self.clone()
        }
    }

    /// How far the neighbourhood reaches, along a row or a column.
    pub fn reach(&self) -> u16 {
        self.shape.reach(self.range)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.shape.is_hexagonal()
    }

    /// Whether the neighbourhood is upside down where x + y is odd. As in Golly, on a bounded grid
    /// those are counted from its corner.
    pub fn is_triangular(&self) -> bool {
        self.shape.is_triangular()
    }

    /// What a cell in state 1 counts for, at this offset from one whose x + y is even.
    pub fn weight(&self, x: i32, y: i32) -> i32 {
        let range = self.range.into();
        match (x, y) {
            (0, 0) => self
                .shape
                .own_weight(range, self.counts_itself == Some(true)),
            _ => self.shape.weight(range, x, y),
        }
    }
}

impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        self.canonical().to_string() == other.canonical().to_string()
    }
}

/// The same counts, in order and in the fewest spans.
fn merged(spans: &[RangeInclusive<u32>]) -> Vec<RangeInclusive<u32>> {
    let mut spans = spans.to_vec();
    spans.sort_by_key(|span| *span.start());
    spans.dedup_by(|next, earlier| {
        let touches = *next.start() <= earlier.end().saturating_add(1);
        if touches {
            *earlier = *earlier.start()..=*earlier.end().max(next.end());
        }
        touches
    });
    spans
}

fn start_of(field: &str) -> String {
    field.chars().take(20).collect()
}

fn number(text: &str) -> Result<u32, String> {
    text.parse()
        .map_err(|_| format!("{:?} is not a count", start_of(text)))
}

/// Such as `0,7-12` or `34..58`.
fn counts(list: &str) -> Result<Vec<RangeInclusive<u32>>, String> {
    let span = |item: &str| {
        let (first, last) =
            (item.split_once("..").or(item.split_once('-'))).unwrap_or((item, item));
        let counts = number(first)?..=number(last)?;
        if counts.is_empty() {
            return Err(format!("the counts {item} run backward"));
        }
        Ok(counts)
    };
    list.split(',')
        .filter(|item| !item.is_empty())
        .map(span)
        .collect()
}

impl fmt::Display for RangeRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |spans: &[RangeInclusive<u32>]| {
            let span = |span: &RangeInclusive<u32>| match (span.start(), span.end()) {
                (first, last) if self.counts_itself.is_some() => format!("{first}..{last}"),
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first}-{last}"),
            };
            spans.iter().map(span).collect::<Vec<_>>().join(",")
        };
        write!(formatter, "R{}", self.range)?;
        match (self.counts_itself, self.states) {
            (Some(middle), 2) => write!(formatter, ",C0,M{}", u8::from(middle))?,
            (Some(middle), states) => write!(formatter, ",C{states},M{}", u8::from(middle))?,
            (None, states) => write!(formatter, ",C{states}")?,
        }
        write!(
            formatter,
            ",S{},B{}",
            list(&self.survival),
            list(&self.birth)
        )?;
        if self.counts_itself.is_some() || !self.shape.is_moore() {
            write!(formatter, ",N{}", self.shape)?;
        }
        Ok(())
    }
}

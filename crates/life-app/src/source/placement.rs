//! The `@X,Y` after a source, with its turns and generations.

use life_core::{Pattern, Universe};

use crate::parse::{self, InvalidValue};
use crate::{Error, arranging};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    /// By so many degrees.
    Clockwise(u16),
    Flip,
    Advance(u128),
}

#[derive(Debug, PartialEq)]
pub struct Placement {
    corner: [i128; 2],
    steps: Vec<Step>,
}

/// Runs a universe for some generations, within the limits of whoever gives it.
pub type Advance<'a> = &'a dyn Fn(Universe, u128) -> Result<Universe, Error>;

impl Step {
    fn parse(word: &str) -> Result<Self, InvalidValue> {
        let lower = word.to_ascii_lowercase();
        let degrees = lower.strip_prefix("rot").and_then(|text| text.parse().ok());
        match (&*lower, degrees) {
            (_, Some(degrees @ (60 | 90 | 120 | 180 | 240 | 270 | 300))) => {
                Ok(Self::Clockwise(degrees))
            }
            ("flip", _) => Ok(Self::Flip),
            _ if let Some(count) = lower.strip_prefix("gen") => {
                parse::count(count).map(Self::Advance)
            }
            _ => Err(InvalidValue::new(format!(
                "after @X,Y, expected rot90, rot180, rot270, flip or genN, and not {word:?}; \
                 a hexagonal pattern turns by rot60 and its multiples"
            ))),
        }
    }
}

impl Placement {
    /// Parses what follows the `@`.
    pub fn parse(text: &str) -> Result<Self, InvalidValue> {
        if text.starts_with(char::is_alphabetic) {
            return Err(InvalidValue::new(format!(
                "a place comes first, as in @0,0,{text}"
            )));
        }
        let mut words = text.split(',').map(str::trim);
        let (Some(x), Some(y)) = (words.next(), words.next()) else {
            return Err(InvalidValue::new("expected @X,Y, such as @10,-4"));
        };
        let corner = [parse::coordinate(x)?, parse::coordinate(y)?];
        let mut steps = Vec::new();
        for word in words {
            steps.push(Step::parse(word)?);
        }
        Ok(Self { corner, steps })
    }

    /// The steps are taken in order, on the plane, and the result is then moved into place.
    pub fn apply(&self, source: &Universe, advance: Advance) -> Result<Pattern, Error> {
        let mut cells = source.pattern().clone();
        for step in &self.steps {
            cells = match *step {
                Step::Clockwise(degrees) => {
                    arranging::turned_cells(&cells, source.rule(), degrees)?
                }
                Step::Flip => arranging::flipped_cells(&cells, source.rule())?,
                Step::Advance(count) if count % 2 == 1 && source.rule().alternates() => {
                    return Err(Error::OddAdvance(Box::new(source.rule().clone())));
                }
                Step::Advance(count) => advance(source.with_pattern(cells)?, count)?
                    .pattern()
                    .clone(),
            };
        }
        let placed = arranging::with_corner_at(&cells, self.corner)?;
        arranging::check_move(&cells, &placed, source.rule())?;
        Ok(placed)
    }
}

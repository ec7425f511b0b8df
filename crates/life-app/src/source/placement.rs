//! The `@X,Y` after a source, with its turns and generations.

use life_core::{Identity, Pattern, Universe};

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
    /// The generations that it is run once it is in its place, or rewound if they are negative.
    lead: i128,
}

/// Does the long work of a placement, within the limits of whoever waits for it.
pub trait Runner {
    fn advance(&self, universe: Universe, generations: u128) -> Result<Universe, Error>;

    fn identify(&self, universe: &Universe) -> Result<Identity, Error>;
}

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
                "after @X,Y, expected rot90, rot180, rot270, flip, genN, aheadN or delayN, and not \
                 {word:?}; a hexagonal pattern turns by rot60 and its multiples"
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
        let (mut steps, mut lead) = (Vec::new(), 0i128);
        for word in words {
            let lower = word.to_ascii_lowercase();
            if let Some(count) = lower.strip_prefix("ahead") {
                lead = lead.saturating_add(parse::coordinate(count)?);
            } else if let Some(count) = lower.strip_prefix("delay") {
                lead = lead.saturating_sub(parse::coordinate(count)?);
            } else {
                steps.push(Step::parse(word)?);
            }
        }
        Ok(Self {
            corner,
            steps,
            lead,
        })
    }

    /// The steps are taken in order, on the plane, and the result is then moved into place. Any
    /// lead comes last.
    pub fn apply(&self, source: &Universe, runner: &dyn Runner) -> Result<Pattern, Error> {
        let mut cells = source.pattern().clone();
        for step in &self.steps {
            cells = match *step {
                Step::Clockwise(degrees) => {
                    arranging::turned_cells(&cells, source.rule(), degrees)?
                }
                Step::Flip => arranging::flipped_cells(&cells, source.rule())?,
                Step::Advance(count) => advanced(source, cells, count, runner)?,
            };
        }
        let placed = arranging::with_live_corner_at(&cells, source.rule(), self.corner)?;
        arranging::check_move(&cells, &placed, source.rule())?;
        match self.lead.unsigned_abs() {
            0 => Ok(placed),
            count if self.lead > 0 => advanced(source, placed, count, runner),
            count => rewound(source, placed, count, runner),
        }
    }
}

fn advanced(
    setting: &Universe,
    cells: Pattern,
    count: u128,
    runner: &dyn Runner,
) -> Result<Pattern, Error> {
    if count % 2 == 1 && setting.rule().alternates() {
        return Err(Error::OddAdvance(Box::new(setting.rule().clone())));
    }
    Ok(runner
        .advance(setting.with_pattern(cells)?, count)?
        .pattern()
        .clone())
}

/// It goes back by whole periods, and then forward by what was too much.
fn rewound(
    setting: &Universe,
    cells: Pattern,
    count: u128,
    runner: &dyn Runner,
) -> Result<Pattern, Error> {
    let Identity::Repeats { period, dx, dy, .. } =
        runner.identify(&setting.with_pattern(cells.clone())?)?
    else {
        return Err(Error::CannotDelay);
    };
    let periods = i128::try_from(count.div_ceil(period)).unwrap_or(i128::MAX);
    let earlier = cells.translated(dx.saturating_mul(-periods), dy.saturating_mul(-periods))?;
    advanced(setting, earlier, (period - count % period) % period, runner)
}

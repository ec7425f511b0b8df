//! [`Speed`]: how far a spaceship goes in its period.

use std::fmt;
use std::str::FromStr;

use crate::cells::Cell;
use crate::error::{Error, Result, invalid};

/// A period, and the move that a spaceship makes in it, in any direction.
///
/// `c/3` and `2c/5` are orthogonal, `c/4d` is diagonal, and `(2,1)c/6` is oblique. A fraction is
/// not reduced, so `2c/4` has period 4. The words that `life identify` prints, as in `c/4
/// diagonal`, are read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    pub(crate) long: u32,
    pub(crate) short: u32,
    pub(crate) period: u32,
}

impl Speed {
    /// Each way that it can go, with an orthogonal one only up and down. Upward comes first.
    pub(crate) fn moves(self) -> Vec<Cell> {
        let [long, short] = [self.long, self.short].map(i128::from);
        let mut moves = Vec::new();
        let axes = [[short, long], [long, short]];
        for [x, y] in &axes[..if short == 0 { 1 } else { 2 }] {
            for one in [[-x, -y], [*x, -y], [-x, *y], [*x, *y]] {
                if !moves.contains(&one) {
                    moves.push(one);
                }
            }
        }
        moves
    }

    fn parse(text: &str) -> Option<Self> {
        let mut text = text.to_ascii_lowercase();
        text.retain(|symbol| !symbol.is_whitespace());
        let (distance, rest) = text.split_once('c')?;
        let digits_end = rest.find(char::is_alphabetic).unwrap_or(rest.len());
        let (period, direction) = rest.split_at(digits_end);
        let period = match period {
            "" => 1,
            _ => period.strip_prefix('/')?.parse().ok()?,
        };
        let pair = distance.strip_prefix('(');
        let [x, y]: [u32; 2] = if let Some(pair) = pair {
            let (x, y) = pair.strip_suffix(')')?.split_once(',')?;
            let [x, y] = [x.parse::<i32>().ok()?, y.parse().ok()?];
            matches!(direction, "" | "oblique").then_some([x, y].map(i32::unsigned_abs))?
        } else {
            let cells = match distance {
                "" => 1,
                _ => distance.parse().ok()?,
            };
            match direction {
                "" | "o" | "orthogonal" => [cells, 0],
                "d" | "diagonal" => [cells, cells],
                _ => return None,
            }
        };
        let (long, short) = (x.max(y), x.min(y));
        (long > 0 && period > 0).then_some(Self {
            long,
            short,
            period,
        })
    }
}

impl FromStr for Speed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
            .ok_or_else(|| invalid("expected a speed such as c/3, 2c/5, c/4d or (2,1)c/6"))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            long,
            short,
            period,
        } = *self;
        let suffix = if short == long { "d" } else { "" };
        match long {
            _ if short != 0 && short != long => write!(formatter, "({long},{short})c/{period}"),
            1 => write!(formatter, "c/{period}{suffix}"),
            _ => write!(formatter, "{long}c/{period}{suffix}"),
        }
    }
}

//! [`Apgcode`]: Catagolue's names for still lifes, oscillators and spaceships.

use std::str::FromStr;

use super::wechsler;
use crate::model::{Error, Pattern};

/// A name such as `xq4_153`, which gives a pattern's period and its cells.
///
/// ```
/// use life_core::{Apgcode, Pattern, Universe};
///
/// let blinker = Universe::from(Pattern::from_cells([(0, 0), (1, 0), (2, 0)])?);
/// assert_eq!(Apgcode::of(&blinker)?.to_string(), "xp2_7");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Apgcode(pub(crate) String);

impl Apgcode {
    /// The cells, from (0, 0).
    pub fn pattern(&self) -> Pattern {
        let data = self.0.split_once('_').map_or("", |(_, data)| data);
        wechsler::decode(data).expect("a code is checked when it is made")
    }
}

impl FromStr for Apgcode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_ascii_lowercase();
        let (prefix, data) = text
            .split_once('_')
            .ok_or(Error::InvalidApgcode("it has no underscore"))?;
        let number = ["xs", "xp", "xq"]
            .iter()
            .find_map(|kind| prefix.strip_prefix(kind)?.parse::<u128>().ok());
        let number = number.ok_or(Error::InvalidApgcode(
            "it holds no cells unless it starts with xs, xp or xq and a number",
        ))?;
        let pattern = wechsler::decode(data)?;
        if prefix.starts_with("xs") && pattern.population() != number.into() {
            return Err(Error::InvalidApgcode(
                "the number after xs is not its population, so it may be cut off",
            ));
        }
        Ok(Self(text))
    }
}

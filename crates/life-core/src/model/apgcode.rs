//! [`Apgcode`]: Catagolue's names for still lifes, oscillators and spaceships.

use std::str::FromStr;

use super::wechsler;
use crate::model::{Error, Pattern, PatternBuilder, Rule};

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
    /// The cells, from (0, 0), all in state 1. [`Self::pattern_under`] gives their states too.
    pub fn pattern(&self) -> Pattern {
        let places = self.cells().into_iter();
        Pattern::from_cells(places.map(|([x, y], _)| (x.into(), y.into())))
            .expect("no text is long enough to pass the limits")
    }

    /// The cells, from (0, 0), in the states that the code gives them under `rule`. A code does not
    /// name its rule, and one with more than two states means nothing without it.
    ///
    /// ```
    /// let code: life_core::Apgcode = "xq1_03_3".parse()?;
    /// let ship = code.pattern_under(&"Brian's Brain".parse()?)?;
    /// assert_eq!(ship.population_by_state(), [2.into(), 2.into()]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn pattern_under(&self, rule: &Rule) -> Result<Pattern, Error> {
        let states: Vec<u8> = (1..rule.states()).map(|state| state as u8).collect();
        let mut builder = PatternBuilder::new();
        for ([x, y], number) in self.cells() {
            let state = states
                .iter()
                .find(|&&state| number_of(state, rule) == number);
            let state = state.ok_or(Error::InvalidApgcode(match rule.states() {
                2 => "it has more than two states, so it needs the rule that it was found under",
                _ => "it has a state that this rule lacks",
            }))?;
            builder.add_run_in_state(x.into(), y.into(), 1, *state)?;
        }
        Ok(builder.build())
    }

    fn cells(&self) -> Vec<wechsler::Numbered> {
        let data = self.0.split_once('_').map_or("", |(_, data)| data);
        wechsler::decode(data).expect("a code is checked when it is made")
    }
}

/// The number that stands for a state in a code. As in lifelib, a dying cell has 2, and 4 more for
/// each further generation that it will last.
pub(crate) fn number_of(state: u8, rule: &Rule) -> u16 {
    match u16::from(state) {
        state @ 2.. if rule.decays() => 2 + 4 * (rule.states() - 1 - state),
        state => state,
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
        let cells = wechsler::decode(data)?;
        if prefix.starts_with("xs") && cells.len() as u128 != number {
            return Err(Error::InvalidApgcode(
                "the number after xs is not its population, so it may be cut off",
            ));
        }
        Ok(Self(text))
    }
}

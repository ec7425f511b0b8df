//! [`Seed`]: what decides the cells of a soup.

use std::str::FromStr;
use std::sync::Arc;

use crate::model::Error;

/// Catagolue's own are about a tenth as long.
const LONGEST: usize = 256;

/// A number, or any other text, which is read as Catagolue and apgsearch read it.
///
/// ```
/// use life_core::Seed;
///
/// assert_eq!("12".parse::<Seed>()?.number(), Some(12));
/// assert_eq!("k_abc12".parse::<Seed>()?.number(), None);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub struct Seed(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Display)]
enum Form {
    Number(u64),
    Text(Arc<str>),
}

impl Seed {
    /// The number, unless it is one of Catagolue's.
    pub fn number(&self) -> Option<u64> {
        match self.0 {
            Form::Number(number) => Some(number),
            Form::Text(_) => None,
        }
    }

    /// The seed of one soup in the series that this names.
    pub(crate) fn of_soup(&self, soup: u64) -> Self {
        Self(match &self.0 {
            Form::Number(number) => Form::Number(first_of_series(*number).wrapping_add(soup)),
            Form::Text(root) => Form::Text(format!("{root}{soup}").into()),
        })
    }

    /// The reverse of [`Self::of_soup`].
    pub(crate) fn soup_with(&self, seed: &Self) -> Option<u64> {
        let soup = match (&self.0, &seed.0) {
            (Form::Number(number), Form::Number(seed)) => {
                seed.wrapping_sub(first_of_series(*number))
            }
            (Form::Text(root), Form::Text(seed)) => seed.strip_prefix(&**root)?.parse().ok()?,
            _ => return None,
        };
        (self.of_soup(soup) == *seed).then_some(soup)
    }
}

/// Neighbouring seeds name series that lie far apart.
fn first_of_series(seed: u64) -> u64 {
    seed.wrapping_mul(0xd134_2543_de82_ef95)
}

impl Default for Seed {
    fn default() -> Self {
        0.into()
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(Form::Number(number))
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Ok(number) = text.parse::<u64>() {
            return Ok(number.into());
        }
        // Whoever types -1 or 1e6 means a number, and would be misled by a soup for that text.
        let is_numeric = |symbol: char| symbol.is_ascii_digit() || "+-.,e".contains(symbol);
        let cause = if text.chars().all(is_numeric) && !text.starts_with('e') {
            "a number must be whole, in plain digits, and from 0 to 18446744073709551615"
        } else if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            "one of Catagolue's has no spaces, and only ASCII letters, digits and punctuation, as in k_abc12"
        } else if text.trim_end_matches(|c: char| c.is_ascii_digit()).len() > LONGEST {
            "it is longer than 256 characters"
        } else {
            return Ok(Self(Form::Text(text.into())));
        };
        Err(Error::InvalidSeed(cause))
    }
}

//! [`Rule`] and its notations.

mod counts;
mod table;

use std::fmt;
use std::str::FromStr;

use counts::Counts;
pub(crate) use table::Table;

use crate::Error;

/// What a cell and its eight neighbours become. The default is Conway's Life, `B3/S23`.
///
/// A rule is parsed from any of its usual spellings, and prints in canonical form.
///
/// ```
/// let rule: life_core::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Table,
}

impl Rule {
    pub(crate) fn table(&self) -> Table {
        self.table
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self { table: Table::conway() }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text: String = text.split_whitespace().collect();
        let table = Counts::parse(&text).map_err(Error::InvalidRule)?.table();
        if table.get(0) {
            return Err(Error::InvalidRule("rules with B0 are not supported".into()));
        }
        Ok(Self { table })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Counts::of(self.table).fmt(formatter)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Rule({self})")
    }
}

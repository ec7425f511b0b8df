//! Golly's notation for grids, which follows a colon in a rule string.

use std::fmt;
use std::str::FromStr;

use super::{Edges, Topology};
use crate::Error;

impl FromStr for Topology {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        let invalid = || Error::InvalidTopology("expected P or T and a size, as in T30,20".into());
        let (letter, sides) = text.split_at_checked(1).ok_or_else(invalid)?;
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        let size = [width.parse().map_err(|_| invalid())?, height.parse().map_err(|_| invalid())?];
        match letter {
            "P" => Self::new(Edges::Dead, size),
            "T" => Self::new(Edges::Torus, size),
            _ => Err(invalid()),
        }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        match self.edges {
            Edges::Dead => write!(formatter, "P{width},{height}"),
            Edges::Torus => write!(formatter, "T{width},{height}"),
        }
    }
}

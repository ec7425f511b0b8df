use std::ops::Range;
use std::str::FromStr;

use crate::parse::{self, InvalidValue};

const MOST_SHARDS: u64 = 1_000_000;

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
#[display("{number}/{count}")]
pub struct Shard {
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// The numbers of its soups, in a search of `total`.
    pub(super) fn soups_of(self, total: u64) -> Range<u64> {
        total * (self.number - 1) / self.count..total * self.number / self.count
    }
}

impl FromStr for Shard {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let Some((number, count)) = text.split_once('/') else {
            return Err(InvalidValue::new("expected I/N, such as 1/8"));
        };
        let number = parse::count(number)?;
        let count = parse::count(count)?;
        if count > u128::from(MOST_SHARDS) {
            return Err(InvalidValue::new(format!(
                "there may be at most {MOST_SHARDS} shards"
            )));
        }
        if !(1..=count).contains(&number) {
            return Err(InvalidValue::new("shards are numbered from 1 to N"));
        }
        Ok(Self {
            number: number as u64,
            count: count as u64,
        })
    }
}

//! How numbers and censuses are spelled in JSON.

use std::cmp::Reverse;
use std::fmt::Display;
use std::str::FromStr;

use life_core::Census;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

/// A whole number of any size, which is written as a JSON number.
#[derive(Clone, Copy)]
pub struct Integer<T>(pub T);

impl<T: Display> Serialize for Integer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = RawValue::from_string(self.0.to_string());
        digits.map_err(ser::Error::custom)?.serialize(serializer)
    }
}

/// A value that is written as a string: a name, a seed, or a number for the page, whose reader
/// would round it past 2^53.
#[derive(Clone, Copy)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map(Self)
            .map_err(de::Error::custom)
    }
}

/// A census that is written with its commonest objects first.
#[derive(Deserialize)]
pub struct ByCount(pub Census);

impl Serialize for ByCount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(commonest_first(&self.0))
    }
}

pub fn commonest_first(census: &Census) -> Vec<(&str, u64)> {
    let mut objects: Vec<_> = census
        .iter()
        .map(|(code, &count)| (code.as_str(), count))
        .collect();
    objects.sort_by_key(|&(_, count)| Reverse(count));
    objects
}

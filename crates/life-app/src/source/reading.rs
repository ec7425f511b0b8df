//! Reading a file, with its name in any error.

use std::io::Read;

use life_core::Rule;
use life_rle::{Document, ReadError, Reader};

use crate::{Error, Result};

pub fn read_named(reader: &Reader, input: impl Read, name: &str) -> Result<Document> {
    reader.read(input).map_err(|error| named(error, name))
}

pub fn read_rule(reader: &Reader, input: impl Read, name: &str) -> Result<Rule> {
    reader
        .read_rule(input, super::rule_name_of(name))
        .map_err(|error| named(error, name))
}

fn named(error: ReadError, name: &str) -> Error {
    let name = name.to_owned();
    match error {
        ReadError::Invalid {
            spot, cause, cure, ..
        } => Error::Parse {
            name,
            spot: Box::new(spot),
            cause,
            cure,
        },
        source => Error::Read {
            name,
            source: Box::new(source),
        },
    }
}

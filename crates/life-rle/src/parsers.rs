//! Small parsers that several formats use.

use life_core::{Error, MAX_GENERATION};
use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::{alpha1, char, digit1, one_of};
use nom::combinator::{opt, recognize};

use crate::error::{Fault, Parsed};
use crate::text;

pub fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(text::is_space).parse(input)
}

/// Runs `parser` after any spaces. Where it does not match, the fault says that `what` was
/// expected.
pub fn expect<'a, T>(
    what: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| {
        let input = text::trim_start(input);
        parser.parse(input).map_err(|error| match error {
            nom::Err::Error(_) => nom::Err::Failure(Fault::unexpected(input, what)),
            failure => failure,
        })
    }
}

/// An integer that may have a sign.
pub fn coordinate(input: &str) -> Parsed<'_, i128> {
    let (rest, digits) = recognize((opt(one_of("+-")), digit1)).parse(input)?;
    Ok((
        rest,
        digits
            .parse()
            .map_err(|_| nom::Err::Failure(Fault::new(input, Error::CoordinateLimit)))?,
    ))
}

pub fn generation(input: &str) -> Parsed<'_, u128> {
    let (rest, digits) = expect("a generation number", digit1)(input)?;
    let generation = digits
        .parse()
        .ok()
        .filter(|&generation| generation <= MAX_GENERATION);
    Ok((
        rest,
        generation.ok_or_else(|| nom::Err::Failure(Fault::new(digits, Error::GenerationLimit)))?,
    ))
}

/// Two coordinates, parted by spaces or a comma.
pub fn point(input: &str) -> Parsed<'_, [i128; 2]> {
    let (rest, (_, x, _, _, _, y)) = (
        spaces,
        coordinate,
        spaces,
        opt(one_of(",")),
        spaces,
        coordinate,
    )
        .parse(input)?;
    Ok((rest, [x, y]))
}

pub fn end_of_line(rest: &str) -> Result<(), Fault<'_>> {
    match text::trim_start(rest) {
        "" => Ok(()),
        more => Err(Fault::unexpected(more, "the end of the line")),
    }
}

pub fn is_rle_header(line: &str) -> bool {
    key(line).is_ok_and(|(_, name)| {
        ["x", "y", "rule"]
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known))
    })
}

/// A name and its `=`.
pub fn key(input: &str) -> Parsed<'_, &str> {
    (alpha1, spaces, char('='))
        .map(|(name, _, _)| name)
        .parse(input)
}

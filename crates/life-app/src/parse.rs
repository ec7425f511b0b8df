//! Counts, sizes and places, as people type them in a flag or a form.

use life_core::{Rect, Topology};

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidValue(String);

impl InvalidValue {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A whole number, as `1000`, `1_000`, `1e12`, `2.5e6`, `10^12` or `2^40`.
///
/// One too large to hold becomes the largest, which every limit then refuses in its own words.
pub fn count(text: &str) -> Result<u128, InvalidValue> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let value = if let Some((base, exponent)) = text.split_once('^') {
        digits(base)
            .zip(digits(exponent))
            .map(|(base, exponent)| power(base, exponent))
    } else if let Some((mantissa, exponent)) = text.split_once('e') {
        scientific(mantissa, exponent)
    } else {
        digits(&text)
    };
    value.ok_or_else(|| {
        InvalidValue::new("expected a whole number, such as 1000, 1_000, 1e12, 10^12 or 2^40")
    })
}

fn digits(text: &str) -> Option<u128> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u128::MAX))
}

fn power(base: u128, exponent: u128) -> u128 {
    base.saturating_pow(exponent.min(128) as u32)
}

/// `None` unless it is a whole number.
fn scientific(mantissa: &str, exponent: &str) -> Option<u128> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let zeros = exponent.checked_sub(fraction.len() as u128)?;
    let significand = digits(&[whole, fraction].concat())?;
    Some(significand.saturating_mul(power(10, zeros)))
}

pub fn positive_count(text: &str) -> Result<u128, InvalidValue> {
    match count(text)? {
        0 => Err(InvalidValue::new("a count or a size must be at least 1")),
        count => Ok(count),
    }
}

/// `WxH`.
pub fn size(text: &str) -> Result<[u32; 2], InvalidValue> {
    let sides = text.split_once(['x', 'X', '×']);
    let Some((width, height)) = sides.filter(|_| !text.starts_with(char::is_alphabetic)) else {
        return Err(InvalidValue::new("expected a size such as 80x50"));
    };
    Ok([side(width)?, side(height)?])
}

fn side(text: &str) -> Result<u32, InvalidValue> {
    u32::try_from(positive_count(text.trim())?).map_err(|_| InvalidValue::new("a side is too long"))
}

pub fn grid(text: &str) -> Result<Topology, InvalidValue> {
    let [width, height] = size(text)?;
    Topology::grid(width, height).map_err(InvalidValue::new)
}

pub fn torus(text: &str) -> Result<Topology, InvalidValue> {
    let [width, height] = size(text)?;
    Topology::torus(width, height).map_err(InvalidValue::new)
}

/// `X,Y,W,H`.
pub fn view(text: &str) -> Result<Rect, InvalidValue> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    let [x, y, width, height] = parts[..] else {
        return Err(InvalidValue::new(
            "expected X,Y,WIDTH,HEIGHT, such as -10,-10,40,20",
        ));
    };
    Rect::new(
        coordinate(x)?,
        coordinate(y)?,
        positive_count(width)?,
        positive_count(height)?,
    )
    .ok_or_else(|| InvalidValue::new(life_core::Error::CoordinateLimit))
}

pub fn coordinate(text: &str) -> Result<i128, InvalidValue> {
    let magnitude = count(text.strip_prefix('-').unwrap_or(text))?;
    let magnitude = i128::try_from(magnitude).unwrap_or(i128::MAX);
    Ok(if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    })
}

pub fn colour(text: &str) -> Result<csscolorparser::Color, InvalidValue> {
    text.parse()
        .map_err(|_| InvalidValue::new("expected a CSS colour, such as lightblue or '#e11d48'"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_many_spellings() {
        for text in [
            "1000000",
            "1_000_000",
            "1e6",
            "1E+6",
            "0.1e7",
            "10^6",
            "1000^2",
        ] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("2^120"), Ok(1 << 120));
        assert_eq!(count("1^999999999999"), Ok(1));
    }

    #[test]
    fn counts_are_whole_numbers() {
        for text in [
            "", "12abc", "-1", "1.5", "1.25e1", "1e-3", "e5", "2^", "1,000", "0x10",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn counts_never_wrap_around() {
        for text in [
            "2^128",
            "1e39",
            "340282366920938463463374607431768211457",
            "2^4294967297",
        ] {
            assert_eq!(count(text), Ok(u128::MAX), "{text}");
        }
    }
}

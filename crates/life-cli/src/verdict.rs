//! An identity in words, and as JSON.

use life_core::{Apgcode, Census, Identity, Rule, Universe};
use serde_json::{Map, Value, json};

use crate::library;

/// How far a pattern is run unless the user says.
pub const MAX_GENERATIONS: u128 = 1_000_000;
/// The objects that are named in words. JSON has them all.
const MOST_LISTED: usize = 20;
/// The largest number that every reader of JSON keeps exact.
const LARGEST_EXACT: u64 = 1 << 53;

/// Common objects of Life that are not built-in patterns.
const NAMES: &[(&str, &str)] = &[
    ("xs6_25a4", "Barge"),
    ("xs7_25ac", "Long boat"),
    ("xs8_25ak8", "Long barge"),
    ("xs8_35ac", "Long ship"),
    ("xs8_3pm", "Shillelagh"),
    ("xs8_69ic", "Mango"),
    ("xs9_31ego", "Integral sign"),
    ("xs10_g8o652z01", "Boat-tie"),
    ("xs14_69bqic", "Paperclip"),
    ("xs14_g88b96z123", "Big S"),
    ("xs14_g88m952z121", "Half-bakery"),
    ("xs16_g88m996z1221", "Bi-pond"),
];

/// The common name of the object with this apgcode. Objects have names only under Conway's rule.
pub fn name_of(code: &str, rule: &Rule) -> Option<&'static str> {
    let (kind, number) = code.split_once('_').filter(|_| *rule == Rule::default())?.0.split_at_checked(2)?;
    // Finding a code is slow, so only the built-in patterns that could have this one are tried.
    let could_match = |entry: &&library::Entry| match kind {
        "xs" => entry.kind() == "Still life" && entry.pattern().population().to_string() == number,
        "xp" => entry.kind() == format!("Oscillator, period {number}"),
        _ => kind == "xq" && entry.kind() == format!("Spaceship, period {number}"),
    };
    let has_code = |entry: &&library::Entry| {
        Apgcode::of(&Universe::from(entry.pattern())).is_ok_and(|own| own.to_string() == code)
    };
    let listed = NAMES.iter().find(|&&(known, _)| known == code).map(|&(_, name)| name);
    listed.or_else(|| library::all().iter().filter(could_match).find(has_code).map(library::Entry::name))
}

pub fn kind(identity: &Identity) -> &'static str {
    match identity {
        Identity::Empty => "empty",
        Identity::Repeats { period: 1, dx: 0, dy: 0, .. } => "still life",
        Identity::Repeats { dx: 0, dy: 0, .. } => "oscillator",
        Identity::Repeats { .. } => "spaceship",
        Identity::Settles { .. } => "settles",
        Identity::LinearGrowth { .. } => "linear growth",
        Identity::QuadraticGrowth { .. } => "quadratic growth",
        _ => "undecided",
    }
}

/// Such as `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6`.
fn speed(period: u128, dx: i128, dy: i128) -> String {
    let (long, short) = (dx.unsigned_abs().max(dy.unsigned_abs()), dx.unsigned_abs().min(dy.unsigned_abs()));
    if short != 0 && short != long {
        return format!("({long},{short})c/{period}");
    }
    let divisor = num_integer::gcd(long, period);
    let unless_one =
        |prefix, number: u128| if number == 1 { String::new() } else { format!("{prefix}{number}") };
    let direction = if short == 0 { "orthogonal" } else { "diagonal" };
    format!("{}c{} {direction}", unless_one("", long / divisor), unless_one("/", period / divisor))
}

fn generations(count: u128) -> String {
    format!("{count} generation{}", if count == 1 { "" } else { "s" })
}

/// A few lines, of which the first is the verdict.
pub fn in_words(identity: &Identity, rule: &Rule) -> Vec<String> {
    let kind = kind(identity);
    let observed = |generations| format!("observed for {generations} generations, and not proved");
    match identity {
        &Identity::Repeats { period, dx, dy, ref apgcode, ref census, .. } => {
            let verdict = match kind {
                "still life" => kind.into(),
                "oscillator" => format!("{kind}, period {period}"),
                _ => format!(
                    "{kind}, period {period}, {}, moving {dx},{dy} each period",
                    speed(period, dx, dy)
                ),
            };
            let code = apgcode.as_ref().map(|code| match name_of(&code.to_string(), rule) {
                Some(name) => format!("{name}, {code}"),
                None => code.to_string(),
            });
            let is_one_object = code.is_some() && census.values().sum::<u64>() == 1;
            let parts = (!is_one_object).then(|| format!("made of {}", listed(census, rule)));
            [Some(verdict), code, parts].into_iter().flatten().collect()
        }
        Identity::Settles { lifespan, census, .. } if census.is_empty() => {
            vec![format!("dies out after {}", generations(*lifespan))]
        }
        Identity::Settles { lifespan, final_population, census, .. } => vec![
            format!("settles after {}, with {final_population} cells", generations(*lifespan)),
            format!("leaves {}", listed(census, rule)),
        ],
        Identity::LinearGrowth { cells, generations: period, observed: seen, .. } => {
            vec![format!("{kind}, by {cells} cells every {}", generations(*period)), observed(seen)]
        }
        Identity::QuadraticGrowth { observed: seen, .. } => vec![kind.into(), observed(seen)],
        Identity::Undecided { observed, reason, .. } => {
            vec![format!("{kind} after {observed} generations"), reason.clone()]
        }
        _ => vec![kind.into()],
    }
}

/// The commonest come first.
pub fn by_count(census: &Census) -> Vec<(&str, u64)> {
    let mut objects: Vec<_> = census.iter().map(|(code, &count)| (code.as_str(), count)).collect();
    objects.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    objects
}

fn listed(census: &Census, rule: &Rule) -> String {
    let item = |(code, count)| format!("{count} × {}", name_of(code, rule).unwrap_or(code));
    let rest = census.len().checked_sub(MOST_LISTED + 1).map(|more| format!("and {} more kinds", more + 1));
    by_count(census).into_iter().take(MOST_LISTED).map(item).chain(rest).collect::<Vec<_>>().join(", ")
}

pub fn census_as_json(census: &Census) -> Value {
    const _: () = assert!(crate::search::MOST_SOUPS < LARGEST_EXACT / 1000, "counts of objects stay exact");
    by_count(census).into_iter().collect()
}

/// Generations, populations and distances can pass 2^53, so they are strings.
pub fn as_json(source: &str, identity: &Identity, rule: &Rule) -> Value {
    let text = |number: &dyn ToString| Some(Value::from(number.to_string()));
    let details = match identity {
        &Identity::Repeats { period, dx, dy, ref apgcode, ref census, .. } => vec![
            ("period", text(&period)),
            ("dx", text(&dx)),
            ("dy", text(&dy)),
            ("speed", ([dx, dy] != [0; 2]).then(|| speed(period, dx, dy).into())),
            ("apgcode", apgcode.as_ref().and_then(|code| text(code))),
            ("name", apgcode.as_ref().and_then(|code| name_of(&code.to_string(), rule)).map(Value::from)),
            ("census", Some(census_as_json(census))),
        ],
        Identity::Settles { lifespan, final_population, census, .. } => vec![
            ("lifespan", text(lifespan)),
            ("final_population", text(final_population)),
            ("census", Some(census_as_json(census))),
        ],
        // Growth is measured on at most a few million cells and generations.
        &Identity::LinearGrowth { cells, generations, observed, .. } => vec![
            ("growth", Some(json!({ "cells": cells as u64, "generations": generations as u64 }))),
            ("observed_generations", text(&observed)),
        ],
        Identity::QuadraticGrowth { observed, .. } => vec![("observed_generations", text(observed))],
        Identity::Undecided { observed, reason, .. } => {
            vec![("observed_generations", text(observed)), ("reason", text(reason))]
        }
        _ => Vec::new(),
    };
    let is_proved = !details.iter().any(|&(key, _)| key == "observed_generations");
    let common = [
        ("source", Some(source.into())),
        ("kind", Some(kind(identity).into())),
        ("proved", Some(is_proved.into())),
    ];
    common
        .into_iter()
        .chain(details)
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect::<Map<_, _>>()
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_read_as_people_write_them() {
        let speeds = [(4, 1, -1), (4, -2, 0), (7, 0, 2), (6, -1, -2), (96, 8, 8), (1, 0, 1)]
            .map(|(period, dx, dy)| speed(period, dx, dy));
        assert_eq!(
            speeds,
            [
                "c/4 diagonal",
                "c/2 orthogonal",
                "2c/7 orthogonal",
                "(2,1)c/6",
                "c/12 diagonal",
                "c orthogonal"
            ]
        );
    }

    #[test]
    fn each_listed_code_is_canonical() {
        for (code, name) in NAMES {
            let pattern = code.parse::<Apgcode>().unwrap().pattern();
            assert_eq!(Apgcode::of(&pattern.into()).unwrap().to_string(), *code, "{name}");
        }
    }
}

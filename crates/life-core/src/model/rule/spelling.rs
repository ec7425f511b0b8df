//! Telling a rule's family from how it is spelled.

use std::sync::Arc;

use super::marks::Marks;
use super::two_state::TwoState;
use super::unsupported::{self, FILLS_SPACE, refusal};
use super::{Family, RangeRule, Rule, built_in, names};
use crate::model::Error;

const UNKNOWN_NAME: &str = "not a known name, and may be a rule table";
const MOST_STATES: u32 = 256;

pub(super) fn parse(text: &str) -> Result<Rule, Error> {
    let text: String = text.split_whitespace().collect();
    let Some((two_state, marks)) = split_marks(&text) else {
        return parse_without_marks(&text);
    };
    match parse_without_marks(two_state).map(|rule| rule.family) {
        Ok(Family::TwoState(rule)) if !rule.table.get(0) => Ok(Family::Marked(rule, marks).into()),
        Ok(Family::TwoState(_) | Family::OddWolfram(_)) => Err(refusal(&text, FILLS_SPACE)),
        // A table's name may end so too.
        _ if is_a_word(&text.to_ascii_lowercase()) => Err(refusal(&text, UNKNOWN_NAME)),
        Ok(_) => Err(Error::InvalidRule(format!(
            "{} can follow only a two-state rule on the 3x3 neighbourhood",
            marks.suffix()
        ))),
        Err(error) => Err(error),
    }
}

/// The rule before a `History` or a `Super`.
fn split_marks(text: &str) -> Option<(&str, Marks)> {
    Marks::ALL.into_iter().find_map(|marks| {
        let length = text.len().checked_sub(marks.suffix().len())?;
        let (rule, suffix) = text.split_at_checked(length)?;
        let is_marked = !rule.is_empty() && suffix.eq_ignore_ascii_case(marks.suffix());
        is_marked.then_some((rule, marks))
    })
}

pub(super) fn is_notation(text: &str) -> bool {
    let rule = split_marks(text).map_or(text, |(rule, _)| rule);
    TwoState::parse(rule).is_ok()
}

/// The name by which a table counts in a digest. Digests never change, and the first ones put
/// `Table-` before a name whose letters and digits are those of a two-state rule.
pub(super) fn lasting_table_name(name: &str) -> String {
    let rule = split_marks(name).map_or(name, |(rule, _)| rule);
    let letters: String = rule
        .chars()
        .filter(|symbol| symbol.is_alphanumeric())
        .collect();
    let spelling = names::key(&letters).and_then(|key| names::spelling_of(&key));
    if spelling.is_some_and(is_notation) {
        format!("Table-{name}")
    } else {
        name.into()
    }
}

fn parse_without_marks(text: &str) -> Result<Rule, Error> {
    let key = names::key(text).unwrap_or_default();
    if let Some(table) = built_in::named(&key) {
        return Rule::from_table(table);
    }
    if let Some(choice) = names::choice_for(&key) {
        return Err(refusal(text, choice));
    }
    let text = names::spelling_of(&key).unwrap_or(text);
    let lower = text.to_ascii_lowercase();
    if let Ok(number) = lower.trim_start_matches("rule").parse::<u8>() {
        return Err(Error::InvalidRule(format!(
            "expected birth and survival counts, as in B3/S23; Wolfram's rule {number} is W{number}"
        )));
    }
    parse_notation(text, &lower).map_err(|error| match unsupported::family_of(&lower) {
        Some(family) => refusal(text, family),
        None => error,
    })
}

fn parse_notation(text: &str, lower: &str) -> Result<Rule, Error> {
    let starts_with_a_number =
        |text: &str| text.starts_with(|symbol: char| symbol.is_ascii_digit());
    if lower.contains(',') && starts_with_a_number(lower.strip_prefix('r').unwrap_or(lower)) {
        return Ok(Family::Range(Arc::new(RangeRule::parse(lower)?)).into());
    }
    match split_states(text).or_else(|| split_leading_states(lower)) {
        Some((two_state, states)) => generations(text, &two_state, states),
        None if is_a_word(lower) => Err(refusal(text, UNKNOWN_NAME)),
        None => generations(text, text, 2),
    }
}

fn generations(text: &str, two_state: &str, states: u32) -> Result<Rule, Error> {
    let rule = TwoState::parse(two_state).map_err(Error::InvalidRule)?;
    match states {
        2 if rule.is_wolfram() && rule.table.get(0) => Ok(Family::OddWolfram(rule).into()),
        2 => Ok(Family::TwoState(rule).into()),
        3..=MOST_STATES if rule.table.get(0) => Err(refusal(text, FILLS_SPACE)),
        3..=MOST_STATES => Ok(Family::Generations(rule, states as u16).into()),
        _ => Err(Error::InvalidRule(format!(
            "a Generations rule has from 2 to {MOST_STATES} states"
        ))),
    }
}

/// The rest of a Generations rule such as `345/2/4H`, and its number of states.
fn split_states(text: &str) -> Option<(String, u32)> {
    let (rest, last) = text.rsplit_once('/')?;
    // The data of a MAP rule may hold slashes, so only its length can tell.
    let is_whole = match rest.get(..3) {
        Some(start) if start.eq_ignore_ascii_case("map") => {
            let is_map = |text: &str| [86, 22, 6].contains(&(text.trim_end_matches('=').len() - 3));
            is_map(rest) && !is_map(text)
        }
        _ => rest.contains('/'),
    };
    let last = last.trim_start_matches(['c', 'C', 'g', 'G']);
    let digits = last.trim_end_matches(['h', 'H', 'v', 'V']);
    let states = digits.parse().ok().filter(|_| is_whole)?;
    Some((format!("{rest}{}", &last[digits.len()..]), states))
}

/// The same for Catagolue's spelling, such as `g4b2s345`.
fn split_leading_states(lower: &str) -> Option<(String, u32)> {
    let text = lower.strip_prefix('g')?;
    let (digits, rest) = text.split_at(text.find(['b', 's'])?);
    Some((rest.into(), digits.trim_end_matches('/').parse().ok()?))
}

fn is_a_word(lower: &str) -> bool {
    let letters = lower.bytes().take_while(u8::is_ascii_alphabetic).count();
    letters >= 2
        && !["map", "bs", "sb"]
            .iter()
            .any(|start| lower.starts_with(start))
}

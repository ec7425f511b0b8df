//! Rules that have names, and the families of rule that cannot be run.

use crate::Error;

/// Names are in lower case, with only their letters and digits.
const NAMES: &[(&str, &str)] = &[
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("antilife", "B0123478/S01234678"),
    ("briansbrain", "/2/3"),
    ("dayandnight", "B3678/S34678"),
    ("daynight", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("fredkin", "B1357/S02468"),
    ("highlife", "B36/S23"),
    ("justfriends", "B2-a/S12"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("longlife", "B345/S5"),
    ("maze", "B3/S12345"),
    ("morley", "B368/S245"),
    ("persianrug", "B234/S"),
    ("replicator", "B1357/S1357"),
    ("seeds", "B2/S"),
    ("starwars", "345/2/4"),
    ("tlife", "B3/S2-i34q"),
];

/// `text` as counts, `MAP` or a Wolfram number, if it stands for a rule with two states.
pub(super) fn two_state_spelling(text: &str) -> Result<&str, Error> {
    let key: String = text.to_ascii_lowercase().chars().filter(|symbol| symbol.is_alphanumeric()).collect();
    let text = NAMES.iter().find(|&&(name, _)| name == key).map_or(text, |&(_, spelling)| spelling);
    let lower = text.to_ascii_lowercase();
    let has_number_after = |letter| {
        lower
            .strip_prefix(letter)
            .is_some_and(|rest| rest.starts_with(|symbol: char| symbol.is_ascii_digit()))
    };
    let family = match split_states(text) {
        _ if lower.ends_with("investigator") => "an Investigator rule",
        _ if has_number_after('r') && text.contains(',') => "a Larger than Life rule",
        Some((two_state, 2)) => return Ok(two_state),
        Some(_) => "a Generations rule",
        None if has_number_after('g') && lower.contains(['b', 's']) => "a Generations rule",
        None if is_a_word(&lower) => "not a known name, and may be a rule table",
        None => return Ok(text),
    };
    Err(Error::UnsupportedRule { rule: text.chars().take(60).collect(), family })
}

/// The rest of a Generations rule, and its number of states.
fn split_states(text: &str) -> Option<(&str, u32)> {
    let (rest, states) = text.rsplit_once('/')?;
    // The data of a MAP rule may hold slashes, so only its length can tell.
    let is_whole = match rest.get(..3) {
        Some(start) if start.eq_ignore_ascii_case("map") => {
            let is_map = |text: &str| [86, 22, 6].contains(&(text.trim_end_matches('=').len() - 3));
            is_map(rest) && !is_map(text)
        }
        _ => rest.contains('/'),
    };
    let number = states
        .trim_start_matches(['c', 'C', 'g', 'G'])
        .trim_end_matches(['h', 'H', 'v', 'V'])
        .parse()
        .ok()?;
    // With two states and a suffix after them, the rest alone would lose its neighbourhood.
    (is_whole && (number != 2 || states.ends_with('2'))).then_some((rest, number))
}

fn is_a_word(lower: &str) -> bool {
    let letters = lower.bytes().take_while(u8::is_ascii_alphabetic).count();
    letters >= 2 && !["map", "bs", "sb"].iter().any(|start| lower.starts_with(start))
}

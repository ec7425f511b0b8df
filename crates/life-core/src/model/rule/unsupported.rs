//! The families of rule that other programs run and this one does not.

use crate::model::Error;

pub(super) const FILLS_SPACE: &str = "a rule under which empty space comes alive, and only two-state rules on the 3x3 neighbourhood \
     can be run so";

pub(super) fn refusal(text: &str, family: &'static str) -> Error {
    Error::UnsupportedRule {
        rule: text.chars().take(60).collect(),
        family,
    }
}

/// What to call the family that `lower` is spelled as. It is in lower case, has no spaces, and is no
/// rule that can be run.
pub(super) fn family_of(lower: &str) -> Option<&'static str> {
    let fields: Vec<&str> = lower.split(',').collect();
    // The label of the field after the range tells the families with a range apart.
    let has_field = |label: char| match fields[..] {
        [range, field, ..] => is_labelled_number(range, 'r') && is_labelled_number(field, label),
        _ => false,
    };
    let has_suffix = |suffixes: &[&str]| {
        let counts = suffixes
            .iter()
            .filter_map(|suffix| lower.strip_suffix(suffix));
        counts.into_iter().any(resembles_counts)
    };
    let is_margolus = fields[0] == "ms" || is_labelled_number(fields[0], 'm');
    Some(if lower.ends_with("investigator") {
        "an Investigator rule, which cannot be run"
    } else if lower.contains('|') {
        "an alternating rule, which cannot be run"
    } else if is_margolus && fields.len() > 1 {
        "a Margolus rule, which can be run only as a rule file that emulates it"
    } else if has_field('i') {
        "an Integer rule, which cannot be run"
    } else if has_field('g') {
        "a Regenerating Generations rule, which cannot be run"
    } else if has_field('d') || has_suffix(&["d", "dp", "deficient"]) {
        "a Deficient rule, which cannot be run"
    } else if has_suffix(&["l", "le", "lv", "li", "lo"]) {
        "a triangular rule, which can be run only in the notation of Larger than Life, with NL"
    } else {
        return None;
    })
}

/// Such as `r5`.
fn is_labelled_number(field: &str, label: char) -> bool {
    let digits = field.strip_prefix(label);
    digits.is_some_and(|digits| digits.parse::<u32>().is_ok())
}

/// Whether it starts as `b3/s23`, `b3s23` or `23/3` does.
fn resembles_counts(text: &str) -> bool {
    let counts = text.strip_prefix('b').unwrap_or(text);
    counts.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '/')
        && counts.contains(['/', 's'])
}

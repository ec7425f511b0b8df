//! The common names of objects.

use life_core::{Apgcode, Rule, Universe};

use crate::library::{self, Entry};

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

/// The two that grow from soups.
const PUFFERS: [(&str, &str); 2] = [
    (
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        "Block-laying switch engine",
    ),
    (
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
        "Glider-producing switch engine",
    ),
];

/// A longer apgcode is cut short in words.
const LONGEST_CODE: usize = 256;
const SHORTENED: usize = 40;

pub fn shortened(code: &str) -> String {
    match code.len() {
        ..=LONGEST_CODE => code.into(),
        length => format!("{}… ({length} characters)", &code[..SHORTENED]),
    }
}

/// The common name of the object with this apgcode. Objects have names only under Conway's rule.
pub fn name_of(code: &str, rule: &Rule) -> Option<&'static str> {
    if *rule != Rule::default() {
        return None;
    }
    if let Some(&(_, name)) = NAMES
        .iter()
        .chain(&PUFFERS)
        .find(|(known, _)| *known == code)
    {
        return Some(name);
    }
    // Finding a code is slow, so only the built-in patterns that could have this one are tried.
    let (prefix, _) = code.split_once('_')?;
    let has_code = |entry: &&Entry| {
        entry.apgcode_prefix().as_deref() == Some(prefix)
            && Apgcode::of(&Universe::from(entry.pattern()))
                .is_ok_and(|own| own.to_string() == code)
    };
    library::under_conways_rule()
        .find(has_code)
        .map(Entry::name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_code_is_canonical() {
        for (code, name) in NAMES {
            let pattern = code.parse::<Apgcode>().unwrap().pattern();
            assert_eq!(
                Apgcode::of(&pattern.into()).unwrap().to_string(),
                *code,
                "{name}"
            );
        }
    }
}

//! The `B3/S23` notation, with a suffix for the neighbourhood and letters for its arrangements.

use super::truth_table::{CENTRE, Neighbourhood};
use super::{TruthTable, callahan, hensel};

const SUFFIXES: [(&str, Neighbourhood); 3] = [
    ("H", Neighbourhood::HEXAGONAL),
    ("V", Neighbourhood::VON_NEUMANN),
    ("", Neighbourhood::MOORE),
];

/// The arrangements of one number of neighbours in which a cell lives.
#[derive(Clone, Default)]
enum Choice {
    #[default]
    None,
    All,
    Only(String),
    Except(String),
}

/// The letters for `count` neighbours, each with one of its arrangements.
fn letters_for(count: usize, neighbourhood: Neighbourhood) -> Vec<(char, usize)> {
    match neighbourhood {
        Neighbourhood::MOORE => hensel::letters(count).collect(),
        Neighbourhood::HEXAGONAL => callahan::letters(count).collect(),
        _ => Vec::new(),
    }
}

impl Choice {
    fn includes(&self, cells: usize, neighbourhood: Neighbourhood) -> bool {
        let letter_of = if neighbourhood == Neighbourhood::HEXAGONAL {
            callahan::letter_of
        } else {
            hensel::letter_of
        };
        let is_listed =
            |letters: &str| letter_of(cells).is_some_and(|letter| letters.contains(letter));
        match self {
            Self::None => false,
            Self::All => true,
            Self::Only(letters) => is_listed(letters),
            Self::Except(letters) => !is_listed(letters),
        }
    }
}

/// `text` is in lower case.
pub(super) fn parse(text: &str) -> Result<(TruthTable, Neighbourhood), String> {
    let strip = |&(suffix, neighbourhood): &(&str, _)| {
        Some((text.strip_suffix(&suffix.to_lowercase())?, neighbourhood))
    };
    let (text, neighbourhood) = SUFFIXES
        .iter()
        .find_map(strip)
        .expect("every text ends with the empty suffix");
    let [birth, survival] = split_lists(text)?;
    let choices = [
        parse_list(birth, neighbourhood)?,
        parse_list(survival, neighbourhood)?,
    ];
    let lives = |cells: usize| {
        choices[usize::from(cells & CENTRE != 0)][(cells & neighbourhood.0).count_ones() as usize]
            .includes(cells, neighbourhood)
    };
    Ok((TruthTable::from_fn(lives), neighbourhood))
}

/// The birth list and the survival list.
fn split_lists(text: &str) -> Result<[&str; 2], String> {
    let second_label = || {
        text.char_indices()
            .skip(1)
            .find(|(_, symbol)| matches!(symbol, 'b' | 's'))
    };
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with(['b', 's']) => {
            text.split_at(second_label().map_or(text.len(), |(at, _)| at))
        }
        None => return Err("expected birth and survival counts, as in B3/S23".into()),
    };
    // With no labels, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first {
        (first, second)
    } else {
        (second, first)
    };
    Ok([
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ])
}

fn parse_list(mut list: &str, neighbourhood: Neighbourhood) -> Result<[Choice; 9], String> {
    let most = neighbourhood.0.count_ones();
    let mut choices: [Choice; 9] = Default::default();
    while let Some(symbol) = list.chars().next() {
        let count = symbol
            .to_digit(most + 1)
            .ok_or_else(|| format!("{symbol:?} is not a neighbour count from 0 to {most}"))?;
        let letters;
        (letters, list) = list[1..].split_at(
            list[1..]
                .find(|symbol: char| symbol.is_ascii_digit())
                .unwrap_or(list.len() - 1),
        );
        let choice = &mut choices[count as usize];
        *choice = match (
            &*choice,
            parse_choice(count as usize, letters, neighbourhood)?,
        ) {
            (Choice::None, new) | (Choice::All, new @ (Choice::All | Choice::Only(_))) => new,
            (Choice::Only(old), Choice::Only(new)) => Choice::Only(new + old),
            _ => return Err(format!("{count} is listed twice, in ways that disagree")),
        };
    }
    Ok(choices)
}

fn parse_choice(count: usize, text: &str, neighbourhood: Neighbourhood) -> Result<Choice, String> {
    let letters = text.strip_prefix('-').unwrap_or(text);
    let is_known = |symbol| {
        letters_for(count, neighbourhood)
            .iter()
            .any(|&(letter, _)| letter == symbol)
    };
    match letters.chars().find(|&symbol| !is_known(symbol)) {
        _ if text.is_empty() => Ok(Choice::All),
        _ if neighbourhood == Neighbourhood::VON_NEUMANN => {
            Err("a rule that ends in V takes only digits".into())
        }
        Some(symbol) => Err(format!(
            "{symbol:?} is no arrangement of {count} neighbours"
        )),
        None if letters.is_empty() => Err(format!("{count}- needs the letters to leave out")),
        None if letters == text => Ok(Choice::Only(letters.into())),
        None => Ok(Choice::Except(letters.into())),
    }
}

pub(super) fn print(table: TruthTable, neighbourhood: Neighbourhood) -> String {
    let list = |centre: usize| -> String {
        let counts = 0..=neighbourhood.0.count_ones() as usize;
        counts
            .map(|count| print_choice(count, neighbourhood, |cells| table.get(cells | centre)))
            .collect()
    };
    let suffix = SUFFIXES
        .iter()
        .find(|&&(_, known)| known == neighbourhood)
        .map_or("", |&(suffix, _)| suffix);
    format!("B{}/S{}{suffix}", list(0), list(CENTRE))
}

fn print_choice(
    count: usize,
    neighbourhood: Neighbourhood,
    lives: impl Fn(usize) -> bool,
) -> String {
    let letters = |wanted: bool| -> String {
        let all = letters_for(count, neighbourhood).into_iter();
        all.filter(|&(_, cells)| lives(cells) == wanted)
            .map(|(letter, _)| letter)
            .collect()
    };
    let (included, excluded) = (letters(true), letters(false));
    // Where the two spellings are equally long, Golly writes `2ace` and lifelib `2-pH`.
    let tie = usize::from(neighbourhood == Neighbourhood::MOORE);
    if included.is_empty() || excluded.is_empty() {
        let example = (0..9)
            .map(|bit| neighbourhood.0 & 1 << bit)
            .filter(|&cell| cell != 0)
            .take(count)
            .sum();
        if lives(example) {
            count.to_string()
        } else {
            String::new()
        }
    } else if included.len() <= excluded.len() + tie {
        format!("{count}{included}")
    } else {
        format!("{count}-{excluded}")
    }
}

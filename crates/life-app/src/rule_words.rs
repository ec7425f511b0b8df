//! What a rule says, for a learner.

use life_core::Rule;

const ANY_TABLE: &str = "A table says what becomes of a cell, from its state and its neighbours'.";
const WOLFRAM: &str = "On a grid that is one cell high, a cell's next state depends on itself and \
                       the two cells beside it. On any other, each generation draws that row below \
                       the last.";
const BUILT_IN_TABLES: [(&str, &str); 2] = [
    (
        "WireWorld",
        "Draw in wire, and put a head and a tail on it to make an electron. A head becomes a tail, \
         and a tail wire. Wire becomes a head if 1 or 2 of its neighbours are heads.",
    ),
    (
        "Langtons-Ant",
        "An ant turns right on a blank square and left on a painted one. It changes that square, \
         and steps forward.",
    ),
];

/// A few sentences.
pub fn explain(rule: &Rule) -> Vec<String> {
    if rule.has_marks() {
        let marks = "Odd states are alive. The others mark cells, or where cells have been, and a \
                     wall kills the live cells beside it.";
        return [explain(&rule.without_marks()), vec![marks.into()]].concat();
    }
    let notation = rule.to_string();
    if rule.as_table().is_none() && notation.starts_with('W') {
        return vec![WOLFRAM.into()];
    }
    if !rule.is_plain() {
        return explain_others(rule);
    }
    let (counts, neighbours) = match notation.split_at(notation.len() - 1) {
        (counts, "H") => (counts, "six neighbours, as on a hexagonal grid"),
        (counts, "V") => (counts, "four neighbours, which share its sides"),
        _ => (notation.as_str(), "eight neighbours"),
    };
    let counts = counts
        .strip_prefix('B')
        .and_then(|counts| counts.split_once("/S"));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let Some((births, survivals)) =
        counts.filter(|&(births, survivals)| is_digits(births) && is_digits(survivals))
    else {
        return vec![
            "All cells change at once.".into(),
            "It matters which neighbours are alive, and not only how many.".into(),
        ];
    };
    let mut sentences = vec![format!(
        "Each cell has {neighbours}. All cells change at once."
    )];
    sentences.push(match listed(survivals) {
        Some(counts) => format!("A live cell with {counts} lives on. Any other dies."),
        None => "Every live cell dies.".into(),
    });
    sentences.push(match listed(births) {
        Some(counts) => format!("A dead cell with {counts} is born."),
        None => "No cell is ever born.".into(),
    });
    if rule.has_live_background(0) || rule.has_live_background(1) {
        sentences
            .push("While infinite empty space is alive, the dead cells are the ones shown.".into());
    }
    sentences
}

fn explain_others(rule: &Rule) -> Vec<String> {
    let states = rule.states();
    let range = rule.range();
    let mut sentences = vec![format!(
        "Each cell has one of {states} states. All cells change at once."
    )];
    if let Some(table) = rule.as_table() {
        let built_in = BUILT_IN_TABLES
            .iter()
            .find(|(name, _)| table.file.is_none() && *name == table.name);
        sentences.push(built_in.map_or(ANY_TABLE, |(_, words)| words).into());
        return sentences;
    }
    if range > 1 {
        sentences.push(format!("Its neighbours are up to {range} cells away."));
    }
    // Without its number of states, a Generations rule is a two-state one.
    let notation = rule.to_string();
    let counting = notation
        .rsplit_once('/')
        .filter(|(_, last)| *last == states.to_string());
    match counting.and_then(|(counts, _)| counts.parse().ok()) {
        Some(two_state) => sentences.extend(explain(&two_state).into_iter().skip(1)),
        None => sentences
            .push("Cells are born and live on by how many of their neighbours are alive.".into()),
    }
    if states > 2 {
        sentences.push("Only state 1 is alive. A cell that dies fades through the others.".into());
    }
    sentences
}

/// Such as `2 or 3 live neighbours`.
fn listed(digits: &str) -> Option<String> {
    let counts: Vec<String> = digits.chars().map(String::from).collect();
    Some(match counts.split_last()? {
        (last, []) if last == "1" => "exactly 1 live neighbour".into(),
        (last, []) => format!("exactly {last} live neighbours"),
        (last, others) => format!("{} or {last} live neighbours", others.join(", ")),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_rule_is_explained_in_its_own_terms() {
        for (rule, words) in [
            ("Life", "with 2 or 3 live neighbours lives on"),
            ("Life", "with exactly 3 live neighbours is born"),
            ("HighLife", "with 3 or 6 live neighbours is born"),
            ("Seeds", "Every live cell dies"),
            ("B2/S34H", "six neighbours"),
            ("B1/S012V", "with 0, 1 or 2 live neighbours"),
            ("B3/S2-i34q", "not only how many"),
            ("Star Wars", "with 3, 4 or 5 live neighbours lives on"),
            ("Brian's Brain", "with exactly 2 live neighbours is born"),
            ("WireWorld", "if 1 or 2 of its neighbours are heads"),
            ("Langton's ant", "turns right"),
            ("LifeHistory", "with exactly 3 live neighbours is born"),
            ("W45", "the two cells beside it"),
            ("B0/S8", "the dead cells are the ones shown"),
        ] {
            let explanation = super::explain(&rule.parse().unwrap()).join(" ");
            assert!(explanation.contains(words), "{rule}: {explanation}");
        }
    }
}

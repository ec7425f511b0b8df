//! The `B3/S23` notation.

use std::fmt;

use super::Table;

/// The neighbour counts for birth and for survival, one bit each.
pub(super) struct Counts([u16; 2]);

impl Counts {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        let mut counts = [0; 2];
        for (bits, list) in counts.iter_mut().zip(split_lists(&text)?) {
            for symbol in list.chars() {
                let count =
                    symbol.to_digit(9).ok_or(format!("{symbol:?} is not a neighbour count from 0 to 8"))?;
                *bits |= 1 << count;
            }
        }
        Ok(Self(counts))
    }

    pub fn of(table: Table) -> Self {
        Self(
            [false, true]
                .map(|alive| (0..=8).map(|count| u16::from(table.by_count(alive, count)) << count).sum()),
        )
    }

    pub fn table(&self) -> Table {
        Table::from_counts(|alive, neighbours| self.0[usize::from(alive)] >> neighbours & 1 == 1)
    }
}

/// The birth list and the survival list of a rule in lower case.
fn split_lists(text: &str) -> Result<[&str; 2], String> {
    let second_label = || text.char_indices().skip(1).find(|(_, symbol)| matches!(symbol, 'b' | 's'));
    let (first, second) = match text.split_once('/') {
        Some(halves) => halves,
        None if text.starts_with(['b', 's']) => {
            text.split_at(second_label().map_or(text.len(), |(at, _)| at))
        }
        None => return Err("expected birth and survival counts, as in B3/S23".into()),
    };
    // With no labels, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Ok([birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)])
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, bits) in ["B", "/S"].into_iter().zip(self.0) {
            formatter.write_str(label)?;
            (0..=8)
                .filter(|count| bits >> count & 1 == 1)
                .try_for_each(|count| write!(formatter, "{count}"))?;
        }
        Ok(())
    }
}

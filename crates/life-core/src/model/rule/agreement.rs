//! The rules that agree with one on the neighbourhoods that a pattern has.

use std::hash::Hash;

use hashbrown::HashMap;

use super::truth_table::{CENTRE, TruthTable};
use super::two_state::TwoState;
use super::{Family, Rule, hensel};

impl Rule {
    /// The least and the greatest isotropic rule that agree with this plain one where `is_seen`.
    pub(crate) fn isotropic_range(&self, is_seen: &[bool; 512]) -> Option<[Self; 2]> {
        self.range_among(is_seen, |cells| {
            (cells & CENTRE, cells.count_ones(), hensel::letter_of(cells))
        })
    }

    /// The same among the rules that only count neighbours.
    pub(crate) fn life_like_range(&self, is_seen: &[bool; 512]) -> Option<[Self; 2]> {
        self.range_among(is_seen, |cells| (cells & CENTRE, cells.count_ones()))
    }

    /// Among the rules that treat alike the neighbourhoods of each class, if any agree.
    fn range_among<Class: Eq + Hash>(
        &self,
        is_seen: &[bool; 512],
        class_of: impl Fn(usize) -> Class,
    ) -> Option<[Self; 2]> {
        let table = self.table();
        let mut outcomes = HashMap::new();
        for cells in (0..512).filter(|&cells| is_seen[cells]) {
            let lives = table.get(cells);
            if outcomes.insert(class_of(cells), lives) == Some(!lives) {
                return None;
            }
        }
        Some([false, true].map(|otherwise| {
            let lives = |cells| *outcomes.get(&class_of(cells)).unwrap_or(&otherwise);
            Family::TwoState(TwoState::isotropic(TruthTable::from_fn(lives))).into()
        }))
    }
}

//! [`LocalRule`]: a two-state rule as a table that other crates can read.

use super::{Family, Isometry, Rule, TruthTable};
use crate::model::{Meter, Topology};

/// What becomes of a cell in each of the 512 neighbourhoods, under a rule with two states on the
/// 3×3 neighbourhood. It speaks of the cells as [`Universe::pattern`](crate::Universe::pattern) has
/// them, so where empty space is alive, those are the dead ones.
///
/// ```
/// let life = life_core::Universe::default().local_rule().unwrap();
/// assert!(life.next(0, 0b111_000_000));
/// assert_eq!(life.isometries().len(), 8);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct LocalRule {
    /// For even and for odd generations.
    tables: [TruthTable; 2],
    isometries: Vec<Isometry>,
}

impl LocalRule {
    pub(crate) fn of(rule: &Rule, topology: Topology) -> Option<Self> {
        if !matches!(rule.family, Family::TwoState(_) | Family::OddWolfram(_)) {
            return None;
        }
        let rule = rule.as_stepped_on(topology).ok()?;
        let isometries = rule.symmetries(&mut Meter::new(u64::MAX, &mut || false));
        Some(Self {
            tables: rule.tables(),
            isometries: isometries.ok()?,
        })
    }

    /// Whether a cell is alive in the generation after `generation`. Its `neighbourhood` is nine
    /// bits in reading order, from north-west in the highest to south-east in the lowest.
    #[inline]
    pub fn next(&self, generation: usize, neighbourhood: usize) -> bool {
        self.tables[generation % 2].get(neighbourhood)
    }

    /// The turns and reflections of a pattern that do the same on the plane as the pattern does.
    /// The first leaves it as it is.
    pub fn isometries(&self) -> &[Isometry] {
        &self.isometries
    }
}

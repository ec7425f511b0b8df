//! The rules under which a pattern does the same: those that agree on the neighbourhoods it has.

use super::cells::{self, Cell, Cursor, Point};
use crate::engine::Budget;
use crate::model::{Pattern, Rule, Stop};

/// A neighbourhood in which all nine cells are alive.
const FULL: usize = 511;

pub(super) struct Neighbourhoods {
    rule: Rule,
    is_seen: [bool; 512],
}

impl Neighbourhoods {
    pub fn new(rule: &Rule) -> Self {
        let mut is_seen = [false; 512];
        // These two decide what empty space does.
        is_seen[0] = true;
        is_seen[FULL] = rule.has_live_background(1);
        Self {
            rule: rule.clone(),
            is_seen,
        }
    }

    /// `pattern` is less than 2^63 across.
    pub fn note(
        &mut self,
        pattern: &Pattern,
        generation: u128,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(bounds) = pattern.bounds() else {
            return Ok(());
        };
        let cells = cells::of_pattern(&pattern.translated(-bounds.x(), -bounds.y())?, budget)?;
        let background = if self.rule.has_live_background(generation) {
            FULL
        } else {
            0
        };
        let mut cursors = [Cursor::new(&cells); 5];
        for &Cell { place, .. } in &cells {
            budget.spend(5)?;
            // The 5×5 square around a cell holds the neighbourhoods of all nine places around it.
            let mut rows = [0; 5];
            for ((row, cursor), y) in rows.iter_mut().zip(&mut cursors).zip(-2..) {
                for other in &cells[cursor.seek(place + Point { x: 0, y }, 2)] {
                    *row |= 1 << (2 + place.x - other.place.x);
                }
            }
            for [upper, middle, lower] in rows.array_windows() {
                for right in 0..3 {
                    let [upper, middle, lower] = [upper, middle, lower].map(|row| row >> right & 7);
                    self.is_seen[(upper << 6 | middle << 3 | lower) ^ background] = true;
                }
            }
        }
        Ok(())
    }

    pub fn isotropic_range(&self) -> Option<[Rule; 2]> {
        self.rule.isotropic_range(&self.is_seen)
    }

    pub fn life_like_range(&self) -> Option<[Rule; 2]> {
        self.rule.life_like_range(&self.is_seen)
    }
}

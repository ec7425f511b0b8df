//! The rules under which a pattern does the same: those that agree on the neighbourhoods it has.

use super::cells::{Cell, Cursor};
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
        budget.check_memory(pattern.population().to_f64() as usize * 2 * size_of::<Cell>())?;
        let mut cells = Vec::new();
        pattern.try_for_each_run(|run| {
            let (left, y) = ((run.x - bounds.x()) as i64, (run.y - bounds.y()) as i64);
            cells.extend((left..left + run.length as i64).map(|x| Cell { x, y }));
            budget.spend(run.length as usize)
        })?;
        let background = if self.rule.has_live_background(generation) {
            FULL
        } else {
            0
        };
        let mut cursors = [Cursor::new(&cells); 5];
        for &cell in &cells {
            budget.spend(5)?;
            // The 5×5 square around a cell holds the neighbourhoods of all nine places around it.
            let mut rows = [0; 5];
            for ((row, cursor), y) in rows.iter_mut().zip(&mut cursors).zip(-2..) {
                for other in &cells[cursor.seek(cell + Cell { x: 0, y }, 2)] {
                    *row |= 1 << (2 + cell.x - other.x);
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

    pub fn rule_range(self) -> [Rule; 2] {
        self.rule.range_that_agrees_on(&self.is_seen)
    }
}

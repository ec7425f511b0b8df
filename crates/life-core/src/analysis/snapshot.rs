//! Telling whether an engine's cells are those of an earlier generation.

use crate::engine::Stepper;
use crate::model::{Pattern, Population, Rect};

/// Some cells, with the measures that rule out most others without a look at them.
pub(crate) struct Snapshot {
    pattern: Pattern,
    population: Population,
}

impl Snapshot {
    pub fn of(pattern: Pattern) -> Self {
        Self {
            population: pattern.population(),
            pattern,
        }
    }

    /// How far these cells have moved, if `stepper` has them and `allows` that shift.
    pub fn shift_to(
        &self,
        stepper: &dyn Stepper,
        allows: impl Fn([i128; 2]) -> bool,
    ) -> Option<[i128; 2]> {
        if stepper.population() != self.population {
            return None;
        }
        let [before, now] = [self.pattern.bounds()?, stepper.bounds()?];
        let shift @ [dx, dy] = [now.x() - before.x(), now.y() - before.y()];
        let size = |cells: Rect| [cells.width(), cells.height()];
        if size(before) != size(now) || !allows(shift) {
            return None;
        }
        (self.pattern.translated(dx, dy).ok()? == stepper.pattern()).then_some(shift)
    }
}

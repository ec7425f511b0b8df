//! Recognising the shifted and turned copies of one pattern.

use crate::engine::Budget;
use crate::model::pattern::Imprint;
use crate::model::rule::Isometry;
use crate::model::{Pattern, Population, Stop, Universe};

pub(crate) struct Original<'a> {
    universe: &'a Universe,
    population: Population,
    imprint: Imprint,
}

impl<'a> Original<'a> {
    pub fn new(universe: &'a Universe, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self {
            universe,
            population: universe.pattern.population(),
            imprint: universe.pattern.imprint(Isometry::IDENTITY, budget)?,
        })
    }

    /// A quick test that every copy passes.
    pub fn may_match(&self, population: Population, generation: u128) -> bool {
        let background = |generation| self.universe.rule.has_live_background(generation);
        population == self.population
            && background(generation) == background(self.universe.generation)
    }

    /// The first of `isometries` that makes `pattern` a shifted copy of the model.
    pub fn turn_from(
        &self,
        pattern: &Pattern,
        isometries: &[Isometry],
        budget: &mut Budget,
    ) -> Result<Option<Isometry>, Stop> {
        for &isometry in isometries {
            let image = pattern.imprint(isometry, budget)?;
            let shift = [0, 1].map(|axis| self.imprint.corner[axis] - image.corner[axis]);
            if image.sum == self.imprint.sum
                && self.universe.rule.allows_shift(shift)
                && self.is_image_of(pattern, isometry)
            {
                return Ok(Some(isometry));
            }
        }
        Ok(None)
    }

    /// A shear would have to list every cell, so there the imprint is trusted.
    fn is_image_of(&self, pattern: &Pattern, isometry: Isometry) -> bool {
        let model = &self.universe.pattern;
        let (Some(square), Some(bounds)) = (isometry.on_the_square(), pattern.bounds()) else {
            return true;
        };
        exact_shift(&pattern.turned_within(square, bounds), model).is_some()
    }
}

/// The move that makes `to` of `from`, if there is one.
pub(super) fn exact_shift(from: &Pattern, to: &Pattern) -> Option<[i128; 2]> {
    let [dx, dy] = offset(from, to);
    (from.translated(dx, dy).ok()? == *to).then_some([dx, dy])
}

/// From the corner of one pattern's box to that of the other's.
pub(super) fn offset(from: &Pattern, to: &Pattern) -> [i128; 2] {
    match (from.bounds(), to.bounds()) {
        (Some(from), Some(to)) => [to.x() - from.x(), to.y() - from.y()],
        _ => [0; 2],
    }
}

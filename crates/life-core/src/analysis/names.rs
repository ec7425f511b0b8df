//! The names that a census counts objects under.

use hashbrown::HashMap;

use super::cells::{self, Cell, Point};
use super::species::Species;
use crate::engine::Budget;
use crate::model::rule::Isometry;
use crate::model::{Apgcode, Error, Stop, Universe};

/// Catagolue's name for what it cannot name. Here it is a cluster that needs walls, or the edges of
/// its grid.
pub(super) const UNKNOWN: &str = "zz_UNKNOWN";

/// Remembers the apgcodes of shapes under one rule, since many clusters have the same objects.
#[derive(Default)]
pub(super) struct Names {
    /// `None` for a shape that is too large for a code.
    codes: HashMap<Vec<Cell>, Option<String>>,
    symmetries: Vec<Isometry>,
}

impl Names {
    pub fn forget_shapes(&mut self) {
        self.codes.clear();
    }

    /// An object that is too large for a code is named with the period of its whole cluster.
    pub fn name_of(
        &mut self,
        mut object: Vec<Cell>,
        part_of: &Species,
        setting: &Universe,
        budget: &mut Budget,
    ) -> Result<String, Stop> {
        let population = object.len();
        budget.spend(population)?;
        let origin = object[0].place.allowed_under(&setting.rule);
        object.iter_mut().for_each(|cell| *cell = *cell - origin);
        let code = match self.codes.get(&object) {
            Some(code) => code.clone(),
            None => {
                let code = self.code_of(&object, setting, budget)?;
                self.codes.insert(object, code.clone());
                code
            }
        };
        let (period, moves) = (part_of.period() as u128, part_of.shift != Point::ZERO);
        Ok(code.unwrap_or_else(|| oversized(population, period, moves)))
    }

    fn code_of(
        &mut self,
        shape: &[Cell],
        setting: &Universe,
        budget: &mut Budget,
    ) -> Result<Option<String>, Stop> {
        let alone = Universe {
            pattern: cells::pattern_of(shape.iter().copied(), budget)?,
            ..setting.clone()
        };
        let alone = alone.without_marks();
        if alone.rule.has_marks() {
            return Ok(Some(UNKNOWN.into()));
        }
        if self.symmetries.is_empty() {
            self.symmetries = alone.rule.symmetries(budget)?;
        }
        let code = unless_too_large(Apgcode::among(&alone, &self.symmetries, budget))?;
        Ok(code.map(|code| code.to_string()))
    }
}

/// Catagolue's name for an object that is too large for a code.
pub(super) fn oversized(population: impl std::fmt::Display, period: u128, moves: bool) -> String {
    match period {
        _ if moves => format!("ov_q{period}"),
        1 => format!("ov_s{population}"),
        _ => format!("ov_p{period}"),
    }
}

/// The code of a pattern that is known to repeat, unless it is too large for one or has walls.
pub(super) fn apgcode_of(
    universe: &Universe,
    budget: &mut Budget,
) -> Result<Option<Apgcode>, Stop> {
    if universe.rule.has_marks() {
        return Ok(None);
    }
    unless_too_large(Apgcode::within(universe, budget))
}

fn unless_too_large(code: Result<Apgcode, Stop>) -> Result<Option<Apgcode>, Stop> {
    match code {
        Err(Stop::Failed(Error::NoApgcode { .. })) => Ok(None),
        code => code.map(Some),
    }
}

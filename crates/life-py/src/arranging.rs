//! Patterns that are made of others.

use life_app::arranging::{self, overlaid};
use life_app::source::{shared_rule, shared_topology};
use life_core::Universe;
use pyo3::prelude::*;

use crate::failure::{Result, invalid};
use crate::pattern::{Pattern, View, rect_of};

const OPERANDS: [&str; 2] = ["the first pattern", "the second"];

#[pyfunction]
pub fn shift(py: Python, pattern: &Pattern, dx: i128, dy: i128) -> Result<Pattern> {
    py.detach(|| Ok(pattern.with_universe(arranging::shifted(pattern.universe(), [dx, dy])?)))
}

#[pyfunction]
pub fn turn(py: Python, pattern: &Pattern, degrees: Option<u16>) -> Result<Pattern> {
    let degrees = degrees.unwrap_or(pattern.setting().rule().smallest_turn());
    py.detach(|| Ok(pattern.with_universe(arranging::turned(pattern.universe(), degrees)?)))
}

#[pyfunction]
pub fn flip(py: Python, pattern: &Pattern) -> Result<Pattern> {
    py.detach(|| Ok(pattern.with_universe(arranging::flipped(pattern.universe())?)))
}

#[pyfunction]
pub fn crop(py: Python, pattern: &Pattern, view: View) -> Result<Pattern> {
    py.detach(|| {
        let cells = pattern.universe().true_pattern().cropped(rect_of(view)?);
        Pattern::new(pattern.setting().with_true_pattern(cells)?.into())
    })
}

/// The result has the generation of `first`, and the grid of either that has one.
#[pyfunction]
pub fn combine(py: Python, first: &Pattern, operator: char, second: &Pattern) -> Result<Pattern> {
    py.detach(|| {
        let operands = [first, second];
        let settings = operands.map(Pattern::setting);
        let rule = shared_rule(OPERANDS.into_iter().zip(settings))?;
        let grid = shared_topology(OPERANDS.into_iter().zip(settings.map(Universe::topology)))?;
        let blank = Universe::new(Default::default(), rule.clone(), grid)?;
        let blank = blank.with_generation(settings[0].generation())?;
        let can_wait = settings[0].topology() == settings[1].topology()
            && !rule.has_marks()
            && !rule.has_live_background(blank.generation());
        if operator == '|' && can_wait {
            return Ok(Pattern::united(
                blank,
                first.lazy_union().union(&second.lazy_union()),
            ));
        }
        let [ours, theirs] = operands.map(|operand| operand.universe().true_pattern());
        let [our_live, their_live] = operands.map(|operand| operand.universe().live_cells());
        let combined = match operator {
            '|' => overlaid(&ours, &theirs, &rule),
            '&' => our_live.intersection(&their_live),
            '-' => ours.difference(&our_live.intersection(&their_live)),
            '^' => overlaid(&ours, &theirs, &rule).difference(&our_live.intersection(&their_live)),
            _ => return Err(invalid("no such operator")),
        };
        Pattern::new(blank.with_true_pattern(combined)?.into())
    })
}

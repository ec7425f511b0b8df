//! Verdicts and comparisons. A verdict comes as the JSON that the command prints.

use std::time::Instant;

use life_app::verdict::Verdict;
use life_core::{Comparison, Digest, Inquiry, Mapping, UpTo};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::pattern::Pattern;
use crate::work::{Limits, Work};

/// When to give up.
#[derive(FromPyObject)]
pub struct Patience {
    generations: u128,
    seconds: f64,
}

impl Patience {
    fn watch(&self, work: &Work) -> impl FnMut() -> bool {
        let started = Instant::now();
        move || work.should_stop() || started.elapsed().as_secs_f64() >= self.seconds
    }
}

/// The verdict as JSON, and in words.
#[pyfunction]
pub fn identify(
    py: Python,
    pattern: &Pattern,
    details: bool,
    objects: bool,
    patience: Patience,
    limits: Limits,
) -> PyResult<(String, String)> {
    limits.run(py, |work| {
        let universe = pattern.universe();
        let inquiry = Inquiry::default()
            .max_generations(patience.generations)
            .details(details)
            .objects(objects);
        let findings = inquiry.run(universe, &work.options, patience.watch(work))?;
        let verdict = Verdict::new(findings, universe);
        let json = serde_json::to_string(&verdict).expect("its keys are text");
        Ok((json, verdict.in_words().join("\n  ")))
    })
}

#[pyfunction]
pub fn digest(py: Python, pattern: &Pattern, limits: Limits) -> PyResult<Option<String>> {
    limits.run(py, |work| {
        let digest = Digest::of(pattern.universe(), &work.options, || work.should_stop())?;
        Ok(digest.map(|digest| digest.to_string()))
    })
}

/// The fields of `life.Mapping`.
#[derive(IntoPyObject)]
pub struct Steps {
    from_second: bool,
    generations: u128,
    flipped: bool,
    degrees: u16,
    dx: i128,
    dy: i128,
}

/// In what they differ, the mapping that is right or nearest, and the cells that it leaves unequal.
#[pyfunction]
pub fn compare(
    py: Python,
    first: &Pattern,
    second: &Pattern,
    leeway: [bool; 3],
    patience: Patience,
    limits: Limits,
) -> PyResult<(Option<&'static str>, Option<Steps>, Option<Pattern>)> {
    let mut up_to = UpTo::default();
    [up_to.shift, up_to.turn, up_to.phase] = leeway;
    limits.run(py, |work| {
        let [ours, theirs] = [first.universe(), second.universe()];
        let watch = patience.watch(work);
        let comparison = Comparison::of(
            ours,
            theirs,
            up_to,
            patience.generations,
            &work.options,
            watch,
        )?;
        let undecided = |reason: &str| {
            let message = format!("cannot tell whether they are the same: {reason}");
            Err(Failure(PyRuntimeError::new_err(message)))
        };
        match comparison {
            Comparison::Same(mapping) => Ok((None, Some(steps_of(mapping)), None)),
            Comparison::OtherRules => Ok((Some("rule"), None, None)),
            Comparison::OtherGrids => Ok((Some("grid"), None, None)),
            Comparison::OtherBackgrounds => Ok((Some("background"), None, None)),
            Comparison::OtherCells {
                nearest,
                differences,
                ..
            } => {
                // The image may have been turned off the grid.
                let cells = Pattern::new(life_core::Universe::from(*differences).into())?;
                Ok((Some("cells"), Some(steps_of(nearest)), Some(cells)))
            }
            Comparison::Undecided { reason, .. } => undecided(&reason),
            _ => undecided("the answer is of an unknown kind"),
        }
    })
}

fn steps_of(mapping: Mapping) -> Steps {
    Steps {
        from_second: mapping.is_from_second,
        generations: mapping.generations,
        flipped: mapping.is_flipped,
        degrees: mapping.degrees,
        dx: mapping.dx,
        dy: mapping.dy,
    }
}

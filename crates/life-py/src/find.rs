//! Searches for patterns that do a given thing.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use life_app::finds::Gallery;
use life_core::{Rule, Topology};
use life_find::{Ending, Finder, Problem, Template};
use pyo3::prelude::*;

use crate::failure::{Failure, Result, invalid};
use crate::opening::ReadingArgs;
use crate::pattern::Pattern;
use crate::work::{Limits, Work};

/// What every kind of search takes.
#[derive(FromPyObject)]
pub struct Terms {
    symmetry: String,
    cells: (usize, Option<usize>),
    fewest: bool,
    most: Option<NonZeroUsize>,
    solver: Option<PathBuf>,
    seconds: f64,
}

/// The patterns, the word for how the search ended, and why if it was given up.
type Found = (Vec<Pattern>, &'static str, Option<String>);

#[pyfunction]
pub fn find_parent(
    py: Python,
    source: &Pattern,
    generations: u32,
    margin: Option<u32>,
    terms: Terms,
    limits: Limits,
) -> PyResult<Found> {
    limits.run(py, |work| {
        terms.find(
            Problem::parent(source.universe().clone(), generations, margin),
            work,
        )
    })
}

#[pyfunction]
pub fn find_oscillator(
    py: Python,
    period: u32,
    size: [u32; 2],
    args: ReadingArgs,
    terms: Terms,
    limits: Limits,
) -> PyResult<Found> {
    limits.run(py, |work| {
        terms.find(
            Problem::oscillator(rule_of(args, work)?, period, size),
            work,
        )
    })
}

/// With no height, the length is free.
#[pyfunction]
pub fn find_spaceship(
    py: Python,
    speed: &str,
    size: (u32, Option<u32>),
    args: ReadingArgs,
    terms: Terms,
    limits: Limits,
) -> PyResult<Found> {
    limits.run(py, |work| {
        let (rule, speed) = (rule_of(args, work)?, speed.parse()?);
        let problem = match size {
            (width, Some(height)) => Problem::spaceship(rule, speed, [width, height]),
            (width, None) => Problem::spaceship_of_width(rule, speed, width),
        };
        terms.find(problem, work)
    })
}

#[pyfunction]
pub fn find_template(
    py: Python,
    text: &[u8],
    args: ReadingArgs,
    terms: Terms,
    limits: Limits,
) -> PyResult<Found> {
    limits.run(py, |work| {
        terms.find(
            Problem::template(rule_of(args, work)?, Template::parse(text)?),
            work,
        )
    })
}

#[pyfunction]
pub fn find_collisions(
    py: Python,
    first: &Pattern,
    second: &Pattern,
    ash: Option<&Pattern>,
    terms: Terms,
    limits: Limits,
) -> PyResult<Found> {
    limits.run(py, |work| {
        let objects = [first, second].map(|one| one.universe().clone());
        let ash = ash.map(|ash| ash.universe().without_marks().pattern().clone());
        terms.find(Problem::collisions(objects, ash), work)
    })
}

#[pyfunction]
pub fn sheet_of_finds(py: Python, patterns: Vec<Py<Pattern>>, limits: Limits) -> PyResult<Pattern> {
    limits.run(py, |work| {
        let mut gallery = Gallery::default();
        for result in patterns.iter().map(|pattern| pattern.get().universe()) {
            if result.topology() != Topology::default() {
                return Err(invalid("several results cannot share a bounded grid"));
            }
            gallery.add(result, &work.options, &mut || work.should_stop())?;
        }
        Pattern::new(gallery.sheet()?)
    })
}

fn rule_of(args: ReadingArgs, work: &Work) -> Result<Rule> {
    let blank = args.reading(work)?.apply(Default::default())?;
    if blank.topology() != Topology::default() {
        return Err(invalid("only a parent can be found on a bounded grid"));
    }
    Ok(blank.rule().clone())
}

impl Terms {
    fn find(self, problem: Problem, work: &Work) -> Result<Found> {
        let (least, most) = self.cells;
        let mut problem = problem
            .symmetry(self.symmetry.parse()?)
            .cells(least..=most.unwrap_or(usize::MAX))
            .fewest(self.fewest)
            .count(self.most);
        if let Some(program) = self.solver {
            problem = problem.solver(program);
        }
        let started = Instant::now();
        let should_stop = || work.should_stop() || started.elapsed().as_secs_f64() >= self.seconds;
        let mut finder = Finder::new(&problem, &work.options)?;
        let (ending, reason) = loop {
            match finder.advance(should_stop) {
                Ok(Some(Ending::Enough)) => break ("enough", None),
                Ok(Some(Ending::GardenOfEden)) => break ("garden of eden", None),
                Ok(Some(Ending::GaveUp(reason))) => break ("gave up", Some(reason)),
                Ok(Some(_)) => break ("exhausted", None),
                // An exception would lose the results.
                Err(life_find::Error::Core(cause)) if !finder.found().is_empty() => {
                    break ("gave up", Some(cause.to_string()));
                }
                Err(error) => return Err(Failure::from(error)),
                Ok(None) => {}
            }
            if work.should_stop_at(finder.progress().share.unwrap_or(0.0)) || should_stop() {
                break ("gave up", Some("the time ran out".into()));
            }
        };
        let patterns = finder
            .found()
            .iter()
            .map(|result| Pattern::new(result.clone().into()));
        Ok((patterns.collect::<Result<_>>()?, ending, reason))
    }
}

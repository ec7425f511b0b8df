//! A shortcut to a distant ancestor: a parent, a parent of that, and so on.
//!
//! Each such step is far easier than all of them in one formula, but it can lead to a pattern with
//! no parent. The chain then starts again, from another parent of the source.

use life_core::Universe;

use super::parents::Parents;
use crate::error::Result;
use crate::method::{Ending, Method, Progress};
use crate::problem::Problem;
use crate::questions::Target;
use crate::results::Results;
use crate::sat::Means;

/// The slices that each later step gets.
const PATIENCE: u64 = 8;

pub struct Stepwise {
    target: Target,
    generations: usize,
    means: Means,
    first: Step,
    /// How many results of the first step a chain has started from.
    chains: usize,
    later: Option<Step>,
}

struct Step {
    search: Parents,
    found: Results,
    /// How many generations before the source its results are.
    depth: usize,
    slices: u64,
    is_over: bool,
}

impl Stepwise {
    pub fn new(source: &Universe, generations: usize, means: Means) -> Result<Self> {
        // There are two steps at once, each with its search and its results.
        let means = means.shared_by(4);
        Ok(Self {
            target: Target::new(source, generations, &means.options)?,
            first: Step::new(source, 1, &means)?,
            generations,
            means,
            chains: 0,
            later: None,
        })
    }
}

impl Step {
    fn new(child: &Universe, depth: usize, means: &Means) -> Result<Self> {
        let problem =
            Problem::parent(child.clone(), 1, None).count(Some(std::num::NonZeroUsize::MAX));
        Ok(Self {
            search: Parents::new(&problem, child, 1, None, means.clone())?,
            found: Results::new(&problem, means.options.memory_limit()),
            depth,
            slices: 0,
            is_over: false,
        })
    }

    fn advance(&mut self, should_stop: &mut dyn FnMut() -> bool) -> Result<()> {
        self.slices += 1;
        self.is_over = self.search.advance(&mut self.found, should_stop)?.is_some();
        Ok(())
    }
}

impl Method for Stepwise {
    fn advance(
        &mut self,
        results: &mut Results,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>> {
        if let Some(mut step) = self.later.take() {
            step.advance(should_stop)?;
            match step.found.found().first() {
                Some(ancestor) if step.depth == self.generations => {
                    self.target
                        .offer(ancestor.pattern().clone(), self.generations, results)?;
                }
                Some(ancestor) => {
                    self.later = Some(Step::new(ancestor, step.depth + 1, &self.means)?)
                }
                None if step.is_over || step.slices >= PATIENCE => {}
                None => self.later = Some(step),
            }
        } else if let Some(parent) = self.first.found.found().get(self.chains) {
            self.later = Some(Step::new(parent, 2, &self.means)?);
            self.chains += 1;
        } else if self.first.is_over {
            return Ok(Some(Ending::Exhausted));
        } else {
            self.first.advance(should_stop)?;
        }
        Ok(None)
    }

    fn progress(&self) -> Progress {
        self.first.search.progress()
    }
}

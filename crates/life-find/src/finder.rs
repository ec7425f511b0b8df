//! [`Finder`]: picking the method for a problem, and working at it.

use std::io::Write;

use life_core::{Options, Universe};

use crate::error::{Error, Result, out_of_memory};
use crate::method::{Ending, Method, Progress};
use crate::plan::method_for;
use crate::problem::Problem;
use crate::results::Results;

/// The results may take one part in this many of the memory.
const RESULTS_TO_MEMORY: u64 = 4;

/// A search that is under way. Whatever ends it, what it has [found](Self::found) is still there.
pub struct Finder {
    method: Box<dyn Method>,
    results: Results,
    ending: Option<Ending>,
    memory: u64,
}

impl Finder {
    /// It keeps to the threads and the memory of `options`. A problem that makes no sense or is too
    /// large is refused here.
    pub fn new(problem: &Problem, options: &Options) -> Result<Self> {
        let memory = options.memory_limit();
        let for_results = memory / RESULTS_TO_MEMORY;
        let options = options.clone().memory(memory - for_results);
        Ok(Self {
            method: method_for(problem, &options).map_err(|error| with_limit(error, memory))?,
            results: Results::new(problem, for_results),
            ending: None,
            memory,
        })
    }

    /// Works for about a tenth of a second, and tells how the search ended if it has. A step that
    /// takes longer asks `should_stop` several times a second, and is begun again by the next call.
    pub fn advance(&mut self, mut should_stop: impl FnMut() -> bool) -> Result<Option<Ending>> {
        if self.ending.is_none() {
            let ending = self.method.advance(&mut self.results, &mut should_stop);
            let ending = ending.map_err(|error| with_limit(error, self.memory))?;
            self.ending = match ending {
                _ if self.results.are_enough() => Some(Ending::Enough),
                // Only smaller results were still looked for.
                Some(Ending::Exhausted) if self.results.are_full() => Some(Ending::Enough),
                other => other,
            };
        }
        Ok(self.ending.clone())
    }

    /// Works until the search ends, or until `should_stop` says so, which gives `None`.
    pub fn finish(&mut self, mut should_stop: impl FnMut() -> bool) -> Result<Option<Ending>> {
        loop {
            let ending = self.advance(&mut should_stop)?;
            if ending.is_some() || should_stop() {
                return Ok(ending);
            }
        }
    }

    /// The results so far, in the order in which they were found. The list only grows, unless the
    /// problem asks for the [fewest](Problem::fewest) cells: a smaller result then replaces it.
    pub fn found(&self) -> &[Universe] {
        self.results.found()
    }

    /// How far the search has got.
    pub fn progress(&self) -> Progress {
        self.method.progress()
    }

    /// The margin that a search for parents has reached, unless that takes in the whole grid.
    pub fn margin(&self) -> Option<u32> {
        self.method.margin()
    }

    /// Writes the problem's clauses in the DIMACS format, with comments that say which variable is
    /// which cell. The clauses do not ask that a result be one object, nor that it have the fewest
    /// cells. Collisions and spaceships of any length have no clauses.
    pub fn write_dimacs(&self, mut output: impl Write) -> Result<()> {
        self.method.write_dimacs(&mut output)
    }
}

/// Each part knows only its share of the memory, which would puzzle whoever set the limit.
fn with_limit(error: Error, memory: u64) -> Error {
    match error {
        Error::Core(life_core::Error::MemoryLimit { .. }) => out_of_memory(memory),
        other => other,
    }
}

//! Several methods that take turns at one problem.

use std::io::Write;

use crate::error::{Error, Result};
use crate::method::{Ending, Method, Progress};
use crate::results::Results;

/// In so many of the first turns, a shortcut gets three slices for each that the other methods get.
/// After that it gets one.
const OPENING: usize = 64;

pub struct Portfolio {
    /// Each of these would find every result by itself.
    methods: Vec<Box<dyn Method>>,
    /// It may find some sooner, but its ending proves nothing.
    shortcut: Option<Box<dyn Method>>,
    turns: usize,
    last_method: usize,
}

impl Portfolio {
    pub fn new(methods: Vec<Box<dyn Method>>, shortcut: Option<Box<dyn Method>>) -> Self {
        Self {
            methods,
            shortcut,
            turns: 0,
            last_method: 0,
        }
    }
}

impl Method for Portfolio {
    fn advance(
        &mut self,
        results: &mut Results,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>> {
        let round = if self.turns < OPENING { 4 } else { 2 };
        self.turns += 1;
        if let Some(shortcut) = &mut self.shortcut
            && !self.turns.is_multiple_of(round)
        {
            match shortcut.advance(results, should_stop) {
                Ok(None) => {}
                Err(error) if !error.is_about_size() => return Err(error),
                _ => self.shortcut = None,
            }
            return results.check_memory().map(|()| None);
        }
        self.last_method = (self.last_method + 1) % self.methods.len();
        let outcome = self.methods[self.last_method].advance(results, should_stop);
        let is_stuck = matches!(outcome, Ok(Some(Ending::GaveUp(_))))
            || outcome.as_ref().is_err_and(Error::is_about_size);
        if is_stuck && self.methods.len() > 1 {
            self.methods.remove(self.last_method);
            return results.check_memory().map(|()| None);
        }
        outcome
    }

    fn progress(&self) -> Progress {
        self.methods[self.methods.len() - 1].progress()
    }

    fn margin(&self) -> Option<u32> {
        self.methods[0].margin()
    }

    fn write_dimacs(&self, output: &mut dyn Write) -> Result<()> {
        self.methods[0].write_dimacs(output)
    }
}

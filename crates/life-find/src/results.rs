//! What has been found, and what is still wanted.

use std::ops::RangeInclusive;

use hashbrown::HashSet;
use life_core::{Pattern, Universe};

use crate::Problem;
use crate::error::{Result, out_of_memory};

pub struct Results {
    found: Vec<Universe>,
    /// Those of all that was ever found.
    keys: HashSet<Pattern>,
    count: usize,
    cells: RangeInclusive<usize>,
    wants_fewest: bool,
    bytes: u64,
    memory: u64,
}

impl Results {
    pub fn new(problem: &Problem, memory: u64) -> Self {
        Self {
            found: Vec::new(),
            keys: HashSet::new(),
            count: problem.count.map_or(usize::MAX, Into::into),
            cells: problem.cells.clone(),
            wants_fewest: problem.wants_fewest,
            bytes: 0,
            memory,
        }
    }

    pub fn found(&self) -> &[Universe] {
        &self.found
    }

    /// The populations that a further result may have. The range only ever shrinks.
    pub fn cells(&self) -> RangeInclusive<usize> {
        self.cells.clone()
    }

    /// Whether there are as many as were asked for, though smaller ones may still replace them.
    pub fn are_full(&self) -> bool {
        self.found.len() >= self.count
    }

    pub fn are_enough(&self) -> bool {
        if self.wants_fewest {
            self.cells.is_empty()
        } else {
            self.are_full()
        }
    }

    /// Keeps `result` if it is wanted and new. Results that count as the same have the same `key`.
    pub fn offer(&mut self, result: Universe, key: Pattern) -> Result<()> {
        let cells = population(&result);
        if self.are_enough() || !self.cells.contains(&cells) || !self.keys.insert(key.clone()) {
            return Ok(());
        }
        if self.wants_fewest {
            self.found.retain(|earlier| population(earlier) == cells);
        }
        self.found.push(result.clone());
        if self.wants_fewest {
            self.want_no_more_cells_than(cells);
        }
        self.make_room_for(result.pattern())?;
        self.make_room_for(&key)
    }

    /// Counts a pattern that is kept, here or elsewhere, against the memory.
    pub fn make_room_for(&mut self, pattern: &Pattern) -> Result<()> {
        self.bytes += pattern.bytes() + 2 * size_of::<Universe>() as u64;
        self.check_memory()
    }

    pub fn check_memory(&self) -> Result<()> {
        if self.bytes > self.memory {
            return Err(out_of_memory(self.memory));
        }
        Ok(())
    }

    fn want_no_more_cells_than(&mut self, cells: usize) {
        let least = *self.cells.start();
        self.cells = match cells.checked_sub(self.are_full().into()) {
            Some(most) => least..=most,
            None => RangeInclusive::new(1, 0),
        };
    }
}

/// Where empty space is alive and has no end, it is the dead cells that are counted.
pub fn population(universe: &Universe) -> usize {
    universe.population().to_f64() as usize
}

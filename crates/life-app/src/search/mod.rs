//! A soup search as it is saved.

mod saved;
mod shard;

use std::ops::Range;

use life_core::{Options, Rule, Search, Symmetry, Tally};
pub use saved::{Saved, SavedError};
pub use shard::Shard;

/// With no more than this, every count of objects stays below 2^53, and so is exact in JSON.
pub const MOST_SOUPS: u64 = 1_000_000_000_000;

/// One shard of a search, and the tally of as many of its first soups as are done.
#[derive(Clone)]
pub struct Record {
    pub rule: Rule,
    pub seed: u64,
    pub symmetry: Symmetry,
    /// The soups of the whole search.
    pub total: u64,
    pub shard: Shard,
    /// Whether its apgcodes are those of format version 1, under a rule for which those can name other
    /// patterns.
    pub has_old_codes: bool,
    pub tally: Tally,
}

/// `options` for a search, each of whose threads has its share of `memory`.
pub fn sharing_memory(options: Options, memory: u64) -> Options {
    let threads = options.thread_count().get() as u64;
    options.memory(memory / threads)
}

impl Record {
    /// A whole search, of which no soup is done.
    pub fn new(rule: Rule, seed: u64, symmetry: Symmetry, total: u64) -> Self {
        Self {
            rule,
            seed,
            symmetry,
            total,
            shard: Shard::WHOLE,
            has_old_codes: false,
            tally: Tally::default(),
        }
    }

    pub fn search(&self) -> Search {
        Search::new(self.rule.clone(), self.seed).symmetry(self.symmetry)
    }

    /// The numbers of the shard's soups.
    pub fn soups(&self) -> Range<u64> {
        self.shard.soups_of(self.total)
    }

    pub fn remaining(&self) -> Range<u64> {
        self.soups().start + self.tally.soups..self.soups().end
    }
}

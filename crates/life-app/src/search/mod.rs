//! A soup search as it is saved.

mod discoveries;
mod saved;
mod shard;
mod sheet;

use std::ops::Range;

pub use discoveries::{Discoveries, Discovery, MOST_GROWTH_LOOKED_AT};
use life_core::{Options, Rule, Search, Seed, Symmetry, Tally};
pub use saved::SavedError;
pub use shard::Shard;
pub use sheet::sheet_of;

/// With no more than this, every count of objects stays below 2^53, and so is exact in JSON.
pub const MOST_SOUPS: u64 = 1_000_000_000_000;

/// One shard of a search, and the tally of as many of its first soups as are done.
#[derive(Clone)]
pub struct Record {
    pub rule: Rule,
    pub seed: Seed,
    pub symmetry: Symmetry,
    /// The soups of the whole search.
    pub total: u64,
    pub shard: Shard,
    pub counting: Counting,
    pub tally: Tally,
}

/// How the soups of a record were counted. Only records that were counted alike can be added up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counting {
    /// By format version 1, under a rule for which its apgcodes can name other patterns.
    WithOldCodes,
    /// A soup with a gun or a puffer was left unsettled. [`Search::recount`] makes up for that.
    WithoutGrowth,
    Latest,
}

/// `options` for a search, each of whose threads has its share of `memory`.
pub fn sharing_memory(options: Options, memory: u64) -> Options {
    let threads = options.thread_count().get() as u64;
    options.memory(memory / threads)
}

impl Record {
    /// A whole search, of which no soup is done.
    pub fn new(rule: Rule, seed: Seed, symmetry: Symmetry, total: u64) -> Self {
        Self {
            rule,
            seed,
            symmetry,
            total,
            shard: Shard::WHOLE,
            counting: Counting::Latest,
            tally: Tally::default(),
        }
    }

    pub fn search(&self) -> Search {
        Search::new(self.rule.clone(), self.seed.clone()).symmetry(self.symmetry)
    }

    /// The numbers of the shard's soups.
    pub fn soups(&self) -> Range<u64> {
        self.shard.soups_of(self.total)
    }

    pub fn remaining(&self) -> Range<u64> {
        self.soups().start + self.tally.soups..self.soups().end
    }
}

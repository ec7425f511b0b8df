use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::analysis::Census;

const LONGEST_KEPT: usize = 10;

/// What some soups of a [`Search`](super::Search) came to. Soups are given by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many soups were run.
    pub soups: u64,
    /// The objects that the soups have left. A gun, a puffer or a rake is one object, and what it puts
    /// out is not counted.
    pub census: Census,
    /// For each apgcode, the first soup that left one.
    pub examples: BTreeMap<String, u64>,
    /// The ten soups that took longest to settle, each with its lifespan, from the longest.
    pub longest: Vec<(u64, u64)>,
    /// The soups whose fate was not proved, in order. The census has nothing of them.
    pub unsettled: Vec<u64>,
}

impl Tally {
    /// Adds the tally of other soups. The order of adding makes no difference.
    pub fn add(&mut self, other: Self) {
        self.soups += other.soups;
        other
            .census
            .into_iter()
            .for_each(|(code, count)| *self.census.entry(code).or_default() += count);
        for (code, soup) in other.examples {
            self.examples
                .entry(code)
                .and_modify(|first| *first = soup.min(*first))
                .or_insert(soup);
        }
        self.unsettled.extend(other.unsettled);
        self.unsettled.sort_unstable();
        other
            .longest
            .into_iter()
            .for_each(|(soup, lifespan)| self.note_lifespan(soup, lifespan));
    }

    pub(super) fn note_lifespan(&mut self, soup: u64, lifespan: u64) {
        self.longest.push((soup, lifespan));
        self.longest
            .sort_unstable_by_key(|&(soup, lifespan)| (Reverse(lifespan), soup));
        self.longest.truncate(LONGEST_KEPT);
    }

    /// No soup that settles sooner than this can be among the longest-lived.
    pub(super) fn shortest_long_life(&self) -> u64 {
        self.longest
            .get(LONGEST_KEPT - 1)
            .map_or(0, |&(_, lifespan)| lifespan)
    }

    /// Soups must be counted in order, so that the first example is the lowest.
    pub(super) fn count(&mut self, code: &str, count: u64, soup: u64) {
        if let Some(total) = self.census.get_mut(code) {
            *total += count;
        } else {
            self.census.insert(code.into(), count);
            self.examples.insert(code.into(), soup);
        }
    }
}

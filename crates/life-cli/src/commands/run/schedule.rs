//! Which generations of a run are given.

use anyhow::{Result, ensure};

use super::args::Args;

/// The last generation is always given. With `every`, so is each that is a multiple of it away from
/// `origin`.
pub struct Schedule {
    pub first: u128,
    pub last: u128,
    pub every: Option<u128>,
    pub origin: u128,
}

impl Schedule {
    pub fn new(first: u128, args: &Args) -> Result<Self> {
        let last = args.until.unwrap_or(first.saturating_add(args.generations));
        ensure!(
            last >= first,
            "the pattern is already at generation {first}, which is past --until {last}"
        );
        Ok(Self {
            first,
            last,
            every: args.every,
            origin: args.every_from.unwrap_or(first),
        })
    }

    pub fn gives(&self, generation: u128) -> bool {
        generation == self.last
            || self
                .every
                .is_some_and(|every| generation.abs_diff(self.origin).is_multiple_of(every))
    }

    /// How far after `generation` the next of `every` is.
    pub fn stride_from(&self, generation: u128) -> Option<u128> {
        let every = self.every?;
        let (now, wanted) = (generation % every, self.origin % every);
        Some(if wanted > now {
            wanted - now
        } else {
            every - (now - wanted)
        })
    }

    /// The first two generations that are given, and the last. All others are like these.
    pub fn examples(&self) -> impl Iterator<Item = u128> {
        let stops = std::iter::successors(Some(self.first), |&generation| {
            generation.checked_add(self.stride_from(generation)?)
        });
        let given = stops
            .take_while(|&generation| generation < self.last)
            .filter(|&generation| self.gives(generation));
        given.take(2).chain([self.last])
    }
}

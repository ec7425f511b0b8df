//! The search's random choices.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(super) struct Random(SplitMix64);

impl Random {
    pub fn new() -> Self {
        Self(SplitMix64::seed_from_u64(0))
    }

    /// From 0 to 1.
    pub fn fraction(&mut self) -> f32 {
        self.0.next_u32() as f32 / u32::MAX as f32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// All of `items`, going round from any one of them.
    pub fn rotated<'a, T: Copy>(&mut self, items: &'a [T]) -> impl Iterator<Item = T> + use<'a, T> {
        let (earlier, later) = items.split_at(self.below(items.len()));
        later.iter().chain(earlier).copied()
    }

    pub fn below(&mut self, end: usize) -> usize {
        ((u64::from(self.0.next_u32()) * end as u64) >> u32::BITS) as usize
    }
}

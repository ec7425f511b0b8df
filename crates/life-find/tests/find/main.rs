//! "None" and "all" are proofs, so they are tested against brute force.

mod collisions;
mod known;
mod limits;
mod objects;
mod parents;
mod plain;
mod templates;

use std::num::NonZeroUsize;

use life_core::{Options, Universe};
use life_find::{Ending, Finder, Problem};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 32,
        ..Config::default()
    }
}

fn solved(problem: &Problem) -> (Ending, Vec<Universe>) {
    let options = Options::default().threads(NonZeroUsize::new(3).unwrap());
    let mut finder = Finder::new(problem, &options).unwrap();
    let ending = finder.finish(|| false).unwrap().unwrap();
    (ending, finder.found().to_vec())
}

fn all_of(problem: Problem) -> Vec<Universe> {
    let (ending, found) = solved(&problem.count(None));
    assert!(
        matches!(ending, Ending::Exhausted | Ending::GardenOfEden),
        "{ending:?}"
    );
    found
}

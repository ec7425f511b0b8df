//! Seeded property tests. Expected cells come from [`plain`], which shares no code with the
//! library.

mod analysis;
mod apgcodes;
mod boards;
mod censuses;
mod compiled;
mod details;
mod elementary;
mod emitters;
mod engines;
mod families;
#[cfg(feature = "gpu")]
mod gpu;
mod likeness;
mod long_runs;
mod notation;
mod objects;
mod patterns;
mod plain;
mod random;
mod searches;
mod simulation;
mod specimens;
mod states;
mod streams;
mod symmetric_soups;
mod tori;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

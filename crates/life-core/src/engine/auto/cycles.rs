//! Noticing that a bounded grid has come back to an earlier state.
//!
//! Fingerprints are taken at regular strides and compared with one that is kept, which is replaced
//! ever more seldom (Brent's method). A match is only a hint: the cells themselves are then kept,
//! and compared one supposed period later. What is found is a multiple of the true period, which
//! serves as well.

use std::time::Duration;

use web_time::Instant;

use crate::engine::Stepper;
use crate::model::Pattern;

/// Even, so that a flashing background is in the same state at every check.
const FIRST_STRIDE: u128 = 64;
/// The stride doubles until stepping takes this many times as long as taking fingerprints.
const STEPPING_TO_CHECKING: u32 = 40;
/// Keeps one check that the system held up from doubling the stride.
const SLACK: Duration = Duration::from_millis(5);

#[derive(Clone, Copy)]
struct Sample {
    generation: u128,
    fingerprint: u64,
}

enum State {
    Watching { kept: Option<Sample>, samples: u64 },
    Confirming { cells: Pattern, period: u128 },
    Known { period: u128 },
}

pub(super) struct Cycles {
    state: State,
    next_check: u128,
    stride: u128,
    stride_changed: Instant,
    /// The time spent on fingerprints since then.
    checking: Duration,
}

impl Cycles {
    pub fn new(generation: u128) -> Self {
        Self {
            state: State::Watching {
                kept: None,
                samples: 0,
            },
            next_check: generation + FIRST_STRIDE,
            stride: FIRST_STRIDE,
            stride_changed: Instant::now(),
            checking: Duration::ZERO,
        }
    }

    /// The generation that the stepper must stop at.
    pub fn next_check(&self) -> u128 {
        self.next_check
    }

    pub fn period(&self) -> Option<u128> {
        if let State::Known { period } = self.state {
            Some(period)
        } else {
            None
        }
    }

    /// Takes a fingerprint or compares the cells, if it is time to. Returns the period if that has
    /// just been proved.
    pub fn check(&mut self, stepper: &dyn Stepper) -> Option<u128> {
        let generation = stepper.generation();
        if generation != self.next_check {
            return None;
        }
        self.next_check += self.stride;
        match &self.state {
            &State::Watching { kept, samples } => {
                let sample = Sample {
                    generation,
                    fingerprint: self.take_fingerprint(stepper)?,
                };
                let samples = samples + 1;
                self.state = match kept {
                    Some(earlier) if earlier.fingerprint == sample.fingerprint => {
                        let period = generation - earlier.generation;
                        self.next_check = generation + period;
                        State::Confirming {
                            cells: stepper.pattern(),
                            period,
                        }
                    }
                    _ if samples.is_power_of_two() => State::Watching {
                        kept: Some(sample),
                        samples,
                    },
                    _ => State::Watching { kept, samples },
                };
            }
            State::Confirming { cells, period } if *cells == stepper.pattern() => {
                self.state = State::Known { period: *period };
                self.next_check = u128::MAX;
            }
            _ => {
                self.state = State::Watching {
                    kept: None,
                    samples: 0,
                }
            }
        }
        self.period()
    }

    /// Also doubles the stride, if fingerprints are taking too much of the time.
    fn take_fingerprint(&mut self, stepper: &dyn Stepper) -> Option<u64> {
        let started = Instant::now();
        let fingerprint = stepper.fingerprint()?;
        self.checking += started.elapsed();
        if self.checking * STEPPING_TO_CHECKING > self.stride_changed.elapsed() + SLACK {
            self.stride *= 2;
            self.stride_changed = started;
            self.checking = Duration::ZERO;
        }
        Some(fingerprint)
    }
}

//! Noticing that a bounded grid has come back to an earlier state.
//!
//! Fingerprints are taken at regular strides and compared with one that is kept, which is replaced
//! ever more seldom (Brent's method). A match is only a hint: the cells themselves are then kept, and compared
//! one supposed period later. What is found is a multiple of the true period, which serves as well.

use std::time::{Duration, Instant};

use crate::Pattern;
use crate::engine::Stepper;

/// Even, so that a flashing background is in the same state at every look.
const FIRST_STRIDE: u128 = 64;
/// The stride doubles until stepping takes this many times as long as looking.
const STEPPING_TO_LOOKING: u32 = 40;
/// Keeps one look that the system held up from doubling the stride.
const SLACK: Duration = Duration::from_millis(5);

enum State {
    Watching { kept: Option<(u128, u64)>, looks: u64 },
    Checking { cells: Pattern, period: u128 },
    Known { period: u128 },
}

pub(super) struct Cycles {
    state: State,
    next_look: u128,
    stride: u128,
    stride_changed: Instant,
    /// The time spent on looks since then.
    looking: Duration,
}

impl Cycles {
    pub fn new(generation: u128) -> Self {
        let state = State::Watching { kept: None, looks: 0 };
        Self {
            state,
            next_look: generation + FIRST_STRIDE,
            stride: FIRST_STRIDE,
            stride_changed: Instant::now(),
            looking: Duration::ZERO,
        }
    }

    /// The generation that the stepper must stop at.
    pub fn next_look(&self) -> u128 {
        self.next_look
    }

    pub fn period(&self) -> Option<u128> {
        if let State::Known { period } = self.state { Some(period) } else { None }
    }

    /// Looks at the stepper if it is time to. Returns the period if that has just been proved.
    pub fn look(&mut self, stepper: &dyn Stepper) -> Option<u128> {
        let (now, started) = (stepper.generation(), Instant::now());
        if now != self.next_look {
            return None;
        }
        self.next_look += self.stride;
        match &mut self.state {
            State::Watching { kept, looks } => {
                let fingerprint = stepper.fingerprint()?;
                self.looking += started.elapsed();
                if self.looking * STEPPING_TO_LOOKING > self.stride_changed.elapsed() + SLACK {
                    (self.stride, self.looking, self.stride_changed) =
                        (2 * self.stride, Duration::ZERO, started);
                }
                *looks += 1;
                if let Some((then, _)) = kept.filter(|&(_, old)| old == fingerprint) {
                    self.state = State::Checking { cells: stepper.pattern(), period: now - then };
                    self.next_look = now + (now - then);
                } else if looks.is_power_of_two() {
                    *kept = Some((now, fingerprint));
                }
            }
            State::Checking { cells, period } if *cells == stepper.pattern() => {
                (self.state, self.next_look) = (State::Known { period: *period }, u128::MAX);
            }
            _ => self.state = State::Watching { kept: None, looks: 0 },
        }
        self.period()
    }
}

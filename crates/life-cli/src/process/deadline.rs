//! When `--timeout` runs out.

use std::time::{Duration, Instant};

/// Tells whether `timeout` has passed since this call.
pub fn after(timeout: Option<Duration>) -> impl Fn() -> bool + Copy {
    let started = Instant::now();
    move || timeout.is_some_and(|timeout| started.elapsed() >= timeout)
}

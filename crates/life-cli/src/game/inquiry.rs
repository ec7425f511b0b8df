//! Identifying the current pattern, on a thread of its own.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, thread};

use life_core::{Identity, Options, Universe};

use crate::verdict;

/// Nobody watches a screen for longer.
const TIMEOUT: Duration = Duration::from_secs(20);

/// Dropping this stops the work.
pub struct Inquiry {
    answer: Receiver<String>,
    _wanted: Arc<()>,
}

impl Inquiry {
    pub fn begin(universe: Universe, options: Options) -> io::Result<Self> {
        let ((sender, answer), wanted, started) = (mpsc::channel(), Arc::new(()), Instant::now());
        let still_wanted = Arc::downgrade(&wanted);
        thread::Builder::new().spawn(move || {
            let should_stop = || still_wanted.strong_count() == 0 || started.elapsed() >= TIMEOUT;
            let words = Identity::of(&universe, verdict::MAX_GENERATIONS, &options, should_stop).map_or_else(
                |error| error.to_string(),
                |identity| verdict::in_words(&identity, universe.rule()).join("; "),
            );
            sender.send(format!("Generation {}: {words}", universe.generation()))
        })?;
        Ok(Self { answer, _wanted: wanted })
    }

    pub fn answer(&self) -> Option<String> {
        self.answer.try_recv().ok()
    }
}

//! Running many random soups on many threads, and counting what they leave.
//!
//! Each thread takes a batch of soups at a time. The batches are added to the tally in order, so
//! the tally is at every moment that of the first so many soups, and can be saved. A batch that is
//! stopped is dropped whole.

mod searcher;
mod tally;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use searcher::Searcher;
pub use tally::Tally;
use web_time::Instant;

use crate::engine::{Budget, Options, SLICE, run_on_threads};
use crate::model::{Error, Rule, Stop, Symmetry};

const FIRST_BATCH: u64 = 16;
/// Batches are sized to take about this long. Shorter ones work out more lifespans that are later
/// beaten.
const BATCH_TIME: Duration = Duration::from_millis(250);
const MOST_BATCH_GROWTH: f64 = 8.0;

/// A numbered series of random 16×16 soups under one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    rule: Rule,
    seed: u64,
    symmetry: Symmetry,
}

/// What the threads of a search share.
struct Queue {
    next_soup: AtomicU64,
    end: u64,
    threads: u64,
    /// [`Tally::shortest_long_life`] of the batches that have been added.
    shortest_long_life: AtomicU64,
}

struct Batch {
    first_soup: u64,
    tally: Tally,
}

impl Search {
    /// The series that `seed` names. A History or Super rule counts as its two-state rule.
    pub fn new(rule: Rule, seed: u64) -> Self {
        Self {
            rule: rule.without_marks(),
            seed,
            symmetry: Symmetry::default(),
        }
    }

    /// Sets the [symmetry](crate::Soup::symmetry) of the soups.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The seed of the 16×16 [`Soup`](crate::Soup) that has this number in the series.
    pub fn seed_of(&self, soup: u64) -> u64 {
        self.seed
            .wrapping_mul(0xd134_2543_de82_ef95)
            .wrapping_add(soup)
    }

    /// Runs `soups` on the threads of `options`, each of which may use its memory, and adds them to
    /// `tally`. What is added depends on nothing but the series and the numbers.
    ///
    /// `should_stop` is shown the tally about ten times a second, and may save it. At any time, and
    /// after an error, `tally` has gained whole soups from the start of the range.
    pub fn extend(
        &self,
        tally: &mut Tally,
        soups: Range<u64>,
        options: &Options,
        mut should_stop: impl FnMut(&Tally) -> bool,
    ) -> Result<(), Error> {
        if !self.rule.is_plain() {
            let cause = "soups can be searched only under two-state rules on the 3x3 neighbourhood";
            return Err(Error::Unsupported(cause));
        }
        let threads = options.thread_count().get();
        let options = &options.clone().threads(NonZeroUsize::MIN);
        let mut next_poll = Instant::now();
        let mut poll = |tally: &Tally| {
            if Instant::now() < next_poll {
                return false;
            }
            next_poll = Instant::now() + SLICE;
            should_stop(tally)
        };
        match Searcher::new(self).check_rule(&mut Budget::new(options, &mut || poll(tally))) {
            Ok(()) => {}
            Err(Stop::Failed(error)) => return Err(error),
            Err(_) => return Ok(()),
        }

        let queue = &Queue {
            next_soup: soups.start.into(),
            end: soups.end,
            threads: threads as u64,
            shortest_long_life: tally.shortest_long_life().into(),
        };
        // Batches that end before earlier ones wait here.
        let mut early = BTreeMap::new();
        let mut next_soup = soups.start;
        let add_in_order = |batch: Option<Batch>| {
            early.extend(batch.map(|batch| (batch.first_soup, batch.tally)));
            while let Some(next) = early.remove(&next_soup) {
                next_soup += next.soups;
                tally.add(next);
            }
            let shortest = tally.shortest_long_life();
            queue.shortest_long_life.store(shortest, Ordering::Relaxed);
            poll(tally)
        };
        let work = |send: &dyn Fn(Batch), is_stopped: &mut dyn FnMut() -> bool| {
            self.work(queue, &mut Budget::new(options, is_stopped), send)
        };
        run_on_threads(threads, SLICE, work, add_in_order).map(drop)
    }

    /// One thread's part.
    fn work(&self, queue: &Queue, budget: &mut Budget, send: &dyn Fn(Batch)) -> Result<(), Error> {
        let mut searcher = Searcher::new(self);
        let mut size = FIRST_BATCH;
        while let Some(soups) = queue.take(size) {
            let started = Instant::now();
            match searcher.run(soups.clone(), &queue.shortest_long_life, budget) {
                Ok(tally) => send(Batch {
                    first_soup: soups.start,
                    tally,
                }),
                Err(Stop::Failed(error)) => return Err(error),
                Err(_) => break,
            }
            let growth = BATCH_TIME
                .div_duration_f64(started.elapsed())
                .min(MOST_BATCH_GROWTH);
            size = ((soups.end - soups.start) as f64 * growth) as u64;
        }
        Ok(())
    }
}

impl Queue {
    /// Up to `most` soups. Near the end there are fewer, so that the threads finish together.
    fn take(&self, most: u64) -> Option<Range<u64>> {
        let size_from = |first: u64| most.min((self.end - first) / self.threads).max(1);
        let claim = |first: u64| (first < self.end).then(|| first + size_from(first));
        let first = self
            .next_soup
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim)
            .ok()?;
        Some(first..first + size_from(first))
    }
}

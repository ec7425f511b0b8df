//! Running many random soups on many threads, and counting what they leave.
//!
//! Each thread takes a batch of soups at a time. The batches are added to the tally in order, so
//! the tally is at every moment that of the first so many soups, and can be saved. A batch that is
//! stopped is dropped whole.

mod escapees;
mod quick_look;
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
use crate::model::{Error, Rule, Seed, Soup, Stop, Symmetry};

const SOUP_SIDE: u32 = 16;
const FIRST_BATCH: u64 = 16;
/// Batches are sized to take about this long. Shorter ones work out more lifespans that are later
/// beaten.
const BATCH_TIME: Duration = Duration::from_millis(250);
const MOST_BATCH_GROWTH: f64 = 8.0;

/// A numbered series of random 16×16 soups under one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    rule: Rule,
    seed: Seed,
    symmetry: Symmetry,
}

/// What the threads of a search share.
struct Queue<'a> {
    soup_at: &'a (dyn Fn(u64) -> u64 + Sync),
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
    /// The series that `seed` names, which may be given as a `u64`. One that is no number is the root
    /// of a Catagolue haul. A History or Super rule counts as its two-state rule.
    pub fn new(rule: Rule, seed: impl Into<Seed>) -> Self {
        Self {
            rule: rule.without_marks(),
            seed: seed.into(),
            symmetry: Symmetry::default(),
        }
    }

    /// Sets the [symmetry](crate::Soup::symmetry) of the soups.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The seed of the 16×16 [`Soup`] that has this number in the series.
    pub fn seed_of(&self, soup: u64) -> Seed {
        self.seed.of_soup(soup)
    }

    /// The number of the soup that has this seed, if it is in the series.
    pub fn number_of(&self, seed: &Seed) -> Option<u64> {
        self.seed.soup_with(seed)
    }

    /// The soup that has this number in the series.
    pub fn soup(&self, soup: u64) -> Soup {
        let square = Soup::new(SOUP_SIDE, SOUP_SIDE);
        square.seed(self.seed_of(soup)).symmetry(self.symmetry)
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
        should_stop: impl FnMut(&Tally) -> bool,
    ) -> Result<(), Error> {
        self.add_soups(tally, soups, &|soup| soup, options, should_stop)
    }

    /// Runs the unsettled soups of `tally` again, which is what a tally from an earlier release needs
    /// to be as this one would make it. Returns whether it finished; if not, `tally` is unchanged.
    ///
    /// `should_stop` is shown the tally of the soups that have been run again.
    pub fn recount(
        &self,
        tally: &mut Tally,
        options: &Options,
        should_stop: impl FnMut(&Tally) -> bool,
    ) -> Result<bool, Error> {
        let mut again = Tally::default();
        let count = tally.unsettled.len() as u64;
        let soup_at = |index: u64| tally.unsettled[index as usize];
        self.add_soups(&mut again, 0..count, &soup_at, options, should_stop)?;
        if again.soups < count {
            return Ok(false);
        }
        tally.unsettled.clear();
        tally.soups -= count;
        tally.add(again);
        Ok(true)
    }

    /// `soup_at` gives the soup for each of `soups`, and keeps their order.
    fn add_soups(
        &self,
        tally: &mut Tally,
        soups: Range<u64>,
        soup_at: &(dyn Fn(u64) -> u64 + Sync),
        options: &Options,
        mut should_stop: impl FnMut(&Tally) -> bool,
    ) -> Result<(), Error> {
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
            soup_at,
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
            match searcher.run(
                soups.clone().map(queue.soup_at),
                &queue.shortest_long_life,
                budget,
            ) {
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

impl Queue<'_> {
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

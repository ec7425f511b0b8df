//! Sharing the parts of one stage of a leap among threads.
//!
//! A stage may be over before a sleeping thread could wake. So once woken, threads spin for as
//! long as stages keep coming.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rayon::ThreadPool;
use web_time::Instant;

use crate::engine::Options;
use crate::engine::thread_pool::LazyPool;
use crate::model::Error;

/// A stage with fewer parts than this is shared only if the threads are spinning.
const PARTS_TO_WAKE_FOR: usize = 8;
const TRIES_BEFORE_YIELDING: usize = 16;
const PATIENCE: Duration = Duration::from_millis(2);

/// The engine's threads.
pub(super) struct SpinningPool {
    pub thread_pool: LazyPool,
    spinners: Arc<Spinners>,
}

/// The threads that a leap may use. With more than one, it must be inside their pool.
#[derive(Clone, Copy)]
pub(super) struct Sharing<'a> {
    spinning_pool: &'a SpinningPool,
    pub threads: usize,
}

#[derive(Default)]
struct Spinners {
    threads: AtomicUsize,
    /// How many stages have been shared.
    stages: AtomicUsize,
}

impl SpinningPool {
    pub fn new(options: &Options) -> Self {
        Self {
            thread_pool: LazyPool::new(options),
            spinners: Arc::default(),
        }
    }

    /// The pool, to run one slice of work in. Any of its threads may get to lead that, so the
    /// spinning starts afresh.
    pub fn assemble(&mut self) -> Result<Arc<ThreadPool>, Error> {
        self.spinners = Arc::default();
        self.thread_pool.pool()
    }

    pub fn sharing(&self, threads: usize) -> Sharing<'_> {
        Sharing {
            spinning_pool: self,
            threads,
        }
    }
}

impl Sharing<'_> {
    /// How many threads to use for so many parts, which take some microseconds each.
    #[inline(always)]
    pub fn threads_for(self, parts: usize) -> usize {
        if parts >= PARTS_TO_WAKE_FOR || parts > 1 && self.spinning_pool.spinners.has_threads() {
            self.threads.min(parts)
        } else {
            1
        }
    }

    #[inline(always)]
    pub fn at_most(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Does each of `parts`, in any order.
    #[inline(always)]
    pub fn share<T>(self, parts: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        self.share_among(self.threads_for(parts.len()), parts, work);
    }

    /// Like [`Self::share`], for parts that take far longer than waking a thread.
    pub fn wake_and_share<T>(
        self,
        parts: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        self.share_among(self.threads.min(parts.len()), parts, work);
    }

    #[inline(always)]
    fn share_among<T>(
        self,
        threads: usize,
        parts: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        if threads <= 1 {
            return parts.for_each(work);
        }
        let parts = Mutex::new(parts);
        let next = || parts.lock().expect("nothing panics under this lock").next();
        self.on_threads(threads, &|| std::iter::from_fn(next).for_each(&work));
    }

    #[inline(never)]
    fn on_threads(self, threads: usize, work: &(dyn Fn() + Sync)) {
        self.spinning_pool
            .spinners
            .stages
            .fetch_add(1, Ordering::Relaxed);
        if !self.spinning_pool.spinners.has_threads() {
            let spinners = Arc::clone(&self.spinning_pool.spinners);
            let leader = rayon::current_thread_index();
            spinners
                .threads
                .store(rayon::current_num_threads() - 1, Ordering::Relaxed);
            rayon::spawn_broadcast(move |thread| {
                if Some(thread.index()) != leader {
                    spinners.wait_for_stages();
                }
            });
        }
        let take_part = || {
            self.spinning_pool.thread_pool.note_thread();
            work();
        };
        let helpers = AtomicUsize::new(threads - 1);
        rayon::in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| {
                    let _helper = Counted(&helpers);
                    take_part();
                });
            }
            take_part();
            // The scope would wait asleep.
            while helpers.load(Ordering::Relaxed) > 0 {
                help_or_pause();
            }
        });
    }
}

/// Counts down when it is dropped, even by a panic.
struct Counted<'a>(&'a AtomicUsize);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Runs a job of the pool's, or else lets any thread that is waiting for this core have it.
fn help_or_pause() {
    for _ in 0..TRIES_BEFORE_YIELDING {
        if rayon::yield_now() == Some(rayon::Yield::Executed) {
            return;
        }
        std::hint::spin_loop();
    }
    std::thread::yield_now();
}

impl Spinners {
    #[inline(always)]
    fn has_threads(&self) -> bool {
        self.threads.load(Ordering::Relaxed) > 0
    }

    fn wait_for_stages(&self) {
        let mut seen = self.stages.load(Ordering::Relaxed);
        let mut since = Instant::now();
        loop {
            help_or_pause();
            let stages = self.stages.load(Ordering::Relaxed);
            if stages != seen {
                (seen, since) = (stages, Instant::now());
            } else if since.elapsed() > PATIENCE {
                break;
            }
        }
        self.threads.fetch_sub(1, Ordering::Relaxed);
    }
}

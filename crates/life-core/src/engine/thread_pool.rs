use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::Options;
use crate::model::Error;

/// An engine's threads. They start on first use, so that a small job never pays for them.
pub(super) struct LazyPool {
    options: Options,
    pool: Option<Arc<ThreadPool>>,
    /// A bit for each of the first 64 threads of the pool that has done some stepping.
    used: AtomicU64,
}

impl LazyPool {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            pool: None,
            used: AtomicU64::new(0),
        }
    }

    /// How many threads to share work among, when it is enough for at most `shares`.
    pub fn count_for(&self, shares: usize) -> usize {
        if shares <= 1 {
            return 1;
        }
        self.options.thread_count().get().min(shares)
    }

    /// Notes that the calling thread has a share of the work.
    pub fn note_thread(&self) {
        let bit = 1 << (rayon::current_thread_index().unwrap_or(0) % 64);
        // Reading first keeps the threads from taking the cache line from each other.
        if self.used.load(Ordering::Relaxed) & bit == 0 {
            self.used.fetch_or(bit, Ordering::Relaxed);
        }
    }

    pub fn threads_used(&self) -> usize {
        (self.used.load(Ordering::Relaxed).count_ones() as usize).max(1)
    }

    pub fn pool(&mut self) -> Result<Arc<ThreadPool>, Error> {
        if let Some(pool) = &self.pool {
            return Ok(Arc::clone(pool));
        }
        let builder = ThreadPoolBuilder::new().num_threads(self.count_for(usize::MAX));
        let pool = builder
            .build()
            .map_err(|error| Error::Threads(error.to_string()))?;
        Ok(Arc::clone(self.pool.insert(Arc::new(pool))))
    }
}

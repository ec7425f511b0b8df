//! The time and the memory that a long loop may take.

use crate::model::Error;

/// The caller is asked whether to stop after this many cells have been handled, which takes a few
/// milliseconds.
const CELLS_BETWEEN_POLLS: usize = 1 << 16;
/// An analysis holds at most two engines and two sets of lists at once, and each gets an equal
/// share of the memory.
const SHARES: u64 = 4;

/// Why an analysis ends without an answer.
#[derive(derive_more::From)]
pub(crate) enum Stop {
    Asked,
    GenerationLimit,
    TooLarge,
    /// Its period is known, and is too long to step through.
    TooLong,
    #[from]
    Failed(Error),
}

impl Stop {
    /// Words for a limit that was reached. Any other failure is an error.
    pub fn into_reason(self) -> Result<String, Error> {
        Ok(match self {
            Self::GenerationLimit => "the limit on generations was reached".into(),
            Self::Asked => "time ran out".into(),
            Self::TooLarge => "the pattern is too large to analyse".into(),
            Self::TooLong => "the period is too long to step through".into(),
            Self::Failed(error @ Error::MemoryLimit { .. }) => error.to_string(),
            Self::Failed(error) => return Err(error),
        })
    }
}

/// Every long loop reports its work here, and ends with the [`Stop`] that it may get back.
pub(crate) struct Meter<'a> {
    memory: u64,
    should_stop: &'a mut dyn FnMut() -> bool,
    cells_since_poll: usize,
}

impl<'a> Meter<'a> {
    pub fn new(memory: u64, should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self {
            memory,
            should_stop,
            cells_since_poll: 0,
        }
    }

    pub fn share_of_memory(&self) -> u64 {
        self.memory / SHARES
    }

    pub fn poll(&mut self) -> Result<(), Stop> {
        self.cells_since_poll = 0;
        if (self.should_stop)() {
            Err(Stop::Asked)
        } else {
            Ok(())
        }
    }

    /// Notes some work, and polls when enough has been done.
    #[inline]
    pub fn spend(&mut self, cells: usize) -> Result<(), Stop> {
        self.cells_since_poll += cells;
        if self.cells_since_poll < CELLS_BETWEEN_POLLS {
            Ok(())
        } else {
            self.poll()
        }
    }

    /// Whether one set of lists may take this many bytes.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        bytes as u64 <= self.share_of_memory()
    }

    pub fn check_memory(&self, bytes: usize) -> Result<(), Stop> {
        if self.has_room_for(bytes) {
            Ok(())
        } else {
            Err(self.out_of_memory())
        }
    }

    /// Sorts in pieces, since one call could not be stopped.
    pub fn sort<T: Ord>(&mut self, items: &mut [T]) -> Result<(), Stop> {
        self.spend(items.len())?;
        if items.len() <= 16 * CELLS_BETWEEN_POLLS {
            items.sort_unstable();
            return Ok(());
        }
        let (lower, _, higher) = items.select_nth_unstable(items.len() / 2);
        self.sort(lower)?;
        self.sort(higher)
    }

    pub fn out_of_memory(&self) -> Stop {
        Stop::Failed(Error::MemoryLimit {
            what: "the analysis of this pattern",
            limit: self.memory,
        })
    }
}

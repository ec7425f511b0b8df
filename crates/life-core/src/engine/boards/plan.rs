//! Whether boards are stacked or run one by one, and on how many threads.

use super::Boards;
use crate::engine::Options;
use crate::engine::dense::Stacked;

/// A stack of larger boards is far outside the cache.
const MOST_CELLS_IN_A_STACK: usize = 1 << 16;
/// Past this, most boards repeat, and an engine of their own skips the cycles.
const LONGEST_STACKED_STEP: f64 = 1e5;
/// Starting a thread is worth this many nanoseconds of work.
const WORK_FOR_A_THREAD: f64 = 3e5;

pub(super) struct Plan {
    pub is_stacked: bool,
    /// The boards that a thread takes at a time.
    pub batch: usize,
    pub threads: usize,
}

impl Plan {
    pub fn new(boards: &Boards, frames: usize, generations: u128, options: &Options) -> Self {
        let count = boards.states.len() / boards.cells();
        let stacks = count.div_ceil(Stacked::MOST_GRIDS);
        let cells = boards.cells() as f64;
        let copies = frames as f64 + 1.0;
        let generations = generations as f64;
        // Both are in nanoseconds, as measured under Conway's rule.
        let stacked = stacks as f64 * cells * (2.0 * generations + 10.0 * copies);
        let singly =
            count as f64 * (generations * (20.0 + cells / 200.0) + copies * (5e3 + cells / 3.0));

        let stacks_in_memory = options.memory / Stacked::bytes(boards.size()) as u64;
        let is_stacked = boards.setting.rule.is_plain()
            && !boards.setting.topology.has_seams()
            && boards.cells() <= MOST_CELLS_IN_A_STACK
            && generations / frames as f64 <= LONGEST_STACKED_STEP
            && stacks_in_memory > 0
            && stacked < singly;
        let (batch, work, most_threads) = if is_stacked {
            let most = stacks_in_memory.min(stacks as u64) as usize;
            (count.div_ceil(stacks), stacked, most)
        } else {
            (1, singly, count)
        };
        let threads = options.thread_count().get().min(most_threads);
        Self {
            is_stacked,
            batch,
            threads: threads.min(1 + (work / WORK_FOR_A_THREAD).min(1e6) as usize),
        }
    }
}

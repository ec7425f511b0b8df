//! Whether boards are sliced or run one by one, and on how many threads.

use super::Boards;
use crate::engine::Options;
use crate::engine::dense::SlicedGrids;
use crate::kernel::Ageing;
use crate::model::rule::WALL;

/// A group of larger boards is far outside the cache.
const MOST_CELLS_IN_A_SLICED_GRID: usize = 1 << 16;
/// Past this, most boards repeat, and an engine of their own skips the cycles.
const LONGEST_SLICED_STEP: f64 = 1e5;
/// Starting a thread is worth this many nanoseconds of work.
const WORK_FOR_A_THREAD: f64 = 3e5;

pub(super) struct Plan {
    /// The planes of the boards, if they are sliced.
    pub sliced_as: Option<Ageing>,
    /// The boards that a thread takes at a time.
    pub batch: usize,
    pub threads: usize,
}

impl Plan {
    pub fn new(boards: &Boards, frames: usize, generations: u128, options: &Options) -> Self {
        let count = boards.states.len() / boards.cells();
        let groups = count.div_ceil(SlicedGrids::MOST_GRIDS);
        let cells = boards.cells() as f64;
        let copies = frames as f64 + 1.0;
        let generations = generations as f64;
        // Both are in nanoseconds, as measured under Conway's rule.
        let sliced = groups as f64 * cells * (2.0 * generations + 10.0 * copies);
        let singly =
            count as f64 * (generations * (20.0 + cells / 200.0) + copies * (5e3 + cells / 3.0));

        let ageing = Ageing::under(&boards.setting.rule, || boards.states.contains(&WALL));
        let bytes = |ageing| SlicedGrids::bytes(boards.size(), ageing) as u64;
        let groups_in_memory = ageing.map_or(0, |ageing| options.memory / bytes(ageing));
        let is_sliced = !boards.setting.topology.has_seams()
            && boards.cells() <= MOST_CELLS_IN_A_SLICED_GRID
            && generations / frames as f64 <= LONGEST_SLICED_STEP
            && groups_in_memory > 0
            && sliced < singly;
        let (batch, work, most_threads) = if is_sliced {
            let most = groups_in_memory.min(groups as u64) as usize;
            (count.div_ceil(groups), sliced, most)
        } else {
            (1, singly, count)
        };
        let threads = options.thread_count().get().min(most_threads);
        Self {
            sliced_as: ageing.filter(|_| is_sliced),
            batch,
            threads: threads.min(1 + (work / WORK_FOR_A_THREAD).min(1e6) as usize),
        }
    }
}

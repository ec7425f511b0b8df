//! The vector code that works out stale tiles.
//!
//! The windows around a batch of them are gathered side by side. Those that the memo does not know
//! are stepped together, a generation at a time, and their middles are stored. Conway's gates are so
//! few that all that would cost more than they do, so its tiles go through registers one by one.

use super::Phase;
use super::memo::Memo;
use super::visit::Visit;
use super::windows::Windows;
use crate::kernel::{Ageing, Backend, Block, Job, Loops, as_strip};
use crate::model::set_bits;

/// A batch has whole sheets, and at least so many tiles if there are that many.
const TILES_IN_A_BATCH: usize = 24;

/// Works out the stale tiles of some sheets of `phase`.
pub(super) struct Round<'a, 'b> {
    pub visits: &'a mut [Visit<'b>],
    pub phase: Phase,
    pub generations: usize,
    /// The generation of the sources, modulo 2.
    pub parity: usize,
    pub ageing: Ageing,
    pub scratch: &'a mut Scratch,
    pub uses_memo: bool,
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Scratch {
    pub memo: Memo,
    /// For each window of the batch, its visit and its tile's index.
    batch: Vec<(usize, usize)>,
    /// Stepping goes from one to the other.
    windows: [Windows; 2],
}

impl Job for Round<'_, '_> {
    fn blocks(&self) -> usize {
        let tiles = self
            .visits
            .iter()
            .map(|visit| visit.stale.count_ones() as usize);
        let stepped = match self.uses_memo {
            true => self.scratch.memo.misses_among(tiles.sum()),
            false => tiles.sum(),
        };
        2 * stepped * self.generations
    }

    #[inline(always)]
    fn run<S: Backend, L: Loops>(mut self, simd: S, loops: [&L; 2]) {
        let loops = [loops[self.parity], loops[1 - self.parity]];
        if L::IS_SMALL && self.ageing.planes() == 1 {
            for visit in self.visits {
                match self.phase {
                    Phase::Home => visit.run::<S, L, false>(simd, loops, self.generations),
                    Phase::Shifted => visit.run::<S, L, true>(simd, loops, self.generations),
                }
            }
            return;
        }
        let mut visit = 0;
        while visit < self.visits.len() {
            let batch = &mut self.scratch.batch;
            batch.clear();
            while batch.len() < TILES_IN_A_BATCH && visit < self.visits.len() {
                batch.extend(set_bits(self.visits[visit].stale).map(|index| (visit, index)));
                visit += 1;
            }
            self.gather(simd);
            let plane = 2 * self.scratch.batch.len();
            if plane == 0 {
                continue;
            }
            let [mut windows, mut next] = self.scratch.windows.each_mut().map(Windows::blocks_mut);
            for step in 0..self.generations {
                loops[step % 2].step_windows(simd, &mut windows[..plane], &mut next[..plane]);
                self.ageing
                    .finish(simd, [as_strip(windows), as_strip(next)], plane, plane);
                (windows, next) = (next, windows);
            }
            self.store(simd);
        }
    }
}

impl Round<'_, '_> {
    // These two are behind calls, so that they are compiled once for each instruction set, and not
    // for each kind of circuit too.
    #[inline(never)]
    fn gather<S: Backend>(&mut self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || self.gather_with(simd),
        );
    }

    #[inline(never)]
    fn store<S: Backend>(&mut self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || self.store_with(simd),
        );
    }

    /// Leaves in the batch the tiles that must be stepped, with their windows in the first buffer.
    #[inline(always)]
    fn gather_with<S: Backend>(&mut self, simd: S) {
        let Scratch {
            memo,
            batch,
            windows: [windows, spare],
        } = &mut *self.scratch;
        let planes = self.ageing.planes();
        windows.reshape(batch.len(), planes);
        for plane in 0..planes {
            let (evens, odds) = windows.plane_mut(plane);
            for ((even, odd), &(visit, index)) in evens.iter_mut().zip(odds).zip(&*batch) {
                self.visits[visit].target.prefetch(index, plane);
                [*even, *odd] = match self.phase {
                    Phase::Home => self.visits[visit].window::<S, false>(simd, index, plane),
                    Phase::Shifted => self.visits[visit].window::<S, true>(simd, index, plane),
                };
            }
        }
        if self.uses_memo {
            memo.look_up(simd, windows);
            for plane in 0..planes {
                let result = |window| Some(memo.result(window)?[plane].each_ref());
                store_plane(simd, self.visits, batch, (plane, self.phase), result);
            }
            spare.reshape(memo.misses().len(), planes);
            for (kept, miss) in memo.misses().enumerate() {
                batch[kept] = batch[miss];
                spare.copy_window(kept, windows, miss);
            }
            batch.truncate(memo.misses().len());
            std::mem::swap(windows, spare);
        }
        spare.reshape(batch.len(), planes);
    }

    #[inline(always)]
    fn store_with<S: Backend>(&mut self, simd: S) {
        let Scratch {
            memo,
            batch,
            windows,
        } = &mut *self.scratch;
        let results = &mut windows[self.generations % 2];
        for plane in 0..self.ageing.planes() {
            let (evens, odds) = results.plane_mut(plane);
            let result = |window: usize| Some([&evens[window], &odds[window]]);
            store_plane(simd, self.visits, batch, (plane, self.phase), result);
        }
        if self.uses_memo {
            memo.remember(results);
        }
    }
}

/// Stores one plane of each tile in `batch` whose window has a `result`.
#[inline(always)]
fn store_plane<'a, S: Backend>(
    simd: S,
    visits: &mut [Visit],
    batch: &[(usize, usize)],
    (plane, phase): (usize, Phase),
    result: impl Fn(usize) -> Option<[&'a Block; 2]>,
) {
    let mut window = 0;
    for tiles in batch.chunk_by(|one, next| one.0 == next.0) {
        let visit = &mut visits[tiles[0].0];
        // A copy stays in registers.
        let mut changes = *visit.changes;
        for &(_, index) in tiles {
            if let Some(result) = result(window) {
                changes.store(
                    simd,
                    result,
                    visit.target.plane_mut(index, plane),
                    index,
                    phase,
                );
            }
            window += 1;
        }
        *visit.changes = changes;
    }
}

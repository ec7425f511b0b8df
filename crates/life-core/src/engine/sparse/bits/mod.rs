//! The sparse layout for two-state rules on the 3×3 neighbourhood, Generations and History.
//!
//! The plane is cut into tiles of 24×24 cells, twice over: the tiles of the second [`Phase`] lie
//! four cells right of and below those of the first. A visit loads the 32×32 window around a tile
//! from the other phase, steps it up to four generations, and stores its middle.
//! Thanks to the shift, that window lies in four tiles and not nine.
//!
//! A tile depends on its window alone. So it is stale, and is visited, only if its window changed
//! the last time the other phase was worked out. Each phase is compared with itself of eight
//! generations before, so empty space, still lifes and oscillators of period 2, 4 and 8 all sleep.
//! Other oscillators and spaceships stay awake, but are mostly found in a [`memo`].

mod changes;
mod chunks;
mod edges;
mod memo;
mod outliers;
mod round;
mod tile;
mod tile_counts;
mod visit;
mod windows;

use std::hash::BuildHasher;

use changes::Changes;
use chunks::Chunks;
use foldhash::quality::FixedState;
use rayon::prelude::*;
use round::{Round, Scratch};
use tile::{RIM, SIDE, Sheet, Tile};
use visit::Visit;
use web_time::Instant;

use crate::engine::thread_pool::LazyPool;
use crate::engine::{Options, Outliers, Stepper};
use crate::kernel::{Ageing, Kernel};
use crate::model::tree::{LEAF_SIDE, Leaf};
use crate::model::{
    Error, Pattern, PatternBuilder, Population, Rect, Topology, Universe, check_memory,
};

/// For one plane, in both phases.
pub(super) const BYTES_FOR_A_CHUNK: usize = 2 * Sheet::TILES * size_of::<Tile>();
/// A thread needs this many tiles to visit, or it waits longer than it works. It needs fewer if the
/// kernel has more than this [cost](Kernel::cost).
const TILES_FOR_A_THREAD: usize = 512;
const COST_OF_A_VISIT: usize = 48;
/// A kernel that costs less steps a window as quickly as the memo finds it.
const COST_OF_A_LOOKUP: usize = 72;
/// The rounds between two searches for chunks that have emptied.
const ROUNDS_BETWEEN_SWEEPS: u64 = 128;
/// The tile visits between two looks at the clock.
const TILES_BETWEEN_CLOCKS: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Home,
    Shifted,
}

impl Phase {
    fn other(self) -> Self {
        if self == Self::Home {
            Self::Shifted
        } else {
            Self::Home
        }
    }
}

pub(super) struct BitTiles {
    chunks: Chunks,
    /// The phase that holds the current generation.
    phase: Phase,
    generation: u128,
    /// For each phase, the generations that last led to it, and their parity if the rule cares. A
    /// sleeping tile is right only for that step.
    last_steps: [(usize, bool); 2],
    rule_alternates: bool,
    topology: Topology,
    /// Up to this generation, no cell can feel an edge.
    clear_until: u128,
    /// The chunks to visit in the next round, and then what changed in them.
    awake: Vec<(usize, Changes)>,
    rounds: u64,
    memory: u64,
    kernel: Kernel,
    ageing: Ageing,
    /// For each share of a round.
    scratch: Vec<Scratch>,
    thread_pool: LazyPool,
}

impl BitTiles {
    pub fn new(universe: &Universe, ageing: Ageing, options: &Options) -> Result<Self, Error> {
        let mut sparse = Self {
            chunks: Chunks::new(ageing.planes()),
            phase: Phase::Home,
            generation: 0,
            last_steps: [(0, false); 2],
            rule_alternates: universe.rule.alternates(),
            topology: universe.topology,
            clear_until: 0,
            awake: Vec::new(),
            rounds: 0,
            memory: options.memory,
            kernel: Kernel::new(universe.rule.tables(), options.instructions)?,
            ageing,
            scratch: Vec::new(),
            thread_pool: LazyPool::new(options),
        };
        sparse.draw(universe)?;
        Ok(sparse)
    }

    /// It must have no cells yet.
    fn draw(&mut self, universe: &Universe) -> Result<(), Error> {
        self.phase = Phase::Home;
        self.generation = universe.generation;
        self.last_steps = [(0, false); 2];
        self.clear_until = if self.topology.is_plane() {
            u128::MAX
        } else {
            0
        };
        // A chunk is as large as 36 leaves, so this refuses a hopeless pattern before any of it is
        // loaded.
        let chunks = universe.pattern.leaf_count().to_f64() / 36.0;
        self.check_memory((chunks * self.chunks.bytes_for_one() as f64) as u64)?;
        for (plane, cells) in self.ageing.split(&universe.pattern).iter().enumerate() {
            for (x, y, rows) in cells.leaves(Rect::WORLD) {
                self.draw_leaf(plane, x, y, rows);
                self.check_memory(self.chunks.bytes())?;
            }
        }
        Ok(())
    }

    fn check_memory(&self, bytes: u64) -> Result<(), Error> {
        check_memory("this pattern, in tiles,", bytes.into(), self.memory)
    }

    fn draw_leaf(&mut self, plane: usize, x: i128, y: i128, rows: &Leaf) {
        let Some(cells) = Rect::around_rows(0, 0, rows) else {
            return;
        };
        let mut top = cells.y() as usize;
        while top < cells.bottom() as usize {
            let (mut left, mut height) = (cells.x() as usize, 0);
            while left < cells.right() as usize {
                let (place, column, row) =
                    self.chunks
                        .locate(self.phase, x + left as i128, y + top as i128);
                height = (SIDE - row).min(LEAF_SIDE as usize - top);
                let tile = &mut self.chunks.edit(self.phase, place)[plane];
                for (row, bits) in (row..).zip(&rows[top..top + height]) {
                    tile.edit_row(row, |old| old | bits >> left << column);
                }
                left += SIDE - column;
            }
            top += height;
        }
    }

    /// Works out the other phase, `generations` on. Returns the number of tiles visited.
    fn round(&mut self, generations: usize, may_share: bool) -> usize {
        let phase = self.phase.other();
        let step = (
            generations,
            self.rule_alternates && self.generation % 2 == 1,
        );
        if std::mem::replace(&mut self.last_steps[phase as usize], step) != step {
            self.chunks.wake_all(phase);
        }
        let tiles = self.chunks.list_stale(phase, &mut self.awake);
        let threads = if may_share {
            self.threads_for(tiles)
        } else {
            1
        };
        let (kernel, ageing) = (&self.kernel, self.ageing);
        let parity = (self.generation % 2) as usize;
        if self.scratch.len() < threads {
            self.scratch.resize_with(threads, Scratch::default);
        }
        // Half of what is left is kept for the tiles that this round may add.
        let memory = self.memory.saturating_sub(self.chunks.bytes()) / 2;
        let (memory, share) = (memory / self.scratch.len() as u64, tiles.div_ceil(threads));
        for scratch in &mut self.scratch {
            scratch.memo.keep_within(memory);
        }
        let is_worth_a_memo = !kernel.is_conways() && kernel.cost() >= COST_OF_A_LOOKUP;
        let run = |visits: &mut [Visit], scratch: &mut Scratch| {
            kernel.run(Round {
                visits,
                phase,
                generations,
                parity,
                ageing,
                uses_memo: is_worth_a_memo
                    && scratch
                        .memo
                        .begin_round(share, ageing.planes(), step, memory),
                scratch,
            })
        };
        let mut visits = self.chunks.visits(phase, &mut self.awake);
        if threads == 1 {
            run(&mut visits, &mut self.scratch[0]);
        } else {
            let shares = share_out(&mut visits, share).into_par_iter();
            let scratch = &mut self.scratch[..shares.len()];
            shares.zip(scratch).for_each(|(share, scratch)| {
                self.thread_pool.note_thread();
                run(share, scratch);
            });
        }
        for &(chunk, changes) in &self.awake {
            self.chunks.wake(phase, chunk, changes);
        }
        self.phase = phase;
        self.generation += generations as u128;
        self.rounds += 1;
        if self.rounds.is_multiple_of(ROUNDS_BETWEEN_SWEEPS) {
            self.chunks.sweep();
        }
        tiles
    }

    fn threads_for(&self, tiles: usize) -> usize {
        let work = tiles * self.kernel.cost().max(COST_OF_A_VISIT) / COST_OF_A_VISIT;
        self.thread_pool.count_for(work / TILES_FOR_A_THREAD)
    }

    /// Measuring reads every tile, so near an edge it is done only now and then.
    fn measure_clearance_if_due(&mut self, end: u128) {
        if end > self.clear_until
            && (self.clear_until >= self.generation
                || self.rounds.is_multiple_of(ROUNDS_BETWEEN_SWEEPS))
        {
            self.clear_until = self
                .generation
                .saturating_add(edges::clearance(self.bounds(), self.topology));
        }
    }

    /// Runs rounds. Without `may_share`, it stops early and returns true once the work is worth
    /// sharing.
    fn rounds(&mut self, target: u128, deadline: Instant, may_share: bool) -> Result<bool, Error> {
        let (mut work, mut was_idle) = (0, false);
        while self.generation < target {
            self.check_memory(self.chunks.bytes())?;
            let generations = (target - self.generation).min(RIM as u128) as usize;
            let end = self.generation + generations as u128;
            self.measure_clearance_if_due(end);
            let tiles = if end <= self.clear_until {
                self.round(generations, may_share)
            } else {
                edges::draw_ghosts(&mut self.chunks, self.phase, self.topology);
                let tiles = self.round(1, may_share);
                edges::erase_outside(&mut self.chunks, self.phase, self.topology);
                tiles
            };
            // With no tile awake in either phase, these two rounds repeat for ever.
            if std::mem::replace(&mut was_idle, tiles == 0) && tiles == 0 {
                let period = (self.last_steps[0].0 + self.last_steps[1].0) as u128;
                self.generation += (target - self.generation) / (2 * period) * (2 * period);
            }
            if !may_share && self.threads_for(tiles) > 1 {
                return Ok(self.generation < target);
            }
            work += tiles + 16;
            if work >= TILES_BETWEEN_CLOCKS {
                work = 0;
                if Instant::now() >= deadline {
                    break;
                }
            }
        }
        Ok(false)
    }
}

/// Cuts `visits` into runs of about `tiles` tiles. Runs that stay much the same keep each core's
/// cache warm.
fn share_out<'a, 'b>(visits: &'a mut [Visit<'b>], tiles: usize) -> Vec<&'a mut [Visit<'b>]> {
    let mut count = 0;
    let fills_a_share = |visit: &Visit| {
        let before = count / tiles;
        count += visit.stale.count_ones() as usize;
        count / tiles > before
    };
    visits.split_inclusive_mut(fills_a_share).collect()
}

impl Stepper for BitTiles {
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        if self.rounds(target, deadline, false)? {
            self.thread_pool
                .pool()?
                .install(|| self.rounds(target, deadline, true))?;
        }
        Ok(())
    }

    fn kernel(&self) -> Option<&Kernel> {
        Some(&self.kernel)
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn population(&self) -> Population {
        u128::from(self.chunks.population(self.phase)).into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.chunks.bounds(self.phase)
    }

    fn pattern(&self) -> Pattern {
        self.ageing.join(|plane| {
            let mut builder = PatternBuilder::new();
            for (x, y, planes) in self.chunks.tiles(self.phase) {
                builder.add_rows(x, y, &planes[plane].rows());
            }
            builder.build()
        })
    }

    fn for_each_cell(&self, visit: &mut dyn FnMut(i128, i128, u8)) {
        for (x, y, planes) in self.chunks.tiles(self.phase) {
            Tile::for_each_cell(planes, [x, y], &mut *visit);
        }
    }

    fn reload(&mut self, universe: &Universe) -> Result<bool, Error> {
        if Ageing::of(universe) != Some(self.ageing) {
            return Ok(false);
        }
        self.chunks.clear();
        self.draw(universe).map(|()| true)
    }

    fn remove_outliers(&mut self, should_remove: &mut dyn FnMut(Outliers) -> bool) {
        outliers::remove(&mut self.chunks, self.phase, should_remove);
    }

    fn period(&self) -> Option<u128> {
        let period = self.last_steps[0].0 + self.last_steps[1].0;
        let has_come_back = self.topology.is_plane()
            && self.last_steps.iter().all(|&(steps, _)| steps > 0)
            && (period.is_multiple_of(2) || !self.rule_alternates);
        (has_come_back && self.chunks.is_asleep()).then_some(period as u128)
    }

    fn threads_used(&self) -> usize {
        self.thread_pool.threads_used()
    }

    fn fingerprint(&self) -> Option<u64> {
        // A sum, since the order of the tiles depends on their history.
        let tiles = self.chunks.tiles(self.phase);
        Some(
            tiles
                .map(|tile| FixedState::default().hash_one(tile))
                .fold(0, u64::wrapping_add),
        )
    }
}

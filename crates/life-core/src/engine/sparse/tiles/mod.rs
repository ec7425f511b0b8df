//! The sparse layout for rules with more states or a longer range, on any plane or grid.
//!
//! Space is cut into square tiles, which exist only near cells ([`world`]). A cell is stale, and is
//! stepped, only if it can see one that changed in the last generation. How a tile is stored and
//! stepped depends on the [`tile_rule`]: as bit [`planes`] that go through the kernel
//! ([`decay`]) or through running [`sums`], or as [`bytes`] that go through a diagram.

mod bytes;
mod decay;
mod lattice;
mod patch;
mod planes;
mod seam;
mod strips;
mod summed_area;
mod sums;
mod surroundings;
mod tile_rule;
mod world;

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use lattice::Lattice;
use patch::Patch;
use planes::PlaneTiles;
use rayon::prelude::*;
use sums::Sums;
use tile_rule::{Scratch, TileRule, Visit};
use web_time::Instant;
use world::{Tile, World};

use crate::engine::Options;
use crate::engine::Stepper;
use crate::engine::thread_pool::LazyPool;
use crate::kernel::Kernel;
use crate::model::pattern::AlignedPlanes;
use crate::model::rule::Mechanism;
use crate::model::tree::Square;
use crate::model::{Error, Pattern, PatternBuilder, Population, Rect, Universe, check_memory};

/// A thread needs this many nanoseconds of work, or it waits longer than it works.
const WORK_FOR_A_THREAD: usize = 200_000;
const WORK_BETWEEN_CLOCKS: usize = 20_000_000;
const GENERATIONS_BETWEEN_SWEEPS: u128 = 64;

pub(super) struct Tiles {
    tile_rule: Box<dyn TileRule>,
    world: World,
    generation: u128,
    /// The work of the generation that is under way. The first `done` are finished.
    jobs: Vec<Job>,
    done: usize,
    spare_cells: Vec<Box<[u64]>>,
    scratch: Vec<Scratch>,
    memory: u64,
    thread_pool: LazyPool,
}

struct Job {
    tile: usize,
    /// What is still to be stepped.
    stale: Option<Patch>,
    is_begun: bool,
    next: Box<[u64]>,
    changed: Option<Patch>,
}

impl Tiles {
    pub fn new(universe: &Universe, options: &Options) -> Result<Self, Error> {
        let rule = &universe.rule;
        let tile_rule: Box<dyn TileRule> = match rule.mechanism() {
            Mechanism::Decay => {
                let kernel = Kernel::new(rule.tables(), options.instructions)?;
                Box::new(PlaneTiles::new(kernel, rule.states()))
            }
            Mechanism::Range(range) => {
                let sums = Sums::new(range, options.instructions)?;
                Box::new(PlaneTiles::new(sums, range.states))
            }
            _ => Box::new(rule.diagram().expect("it has more states")),
        };
        let lattice = Lattice {
            topology: universe.topology,
            side: tile_rule.side() as i32,
            range: rule.range().into(),
        };
        let mut tiles = Self {
            world: World::new(lattice, tile_rule.words()),
            tile_rule,
            generation: universe.generation,
            jobs: Vec::new(),
            done: 0,
            spare_cells: Vec::new(),
            scratch: Vec::new(),
            memory: options.memory,
            thread_pool: LazyPool::new(options),
        };
        tiles.load(&universe.pattern)?;
        Ok(tiles)
    }

    fn load(&mut self, pattern: &Pattern) -> Result<(), Error> {
        let side = self.tile_rule.side();
        // This refuses a hopeless pattern before any of it is loaded.
        self.check_memory(
            (pattern.leaf_count().to_f64() * 1024.0 / (side * side) as f64) as usize,
        )?;
        let [x, y] = self.world.lattice.origin();
        let aligned = AlignedPlanes::new(pattern, Square::centred_around(x, y, pattern.bounds()));
        for (x, y, block) in aligned.blocks() {
            let (key, corner) = self.world.lattice.locate([x, y]);
            let index = self.world.find_or_add(key);
            let tile = &mut self.world.tiles[index];
            self.tile_rule.write_block(&mut tile.cells, corner, &block);
            self.check_memory(self.world.tiles.len())?;
        }
        for index in 0..self.world.tiles.len() {
            if let (_, Some(cells)) = self.extent(&self.world.tiles[index]) {
                self.world.note_change(index, cells);
                self.check_memory(self.world.tiles.len())?;
            }
        }
        Ok(())
    }

    fn check_memory(&self, tiles: usize) -> Result<(), Error> {
        let tile_bytes = 8 * self.tile_rule.words() + size_of::<Tile>() + size_of::<Job>();
        let bytes = tiles as u128 * tile_bytes as u128 + self.world.seam_bytes as u128;
        check_memory("this pattern, in tiles,", bytes, self.memory)
    }

    fn extent(&self, tile: &Tile) -> (u64, Option<Patch>) {
        *tile
            .extent
            .get_or_init(|| self.tile_rule.extent(&tile.cells))
    }

    fn begin_generation(&mut self) -> Result<(), Error> {
        let buffers = self.world.awake.len().max(self.spare_cells.len());
        self.check_memory(self.world.tiles.len() + buffers)?;
        for tile in self.world.awake.drain(..) {
            let blank = || vec![0; self.tile_rule.words()].into();
            self.jobs.push(Job {
                tile,
                stale: self.world.tiles[tile].stale.take(),
                is_begun: false,
                next: self.spare_cells.pop().unwrap_or_else(blank),
                changed: None,
            });
        }
        Ok(())
    }

    /// Does as many jobs as fit between two looks at the clock.
    fn work(&mut self) -> Result<(), Error> {
        let cost = self.tile_rule.cost();
        let jobs = &mut self.jobs[self.done..];
        let area = |job: &Job| job.stale.map_or(0, Patch::area);
        let tiles = jobs
            .iter()
            .take(WORK_BETWEEN_CLOCKS / cost + 64)
            .map(area)
            .sum::<usize>()
            / self.tile_rule.side().pow(2);
        let threads = self
            .thread_pool
            .count_for((tiles.saturating_mul(cost) / WORK_FOR_A_THREAD).min(jobs.len()));
        let count = jobs.len().min(threads * WORK_BETWEEN_CLOCKS.div_ceil(cost));
        let jobs = &mut jobs[..count];
        let pool = (threads > 1).then(|| self.thread_pool.pool()).transpose()?;
        if self.scratch.len() < threads {
            self.scratch.resize_with(threads, Scratch::default);
        }
        let (world, tile_rule) = (&self.world, &*self.tile_rule);
        let Some(pool) = pool else {
            run(jobs, world, tile_rule, &mut self.scratch[0]);
            return Ok(());
        };
        let shares = jobs
            .par_chunks_mut(count.div_ceil(threads))
            .zip(&mut self.scratch);
        pool.install(|| {
            shares.for_each(|(jobs, scratch)| {
                self.thread_pool.note_thread();
                run(jobs, world, tile_rule, scratch);
            });
        });
        Ok(())
    }

    fn end_generation(&mut self) {
        for mut job in self.jobs.drain(..) {
            if let Some(changed) = job.changed {
                std::mem::swap(&mut self.world.tiles[job.tile].cells, &mut job.next);
                self.world.note_change(job.tile, changed);
            }
            self.spare_cells.push(job.next);
        }
        self.done = 0;
        self.generation += 1;
        if self.generation.is_multiple_of(GENERATIONS_BETWEEN_SWEEPS) {
            let tile_rule = &self.tile_rule;
            self.world
                .sweep(|tile| tile.extent.get_or_init(|| tile_rule.extent(&tile.cells)).0 == 0);
        }
    }
}

fn run(jobs: &mut [Job], world: &World, tile_rule: &dyn TileRule, scratch: &mut Scratch) {
    let mut sources = Vec::new();
    let rows_at_once = (WORK_BETWEEN_CLOCKS / (tile_rule.cost() / tile_rule.side()).max(1)).max(1);
    for job in jobs {
        let Some(stale) = job.stale else { continue };
        let band;
        (band, job.stale) = stale.split_after(rows_at_once);
        let tile = &world.tiles[job.tile];
        sources.clear();
        sources.extend(tile.seam.sources.iter().map(|&key| world.cells_of(key)));
        let visit = Visit {
            around: tile.around.map(|index| &*world.tiles[index as usize].cells),
            ghosts: &tile.seam.ghosts,
            sources: &sources,
            stale: band,
            on_grid: tile.on_grid,
            is_resumed: std::mem::replace(&mut job.is_begun, true),
        };
        if let Some(changed) = tile_rule.step(&visit, &mut job.next, scratch) {
            job.changed = Some(changed.joined(job.changed));
        }
    }
}

impl Stepper for Tiles {
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        while self.generation < target {
            if self.jobs.is_empty() {
                if self.world.awake.is_empty() {
                    // Nothing will ever change again.
                    self.generation = target;
                    break;
                }
                self.begin_generation()?;
            }
            self.work()?;
            let jobs = self.jobs[self.done..].iter();
            self.done += jobs.take_while(|job| job.stale.is_none()).count();
            if self.done == self.jobs.len() {
                self.end_generation();
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn population(&self) -> Population {
        let cells: u64 = self
            .world
            .tiles
            .iter()
            .map(|tile| self.extent(tile).0)
            .sum();
        u128::from(cells).into()
    }

    fn bounds(&self) -> Option<Rect> {
        let placed = self.world.placed();
        let boxes =
            placed.filter_map(|(corner, tile)| Some(world::placed(corner, self.extent(tile).1?)));
        boxes.reduce(|all, more| all.union(more))
    }

    fn pattern(&self) -> Pattern {
        let [origin_x, origin_y] = self.world.lattice.origin();
        let mut builder = PatternBuilder::new();
        for ([x, y], tile) in self.world.placed() {
            let (_, Some(cells)) = self.extent(tile) else {
                continue;
            };
            for top in (cells.top as usize / 32 * 32..cells.bottom as usize).step_by(32) {
                for left in (cells.left as usize / 32 * 32..cells.right as usize).step_by(32) {
                    let block = self.tile_rule.read_block(&tile.cells, [left, top]);
                    builder.add_block(
                        x - origin_x + left as i128,
                        y - origin_y + top as i128,
                        &block,
                    );
                }
            }
        }
        let pattern = builder.build().translated(origin_x, origin_y);
        pattern.expect("the cells lie within the limits")
    }

    fn fingerprint(&self) -> Option<u64> {
        // A sum, since the order of the tiles depends on their history.
        let tiles = self
            .world
            .placed()
            .filter(|(_, tile)| self.extent(tile).0 > 0);
        let hashes =
            tiles.map(|(corner, tile)| FixedState::default().hash_one((corner, &tile.cells)));
        Some(hashes.fold(0, u64::wrapping_add))
    }

    fn threads_used(&self) -> usize {
        self.thread_pool.threads_used()
    }
}

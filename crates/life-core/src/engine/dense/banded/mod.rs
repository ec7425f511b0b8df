//! A large grid, or one whose edges twist or shift.
//!
//! The grid is bit planes ([`layout`]), cut into a band of rows for each thread. A pass copies
//! a halo of rows from beyond each band, and then steps the bands, each on its own, for as many
//! generations as the halo has rows ([`band`]). No cell further away can reach a band in that time.

mod band;
mod grid;
mod layout;
mod seams;

use std::ops::Range;
use std::time::Duration;

use band::{Band, Pass};
use grid::Grid;
use layout::Layout;
use rayon::prelude::*;
use web_time::Instant;

use super::check_memory;
use crate::engine::thread_pool::LazyPool;
use crate::engine::{Options, Stepper};
use crate::kernel::{Ageing, Block, Kernel};
use crate::model::{Error, Pattern, Population, Rect, Topology, Universe};

/// A thread needs this many blocks to step, or it waits longer than it works.
const BLOCKS_FOR_A_THREAD: usize = 1 << 11;
/// The most generations in a pass. More would save no memory traffic that matters.
const MAX_DEPTH: usize = 16;
/// A pass steps about `depth` halo rows a generation, so a band must be this many times taller.
const ROWS_FOR_A_HALO_ROW: usize = 32;
/// A pass cannot be broken off, so it should not take longer than this.
const LONG_PASS: Duration = Duration::from_millis(400);
/// The blocks that even the slowest rule steps in about that time.
const FIRST_PASS_BLOCKS: u128 = 1 << 23;

pub(super) struct Banded {
    grid: Grid,
    /// For each band, the rows above it and then the rows below it.
    halos: Vec<Vec<Block>>,
    depth: usize,
    /// The most generations in the next pass. It grows to `depth` if passes prove quick.
    reach: usize,
    topology: Topology,
    generation: u128,
    kernel: Kernel,
    thread_pool: LazyPool,
}

impl Banded {
    /// About what a generation takes, in the time of stepping one block.
    pub fn cost(area: Rect, ageing: Ageing, options: &Options) -> usize {
        let blocks = blocks_in(area, ageing);
        match band_count(area, ageing, &LazyPool::new(options)) {
            1 => blocks,
            bands => blocks / bands + BLOCKS_FOR_A_THREAD / 2,
        }
    }

    pub fn new(
        universe: &Universe,
        area: Rect,
        ageing: Ageing,
        options: &Options,
    ) -> Result<Self, Error> {
        let topology = universe.topology;
        let (layout, height) = (Layout::new(area.width() as usize), area.height() as usize);
        let thread_pool = LazyPool::new(options);
        let bands = band_count(area, ageing, &thread_pool);
        let band_height = height.div_ceil(bands);
        let depth = if topology.has_seams() {
            1
        } else {
            (band_height / ROWS_FOR_A_HALO_ROW).clamp(1, MAX_DEPTH)
        };
        // Each halo is stored twice, and loading and reading take 32 rows more.
        let blocks = (height + 4 * depth * bands + 32) as u128 * layout.stride() as u128;
        check_memory(blocks, ageing, options)?;
        let kernel = Kernel::new(
            universe.rule.tables().map(|table| table.transposed()),
            options.instructions,
        )?;
        let mut grid = Grid::new(area, layout, ageing, band_height, depth);
        grid.load(&universe.pattern, topology.is_plain_torus());
        let halos = vec![Vec::new(); grid.bands.len()];
        let reach =
            (FIRST_PASS_BLOCKS / blocks / ageing.planes() as u128).clamp(1, depth as u128) as usize;
        Ok(Self {
            grid,
            halos,
            depth,
            reach,
            topology,
            generation: universe.generation,
            kernel,
            thread_pool,
        })
    }

    fn pass(&mut self, generations: usize) {
        let Self {
            grid,
            halos,
            kernel,
            thread_pool,
            ..
        } = self;
        let (layout, ageing) = (grid.layout, grid.ageing);
        let row_length = grid.row_length();
        let grid_height = grid.height();
        let parity = (self.generation % 2) as usize;
        let topology = self.topology;
        let wraps = topology.is_plain_torus();
        if topology.has_seams() {
            seams::stitch_columns(grid, topology);
        }
        let fetch = |(halo, band): (&mut Vec<Block>, &Band)| {
            fetch_halo(grid, &band.rows, generations, topology, halo)
        };
        match &mut halos[..] {
            [halo] => fetch((halo, &grid.bands[0])),
            halos => halos.par_iter_mut().zip(&grid.bands).for_each(fetch),
        }
        let step = |(band, halo): (&mut Band, &Vec<Block>)| {
            for (row, blocks) in
                halo_rows(band.rows.len(), generations).zip(halo.chunks(row_length))
            {
                band.row_mut(row).copy_from_slice(blocks);
            }
            thread_pool.note_thread();
            kernel.run(Pass {
                band,
                layout,
                ageing,
                generations,
                parity,
                wraps,
                grid_height,
            });
        };
        match &mut grid.bands[..] {
            [band] => step((band, &halos[0])),
            bands => bands.par_iter_mut().zip(&*halos).for_each(step),
        }
        self.generation += generations as u128;
    }

    fn passes(&mut self, target: u128, deadline: Instant) {
        while self.generation < target {
            let started = Instant::now();
            self.pass((target - self.generation).min(self.reach as u128) as usize);
            if started.elapsed() < LONG_PASS / 2 {
                self.reach = self.depth.min(2 * self.reach);
            }
            if Instant::now() >= deadline {
                break;
            }
        }
    }
}

fn blocks_in(area: Rect, ageing: Ageing) -> usize {
    let stride = Layout::new(area.width() as usize).stride();
    (area.height() as usize).saturating_mul(stride * ageing.planes())
}

fn band_count(area: Rect, ageing: Ageing, thread_pool: &LazyPool) -> usize {
    let most_by_height = area.height() as usize / ROWS_FOR_A_HALO_ROW;
    thread_pool.count_for(most_by_height.min(blocks_in(area, ageing) / BLOCKS_FOR_A_THREAD))
}

/// The rows of the halo of a band, counted from the band's first.
fn halo_rows(height: usize, depth: usize) -> impl Iterator<Item = isize> {
    let (height, depth) = (height as isize, depth as isize);
    (-depth..0).chain(height..height + depth)
}

fn fetch_halo(
    grid: &Grid,
    band: &Range<usize>,
    depth: usize,
    topology: Topology,
    halo: &mut Vec<Block>,
) {
    halo.clear();
    let height = grid.height() as isize;
    for row in halo_rows(band.len(), depth).map(|row| band.start as isize + row) {
        if topology.is_plain_torus() || (0..height).contains(&row) {
            halo.extend_from_slice(grid.row(row.rem_euclid(height) as usize));
        } else if topology.has_seams() {
            halo.extend(seams::row_beyond(grid, topology, row as i64));
        } else {
            halo.resize(halo.len() + grid.row_length(), Block::default());
        }
    }
}

impl Stepper for Banded {
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        if self.grid.bands.len() == 1 {
            self.passes(target, deadline);
        } else {
            self.thread_pool
                .pool()?
                .install(|| self.passes(target, deadline));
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
        self.grid.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.grid.bounds()
    }

    fn pattern(&self) -> Pattern {
        self.grid.pattern()
    }

    fn threads_used(&self) -> usize {
        self.thread_pool.threads_used()
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.grid.fingerprint())
    }
}

//! A small or narrow grid, with dead edges or as a plain torus, on one thread.

mod fold;
mod grid;
mod step;

use fold::Fold;
use grid::Grid;
use step::Steps;
use web_time::Instant;

use crate::engine::{Options, Stepper};
use crate::kernel::{Ageing, Kernel};
use crate::model::{Error, Pattern, Population, Rect, Universe};

/// The blocks that are stepped between two looks at the clock.
const BLOCKS_BETWEEN_CLOCKS: usize = 1 << 15;
/// With more blocks than this, each generation comes from beyond the second-level cache.
const BLOCKS_IN_CACHE: usize = 1 << 14;
const SLOWDOWN_BEYOND_CACHE: usize = 2;

pub(super) struct Folded {
    grid: Grid,
    wraps: bool,
    generation: u128,
    kernel: Kernel,
}

impl Folded {
    /// About what a generation takes, in the time of stepping one block.
    pub fn cost(area: Rect, ageing: Ageing) -> usize {
        match Fold::new(area).blocks().saturating_mul(ageing.planes()) {
            blocks @ ..=BLOCKS_IN_CACHE => blocks,
            blocks => blocks.saturating_mul(SLOWDOWN_BEYOND_CACHE),
        }
    }

    /// The blocks that it needs at once for a plane. Loading and reading go through a second copy.
    pub fn most_blocks(area: Rect) -> u128 {
        2 * Fold::new(area).blocks() as u128
    }

    pub fn new(
        universe: &Universe,
        area: Rect,
        ageing: Ageing,
        options: &Options,
    ) -> Result<Self, Error> {
        Ok(Self {
            kernel: Kernel::new(universe.rule.tables(), options.instructions)?,
            grid: Grid::new(&universe.pattern, area, ageing),
            wraps: universe.topology.is_plain_torus(),
            generation: universe.generation,
        })
    }
}

impl Stepper for Folded {
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        let most = BLOCKS_BETWEEN_CLOCKS.div_ceil(self.grid.blocks.len());
        loop {
            let generations = (target - self.generation).min(most as u128);
            self.kernel.run(Steps {
                blocks: &mut self.grid.blocks,
                fold: self.grid.fold,
                ageing: self.grid.ageing,
                first_strip: &mut self.grid.first_strip,
                generations: generations as usize,
                parity: (self.generation % 2) as usize,
                wraps: self.wraps,
            });
            self.generation += generations;
            if self.generation == target || Instant::now() >= deadline {
                return Ok(());
            }
        }
    }

    fn kernel(&self) -> Option<&Kernel> {
        Some(&self.kernel)
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn population(&self) -> Population {
        self.grid.occupied().population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.grid.occupied().bounds()
    }

    fn pattern(&self) -> Pattern {
        self.grid.pattern()
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.grid.fingerprint())
    }
}

//! What the engine needs to know of a family of rules: how a tile's cells are stored and stepped.

use super::patch::Patch;
use super::seam::Ghost;
use crate::model::tree::bytes::Block;

/// A tile's cells are words, which are all zeros for empty space.
pub(super) trait TileRule: Send + Sync {
    /// The cells along a tile's side: a power of two from 32 up, and no less than the rule's range.
    fn side(&self) -> usize;
    fn words(&self) -> usize;
    /// About the nanoseconds that stepping a whole tile takes.
    fn cost(&self) -> usize;

    /// `corner` is a multiple of the block's side each way. The cells there must be blank.
    fn write_block(&self, tile: &mut [u64], corner: [usize; 2], block: &Block);
    fn read_block(&self, tile: &[u64], corner: [usize; 2]) -> Block;
    /// The number of live cells, and the box around them.
    fn extent(&self, tile: &[u64]) -> (u64, Option<Patch>);

    /// Gives `next` the tile's next generation, and returns a box around the cells that changed.
    fn step(&self, visit: &Visit, next: &mut [u64], scratch: &mut Scratch) -> Option<Patch>;
}

/// All that a tile's next generation depends on.
pub(super) struct Visit<'a> {
    /// The tile and those around it, in reading order.
    pub around: [&'a [u64]; 9],
    /// The cells that are seen across an edge of the grid, and the tiles that they are in.
    pub ghosts: &'a [Ghost],
    pub sources: &'a [&'a [u64]],
    /// The cells that may change, and those that are on the grid.
    pub stale: Patch,
    pub on_grid: Patch,
    /// Whether `next` already has the rows above `stale`. Only a tile of long-range sums is so slow
    /// that it is stepped a band at a time.
    pub is_resumed: bool,
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Scratch {
    pub words: Vec<u64>,
    pub changed: Vec<u64>,
    pub sums: Vec<u32>,
}

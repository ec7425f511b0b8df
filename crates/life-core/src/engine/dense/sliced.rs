//! Up to 512 small grids of one size, bit-sliced, with dead edges or as plain tori, on one thread.
//!
//! A block has the same cell of every grid, so no lane is idle whatever their size, and stepping
//! needs no shifts. Grid `n` is bit `n / 16` of lane `n % 16`. Each row is a strip, whose next
//! generation overwrites the strip beside it, as in a [folded](super::folded) grid.

use fearless_simd::{Level, Select, SimdBase, SimdMask, dispatch, mask8x32, u8x32, u32x16};

use super::block::{Block, LANES, transpose};
use super::strip::{Strip, as_strip, step_strip};
use crate::engine::Options;
use crate::kernel::{Backend, Circuit, Job, Kernel};
use crate::model::{Error, Rule};

/// Cells come and go in pieces of this many, which are one word of a grid.
const PIECE: usize = 32;

pub(crate) struct SlicedGrids {
    kernel: Kernel,
    cells: Blocks,
    /// The cells on their way in or out: for each bit, a block of words for each piece.
    words: Vec<Block>,
    /// The states of the grids that share a bit, and room for a last piece that is not whole.
    states: Vec<u8>,
    grids: usize,
}

struct Blocks {
    blocks: Vec<Block>,
    width: usize,
    height: usize,
    wraps: bool,
    /// The strip of the top row, which is 1 in even generations and 2 in odd ones.
    first_strip: usize,
}

impl SlicedGrids {
    pub const MOST_GRIDS: usize = LANES * u32::BITS as usize;

    /// About the memory that it takes.
    pub fn bytes([width, height]: [usize; 2]) -> usize {
        3 * size_of::<Block>() * (width + 3) * (height + 3)
    }

    /// `rule` must be plain.
    pub fn new(
        [width, height]: [usize; 2],
        wraps: bool,
        rule: &Rule,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut cells = Blocks {
            blocks: Vec::new(),
            width,
            height,
            wraps,
            first_strip: 1,
        };
        cells.blocks = vec![Block::default(); cells.strip_length() * (height + 3)];
        let tables = rule.tables().map(|table| table.transposed());
        Ok(Self {
            kernel: Kernel::new(tables, options.instructions)?,
            cells,
            words: vec![Block::default(); (width * height).next_multiple_of(PIECE)],
            states: vec![0; LANES * width * height + PIECE],
            grids: 0,
        })
    }

    /// Starts again at generation 0, with these grids. A cell is live unless it has `background`.
    pub fn load(&mut self, states: &[u8], background: u8) {
        let cells = self.cells.width * self.cells.height;
        let pieces = cells.div_ceil(PIECE);
        self.grids = states.len() / cells;
        self.cells.first_strip = 1;
        let mut places = self.cells.places();
        dispatch!(Level::new(), simd => {
            for (grid, states) in states.chunks_exact(cells).enumerate() {
                let (whole, rest) = states.as_chunks::<PIECE>();
                let mut last = [0; PIECE];
                last[..rest.len()].copy_from_slice(rest);
                let words = &mut self.words[grid / LANES * pieces..][..pieces];
                for (block, piece) in words.iter_mut().zip(whole.iter().chain([&last])) {
                    let live = u8x32::load_array_ref(simd, piece).simd_ne(background);
                    block.0[grid % LANES] = live.to_bitmask() as u32;
                }
            }
            for piece in 0..pieces {
                let mut matrix = std::array::from_fn(|bit| self.words[bit * pieces + piece]);
                transpose(&mut matrix);
                for (block, place) in matrix.into_iter().zip(&mut places) {
                    self.cells.blocks[place] = block;
                }
            }
        });
    }

    pub fn advance(&mut self, generations: usize) {
        self.kernel.run(Steps {
            cells: &mut self.cells,
            generations,
        });
    }

    /// Gives the states of all the grids to `take`, a few grids at a time.
    pub fn read(&mut self, background: u8, take: &mut dyn FnMut(&[u8])) {
        let cells = self.cells.width * self.cells.height;
        let pieces = cells.div_ceil(PIECE);
        let bits = self.grids.div_ceil(LANES);
        let mut places = self.cells.places();
        dispatch!(Level::new(), simd => {
            for piece in 0..pieces {
                let mut matrix = [Block::default(); PIECE];
                for (block, place) in matrix.iter_mut().zip(&mut places) {
                    *block = self.cells.blocks[place];
                }
                transpose(&mut matrix);
                for (bit, block) in matrix[..bits].iter().enumerate() {
                    self.words[bit * pieces + piece] = *block;
                }
            }
            let dead = u8x32::splat(simd, background);
            let live = u8x32::splat(simd, 1 - background);
            for (bit, words) in self.words.chunks_exact(pieces).take(bits).enumerate() {
                let lanes = LANES.min(self.grids - bit * LANES);
                for lane in 0..lanes {
                    let room = self.states[lane * cells..].chunks_exact_mut(PIECE);
                    for (piece, block) in room.zip(words) {
                        let is_live = mask8x32::from_bitmask(simd, block.0[lane].into());
                        is_live.select(live, dead).store_slice(piece);
                    }
                }
                take(&self.states[..lanes * cells]);
            }
        });
    }
}

impl Blocks {
    #[inline(always)]
    fn strip_length(&self) -> usize {
        self.width.next_multiple_of(2) + 2
    }

    /// The block of each cell, in reading order.
    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let (width, length) = (self.width, self.strip_length());
        let strips = self.first_strip..self.first_strip + self.height;
        strips.flat_map(move |strip| strip * length + 1..strip * length + 1 + width)
    }
}

struct Steps<'a> {
    cells: &'a mut Blocks,
    generations: usize,
}

impl Job for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Backend, C: Circuit>(self, simd: S, circuits: [&C; 2]) {
        let length = self.cells.strip_length();
        let (width, height) = (self.cells.width, self.cells.height);
        let seen = u32x16::splat(simd, if self.cells.wraps { u32::MAX } else { 0 });
        let blocks = as_strip(&mut self.cells.blocks);
        let strip = |index: usize| &blocks[index * length..][..length];
        let mut first = self.cells.first_strip;
        for row in 0..height {
            close_ends(strip(first + row), width, seen);
        }
        for _ in 0..self.generations {
            let circuit = &C::in_registers(circuits[first - 1]);
            let last = first + height - 1;
            for at in 0..length {
                copy_across(strip(last), at, strip(first - 1), at, seen);
                copy_across(strip(first), at, strip(last + 1), at, seen);
            }
            let moves_up = first == 2;
            for turn in 0..height {
                let row = if moves_up { first + turn } else { last - turn };
                let (above, below) = (strip(row - 1), strip(row + 1));
                let output = if moves_up { above } else { below };
                step_strip(simd, circuit, [above, strip(row), below], output);
                close_ends(output, width, seen);
            }
            first = 3 - first;
        }
        self.cells.first_strip = first;
    }
}

#[inline(always)]
fn close_ends<S: Backend>(row: Strip, width: usize, seen: u32x16<S>) {
    copy_across(row, width, row, 0, seen);
    copy_across(row, 1, row, width + 1, seen);
}

/// Makes a ghost of a block, as it is `seen` across an edge: whole on a torus, and else not at all.
#[inline(always)]
fn copy_across<S: Backend>(source: Strip, from: usize, ghosts: Strip, to: usize, seen: u32x16<S>) {
    let block = u32x16::load_array(seen.simd, source[from].get());
    ghosts[to].set((block & seen).to_array());
}

//! Up to 512 small grids of one size, bit-sliced, with dead edges or as plain tori, on one thread.
//!
//! A block has the same cell of every grid, so no lane is idle whatever their size, and stepping
//! needs no shifts. Grid `n` is bit `n / 16` of lane `n % 16`. Each row is a strip, whose next
//! generation overwrites the strip beside it, as in a [folded](super::folded) grid.

use fearless_simd::{Level, Select, Simd, SimdBase, SimdMask, dispatch, mask8x32, u8x32, u32x16};

use super::lanes::transpose;
use crate::engine::Options;
use crate::kernel::{Ageing, Backend, Block, Job, Kernel, LANES, Loops, Strip, as_strip};
use crate::model::{Error, Rule};

/// Cells come and go in pieces of this many, which are one word of a grid.
const PIECE: usize = 32;

pub(crate) struct SlicedGrids {
    kernel: Kernel,
    cells: Blocks,
    /// The cells on their way in or out: for each bit and piece, a block of words for each plane.
    words: Vec<Block>,
    /// The states of the grids that share a bit, and room for a last piece that is not whole.
    states: Vec<u8>,
    grids: usize,
}

struct Blocks {
    /// One plane after another.
    blocks: Vec<Block>,
    ageing: Ageing,
    width: usize,
    height: usize,
    wraps: bool,
    /// The strip of the top row, which is 1 in even generations and 2 in odd ones.
    first_strip: usize,
}

impl SlicedGrids {
    pub const MOST_GRIDS: usize = LANES * u32::BITS as usize;

    /// About the memory that it takes.
    pub fn bytes([width, height]: [usize; 2], ageing: Ageing) -> usize {
        (1 + 2 * ageing.planes()) * size_of::<Block>() * (width + 3) * (height + 3)
    }

    /// `ageing` is that of `rule`.
    pub fn new(
        [width, height]: [usize; 2],
        wraps: bool,
        rule: &Rule,
        ageing: Ageing,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut cells = Blocks {
            blocks: Vec::new(),
            ageing,
            width,
            height,
            wraps,
            first_strip: 1,
        };
        cells.blocks = vec![Block::default(); cells.plane_length() * ageing.planes()];
        let tables = rule.tables().map(|table| table.transposed());
        Ok(Self {
            kernel: Kernel::new(tables, options.instructions)?,
            cells,
            words: vec![
                Block::default();
                (width * height).next_multiple_of(PIECE) * ageing.planes()
            ],
            states: vec![0; LANES * width * height + PIECE],
            grids: 0,
        })
    }

    /// Starts again at generation 0, with these grids. A cell is empty if it has `background`.
    pub fn load(&mut self, states: &[u8], background: u8) {
        let cells = self.cells.width * self.cells.height;
        let (ageing, planes) = (self.cells.ageing, self.cells.ageing.planes());
        let per_bit = cells.div_ceil(PIECE) * planes;
        self.grids = states.len() / cells;
        self.cells.first_strip = 1;
        dispatch!(Level::new(), simd => {
            for (grid, states) in states.chunks_exact(cells).enumerate() {
                let (whole, rest) = states.as_chunks::<PIECE>();
                let mut last = [0; PIECE];
                last[..rest.len()].copy_from_slice(rest);
                let words = self.words[grid / LANES * per_bit..][..per_bit].chunks_mut(planes);
                for (words, piece) in words.zip(whole.iter().chain([&last])) {
                    let piece = u8x32::load_array_ref(simd, piece);
                    split_piece(piece, background, ageing, words, grid % LANES);
                }
            }
            for plane in 0..planes {
                let mut places = self.cells.places(plane);
                for piece in (plane..per_bit).step_by(planes) {
                    let mut matrix = std::array::from_fn(|bit| self.words[bit * per_bit + piece]);
                    transpose(&mut matrix);
                    for (block, place) in matrix.into_iter().zip(&mut places) {
                        self.cells.blocks[place] = block;
                    }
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
        let planes = self.cells.ageing.planes();
        let per_bit = cells.div_ceil(PIECE) * planes;
        let bits = self.grids.div_ceil(LANES);
        dispatch!(Level::new(), simd => {
            for plane in 0..planes {
                let mut places = self.cells.places(plane);
                for piece in (plane..per_bit).step_by(planes) {
                    let mut matrix = [Block::default(); PIECE];
                    for (block, place) in matrix.iter_mut().zip(&mut places) {
                        *block = self.cells.blocks[place];
                    }
                    transpose(&mut matrix);
                    for (bit, block) in matrix[..bits].iter().enumerate() {
                        self.words[bit * per_bit + piece] = *block;
                    }
                }
            }
            for (bit, words) in self.words.chunks_exact(per_bit).take(bits).enumerate() {
                let lanes = LANES.min(self.grids - bit * LANES);
                for lane in 0..lanes {
                    let states = &mut self.states[lane * cells..];
                    // Two states get a loop of their own, which is twice as fast.
                    match planes {
                        1 => join_grid(simd, words, 1, lane, background, states),
                        _ => join_grid(simd, words, planes, lane, background, states),
                    }
                }
                take(&self.states[..lanes * cells]);
            }
        });
    }
}

/// Puts each plane of a piece in one lane of its block of `words`.
#[inline(always)]
fn split_piece<S: Simd>(
    states: u8x32<S>,
    background: u8,
    ageing: Ageing,
    words: &mut [Block],
    lane: usize,
) {
    let occupied = states.simd_ne(background).to_bitmask() as u32;
    let mut live = occupied;
    for (mark, block) in words[1..].iter_mut().enumerate() {
        let has_mark = ((states - 1) & (1u8 << mark)).simd_ne(0);
        block.0[lane] = has_mark.to_bitmask() as u32 & occupied;
        if mark < ageing.marks_of_the_dead() {
            live &= !block.0[lane];
        }
    }
    words[0].0[lane] = live;
}

/// Writes the `states` of the grid in one lane of `words`.
#[inline(always)]
fn join_grid<S: Simd>(
    simd: S,
    words: &[Block],
    planes: usize,
    lane: usize,
    background: u8,
    states: &mut [u8],
) {
    let pieces = states.chunks_exact_mut(PIECE);
    for (piece, words) in pieces.zip(words.chunks_exact(planes)) {
        join_piece(simd, words, lane, background).store_slice(piece);
    }
}

/// The reverse of [`split_piece`].
#[inline(always)]
fn join_piece<S: Simd>(simd: S, words: &[Block], lane: usize, background: u8) -> u8x32<S> {
    let mut occupied = words[0].0[lane];
    let mut states = u8x32::splat(simd, 1 - background);
    for (mark, block) in words[1..].iter().enumerate() {
        occupied |= block.0[lane];
        let has_mark = mask8x32::from_bitmask(simd, block.0[lane].into());
        states = has_mark.select(states + (1u8 << mark), states);
    }
    mask8x32::from_bitmask(simd, occupied.into()).select(states, u8x32::splat(simd, background))
}

impl Blocks {
    #[inline(always)]
    fn strip_length(&self) -> usize {
        self.width.next_multiple_of(2) + 2
    }

    #[inline(always)]
    fn plane_length(&self) -> usize {
        self.strip_length() * (self.height + 3)
    }

    /// The block of each cell of a plane, in reading order.
    fn places(&self, plane: usize) -> impl Iterator<Item = usize> + use<> {
        let (width, length) = (self.width, self.strip_length());
        let first = plane * (self.height + 3) + self.first_strip;
        let strips = first..first + self.height;
        strips.flat_map(move |strip| strip * length + 1..strip * length + 1 + width)
    }
}

struct Steps<'a> {
    cells: &'a mut Blocks,
    generations: usize,
}

impl Job for Steps<'_> {
    fn blocks(&self) -> usize {
        self.cells.plane_length() * self.generations
    }

    #[inline(always)]
    fn run<S: Backend, L: Loops>(self, simd: S, loops: [&L; 2]) {
        let length = self.cells.strip_length();
        let (width, height) = (self.cells.width, self.cells.height);
        let seen = u32x16::splat(simd, if self.cells.wraps { u32::MAX } else { 0 });
        let (ageing, plane) = (self.cells.ageing, self.cells.plane_length());
        let blocks = as_strip(&mut self.cells.blocks);
        let strip = |index: usize| &blocks[index * length..][..length];
        let mut first = self.cells.first_strip;
        for row in 0..height {
            close_ends(strip(first + row), width, seen);
        }
        for _ in 0..self.generations {
            let loops = L::in_registers(loops[first - 1]);
            let last = first + height - 1;
            for at in 0..length {
                copy_across(strip(last), at, strip(first - 1), at, seen);
                copy_across(strip(first), at, strip(last + 1), at, seen);
            }
            let moves_up = first == 2;
            for turn in 0..height {
                let row = if moves_up { first + turn } else { last - turn };
                let (above, below) = (strip(row - 1), strip(row + 1));
                let output = if moves_up { row - 1 } else { row + 1 };
                loops.step_strip(simd, [above, strip(row), below], strip(output));
                let cells = [&blocks[row * length + 1..], &blocks[output * length + 1..]];
                ageing.finish(simd, cells, width, plane);
                close_ends(strip(output), width, seen);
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

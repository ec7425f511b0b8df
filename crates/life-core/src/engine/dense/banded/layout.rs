//! Where the cells of a row lie in its vectors.
//!
//! A row is `length` blocks of 512 bits. Column `x` is slot `x / length` of block `x % length`, so
//! the cells beside a cell are in the same slot of the blocks beside it, and stepping needs no
//! shifts. Slot `s` is bit `s / 16` of word `s % 16`.
//!
//! A ghost block at each end continues this: the first is the last real block moved one slot up,
//! and the last is the first real block moved one slot down. Columns -1 and `width` are ghost cells
//! that hold whatever lies beyond the grid's edge. Columns past `width` hold garbage that can never
//! cross the ghost cell.

use fearless_simd::{SimdBase, u32x16};

use crate::engine::dense::lanes::transpose;
use crate::engine::rows;
use crate::kernel::{Backend, Block};

/// Where one cell is in a row that has its ghost blocks.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    block: usize,
    word: usize,
    bit: u32,
}

impl Spot {
    #[inline(always)]
    pub fn get(self, row: &[Block]) -> bool {
        row[self.block].0[self.word % 16] >> self.bit & 1 == 1
    }

    #[inline(always)]
    pub fn set(self, row: &mut [Block], alive: bool) {
        let word = &mut row[self.block].0[self.word % 16];
        *word = *word & !(1 << self.bit) | u32::from(alive) << self.bit;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub width: usize,
    length: usize,
    first: Spot,
    last: Spot,
    /// The slots that have cells: in the blocks up to that of the last cell, and in those after it.
    masks: [Block; 2],
}

impl Layout {
    pub fn new(width: usize) -> Self {
        let length = width.div_ceil(512);
        let slots = |count: usize| {
            Block(std::array::from_fn(|word| {
                ((1u64 << ((count + 15 - word) / 16)) - 1) as u32
            }))
        };
        let count = width.div_ceil(length);
        Self {
            width,
            length,
            masks: [slots(count), slots(count - 1)],
            first: spot(0, length),
            last: spot(width - 1, length),
        }
    }

    /// The blocks in one plane of a row, with the ghosts.
    pub fn stride(&self) -> usize {
        self.length + 2
    }

    /// Brings the ghost blocks and cells of `row` up to date, for joined or for dead edges.
    #[inline(always)]
    pub fn close<S: Backend>(&self, simd: S, row: &mut [Block], wraps: bool) {
        let (west, east) = (wraps & self.last.get(row), wraps & self.first.get(row));
        let (first, last) = (
            u32x16::load_array_ref(simd, &row[1].0),
            u32x16::load_array_ref(simd, &row[self.length].0),
        );
        // The word that goes round the end moves by one bit too.
        let round_the_end = u32x16::from_fn(simd, |word| u32::from(word == 0));
        (last.rotate_elements_right::<1>() << round_the_end).store_array(&mut row[0].0);
        (first >> round_the_end)
            .rotate_elements_left::<1>()
            .store_array(&mut row[self.length + 1].0);
        self.set_ghosts(row, [west, east]);
    }

    /// Sets columns -1 and `width`.
    #[inline(always)]
    pub fn set_ghosts(&self, row: &mut [Block], [west, east]: [bool; 2]) {
        Spot {
            block: 0,
            word: 0,
            bit: 0,
        }
        .set(row, west);
        Spot {
            block: self.last.block + 1,
            ..self.last
        }
        .set(row, east);
    }

    pub fn spot(&self, column: usize) -> Spot {
        spot(column, self.length)
    }

    /// The real blocks of `row`, without the ghost cell and the garbage.
    pub fn cells<'a>(&'a self, row: &'a [Block]) -> impl Iterator<Item = [u32; 16]> {
        self.masked(row)
            .map(|(block, mask)| std::array::from_fn(|word| block.0[word] & mask.0[word]))
    }

    /// The real blocks of `row`, each with the mask of its cells.
    #[inline(always)]
    pub fn masked<'a>(&'a self, row: &'a [Block]) -> impl Iterator<Item = (&'a Block, &'a Block)> {
        let blocks = row[1..=self.length].iter().enumerate();
        blocks.map(|(index, block)| (block, &self.masks[usize::from(index >= self.last.block)]))
    }

    /// Fills the real blocks of `row` from `bits`, which has column `x` in bit `x % 32` of word
    /// `x / 32`.
    pub fn scatter(&self, bits: &[u32], row: &mut [Block]) {
        for (piece, blocks) in row[1..=self.length].chunks_mut(32).enumerate() {
            let mut matrix = [Block::default(); 32];
            for (slot, x) in (32 * piece..self.width).step_by(self.length).enumerate() {
                matrix[slot / 16].0[slot % 16] = rows::word_at(bits, x);
            }
            transpose(&mut matrix);
            blocks.copy_from_slice(&matrix[..blocks.len()]);
        }
    }

    /// The reverse of [`Self::scatter`].
    pub fn gather(&self, row: &[Block], bits: &mut [u32]) {
        bits.fill(0);
        let mut cells = self.cells(row);
        for piece in 0..self.length.div_ceil(32) {
            let mut matrix = std::array::from_fn(|_| Block(cells.next().unwrap_or_default()));
            transpose(&mut matrix);
            for (slot, x) in (32 * piece..self.width).step_by(self.length).enumerate() {
                rows::add_word_at(bits, x, matrix[slot / 16].0[slot % 16]);
            }
        }
    }

    /// The words that [`Self::scatter`] and [`Self::gather`] need.
    pub fn words(&self) -> usize {
        rows::words_for(self.width)
    }
}

fn spot(x: usize, length: usize) -> Spot {
    let slot = x / length;
    Spot {
        block: x % length + 1,
        word: slot % 16,
        bit: (slot / 16) as u32,
    }
}

//! Cells as bytes: their way to and from bits, and a tree whose leaves are bytes.
//!
//! A *byte tree* is a [`Tree`] whose leaf is 4×4 states, one row in each of its first four words.
//! So a square of some level has as many cells as a square of bits that is [`BYTE_LEVELS`] lower,
//! and its coordinates count eighths of a cell.

use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Quad, Tree};

pub(crate) const BYTE_LEVELS: u8 = 3;
const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;

/// The states of 32×32 cells.
pub(crate) type Block = [[u8; 32]; 32];

/// Bit number `bit` of each of up to 64 bytes, which come in eights.
#[inline]
fn gather_bit(bytes: &[u8], bit: usize) -> u64 {
    let eights = bytes.as_chunks().0.iter().enumerate();
    eights.fold(0, |bits, (index, &eight)| {
        let ones = u64::from_le_bytes(eight) >> bit & LOWEST_BITS;
        bits | (ones.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index)
    })
}

/// Adds 2^`bit` to each byte that has a 1 in `bits`. The bytes come in eights, and must not
/// overflow.
#[inline]
pub(crate) fn scatter_bit(bytes: &mut [u8], bit: usize, bits: u64) {
    for (eight, byte) in bytes.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
        let own_bits = (u64::from(byte) * LOWEST_BITS) & 0x8040_2010_0804_0201;
        let ones = (own_bits + 0x7f * LOWEST_BITS) >> 7 & LOWEST_BITS;
        *eight = (u64::from_le_bytes(*eight) + (ones << bit)).to_le_bytes();
    }
}

/// The live cells of `block`, and then each bit of their states less one.
pub(crate) fn planes_of(block: &Block) -> [Leaf; 9] {
    let mut planes = [[0; 32]; 9];
    for (y, row) in block.iter().enumerate().filter(|&(_, row)| *row != [0; 32]) {
        planes[0][y] = gather_bit(&row.map(|state| state.min(1)), 0) as u32;
        let less_one = row.map(|state| state.saturating_sub(1));
        let used = less_one.iter().fold(0, |all, state| all | state);
        for bit in 0..(u8::BITS - used.leading_zeros()) as usize {
            planes[bit + 1][y] = gather_bit(&less_one, bit) as u32;
        }
    }
    planes
}

/// The reverse of [`planes_of`]. The highest planes may be left out, if they are empty.
pub(crate) fn block_of(planes: impl Iterator<Item = Leaf>) -> Block {
    let mut block = Block::default();
    for (plane, rows) in planes.enumerate().filter(|(_, rows)| *rows != [0; 32]) {
        for (states, bits) in block.iter_mut().zip(rows) {
            scatter_bit(states, plane.saturating_sub(1), bits.into());
        }
    }
    block
}

/// The leaf of a byte tree that has these rows.
#[inline]
pub(crate) fn byte_leaf(row: impl Fn(usize) -> u32) -> Leaf {
    std::array::from_fn(|y| if y < 4 { row(y) } else { 0 })
}

impl Tree {
    /// Stores the square of `level` that starts at (`x`, `y`) of `block`.
    pub fn store_bytes(&mut self, level: u8, block: &Block, [x, y]: [usize; 2]) -> Id {
        let side = 1 << (level - BYTE_LEVELS);
        if block[y..y + side]
            .iter()
            .all(|row| row[x..x + side].iter().all(|&state| state == 0))
        {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self.leaf(&byte_leaf(|row| {
                u32::from_le_bytes(block[y + row].as_chunks().0[x / 4])
            }));
        }
        let quad = std::array::from_fn(|index| {
            self.store_bytes(
                level - 1,
                block,
                [x + index % 2 * side / 2, y + index / 2 * side / 2],
            )
        });
        self.node(level, quad)
    }

    /// Draws a square at (`x`, `y`) of a blank `block`.
    pub fn draw_bytes(&self, level: u8, id: Id, block: &mut Block, [x, y]: [usize; 2]) {
        if id == EMPTY {
            return;
        }
        if level == LEAF_LEVEL {
            for (row, word) in block[y..y + 4].iter_mut().zip(self.rows(id)) {
                row[x..x + 4].copy_from_slice(&word.to_le_bytes());
            }
            return;
        }
        let half = 1 << (level - BYTE_LEVELS - 1);
        for (index, child) in self.children(level, id).into_iter().enumerate() {
            self.draw_bytes(
                level - 1,
                child,
                block,
                [x + index % 2 * half, y + index / 2 * half],
            );
        }
    }

    /// The 8×8 states of four leaves, row by row.
    #[inline]
    pub fn bytes_of(&self, quad: Quad) -> [u8; 64] {
        let leaves = quad.map(|id| self.rows(id));
        let words: [[u8; 4]; 16] =
            std::array::from_fn(|at| leaves[at / 8 * 2 + at % 2][at / 2 % 4].to_le_bytes());
        bytemuck::cast(words)
    }
}

/// The leaf in the middle of 8×8 states.
#[inline]
pub(crate) fn middle_of(bytes: &[u8; 64]) -> Leaf {
    byte_leaf(|row| u32::from_le_bytes(std::array::from_fn(|x| bytes[8 * (row + 2) + 2 + x])))
}

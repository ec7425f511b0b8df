//! Tiles of bit planes, for rules whose cells live, and then may take some generations to die.
//!
//! The first plane has the cells in state 1. The others are a counter that has the state less one
//! of a cell that is dying. A plane is cut into strips that are one word wide, so that a vector
//! holds the same columns of several rows.

use std::array::from_fn;
use std::iter::once;

use fearless_simd::{Simd, SimdBase};

use super::patch::Patch;
use super::tile_rule::{Scratch, TileRule, Visit};
use crate::model::tree::bytes::{Block, block_of, planes_of};

/// The columns of a strip.
pub(super) const STRIP: usize = 64;

pub(super) trait PlaneRule: Send + Sync {
    /// A multiple of [`STRIP`].
    fn side(&self) -> usize;
    /// About the nanoseconds that one strip of 64 rows takes, without the counter.
    fn cost(&self) -> usize;
    /// As [`TileRule::step`].
    fn step(
        &self,
        counter: Counter,
        visit: &Visit,
        next: &mut [u64],
        scratch: &mut Scratch,
    ) -> Option<Patch>;
}

#[derive(Clone, Copy)]
pub(super) struct Counter {
    /// Its value in the last state.
    last: u8,
    bits: usize,
}

impl Counter {
    /// Gives `next` a vector of words from `at` in each plane, and returns the cells that changed.
    /// `lives` has the cells that are in state 1 next, unless they are dying.
    #[inline(always)]
    pub fn age<S: Simd>(
        self,
        lives: S::u64s,
        simd: S,
        tile: &[u64],
        next: &mut [u64],
        at: usize,
        plane_words: usize,
    ) -> S::u64s {
        let (lanes, none) = (S::u64s::LEN, S::u64s::splat(simd, 0));
        let was_alive = S::u64s::from_slice(simd, &tile[at..][..lanes]);
        let (mut dying, mut is_last) = (none, !none);
        for bit in 0..self.bits {
            let count = S::u64s::from_slice(simd, &tile[plane_words * (bit + 1) + at..][..lanes]);
            dying |= count;
            is_last &= count ^ u64::from(self.last >> bit & 1).wrapping_sub(1);
        }
        let alive = lives & !dying;
        alive.store_slice(&mut next[at..][..lanes]);

        let mut carry = dying | was_alive & !lives;
        for bit in 0..self.bits {
            let at = plane_words * (bit + 1) + at;
            let count = S::u64s::from_slice(simd, &tile[at..][..lanes]);
            ((count ^ carry) & !is_last).store_slice(&mut next[at..][..lanes]);
            carry &= count;
        }
        dying | was_alive ^ alive
    }
}

pub(super) struct PlaneTiles<R> {
    rule: R,
    counter: Counter,
}

impl<R: PlaneRule> PlaneTiles<R> {
    pub fn new(rule: R, states: u16) -> Self {
        let last = (states - 2) as u8;
        let bits = (u8::BITS - last.leading_zeros()) as usize;
        Self {
            rule,
            counter: Counter { last, bits },
        }
    }

    fn plane_words(&self) -> usize {
        self.side().pow(2) / STRIP
    }

    /// The cells of a word that are in any state but 0.
    fn occupied(&self, tile: &[u64], at: usize) -> u64 {
        let planes = tile[at..].iter().step_by(self.plane_words());
        planes.fold(0, |all, bits| all | bits)
    }
}

impl<R: PlaneRule> TileRule for PlaneTiles<R> {
    fn side(&self) -> usize {
        self.rule.side()
    }

    fn words(&self) -> usize {
        self.plane_words() * (1 + self.counter.bits)
    }

    fn cost(&self) -> usize {
        (self.rule.cost() + 20 * self.counter.bits).saturating_mul(self.plane_words() / 64)
    }

    fn write_block(&self, tile: &mut [u64], [left, top]: [usize; 2], block: &Block) {
        let first = left / STRIP * self.side() + top;
        let [occupied, counter @ ..] = planes_of(block);
        let alive = from_fn(|y| counter.iter().fold(occupied[y], |row, bit| row & !bit[y]));
        let planes = once(alive).chain(counter);
        for (words, rows) in tile.chunks_mut(self.plane_words()).zip(planes) {
            for (word, row) in words[first..].iter_mut().zip(rows) {
                *word |= u64::from(row) << (left % STRIP);
            }
        }
    }

    fn read_block(&self, tile: &[u64], [left, top]: [usize; 2]) -> Block {
        let first = left / STRIP * self.side() + top;
        let row_in = |word: u64| (word >> (left % STRIP)) as u32;
        let occupied = from_fn(|y| row_in(self.occupied(tile, first + y)));
        let counter = tile.chunks(self.plane_words()).skip(1);
        let counter = counter.map(|words| from_fn(|y| row_in(words[first + y])));
        block_of(once(occupied).chain(counter))
    }

    fn extent(&self, tile: &[u64]) -> (u64, Option<Patch>) {
        let (mut cells, mut bounds) = (0, None);
        for start in (0..self.plane_words()).step_by(64) {
            let rows: [u64; 64] = from_fn(|y| self.occupied(tile, start + y));
            cells += u64::from(rows.iter().map(|row| row.count_ones()).sum::<u32>());
            if let Some(found) = box_around(&rows, start / self.side(), start % self.side()) {
                bounds = Some(found.joined(bounds));
            }
        }
        (cells, bounds)
    }

    fn step(&self, visit: &Visit, next: &mut [u64], scratch: &mut Scratch) -> Option<Patch> {
        self.rule.step(self.counter, visit, next, scratch)
    }
}

/// The box around the bits of `rows`, which are those of strip number `strip` from row `top` on.
#[inline(always)]
pub(super) fn box_around(rows: &[u64], strip: usize, top: usize) -> Option<Patch> {
    let first = rows.iter().position(|&row| row != 0)?;
    let last = rows.iter().rposition(|&row| row != 0)?;
    let columns = rows.iter().fold(0, |all, row| all | row);
    let columns = columns.trailing_zeros() as usize..columns.ilog2() as usize + 1;
    Some(Patch::new(columns, first..last + 1).shifted((strip * STRIP) as i32, top as i32))
}

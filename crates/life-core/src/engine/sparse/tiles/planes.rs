//! Tiles of bit planes, for rules whose cells live, and then may take some generations to die.
//!
//! The planes are those of [`Ageing`], and each is cut into [strips](super::strips).

use std::array::from_fn;
use std::iter::once;

use super::patch::Patch;
use super::strips::{STRIP, box_around};
use super::tile_rule::{Scratch, TileRule, Visit};
use crate::kernel::Ageing;
use crate::model::tree::bytes::{Block, block_of, planes_of};

pub(super) trait PlaneRule: Send + Sync {
    /// A multiple of [`STRIP`].
    fn side(&self) -> usize;
    /// About the nanoseconds that one strip of 64 rows takes, without the marks.
    fn cost(&self) -> usize;
    /// As [`TileRule::step`].
    fn step(
        &self,
        ageing: Ageing,
        visit: &Visit,
        next: &mut [u64],
        scratch: &mut Scratch,
    ) -> Option<Patch>;
}

pub(super) struct PlaneTiles<R> {
    rule: R,
    ageing: Ageing,
}

impl<R: PlaneRule> PlaneTiles<R> {
    pub fn new(rule: R, states: u16) -> Self {
        let ageing = Ageing::decay(states);
        Self { rule, ageing }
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
        self.plane_words() * self.ageing.planes()
    }

    fn cost(&self) -> usize {
        (self.rule.cost() + 20 * self.ageing.marks()).saturating_mul(self.plane_words() / 64)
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
        self.rule.step(self.ageing, visit, next, scratch)
    }
}

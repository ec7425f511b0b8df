//! The memo of one level, one number of generations and one parity: from a square's four quarters
//! to its middle, that much later.
//!
//! It is a hash table of [`Bucket`]s. A key's *home* is the bucket that its hash picks, and a full
//! bucket spills into the next of its *block*. No key leaves its block, so any run of blocks is a
//! *shard* that one thread can own. [`batch`] looks keys up, and [`moving`] goes to a new table.

mod batch;
mod bucket;
mod moving;
mod shard;

use std::hash::BuildHasher;
use std::ops::Range;

pub(super) use batch::Pending;
use bucket::{Bucket, SLOTS};
pub(super) use bucket::{Entry, Epoch};
use foldhash::quality::RandomState;
use moving::OldTable;
pub(super) use shard::MOST_KEYS;

use crate::model::tree::{Pages, Quad};

const FEWEST_BUCKETS: usize = 4;
/// A table is part of one block, or whole blocks. One that is three quarters full is 16 standard
/// deviations from having a full block.
const BUCKETS_IN_A_BLOCK: usize = 1 << 10;
/// The buckets that a thread goes through at a time, between which the engine may stop.
const BUCKETS_IN_A_PIECE: usize = 1 << 14;

pub(super) struct Memo {
    buckets: Pages<Bucket>,
    len: usize,
    /// Under some seeds, foldhash's quicker hasher crowds regular keys into one block.
    hasher: RandomState,
    /// While there is one, nothing can be looked up.
    old: Option<OldTable>,
}

impl Memo {
    pub fn new() -> Self {
        Self {
            buckets: Pages::zeroed(FEWEST_BUCKETS),
            len: 0,
            hasher: RandomState::default(),
            old: None,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// An old table is left out, since room was set aside for it.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// The size of the new table that `more` entries would need, if they need one. It is held
    /// beside the old.
    pub fn bytes_to_add(&self, more: usize) -> usize {
        if self.has_room_for(more) {
            0
        } else {
            self.buckets_to_add(more) * size_of::<Bucket>()
        }
    }

    /// The table doubles, so that each of its blocks goes to whole blocks of the next.
    fn buckets_to_add(&self, more: usize) -> usize {
        let mut buckets = 2 * self.buckets.len();
        while !holds(buckets, self.len + more) {
            buckets *= 2;
        }
        in_whole_blocks(buckets)
    }

    #[inline]
    pub fn has_room_for(&self, more: usize) -> bool {
        holds(self.buckets.len(), self.len + more)
    }

    /// The buckets, in pieces.
    pub fn pieces(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        pieces_of(0..self.buckets.len())
    }

    pub fn entries_in(&self, piece: Range<usize>) -> impl Iterator<Item = Entry> {
        self.buckets[piece].iter().flat_map(Bucket::entries)
    }
}

fn pieces_of(buckets: Range<usize>) -> impl ExactSizeIterator<Item = Range<usize>> {
    let end = buckets.end;
    buckets
        .step_by(BUCKETS_IN_A_PIECE)
        .map(move |start| start..end.min(start + BUCKETS_IN_A_PIECE))
}

/// A table may be three quarters full.
#[inline]
fn holds(buckets: usize, entries: usize) -> bool {
    4 * entries <= 3 * SLOTS * buckets
}

/// Enough buckets for `entries` to double.
fn buckets_for(entries: usize) -> usize {
    in_whole_blocks((2 * entries * 4 / (3 * SLOTS)).max(FEWEST_BUCKETS))
}

fn in_whole_blocks(buckets: usize) -> usize {
    match buckets {
        ..=BUCKETS_IN_A_BLOCK => buckets,
        _ => buckets.next_multiple_of(BUCKETS_IN_A_BLOCK),
    }
}

/// The hash is scaled to the table, and not divided by it, so that a higher hash always has a later
/// home.
#[inline(always)]
fn home(hasher: &RandomState, key: Quad, buckets: usize) -> usize {
    let hash = hasher.hash_one(bytemuck::cast::<Quad, u128>(key));
    ((u128::from(hash) * buckets as u128) >> u64::BITS) as usize
}

/// The bucket that a full one spills into.
#[inline(always)]
fn after(bucket: usize, buckets: usize) -> usize {
    let next = bucket + 1;
    if next == buckets || next.is_multiple_of(BUCKETS_IN_A_BLOCK) {
        bucket - bucket % BUCKETS_IN_A_BLOCK
    } else {
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ids are handed out in order, so real keys are as regular as these.
    #[test]
    fn regular_keys_fill_no_block_under_any_seed() {
        let buckets = 4 * BUCKETS_IN_A_BLOCK;
        let entries = 3 * SLOTS * buckets / 4;
        for _ in 0..3000 {
            let hasher = Memo::new().hasher;
            for place in 0..4 {
                let mut blocks = [0; 4];
                for id in 1..=entries as u32 {
                    let mut key = [0; 4];
                    key[place] = id;
                    blocks[home(&hasher, key, buckets) / BUCKETS_IN_A_BLOCK] += 1;
                }
                assert!(
                    blocks.iter().all(|&keys| keys < SLOTS * BUCKETS_IN_A_BLOCK),
                    "{blocks:?}"
                );
            }
        }
    }
}

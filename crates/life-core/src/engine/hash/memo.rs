//! What is known of the future of squares of one level, after one number of generations.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use hashbrown::DefaultHashBuilder;
use prefetch_index::prefetch_index;

use super::bucket::{Bucket, Entry, Epoch, SLOTS};
use crate::engine::set_bits;
use crate::tree::{EMPTY, Id, Pages, Quad};

/// The most quads in a batch.
pub(super) const MOST_ASKED: usize = 512;
/// From here up, a result is no square's id but a place in an [`Open`].
const FIRST_OPEN: Id = Id::MAX - MOST_ASKED as Id;
const FEWEST_BUCKETS: usize = 4;

/// From the four quarters of a square to its middle, some generations on.
///
/// A full bucket spills into the next. Buckets are in the order of their hashes, so growing is one pass.
pub(super) struct Memo {
    buckets: Pages<Bucket>,
    len: usize,
    hasher: DefaultHashBuilder,
}

/// The distinct quads of a batch that a memo did not know.
pub(super) struct Open {
    pub count: usize,
    pub quads: [Quad; MOST_ASKED],
    /// For the asker to fill in.
    pub results: [Id; MOST_ASKED],
    /// The bucket and the slot of each.
    places: [(u32, u8); MOST_ASKED],
}

impl Open {
    pub fn new() -> Self {
        Self {
            count: 0,
            quads: [[EMPTY; 4]; MOST_ASKED],
            results: [EMPTY; MOST_ASKED],
            places: [(0, 0); MOST_ASKED],
        }
    }

    /// Fills in the batch's results that were open.
    #[inline(always)]
    pub fn complete(&self, results: &mut [Id]) {
        for result in results {
            let worked_out = self.results[result.wrapping_sub(FIRST_OPEN) as usize % MOST_ASKED];
            *result = select_unpredictable(*result >= FIRST_OPEN, worked_out, *result);
        }
    }
}

impl Memo {
    pub fn new() -> Self {
        Self { buckets: Pages::zeroed(FEWEST_BUCKETS), len: 0, hasher: DefaultHashBuilder::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// The further bytes that are held for a moment if `more` entries are added.
    pub fn bytes_to_add(&self, more: usize) -> usize {
        if self.has_room_for(more) { 0 } else { buckets_for(self.len + more) * size_of::<Bucket>() }
    }

    fn has_room_for(&self, more: usize) -> bool {
        4 * (self.len + more) <= 3 * SLOTS * self.buckets.len()
    }

    /// Answers what it can of a batch. Each distinct quad that is left is shown to `opened` and gets an entry,
    /// and [`Self::close`] must come before anything else is asked.
    ///
    /// Each stage is a loop of its own, so that the waits for memory of the whole batch overlap.
    #[inline(always)]
    pub fn ask(
        &mut self,
        quads: &[Quad],
        results: &mut [Id],
        open: &mut Open,
        now: Epoch,
        opened: impl Fn(&Quad),
    ) {
        if !self.has_room_for(quads.len()) {
            self.rebuild(self.len, quads.len(), Some);
        }
        let buckets = &mut self.buckets[..];
        // Until it is known, a result holds the bucket to look in.
        for (&quad, result) in quads.iter().zip(&mut *results) {
            let home = home(&self.hasher, quad, buckets.len());
            prefetch_index(&*buckets, home);
            *result = home as Id;
        }
        let mut misses = [0; MOST_ASKED / 64];
        for ((quads, results), misses) in quads.chunks(64).zip(results.chunks_mut(64)).zip(&mut misses) {
            *misses = look_at_home(buckets, quads, results, now);
        }
        open.count = 0;
        for ((quads, results), misses) in quads.chunks(64).zip(results.chunks_mut(64)).zip(misses) {
            for index in set_bits(misses) {
                let quad = quads[index];
                let (at, slot) = locate(buckets, quad, results[index] as usize);
                let mut entry = buckets[at].get(slot);
                if entry.quad != quad {
                    opened(&quad);
                    entry.result = FIRST_OPEN + open.count as Id;
                    (open.quads[open.count], open.places[open.count]) = (quad, (at as u32, slot as u8));
                    open.count += 1;
                }
                buckets[at].set(slot, Entry { quad, used: now, ..entry });
                results[index] = entry.result;
            }
        }
        self.len += open.count;
    }

    /// Stores the results of the first `settled` open entries and withdraws the others.
    #[inline(always)]
    pub fn close(&mut self, open: &Open, settled: usize, now: Epoch) {
        let buckets = &mut self.buckets[..];
        for ((&(at, slot), &quad), &result) in
            open.places[..settled].iter().zip(&open.quads).zip(&open.results)
        {
            buckets[at as usize].set(slot.into(), Entry { quad, result, used: now });
        }
        // These were the last to be added, so no other entry has spilled past them.
        for &(at, slot) in &open.places[settled..open.count] {
            buckets[at as usize].set(slot.into(), Entry::default());
            self.len -= 1;
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.buckets.iter().flat_map(|bucket| (0..bucket.len()).map(|slot| bucket.get(slot)))
    }

    /// Keeps what `rewrite` makes of the entries, which must be `count` of them, with room for `more`.
    #[cold]
    pub fn rebuild(&mut self, count: usize, more: usize, rewrite: impl Fn(Entry) -> Option<Entry>) {
        let mut pages = Pages::zeroed(buckets_for(count + more));
        let buckets = &mut pages[..];
        self.entries().filter_map(rewrite).for_each(|entry| {
            let (at, slot) = locate(buckets, entry.quad, home(&self.hasher, entry.quad, buckets.len()));
            buckets[at].set(slot, entry);
        });
        (self.buckets, self.len) = (pages, count);
    }
}

/// Enough buckets for `entries` to double.
fn buckets_for(entries: usize) -> usize {
    (2 * entries * 4 / (3 * SLOTS)).max(FEWEST_BUCKETS)
}

#[inline(always)]
fn home(hasher: &DefaultHashBuilder, quad: Quad, buckets: usize) -> usize {
    ((u128::from(hasher.hash_one(bytemuck::cast::<_, u128>(quad))) * buckets as u128) >> 64) as usize
}

/// Replaces up to 64 buckets' numbers with the results that they have, and returns a bit for each that has none.
#[inline(always)]
fn look_at_home(buckets: &mut [Bucket], quads: &[Quad], results: &mut [Id], now: Epoch) -> u64 {
    let mut misses = 0;
    for (index, (&quad, result)) in quads.iter().zip(results).enumerate() {
        let home = *result as usize;
        let bucket = &mut buckets[home];
        // Most runs never leave the first epoch, and are spared the writing.
        if now != 0 {
            bucket.mark(bucket.slot_of(quad), now);
        }
        let found = bucket.result_or(quad, FIRST_OPEN);
        let is_miss = found == FIRST_OPEN;
        let next = home + usize::from(is_miss & bucket.is_full());
        prefetch_index(&*buckets, next);
        *result = select_unpredictable(is_miss, *result, found);
        misses |= u64::from(is_miss) << index;
    }
    misses
}

/// The bucket and the slot that have `quad`, or else the first free ones from bucket `at` on.
#[inline(always)]
fn locate(buckets: &[Bucket], quad: Quad, mut at: usize) -> (usize, usize) {
    loop {
        let slot = buckets[at].slot_of(quad).min(buckets[at].len());
        if slot < SLOTS {
            return (at, slot);
        }
        at = if at + 1 == buckets.len() { 0 } else { at + 1 };
    }
}

//! What is known of the future of squares of one level, after one number of generations.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};
use hashbrown::DefaultHashBuilder;
use prefetch_index::prefetch_index;

use crate::tree::{EMPTY, Id, Pages, Quad};

/// The most quads in a batch.
pub(super) const MOST_ASKED: usize = 256;
/// From here up, a result is no square's id but a place in an [`Open`].
const FIRST_OPEN: Id = Id::MAX - MOST_ASKED as Id;
const FEWEST_BUCKETS: usize = 4;

/// When an entry was last used. Later is higher.
pub(super) type Epoch = u8;

/// One cache line, so that a look-up waits for memory once.
///
/// A free entry is all zeros, and so says truly that empty space stays empty.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bucket {
    quads: [u128; 3],
    results: [Id; 3],
    /// The last is written by a look-up that fails, which saves it a branch.
    used: [Epoch; 4],
}

impl Bucket {
    /// The entry that has `quad`, or 3.
    #[inline(always)]
    fn find(&self, quad: u128) -> usize {
        (0..3).fold(3, |found, entry| select_unpredictable(self.quads[entry] == quad, entry, found))
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.quads[2] != 0
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.quads.iter().filter(|&&quad| quad != 0).count()
    }
}

/// The distinct quads of a batch that a memo did not know.
pub(super) struct Open {
    pub count: usize,
    pub quads: [Quad; MOST_ASKED],
    /// For the asker to fill in.
    pub results: [Id; MOST_ASKED],
    /// The bucket and the entry of each.
    places: [(u32, u8); MOST_ASKED],
    /// The places in the batch whose results may be open.
    missed: [u16; MOST_ASKED],
    missed_count: usize,
}

impl Open {
    pub fn new() -> Self {
        let (quads, results) = ([[EMPTY; 4]; MOST_ASKED], [EMPTY; MOST_ASKED]);
        Self {
            count: 0,
            quads,
            results,
            places: [(0, 0); MOST_ASKED],
            missed: [0; MOST_ASKED],
            missed_count: 0,
        }
    }

    /// Fills in the batch's results that were open.
    #[inline(always)]
    pub fn complete(&self, results: &mut [Id]) {
        for &index in &self.missed[..self.missed_count] {
            let result = &mut results[usize::from(index)];
            let worked_out = self.results[result.wrapping_sub(FIRST_OPEN) as usize % MOST_ASKED];
            *result = select_unpredictable(*result >= FIRST_OPEN, worked_out, *result);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub quad: Quad,
    pub result: Id,
    pub used: Epoch,
}

/// From the four quarters of a square to its middle, some generations on.
///
/// A full bucket spills into the next. Buckets are in the order of their hashes, so growing is one pass.
pub(super) struct Memo {
    buckets: Pages<Bucket>,
    len: usize,
    hasher: DefaultHashBuilder,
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
        if self.len + more > self.capacity() { buckets_for(self.len + more) * size_of::<Bucket>() } else { 0 }
    }

    fn capacity(&self) -> usize {
        self.buckets.len() * 9 / 4
    }

    /// Answers what it can of a batch. Each distinct quad that is left gets an entry, which must be settled or
    /// withdrawn before anything else is asked.
    ///
    /// Each stage is a loop of its own, so that the waits for memory of the whole batch overlap.
    #[inline(always)]
    pub fn ask(&mut self, quads: &[Quad], results: &mut [Id], open: &mut Open, now: Epoch) {
        if self.len + quads.len() > self.capacity() {
            self.rebuild(self.len, quads.len(), Some);
        }
        let buckets = &mut self.buckets[..];
        // Until they are known, the results hold where to look.
        for (&quad, result) in quads.iter().zip(&mut *results) {
            let home = home(&self.hasher, bytemuck::cast(quad), buckets.len());
            prefetch_index(&*buckets, home);
            *result = home as Id;
        }
        let mut missed = 0;
        for (index, (&quad, result)) in quads.iter().zip(&mut *results).enumerate() {
            let home = *result as usize;
            let bucket = &mut buckets[home];
            let entry = bucket.find(bytemuck::cast(quad));
            bucket.used[entry] = now;
            *result = select_unpredictable(entry < 3, bucket.results[entry.min(2)], *result);
            let spills = (entry == 3) & bucket.is_full();
            prefetch_index(&*buckets, home + usize::from(spills));
            open.missed[missed % MOST_ASKED] = index as u16;
            missed += usize::from(entry == 3);
        }
        (open.missed_count, open.count) = (missed, 0);
        for &index in &open.missed[..missed] {
            let (quad, result) = (quads[usize::from(index)], &mut results[usize::from(index)]);
            let (at, entry) = locate(buckets, bytemuck::cast(quad), *result as usize);
            let bucket = &mut buckets[at];
            if bucket.quads[entry] == 0 && quad != [EMPTY; 4] {
                (bucket.quads[entry], bucket.results[entry]) =
                    (bytemuck::cast(quad), FIRST_OPEN + open.count as Id);
                (open.quads[open.count], open.places[open.count]) = (quad, (at as u32, entry as u8));
                open.count += 1;
            }
            bucket.used[entry] = now;
            *result = bucket.results[entry];
        }
        self.len += open.count;
    }

    /// Stores the results of the first `settled` open entries and withdraws the others.
    #[inline(always)]
    pub fn close(&mut self, open: &Open, settled: usize, now: Epoch) {
        let buckets = &mut self.buckets[..];
        for (&(at, entry), &result) in open.places[..settled].iter().zip(&open.results) {
            let (bucket, entry) = (&mut buckets[at as usize], usize::from(entry));
            (bucket.results[entry], bucket.used[entry]) = (result, now);
        }
        // These were the last to be added, so no other entry has spilled past them.
        for &(at, entry) in &open.places[settled..open.count] {
            let (bucket, entry) = (&mut buckets[at as usize], usize::from(entry));
            (bucket.quads[entry], bucket.results[entry]) = (0, EMPTY);
            self.len -= 1;
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.buckets.iter().flat_map(|bucket| {
            (0..bucket.len()).map(|entry| Entry {
                quad: bytemuck::cast(bucket.quads[entry]),
                result: bucket.results[entry],
                used: bucket.used[entry],
            })
        })
    }

    /// Keeps what `rewrite` makes of the entries, which must be `count` of them, with room for `more`.
    #[cold]
    pub fn rebuild(&mut self, count: usize, more: usize, rewrite: impl Fn(Entry) -> Option<Entry>) {
        let mut buckets = Pages::zeroed(buckets_for(count + more));
        let slice = &mut buckets[..];
        self.entries().filter_map(rewrite).for_each(|entry| place(slice, &self.hasher, entry));
        (self.buckets, self.len) = (buckets, count);
    }
}

/// Enough buckets for `entries` to double.
fn buckets_for(entries: usize) -> usize {
    (entries * 8 / 9).max(FEWEST_BUCKETS)
}

#[inline(always)]
fn home(hasher: &DefaultHashBuilder, quad: u128, buckets: usize) -> usize {
    ((u128::from(hasher.hash_one(quad)) * buckets as u128) >> 64) as usize
}

/// The bucket and the entry that have `quad`, or else the first free ones from bucket `at` on.
#[inline(always)]
fn locate(buckets: &[Bucket], quad: u128, mut at: usize) -> (usize, usize) {
    loop {
        let entry = buckets[at].find(quad).min(buckets[at].len());
        if entry < 3 {
            return (at, entry);
        }
        at = if at + 1 == buckets.len() { 0 } else { at + 1 };
    }
}

#[inline(always)]
fn place(buckets: &mut [Bucket], hasher: &DefaultHashBuilder, Entry { quad, result, used }: Entry) {
    let quad = bytemuck::cast(quad);
    let (at, entry) = locate(buckets, quad, home(hasher, quad, buckets.len()));
    let bucket = &mut buckets[at];
    (bucket.quads[entry], bucket.results[entry], bucket.used[entry]) = (quad, result, used);
}

//! What is known of the future of squares of one level, after one number of generations.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};
use hashbrown::DefaultHashBuilder;

use crate::tree::{Id, Pages, Quad, prefetch};

/// No square has this id.
pub(super) const UNKNOWN: Id = Id::MAX;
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
    fn take(&mut self, quad: u128, now: Epoch) -> Id {
        let entry = self.find(quad);
        self.used[entry] = now;
        select_unpredictable(entry < 3, self.results[entry.min(2)], UNKNOWN)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.quads.iter().filter(|&&quad| quad != 0).count()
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
        if self.len + more > self.capacity() { buckets_for(self.len) * size_of::<Bucket>() } else { 0 }
    }

    fn capacity(&self) -> usize {
        self.buckets.len() * 9 / 4
    }

    /// The results that are in their own buckets. It has no branches, so all the waits for memory overlap.
    #[inline(always)]
    pub fn glance<const N: usize>(&mut self, quads: &[Quad; N], now: Epoch) -> [Id; N] {
        let buckets = &mut self.buckets[..];
        let quads = quads.map(bytemuck::cast);
        let homes = quads.map(|quad| home(&self.hasher, quad, buckets.len()));
        homes.iter().for_each(|&home| prefetch(&buckets[home]));
        std::array::from_fn(|index| buckets[homes[index]].take(quads[index], now))
    }

    #[inline]
    pub fn get(&mut self, quad: Quad, now: Epoch) -> Id {
        let (buckets, quad) = (&mut self.buckets[..], bytemuck::cast(quad));
        let mut index = home(&self.hasher, quad, buckets.len());
        loop {
            let result = buckets[index].take(quad, now);
            if result != UNKNOWN || buckets[index].quads[2] == 0 {
                return result;
            }
            index = if index + 1 == buckets.len() { 0 } else { index + 1 };
        }
    }

    /// The entry's quad must not be known yet.
    #[inline]
    pub fn insert(&mut self, entry: Entry) {
        if self.len >= self.capacity() {
            self.rebuild(self.len, Some);
        }
        place(&mut self.buckets, &self.hasher, entry);
        self.len += 1;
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

    /// Keeps what `rewrite` makes of the entries, which must be `count` of them.
    #[cold]
    pub fn rebuild(&mut self, count: usize, rewrite: impl Fn(Entry) -> Option<Entry>) {
        let mut buckets = Pages::zeroed(buckets_for(count));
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

#[inline(always)]
fn place(buckets: &mut [Bucket], hasher: &DefaultHashBuilder, Entry { quad, result, used }: Entry) {
    let quad = bytemuck::cast(quad);
    let mut index = home(hasher, quad, buckets.len());
    while buckets[index].quads[2] != 0 {
        index = if index + 1 == buckets.len() { 0 } else { index + 1 };
    }
    let bucket = &mut buckets[index];
    let entry = bucket.len();
    (bucket.quads[entry], bucket.results[entry], bucket.used[entry]) = (quad, result, used);
}

use std::hash::{BuildHasher, Hasher};
use std::hint::select_unpredictable;
use std::ops::Range;

use hashbrown::DefaultHashBuilder;
use prefetch_index::prefetch_index;

use super::pages::Pages;
use super::{EMPTY, Id};
use crate::model::set_bits;

/// What [`HashCons::find_all`] gives for an item that the table does not have.
const UNKNOWN: Id = Id::MAX;
/// The items that are indexed at a time, between which the caller may stop.
const ITEMS_IN_A_PIECE: usize = 1 << 18;
const FEWEST_SLOTS: usize = 8;
const BATCH: usize = 32;
const WORDS_IN_A_CACHE_LINE: usize = 16;

/// Numbers the distinct arrays of `N` words that it is given. All zeros is number 0.
pub(super) struct HashCons<const N: usize> {
    items: Vec<[u32; N]>,
    /// Probed linearly, and a power of two long. A slot has an id in the bits that an index needs,
    /// and part of the item's hash in the rest, so that other items are seldom fetched. 0 is a free
    /// slot.
    slots: Pages<u32>,
    /// The items that have no slot yet. While there are any, items can only be read.
    unindexed: Range<usize>,
    hasher: DefaultHashBuilder,
}

impl<const N: usize> Default for HashCons<N> {
    fn default() -> Self {
        Self {
            items: vec![[0; N]],
            slots: Pages::zeroed(FEWEST_SLOTS),
            unindexed: 0..0,
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<const N: usize> HashCons<N> {
    #[inline]
    pub fn get(&self, id: Id) -> &[u32; N] {
        &self.items[id as usize]
    }

    /// One more than the highest id.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.slots[..])
    }

    #[inline]
    fn hash(&self, item: &[u32; N]) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        item.as_chunks::<4>()
            .0
            .iter()
            .for_each(|&words| hasher.write_u128(bytemuck::cast(words)));
        hasher.finish()
    }

    /// Starts to bring items into the cache.
    #[inline]
    pub fn prefetch(&self, ids: &[Id]) {
        let words = self.items.as_flattened();
        for &id in ids {
            (0..N)
                .step_by(WORDS_IN_A_CACHE_LINE)
                .for_each(|word| prefetch_index(words, N * id as usize + word));
        }
    }

    #[inline]
    pub fn intern(&mut self, item: &[u32; N]) -> Id {
        self.intern_hashed(item, self.hash(item))
    }

    /// Gives the ids of the items that it has. It works in stages, so that the waits for memory
    /// overlap, and only reads, so that threads can share the work.
    #[inline]
    pub fn find_all(&self, items: &[[u32; N]], ids: &mut [Id]) {
        let slots = &self.slots[..];
        let mask = slots.len() - 1;
        for (items, ids) in items.chunks(BATCH).zip(ids.chunks_mut(BATCH)) {
            let mut hashes = [0; BATCH];
            for (hash, item) in hashes.iter_mut().zip(items) {
                *hash = self.hash(item);
                prefetch_index(slots, *hash as usize & mask);
            }
            for &hash in &hashes[..items.len()] {
                let id = slots[hash as usize & mask] ^ tag(hash, mask);
                self.prefetch(&[select_unpredictable(id as usize <= mask, id, EMPTY)]);
            }
            for ((id, item), &hash) in ids.iter_mut().zip(items).zip(&hashes) {
                *id = self.find(item, hash).unwrap_or(UNKNOWN);
            }
        }
    }

    /// Interns the items for which [`Self::find_all`] had no id.
    #[inline]
    pub fn add_unknown(&mut self, items: &[[u32; N]], ids: &mut [Id]) {
        for (items, ids) in items.chunks(BATCH).zip(ids.chunks_mut(BATCH)) {
            let unknown = (0..)
                .zip(&*ids)
                .fold(0, |all, (at, &id)| all | u64::from(id == UNKNOWN) << at);
            let mut hashes = [0; BATCH];
            for at in set_bits(unknown) {
                hashes[at] = self.hash(&items[at]);
                prefetch_index(
                    &self.slots[..],
                    hashes[at] as usize & (self.slots.len() - 1),
                );
            }
            for at in set_bits(unknown) {
                ids[at] = self.intern_hashed(&items[at], hashes[at]);
            }
        }
    }

    /// The id of `item`, or else the free slot that it would take.
    #[inline(always)]
    fn find(&self, item: &[u32; N], hash: u64) -> Result<Id, usize> {
        if are_equal(item, &[0; N]) {
            return Ok(EMPTY);
        }
        let slots = &self.slots[..];
        let mask = slots.len() - 1;
        let (tag, mut index) = (tag(hash, mask), hash as usize & mask);
        while slots[index] != 0 {
            let id = slots[index] ^ tag;
            if id as usize <= mask && are_equal(&self.items[id as usize], item) {
                return Ok(id);
            }
            index = (index + 1) & mask;
        }
        Err(index)
    }

    #[inline]
    fn intern_hashed(&mut self, item: &[u32; N], hash: u64) -> Id {
        self.find(item, hash).unwrap_or_else(|free| {
            let id = Id::try_from(self.items.len()).expect("memory runs out before ids do");
            self.slots[free] = tag(hash, self.slots.len() - 1) | id;
            self.items.push(*item);
            if !self.has_room_for(0) {
                self.begin_index(0);
                while self.index_a_piece() {}
            }
            id
        })
    }

    #[inline]
    pub fn has_room_for(&self, more: usize) -> bool {
        slots_for(self.items.len() + more) <= self.slots.len()
    }

    /// Replaces the slots with empty ones, which are enough for `more` items.
    #[cold]
    pub fn begin_index(&mut self, more: usize) {
        // The old slots go first, so that both are never held at once.
        self.drop_index();
        let slots = slots_for(self.items.len() + more).next_power_of_two();
        self.slots = Pages::zeroed(slots.max(FEWEST_SLOTS));
        self.unindexed = 1..self.items.len();
    }

    /// Returns false if there was nothing left to do.
    pub fn index_a_piece(&mut self) -> bool {
        let Range { start, end } = self.unindexed;
        let end = end.min(start + ITEMS_IN_A_PIECE);
        for first in (start..end).step_by(BATCH) {
            let mask = self.slots.len() - 1;
            let ids = first..end.min(first + BATCH);
            let mut hashes = [0; BATCH];
            for (hash, item) in hashes.iter_mut().zip(&self.items[ids.clone()]) {
                *hash = self.hash(item);
                prefetch_index(&self.slots[..], *hash as usize & mask);
            }
            let slots = &mut self.slots[..];
            for (id, hash) in ids.zip(hashes) {
                let mut index = hash as usize & mask;
                while slots[index] != 0 {
                    index = (index + 1) & mask;
                }
                slots[index] = tag(hash, mask) | id as Id;
            }
        }
        self.unindexed.start = end;
        start < end
    }

    /// Frees the slots. Items can then be changed, but none can be found.
    pub fn drop_index(&mut self) {
        self.slots = Pages::zeroed(0);
        self.unindexed = 0..0;
    }

    pub fn set(&mut self, id: Id, item: [u32; N]) {
        self.items[id as usize] = item;
    }

    /// Frees the items from id `length` on, and begins to index the rest.
    pub fn truncate(&mut self, length: usize) {
        self.items.truncate(length);
        self.items.shrink_to_fit();
        self.begin_index(0);
    }
}

/// `==` would call the C library for a leaf.
#[inline(always)]
fn are_equal<const N: usize>(a: &[u32; N], b: &[u32; N]) -> bool {
    if cfg!(target_family = "wasm") {
        // There, the other form crashes the code generator of Rust 1.96.
        let wide = |words: &[u32; 4]| bytemuck::cast::<_, u128>(*words);
        let mut pairs = a.as_chunks().0.iter().zip(b.as_chunks().0);
        return pairs.all(|(a, b)| wide(a) == wide(b));
    }
    a.iter().zip(b).fold(0, |all, (a, b)| all | a ^ b) == 0
}

fn slots_for(items: usize) -> usize {
    items + items / 2
}

#[inline]
fn tag(hash: u64, mask: usize) -> u32 {
    (hash >> 32) as u32 & !(mask as u32)
}

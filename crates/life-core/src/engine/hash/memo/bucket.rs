//! Three entries of a memo in one cache line, so that a look-up waits for memory once.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable, cast};

use crate::model::tree::{Id, Quad};

pub(super) const SLOTS: usize = 3;

/// When an entry was last used, for forgetting the least recently used. Later is higher.
pub(crate) type Epoch = u8;

/// All zeros is a free slot, and says truly that empty space stays empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub key: Quad,
    pub result: Id,
    pub used: Epoch,
}

/// Slots fill from the first. No method branches on them, since such a branch could not be
/// predicted.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Bucket {
    keys: [u128; SLOTS],
    results: [Id; SLOTS],
    /// The spare one takes the marks of keys that are not here.
    used: [Epoch; SLOTS + 1],
}

impl Bucket {
    /// The slot that has `key`, or else [`SLOTS`].
    #[inline(always)]
    pub fn slot_of(&self, key: Quad) -> usize {
        (0..SLOTS).fold(SLOTS, |found, slot| {
            select_unpredictable(self.keys[slot] == cast::<_, u128>(key), slot, found)
        })
    }

    #[inline(always)]
    pub fn result_or(&self, key: Quad, missing: Id) -> Id {
        let pick = |found, slot: usize| {
            select_unpredictable(
                self.keys[slot] == cast::<_, u128>(key),
                self.results[slot],
                found,
            )
        };
        (0..SLOTS).fold(missing, pick)
    }

    #[inline(always)]
    pub fn mark(&mut self, slot: usize, now: Epoch) {
        self.used[slot] = now;
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Entry {
        Entry {
            key: cast(self.keys[slot]),
            result: self.results[slot],
            used: self.used[slot],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, Entry { key, result, used }: Entry) {
        self.keys[slot] = cast(key);
        self.results[slot] = result;
        self.used[slot] = used;
    }

    #[inline(always)]
    pub fn set_result(&mut self, slot: usize, result: Id, now: Epoch) {
        self.results[slot] = result;
        self.used[slot] = now;
    }

    /// Takes an entry whose key it does not have. It must not be full.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        self.set(self.len(), entry);
    }

    #[inline(always)]
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len()).map(|slot| self.get(slot))
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.keys[SLOTS - 1] != 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.keys.iter().filter(|&&key| key != 0).count()
    }
}

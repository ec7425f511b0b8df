//! What became of windows that keep coming back.
//!
//! A tile sleeps only if its period divides eight. But an oscillator of any period, or a spaceship,
//! shows the same few windows again and again, and looking one up is quicker than stepping it. A
//! window is stored only when its hash is seen a second time, so chaos fills no memory.

use std::num::NonZeroU32;

use fearless_simd::{SimdBase, SimdMask, u32x16};
use prefetch_index::prefetch_index;

use super::windows::Windows;
use crate::kernel::{Backend, Block};

/// A spaceship shows some tens of windows for each tile that it keeps awake.
const SLOTS_FOR_A_TILE: usize = 64;
const SLOTS_FOR_AN_ENTRY: usize = 2;
/// A hash may be in any slot of its bucket.
const SLOTS_IN_A_BUCKET: usize = 8;
const FEWEST_SLOTS: usize = 1 << 12;
const MOST_BYTES: u64 = 16 << 20;
/// The memo is judged after so many rounds, in which a glider comes back to the same windows twice.
const ROUNDS_IN_A_TRIAL: usize = 64;
/// If it found less than one window in so many, it rests.
const MOST_LOOKUPS_FOR_A_HIT: usize = 3;
/// The first rest is at the start, so a short run sets nothing up. Each is twice as long as the last.
const FIRST_REST: usize = 64;
const LONGEST_REST: usize = 1024;

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    /// Where the result in its entry starts, if it has one.
    result: Option<NonZeroU32>,
}

/// One window of the batch that is being looked up.
#[derive(Clone, Copy)]
struct Query {
    hash: u32,
    slot: usize,
    /// Where its result is, or is to go.
    result: Option<usize>,
    is_hit: bool,
}

#[derive(Default)]
pub(super) struct Memo {
    slots: Vec<Slot>,
    /// Each entry is the parts of a window, and then those of its result.
    entries: Vec<Block>,
    parts: usize,
    /// The generations that the entries were stepped, and their parity if the rule cares.
    step: (usize, bool),
    queries: Vec<Query>,
    misses: Vec<usize>,
    rests: u32,
    /// Since the last rest began.
    rounds: usize,
    lookups: usize,
    hits: usize,
}

impl Memo {
    /// Gets ready for a round of so many `tiles`, in at most `memory` bytes. Returns whether the memo
    /// is to be used in it.
    pub fn begin_round(
        &mut self,
        tiles: usize,
        planes: usize,
        step: (usize, bool),
        memory: u64,
    ) -> bool {
        let entry_blocks = 4 * planes;
        let slot_bytes = size_of::<Slot>() + entry_blocks * size_of::<Block>() / SLOTS_FOR_AN_ENTRY;
        let most_slots = memory.min(MOST_BYTES) as usize / slot_bytes;
        // A run that stops often has a short round before each stop, so only a longer step takes over.
        let is_other_step = step != self.step && step.0 <= self.step.0;
        if is_other_step || most_slots < FEWEST_SLOTS || self.is_resting() {
            return false;
        }

        self.parts = 2 * planes;
        let grown = self.slots.len() << u32::from(self.is_full());
        let wanted = grown.max(tiles * SLOTS_FOR_A_TILE);
        let slots = 1 << wanted.clamp(FEWEST_SLOTS, most_slots).ilog2();
        if slots > self.slots.len() || step != self.step || self.is_full() {
            let unused = Slot {
                hash: 0,
                result: None,
            };
            self.slots = vec![unused; slots];
            self.entries.clear();
            self.entries
                .reserve_exact(slots / SLOTS_FOR_AN_ENTRY * entry_blocks);
            self.step = step;
        }
        true
    }

    /// Forgets everything if it has more than `memory` bytes, which the tiles may since have taken.
    pub fn keep_within(&mut self, memory: u64) {
        let bytes = size_of_val(&self.slots[..]) + self.entries.capacity() * size_of::<Block>();
        if bytes as u64 > memory {
            *self = Self::default();
        }
    }

    /// Counts a round, and judges the trial if that was its last.
    fn is_resting(&mut self) -> bool {
        self.rounds += 1;
        let Some(tried) = self.rounds.checked_sub(FIRST_REST << self.rests) else {
            return true;
        };
        if tried > 0 && tried.is_multiple_of(ROUNDS_IN_A_TRIAL) {
            let has_failed = self.lookups > MOST_LOOKUPS_FOR_A_HIT * self.hits;
            (self.lookups, self.hits) = (0, 0);
            if has_failed {
                self.rests += u32::from(FIRST_REST << self.rests < LONGEST_REST);
                self.rounds = 0;
            }
        }
        self.rounds == 0
    }

    /// About how many of so many windows will not be found.
    pub fn misses_among(&self, windows: usize) -> usize {
        match self.hits {
            0 => windows,
            hits => (windows as f64 * (1.0 - hits as f64 / self.lookups as f64)) as usize,
        }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.entries.len() + 2 * self.parts > self.entries.capacity()
    }

    /// It goes over the windows three times, so that their waits for memory overlap.
    #[inline(always)]
    pub fn look_up<S: Backend>(&mut self, simd: S, windows: &Windows) {
        let mut queries = std::mem::take(&mut self.queries);
        queries.clear();
        for window in 0..windows.count() {
            let hash = hash_of(simd, windows, window);
            let slot = (hash >> (u32::BITS - self.slots.len().trailing_zeros())) as usize;
            prefetch_index(&self.slots, slot);
            queries.push(Query {
                hash,
                slot,
                result: None,
                is_hit: false,
            });
        }
        for query in &mut queries {
            query.slot = self.slot_for(query);
            let slot = self.slots[query.slot];
            if let Some(result) = slot.result.filter(|_| slot.hash == query.hash) {
                let result = result.get() as usize;
                (result - self.parts..result + self.parts)
                    .for_each(|block| prefetch_index(&self.entries, block));
                query.result = Some(result);
            }
        }
        self.misses.clear();
        for (window, query) in queries.iter_mut().enumerate() {
            if let Some(result) = query.result.take() {
                query.is_hit = is_equal(
                    simd,
                    &self.entries[result - self.parts..result],
                    windows,
                    window,
                );
                query.result = query.is_hit.then_some(result);
            } else {
                query.result = self.note_miss(query, windows, window);
            }
            if !query.is_hit {
                self.misses.push(window);
            }
        }
        self.lookups += queries.len();
        self.hits += queries.len() - self.misses.len();
        self.queries = queries;
    }

    /// The slot of its bucket that has the query's hash, or else the one that can best be spared.
    #[inline(always)]
    fn slot_for(&self, query: &Query) -> usize {
        let first = query.slot / SLOTS_IN_A_BUCKET * SLOTS_IN_A_BUCKET;
        let bucket = &self.slots[first..][..SLOTS_IN_A_BUCKET];
        let (mut same, mut spare) = (0u8, 0u8);
        for (place, slot) in bucket.iter().enumerate() {
            same |= u8::from(slot.hash == query.hash) << place;
            spare |= u8::from(slot.result.is_none()) << place;
        }
        // Starting from its own place keeps hashes from pushing each other out of the first.
        let own = (query.slot - first) as u32;
        let choices = if same != 0 { same } else { spare };
        first + (own + choices.rotate_right(own).trailing_zeros()) as usize % SLOTS_IN_A_BUCKET
    }

    /// Starts an entry for a window whose hash has been seen before, and gives the place for its
    /// result.
    #[inline(always)]
    fn note_miss(&mut self, query: &Query, windows: &Windows, window: usize) -> Option<usize> {
        let slot = &mut self.slots[query.slot];
        if slot.hash != query.hash {
            if slot.result.is_none() {
                slot.hash = query.hash;
            }
            return None;
        }
        if self.is_full() {
            return None;
        }
        for part in (0..self.parts).chain(0..self.parts) {
            self.entries.push(*windows.part(window, part));
        }
        Some(self.entries.len() - self.parts)
    }

    /// The planes of the result for a window that was looked up, if it was found.
    #[inline(always)]
    pub fn result(&self, window: usize) -> Option<&[[Block; 2]]> {
        let Query { result, is_hit, .. } = self.queries[window];
        let start = result.filter(|_| is_hit)?;
        Some(self.entries[start..][..self.parts].as_chunks().0)
    }

    /// The windows that were not found, in order.
    #[inline(always)]
    pub fn misses(&self) -> impl ExactSizeIterator<Item = usize> {
        self.misses.iter().copied()
    }

    /// Takes the results for the misses. Only now can their entries be found.
    #[inline(always)]
    pub fn remember(&mut self, results: &Windows) {
        for (window, &miss) in self.misses.iter().enumerate() {
            let Query {
                hash,
                slot,
                result: Some(result),
                ..
            } = self.queries[miss]
            else {
                continue;
            };
            for part in 0..self.parts {
                self.entries[result + part] = *results.part(window, part);
            }
            let result = NonZeroU32::new(result as u32);
            self.slots[slot] = Slot { hash, result };
        }
    }
}

#[inline(always)]
fn hash_of<S: Backend>(simd: S, windows: &Windows, window: usize) -> u32 {
    const ODD_FACTORS: [u32; 16] = {
        let mut factors = [0x9e37_79b1u32; 16];
        let mut lane = 1;
        while lane < 16 {
            factors[lane] = factors[lane - 1].wrapping_mul(0x2c92_77b5);
            lane += 1;
        }
        factors
    };
    let mut lanes = u32x16::splat(simd, 0);
    for part in 0..windows.parts() {
        lanes += windows.part(window, part).load(simd);
        // A product moves bits only upward.
        lanes = (lanes ^ lanes >> 15) * u32x16::load_array(simd, ODD_FACTORS);
    }
    let sum = lanes.to_array().into_iter().fold(0, u32::wrapping_add);
    (sum ^ sum >> 15).wrapping_mul(ODD_FACTORS[0])
}

#[inline(always)]
fn is_equal<S: Backend>(simd: S, known: &[Block], windows: &Windows, window: usize) -> bool {
    let mut differences = u32x16::splat(simd, 0);
    for (part, known) in known.iter().enumerate() {
        differences |= known.load(simd) ^ windows.part(window, part).load(simd);
    }
    differences.simd_eq(0).all_true()
}

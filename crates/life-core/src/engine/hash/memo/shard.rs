//! What the owner of some blocks does with its share of a batch.

use std::hint::select_unpredictable;

use prefetch_index::prefetch_index;

use super::after;
use super::bucket::{Bucket, Entry, Epoch, SLOTS};
use crate::model::set_bits;
use crate::model::tree::{Id, Quad};

/// The most keys in a batch.
pub(crate) const MOST_KEYS: usize = 1 << 18;
/// Results from here up are placeholders. Memory runs out long before a square gets so high an id.
pub(super) const FIRST_PLACEHOLDER: Id = Id::MAX - MOST_KEYS as Id;

#[inline(always)]
pub(super) fn placeholder_for(position: u32) -> Id {
    FIRST_PLACEHOLDER + position
}

/// The misses of this many keys are the bits of one word.
const KEYS_IN_A_MASK: usize = u64::BITS as usize;
/// So many keys wait for memory together. Their buckets fit the first-level cache.
const KEYS_IN_A_GROUP: usize = 4 * KEYS_IN_A_MASK;
/// How many entries ahead the cache is warned of a write.
const WRITES_AHEAD: usize = 16;

/// An entry that has a placeholder.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    /// Where its key first came in the batch.
    pub position: u32,
    place: Place,
}

#[derive(Clone, Copy)]
struct Place {
    bucket: u32,
    slot: u8,
}

/// Each of `answers` is its key's home in `buckets`, and becomes its result or a placeholder.
/// `position` gives where a key is in the whole batch, and `on_claim` sees each new entry.
///
/// Each stage is a loop of its own, so that the waits for memory overlap.
#[inline(always)]
pub(super) fn look_up(
    buckets: &mut [Bucket],
    keys: &[Quad],
    answers: &mut [Id],
    now: Epoch,
    position: impl Fn(usize) -> u32,
    mut on_claim: impl FnMut(Quad, Claim),
) {
    for start in (0..keys.len()).step_by(KEYS_IN_A_GROUP) {
        let group = start..keys.len().min(start + KEYS_IN_A_GROUP);
        let (keys, answers) = (&keys[group.clone()], &mut answers[group]);
        for &home in &*answers {
            prefetch_index(&*buckets, home as usize);
        }

        // Most keys are at home.
        let mut masks_of_misses = [0; KEYS_IN_A_GROUP / KEYS_IN_A_MASK];
        let runs = keys
            .chunks(KEYS_IN_A_MASK)
            .zip(answers.chunks_mut(KEYS_IN_A_MASK));
        for ((keys, answers), misses) in runs.zip(&mut masks_of_misses) {
            *misses = look_at_home(buckets, keys, answers, now);
        }

        // The others have spilled, or are new.
        for (first, misses) in (0..).step_by(KEYS_IN_A_MASK).zip(masks_of_misses) {
            for at in set_bits(misses).map(|bit| first + bit) {
                let key = keys[at];
                let place = locate(buckets, key, answers[at] as usize);
                let bucket = &mut buckets[place.bucket as usize];
                let found = bucket.get(place.slot.into());
                // A free slot is all zeros, so the empty key matches it, and rightly gets `EMPTY`.
                let result = if found.key == key {
                    found.result
                } else {
                    let position = position(start + at);
                    on_claim(key, Claim { position, place });
                    placeholder_for(position)
                };
                let entry = Entry {
                    key,
                    result,
                    used: now,
                };
                bucket.set(place.slot.into(), entry);
                answers[at] = result;
            }
        }
    }
}

/// Gives each of `claims` the answer at its position, or removes it if that is a placeholder still.
#[inline(always)]
pub(super) fn settle(buckets: &mut [Bucket], claims: &[Claim], answers: &[Id], now: Epoch) {
    for (at, &Claim { position, place }) in claims.iter().enumerate() {
        if let Some(later) = claims.get(at + WRITES_AHEAD) {
            prefetch_index(&*buckets, later.place.bucket as usize);
        }
        let bucket = &mut buckets[place.bucket as usize];
        match answers[position as usize] {
            // These were the last to be added, so no entry that stays has spilled past them.
            FIRST_PLACEHOLDER.. => bucket.set(place.slot.into(), Entry::default()),
            result => bucket.set_result(place.slot.into(), result, now),
        }
    }
}

/// Each of `answers` is its key's home. It is replaced by the result that is there, or else gets a
/// bit in the mask.
#[inline(always)]
fn look_at_home(buckets: &mut [Bucket], keys: &[Quad], answers: &mut [Id], now: Epoch) -> u64 {
    const MISSING: Id = Id::MAX;
    let mut misses = 0;
    for (at, (&key, answer)) in keys.iter().zip(answers).enumerate() {
        let home = *answer as usize;
        let bucket = &mut buckets[home];
        // Most runs never leave the first epoch, and are spared the writing.
        if now != 0 {
            bucket.mark(bucket.slot_of(key), now);
        }
        let result = bucket.result_or(key, MISSING);
        let is_miss = result == MISSING;
        let may_have_spilled = is_miss & bucket.is_full();
        prefetch_index(&*buckets, home + usize::from(may_have_spilled));
        *answer = select_unpredictable(is_miss, *answer, result);
        misses |= u64::from(is_miss) << at;
    }
    misses
}

/// The place that has `key`, or else the first free one from its `home` on.
#[inline(always)]
fn locate(buckets: &[Bucket], key: Quad, home: usize) -> Place {
    let mut at = home;
    loop {
        // Slots fill from the first, so this is the key's own, or else the first free one.
        let slot = buckets[at].slot_of(key).min(buckets[at].len());
        if slot < SLOTS {
            return Place {
                bucket: at as u32,
                slot: slot as u8,
            };
        }
        at = after(at, buckets.len());
    }
}

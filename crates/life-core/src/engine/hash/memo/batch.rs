//! Looking up a batch of keys, in two steps:
//!
//! 1. [`Memo::look_up`] answers what is known. Each distinct key that is not goes into a
//!    [`Pending`] list, and *claims* an entry at once, whose result is a *placeholder*: the key's
//!    position in the batch. So a key that comes again in the same batch finds the placeholder, and
//!    is worked out only once.
//! 2. The caller works out the pending results, and [`Memo::store`] puts them in the entries and in
//!    the answers.
//!
//! Between the two nothing else may be looked up in this memo, since its entries must stay where
//! they are. That holds because the recursion goes only to lower levels, which have memos of their
//! own.
//!
//! A wide batch is dealt out to the owners of [`shard`]s. Any other has one shard: the whole table.

use std::hint::select_unpredictable;

use super::bucket::Epoch;
use super::shard::{self, Claim, FIRST_PLACEHOLDER, placeholder_for};
use super::{BUCKETS_IN_A_BLOCK, Memo, home};
use crate::engine::hash::sharing::Sharing;
use crate::model::tree::{EMPTY, Id, Quad};

/// With fewer keys than this, a shard is not worth dealing out.
const KEYS_FOR_A_SHARD: usize = 512;

/// The distinct keys of a batch that a memo did not know, in the batch's order.
#[derive(Default)]
pub(crate) struct Pending {
    pub keys: Vec<Quad>,
    /// For the caller to fill in.
    pub results: Vec<Id>,
    /// Where each first came in the batch.
    positions: Vec<u32>,
    /// The first few are those of this batch.
    shares: Vec<Share>,
    buckets_in_a_shard: usize,
}

/// One shard's part of a batch. It has cache lines of its own, since its thread keeps changing it.
#[derive(Default)]
#[repr(align(128))]
struct Share {
    claims: Vec<Claim>,
    positions: Vec<u32>,
    keys: Vec<Quad>,
    answers: Vec<Id>,
}

impl Memo {
    /// Gives each of `keys` its result or a placeholder, and marks its entry as used `now`. Those
    /// marks tell garbage collection what to keep. There must be room for them all.
    #[inline(always)]
    pub fn look_up(
        &mut self,
        sharing: Sharing,
        keys: &[Quad],
        answers: &mut [Id],
        pending: &mut Pending,
        now: Epoch,
    ) {
        // Until its key is found, an answer holds the number of that key's home.
        let buckets = self.buckets.len();
        let parts = keys
            .chunks(KEYS_FOR_A_SHARD)
            .zip(answers.chunks_mut(KEYS_FOR_A_SHARD));
        let shards = sharing.threads_for(keys.len() / KEYS_FOR_A_SHARD);
        sharing.at_most(shards).share(parts, |(keys, answers)| {
            for (&key, answer) in keys.iter().zip(answers) {
                *answer = home(&self.hasher, key, buckets) as Id;
            }
        });

        pending.keys.clear();
        pending.positions.clear();
        if pending.shares.len() < shards {
            pending.shares.resize_with(shards, Share::default);
        }
        if shards > 1 && buckets > BUCKETS_IN_A_BLOCK {
            pending.buckets_in_a_shard = buckets
                .div_ceil(shards)
                .next_multiple_of(BUCKETS_IN_A_BLOCK);
            self.deal_out(sharing, keys, answers, pending, now);
        } else {
            pending.buckets_in_a_shard = buckets;
            let claims = &mut pending.shares[0].claims;
            claims.clear();
            let on_claim = |key, claim: Claim| {
                claims.push(claim);
                pending.keys.push(key);
                pending.positions.push(claim.position);
            };
            shard::look_up(
                &mut self.buckets,
                keys,
                answers,
                now,
                |at| at as u32,
                on_claim,
            );
        }
        pending.results.resize(pending.keys.len(), EMPTY);
        self.len += pending.keys.len();
    }

    #[inline(never)]
    fn deal_out(
        &mut self,
        sharing: Sharing,
        keys: &[Quad],
        answers: &mut [Id],
        pending: &mut Pending,
        now: Epoch,
    ) {
        let length = pending.buckets_in_a_shard;
        let shards = self.buckets.chunks_mut(length);
        let shares = &mut pending.shares[..shards.len()];
        sharing.share(
            shards.zip(&mut *shares).enumerate(),
            |(index, (buckets, share))| {
                share.pick_out(keys, answers, index * length, buckets.len());
                let Share {
                    claims,
                    positions,
                    keys,
                    answers,
                } = share;
                claims.clear();
                let on_claim = |_, claim| claims.push(claim);
                shard::look_up(buckets, keys, answers, now, |at| positions[at], on_claim);
            },
        );
        for share in &*shares {
            for (&position, &answer) in share.positions.iter().zip(&share.answers) {
                answers[position as usize] = answer;
            }
        }
        // Neighbours stay together in the batch's order, and so share more of their work.
        select(&mut pending.positions, answers, |position, answer| {
            answer == placeholder_for(position)
        });
        let first_comers = pending.positions.iter().map(|&at| keys[at as usize]);
        pending.keys.extend(first_comers);
    }

    /// Stores the first `finished` pending results. If time or memory ran out before the rest,
    /// their entries are removed, and the batch is of no use.
    #[inline(always)]
    pub fn store(
        &mut self,
        sharing: Sharing,
        answers: &mut [Id],
        pending: &Pending,
        finished: usize,
        now: Epoch,
    ) {
        for (&position, &result) in pending.positions.iter().zip(&pending.results[..finished]) {
            answers[position as usize] = result;
        }
        let shards = self.buckets.chunks_mut(pending.buckets_in_a_shard);
        sharing.share(shards.zip(&pending.shares), |(buckets, share)| {
            shard::settle(buckets, &share.claims, answers, now);
        });
        self.len -= pending.keys.len() - finished;
        for at in 0..answers.len() {
            // A branch could not be predicted.
            let first = answers[at].wrapping_sub(FIRST_PLACEHOLDER) as usize;
            answers[at] =
                answers[select_unpredictable(answers[at] >= FIRST_PLACEHOLDER, first, at)];
        }
    }
}

impl Share {
    /// Takes the keys whose homes are in the shard of `length` buckets from `first` on.
    fn pick_out(&mut self, keys: &[Quad], homes: &[Id], first: usize, length: usize) {
        let from_first = |home: Id| home.wrapping_sub(first as Id);
        select(&mut self.positions, homes, |_, home| {
            from_first(home) < length as Id
        });
        let positions = self.positions.iter().map(|&at| at as usize);
        self.keys.clear();
        self.keys.extend(positions.clone().map(|at| keys[at]));
        self.answers.clear();
        self.answers
            .extend(positions.map(|at| from_first(homes[at])));
    }
}

/// Lists the positions of the `ids` that are wanted, with no branch on which those are.
#[inline(always)]
fn select(positions: &mut Vec<u32>, ids: &[Id], is_wanted: impl Fn(u32, Id) -> bool) {
    positions.resize(ids.len(), 0);
    let mut count = 0;
    for (position, &id) in (0..).zip(ids) {
        positions[count] = position;
        count += usize::from(is_wanted(position, id));
    }
    positions.truncate(count);
}

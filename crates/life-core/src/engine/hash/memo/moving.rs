//! Moving a memo's entries to a new table, a piece at a time: to grow, or to collect garbage.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::bucket::{Bucket, Entry};
use super::{BUCKETS_IN_A_PIECE, Memo, after, buckets_for, home, pieces_of};
use crate::engine::hash::sharing::Sharing;
use crate::model::tree::Pages;

/// Growing gives each thread this many pieces at a time, so that they end close together.
const PIECES_FOR_A_THREAD: usize = 16;
/// The entries of this many buckets wait for memory together.
const BUCKETS_IN_A_BATCH: usize = 32;

pub(super) struct OldTable {
    buckets: Pages<Bucket>,
    /// The buckets whose entries have been moved.
    moved: usize,
}

impl OldTable {
    /// Up to `count` of the buckets that are left, which then count as moved.
    fn take(&mut self, count: usize) -> Range<usize> {
        let start = self.moved;
        self.moved = self.buckets.len().min(start + count);
        start..self.moved
    }

    fn if_unfinished(self) -> Option<Self> {
        (self.moved < self.buckets.len()).then_some(self)
    }
}

impl Memo {
    /// Starts a larger table, with room for `more` entries.
    #[cold]
    pub fn begin_growth(&mut self, more: usize) {
        self.begin_move(self.buckets_to_add(more));
    }

    /// Starts a new table, to which exactly `count` entries will be rewritten.
    pub fn begin_rewriting(&mut self, count: usize) {
        self.begin_move(buckets_for(count));
        self.len = count;
    }

    fn begin_move(&mut self, buckets: usize) {
        let new = Pages::zeroed(buckets);
        self.old = Some(OldTable {
            buckets: std::mem::replace(&mut self.buckets, new),
            moved: 0,
        });
    }

    /// Moves some entries as they are. Returns false if there were none left.
    ///
    /// Buckets are in the order of their hashes, so a piece of the old table goes to a shard of the
    /// new one.
    pub fn grow_a_piece(&mut self, sharing: Sharing) -> bool {
        let Some(mut old) = self.old.take() else {
            return false;
        };
        let taken = old.take(sharing.threads * PIECES_FOR_A_THREAD * BUCKETS_IN_A_PIECE);
        let (hasher, old_buckets, length) = (&self.hasher, &old.buckets[..], self.buckets.len());
        let scaled =
            |bucket: usize| (bucket as u64 * length as u64 / old_buckets.len() as u64) as usize;
        let mut unowned = &mut self.buckets[scaled(taken.start)..];
        let parts = pieces_of(taken).map(move |piece| {
            let first = scaled(piece.start);
            let owned = unowned.split_off_mut(..scaled(piece.end) - first);
            (piece, first, owned.expect("the pieces are in order"))
        });
        sharing.wake_and_share(parts, |(piece, first, shard)| {
            for bucket in &old_buckets[piece] {
                for entry in bucket.entries() {
                    insert(shard, home(hasher, entry.key, length) - first, entry);
                }
            }
        });
        self.old = old.if_unfinished();
        true
    }

    /// Moves some entries as `rewrite` gives them, which may drop one or renumber its ids. Returns
    /// false if there were none left.
    pub fn rewrite_a_piece(&mut self, rewrite: impl Fn(Entry) -> Option<Entry>) -> bool {
        let Some(mut old) = self.old.take() else {
            return false;
        };
        let taken = old.take(BUCKETS_IN_A_PIECE);
        let mut entries = Vec::new();
        for buckets in old.buckets[taken].chunks(BUCKETS_IN_A_BATCH) {
            entries.clear();
            entries.extend(
                buckets
                    .iter()
                    .flat_map(Bucket::entries)
                    .filter_map(&rewrite),
            );
            self.insert_all(&entries);
        }
        self.old = old.if_unfinished();
        true
    }

    fn insert_all(&mut self, entries: &[Entry]) {
        let buckets = &mut self.buckets[..];
        for entry in entries {
            prefetch_index(&*buckets, home(&self.hasher, entry.key, buckets.len()));
        }
        for &entry in entries {
            insert(buckets, home(&self.hasher, entry.key, buckets.len()), entry);
        }
    }
}

#[inline(always)]
fn insert(buckets: &mut [Bucket], home: usize, entry: Entry) {
    let mut at = home;
    while buckets[at].is_full() {
        at = after(at, buckets.len());
    }
    buckets[at].push(entry);
}

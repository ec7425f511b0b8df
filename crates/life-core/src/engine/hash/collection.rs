//! Garbage collection, which keeps the root, the entries of the latest epochs, and the squares that
//! those need.
//!
//! Gigabytes take many seconds, so it is a list of short chores. The root can be read between them.

use std::collections::VecDeque;
use std::ops::Range;

use super::memo::{Entry, Epoch};
use super::store::Store;
use crate::model::tree::{Square, Survivors};

/// The share of the memos' entries that [`Keep::Recent`] keeps, unless the last epoch has more.
const SHARE_KEPT: f64 = 0.4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Recent,
    LastEpoch,
    OnlyRoot,
}

pub(super) struct Collection {
    pub keep: Keep,
    chores: VecDeque<Chore>,
    /// How many entries were last used in each epoch.
    entries_by_epoch: Vec<usize>,
    /// The earliest epoch that is kept.
    first: Epoch,
    /// How many entries of each memo are kept.
    kept_by_memo: Vec<usize>,
    survivors: Survivors,
}

/// A `level` is that of the squares in the memo's entries.
enum Chore {
    CountEpochs {
        memo: usize,
        piece: Range<usize>,
    },
    ChooseFirstEpoch,
    KeepSquares {
        memo: usize,
        level: u8,
        piece: Range<usize>,
    },
    CompactTree,
    BeginMove {
        memo: usize,
    },
    RewriteEntries {
        memo: usize,
        level: u8,
    },
    RenumberEpochs,
}

impl Collection {
    /// No table may be growing. Afterwards the tree's indexes must grow again.
    pub fn new(keep: Keep, store: &mut Store, root: Square) -> Self {
        store.flows = Default::default();
        if keep == Keep::OnlyRoot {
            store.forget_memos();
        }
        let pieces = || {
            store.memo_levels().flat_map(|(memo, level)| {
                let pieces = store.memos[memo].pieces();
                pieces.map(move |piece| (memo, level, piece))
            })
        };
        let mut chores = VecDeque::new();
        if keep == Keep::Recent {
            chores.extend(pieces().map(|(memo, _, piece)| Chore::CountEpochs { memo, piece }));
            chores.push_back(Chore::ChooseFirstEpoch);
        }
        chores.extend(pieces().map(|(memo, level, piece)| Chore::KeepSquares {
            memo,
            level,
            piece,
        }));
        chores.push_back(Chore::CompactTree);
        for (memo, level) in store.memo_levels() {
            chores.extend([
                Chore::BeginMove { memo },
                Chore::RewriteEntries { memo, level },
            ]);
        }
        chores.push_back(Chore::RenumberEpochs);

        let mut survivors = Survivors::new(&mut store.tree);
        survivors.keep(root.level, root.id);
        Self {
            keep,
            chores,
            entries_by_epoch: vec![0; 1 << Epoch::BITS],
            first: store.epoch(),
            kept_by_memo: vec![0; store.memos.len()],
            survivors,
        }
    }

    /// Returns false if there was nothing left to do.
    pub fn do_a_piece(&mut self, store: &mut Store, root: &mut Square) -> bool {
        let Some(chore) = self.chores.pop_front() else {
            return false;
        };
        let mut comes_again = false;
        match chore {
            Chore::CountEpochs { memo, ref piece } => {
                for entry in store.memos[memo].entries_in(piece.clone()) {
                    self.entries_by_epoch[usize::from(entry.used)] += 1;
                }
            }
            Chore::ChooseFirstEpoch => self.reach_back(store.entries() as f64 * SHARE_KEPT),
            Chore::KeepSquares {
                memo,
                level,
                ref piece,
            } => {
                let entries = store.memos[memo].entries_in(piece.clone());
                for Entry { key, result, .. } in entries.filter(|entry| entry.used >= self.first) {
                    key.iter().for_each(|&id| self.survivors.keep(level, id));
                    self.survivors.keep(level, result);
                    self.kept_by_memo[memo] += 1;
                }
            }
            Chore::CompactTree => comes_again = self.survivors.do_a_piece(&mut store.tree, root),
            Chore::BeginMove { memo } => store.memos[memo].begin_rewriting(self.kept_by_memo[memo]),
            Chore::RewriteEntries { memo, level } => {
                comes_again =
                    store.memos[memo].rewrite_a_piece(|entry| self.rewritten(entry, level));
            }
            Chore::RenumberEpochs => store.renumber_epochs_from(self.first),
        }
        if comes_again {
            self.chores.push_front(chore);
        }
        true
    }

    /// Keeps earlier epochs too, for as long as that makes no more than `most` entries.
    fn reach_back(&mut self, most: f64) {
        let mut kept = self.entries_by_epoch[usize::from(self.first)];
        while self.first > 0 {
            kept += self.entries_by_epoch[usize::from(self.first - 1)];
            if kept as f64 > most {
                break;
            }
            self.first -= 1;
        }
    }

    fn rewritten(&self, Entry { key, result, used }: Entry, level: u8) -> Option<Entry> {
        let used = used.checked_sub(self.first)?;
        let new_id = |id| self.survivors.new_id(level, id);
        Some(Entry {
            key: key.map(new_id),
            result: new_id(result),
            used,
        })
    }
}

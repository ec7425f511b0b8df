//! All that the engine stores, and how full that is.
//!
//! Time is counted in *epochs*, and each entry of a memo has the one in which it was last used, so
//! that a [`collection`](super::collection) can forget what was least recently used.

use hashbrown::HashMap;

use super::flow::Flows;
use super::memo::{Epoch, Memo};
use super::sharing::Sharing;
use crate::model::tree::Tree;

/// An epoch lasts while one entry is added for this many bytes of memory. About 16 epochs then fill
/// it.
const BYTES_FOR_AN_ENTRY_OF_AN_EPOCH: u64 = 1024;
/// Ids have 32 bits, and the smallest square takes 20 bytes.
const MOST_BYTES: u64 = 50 << 30;

/// What a memo tells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// The middle of a square, later.
    Step,
    /// The same for two layers, and their union. [`streams`](super::streams) asks for these.
    StepPair,
    Unite,
}

/// Which squares a memo is for, and how far they go.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Purpose {
    pub task: Task,
    /// One more than that of the squares in its entries.
    pub level: u8,
    /// They go 2^`exponent` generations, from one whose number modulo 2 is `parity`.
    pub exponent: u8,
    pub parity: usize,
}

pub(super) struct Store {
    pub tree: Tree,
    pub memos: Vec<Memo>,
    /// They are quick to find again, so a collection forgets them all.
    pub flows: Flows,
    /// The index of the memo for each.
    purposes: HashMap<Purpose, usize>,
    epoch: Epoch,
    /// The entries that there were when the epoch began.
    entries_before: usize,
    memory: u64,
}

impl Store {
    pub fn new(tree: Tree, memory: u64) -> Self {
        let memory = memory.min(MOST_BYTES);
        Self {
            tree,
            memos: Vec::new(),
            flows: Flows::default(),
            purposes: HashMap::new(),
            epoch: 0,
            entries_before: 0,
            memory,
        }
    }

    pub fn memo_for(&mut self, purpose: Purpose) -> usize {
        *self.purposes.entry(purpose).or_insert_with(|| {
            self.memos.push(Memo::new());
            self.memos.len() - 1
        })
    }

    #[inline]
    pub fn epoch(&self) -> Epoch {
        self.epoch
    }

    pub fn begin_epoch(&mut self) {
        self.epoch = self.epoch.saturating_add(1);
        self.entries_before = self.entries();
    }

    /// Makes epoch `first` the earliest, after a collection has done so in the entries.
    pub fn renumber_epochs_from(&mut self, first: Epoch) {
        self.epoch -= first;
        self.begin_epoch();
    }

    pub fn begin_epoch_if_due(&mut self) {
        let added = self.entries().saturating_sub(self.entries_before) as u64;
        if added > self.memory / BYTES_FOR_AN_ENTRY_OF_AN_EPOCH {
            self.begin_epoch();
        }
    }

    pub fn entries(&self) -> usize {
        self.memos.iter().map(Memo::len).sum()
    }

    /// The share of the memory that is in use.
    pub fn fullness(&self) -> f64 {
        self.bytes() as f64 / self.memory as f64
    }

    fn bytes(&self) -> u64 {
        let memos = self.memos.iter().map(Memo::bytes).sum::<usize>();
        self.tree.bytes() + (memos + self.flows.bytes()) as u64
    }

    /// Whether any one memo could take this many more entries.
    pub fn has_room_for(&self, entries: usize) -> bool {
        let growth = self
            .memos
            .iter()
            .map(|memo| memo.bytes_to_add(entries))
            .max()
            .unwrap_or(0);
        self.bytes() + growth as u64 <= self.memory
    }

    /// Does some of the growing that has been begun. Returns false if there was none left.
    pub fn grow_a_piece(&mut self, sharing: Sharing) -> bool {
        self.tree.index_a_piece() || self.memos.iter_mut().any(|memo| memo.grow_a_piece(sharing))
    }

    /// The index of each memo, and the level of the squares in its entries.
    pub fn memo_levels(&self) -> impl Iterator<Item = (usize, u8)> {
        self.purposes
            .iter()
            .map(|(purpose, &memo)| (memo, purpose.level - 1))
    }

    pub fn forget_memos(&mut self) {
        self.memos.clear();
        self.purposes.clear();
    }
}

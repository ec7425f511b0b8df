//! Freeing the squares that are no longer needed, a piece at a time.
//!
//! Survivors from the end of a table are copied into the gaps, and then their parents are pointed
//! at the copies. Until the end is cut off both ids have the same cells, so a square that is kept
//! can be read between any two pieces.

use std::collections::VecDeque;
use std::ops::Range;

use super::hash_cons::HashCons;
use super::{EMPTY, Id, LEAF_LEVEL, Square, Tree};

const IDS_IN_A_PIECE: usize = 1 << 18;

/// A collection that is under way. A *height* is a level, counted from the leaves.
pub(crate) struct Survivors {
    /// By height.
    levels: Vec<Level>,
    chores: VecDeque<Chore>,
}

struct Level {
    /// For each id: its new one, or [`EMPTY`] if it is not kept.
    new_ids: Vec<Id>,
    /// The table's length after the collection.
    length: usize,
    /// No id before this is free.
    next_gap: usize,
}

enum Chore {
    KeepChildren { height: usize, ids: Range<usize> },
    FillGaps { height: usize, ids: Range<usize> },
    RenumberRoot,
    RenumberChildren { height: usize, ids: Range<usize> },
    Truncate { height: usize },
}

impl Survivors {
    /// Nothing can be added to `tree` until the collection is over and it is indexed again.
    pub fn new(tree: &mut Tree) -> Self {
        // The indexes are larger than the new ids, so freeing them first means that no more memory
        // is needed.
        tree.leaves.drop_index();
        tree.nodes.iter_mut().for_each(HashCons::drop_index);
        let lengths: Vec<usize> = std::iter::once(tree.leaves.len())
            .chain(tree.nodes.iter().map(HashCons::len))
            .collect();
        let pieces = |height: usize| {
            let length = lengths[height];
            let piece = move |start: usize| (height, start..length.min(start + IDS_IN_A_PIECE));
            (1..length).step_by(IDS_IN_A_PIECE).map(piece)
        };
        let mut chores = VecDeque::new();
        for (height, ids) in (1..lengths.len()).rev().flat_map(pieces) {
            chores.push_back(Chore::KeepChildren { height, ids });
        }
        for (height, ids) in (0..lengths.len()).flat_map(pieces) {
            chores.push_back(Chore::FillGaps { height, ids });
        }
        chores.push_back(Chore::RenumberRoot);
        for (height, ids) in (1..lengths.len()).flat_map(pieces) {
            chores.push_back(Chore::RenumberChildren { height, ids });
        }
        chores.extend((0..lengths.len()).map(|height| Chore::Truncate { height }));

        let level = |&length: &usize| Level {
            new_ids: vec![EMPTY; length],
            length: 1,
            next_gap: 1,
        };
        Self {
            levels: lengths.iter().map(level).collect(),
            chores,
        }
    }

    /// Keeps a square and its parts. This must come before the first piece.
    #[inline]
    pub fn keep(&mut self, level: u8, id: Id) {
        if let Some(level) = self.levels.get_mut(usize::from(level - LEAF_LEVEL)) {
            level.keep(id);
        }
    }

    #[inline]
    pub fn new_id(&self, level: u8, id: Id) -> Id {
        self.levels
            .get(usize::from(level - LEAF_LEVEL))
            .map_or(id, |level| level.new_ids[id as usize])
    }

    /// `root` must have been kept. Returns false if there was nothing left to do.
    pub fn do_a_piece(&mut self, tree: &mut Tree, root: &mut Square) -> bool {
        match self.chores.pop_front() {
            None => return false,
            Some(Chore::KeepChildren { height, ids }) => {
                let (below, here) = self.levels.split_at_mut(height);
                for &id in here[0].new_ids[ids].iter().filter(|&&id| id != EMPTY) {
                    let children = tree.nodes[height - 1].get(id);
                    children.iter().for_each(|&id| below[height - 1].keep(id));
                }
            }
            Some(Chore::FillGaps { height: 0, ids }) => {
                self.levels[0].fill_gaps(&mut tree.leaves, ids)
            }
            Some(Chore::FillGaps { height, ids }) => {
                self.levels[height].fill_gaps(&mut tree.nodes[height - 1], ids);
            }
            Some(Chore::RenumberRoot) => root.id = self.new_id(root.level, root.id),
            Some(Chore::RenumberChildren { height, ids }) => {
                let (table, new_ids) = (
                    &mut tree.nodes[height - 1],
                    &self.levels[height - 1].new_ids,
                );
                for id in ids.start as Id..ids.end.min(self.levels[height].length) as Id {
                    table.set(id, table.get(id).map(|child| new_ids[child as usize]));
                }
            }
            Some(Chore::Truncate { height: 0 }) => tree.leaves.truncate(self.levels[0].length),
            Some(Chore::Truncate { height }) => {
                tree.nodes[height - 1].truncate(self.levels[height].length);
            }
        }
        true
    }
}

impl Level {
    #[inline]
    fn keep(&mut self, id: Id) {
        let was_free = std::mem::replace(&mut self.new_ids[id as usize], id) != id;
        self.length += usize::from(was_free);
    }

    /// Copies into gaps those survivors among `ids` that are past the table's new end.
    fn fill_gaps<const N: usize>(&mut self, table: &mut HashCons<N>, ids: Range<usize>) {
        for id in ids.start.max(self.length)..ids.end {
            if self.new_ids[id] == EMPTY {
                continue;
            }
            while self.new_ids[self.next_gap] != EMPTY {
                self.next_gap += 1;
            }
            self.new_ids[id] = self.next_gap as Id;
            table.set(self.new_ids[id], *table.get(id as Id));
            self.next_gap += 1;
        }
    }
}

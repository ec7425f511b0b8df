//! Storing many squares of one level at once, in three steps: make room, find those that are there
//! already, and add the rest. The second takes most of the time, and only reads the tree.

use super::hash_cons::HashCons;
use super::{Id, LEAF_LEVEL, Leaf, Quad, Tree};

/// What a square is made of: a leaf's rows, or a node's children.
pub(crate) trait Content: Copy + Send {
    const BLANK: Self;

    /// Gives the ids of those of `squares` that `tree` has.
    fn find_all(tree: &Tree, level: u8, squares: &[Self], ids: &mut [Id]);

    /// Adds the others, and gives their ids.
    fn add_unknown(tree: &mut Tree, level: u8, squares: &[Self], ids: &mut [Id]);
}

impl Content for Leaf {
    const BLANK: Self = [0; 32];

    #[inline]
    fn find_all(tree: &Tree, _: u8, squares: &[Self], ids: &mut [Id]) {
        tree.leaves.find_all(squares, ids);
    }

    #[inline]
    fn add_unknown(tree: &mut Tree, _: u8, squares: &[Self], ids: &mut [Id]) {
        tree.leaves.add_unknown(squares, ids);
    }
}

impl Content for Quad {
    const BLANK: Self = [0; 4];

    #[inline]
    fn find_all(tree: &Tree, level: u8, squares: &[Self], ids: &mut [Id]) {
        tree.nodes[usize::from(level - LEAF_LEVEL - 1)].find_all(squares, ids);
    }

    #[inline]
    fn add_unknown(tree: &mut Tree, level: u8, squares: &[Self], ids: &mut [Id]) {
        tree.table(level).add_unknown(squares, ids);
    }
}

impl Tree {
    /// Returns true if the index of `level` was too small for `more` squares. Nothing can then be
    /// found or added until [`Self::index_a_piece`] has returned false.
    #[inline]
    pub fn begin_growth_if_full(&mut self, level: u8, more: usize) -> bool {
        fn begin<const N: usize>(table: &mut HashCons<N>, more: usize) -> bool {
            let is_full = !table.has_room_for(more);
            if is_full {
                table.begin_index(more);
            }
            is_full
        }
        match level {
            LEAF_LEVEL => begin(&mut self.leaves, more),
            _ => begin(self.table(level), more),
        }
    }

    /// Returns false if there was nothing left to do.
    pub fn index_a_piece(&mut self) -> bool {
        self.leaves.index_a_piece() || self.nodes.iter_mut().any(HashCons::index_a_piece)
    }
}

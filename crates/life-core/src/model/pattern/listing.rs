//! Reading a pattern as [`Node`]s.

use std::hash::Hash;

use hashbrown::HashMap;

use super::nodes::BLOCK_LEVEL;
use super::{Node, Pattern};
use crate::model::Rect;
use crate::model::tree::{EMPTY, Id, LEAF_LEVEL, Leaf, Quad, Realigner, Square, Target};

impl Pattern {
    /// Calls `visit` on each distinct node that has cells, in the order of their numbers, until it
    /// returns an error. The last is the root, whose south-east quarter starts at (`x`, `y`).
    ///
    /// It keeps to about `memory` bytes, the pattern's own among them. Once those are used, a node
    /// that comes again may be visited again, under a new number.
    ///
    /// # Panics
    ///
    /// If (`x`, `y`) is past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn try_for_each_node_within<E>(
        &self,
        memory: u64,
        x: i128,
        y: i128,
        visit: impl FnMut(Node) -> Result<(), E>,
    ) -> Result<(), E> {
        assert!(
            Rect::new(x, y, 1, 1).is_some(),
            "the centre is within the limits"
        );
        let mut lister = Lister {
            leaves: HashMap::new(),
            numbering: Numbering::new(memory.saturating_sub(self.bytes()), visit),
        };
        Realigner::copy(
            &self.tree,
            self.root,
            &mut lister,
            Square::centred_around(x, y, self.bounds),
        );
        lister.numbering.outcome
    }
}

struct Lister<F, E> {
    /// The numbers of the 32×32 squares that have been visited.
    leaves: HashMap<Leaf, u32>,
    numbering: Numbering<Node, F, E>,
}

impl<E, F: FnMut(Node) -> Result<(), E>> Target for Lister<F, E> {
    fn leaf(&mut self, rows: &Leaf) -> Id {
        if *rows == Leaf::default() {
            return EMPTY;
        }
        if let Some(&number) = self.leaves.get(rows) {
            return number;
        }
        let children = std::array::from_fn(|quarter| {
            let blocks = std::array::from_fn(|place| {
                let left = 16 * (quarter % 2) + 8 * (place % 2);
                let top = 16 * (quarter / 2) + 8 * (place / 2);
                match std::array::from_fn(|row| (rows[top + row] >> left) as u8) {
                    block if block == [0; 8] => EMPTY,
                    block => self.numbering.number_of(Node::Block(block)),
                }
            });
            self.node(BLOCK_LEVEL + 1, blocks)
        });
        let number = self.numbering.list(Node::Quad {
            level: LEAF_LEVEL,
            children,
        });
        remember(&mut self.leaves, *rows, number, &mut self.numbering.room);
        number
    }

    fn node(&mut self, level: u8, children: Quad) -> Id {
        if children == [EMPTY; 4] {
            return EMPTY;
        }
        self.numbering.number_of(Node::Quad { level, children })
    }

    fn is_closed(&self) -> bool {
        self.numbering.outcome.is_err()
    }
}

/// Gives each new node the next number, and shows it to `visit` until that fails.
pub(super) struct Numbering<N, F, E> {
    nodes: HashMap<N, u32>,
    /// The bytes by which the tables may still grow.
    room: u64,
    count: u32,
    visit: F,
    pub outcome: Result<(), E>,
}

impl<N: Copy + Eq + Hash, E, F: FnMut(N) -> Result<(), E>> Numbering<N, F, E> {
    pub fn new(room: u64, visit: F) -> Self {
        Self {
            nodes: HashMap::new(),
            room,
            count: 0,
            visit,
            outcome: Ok(()),
        }
    }

    pub fn number_of(&mut self, node: N) -> u32 {
        if let Some(&number) = self.nodes.get(&node) {
            return number;
        }
        let number = self.list(node);
        remember(&mut self.nodes, node, number, &mut self.room);
        number
    }

    /// For a node that is known to be new.
    pub fn list(&mut self, node: N) -> u32 {
        if self.outcome.is_ok() {
            self.outcome = (self.visit)(node);
        }
        self.count += 1;
        self.count
    }
}

/// Adds an entry, unless the table would have to grow by more than `room`.
fn remember<K: Eq + Hash>(table: &mut HashMap<K, u32>, key: K, number: u32, room: &mut u64) {
    if table.len() == table.capacity() {
        // The new table is twice the size, and for a moment both are held.
        let bytes = table.allocation_size() as u64;
        if 2 * bytes > *room {
            return;
        }
        *room -= bytes;
    }
    table.insert(key, number);
}

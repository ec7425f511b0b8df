//! A pattern as a quadtree of numbered nodes, which is how macrocell files hold one.

use super::Pattern;
use crate::model::tree::{EMPTY, Id, LEAF_LEVEL, Leaf, Quad, Square, Tree};
use crate::model::{Error, Rect};

/// The side of a [`Node::Block`] is 2 to this power.
pub(super) const BLOCK_LEVEL: u8 = 3;

/// One square of a quadtree. Nodes are numbered from 1, and 0 is an empty square of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// 8×8 cells, of level 3: a byte for each row from the top, with the leftmost cell in the
    /// lowest bit.
    Block([u8; 8]),
    /// A square with a side of 2^`level` cells.
    Quad {
        /// At least 4, and at most [`Node::MAX_LEVEL`].
        level: u8,
        /// Earlier nodes of the level below: north-west, north-east, south-west and south-east.
        children: [u32; 4],
    },
}

impl Node {
    /// The level that covers every coordinate from any centre.
    pub const MAX_LEVEL: u8 = 124;
}

/// Collects [`Node`]s into a [`Pattern`], without ever expanding them.
pub struct NodeBuilder {
    tree: Tree,
    /// The level of each node, and its id in the tree or, below a leaf, its index in `blocks` or
    /// `quarters`.
    nodes: Vec<(u8, Id)>,
    /// The rows of the 8×8 squares, and the blocks of the 16×16 ones. The first of each is empty.
    blocks: Vec<[u8; 8]>,
    quarters: Vec<Quad>,
    memory: u64,
}

impl NodeBuilder {
    /// A builder that refuses to store more than `memory` bytes.
    pub fn new(memory: u64) -> Self {
        Self {
            tree: Tree::default(),
            nodes: vec![(0, EMPTY)],
            blocks: vec![[0; 8]],
            quarters: vec![[EMPTY; 4]],
            memory,
        }
    }

    /// Adds a node and returns its number.
    pub fn add(&mut self, node: Node) -> Result<u32, Error> {
        // Whoever reads the nodes from a file keeps a list of them too.
        let lists = 2 * size_of_val(&self.nodes[..])
            + size_of_val(&self.blocks[..])
            + size_of_val(&self.quarters[..]);
        if self.tree.bytes() + lists as u64 > self.memory || self.nodes.len() >= Id::MAX as usize {
            return Err(Error::MemoryLimit {
                what: "this pattern",
                limit: self.memory,
            });
        }
        let stored = match node {
            Node::Block(rows) => {
                self.blocks.push(rows);
                (BLOCK_LEVEL, self.blocks.len() as Id - 1)
            }
            Node::Quad { level, children } => {
                let mut ids = [EMPTY; 4];
                for (id, child) in ids
                    .iter_mut()
                    .zip(children)
                    .filter(|&(_, child)| child != 0)
                {
                    let fitting = self
                        .nodes
                        .get(child as usize)
                        .filter(|&&(below, _)| below + 1 == level);
                    *id = fitting.ok_or(Error::InvalidNode)?.1;
                }
                (level, self.join(level, ids)?)
            }
        };
        self.nodes.push(stored);
        Ok(self.nodes.len() as u32 - 1)
    }

    /// A leaf that has these 16×16 squares as its quarters.
    fn leaf_of(&self, quarters: [Quad; 4]) -> Leaf {
        let mut leaf = Leaf::default();
        for (quarter, blocks) in quarters.into_iter().enumerate() {
            for (place, block) in blocks.into_iter().enumerate() {
                let left = 16 * (quarter % 2) + 8 * (place % 2);
                let top = 16 * (quarter / 2) + 8 * (place / 2);
                for (row, bits) in leaf[top..].iter_mut().zip(self.blocks[block as usize]) {
                    *row |= u32::from(bits) << left;
                }
            }
        }
        leaf
    }

    fn join(&mut self, level: u8, ids: Quad) -> Result<Id, Error> {
        Ok(match level {
            4 => {
                self.quarters.push(ids);
                self.quarters.len() as Id - 1
            }
            LEAF_LEVEL => self
                .tree
                .leaf(&self.leaf_of(ids.map(|id| self.quarters[id as usize]))),
            6..=Node::MAX_LEVEL => self.tree.node(level, ids),
            _ => return Err(Error::InvalidNode),
        })
    }

    /// The cells of the last node, placed so that its south-east quarter starts at (`x`, `y`).
    pub fn build(mut self, x: i128, y: i128) -> Result<Pattern, Error> {
        let (level, mut id) = self.nodes[self.nodes.len() - 1];
        // A small root becomes the north-west corner of a square above the leaves.
        for parent in level.max(BLOCK_LEVEL) + 1..=LEAF_LEVEL + 1 {
            id = self.join(parent, [id, EMPTY, EMPTY, EMPTY])?;
        }
        Rect::new(x, y, 1, 1).ok_or(Error::CoordinateLimit)?;
        let half = (1 << level) / 2;
        let root = Square {
            id,
            level: level.max(LEAF_LEVEL + 1),
            x: x - half,
            y: y - half,
        };
        let pattern = Pattern::from_tree(self.tree, root);
        pattern
            .bounds
            .is_none_or(|cells| Rect::WORLD.contains(cells))
            .then_some(pattern)
            .ok_or(Error::CoordinateLimit)
    }
}

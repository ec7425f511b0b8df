//! A pattern as a quadtree of numbered nodes, which is how macrocell files hold one.

use hashbrown::HashMap;

use super::Pattern;
use crate::tree::{EMPTY, Id, LEAF_LEVEL, Leaf, Square, Tree};
use crate::{Error, Rect};

/// The side of a [`Node::Block`] is 2 to this power.
const BLOCK_LEVEL: u8 = 3;

/// One square of a quadtree. Nodes are numbered from 1, and 0 is an empty square of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// 8×8 cells, of level 3: a byte for each row from the top, with the leftmost cell in the lowest bit.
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
    /// The level of each node, and its id in the tree or, below a leaf, its index in `small`.
    nodes: Vec<(u8, Id)>,
    small: Vec<[u16; 16]>,
    memory: u64,
}

impl NodeBuilder {
    /// A builder that refuses to store more than `memory` bytes.
    pub fn new(memory: u64) -> Self {
        Self { tree: Tree::default(), nodes: vec![(0, EMPTY)], small: vec![[0; 16]], memory }
    }

    /// Adds a node and returns its number.
    pub fn add(&mut self, node: Node) -> Result<u32, Error> {
        let bytes = self.tree.bytes() + (size_of_val(&self.nodes[..]) + size_of_val(&self.small[..])) as u64;
        if bytes > self.memory || self.nodes.len() >= Id::MAX as usize {
            return Err(Error::MemoryLimit { what: "this pattern", limit: self.memory });
        }
        let stored = match node {
            Node::Block(rows) => (
                BLOCK_LEVEL,
                self.add_small(std::array::from_fn(|row| rows.get(row).map_or(0, |&bits| bits.into()))),
            ),
            Node::Quad { level, children } => {
                let mut ids = [EMPTY; 4];
                for (id, child) in ids.iter_mut().zip(children).filter(|&(_, child)| child != 0) {
                    let fitting = self.nodes.get(child as usize).filter(|&&(below, _)| below + 1 == level);
                    *id = fitting.ok_or(Error::InvalidNode)?.1;
                }
                (level, self.join(level, ids)?)
            }
        };
        self.nodes.push(stored);
        Ok(self.nodes.len() as u32 - 1)
    }

    fn add_small(&mut self, rows: [u16; 16]) -> Id {
        self.small.push(rows);
        self.small.len() as Id - 1
    }

    fn join(&mut self, level: u8, ids: [Id; 4]) -> Result<Id, Error> {
        let joined_row = |row: usize, half: usize| {
            let [west, east] =
                [0, 1].map(|column| self.small[ids[2 * (row / half) + column] as usize][row % half]);
            u32::from(west) | u32::from(east) << half
        };
        Ok(match level {
            4 => self.add_small(std::array::from_fn(|row| joined_row(row, 8) as u16)),
            LEAF_LEVEL => self.tree.leaf(&std::array::from_fn(|row| joined_row(row, 16))),
            6..=Node::MAX_LEVEL => self.tree.node(level, ids),
            _ => return Err(Error::InvalidNode),
        })
    }

    /// The cells of the last node, placed so that its south-east quarter starts at (`x`, `y`).
    pub fn build(mut self, x: i128, y: i128) -> Result<Pattern, Error> {
        let (level, mut id) = self.nodes[self.nodes.len() - 1];
        if level < LEAF_LEVEL {
            let rows = self.small[id as usize];
            id = self.tree.leaf(&std::array::from_fn(|row| rows.get(row).map_or(0, |&bits| bits.into())));
        }
        if level <= LEAF_LEVEL {
            id = self.tree.node(LEAF_LEVEL + 1, [id, EMPTY, EMPTY, EMPTY]);
        }
        Rect::new(x, y, 1, 1).ok_or(Error::CoordinateLimit)?;
        let half = (1 << level) / 2;
        let root = Square { id, level: level.max(LEAF_LEVEL + 1), x: x - half, y: y - half };
        let pattern = Pattern::from_tree(self.tree, root);
        pattern
            .bounds
            .is_none_or(|cells| Rect::WORLD.contains(cells))
            .then_some(pattern)
            .ok_or(Error::CoordinateLimit)
    }
}

impl Pattern {
    /// Calls `visit` on each distinct node that has cells, in the order of their numbers, until it returns an
    /// error. The last is the root, whose south-east quarter starts at (`x`, `y`).
    ///
    /// # Panics
    ///
    /// If (`x`, `y`) is past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn try_for_each_node<E>(
        &self,
        x: i128,
        y: i128,
        visit: impl FnMut(Node) -> Result<(), E>,
    ) -> Result<(), E> {
        assert!(Rect::new(x, y, 1, 1).is_some(), "the centre is within the limits");
        let frame = Square::centred_around(x, y, self.bounds);
        let mut tree = Tree::default();
        let id = self.copy_into(&mut tree, frame);
        let mut lister =
            Lister { tree: &tree, stored: HashMap::new(), small: HashMap::new(), count: 0, visit };
        lister.square(frame.level, id).map(drop)
    }
}

struct Lister<'a, F> {
    tree: &'a Tree,
    /// The numbers of the tree's squares, and of the parts of its leaves.
    stored: HashMap<(u8, Id), u32>,
    small: HashMap<Node, u32>,
    count: u32,
    visit: F,
}

impl<E, F: FnMut(Node) -> Result<(), E>> Lister<'_, F> {
    fn square(&mut self, level: u8, id: Id) -> Result<u32, E> {
        if id == EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.stored.get(&(level, id)) {
            return Ok(number);
        }
        let mut children = [0; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = match level {
                LEAF_LEVEL => self.part(self.tree.rows(id), level - 1, index % 2 * 16, index / 2 * 16)?,
                _ => self.square(level - 1, self.tree.children(level, id)[index])?,
            };
        }
        let number = self.list(Node::Quad { level, children })?;
        self.stored.insert((level, id), number);
        Ok(number)
    }

    fn part(&mut self, leaf: &Leaf, level: u8, left: usize, top: usize) -> Result<u32, E> {
        let node = if level == BLOCK_LEVEL {
            Node::Block(std::array::from_fn(|row| (leaf[top + row] >> left) as u8))
        } else {
            let mut children = [0; 4];
            for (index, child) in children.iter_mut().enumerate() {
                *child = self.part(leaf, BLOCK_LEVEL, left + index % 2 * 8, top + index / 2 * 8)?;
            }
            Node::Quad { level, children }
        };
        match (node, self.small.get(&node)) {
            (Node::Block([0, 0, 0, 0, 0, 0, 0, 0]) | Node::Quad { children: [0, 0, 0, 0], .. }, _) => Ok(0),
            (_, Some(&number)) => Ok(number),
            (_, None) => {
                let number = self.list(node)?;
                self.small.insert(node, number);
                Ok(number)
            }
        }
    }

    fn list(&mut self, node: Node) -> Result<u32, E> {
        self.count += 1;
        (self.visit)(node).map(|()| self.count)
    }
}

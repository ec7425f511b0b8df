//! Reading a pattern as a quadtree whose leaves are 2×2 states, as a macrocell file has them.

use hashbrown::HashMap;

use super::stack::Ids;
use super::strips::Quadtree;
use super::{Pattern, Stack};
use crate::model::tree::bytes::Block;
use crate::model::tree::{LEAF_LEVEL, Square};

/// An entry of a hash table, with its share of the table's growth.
const BYTES_FOR_A_NODE: u64 = 80;

impl Pattern {
    /// Like [`Self::try_for_each_node_within`]. `visit` gets a node's level, and the numbers of its
    /// children or, at level 1, their states. It is for `life-rle`, and not promised.
    #[doc(hidden)]
    pub fn try_for_each_state_node<E>(
        &self,
        memory: u64,
        x: i128,
        y: i128,
        visit: impl FnMut(u8, [u32; 4]) -> Result<(), E>,
    ) -> Result<(), E> {
        let stack = Stack::new(self, Square::centred_around(x, y, self.bounds));
        let mut lister = Lister {
            stack: &stack,
            squares: HashMap::new(),
            small_nodes: HashMap::new(),
            // The stack is a second copy of the cells.
            most_small_nodes: memory.saturating_sub(2 * self.bytes()) / BYTES_FOR_A_NODE,
            count: 0,
            visit,
        };
        lister.list(stack.frame.level, stack.roots).map(drop)
    }
}

struct Lister<'a, F> {
    stack: &'a Stack,
    /// The numbers of the stack's squares that have been visited, and of the nodes inside its
    /// leaves.
    squares: HashMap<(u8, Ids), u32>,
    small_nodes: HashMap<(u8, [u32; 4]), u32>,
    most_small_nodes: u64,
    count: u32,
    visit: F,
}

impl<E, F: FnMut(u8, [u32; 4]) -> Result<(), E>> Lister<'_, F> {
    fn list(&mut self, level: u8, ids: Ids) -> Result<u32, E> {
        if Stack::is_blank(ids) {
            return Ok(0);
        }
        if let Some(&number) = self.squares.get(&(level, ids)) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.list_part(&self.stack.block(ids), level, 0, 0)?
        } else {
            let mut children = [0; 4];
            for (child, ids) in children.iter_mut().zip(self.stack.quarters(level, ids)) {
                *child = self.list(level - 1, ids)?;
            }
            self.add(level, children)?
        };
        self.squares.insert((level, ids), number);
        Ok(number)
    }

    /// Lists the square of `block` whose corner is (`x`, `y`).
    fn list_part(&mut self, block: &Block, level: u8, x: usize, y: usize) -> Result<u32, E> {
        let half = 1 << (level - 1);
        let mut children = [0; 4];
        for (index, child) in children.iter_mut().enumerate() {
            let x = x + index % 2 * half;
            let y = y + index / 2 * half;
            *child = match level {
                1 => block[y][x].into(),
                _ => self.list_part(block, level - 1, x, y)?,
            };
        }
        if children == [0; 4] {
            return Ok(0);
        }
        if let Some(&number) = self.small_nodes.get(&(level, children)) {
            return Ok(number);
        }
        let number = self.add(level, children)?;
        if (self.small_nodes.len() as u64) < self.most_small_nodes {
            self.small_nodes.insert((level, children), number);
        }
        Ok(number)
    }

    fn add(&mut self, level: u8, children: [u32; 4]) -> Result<u32, E> {
        (self.visit)(level, children)?;
        self.count += 1;
        Ok(self.count)
    }
}

//! Reading a pattern as a quadtree whose leaves are 2×2 states, as a macrocell file has them.

use hashbrown::HashMap;

use super::aligned::Ids;
use super::listing::Numbering;
use super::strips::Quadtree;
use super::{AlignedPlanes, Pattern};
use crate::model::tree::bytes::Block;
use crate::model::tree::{LEAF_LEVEL, Square};

impl Pattern {
    /// Like [`Self::try_for_each_node_within`]. `visit` gets a node's level, and the numbers of its
    /// children or, at level 1, their states.
    pub fn try_for_each_state_node<E>(
        &self,
        memory: u64,
        x: i128,
        y: i128,
        mut visit: impl FnMut(u8, [u32; 4]) -> Result<(), E>,
    ) -> Result<(), E> {
        let aligned = AlignedPlanes::new(self, Square::centred_around(x, y, self.bounds));
        // The aligned planes are a second copy of the cells.
        let room = memory.saturating_sub(2 * self.bytes());
        let mut lister = Lister {
            aligned: &aligned,
            squares: HashMap::new(),
            numbering: Numbering::new(room, |(level, children)| visit(level, children)),
        };
        lister.list(aligned.frame.level, aligned.roots);
        lister.numbering.outcome
    }
}

/// A level, and four children.
type StateNode = (u8, [u32; 4]);

struct Lister<'a, F, E> {
    aligned: &'a AlignedPlanes,
    /// The numbers of the squares from 32×32 up that have been visited.
    squares: HashMap<(u8, Ids), u32>,
    numbering: Numbering<StateNode, F, E>,
}

impl<E, F: FnMut(StateNode) -> Result<(), E>> Lister<'_, F, E> {
    fn list(&mut self, level: u8, ids: Ids) -> u32 {
        if AlignedPlanes::is_blank(ids) || self.numbering.outcome.is_err() {
            return 0;
        }
        if let Some(&number) = self.squares.get(&(level, ids)) {
            return number;
        }
        let number = if level == LEAF_LEVEL {
            self.list_part(&self.aligned.block(ids), level, 0, 0)
        } else {
            let quarters = self.aligned.quarters(level, ids);
            let children = quarters.map(|ids| self.list(level - 1, ids));
            self.numbering.list((level, children))
        };
        self.squares.insert((level, ids), number);
        number
    }

    /// Lists the square of `block` whose corner is (`x`, `y`).
    fn list_part(&mut self, block: &Block, level: u8, x: usize, y: usize) -> u32 {
        let half = 1 << (level - 1);
        let children = std::array::from_fn(|index| {
            let x = x + index % 2 * half;
            let y = y + index / 2 * half;
            match level {
                1 => block[y][x].into(),
                _ => self.list_part(block, level - 1, x, y),
            }
        });
        if children == [0; 4] {
            return 0;
        }
        self.numbering.number_of((level, children))
    }
}

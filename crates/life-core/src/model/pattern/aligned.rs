//! A pattern's planes laid on each other, so that each cell's whole state can be read, and the way
//! to and from a byte tree.

use hashbrown::HashMap;

use super::runs::Joiner;
use super::strips::{self, Quadtree, Repeat};
use super::{Pattern, Run};
use crate::model::Population;
use crate::model::tree::bytes::{BYTE_LEVELS, Block, block_of, planes_of};
use crate::model::tree::{EMPTY, Id, LEAF_LEVEL, Square, Tree};

/// One square of the live cells, and then of each plane.
pub(super) type Ids = [Id; 9];

pub(crate) struct AlignedPlanes {
    tree: Tree,
    pub(super) frame: Square,
    pub(super) roots: Ids,
}

impl Quadtree for AlignedPlanes {
    type Id = Ids;

    fn is_blank([live, ..]: Ids) -> bool {
        live == EMPTY
    }

    fn quarters(&self, level: u8, ids: Ids) -> [Ids; 4] {
        let children = ids.map(|id| self.tree.children(level, id));
        std::array::from_fn(|index| children.map(|quad| quad[index]))
    }
}

impl AlignedPlanes {
    /// `frame` must cover the cells.
    pub fn new(pattern: &Pattern, frame: Square) -> Self {
        let mut tree = Tree::default();
        let mut roots = [EMPTY; 9];
        let planes = std::iter::once(pattern).chain(pattern.planes());
        for (root, plane) in roots.iter_mut().zip(planes) {
            *root = plane.copy_into(&mut tree, frame);
        }
        Self { tree, frame, roots }
    }

    pub fn around(pattern: &Pattern) -> Self {
        Self::new(pattern, pattern.root)
    }

    pub(super) fn block(&self, ids: Ids) -> Block {
        block_of(ids.iter().map(|&id| *self.tree.rows(id)))
    }

    /// The corner and the states of each 32×32 square that has cells.
    pub fn blocks(&self) -> impl Iterator<Item = (i128, i128, Block)> {
        let mut waiting = vec![(self.frame, self.roots)];
        std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    (_, [EMPTY, ..]) => {}
                    (square, ids) if square.level == LEAF_LEVEL => {
                        return Some((square.x, square.y, self.block(ids)));
                    }
                    (square, ids) => {
                        let quarters = self.quarters(square.level, ids).into_iter().enumerate();
                        waiting.extend(quarters.map(|(at, ids)| (square.quadrant(at, EMPTY), ids)));
                    }
                }
            }
        })
    }

    pub fn population_by_state(&self) -> Vec<Population> {
        // How often each distinct square of a level occurs.
        let mut copies: HashMap<Ids, Population> = HashMap::from([(self.roots, 1.into())]);
        for level in (LEAF_LEVEL + 1..=self.frame.level).rev() {
            for (ids, count) in std::mem::take(&mut copies) {
                for quarter in self
                    .quarters(level, ids)
                    .into_iter()
                    .filter(|ids| ids[0] != EMPTY)
                {
                    let sum = copies.entry(quarter).or_default();
                    *sum = *sum + count;
                }
            }
        }
        let mut totals = vec![Population::default(); 255];
        for (ids, count) in copies {
            let mut cells = [0; 256];
            let states = self.block(ids).into_iter().flatten();
            states.for_each(|state| cells[usize::from(state)] += 1);
            for (total, &cells) in totals
                .iter_mut()
                .zip(&cells[1..])
                .filter(|(_, cells)| **cells > 0)
            {
                *total = *total + count.times(cells);
            }
        }
        while totals
            .pop_if(|total| *total == Population::default())
            .is_some()
        {}
        totals
    }

    pub fn try_for_each_run<E>(
        &self,
        visit: impl FnMut(Run, u8) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut joiner = Joiner::new(visit);
        let root = [Repeat {
            x: self.frame.x,
            id: self.roots,
            count: 1,
        }];
        strips::try_for_each(
            self,
            self.frame.level,
            self.frame.y,
            &root,
            &mut |top, strip| {
                (0..32).try_for_each(|row| {
                    strip.iter().try_for_each(|leaves| {
                        let [live, planes @ ..] = leaves.id.map(|id| self.tree.rows(id)[row]);
                        joiner.add_words(leaves, top + row as i128, live, planes)
                    })
                })
            },
        )?;
        joiner.finish()
    }

    /// The same cells in a byte tree, unless that would take more than `memory` bytes.
    pub fn to_bytes(&self, bytes: &mut Tree, memory: u64) -> Option<Id> {
        self.square_to_bytes(
            self.frame.level,
            self.roots,
            bytes,
            memory,
            &mut HashMap::new(),
        )
    }

    fn square_to_bytes(
        &self,
        level: u8,
        ids: Ids,
        bytes: &mut Tree,
        memory: u64,
        done: &mut HashMap<(u8, Ids), Id>,
    ) -> Option<Id> {
        if Self::is_blank(ids) {
            return Some(EMPTY);
        }
        if let Some(&id) = done.get(&(level, ids)) {
            return Some(id);
        }
        let id = if level == LEAF_LEVEL {
            bytes.store_bytes(level + BYTE_LEVELS, &self.block(ids), [0, 0])
        } else {
            let mut quad = [EMPTY; 4];
            for (id, ids) in quad.iter_mut().zip(self.quarters(level, ids)) {
                *id = self.square_to_bytes(level - 1, ids, bytes, memory, done)?;
            }
            bytes.node(level + BYTE_LEVELS, quad)
        };
        done.insert((level, ids), id);
        (bytes.bytes() <= memory).then_some(id)
    }
}

impl Pattern {
    /// The cells of the square `id` of a byte tree, which fill `frame`. No state is above
    /// `ceiling`.
    pub(crate) fn from_bytes(bytes: &Tree, id: Id, frame: Square, ceiling: u8) -> Self {
        let mut splitter = Splitter {
            bytes,
            trees: Default::default(),
            done: HashMap::new(),
        };
        let roots = splitter.split(frame.level, id);
        let trees = splitter.trees.into_iter().zip(roots);
        let mut planes = trees.map(|(tree, id)| Self::from_tree(tree, Square { id, ..frame }));
        let live = planes.next().expect("there are nine");
        live.with_planes(planes.collect(), ceiling)
    }
}

/// Takes a byte tree apart into a tree for each plane.
struct Splitter<'a> {
    bytes: &'a Tree,
    trees: [Tree; 9],
    done: HashMap<(u8, Id), Ids>,
}

impl Splitter<'_> {
    fn split(&mut self, level: u8, id: Id) -> Ids {
        if id == EMPTY {
            return [EMPTY; 9];
        }
        if let Some(&ids) = self.done.get(&(level, id)) {
            return ids;
        }
        let ids = if level == LEAF_LEVEL {
            let mut block = [[0; 32]; 32];
            self.bytes
                .draw_bytes(level + BYTE_LEVELS, id, &mut block, [0, 0]);
            let leaves = planes_of(&block);
            std::array::from_fn(|plane| self.trees[plane].leaf(&leaves[plane]))
        } else {
            let children = self.bytes.children(level + BYTE_LEVELS, id);
            let quarters = children.map(|child| self.split(level - 1, child));
            std::array::from_fn(|plane| {
                self.trees[plane].node(level, quarters.map(|ids| ids[plane]))
            })
        };
        self.done.insert((level, id), ids);
        ids
    }
}

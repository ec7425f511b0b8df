//! The quadtree store behind every pattern.
//!
//! A square of level `k` has a side of 2^k cells. At level 5 it is a leaf: 32 rows of 32 bits, with
//! the leftmost cell in the lowest bit. Above that it is four ids of the level below, in the order
//! north-west, north-east, south-west, south-east. Equal squares are stored once, so equal ids mean
//! equal cells, and id 0 is the empty square at every level.

mod batches;
pub(crate) mod bytes;
mod collect;
mod combine;
mod hash_cons;
mod measure;
mod pages;
mod realign;
mod turn;

pub(crate) use batches::Content;
pub(crate) use collect::Survivors;
use hash_cons::HashCons;
pub(crate) use measure::Counter;
pub(crate) use pages::Pages;
pub(crate) use realign::{Realigner, Target};
pub(crate) use turn::Turn;

use crate::model::Rect;

pub(crate) type Id = u32;
pub(crate) type Leaf = [u32; 32];
pub(crate) type Quad = [Id; 4];

pub(crate) const EMPTY: Id = 0;
pub(crate) const LEAF_LEVEL: u8 = 5;
pub(crate) const LEAF_SIDE: i128 = 1 << LEAF_LEVEL;

#[derive(Default)]
pub(crate) struct Tree {
    leaves: HashCons<32>,
    /// One table for each level above the leaves.
    nodes: Vec<HashCons<4>>,
}

/// A square of a [`Tree`], and where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub id: Id,
    pub level: u8,
    pub x: i128,
    pub y: i128,
}

impl Square {
    /// The smallest empty square above the leaves that covers `cells` and has its centre at (`x`,
    /// `y`).
    pub fn centred_around(x: i128, y: i128, cells: Option<Rect>) -> Self {
        let mut frames = (LEAF_LEVEL + 1..).map(|level| {
            let half = 1 << (level - 1);
            Self {
                id: EMPTY,
                level,
                x: x - half,
                y: y - half,
            }
        });
        frames
            .find(|frame| cells.is_none_or(|cells| frame.area().contains(cells)))
            .expect("the frames grow")
    }

    pub fn side(&self) -> i128 {
        1 << self.level
    }

    pub fn area(&self) -> Rect {
        Rect::square(self.x, self.y, self.side())
    }

    /// Quadrant number `index`, holding the cells of `id`.
    pub fn quadrant(&self, index: usize, id: Id) -> Self {
        let half = self.side() / 2;
        let (x, y) = (
            self.x + half * (index & 1) as i128,
            self.y + half * (index >> 1) as i128,
        );
        Self {
            id,
            level: self.level - 1,
            x,
            y,
        }
    }

    /// The square of half the side in the middle, holding the cells of `id`.
    pub fn middle(&self, id: Id) -> Self {
        let quarter = self.side() / 4;
        Self {
            id,
            level: self.level - 1,
            x: self.x + quarter,
            y: self.y + quarter,
        }
    }
}

impl Tree {
    pub fn leaf(&mut self, rows: &Leaf) -> Id {
        self.leaves.intern(rows)
    }

    pub fn node(&mut self, level: u8, quad: Quad) -> Id {
        self.table(level).intern(&quad)
    }

    #[inline]
    fn table(&mut self, level: u8) -> &mut HashCons<4> {
        let height = usize::from(level - LEAF_LEVEL);
        if self.nodes.len() < height {
            self.nodes.resize_with(height, HashCons::default);
        }
        &mut self.nodes[height - 1]
    }

    pub fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    /// The ids of the squares of a `level` above the leaves, mostly from the oldest to the newest.
    pub fn ids_at(&self, level: u8) -> std::ops::Range<Id> {
        let table = self.nodes.get(usize::from(level - LEAF_LEVEL - 1));
        1..table.map_or(1, |table| table.len() as Id)
    }

    pub fn bytes(&self) -> u64 {
        (self.leaves.bytes() + self.nodes.iter().map(HashCons::bytes).sum::<usize>()) as u64
    }

    #[inline]
    pub fn rows(&self, id: Id) -> &Leaf {
        self.leaves.get(id)
    }

    #[inline]
    pub fn children(&self, level: u8, id: Id) -> Quad {
        // A level has no table until it has a square that is not empty.
        self.nodes
            .get(usize::from(level - LEAF_LEVEL - 1))
            .map_or([EMPTY; 4], |table| *table.get(id))
    }

    /// Starts to bring the rows or children of squares into the cache.
    #[inline]
    pub fn prefetch(&self, level: u8, ids: &[Id]) {
        if level == LEAF_LEVEL {
            self.leaves.prefetch(ids);
        } else if let Some(table) = self.nodes.get(usize::from(level - LEAF_LEVEL - 1)) {
            table.prefetch(ids);
        }
    }

    pub fn quadrants(&self, square: Square) -> [Square; 4] {
        let children = self.children(square.level, square.id);
        std::array::from_fn(|index| square.quadrant(index, children[index]))
    }

    /// The children of four squares of `level`, as four rows of four.
    #[inline]
    pub fn grandchildren(&self, level: u8, quad: Quad) -> [[Id; 4]; 4] {
        let [nw, ne, sw, se] = quad.map(|id| self.children(level, id));
        [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ]
    }

    /// The same cells in the middle of a square of twice the side. `square` must not be a leaf.
    pub fn padded(&mut self, square: Square) -> Square {
        let children = self.children(square.level, square.id);
        let quad = std::array::from_fn(|index| {
            let mut corner = [EMPTY; 4];
            corner[3 - index] = children[index];
            self.node(square.level, corner)
        });
        let (level, margin) = (square.level + 1, square.side() / 2);
        Square {
            id: self.node(level, quad),
            level,
            x: square.x - margin,
            y: square.y - margin,
        }
    }

    /// The rows of the leaf where four leaves meet.
    pub fn middle_rows(&self, quad: Quad) -> Leaf {
        let [nw, ne, sw, se] = quad.map(|id| self.rows(id));
        std::array::from_fn(|row| {
            if row < 16 {
                nw[row + 16] >> 16 | ne[row + 16] << 16
            } else {
                sw[row - 16] >> 16 | se[row - 16] << 16
            }
        })
    }

    /// The middle of `square`, if it has all the cells and is no leaf.
    pub fn unpadded(&mut self, square: Square) -> Option<Square> {
        if square.level <= LEAF_LEVEL + 1 {
            return None;
        }
        let grid = self.grandchildren(square.level - 1, self.children(square.level, square.id));
        holds_all(&grid, 1, 1)
            .then(|| square.middle(self.node(square.level - 1, quad_at(&grid, 1, 1))))
    }

    /// The same cells in a square that is less than four times their extent, or else one level
    /// above a leaf.
    pub fn trimmed(&mut self, mut square: Square) -> Square {
        while square.level > LEAF_LEVEL + 1 {
            let grid = self.grandchildren(square.level - 1, self.children(square.level, square.id));
            let Some(index) = (0..9).find(|index| holds_all(&grid, index % 3, index / 3)) else {
                break;
            };
            let (column, row, quarter) = (index % 3, index / 3, square.side() / 4);
            square = Square {
                id: self.node(square.level - 1, quad_at(&grid, column, row)),
                level: square.level - 1,
                x: square.x + quarter * column as i128,
                y: square.y + quarter * row as i128,
            };
        }
        square
    }

    /// The squares of `level` that have cells and meet `view`, or `root` if it is smaller.
    pub fn squares(&self, root: Square, level: u8, view: Rect) -> impl Iterator<Item = Square> {
        let is_wanted =
            move |square: &Square| square.id != EMPTY && square.area().intersection(view).is_some();
        let mut waiting: Vec<Square> = Some(root).into_iter().filter(is_wanted).collect();
        std::iter::from_fn(move || {
            loop {
                let square = waiting.pop()?;
                if square.level <= level {
                    return Some(square);
                }
                waiting.extend(self.quadrants(square).into_iter().rev().filter(is_wanted));
            }
        })
    }
}

/// The two-by-two block of `grid` that starts at `column` and `row`.
#[inline]
pub(crate) fn quad_at<const N: usize>(grid: &[[Id; N]; N], column: usize, row: usize) -> Quad {
    [
        grid[row][column],
        grid[row][column + 1],
        grid[row + 1][column],
        grid[row + 1][column + 1],
    ]
}

/// Whether all of `grid` is empty but the two-by-two block that starts at `column` and `row`.
fn holds_all(grid: &[[Id; 4]; 4], column: usize, row: usize) -> bool {
    let in_use = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
    in_use(&quad_at(grid, column, row)) == in_use(grid.as_flattened())
}

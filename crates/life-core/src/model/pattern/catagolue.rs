//! The soups of Catagolue and apgsearch, whose cells are the bits of a seed's SHA-256.

use sha2::{Digest, Sha256};

use super::{Pattern, PatternBuilder};
use crate::model::symmetry::Group;
use crate::model::tree::Leaf;
use crate::model::{Symmetry, set_bits};

pub(super) const SIDE: u32 = 16;

type Cell = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CatagolueSoup {
    digest: [u8; 32],
    /// Under `C2_2`, the soup of a seed that starts with `l_` is transposed.
    is_transposed: bool,
}

impl CatagolueSoup {
    pub fn new(seed: &str) -> Self {
        Self {
            digest: Sha256::digest(seed).into(),
            is_transposed: seed.starts_with("l_"),
        }
    }

    /// The cells, as lifelib turns them, in a frame of [`size`] from (0, 0).
    pub fn pattern(&self, symmetry: Symmetry) -> Pattern {
        let [_, top, right, _] = edges(symmetry);
        let placed = |(x, y): Cell| match symmetry.parts() {
            (Group::HalfTurn, 1) => (y - top, right - x),
            _ => (right - x, y - top),
        };
        let mut rows = Leaf::default();
        for (x, y) in self.cells(symmetry).into_iter().map(placed) {
            rows[y as usize] |= 1 << x;
        }
        let mut builder = PatternBuilder::new();
        builder.add_leaf(0, 0, &rows);
        builder.build()
    }

    /// Some are there more than once.
    fn cells(&self, symmetry: Symmetry) -> Vec<Cell> {
        let (group, even_sides) = symmetry.parts();
        let mut drawn = Vec::with_capacity(8 * self.digest.len());
        for (y, &row) in (0..).zip(self.digest.as_chunks().0) {
            let row = u16::from_be_bytes(row).reverse_bits();
            drawn.extend(set_bits(row.into()).map(|x| (x as i32, y)));
        }
        let drawn = drawn.into_iter();

        // The sum of a coordinate and its mirror image.
        let sum = |is_even: bool| -i32::from(is_even);
        let both = sum(even_sides == 2);
        let transposed = |(x, y): Cell| (y, x);
        let quarter_turn = |(x, y): Cell| (y, both - x);
        let half_turn = |(x, y): Cell| (both - x, sum(even_sides > 0) - y);
        let is_above_diagonal = |&(x, y): &Cell| x >= y;

        let mut cells: Vec<Cell> = match group {
            Group::HalfTurn if even_sides == 1 && self.is_transposed => {
                drawn.map(transposed).collect()
            }
            Group::Diagonal | Group::All => drawn.filter(is_above_diagonal).collect(),
            Group::TwoDiagonals => {
                let below = drawn.clone().filter(|&(x, y)| x <= y).map(quarter_turn);
                drawn.filter(is_above_diagonal).chain(below).collect()
            }
            _ => drawn.collect(),
        };
        let images: &[&dyn Fn(Cell) -> Cell] = match group {
            Group::None => &[],
            Group::HalfTurn => &[&half_turn],
            Group::QuarterTurn => &[&half_turn, &quarter_turn],
            Group::Mirror => &[&|(x, y)| (x, sum(even_sides > 0) - y)],
            Group::Diagonal => &[&transposed],
            Group::TwoMirrors => &[&|(x, y)| (x, both - y), &|(x, y)| {
                (sum(even_sides > 0) - x, y)
            }],
            Group::TwoDiagonals => &[&transposed, &half_turn],
            Group::All => &[&transposed, &half_turn, &quarter_turn],
        };
        for image in images {
            for index in 0..cells.len() {
                cells.push(image(cells[index]));
            }
        }
        cells
    }
}

/// The columns and rows of a soup, with its copies.
pub(super) fn size(symmetry: Symmetry) -> [u128; 2] {
    let [left, top, right, bottom] = edges(symmetry);
    let size = [right - left + 1, bottom - top + 1].map(|side| side as u128);
    match symmetry.parts() {
        (Group::HalfTurn, 1) => [size[1], size[0]],
        _ => size,
    }
}

/// The first and the last column and row that a soup can have, before it is turned.
fn edges(symmetry: Symmetry) -> [i32; 4] {
    let last = SIDE as i32 - 1;
    let (group, even_sides) = symmetry.parts();
    let [if_both, if_either] = [even_sides == 2, even_sides > 0].map(|is| -last - i32::from(is));
    let [left, top] = match group {
        Group::None | Group::Diagonal => [0, 0],
        Group::Mirror => [0, if_either],
        Group::TwoMirrors => [if_either, if_both],
        _ => [if_both, if_either],
    };
    [left, top, last, last]
}

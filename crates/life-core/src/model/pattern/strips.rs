//! Walking a quadtree from the top down, a strip of 32 rows at a time.

use crate::model::tree::{EMPTY, Id, LEAF_LEVEL, Tree};

/// Squares that have quarters: those of one tree, or of several planes at once.
pub(super) trait Quadtree {
    type Id: Copy + PartialEq;

    fn is_blank(id: Self::Id) -> bool;
    fn quarters(&self, level: u8, id: Self::Id) -> [Self::Id; 4];
}

impl Quadtree for Tree {
    type Id = Id;

    fn is_blank(id: Id) -> bool {
        id == EMPTY
    }

    fn quarters(&self, level: u8, id: Id) -> [Id; 4] {
        self.children(level, id)
    }
}

/// Copies of one square, side by side. Without the count, a long line would make a long strip.
#[derive(Clone, Copy)]
pub(super) struct Repeat<Id> {
    pub x: i128,
    pub id: Id,
    pub count: i128,
}

/// Calls `visit` on the top row and the leaves of each strip that has cells, within `strip`: a line
/// of squares of `level`, from row `y` down.
pub(super) fn try_for_each<T: Quadtree, E>(
    tree: &T,
    level: u8,
    y: i128,
    strip: &[Repeat<T::Id>],
    visit: &mut impl FnMut(i128, &[Repeat<T::Id>]) -> Result<(), E>,
) -> Result<(), E> {
    if level == LEAF_LEVEL {
        return visit(y, strip);
    }
    let side = 1 << (level - 1);
    for (west, y) in [(0, y), (2, y + side)] {
        let mut half: Vec<Repeat<T::Id>> = Vec::new();
        let mut extend = |x, id, count| match half.last_mut() {
            _ if T::is_blank(id) => {}
            Some(last) if last.id == id && last.x + last.count * side == x => last.count += count,
            _ => half.push(Repeat { x, id, count }),
        };
        for repeat in strip {
            let quarters = tree.quarters(level, repeat.id);
            let pair = [quarters[west], quarters[west + 1]];
            if pair[0] == pair[1] {
                extend(repeat.x, pair[0], 2 * repeat.count);
                continue;
            }
            for index in 0..2 * repeat.count {
                extend(repeat.x + index * side, pair[index as usize % 2], 1);
            }
        }
        if !half.is_empty() {
            try_for_each(tree, level - 1, y, &half, visit)?;
        }
    }
    Ok(())
}

//! Turning and flipping squares.

use hashbrown::HashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Square, Tree};

/// A motion of the plane that keeps the origin, which is the top-left corner of cell (0, 0), in its
/// place.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    Clockwise,
    LeftToRight,
}

impl Turn {
    /// Stores the image of `square` in `target`.
    pub fn apply(self, source: &Tree, square: Square, target: &mut Tree) -> Square {
        let Square { id, level, x, y } = square;
        let (x, y) = match self {
            Self::Clockwise => (-y - square.side(), x),
            Self::LeftToRight => (-x - square.side(), y),
        };
        Square {
            id: self.image(source, level, id, target, &mut HashMap::new()),
            level,
            x,
            y,
        }
    }

    fn image(
        self,
        source: &Tree,
        level: u8,
        id: Id,
        target: &mut Tree,
        done: &mut HashMap<(u8, Id), Id>,
    ) -> Id {
        if id == EMPTY {
            return EMPTY;
        }
        if let Some(&image) = done.get(&(level, id)) {
            return image;
        }
        let image = if level == LEAF_LEVEL {
            target.leaf(&self.rows(source.rows(id)))
        } else {
            let [nw, ne, sw, se] = source
                .children(level, id)
                .map(|id| self.image(source, level - 1, id, target, done));
            let quad = match self {
                Self::Clockwise => [sw, nw, se, ne],
                Self::LeftToRight => [ne, nw, se, sw],
            };
            target.node(level, quad)
        };
        done.insert((level, id), image);
        image
    }

    fn rows(self, rows: &Leaf) -> Leaf {
        match self {
            Self::Clockwise => std::array::from_fn(|column| {
                rows.iter()
                    .fold(0, |bits, row| bits << 1 | row >> column & 1)
            }),
            Self::LeftToRight => rows.map(u32::reverse_bits),
        }
    }
}

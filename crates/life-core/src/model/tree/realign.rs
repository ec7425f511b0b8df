//! Copying cells from one tree into another whose squares lie elsewhere.

use hashbrown::HashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Quad, Square, Tree, quad_at};

/// Takes squares, each after its parts, and numbers them. The empty square must get [`EMPTY`].
pub(crate) trait Target {
    fn leaf(&mut self, rows: &Leaf) -> Id;
    fn node(&mut self, level: u8, quad: Quad) -> Id;

    /// Whether it takes no more, so that the rest of the copy can be skipped.
    fn is_closed(&self) -> bool {
        false
    }
}

impl Target for Tree {
    fn leaf(&mut self, rows: &Leaf) -> Id {
        Tree::leaf(self, rows)
    }

    fn node(&mut self, level: u8, quad: Quad) -> Id {
        Tree::node(self, level, quad)
    }
}

/// Cuts one square out of a source tree, wherever it lies, and gives it to a target.
///
/// A target square straddles at most four source squares of its own level, and at each level it
/// does so at the same offset. So its cells depend only on those four ids, and each distinct four
/// is worked out once.
pub(crate) struct Realigner<'a, T> {
    source: &'a Tree,
    root: Square,
    target: &'a mut T,
    /// From the source's corner to the target's.
    offset: [i128; 2],
    done: HashMap<(u8, Quad), Id>,
}

impl<'a, T: Target> Realigner<'a, T> {
    /// The id in `target` of the cells of `root` that lie in `frame`, whose own id is ignored.
    pub fn copy(source: &'a Tree, root: Square, target: &'a mut T, frame: Square) -> Id {
        let offset = [frame.x - root.x, frame.y - root.y];
        Self {
            source,
            root,
            target,
            offset,
            done: HashMap::new(),
        }
        .cut(frame)
    }

    fn cut(&mut self, frame: Square) -> Id {
        if frame.area().intersection(self.root.area()).is_none() {
            return EMPTY;
        }
        if frame.level > self.root.level {
            let quad = std::array::from_fn(|index| self.cut(frame.quadrant(index, EMPTY)));
            return self.target.node(frame.level, quad);
        }
        let [column, row] =
            [frame.x - self.root.x, frame.y - self.root.y].map(|cells| cells >> frame.level);
        let straddled = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.find(frame.level, column + dx, row + dy));
        self.shift(frame.level, straddled)
    }

    /// The source's square of `level` in the given column and row of such squares.
    fn find(&self, level: u8, column: i128, row: i128) -> Id {
        let depth = self.root.level - level;
        if (column | row) >> depth != 0 {
            return EMPTY;
        }
        (0..depth).rev().fold(self.root.id, |id, bit| {
            let index = (column >> bit & 1) + 2 * (row >> bit & 1);
            self.source.children(level + bit + 1, id)[index as usize]
        })
    }

    fn shift(&mut self, level: u8, mut quad: Quad) -> Id {
        let [dx, dy] = self.offset.map(|cells| cells & ((1 << level) - 1));
        // Forget the squares that are not straddled, so that they cannot make equal work look
        // different.
        if dx == 0 {
            (quad[1], quad[3]) = (EMPTY, EMPTY);
        }
        if dy == 0 {
            (quad[2], quad[3]) = (EMPTY, EMPTY);
        }
        if quad == [EMPTY; 4] || self.target.is_closed() {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self.shift_leaves(quad, dx as usize, dy as usize);
        }
        if let Some(&id) = self.done.get(&(level, quad)) {
            return id;
        }
        let grid = self.source.grandchildren(level, quad);
        let [column, row] = [dx, dy].map(|cells| (cells >> (level - 1)) as usize);
        let children = std::array::from_fn(|index| {
            self.shift(
                level - 1,
                quad_at(&grid, column + index % 2, row + index / 2),
            )
        });
        let id = self.target.node(level, children);
        self.done.insert((level, quad), id);
        id
    }

    fn shift_leaves(&mut self, quad: Quad, dx: usize, dy: usize) -> Id {
        let leaves = quad.map(|id| self.source.rows(id));
        let rows = std::array::from_fn(|row| {
            let (west, row) = ((row + dy) / 32 * 2, (row + dy) % 32);
            ((u64::from(leaves[west][row]) | u64::from(leaves[west + 1][row]) << 32) >> dx) as u32
        });
        self.target.leaf(&rows)
    }
}

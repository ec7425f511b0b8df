use hashbrown::HashMap;

use super::Pattern;
use crate::model::tree::bytes::{Block, planes_of};
use crate::model::tree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, Square, Tree};
use crate::model::{Error, Rect, check_memory, set_bits};

/// Runs longer than this are built from shared squares, in time that hardly depends on their
/// length.
const LONG_RUN: u128 = 4096;
/// How many leaves may wait before they are put into the tree, where equal ones share their memory.
const BATCH: usize = 1 << 15;
/// What a leaf takes while it waits, with the spare room in its table.
const BYTES_FOR_A_PENDING_LEAF: u64 = 256;

/// Collects live cells, in any order, into a [`Pattern`].
pub struct PatternBuilder {
    tree: Tree,
    /// Centred on the origin.
    root: Square,
    /// Leaves that are still being drawn, by column and row of leaves.
    pending: HashMap<(i128, i128), Leaf>,
    /// Leaves that are stored, but not yet under the root.
    loose: Vec<Square>,
    /// The row of leaves that was drawn on last.
    latest_row: i128,
    /// [`BATCH`], or fewer if memory is short.
    batch: usize,
    memory: u64,
    /// The tree's size, when it last grew.
    bytes: u64,
    /// For each bit of the states less one, and the highest state.
    planes: Vec<Self>,
    ceiling: u8,
}

impl Default for PatternBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl PatternBuilder {
    /// A builder with no cells.
    pub fn new() -> Self {
        let root = Square {
            id: EMPTY,
            level: LEAF_LEVEL + 1,
            x: -LEAF_SIDE,
            y: -LEAF_SIDE,
        };
        Self {
            tree: Tree::default(),
            root,
            pending: HashMap::new(),
            loose: Vec::new(),
            latest_row: 0,
            batch: BATCH,
            memory: u64::MAX,
            bytes: 0,
            planes: Vec::new(),
            ceiling: 1,
        }
    }

    /// Refuses more cells once about this many bytes are stored.
    pub fn memory(self, memory: u64) -> Self {
        let batch = (memory / 8 / BYTES_FOR_A_PENDING_LEAF).min(BATCH as u64) as usize;
        Self {
            memory,
            batch,
            ..self
        }
    }

    /// Adds `length` cells, from (`x`, `y`) rightward.
    pub fn add_run(&mut self, x: i128, y: i128, length: u128) -> Result<(), Error> {
        if length == 0 {
            return Ok(());
        }
        let run = Rect::new(x, y, length, 1).ok_or(Error::CoordinateLimit)?;
        if length > LONG_RUN {
            self.cover(run);
            let full = Square {
                id: self.tree.full(self.root.level),
                ..self.root
            };
            let line = self.tree.crop(full, run);
            self.root.id = self.tree.union(self.root.level, self.root.id, line);
            self.bytes = self.tree.bytes();
        } else {
            for start in (0..length).step_by(64) {
                self.draw_row(
                    x + start as i128,
                    y,
                    u64::MAX >> (64 - (length - start).min(64)),
                );
            }
        }
        self.check_memory()
    }

    /// Like [`Self::add_run`], with cells in `state`. No cell may be added twice in different
    /// states.
    pub fn add_run_in_state(
        &mut self,
        x: i128,
        y: i128,
        length: u128,
        state: u8,
    ) -> Result<(), Error> {
        let Some(bits) = state.checked_sub(1) else {
            return Ok(());
        };
        self.ceiling = self.ceiling.max(state);
        for bit in set_bits(bits.into()) {
            self.plane(bit).add_run(x, y, length)?;
        }
        self.add_run(x, y, length)
    }

    fn plane(&mut self, bit: usize) -> &mut Self {
        while self.planes.len() <= bit {
            self.planes.push(Self::new().memory(self.memory));
        }
        &mut self.planes[bit]
    }

    /// Adds up to 64 cells of one row: the cell (`x + n`, `y`) for each bit `n` that is set.
    pub fn add_bits(&mut self, x: i128, y: i128, bits: u64) -> Result<(), Error> {
        if bits != 0 {
            Rect::new(x, y, (64 - bits.leading_zeros()).into(), 1).ok_or(Error::CoordinateLimit)?;
            self.draw_row(x, y, bits);
        }
        self.check_memory()
    }

    fn check_memory(&self) -> Result<(), Error> {
        let bytes = |builder: &Self| {
            builder.bytes + builder.pending.len() as u64 * BYTES_FOR_A_PENDING_LEAF
        };
        let bytes = bytes(self) + self.planes.iter().map(bytes).sum::<u64>();
        check_memory("this pattern", bytes.into(), self.memory)
    }

    /// The pattern of all the cells that were added.
    pub fn build(mut self) -> Pattern {
        self.store_pending();
        let planes = self.planes.into_iter().map(Self::build).collect();
        Pattern::from_tree(self.tree, self.root).with_planes(planes, self.ceiling)
    }

    /// Adds a leaf whose corner is at multiples of 32.
    pub(crate) fn add_leaf(&mut self, x: i128, y: i128, rows: &Leaf) {
        let id = self.tree.leaf(rows);
        if id != EMPTY {
            self.loose.push(Square {
                id,
                level: LEAF_LEVEL,
                x,
                y,
            });
        }
        if self.loose.len() >= BATCH {
            self.attach_leaves();
        }
    }

    /// Adds states whose corner is at multiples of 32.
    pub(crate) fn add_block(&mut self, x: i128, y: i128, block: &Block) {
        let [live, planes @ ..] = planes_of(block);
        self.ceiling = block
            .as_flattened()
            .iter()
            .copied()
            .fold(self.ceiling, u8::max);
        self.add_leaf(x, y, &live);
        for (bit, rows) in planes
            .iter()
            .enumerate()
            .filter(|&(_, rows)| *rows != [0; 32])
        {
            self.plane(bit).add_leaf(x, y, rows);
        }
    }

    /// Adds up to 32 rows of 32 cells, anywhere.
    pub(crate) fn add_rows(&mut self, x: i128, y: i128, rows: &[u32]) {
        let (above, below) = rows.split_at(rows.len().min((32 - (y & 31)) as usize));
        for (y, rows) in [(y, above), (y + above.len() as i128, below)] {
            let columns = u64::from(rows.iter().fold(0, |all, row| all | row)) << (x & 31);
            for half in (0..2).filter(|half| (columns >> (32 * half)) as u32 != 0) {
                let leaf = self.pending_leaf((x >> 5) + half, y >> 5);
                for (drawn, &row) in leaf[(y & 31) as usize..].iter_mut().zip(rows) {
                    *drawn |= (u64::from(row) << (x & 31) >> (32 * half)) as u32;
                }
            }
        }
    }

    fn draw_row(&mut self, x: i128, y: i128, bits: u64) {
        let bits = u128::from(bits) << (x & 31);
        for third in 0..3 {
            let word = (bits >> (32 * third)) as u32;
            if word != 0 {
                self.pending_leaf((x >> 5) + third, y >> 5)[(y & 31) as usize] |= word;
            }
        }
    }

    fn pending_leaf(&mut self, column: i128, row: i128) -> &mut Leaf {
        // Cells mostly come row by row, so the start of a new row of leaves finds the others
        // finished.
        let batch = if row == self.latest_row {
            32 * BATCH
        } else {
            self.batch
        };
        if self.pending.len() >= batch {
            self.store_pending();
        }
        self.latest_row = row;
        self.pending.entry((column, row)).or_default()
    }

    fn store_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        for ((column, row), rows) in pending.drain() {
            self.add_leaf(column * LEAF_SIDE, row * LEAF_SIDE, &rows);
        }
        self.pending = pending;
        self.attach_leaves();
    }

    fn attach_leaves(&mut self) {
        if let Some(area) = self
            .loose
            .iter()
            .map(Square::area)
            .reduce(|all, area| all.union(area))
        {
            self.cover(area);
            self.root.id = attach(&mut self.tree, self.root, &mut self.loose);
            self.loose.clear();
            self.bytes = self.tree.bytes();
        }
    }

    fn cover(&mut self, area: Rect) {
        while !self.root.area().contains(area) {
            self.root = self.tree.padded(self.root);
        }
    }
}

/// The cells of `square` and of the `leaves` inside it.
fn attach(tree: &mut Tree, square: Square, leaves: &mut [Square]) -> u32 {
    if leaves.is_empty() || square.level == LEAF_LEVEL {
        return leaves
            .iter()
            .fold(square.id, |id, leaf| tree.union(LEAF_LEVEL, id, leaf.id));
    }
    let [nw, ne, sw, se] = tree.quadrants(square);
    let (north, south) = partition(leaves, |leaf| leaf.y < se.y);
    let [(north_west, north_east), (south_west, south_east)] =
        [north, south].map(|half| partition(half, |leaf| leaf.x < se.x));
    let parts = [
        (nw, north_west),
        (ne, north_east),
        (sw, south_west),
        (se, south_east),
    ];
    let quad = parts.map(|(quadrant, leaves)| attach(tree, quadrant, leaves));
    tree.node(square.level, quad)
}

fn partition(
    leaves: &mut [Square],
    is_first: impl Fn(&Square) -> bool,
) -> (&mut [Square], &mut [Square]) {
    let mut firsts = 0;
    for index in 0..leaves.len() {
        if is_first(&leaves[index]) {
            leaves.swap(firsts, index);
            firsts += 1;
        }
    }
    leaves.split_at_mut(firsts)
}

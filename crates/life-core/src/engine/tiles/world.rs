//! The tiles that exist, their links, and which of their cells are stale.

use std::sync::OnceLock;

use hashbrown::HashMap;

use super::patch::Patch;
use super::seam::Seam;
use crate::model::{Rect, Topology};

/// The tile that stands in for all missing ones. It is always empty.
const MISSING: usize = 0;
/// A tile's own place among the nine around it.
pub(super) const ITSELF: usize = 4;

/// A tile's column and row.
pub(super) type Key = (i128, i128);

/// Where the tiles lie. The first starts in the grid's corner, or at 0 where the grid has no edge.
pub(super) struct Lattice {
    pub topology: Topology,
    pub side: i32,
    pub range: i32,
}

impl Lattice {
    pub fn origin(&self) -> [i128; 2] {
        [self.topology.width(), self.topology.height()]
            .map(|side| -i128::from(side.unwrap_or(0) / 2))
    }

    pub fn corner_of(&self, (column, row): Key) -> [i128; 2] {
        let ([x, y], side) = (self.origin(), i128::from(self.side));
        [x + column * side, y + row * side]
    }

    /// The tile that has a cell, and where that is in it.
    pub fn locate(&self, [x, y]: [i128; 2]) -> (Key, [usize; 2]) {
        let ([left, top], bits) = (self.origin(), self.side.ilog2());
        let (x, y) = (x - left, y - top);
        let within = [x, y].map(|at| (at & i128::from(self.side - 1)) as usize);
        ((x >> bits, y >> bits), within)
    }

    /// How many cells of the same tile are sure to be seen side by side with this one, on its right,
    /// from across an edge.
    pub fn cells_seen_after(&self, [x, y]: [i128; 2]) -> usize {
        if !self.topology.is_plain_torus() {
            return 0;
        }
        let (_, [column, _]) = self.locate([x, y]);
        let in_tile = i128::from(self.side) - column as i128;
        (in_tile.min(self.topology.extent().right() - x) - 1) as usize
    }

    fn whole_tile(&self) -> Patch {
        Patch::new(0..self.side as usize, 0..self.side as usize)
    }

    /// As much of the grid as is in a tile and those around it.
    fn grid_near(&self, key: Key) -> Patch {
        let ([x, y], grid) = (self.corner_of(key), self.topology.extent());
        let near = |offset: i128| offset.clamp((-self.side).into(), (2 * self.side).into()) as i32;
        Patch {
            left: near(grid.x() - x),
            top: near(grid.y() - y),
            right: near(grid.right() - x),
            bottom: near(grid.bottom() - y),
        }
    }
}

pub(super) struct Tile {
    /// `None` while it is spare.
    pub key: Option<Key>,
    pub cells: Box<[u64]>,
    pub around: [u32; 9],
    pub stale: Option<Patch>,
    grid: Patch,
    pub on_grid: Patch,
    pub seam: Seam,
    /// Worked out when it is first asked for, after each change.
    pub census: OnceLock<(u64, Option<Patch>)>,
}

pub(super) struct World {
    pub lattice: Lattice,
    pub tiles: Vec<Tile>,
    /// The tiles that have stale cells.
    pub awake: Vec<usize>,
    /// What the seams of all tiles take.
    pub seam_bytes: usize,
    by_key: HashMap<Key, usize>,
    spare: Vec<usize>,
}

impl World {
    pub fn new(lattice: Lattice, words: usize) -> Self {
        let missing = Tile::blank(words, lattice.whole_tile());
        Self {
            lattice,
            tiles: vec![missing],
            awake: Vec::new(),
            seam_bytes: 0,
            by_key: HashMap::new(),
            spare: Vec::new(),
        }
    }

    pub fn cells_of(&self, key: Key) -> &[u64] {
        &self.tiles[self.by_key.get(&key).copied().unwrap_or(MISSING)].cells
    }

    /// The tiles that are in use, each with its top-left cell.
    pub fn placed(&self) -> impl Iterator<Item = ([i128; 2], &Tile)> {
        let placed = |tile: &'_ Tile| tile.key.map(|key| self.lattice.corner_of(key));
        self.tiles
            .iter()
            .filter_map(move |tile| Some((placed(tile)?, tile)))
    }

    /// Makes stale the cells that can see any of `changed`, which are in tile number `index`.
    pub fn note_change(&mut self, index: usize, changed: Patch) {
        let (whole, side) = (self.lattice.whole_tile(), self.lattice.side);
        let tile = &mut self.tiles[index];
        tile.census.take();
        let (key, grid) = (tile.key.expect("it has cells"), tile.grid);
        let felt = changed.grown(self.lattice.range);
        let on_grid = felt.within(grid).expect("the cells are on the grid");
        for direction in 0..9 {
            let (dx, dy) = (direction as i32 % 3 - 1, direction as i32 / 3 - 1);
            let Some(stale) = on_grid.shifted(-dx * side, -dy * side).within(whole) else {
                continue;
            };
            let neighbour = match self.tiles[index].around[direction] as usize {
                MISSING => self.find_or_add(beside(key, direction)),
                neighbour => neighbour,
            };
            self.wake(neighbour, stale);
        }
        if on_grid != felt {
            for source in 0..self.tiles[index].seam.sources.len() {
                let across = self.find_or_add(self.tiles[index].seam.sources[source]);
                self.wake(across, self.tiles[across].on_grid);
            }
        }
    }

    fn wake(&mut self, index: usize, stale: Patch) {
        let known = &mut self.tiles[index].stale;
        if known.is_none() {
            self.awake.push(index);
        }
        *known = Some(stale.joined(*known));
    }

    /// The tile must be at least partly on the grid.
    pub fn find_or_add(&mut self, key: Key) -> usize {
        if let Some(&index) = self.by_key.get(&key) {
            return index;
        }
        let whole = self.lattice.whole_tile();
        let index = self.spare.pop().unwrap_or_else(|| {
            self.tiles
                .push(Tile::blank(self.tiles[MISSING].cells.len(), whole));
            self.tiles.len() - 1
        });
        let tile = &mut self.tiles[index];
        tile.key = Some(key);
        tile.grid = self.lattice.grid_near(key);
        tile.on_grid = whole.within(tile.grid).expect("it is on the grid");
        self.seam_bytes -= tile.seam.bytes();
        tile.seam = Seam::of(key, tile.grid, tile.on_grid, &self.lattice);
        self.seam_bytes += tile.seam.bytes();
        self.by_key.insert(key, index);
        self.link(key, index, index);
        index
    }

    /// Sets aside the tiles that are asleep and empty, for use elsewhere.
    pub fn sweep(&mut self, is_empty: impl Fn(&Tile) -> bool) {
        for index in 0..self.tiles.len() {
            let tile = &mut self.tiles[index];
            if tile.stale.is_none()
                && is_empty(tile)
                && let Some(key) = tile.key.take()
            {
                self.by_key.remove(&key);
                self.link(key, index, MISSING);
                self.spare.push(index);
            }
        }
    }

    /// Points a tile at those around it, and them at `seen_as`.
    fn link(&mut self, key: Key, index: usize, seen_as: usize) {
        for direction in 0..9 {
            let neighbour = self
                .by_key
                .get(&beside(key, direction))
                .copied()
                .unwrap_or(MISSING);
            self.tiles[index].around[direction] = neighbour as u32;
            self.tiles[neighbour].around[8 - direction] = seen_as as u32;
        }
    }
}

impl Tile {
    fn blank(words: usize, whole: Patch) -> Self {
        Self {
            key: None,
            cells: vec![0; words].into(),
            around: [MISSING as u32; 9],
            stale: None,
            grid: whole,
            on_grid: whole,
            seam: Seam::default(),
            census: OnceLock::new(),
        }
    }
}

/// A patch of the tile whose corner is (`x`, `y`).
pub(super) fn placed([x, y]: [i128; 2], patch: Patch) -> Rect {
    let [left, top, right, bottom] =
        [patch.left, patch.top, patch.right, patch.bottom].map(i128::from);
    Rect::from_edges(left, top, right, bottom).shifted(x, y)
}

fn beside((column, row): Key, direction: usize) -> Key {
    (
        column + direction as i128 % 3 - 1,
        row + direction as i128 / 3 - 1,
    )
}

//! The tiles that exist, their links, and which of their cells are stale.

use std::sync::OnceLock;

use super::lattice::Lattice;
use super::patch::Patch;
use super::seam::Seam;
use crate::engine::sparse::slots::{Key, MISSING, Slots};
use crate::model::Rect;

/// A tile's own place among the nine around it.
pub(super) const ITSELF: usize = 4;

pub(super) struct Tile {
    pub cells: Box<[u64]>,
    pub around: [u32; 9],
    pub stale: Option<Patch>,
    grid: Patch,
    pub on_grid: Patch,
    pub seam: Seam,
    /// Worked out when it is first asked for, after each change.
    pub extent: OnceLock<(u64, Option<Patch>)>,
}

pub(super) struct World {
    pub lattice: Lattice,
    pub tiles: Vec<Tile>,
    /// The tiles that have stale cells.
    pub awake: Vec<usize>,
    /// What the seams of all tiles take.
    pub seam_bytes: usize,
    pub slots: Slots,
}

impl World {
    pub fn new(lattice: Lattice, words: usize) -> Self {
        let missing = Tile::blank(words, lattice.whole_tile());
        Self {
            lattice,
            tiles: vec![missing],
            awake: Vec::new(),
            seam_bytes: 0,
            slots: Slots::new(),
        }
    }

    pub fn cells_of(&self, key: Key) -> &[u64] {
        &self.tiles[self.slots.find(key)].cells
    }

    /// The tiles that are in use, each with its top-left cell.
    pub fn placed(&self) -> impl Iterator<Item = ([i128; 2], &Tile)> {
        let placed = |(index, key)| (self.lattice.corner_of(key), &self.tiles[index]);
        self.slots.in_use().map(placed)
    }

    /// Makes stale the cells that can see any of `changed`, which are in tile number `index`.
    pub fn note_change(&mut self, index: usize, changed: Patch) {
        let (whole, side) = (self.lattice.whole_tile(), self.lattice.side);
        let tile = &mut self.tiles[index];
        tile.extent.take();
        let (key, grid) = (self.slots.key_of(index).expect("it has cells"), tile.grid);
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
        let known = self.slots.find(key);
        if known != MISSING {
            return known;
        }
        let whole = self.lattice.whole_tile();
        let index = self.slots.add(key);
        if index == self.tiles.len() {
            let words = self.tiles[MISSING].cells.len();
            self.tiles.push(Tile::blank(words, whole));
        }
        let tile = &mut self.tiles[index];
        tile.grid = self.lattice.grid_near(key);
        tile.on_grid = whole.within(tile.grid).expect("it is on the grid");
        self.seam_bytes -= tile.seam.bytes();
        tile.seam = Seam::of(key, tile.grid, tile.on_grid, &self.lattice);
        self.seam_bytes += tile.seam.bytes();
        self.link(key, index, index);
        index
    }

    /// Sets aside the tiles that are asleep and empty, for use elsewhere.
    pub fn sweep(&mut self, is_empty: impl Fn(&Tile) -> bool) {
        for index in 0..self.tiles.len() {
            let tile = &self.tiles[index];
            if tile.stale.is_none()
                && is_empty(tile)
                && let Some(key) = self.slots.key_of(index)
            {
                self.slots.remove(key);
                self.link(key, index, MISSING);
            }
        }
    }

    /// Points a tile at those around it, and them at `seen_as`.
    fn link(&mut self, key: Key, index: usize, seen_as: usize) {
        for direction in 0..9 {
            let neighbour = self.slots.find(beside(key, direction));
            self.tiles[index].around[direction] = neighbour as u32;
            self.tiles[neighbour].around[8 - direction] = seen_as as u32;
        }
    }
}

impl Tile {
    fn blank(words: usize, whole: Patch) -> Self {
        Self {
            cells: vec![0; words].into(),
            around: [MISSING as u32; 9],
            stale: None,
            grid: whole,
            on_grid: whole,
            seam: Seam::default(),
            extent: OnceLock::new(),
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

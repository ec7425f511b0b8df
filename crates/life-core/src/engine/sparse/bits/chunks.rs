//! The chunks of 8×8 tiles that exist, their links, and which of their tiles are awake.

use std::cell::{RefCell, RefMut};

use super::Phase;
use super::changes::Changes;
use super::tile::{RIM, SIDE, Sheet, Tile};
use super::tile_counts::{self, TileCounts};
use super::visit::Visit;
use crate::engine::sparse::slots::{Key, MISSING, Slots};
use crate::model::{Rect, set_bits};

/// The cells along a chunk's side.
const CHUNK_SIDE: i128 = 8 * SIDE as i128;
/// From a chunk to those that its [`Phase::Shifted`] tiles read and wake. For [`Phase::Home`] they
/// are negated.
const OFFSETS: [(i128, i128); 3] = [(1, 0), (0, 1), (1, 1)];

/// Each round looks at every chunk, so more than this would slow a small pattern down.
const MOST_CHUNKS_KEPT: usize = 24;

/// One phase of every chunk. The vectors are indexed by chunk.
#[derive(Default)]
struct Layer {
    sheets: Vec<Sheet>,
    /// Tiles that may differ from what the other phase would now make of them.
    stale: Vec<u64>,
    /// Tiles that may have cells.
    used: Vec<u64>,
    /// The chunks at [`OFFSETS`].
    neighbours: Vec<[u32; 3]>,
    tile_counts: RefCell<TileCounts>,
}

impl Layer {
    fn fresh_tile_counts(&self) -> RefMut<'_, TileCounts> {
        let mut tile_counts = self.tile_counts.borrow_mut();
        tile_counts.update(&self.sheets);
        tile_counts
    }
}

/// Where a tile is stored.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub chunk: usize,
    pub index: usize,
}

/// The tiles of one chunk in one phase that may have cells.
#[derive(Clone, Copy)]
pub(super) struct Occupancy {
    pub chunk: usize,
    pub corner: [i128; 2],
    pub tiles: u64,
    /// Those that changed in the last round, or lie next to a change.
    pub stirring: u64,
}

pub(super) struct Chunks {
    layers: [Layer; 2],
    slots: Slots,
    planes: usize,
}

impl Chunks {
    pub fn new(planes: usize) -> Self {
        let mut chunks = Self {
            layers: Default::default(),
            slots: Slots::new(),
            planes,
        };
        chunks.allocate();
        chunks
    }

    /// Removes every cell, and keeps the chunks unless they are many.
    pub fn clear(&mut self) {
        if self.slots.count() > MOST_CHUNKS_KEPT {
            *self = Self::new(self.planes);
        }
        for layer in &mut self.layers {
            layer.stale.fill(0);
            for (chunk, used) in layer.used.iter_mut().enumerate() {
                layer.tile_counts.get_mut().note_changes(chunk, *used);
                for index in set_bits(std::mem::take(used)) {
                    layer.sheets[chunk].get_mut(index).fill(Tile::default());
                }
            }
        }
    }

    pub fn is_asleep(&self) -> bool {
        let mut stale = self.layers.iter().flat_map(|layer| &layer.stale);
        stale.all(|&tiles| tiles == 0)
    }

    pub fn bytes(&self) -> u64 {
        self.slots.count() as u64 * self.bytes_for_one()
    }

    pub fn bytes_for_one(&self) -> u64 {
        let sheet = Sheet::TILES * self.planes * size_of::<Tile>();
        2 * (sheet + tile_counts::BYTES_FOR_A_SHEET) as u64 + 256
    }

    /// The chunks that have stale tiles of `phase`, and how many tiles those are.
    pub fn list_stale(&self, phase: Phase, list: &mut Vec<(usize, Changes)>) -> usize {
        let stale = &self.layers[phase as usize].stale;
        list.clear();
        let mut tiles = 0;
        for (chunk, &visited) in stale.iter().enumerate().filter(|(_, stale)| **stale != 0) {
            let changes = Changes {
                visited,
                ..Changes::default()
            };
            list.push((chunk, changes));
            tiles += visited.count_ones() as usize;
        }
        tiles
    }

    /// Hands out the work on the chunks in `list`, whose tiles then no longer count as stale.
    pub fn visits<'a>(
        &'a mut self,
        phase: Phase,
        list: &'a mut [(usize, Changes)],
    ) -> Vec<Visit<'a>> {
        let [home, shifted] = &mut self.layers;
        let (source, target) = if phase == Phase::Shifted {
            (&*home, shifted)
        } else {
            (&*shifted, home)
        };
        let (mut sheets, mut passed) = (target.sheets.iter_mut(), 0);
        let visit = |(chunk, changes): &'a mut (usize, Changes)| {
            let sheet = sheets.nth(*chunk - passed).expect("the list is in order");
            passed = *chunk + 1;
            let [beside, vertical, corner] = target.neighbours[*chunk].map(|chunk| chunk as usize);
            let sources = [*chunk, beside, vertical, corner].map(|chunk| &source.sheets[chunk]);
            Visit {
                stale: std::mem::take(&mut target.stale[*chunk]),
                sources,
                target: sheet,
                changes,
            }
        };
        list.iter_mut().map(visit).collect()
    }

    /// Wakes the tiles that read the changed parts of a chunk's tiles of `phase`.
    pub fn wake(&mut self, phase: Phase, chunk: usize, changes: Changes) {
        let used = &mut self.layers[phase as usize].used[chunk];
        *used = *used & !changes.visited | changes.occupied;
        if changes.anywhere == 0 {
            return;
        }
        let forward = phase == Phase::Shifted;
        let onward = |tiles: u64, by: u32| if forward { tiles << by } else { tiles >> by };
        let wrapped = |tiles: u64, by: u32| if forward { tiles >> by } else { tiles << by };
        let last_column: u64 = if forward {
            0x8080_8080_8080_8080
        } else {
            0x0101_0101_0101_0101
        };
        // What is woken in this chunk and in the one beside it: in the same row of tiles, then in
        // the next.
        let [(same, same_beside), (next, next_beside)] = [
            (changes.anywhere, changes.columns),
            (changes.rows, changes.corner),
        ]
        .map(|(straight, across)| {
            (
                straight | onward(across & !last_column, 1),
                wrapped(across & last_column, 7),
            )
        });

        let layer = &mut self.layers[phase as usize];
        layer
            .tile_counts
            .get_mut()
            .note_changes(chunk, changes.anywhere);
        self.layers[phase.other() as usize].stale[chunk] |= same | onward(next, 8);
        let beyond = [
            same_beside | onward(next_beside, 8),
            wrapped(next, 56),
            wrapped(next_beside, 56),
        ];
        for (direction, tiles) in beyond.into_iter().enumerate() {
            let mut neighbour = self.layers[phase as usize].neighbours[chunk][direction] as usize;
            if neighbour == MISSING && tiles != 0 {
                neighbour = self.find_or_add(offset(
                    self.slots.key_of(chunk).expect("it has cells"),
                    phase,
                    direction,
                ));
            }
            self.layers[phase.other() as usize].stale[neighbour] |= tiles;
        }
    }

    /// Makes stale every tile of `phase` that has cells or could get some.
    pub fn wake_all(&mut self, phase: Phase) {
        for chunk in 0..self.slots.count() {
            self.wake(
                phase.other(),
                chunk,
                Changes::throughout(self.layers[phase.other() as usize].used[chunk]),
            );
            let layer = &mut self.layers[phase as usize];
            layer.stale[chunk] |= layer.used[chunk];
        }
    }

    /// The tile of `phase` that holds a cell, made if need be, and the cell's column and row in it.
    pub fn locate(&mut self, phase: Phase, x: i128, y: i128) -> (Place, usize, usize) {
        let [x, y] = [x, y].map(|coordinate| coordinate - phase as i128 * RIM as i128);
        let key = (x.div_euclid(CHUNK_SIDE), y.div_euclid(CHUNK_SIDE));
        let (x, y) = (
            (x - key.0 * CHUNK_SIDE) as usize,
            (y - key.1 * CHUNK_SIDE) as usize,
        );
        (
            Place {
                chunk: self.find_or_add(key),
                index: y / SIDE * 8 + x / SIDE,
            },
            x % SIDE,
            y % SIDE,
        )
    }

    /// The planes of a tile, to change by hand. It becomes stale, as do those that read it.
    pub fn edit(&mut self, phase: Phase, Place { chunk, index }: Place) -> &mut [Tile] {
        self.wake(phase, chunk, Changes::throughout(1 << index));
        let layer = &mut self.layers[phase as usize];
        layer.stale[chunk] |= 1 << index;
        layer.sheets[chunk].get_mut(index)
    }

    pub fn get(&self, phase: Phase, Place { chunk, index }: Place) -> &[Tile] {
        self.layers[phase as usize].sheets[chunk].get(index)
    }

    pub fn occupancy(&self, phase: Phase) -> impl Iterator<Item = Occupancy> {
        let used = self.layers[phase as usize].used.iter().enumerate();
        let with_cells = used.filter(|(_, tiles)| **tiles != 0);
        with_cells.map(move |(chunk, &tiles)| Occupancy {
            chunk,
            corner: corner_of_chunk(self.slots.key_of(chunk).expect("it has cells"), phase),
            tiles,
            stirring: self.layers[phase.other() as usize].stale[chunk],
        })
    }

    /// The tiles of `phase` that may have cells, each as its top-left cell and its planes.
    pub fn tiles(&self, phase: Phase) -> impl Iterator<Item = (i128, i128, &[Tile])> {
        // Every tile reaches out of a single cell.
        let all = self.tiles_reaching(phase, Rect::square(0, 0, 1));
        all.filter(|(_, _, planes)| !Tile::occupied(planes).is_empty())
    }

    pub fn population(&self, phase: Phase) -> u64 {
        self.layers[phase as usize].fresh_tile_counts().cells()
    }

    /// Only the outermost tiles of the outermost chunks are read.
    pub fn bounds(&self, phase: Phase) -> Option<Rect> {
        let layer = &self.layers[phase as usize];
        let mut tile_counts = layer.fresh_tile_counts();
        let key = |chunk: usize| self.slots.key_of(chunk).expect("it has cells");
        let mut bounds: Option<Rect> = None;
        for (chunk, tiles, is_outermost) in tile_counts.outermost(key) {
            let (column, row) = key(chunk);
            let sides = outer_tiles(tiles).into_iter().zip(is_outermost);
            let outer = sides.fold(
                0,
                |all, (side, is_due)| if is_due { all | side } else { all },
            );
            for index in set_bits(outer) {
                let [x, y] = corner_of_tile(corner_of_chunk((column, row), phase), index);
                let cells = Tile::occupied(layer.sheets[chunk].get(index))
                    .bounds()?
                    .shifted(x, y);
                bounds = Some(bounds.map_or(cells, |bounds| bounds.union(cells)));
            }
        }
        bounds
    }

    /// The tiles of `phase` that may have cells and that reach outside `area`.
    pub fn tiles_reaching(
        &self,
        phase: Phase,
        area: Rect,
    ) -> impl Iterator<Item = (i128, i128, &[Tile])> {
        let layer = &self.layers[phase as usize];
        let in_use = self
            .slots
            .in_use()
            .map(move |(chunk, key)| (chunk, corner_of_chunk(key, phase)));
        let reaching =
            in_use.filter(move |&(_, [x, y])| !area.contains(Rect::square(x, y, CHUNK_SIDE)));
        let tiles = reaching.flat_map(move |(chunk, corner)| {
            let tile = move |index| {
                let [x, y] = corner_of_tile(corner, index);
                (x, y, layer.sheets[chunk].get(index))
            };
            set_bits(layer.used[chunk]).map(tile)
        });
        tiles.filter(move |&(x, y, _)| !area.contains(Rect::square(x, y, SIDE as i128)))
    }

    /// Sets aside the chunks that are empty and asleep, for use elsewhere.
    pub fn sweep(&mut self) {
        for chunk in 0..self.slots.count() {
            let is_idle = |layer: &Layer| layer.used[chunk] | layer.stale[chunk] == 0;
            if let Some(key) = self.slots.key_of(chunk)
                && self.layers.iter().all(is_idle)
            {
                self.link(key, chunk, MISSING);
                for layer in &mut self.layers {
                    layer.tile_counts.get_mut().note_removal();
                }
                self.slots.remove(key);
            }
        }
    }

    fn find_or_add(&mut self, key: Key) -> usize {
        let known = self.slots.find(key);
        if known != MISSING {
            return known;
        }
        let chunk = self.slots.add(key);
        if chunk == self.layers[0].sheets.len() {
            self.allocate();
        }
        self.link(key, chunk, chunk);
        chunk
    }

    /// Points `chunk` at its neighbours, and them at `seen_as`.
    fn link(&mut self, key: Key, chunk: usize, seen_as: usize) {
        for phase in [Phase::Home, Phase::Shifted] {
            for direction in 0..OFFSETS.len() {
                let neighbour = self.slots.find(offset(key, phase, direction));
                self.layers[phase as usize].neighbours[chunk][direction] = neighbour as u32;
                self.layers[phase.other() as usize].neighbours[neighbour][direction] =
                    seen_as as u32;
            }
        }
    }

    fn allocate(&mut self) {
        for layer in &mut self.layers {
            layer.sheets.push(Sheet::new(self.planes));
            layer.stale.push(0);
            layer.used.push(0);
            layer.tile_counts.get_mut().add_sheet();
            layer.neighbours.push([MISSING as u32; 3]);
        }
    }
}

fn offset((column, row): Key, phase: Phase, direction: usize) -> Key {
    let ((dx, dy), sign) = (
        OFFSETS[direction],
        if phase == Phase::Shifted { 1 } else { -1 },
    );
    (column + sign * dx, row + sign * dy)
}

fn corner_of_chunk((column, row): Key, phase: Phase) -> [i128; 2] {
    [column, row].map(|chunks| chunks * CHUNK_SIDE + phase as i128 * RIM as i128)
}

pub(super) fn corner_of_tile([x, y]: [i128; 2], index: usize) -> [i128; 2] {
    [
        x + (index % 8 * SIDE) as i128,
        y + (index / 8 * SIDE) as i128,
    ]
}

/// Those of `tiles` that are furthest left, up, right and down. There must be some.
fn outer_tiles(tiles: u64) -> [u64; 4] {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    const FIRST_ROW: u64 = 0xff;
    let columns = tiles.to_le_bytes().iter().fold(0, |all, row| all | row);
    [
        tiles & FIRST_COLUMN << columns.trailing_zeros(),
        tiles & FIRST_ROW << (tiles.trailing_zeros() / 8 * 8),
        tiles & FIRST_COLUMN << columns.ilog2(),
        tiles & FIRST_ROW << (tiles.ilog2() / 8 * 8),
    ]
}

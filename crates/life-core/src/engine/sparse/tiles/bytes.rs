//! Rule tables, on tiles of one byte a cell, row by row.

use super::patch::Patch;
use super::tile_rule::{Scratch, TileRule, Visit};
use super::world::ITSELF;
use crate::model::TransitionFunction;
use crate::model::tree::bytes::Block;

/// A tile is one block.
const SIDE: usize = 32;
const WORDS_IN_A_ROW: usize = SIDE / 8;
/// A row of a tile, with the cell to each side.
const STRIDE: usize = SIDE + 2;

impl TileRule for TransitionFunction {
    fn side(&self) -> usize {
        SIDE
    }

    fn words(&self) -> usize {
        SIDE * WORDS_IN_A_ROW
    }

    fn cost(&self) -> usize {
        3 * SIDE * SIDE
    }

    fn write_block(&self, tile: &mut [u64], _: [usize; 2], block: &Block) {
        bytemuck::cast_slice_mut(tile).copy_from_slice(block.as_flattened());
    }

    fn read_block(&self, tile: &[u64], _: [usize; 2]) -> Block {
        *bytemuck::from_bytes(bytes(tile))
    }

    fn extent(&self, tile: &[u64]) -> (u64, Option<Patch>) {
        let cells: u16 = bytes(tile).iter().map(|&state| u16::from(state != 0)).sum();
        (cells.into(), box_around(0..SIDE, |at| tile[at]))
    }

    fn step(&self, visit: &Visit, next: &mut [u64], _: &mut Scratch) -> Option<Patch> {
        let (window, tile) = (gather(visit), visit.around[ITSELF]);
        next.copy_from_slice(tile);
        let columns = visit.stale.columns();
        for y in visit.stale.rows() {
            let start = (y + 1) * STRIDE + columns.start + 1;
            let row = &mut bytemuck::cast_slice_mut(next)[y * SIDE + columns.start..];
            Self::step(self, &window, STRIDE, start..start + columns.len(), row);
        }
        box_around(visit.stale.rows(), |at| tile[at] ^ next[at])
    }
}

/// A tile with a rim of one cell. Only the rows that the stale cells can see are filled.
fn gather(visit: &Visit) -> [u8; STRIDE * STRIDE] {
    let mut window = [0; STRIDE * STRIDE];
    for y in visit.stale.rows().start..visit.stale.rows().end + 2 {
        // Counted from the top of the tiles above.
        let from_top = y + SIDE - 1;
        let (tiles, start) = (&visit.around[from_top / SIDE * 3..], from_top % SIDE * SIDE);
        let row = &mut window[y * STRIDE..][..STRIDE];
        row[0] = bytes(tiles[0])[start + SIDE - 1];
        row[1..=SIDE].copy_from_slice(&bytes(tiles[1])[start..][..SIDE]);
        row[SIDE + 1] = bytes(tiles[2])[start];
    }
    for ghost in visit.ghosts {
        let [x, y] = [ghost.x, ghost.y].map(|at| (at + 1) as usize);
        let source = &bytes(visit.sources[ghost.source])[ghost.source_y * SIDE + ghost.source_x..];
        window[y * STRIDE + x..][..ghost.length].copy_from_slice(&source[..ghost.length]);
    }
    window
}

fn bytes(tile: &[u64]) -> &[u8] {
    bytemuck::cast_slice(tile)
}

/// The box around the bytes in `rows` that are not 0. `word` gives eight of them.
fn box_around(rows: std::ops::Range<usize>, word: impl Fn(usize) -> u64) -> Option<Patch> {
    let in_row = |&y: &usize| (0..WORDS_IN_A_ROW).any(|at| word(y * WORDS_IN_A_ROW + at) != 0);
    let rows = rows.clone().find(in_row)?..rows.clone().rfind(in_row)? + 1;
    // An edge cannot move further out than the first byte of a word, or the last.
    let column = |at: usize, outermost: usize| {
        let mut any = 0;
        for y in rows.clone() {
            any |= word(y * WORDS_IN_A_ROW + at);
            if any.to_ne_bytes()[outermost] != 0 {
                break;
            }
        }
        any.to_ne_bytes()
    };
    let is_set = |&byte: &u8| byte != 0;
    let left =
        (0..WORDS_IN_A_ROW).find_map(|at| Some(8 * at + column(at, 0).iter().position(is_set)?))?;
    let last = (0..WORDS_IN_A_ROW)
        .rev()
        .find_map(|at| Some(8 * at + column(at, 7).iter().rposition(is_set)?))?;
    Some(Patch::new(left..last + 1, rows))
}

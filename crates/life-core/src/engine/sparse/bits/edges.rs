//! The edges of a bounded grid.
//!
//! Tiles know only the plane. While no cell is near an edge, that is enough. Otherwise the engine
//! takes single steps: before each it draws, just outside the grid, the ghosts of the cells that
//! are seen there, and after each it erases all that lies outside.

use hashbrown::HashSet;

use super::Phase;
use super::chunks::Chunks;
use super::tile::{SIDE, Tile};
use crate::model::{Rect, Topology, set_bits};

/// The generations for which no cell within `cells` can feel an edge, even at the speed of light.
pub(super) fn clearance(cells: Option<Rect>, topology: Topology) -> u128 {
    let grid = topology.extent();
    let gaps = |cells: Rect| {
        [
            cells.x() - grid.x(),
            cells.y() - grid.y(),
            grid.right() - cells.right(),
            grid.bottom() - cells.bottom(),
        ]
    };
    cells
        .and_then(|cells| gaps(cells).into_iter().min())
        .map_or(u128::MAX, |gap| gap as u128)
}

pub(super) fn draw_ghosts(chunks: &mut Chunks, phase: Phase, topology: Topology) {
    let grid = topology.extent();
    let rim = rim_cells(chunks, phase, grid);
    let outside = |[x, y]: [i128; 2]| {
        let beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        beside
            .into_iter()
            .filter(|&[x, y]| !grid.contains(Rect::square(x, y, 1)))
    };
    // A seam works both ways, so a cell's ghosts stand beside the cells that it sees across the
    // edge.
    let across = rim
        .iter()
        .flat_map(|&cell| outside(cell))
        .filter_map(|place| topology.seen_at(place));
    let corners = [grid.x() - 1, grid.right()]
        .into_iter()
        .flat_map(|x| [[x, grid.y() - 1], [x, grid.bottom()]]);
    for [x, y] in across.flat_map(outside).chain(corners) {
        if topology
            .seen_at([x, y])
            .is_some_and(|cell| rim.contains(&cell))
        {
            let (place, column, row) = chunks.locate(phase, x, y);
            chunks.edit(phase, place)[0].edit_row(row, |bits| bits | 1 << column);
        }
    }
}

/// The live cells in the first and last rows and columns of `grid`.
fn rim_cells(chunks: &Chunks, phase: Phase, grid: Rect) -> HashSet<[i128; 2]> {
    let mut cells = HashSet::new();
    for (x, y, planes) in chunks.tiles_reaching(phase, grid.inset(1)) {
        let ends = columns(x, grid.x(), grid.x() + 1) | columns(x, grid.right() - 1, grid.right());
        for (y, row) in (y..).zip(planes[0].rows()) {
            let bits = if y == grid.y() || y == grid.bottom() - 1 {
                row
            } else {
                row & ends
            };
            cells.extend(set_bits(bits.into()).map(|column| [x + column as i128, y]));
        }
    }
    cells
}

pub(super) fn erase_outside(chunks: &mut Chunks, phase: Phase, topology: Topology) {
    let grid = topology.extent();
    let inside = |x, y| {
        if (grid.y()..grid.bottom()).contains(&y) {
            columns(x, grid.x(), grid.right())
        } else {
            0
        }
    };
    let tiles = chunks.tiles_reaching(phase, grid);
    let spilling = tiles.filter(|&(x, y, planes)| {
        (y..)
            .zip(Tile::occupied(planes).rows())
            .any(|(y, row)| row & !inside(x, y) != 0)
    });
    for (x, y) in spilling.map(|(x, y, _)| (x, y)).collect::<Vec<_>>() {
        let (place, _, _) = chunks.locate(phase, x, y);
        for tile in chunks.edit(phase, place) {
            (0..SIDE).for_each(|row| tile.edit_row(row, |bits| bits & inside(x, y + row as i128)));
        }
    }
}

/// In a tile that starts at column `x`, the bits of the columns from `left` up to `right`.
fn columns(x: i128, left: i128, right: i128) -> u32 {
    let [first, end] = [left, right].map(|column| 1 << (column - x).clamp(0, SIDE as i128));
    end - first
}

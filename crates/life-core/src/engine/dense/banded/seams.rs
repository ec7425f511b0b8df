//! Edges that twist or shift. What lies beyond them is looked up cell by cell, before each
//! generation.

use fearless_simd::Fallback;

use super::grid::Grid;
use crate::kernel::Block;
use crate::model::Topology;

/// Sets the ghost cells at both ends of every row.
pub(super) fn stitch_columns(grid: &mut Grid, topology: Topology) {
    let layout = grid.layout;
    for row in 0..grid.height() {
        let ghosts = ghosts_of(grid, topology, row as i64);
        layout.set_ghosts(grid.row_mut(row), ghosts);
    }
}

/// The row that is seen just above or just below the grid. It is not stepped, so it needs no marks.
pub(super) fn row_beyond(grid: &Grid, topology: Topology, row: i64) -> Vec<Block> {
    let layout = grid.layout;
    let mut bits = vec![0; layout.words()];
    for column in 0..layout.width {
        bits[column / 32] |=
            u32::from(is_alive(grid, topology, [column as i64, row])) << (column % 32);
    }
    let mut blocks = vec![Block::default(); grid.row_length()];
    layout.scatter(&bits, &mut blocks);
    layout.close(Fallback::new(), &mut blocks, false);
    layout.set_ghosts(&mut blocks, ghosts_of(grid, topology, row));
    blocks
}

fn ghosts_of(grid: &Grid, topology: Topology, row: i64) -> [bool; 2] {
    [-1, grid.layout.width as i64].map(|column| is_alive(grid, topology, [column, row]))
}

fn is_alive(grid: &Grid, topology: Topology, place: [i64; 2]) -> bool {
    let seen = topology.seen_from_corner(place.map(i128::from));
    seen.is_some_and(|[column, row]| {
        grid.layout
            .spot(column as usize)
            .get(grid.row(row as usize))
    })
}

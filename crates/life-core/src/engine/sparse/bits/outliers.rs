//! Finding the cells that have got clear of the rest, as an escaping spaceship has.
//!
//! They are told from the masks of occupied tiles alone: a few columns or rows of tiles at one side,
//! and then an empty one.

use super::Phase;
use super::chunks::{Chunks, Occupancy, Place, corner_of_tile};
use super::tile::{SIDE, Tile};
use crate::engine::Outliers;
use crate::model::{Rect, set_bits};

/// Room for a few small spaceships that fly together.
const MOST_LINES: u32 = 3;
const MOST_CELLS: u32 = 64;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const FIRST_ROW: u64 = 0xff;

/// The left, the right, the top or the bottom. Its *lines* of tiles are numbered outwards.
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    is_high: bool,
}

impl Side {
    /// The number of a chunk's innermost line.
    fn first_line(self, chunk: &Occupancy) -> i64 {
        let lowest = (chunk.corner[self.axis] as i64).div_euclid(SIDE as i64);
        if self.is_high { lowest } else { -7 - lowest }
    }

    /// The tiles in one of a chunk's lines, counted from its innermost.
    fn tiles_in(self, line: usize) -> u64 {
        let line = if self.is_high { line } else { 7 - line };
        [FIRST_COLUMN << line, FIRST_ROW << (8 * line)][self.axis]
    }

    /// A bit for each of a chunk's lines that has cells.
    fn lines(self, chunk: &Occupancy) -> u8 {
        let has_cells = |line: usize| u8::from(chunk.tiles & self.tiles_in(line) != 0) << line;
        (0..8).map(has_cells).sum()
    }

    /// The innermost of the few lines that lie past a gap.
    fn first_line_past_a_gap(self, chunks: &[Occupancy]) -> Option<i64> {
        // Bit 63 is the outermost line so far, and the lower bits are those inside it.
        let (mut outermost, mut lines) = (i64::MIN / 2, 0u64);
        for chunk in chunks {
            let own = self.lines(chunk);
            let last = self.first_line(chunk) + i64::from(own.ilog2());
            let own = u64::from(own) << (63 - own.ilog2());
            let inwards = |lines: u64, by: i64| lines.unbounded_shr(by.clamp(0, 64) as u32);
            lines = inwards(lines, last - outermost) | inwards(own, outermost - last);
            outermost = outermost.max(last);
        }
        let count = lines.leading_ones();
        (1..=MOST_LINES)
            .contains(&count)
            .then(|| outermost + 1 - i64::from(count))
    }

    /// A chunk's tiles from `first_line` outwards.
    fn tiles_from(self, first_line: i64, chunk: &Occupancy) -> u64 {
        let first = (first_line - self.first_line(chunk)).clamp(0, 8) as usize;
        chunk.tiles & (first..8).map(|line| self.tiles_in(line)).sum::<u64>()
    }
}

/// The cells must be less than 2^62 from the origin.
pub(super) fn remove(
    chunks: &mut Chunks,
    phase: Phase,
    should_remove: &mut dyn FnMut(Outliers) -> bool,
) {
    let occupancy: Vec<Occupancy> = chunks.occupancy(phase).collect();
    for (axis, is_high) in [(0, false), (0, true), (1, false), (1, true)] {
        let side = Side { axis, is_high };
        let Some(first_line) = side.first_line_past_a_gap(&occupancy) else {
            continue;
        };
        let outer = |chunk: &Occupancy| side.tiles_from(first_line, chunk);
        if occupancy.iter().any(|one| outer(one) & !one.stirring != 0) {
            continue;
        }
        let tiles = || tiles_among(&occupancy, outer);
        let population = |(place, _)| Tile::occupied(chunks.get(phase, place)).population();
        if tiles().map(population).sum::<u32>() > MOST_CELLS {
            continue;
        }
        let inner = tiles_among(&occupancy, |chunk| chunk.tiles & !outer(chunk));
        let squares = inner.map(|(_, [x, y])| Rect::square(x, y, SIDE as i128));
        let Some(rest) = squares.reduce(|all, tile| all.union(tile)) else {
            return;
        };
        let mut cells = Vec::with_capacity(MOST_CELLS as usize);
        for (place, corner) in tiles() {
            let add = |x, y, state| cells.push((x, y, state));
            Tile::for_each_cell(chunks.get(phase, place), corner, add);
        }
        let cells = &cells;
        if should_remove(Outliers { cells, rest }) {
            tiles().for_each(|(place, _)| chunks.edit(phase, place).fill(Tile::default()));
            return;
        }
    }
}

/// Each tile that `pick` picks of a chunk, with its corner.
fn tiles_among(
    chunks: &[Occupancy],
    pick: impl Fn(&Occupancy) -> u64,
) -> impl Iterator<Item = (Place, [i128; 2])> {
    chunks.iter().flat_map(move |occupancy| {
        let &Occupancy { chunk, corner, .. } = occupancy;
        let tile = move |index| (Place { chunk, index }, corner_of_tile(corner, index));
        set_bits(pick(occupancy)).map(tile)
    })
}

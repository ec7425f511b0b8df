//! The cells in state 1 that a tile of planes sees, wherever they are stored.

use super::patch::Patch;
use super::seam::Ghost;
use super::strips::STRIP;
use super::tile_rule::Visit;

/// A rectangle of cells, in strips.
pub(super) struct Surroundings<'a> {
    words: &'a mut [u64],
    seen: Patch,
    height: usize,
}

impl<'a> Surroundings<'a> {
    /// `seen` has whole strips. Any of it that is past the tiles around is blank.
    pub fn gather(visit: &Visit, side: usize, seen: Patch, words: &'a mut Vec<u64>) -> Self {
        let height = (seen.bottom - seen.top) as usize;
        words.clear();
        words.resize((seen.right - seen.left) as usize / STRIP * height, 0);
        let mut gathered = Self {
            words,
            seen,
            height,
        };
        for (direction, tile) in (0..).zip(visit.around) {
            let [x, y] = [direction % 3 - 1, direction / 3 - 1].map(|tiles| tiles * side as i32);
            let Some(part) = seen.shifted(-x, -y).within(Patch::new(0..side, 0..side)) else {
                continue;
            };
            for left in part.columns().step_by(STRIP) {
                let rows = &tile[left / STRIP * side..][part.rows()];
                let start = gathered.index_of(x + left as i32, y + part.top);
                gathered.words[start..][..rows.len()].copy_from_slice(rows);
            }
        }
        // What lies outside the grid is blank until its ghosts are drawn.
        for ghost in visit.ghosts {
            if (seen.top..seen.bottom).contains(&ghost.y) {
                gathered.draw(ghost, &visit.sources[ghost.source][ghost.source_y..], side);
            }
        }
        gathered
    }

    /// `source` starts at the ghost's row.
    fn draw(&mut self, ghost: &Ghost, source: &[u64], side: usize) {
        let mut x = ghost.x.max(self.seen.left);
        let end = self.seen.right.min(ghost.x + ghost.length as i32);
        while x < end {
            let source_x = ghost.source_x + (x - ghost.x) as usize;
            let (from, to) = (source_x % STRIP, x as usize % STRIP);
            let length = (STRIP - from.max(to)).min((end - x) as usize);
            let bits = source[source_x / STRIP * side] >> from & u64::MAX >> (STRIP - length);
            self.words[self.index_of(x, ghost.y)] |= bits << to;
            x += length as i32;
        }
    }

    fn index_of(&self, x: i32, y: i32) -> usize {
        (x - self.seen.left) as usize / STRIP * self.height + (y - self.seen.top) as usize
    }

    /// Its rows, from the top.
    #[inline(always)]
    pub fn strip(&self, index: usize) -> &[u64] {
        &self.words[index * self.height..][..self.height]
    }
}

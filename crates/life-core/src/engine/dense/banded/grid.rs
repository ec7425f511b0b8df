//! The cells of a bounded grid, one bit each, and their way in and out of a [`Pattern`].

use std::hash::{BuildHasher, Hash, Hasher};

use fearless_simd::{Fallback, Level, SimdBase, SimdInt, dispatch, u32x16};
use foldhash::quality::FixedState;

use super::band::Band;
use super::layout::Layout;
use crate::engine::dense::block::{Block, total};
use crate::engine::rows;
use crate::model::{Pattern, Population, Rect};

pub(super) struct Grid {
    pub area: Rect,
    pub layout: Layout,
    /// From the top. All but the last are equally tall.
    pub bands: Vec<Band>,
}

impl Grid {
    pub fn new(area: Rect, layout: Layout, band_height: usize, depth: usize) -> Self {
        let height = area.height() as usize;
        let band = |top: usize| Band::new(top..height.min(top + band_height), &layout, depth);
        Self {
            area,
            layout,
            bands: (0..height).step_by(band_height).map(band).collect(),
        }
    }

    pub fn height(&self) -> usize {
        self.area.height() as usize
    }

    pub fn row(&self, row: usize) -> &[Block] {
        let band = &self.bands[row / self.bands[0].rows.len()];
        band.row((row - band.rows.start) as isize)
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [Block] {
        let band = row / self.bands[0].rows.len();
        let band = &mut self.bands[band];
        band.row_mut((row - band.rows.start) as isize)
    }

    /// Draws `pattern`, which must fit, on an empty grid.
    pub fn load(&mut self, pattern: &Pattern, wraps: bool) {
        let layout = self.layout;
        rows::for_each(pattern, self.area, |row, bits| {
            layout.scatter(bits, self.row_mut(row));
            layout.close(Fallback::new(), self.row_mut(row), wraps);
        });
    }

    pub fn pattern(&self) -> Pattern {
        rows::pattern_of(self.area, |row, bits| {
            self.has_cells(row)
                .then(|| self.layout.gather(self.row(row), bits))
                .is_some()
        })
    }

    pub fn population(&self) -> Population {
        // Baseline x86-64 has no instruction that counts bits.
        let cells = dispatch!(Level::new(), simd => {
            let mut cells = 0;
            for band in &self.bands {
                for row in 0..band.rows.len() {
                    let mut counts = u32x16::splat(simd, 0);
                    for (block, mask) in self.layout.masked(band.row(row as isize)) {
                        counts += (block.load(simd) & mask.load(simd)).count_ones();
                    }
                    cells += total(counts);
                }
            }
            cells
        });
        u128::from(cells).into()
    }

    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        (0..self.height())
            .flat_map(|row| self.layout.cells(self.row(row)))
            .for_each(|block| block.hash(&mut hasher));
        hasher.finish()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let top = (0..self.height()).find(|&row| self.has_cells(row))?;
        let last = (0..self.height()).rfind(|&row| self.has_cells(row))?;
        let mut columns = vec![Block::default(); self.layout.stride()];
        let sides = [0, self.layout.width - 1].map(|column| self.layout.spot(column));
        for row in top..=last {
            for (all, block) in columns.iter_mut().zip(self.row(row)) {
                all.0 = std::array::from_fn(|word| all.0[word] | block.0[word]);
            }
            // A busy grid soon shows a cell on both sides.
            if sides.iter().all(|side| side.get(&columns)) {
                break;
            }
        }
        let mut bits = vec![0; self.layout.words()];
        self.layout.gather(&columns, &mut bits);
        let words = bits
            .iter()
            .zip((0..).step_by(32))
            .filter_map(|(&word, x)| Rect::around_rows(x, 0, &[word]));
        let span = words.reduce(|all, word| all.union(word))?;
        Some(
            Rect::from_edges(span.x(), top as i128, span.right(), last as i128 + 1)
                .shifted(self.area.x(), self.area.y()),
        )
    }

    fn has_cells(&self, row: usize) -> bool {
        self.layout
            .cells(self.row(row))
            .any(|block| block != [0; 16])
    }
}

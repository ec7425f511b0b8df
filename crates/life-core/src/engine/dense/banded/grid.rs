//! The cells of a bounded grid, in bit planes, and their way in and out of a [`Pattern`].

use std::hash::{BuildHasher, Hash, Hasher};

use fearless_simd::{Fallback, Level, SimdBase, SimdInt, dispatch, u32x16};
use foldhash::quality::FixedState;

use super::band::Band;
use super::layout::Layout;
use crate::engine::dense::lanes::{add_cells, total};
use crate::engine::rows;
use crate::kernel::{Ageing, Block};
use crate::model::{Pattern, Population, Rect};

pub(super) struct Grid {
    pub area: Rect,
    pub layout: Layout,
    /// A row has one plane after another.
    pub ageing: Ageing,
    /// From the top. All but the last are equally tall.
    pub bands: Vec<Band>,
}

impl Grid {
    pub fn new(
        area: Rect,
        layout: Layout,
        ageing: Ageing,
        band_height: usize,
        depth: usize,
    ) -> Self {
        let height = area.height() as usize;
        let stride = layout.stride() * ageing.planes();
        let band = |top: usize| Band::new(top..height.min(top + band_height), stride, depth);
        Self {
            area,
            layout,
            ageing,
            bands: (0..height).step_by(band_height).map(band).collect(),
        }
    }

    pub fn height(&self) -> usize {
        self.area.height() as usize
    }

    pub fn row_length(&self) -> usize {
        self.layout.stride() * self.ageing.planes()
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
        for (plane, cells) in self.ageing.split(pattern).iter().enumerate() {
            rows::for_each(cells, self.area, |row, bits| {
                let blocks = &mut self.row_mut(row)[plane * layout.stride()..];
                layout.scatter(bits, blocks);
                layout.close(Fallback::new(), blocks, wraps);
            });
        }
    }

    pub fn pattern(&self) -> Pattern {
        self.ageing.join(|plane| {
            rows::pattern_of(self.area, |row, bits| {
                let blocks = &self.row(row)[plane * self.layout.stride()..];
                self.has_cells(blocks)
                    .then(|| self.layout.gather(blocks, bits))
                    .is_some()
            })
        })
    }

    pub fn population(&self) -> Population {
        // Baseline x86-64 has no instruction that counts bits.
        let cells = dispatch!(Level::new(), simd => {
            let mut cells = 0;
            let mut buffer = Vec::new();
            for band in &self.bands {
                for row in 0..band.rows.len() {
                    let mut counts = u32x16::splat(simd, 0);
                    let row = self.occupied(band.row(row as isize), &mut buffer);
                    for (block, mask) in self.layout.masked(row) {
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
            .flat_map(|row| self.planes_of(row))
            .flat_map(|plane| self.layout.cells(plane))
            .for_each(|block| block.hash(&mut hasher));
        hasher.finish()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let has_cells = |row| self.planes_of(row).any(|plane| self.has_cells(plane));
        let top = (0..self.height()).find(|&row| has_cells(row))?;
        let last = (0..self.height()).rfind(|&row| has_cells(row))?;
        let mut columns = vec![Block::default(); self.layout.stride()];
        let sides = [0, self.layout.width - 1].map(|column| self.layout.spot(column));
        for row in top..=last {
            self.planes_of(row)
                .for_each(|plane| add_cells(&mut columns, plane));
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

    fn planes_of(&self, row: usize) -> impl Iterator<Item = &[Block]> {
        self.row(row).chunks(self.layout.stride())
    }

    /// The cells of `row` that are in any plane.
    #[inline(always)]
    fn occupied<'a>(&self, row: &'a [Block], buffer: &'a mut Vec<Block>) -> &'a [Block] {
        let (live, marks) = row.split_at(self.layout.stride());
        if marks.is_empty() {
            return live;
        }
        live.clone_into(buffer);
        for plane in marks.chunks(live.len()) {
            add_cells(buffer, plane);
        }
        buffer
    }

    fn has_cells(&self, plane: &[Block]) -> bool {
        self.layout.cells(plane).any(|block| block != [0; 16])
    }
}

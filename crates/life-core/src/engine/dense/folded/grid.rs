//! The cells of a folded grid, and their way in and out of a [`Pattern`].

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash, Hasher};

use fearless_simd::{Fallback, Level, Simd, SimdBase, SimdInt, SimdMask, dispatch, u32x16};
use foldhash::quality::FixedState;

use super::fold::{Axis, Fold};
use crate::engine::dense::lanes::{add_cells, total, transpose};
use crate::engine::rows;
use crate::kernel::{Ageing, Block, LANES};
use crate::model::{Pattern, Population, Rect};

/// For each number of lanes, the mask of so many.
const FIRST_LANES: [Block; LANES + 1] = {
    let mut masks = [Block([0; LANES]); LANES + 1];
    let mut count = 1;
    while count <= LANES {
        masks[count] = masks[count - 1];
        masks[count].0[count - 1] = u32::MAX;
        count += 1;
    }
    masks
};

#[derive(Clone)]
pub(super) struct Grid {
    area: Rect,
    pub fold: Fold,
    pub ageing: Ageing,
    /// One plane after another.
    pub blocks: Vec<Block>,
    /// The strip of the patch's first column.
    pub first_strip: usize,
}

impl Grid {
    /// `pattern` must fit `area`.
    pub fn new(pattern: &Pattern, area: Rect, ageing: Ageing) -> Self {
        let fold = Fold::new(area);
        let mut grid = Self {
            area,
            fold,
            ageing,
            blocks: vec![Block::default(); fold.blocks() * ageing.planes()],
            first_strip: 1,
        };
        for (plane, cells) in ageing.split(pattern).iter().enumerate() {
            grid.load(plane, cells);
        }
        grid
    }

    fn load(&mut self, plane: usize, cells: &Pattern) {
        let words = self.words_in_a_row();
        let mut bitmap = self.empty_bitmap();
        rows::for_each(cells, self.area, |y, bits| {
            bitmap[y * words..][..words].copy_from_slice(bits);
        });
        for (row, left) in self.pieces() {
            let mut matrix = [Block::default(); 32];
            for (patch, lane, x, y) in self.places(row, left) {
                matrix[patch].0[lane] = rows::word_at(&bitmap[y * words..], x);
            }
            transpose(&mut matrix);
            for (column, block) in (left..self.fold.across.side).zip(matrix) {
                let index = self.index(plane, column, row);
                self.blocks[index] = block;
            }
        }
    }

    /// A grid whose first plane has the cells that are in any plane of this.
    pub fn occupied(&self) -> Cow<'_, Self> {
        let mut occupied = Cow::Borrowed(self);
        for marks in self.blocks.chunks(self.fold.blocks()).skip(1) {
            add_cells(&mut occupied.to_mut().blocks, marks);
        }
        occupied
    }

    pub fn pattern(&self) -> Pattern {
        self.ageing.join(|plane| self.plane(plane))
    }

    fn plane(&self, plane: usize) -> Pattern {
        let words = self.words_in_a_row();
        let mut bitmap = self.empty_bitmap();
        for (row, left) in self.pieces() {
            let mut matrix = [Block::default(); 32];
            for (column, block) in (left..self.fold.across.side).zip(&mut matrix) {
                *block = Block(self.plain_cells(plane, column, row));
            }
            transpose(&mut matrix);
            for (patch, lane, x, y) in self.places(row, left) {
                rows::add_word_at(&mut bitmap[y * words..], x, matrix[patch].0[lane]);
            }
        }
        rows::pattern_of(self.area, |y, bits| {
            bits.copy_from_slice(&bitmap[y * words..][..words]);
            true
        })
    }

    /// Of the first plane, as are the bounds.
    pub fn population(&self) -> Population {
        // Baseline x86-64 has no instruction that counts bits.
        let cells = dispatch!(Level::new(), simd => {
            let mut cells = 0;
            for column in 0..self.fold.across.side {
                let mut counts = u32x16::splat(simd, 0);
                for row in 0..self.fold.down.side {
                    counts += self.cells(simd, 0, column, row).count_ones();
                }
                cells += total(counts);
            }
            cells
        });
        u128::from(cells).into()
    }

    /// Whether there is a cell on each edge, which a busy grid shows at once.
    fn touches_every_edge(&self) -> bool {
        let Fold { across, down } = self.fold;
        let in_row = |(lane, row): (usize, usize)| {
            (0..across.side).any(|column| self.plain_cells(0, column, row)[lane] != 0)
        };
        let in_column = |(bit, column): (usize, usize)| {
            let has_bit = |cells: [u32; LANES]| cells.iter().any(|lane| lane >> bit & 1 == 1);
            (0..down.side).any(|row| has_bit(self.plain_cells(0, column, row)))
        };
        let ends = |axis: Axis| [(0, 0), (axis.last_patch, axis.last_offset)];
        ends(down).into_iter().all(in_row) && ends(across).into_iter().all(in_column)
    }

    pub fn bounds(&self) -> Option<Rect> {
        if self.touches_every_edge() {
            return Some(self.area);
        }
        let Fold { across, down } = self.fold;
        let (mut columns, mut rows) = (Span::default(), Span::default());
        let mut any_in_rows = vec![Block::default(); down.side];
        dispatch!(Level::new(), simd => {
            for column in 0..across.side {
                let mut any = u32x16::splat(simd, 0);
                for (row, any_in_row) in any_in_rows.iter_mut().enumerate() {
                    let cells = self.cells(simd, 0, column, row);
                    any |= cells;
                    any_in_row.0 = (any_in_row.load(simd) | cells).to_array();
                }
                let bits = any.to_array().into_iter().fold(0, |all, lane| all | lane);
                columns.add(bits, across.side, column);
            }
            for (row, any) in any_in_rows.iter().enumerate() {
                rows.add(any.load(simd).simd_ne(0).to_bitmask() as u32, down.side, row);
            }
        });
        let ([left, right], [top, bottom]) = (columns.0?, rows.0?);
        Some(Rect::from_edges(left, top, right, bottom).shifted(self.area.x(), self.area.y()))
    }

    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        for plane in 0..self.ageing.planes() {
            for column in 0..self.fold.across.side {
                (0..self.fold.down.side)
                    .for_each(|row| self.plain_cells(plane, column, row).hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    #[inline(always)]
    fn index(&self, plane: usize, column: usize, row: usize) -> usize {
        plane * self.fold.blocks()
            + (self.first_strip + column) * self.fold.strip_length()
            + row
            + 1
    }

    /// A block of the patch, without the ghost cells and the garbage.
    #[inline(always)]
    fn cells<S: Simd>(&self, simd: S, plane: usize, column: usize, row: usize) -> u32x16<S> {
        let bits = ((1u64 << self.fold.across.patches_at(column)) - 1) as u32;
        let lanes = FIRST_LANES[self.fold.down.patches_at(row)].load(simd);
        self.blocks[self.index(plane, column, row)].load(simd) & lanes & bits
    }

    fn plain_cells(&self, plane: usize, column: usize, row: usize) -> [u32; LANES] {
        self.cells(Fallback::new(), plane, column, row).to_array()
    }

    /// The row and the first column of each run of 32 blocks across the patch.
    fn pieces(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let Fold { across, down } = self.fold;
        (0..down.side)
            .flat_map(move |row| (0..across.side).step_by(32).map(move |left| (row, left)))
    }

    /// For each cell of a block: its bit, its lane, and its column and row in the grid.
    fn places(
        &self,
        row: usize,
        column: usize,
    ) -> impl Iterator<Item = (usize, usize, usize, usize)> + use<> {
        let Fold { across, down } = self.fold;
        (0..down.patches_at(row)).flat_map(move |lane| {
            let y = lane * down.side + row;
            (0..across.patches_at(column))
                .map(move |bit| (bit, lane, bit * across.side + column, y))
        })
    }

    fn words_in_a_row(&self) -> usize {
        rows::words_for(self.area.width() as usize)
    }

    fn empty_bitmap(&self) -> Vec<u32> {
        vec![0; self.words_in_a_row() * self.area.height() as usize]
    }
}

/// The first column or row that has cells, and the first after all that do.
#[derive(Default)]
struct Span(Option<[i128; 2]>);

impl Span {
    /// Takes in the cells at `offset` in the patches that have a bit in `patches`.
    #[inline(always)]
    fn add(&mut self, patches: u32, side: usize, offset: usize) {
        if patches != 0 {
            let first = (patches.trailing_zeros() as usize * side + offset) as i128;
            let end = (patches.ilog2() as usize * side + offset + 1) as i128;
            let [old_first, old_end] = self.0.unwrap_or([first, end]);
            self.0 = Some([first.min(old_first), end.max(old_end)]);
        }
    }
}

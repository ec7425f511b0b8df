//! What moves in 64×64 cells, from four generations of the kernel.

use crate::engine::hash::base::{fill, rows_of};
use crate::engine::hash::flow::{DIRECTIONS, Flow};
use crate::kernel::{Backend, Block, Job, Kernel, Loops, Square};
use crate::model::set_bits;
use crate::model::tree::{Leaf, Quad, Tree};

/// A glider is the same again after so many generations. That many cells on each side are spoiled
/// by then.
const PERIOD: usize = 4;
/// A cell is taken to be part of a glider if all that is this near moves as one.
const RADIUS: usize = 2;

/// By row, with the leftmost cell in the lowest bit.
type Cells = [u64; 64];

/// Generations 0 to 4, each with only the cells that are not spoiled.
pub(super) struct Glance([Cells; PERIOD + 1]);

struct Stepping<'a> {
    quarters: [&'a Leaf; 4],
    parity: usize,
    generations: &'a mut [Cells; PERIOD + 1],
}

impl Job for Stepping<'_> {
    fn blocks(&self) -> usize {
        PERIOD * size_of::<Cells>() / size_of::<Block>()
    }

    #[inline(always)]
    fn run<S: Backend, L: Loops>(self, simd: S, loops: [&L; 2]) {
        let mut square = Square::default();
        fill(rows_of(&mut square), self.quarters);
        for (time, cells) in self.generations.iter_mut().enumerate() {
            let [even, odd] = rows_of(&mut square);
            let pairs = cells[time..64 - time].as_chunks_mut().0;
            for ((pair, even), odd) in pairs.iter_mut().zip(even).zip(odd) {
                *pair = [*even & columns_at(time), *odd & columns_at(time)];
            }
            if time < PERIOD {
                loops[(self.parity + time) % 2].step_square(simd, &mut square, 32 - time);
            }
        }
    }
}

#[inline(always)]
const fn columns_at(time: usize) -> u64 {
    u64::MAX << time & u64::MAX >> time
}

impl Glance {
    pub fn at(tree: &Tree, quad: Quad, kernel: &Kernel, parity: usize) -> Self {
        let mut glance = Self([[0; 64]; PERIOD + 1]);
        kernel.run(Stepping {
            quarters: quad.map(|id| tree.rows(id)),
            parity,
            generations: &mut glance.0,
        });
        glance
    }

    /// The cells of row `y` that are not, after a period, what the cell behind them was.
    #[inline]
    fn strays(&self, y: usize, direction: usize) -> u64 {
        let [dx, dy] = DIRECTIONS[direction];
        let behind = self.0[0][y.wrapping_add_signed(-dy as isize)];
        let moved = if dx > 0 { behind << 1 } else { behind >> 1 };
        moved & columns_at(PERIOD) ^ self.0[PERIOD][y]
    }

    pub fn flow(&self) -> Flow {
        let flows =
            |&direction: &usize| (PERIOD..64 - PERIOD).all(|y| self.strays(y, direction) == 0);
        let directions = (0..DIRECTIONS.len())
            .filter(flows)
            .map(|index| 1 << index)
            .sum();
        if directions == 0 {
            return Flow::NONE;
        }
        // A bit for each lane. Those of the first diagonal begin at -63.
        let mut lanes = [0u128; 2];
        for y in 0..64 {
            let ever = self.0[..PERIOD]
                .iter()
                .fold(0, |ever, cells| ever | cells[y]);
            lanes[0] |= u128::from(ever) << (63 - y);
            lanes[1] |= u128::from(ever) << y;
        }
        let bands_of = |(lanes, first): (u128, i128)| {
            let high = set_bits((lanes >> 64) as u64).map(|bit| 64 + bit);
            let used = set_bits(lanes as u64).chain(high);
            used.fold(0, |bands, bit| {
                bands | 1 << Flow::bit_of(first + bit as i128)
            })
        };
        let bands = [(lanes[0], -63), (lanes[1], 0)].map(bands_of);
        Flow::new(directions, bands)
    }

    /// The live cells of the middle 32×32 that seem to be going in `direction`. No result rests on
    /// this.
    pub fn movers(&self, direction: usize) -> Leaf {
        let widened = |y: usize| {
            let strays = self.strays(y, direction);
            (1..=RADIUS).fold(strays, |all, by| all | strays << by | strays >> by)
        };
        let strays: [u64; 32 + 2 * RADIUS] = std::array::from_fn(|row| widened(16 - RADIUS + row));
        std::array::from_fn(|row| {
            let near = strays[row..=row + 2 * RADIUS]
                .iter()
                .fold(0, |all, one| all | one);
            ((self.0[0][16 + row] & !near) >> 16) as u32
        })
    }
}

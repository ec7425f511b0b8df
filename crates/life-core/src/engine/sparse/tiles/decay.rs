//! Generations, bit-sliced: the kernel steps the plane of the cells in state 1.

use fearless_simd::{Bytes, SimdBase};

use super::patch::Patch;
use super::planes::{Counter, PlaneRule, STRIP, box_around};
use super::tile_rule::{Scratch, Visit};
use super::world::ITSELF;
use crate::kernel::{Backend, Circuit, Job, Kernel, Line};

const SIDE: usize = STRIP;

impl PlaneRule for Kernel {
    fn side(&self) -> usize {
        SIDE
    }

    fn cost(&self) -> usize {
        100 * Kernel::cost(self)
    }

    fn step(
        &self,
        counter: Counter,
        visit: &Visit,
        next: &mut [u64],
        _: &mut Scratch,
    ) -> Option<Patch> {
        self.run(Step {
            counter,
            visit,
            next,
        })
    }
}

struct Step<'a> {
    counter: Counter,
    visit: &'a Visit<'a>,
    next: &'a mut [u64],
}

/// The cells in state 1 of the tiles to the west, in the middle and to the east, with the row above
/// and the row below.
struct Window([[u64; SIDE + 2]; 3]);

impl Window {
    #[inline(always)]
    fn of(visit: &Visit) -> Self {
        let mut window = [[0; SIDE + 2]; 3];
        for (column, rows) in window.iter_mut().enumerate() {
            rows[0] = visit.around[column][SIDE - 1];
            rows[1..=SIDE].copy_from_slice(&visit.around[3 + column][..SIDE]);
            rows[SIDE + 1] = visit.around[6 + column][0];
        }
        // What lies outside the grid is blank until its ghosts are drawn.
        for ghost in visit.ghosts {
            let bits = visit.sources[ghost.source][ghost.source_y] >> ghost.source_x;
            let bits = bits & u64::MAX >> (SIDE - ghost.length);
            let (x, y) = ((ghost.x + SIDE as i32) as usize, (ghost.y + 1) as usize);
            let shifted = u128::from(bits) << (x % SIDE);
            window[x / SIDE][y] |= shifted as u64;
            window[(x / SIDE + 1).min(2)][y] |= (shifted >> SIDE) as u64;
        }
        Self(window)
    }

    #[inline(always)]
    fn line<S: Backend, C: Circuit>(&self, simd: S, y: usize) -> Line<S::Register> {
        let rows = y..y + S::u64s::LEN;
        let west = S::u64s::from_slice(simd, &self.0[0][rows.clone()]);
        let middle = S::u64s::from_slice(simd, &self.0[1][rows.clone()]);
        let east = S::u64s::from_slice(simd, &self.0[2][rows]);
        C::line(
            (middle << 1 | west >> 63).bitcast(),
            middle.bitcast(),
            (middle >> 1 | east << 63).bitcast(),
        )
    }
}

impl Job for Step<'_> {
    type Output = Option<Patch>;

    #[inline(always)]
    fn run<S: Backend, C: Circuit>(self, simd: S, [circuit, _]: [&C; 2]) -> Option<Patch> {
        let Self {
            counter,
            visit,
            next,
        } = self;
        let (window, tile) = (Window::of(visit), visit.around[ITSELF]);
        let lanes = S::u64s::LEN;
        let columns = u64::MAX >> (SIDE - visit.on_grid.columns().end);
        let mut changed = [0; SIDE];
        for y in (0..SIDE).step_by(lanes) {
            let below = window.line::<S, C>(simd, y + 2);
            let lines = [
                window.line::<S, C>(simd, y),
                window.line::<S, C>(simd, y + 1),
                below,
                below,
            ];
            let lives = circuit.pair(lines)[0].bitcast::<S::u64s>() & columns;
            counter
                .age(lives, simd, tile, next, y, SIDE)
                .store_slice(&mut changed[y..][..lanes]);
        }
        let outside = visit.on_grid.rows().end..SIDE;
        if !outside.is_empty() {
            next[outside.clone()].fill(0);
            changed[outside].fill(0);
        }
        box_around(&changed, 0, 0)
    }
}

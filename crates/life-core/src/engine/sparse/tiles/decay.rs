//! Generations: the kernel steps the plane of the cells in state 1, in tiles of one strip.

use fearless_simd::SimdBase;

use super::patch::Patch;
use super::planes::PlaneRule;
use super::strips::{STRIP, age, box_around};
use super::tile_rule::{Scratch, Visit};
use super::world::ITSELF;
use crate::kernel::{Ageing, Backend, Block, Job, Kernel, Loops, as_strip};

const SIDE: usize = STRIP;
/// Row `y` of a tile is word `y / BLOCKS` of block `y % BLOCKS`, so the rows above and below are in
/// the blocks before and after.
const BLOCKS: usize = 8;
const WORDS: usize = SIDE / BLOCKS;

/// The live cells of the tiles to the west, in the middle and to the east, with the row above and
/// the row below.
type Window = [[u64; SIDE + 2]; 3];

impl PlaneRule for Kernel {
    fn side(&self) -> usize {
        SIDE
    }

    fn cost(&self) -> usize {
        100 + Kernel::cost(self)
    }

    fn step(
        &self,
        ageing: Ageing,
        visit: &Visit,
        next: &mut [u64],
        _: &mut Scratch,
    ) -> Option<Patch> {
        let mut changed = [0; SIDE];
        self.run(Step {
            ageing,
            visit,
            next,
            changed: &mut changed,
        });
        let outside = visit.on_grid.rows().end..SIDE;
        next[outside.clone()].fill(0);
        box_around(&changed[..outside.start], 0, 0)
    }
}

struct Step<'a> {
    ageing: Ageing,
    visit: &'a Visit<'a>,
    next: &'a mut [u64],
    changed: &'a mut [u64; SIDE],
}

impl Job for Step<'_> {
    fn blocks(&self) -> usize {
        BLOCKS
    }

    #[inline(always)]
    fn run<S: Backend, L: Loops>(self, simd: S, [loops, _]: [&L; 2]) {
        // They are filled in place, as moving arrays of this size takes as long as stepping them.
        let mut window = [[0; SIDE + 2]; 3];
        let mut strips = [[Block::default(); BLOCKS + 2]; 3];
        fill_window(self.visit, &mut window);
        fill_strips(&window, &mut strips);
        let [before, centre, after] = &mut strips;
        let output = as_strip(before);
        loops.step_strip(simd, [output, as_strip(centre), as_strip(after)], output);

        let stepped: &[[u64; WORDS]] = bytemuck::cast_slice(&before[1..]);
        let mut lives = [0; SIDE];
        for (y, row) in lives.iter_mut().enumerate() {
            *row = stepped[y % BLOCKS][y / BLOCKS];
        }
        let (tile, lanes) = (self.visit.around[ITSELF], S::u64s::LEN);
        let columns = u64::MAX >> (SIDE - self.visit.on_grid.columns().end);
        for y in (0..SIDE).step_by(lanes) {
            let lives = S::u64s::from_slice(simd, &lives[y..][..lanes]) & columns;
            age::<S>(self.ageing, lives, tile, self.next, y, SIDE)
                .store_slice(&mut self.changed[y..][..lanes]);
        }
    }
}

/// The live cells to the west of the tile's cells, those cells themselves, and those to their east.
#[inline(always)]
fn fill_strips([west, middle, east]: &Window, strips: &mut [[Block; BLOCKS + 2]; 3]) {
    let [before, centre, after]: &mut [[[u64; WORDS]; BLOCKS + 2]; 3] = bytemuck::cast_mut(strips);
    for block in 0..BLOCKS + 2 {
        for word in 0..WORDS {
            let y = word * BLOCKS + block;
            before[block][word] = middle[y] << 1 | west[y] >> 63;
            centre[block][word] = middle[y];
            after[block][word] = middle[y] >> 1 | east[y] << 63;
        }
    }
}

#[inline(always)]
fn fill_window(visit: &Visit, window: &mut Window) {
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
}

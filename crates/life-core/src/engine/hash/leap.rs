//! The recursion that moves a square a power of two of generations on.

use std::time::Instant;

use super::base::Middles;
use super::memo::{Entry, UNKNOWN};
use super::store::Store;
use crate::kernel::Kernel;
use crate::tree::{EMPTY, Id, LEAF_LEVEL, Leaf, Quad, Square, quad_at};

const BASE_LEVEL: u8 = LEAF_LEVEL + 1;
/// The squares that are worked out between two looks at the clock and the memory.
const SQUARES_BETWEEN_LOOKS: usize = 512;

/// Why a leap was left unfinished. All that it did is remembered, so trying again goes on from there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Halt {
    Deadline,
    Memory,
}

/// How many squares were worked out.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub all: u64,
    /// Those that could have gone further than the leap. A longer leap would do these less often.
    pub held_back: u64,
}

/// 2^`exponent` generations, from one whose number modulo 2 is `parity`.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub exponent: u8,
    pub parity: usize,
}

pub(super) struct Leap<'a> {
    store: &'a mut Store,
    kernel: &'a Kernel,
    exponent: u8,
    parity: usize,
    /// For each level from the base up, which of the store's memos it uses.
    memos: Vec<usize>,
    deadline: Instant,
    until_look: usize,
    work: &'a mut Work,
    middles: [Leaf; 9],
}

impl<'a> Leap<'a> {
    pub fn new(
        store: &'a mut Store,
        kernel: &'a Kernel,
        Stride { exponent, parity }: Stride,
        deadline: Instant,
        work: &'a mut Work,
    ) -> Self {
        let (memos, middles) = (Vec::new(), [[0; 32]; 9]);
        Self {
            store,
            kernel,
            exponent,
            parity,
            memos,
            deadline,
            until_look: SQUARES_BETWEEN_LOOKS,
            work,
            middles,
        }
    }

    /// The middle of `square`, after the leap.
    pub fn run(mut self, square: Square) -> Result<Square, Halt> {
        let (level, quad) = (square.level, self.store.tree.children(square.level, square.id));
        let memo = |level| self.store.memo_for(level, self.exponent.min(level - 2), self.parity);
        self.memos = (BASE_LEVEL..=level).map(memo).collect();
        self.middles_of(level, &[quad]).map(|[middle]| square.middle(middle))
    }

    /// Looks up what the leap has finished so far, which marks it as used, and does no new work.
    pub fn retrace(self, square: Square) {
        let _ = Self { until_look: 0, deadline: Instant::now(), ..self }.run(square);
    }

    #[inline(always)]
    fn middles_of<const N: usize>(&mut self, level: u8, quads: &[Quad; N]) -> Result<[Id; N], Halt> {
        let (memo, now) = (self.memos[usize::from(level - BASE_LEVEL)], self.store.epoch());
        let mut middles = self.store.memos[memo].glance(quads, now);
        let unknown = (0..N).fold(0, |bits, index| bits | u32::from(middles[index] == UNKNOWN) << index);
        if unknown != 0 && level == BASE_LEVEL {
            self.step_leaves(memo, quads, &mut middles, unknown)?;
            return Ok(middles);
        }
        for index in set_bits(unknown) {
            quads[index].iter().for_each(|&id| self.store.tree.prefetch(level - 1, id));
        }
        for index in set_bits(unknown) {
            let quad = quads[index];
            middles[index] = self.store.memos[memo].get(quad, now);
            if middles[index] == UNKNOWN {
                middles[index] = self.work_out(level, quad)?;
                let entry = Entry { quad, result: middles[index], used: self.store.epoch() };
                self.store.memos[memo].insert(entry);
            }
        }
        Ok(middles)
    }

    /// Nine overlapping squares of half the side go half the way, and four made of their middles go the rest.
    fn work_out(&mut self, level: u8, quad: Quad) -> Result<Id, Halt> {
        let grid = self.store.tree.grandchildren(level - 1, quad);
        let nine =
            self.middles_of::<9>(level - 1, &std::array::from_fn(|at| quad_at(&grid, at % 3, at / 3)))?;
        let grid: [[Id; 3]; 3] = bytemuck::cast(nine);
        let four: [Quad; 4] = std::array::from_fn(|at| quad_at(&grid, at % 2, at / 2));
        let is_held_back = self.exponent < level - 2;
        let quarters = if is_held_back {
            // The nine have gone the whole way.
            four.map(|quad| self.store.tree.middle(level - 2, quad))
        } else {
            self.middles_of(level - 1, &four)?
        };
        self.spend(1, is_held_back)?;
        Ok(self.store.tree.node(level - 1, quarters))
    }

    /// Fills in the `unknown` middles of squares of the base level.
    fn step_leaves(
        &mut self,
        memo: usize,
        quads: &[Quad],
        middles: &mut [Id],
        unknown: u32,
    ) -> Result<(), Halt> {
        let (mut new, mut count) = ([[EMPTY; 4]; 9], 0);
        let now = self.store.epoch();
        for index in set_bits(unknown) {
            quads[index].iter().for_each(|&id| self.store.tree.prefetch(LEAF_LEVEL, id));
        }
        for index in set_bits(unknown) {
            middles[index] = self.store.memos[memo].get(quads[index], now);
            if middles[index] == UNKNOWN && !new[..count].contains(&quads[index]) {
                new[count] = quads[index];
                count += 1;
            }
        }
        if count == 0 {
            return Ok(());
        }
        self.spend(count, self.exponent < BASE_LEVEL - 2)?;

        let tree = &mut self.store.tree;
        let mut squares = [[tree.rows(EMPTY); 4]; 9];
        squares
            .iter_mut()
            .zip(&new[..count])
            .for_each(|(square, quad)| *square = quad.map(|id| tree.rows(id)));
        self.kernel.run(Middles {
            squares: &squares[..count],
            middles: &mut self.middles,
            generations: 1 << self.exponent.min(BASE_LEVEL - 2),
            parity: self.parity,
        });
        for (&quad, result) in new.iter().zip(tree.leaves::<9>(&self.middles[..count])).take(count) {
            self.store.memos[memo].insert(Entry { quad, result, used: now });
            set_bits(unknown).filter(|&index| quads[index] == quad).for_each(|index| middles[index] = result);
        }
        Ok(())
    }

    #[inline]
    fn spend(&mut self, squares: usize, is_held_back: bool) -> Result<(), Halt> {
        if self.until_look < squares {
            self.look()?;
        }
        self.until_look -= squares;
        self.work.all += squares as u64;
        self.work.held_back += if is_held_back { squares as u64 } else { 0 };
        Ok(())
    }

    #[cold]
    fn look(&mut self) -> Result<(), Halt> {
        self.until_look = SQUARES_BETWEEN_LOOKS;
        if Instant::now() >= self.deadline {
            return Err(Halt::Deadline);
        }
        self.store.has_room_for(SQUARES_BETWEEN_LOOKS).then_some(()).ok_or(Halt::Memory)
    }
}

#[inline(always)]
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}

//! Larger than Life, by running sums in the fewest bits that tell all counts apart.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use fearless_simd::{Level, Simd, SimdBase, SimdInt, SimdMask, dispatch, u8x64, u16x32, u32x16};

use super::patch::Patch;
use super::planes::PlaneRule;
use super::strips::{STRIP, age, box_around};
use super::summed_area::{Corner, Count, ROWS, SummedArea, VECTORS};
use super::surroundings::Surroundings;
use super::tile_rule::{Scratch, Visit};
use super::world::ITSELF;
use crate::kernel::{Ageing, align_stack};
use crate::model::rule::RangeRule;
use crate::model::{Error, InstructionSet};

/// No range is longer.
const SIDE: usize = 512;
const PLANE_WORDS: usize = SIDE * SIDE / STRIP;

pub(super) struct Sums {
    rule: Arc<RangeRule>,
    level: Level,
    /// For a cell whose x + y is even, and if the grid is triangular for one whose is odd.
    outlines: Vec<Vec<Corner>>,
    /// The highest count that a cell can have, and how far that is from the lowest.
    most: u32,
    spread: u32,
}

/// A word for each of a few rows of a few strips.
type Words = [[u64; ROWS]; VECTORS];

impl Sums {
    pub fn new(rule: &Arc<RangeRule>, instructions: InstructionSet) -> Result<Self, Error> {
        let reach = i32::from(rule.reach());
        let places =
            |end: i32| (-reach..=end).flat_map(move |y| (-reach..=end).map(move |x| (x, y)));
        let outline = |&flip: &i32| {
            let weight = |x, y| rule.weight(x, flip * y);
            let corner = |(x, y): (i32, i32)| Corner {
                x: (x + reach) as usize,
                y: (y + reach) as usize,
                weight: weight(x, y) - weight(x - 1, y) - weight(x, y - 1) + weight(x - 1, y - 1),
            };
            places(reach + 1)
                .map(corner)
                .filter(|corner| corner.weight != 0)
                .collect()
        };
        let flips: &[i32] = if rule.is_triangular() { &[1, -1] } else { &[1] };
        let weights = || places(reach).map(|(x, y)| rule.weight(x, y));
        Ok(Self {
            rule: Arc::clone(rule),
            level: instructions.level()?,
            outlines: flips.iter().map(outline).collect(),
            most: weights().map(|weight| weight.max(0) as u32).sum(),
            spread: weights().map(i32::unsigned_abs).sum(),
        })
    }

    #[inline(always)]
    fn step_with<S: Simd, V: SimdInt<S, Element: Count>>(
        &self,
        simd: S,
        ageing: Ageing,
        visit: &Visit,
        next: &mut [u64],
        scratch: &mut Scratch,
    ) -> Option<Patch> {
        let range = usize::from(self.rule.reach());
        let strips_at_once = VECTORS * V::LEN / STRIP;
        let columns = rounded_out(visit.stale.columns(), strips_at_once * STRIP);
        let rows = rounded_out(visit.stale.rows(), ROWS);
        // The table needs the column before a neighbourhood too.
        let rim = (range + 1).next_multiple_of(STRIP);
        let seen = Patch {
            left: columns.start as i32 - rim as i32,
            right: (columns.end + rim) as i32,
            top: rows.start as i32 - range as i32,
            bottom: (rows.start + rows.len() + (2 * range).next_multiple_of(ROWS) - range) as i32,
        };
        let cells = Surroundings::gather(visit, SIDE, seen, &mut scratch.words);
        let width = columns.len() + 2 * rim;
        let mut table = SummedArea::<V::Element>::new(width, 2 * (range + ROWS), &mut scratch.sums);
        let tile = visit.around[ITSELF];
        let changed = &mut scratch.changed;
        changed.resize(PLANE_WORDS, 0);

        for top in rows.clone().step_by(ROWS) {
            while table.rows < top - rows.start + ROWS + 2 * range + 1 {
                table.extend(simd, &cells);
            }
            for left in columns.clone().step_by(strips_at_once * STRIP) {
                let corner = (left - columns.start + rim - range - 1, top - rows.start);
                let [born, survive] = self.fates::<S, V>(simd, &table, corner);
                for (index, strip) in (left / STRIP..).take(strips_at_once).enumerate() {
                    let on_grid = visit.on_grid.columns().end.saturating_sub(strip * STRIP);
                    let on_grid = !u64::MAX.unbounded_shl(on_grid as u32);
                    for y in (0..ROWS).step_by(S::u64s::LEN) {
                        let (lanes, at) = (y..y + S::u64s::LEN, strip * SIDE + top + y);
                        let alive = S::u64s::from_slice(simd, &tile[at..][..lanes.len()]);
                        let born = S::u64s::from_slice(simd, &born[index][lanes.clone()]);
                        let survive = S::u64s::from_slice(simd, &survive[index][lanes.clone()]);
                        let lives = alive & survive | !alive & born & on_grid;
                        age::<S>(ageing, lives, tile, next, at, PLANE_WORDS)
                            .store_slice(&mut changed[at..][..lanes.len()]);
                    }
                }
            }
        }
        let mut all = None;
        for strip in columns.start / STRIP..columns.end / STRIP {
            let end = rows.end.min(visit.on_grid.rows().end);
            next[strip * SIDE..][end..rows.end].fill(0);
            let changed = &changed[strip * SIDE..][rows.start..end];
            all = box_around(changed, strip, rows.start).map_or(all, |more| Some(more.joined(all)));
        }
        all
    }

    /// The cells whose counts are those for birth, and for survival. The first has an even x + y,
    /// and its neighbourhood starts at (`x`, `y`) in the table.
    #[inline(always)]
    fn fates<S: Simd, V: SimdInt<S, Element: Count>>(
        &self,
        simd: S,
        table: &SummedArea<V::Element>,
        (x, y): (usize, usize),
    ) -> [Words; 2] {
        const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
        let mut fates = [[[0; ROWS]; VECTORS]; 2];
        for (parity, outline) in self.outlines.iter().enumerate() {
            for row in 0..ROWS {
                let counts = table.counts::<S, V>(simd, outline, (x, y + row));
                let own_cells = match self.outlines.len() {
                    1 => u64::MAX,
                    _ => EVEN_BITS << ((parity + row) % 2),
                };
                for (fate, spans) in fates
                    .iter_mut()
                    .zip([&self.rule.birth, &self.rule.survival])
                {
                    for (index, bits) in self.are_among(&counts, spans).into_iter().enumerate() {
                        let x = index * V::LEN;
                        fate[x / STRIP][row] |= bits << (x % STRIP) & own_cells;
                    }
                }
            }
        }
        fates
    }

    /// A bit for each count that is in any of `spans`.
    #[inline(always)]
    fn are_among<S: Simd, V: SimdInt<S, Element: Count>>(
        &self,
        counts: &[V; VECTORS],
        spans: &[RangeInclusive<u32>],
    ) -> [u64; VECTORS] {
        let mut are_among = [0; VECTORS];
        for span in spans {
            let Some(length) = self.most.min(*span.end()).checked_sub(*span.start()) else {
                continue;
            };
            let (first, length) = (V::Element::of(*span.start()), V::Element::of(length));
            for (bits, &counts) in are_among.iter_mut().zip(counts) {
                *bits |= (counts - first).simd_le(length).to_bitmask();
            }
        }
        are_among
    }
}

fn rounded_out(range: Range<usize>, unit: usize) -> Range<usize> {
    range.start / unit * unit..range.end.next_multiple_of(unit)
}

impl PlaneRule for Sums {
    fn side(&self) -> usize {
        SIDE
    }

    fn cost(&self) -> usize {
        let count_bytes = (self.spread.max(1).ilog2() as usize / 8 + 1).next_power_of_two();
        count_bytes * (500 + 100 * self.outlines.iter().map(Vec::len).sum::<usize>())
    }

    fn step(
        &self,
        ageing: Ageing,
        visit: &Visit,
        next: &mut [u64],
        scratch: &mut Scratch,
    ) -> Option<Patch> {
        if !visit.is_resumed {
            next.copy_from_slice(visit.around[ITSELF]);
        }
        dispatch!(self.level, simd => {
            align_stack();
            match self.spread {
                0..=0xff => self.step_with::<_, u8x64<_>>(simd, ageing, visit, next, scratch),
                0x100..=0xffff => self.step_with::<_, u16x32<_>>(simd, ageing, visit, next, scratch),
                _ => self.step_with::<_, u32x16<_>>(simd, ageing, visit, next, scratch),
            }
        })
    }
}

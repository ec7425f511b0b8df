use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::catagolue::{self, CatagolueSoup};
use super::{Pattern, PatternBuilder};
use crate::model::tree::{LEAF_SIDE, Leaf};
use crate::model::{Error, Rect, Seed, Symmetry, check_memory};

/// So many are drawn in a moment, so a smaller soup is never stopped.
const CELLS_AT_ONCE: u64 = 1 << 26;

/// A rectangle of random cells, the same on every machine and in every release.
///
/// The generator is xoshiro256++, seeded through SplitMix64. Rows are drawn from the top, each from
/// the left in words of 64 cells, lowest bit first. At density 0.5 a word is one number from the
/// generator.
///
/// With a [`Seed`] that is no number, it is Catagolue's soup instead. That is always 16×16, with
/// density 0.5.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    width: u32,
    height: u32,
    density: f64,
    source: Source,
    symmetry: Symmetry,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Generator { seed: u64 },
    Catagolue(CatagolueSoup),
}

impl Soup {
    /// A soup with density 0.5, seed 0 and no symmetry.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            density: 0.5,
            source: Source::Generator { seed: 0 },
            symmetry: Symmetry::default(),
        }
    }

    /// Sets the chance that a cell is alive. It is rounded to a multiple of 2^-32 from 0 to 1.
    pub fn density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Sets the seed, which may be given as a `u64`.
    pub fn seed(self, seed: impl Into<Seed>) -> Self {
        let seed = seed.into();
        let source = match seed.number() {
            Some(seed) => Source::Generator { seed },
            None => Source::Catagolue(CatagolueSoup::new(&seed.to_string())),
        };
        Self { source, ..self }
    }

    /// Sets the symmetry. As in apgsearch, the soup then grows to hold the copies: 16×16 becomes
    /// 32×32 under `D8_4`, and 31×31 under `D8_1`. It is drawn at that size, and one
    /// part is copied over the rest.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The columns and rows, with the copies. A symmetry that swaps them needs a square.
    pub fn size(&self) -> Result<[u128; 2], Error> {
        if let Source::Catagolue(_) = self.source {
            if [self.width, self.height] != [catagolue::SIDE; 2] || self.density != 0.5 {
                return Err(Error::Unsupported(
                    "a seed that is not a number is Catagolue's, whose soups are 16x16 with \
                     density 0.5",
                ));
            }
            return Ok(catagolue::size(self.symmetry));
        }
        let size = self
            .symmetry
            .soup_size(self.width.into(), self.height.into())?;
        Ok(size.map(u128::from))
    }

    /// Draws the cells, from (0, 0), unless they need more than `memory` bytes.
    pub fn pattern(&self, memory: u64) -> Result<Pattern, Error> {
        let cells = self.pattern_unless(memory, || false)?;
        Ok(cells.expect("nothing stops it"))
    }

    /// Like [`Self::pattern`], but it is `None` if `should_stop` says to. Only a huge soup asks.
    pub fn pattern_unless(
        &self,
        memory: u64,
        mut should_stop: impl FnMut() -> bool,
    ) -> Result<Option<Pattern>, Error> {
        let [columns, rows] = self.size()?;
        let seed = match self.source {
            Source::Generator { seed } => seed,
            Source::Catagolue(soup) => return Ok(Some(soup.pattern(self.symmetry))),
        };
        let generators = self.symmetry.generators();
        // The leaves, the band that is being drawn, and an eighth more for the rest of the tree.
        // Joining two halves holds the whole twice.
        let leaves = columns.div_ceil(32)
            * (rows.div_ceil(32) + 1)
            * if generators.is_empty() { 1 } else { 2 };
        let bytes = leaves * (size_of::<Leaf>() * 9 / 8) as u128;
        check_memory("this soup", bytes, memory)?;
        let (width, height) = (columns as usize, rows as usize);
        let chance = (self.density.clamp(0.0, 1.0) * 2f64.powi(32)).round() as u64;
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut builder = PatternBuilder::new();
        let mut band = vec![[Leaf::default(); 2]; width.div_ceil(64)];
        for top in (0..height).step_by(32) {
            if top as u64 * width as u64 > CELLS_AT_ONCE && should_stop() {
                return Ok(None);
            }
            band.fill([Leaf::default(); 2]);
            for row in 0..(height - top).min(32) {
                let free = self.symmetry.free_columns([width, height], top + row);
                for (index, [west, east]) in band.iter_mut().enumerate() {
                    let from = |x: usize| {
                        u64::MAX.unbounded_shl(x.saturating_sub(64 * index).min(64) as u32)
                    };
                    let word =
                        draw_word(&mut generator, chance) & from(free.start) & !from(free.end);
                    (west[row], east[row]) = (word as u32, (word >> 32) as u32);
                }
            }
            for (index, leaf) in band.as_flattened().iter().enumerate() {
                builder.add_leaf(index as i128 * LEAF_SIDE, top as i128, leaf);
            }
        }
        let mut cells = builder.build();
        let frame = Rect::from_edges(0, 0, columns as i128, rows as i128);
        for &isometry in generators {
            cells = cells.union(&cells.turned_within(isometry, frame));
        }
        Ok(Some(cells))
    }
}

/// 64 cells, each alive with a chance of `chance` in 2^32.
///
/// Each binary digit of the chance, from the highest, takes one number from the generator. A set
/// bit in that number decides its cell, if it is still open: alive if the digit is 1 and dead if it
/// is 0.
fn draw_word(generator: &mut impl Rng, chance: u64) -> u64 {
    let Ok(mut digits) = u32::try_from(chance) else {
        return u64::MAX;
    };
    let (mut alive, mut open) = (0, u64::MAX);
    while digits != 0 && open != 0 {
        let decided = open & generator.next_u64();
        if digits >> 31 == 1 {
            alive |= decided;
        }
        open ^= decided;
        digits <<= 1;
    }
    alive
}

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The bit of a neighbourhood that is the cell itself.
pub(crate) const CENTRE: usize = 0b000_010_000;

/// The neighbours that a rule looks at, as bits of a neighbourhood.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Neighbourhood(pub usize);

impl Neighbourhood {
    pub const MOORE: Self = Self(0b111_101_111);
    pub const HEXAGONAL: Self = Self(0b110_101_011);
    pub const VON_NEUMANN: Self = Self(0b010_101_010);
}

/// A neighbourhood, reflected in the diagonal from north-west to south-east.
pub(super) fn transposed(cells: usize) -> usize {
    (0..9)
        .map(|bit| (cells >> bit & 1) << (bit % 3 * 3 + bit / 3))
        .sum()
}

/// The next state for each of the 512 neighbourhoods.
///
/// A neighbourhood is nine bits in reading order, from north-west in the highest to south-east in
/// the lowest.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct TruthTable([u64; 8]);

/// Comparing the arrays would call `memcmp`, which is most of the time of a search for gates.
impl PartialEq for TruthTable {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl std::hash::Hash for TruthTable {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

macro_rules! gate {
    ($operator:ident, $method:ident) => {
        impl $operator for TruthTable {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}
gate!(BitAnd, bitand);
gate!(BitOr, bitor);
gate!(BitXor, bitxor);

impl Not for TruthTable {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// The neighbourhoods of a dead cell and of a live one, by their number of neighbours. Every run
/// starts by asking whether its rule counts, and one step of a glider would mostly be that.
static WITH_COUNT: [[TruthTable; 9]; 2] = {
    let mut tables = [[TruthTable::NEVER; 9]; 2];
    let mut cells = 0;
    while cells < 512 {
        let alive = (cells & CENTRE != 0) as usize;
        let neighbours = (cells & !CENTRE).count_ones() as usize;
        tables[alive][neighbours].0[cells / 64] |= 1 << (cells % 64);
        cells += 1;
    }
    tables
};

/// What the search for gates needs.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", feature = "gpu"))]
impl TruthTable {
    /// Only the neighbourhood with no live cell.
    pub const EMPTY_SPACE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    /// The neighbourhoods in which the cell with this bit is alive.
    pub fn of_cell(bit: usize) -> Self {
        Self::from_fn(|cells| cells >> bit & 1 == 1)
    }

    /// A bit for each neighbourhood, from the lowest of the first word.
    pub fn words(&self) -> [u64; 8] {
        self.0
    }

    /// The number of neighbourhoods that give a live cell.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

impl TruthTable {
    pub const NEVER: Self = Self([0; 8]);

    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        Self(from_fn(|word| {
            (0..64).fold(0, |bits, bit| {
                bits | u64::from(lives(64 * word + bit)) << bit
            })
        }))
    }

    /// The table of a rule that asks only whether a cell is alive and how many neighbours it has.
    pub fn from_counts(lives: impl Fn(bool, u32) -> bool) -> Self {
        let mut words = [0; 8];
        for (alive, by_count) in [false, true].into_iter().zip(&WITH_COUNT) {
            for (neighbours, Self(cases)) in (0..).zip(by_count) {
                if lives(alive, neighbours) {
                    words = from_fn(|word| words[word] | cases[word]);
                }
            }
        }
        Self(words)
    }

    pub fn conway() -> Self {
        Self::from_counts(|alive, neighbours| neighbours == 3 || alive && neighbours == 2)
    }

    pub fn get(&self, cells: usize) -> bool {
        self.0[cells / 64] >> (cells % 64) & 1 == 1
    }

    /// The same rule, for a world whose rows and columns have changed places.
    pub fn transposed(&self) -> Self {
        Self::from_fn(|cells| self.get(transposed(cells)))
    }

    pub fn is_totalistic(&self) -> bool {
        *self == Self::from_counts(|alive, neighbours| self.by_count(alive, neighbours))
    }

    /// The next state of a cell with some arrangement of this many neighbours.
    pub fn by_count(&self, alive: bool, neighbours: u32) -> bool {
        let ring = (1 << neighbours) - 1;
        self.get(ring & 0b1111 | ring >> 4 << 5 | if alive { CENTRE } else { 0 })
    }
}

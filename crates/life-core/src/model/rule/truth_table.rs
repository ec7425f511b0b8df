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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TruthTable([u64; 8]);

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

impl TruthTable {
    pub const NEVER: Self = Self([0; 8]);

    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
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
                    words = std::array::from_fn(|word| words[word] | cases[word]);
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

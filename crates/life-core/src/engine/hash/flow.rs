//! Squares that only slide along a diagonal, and the proof that two such cannot meet.
//!
//! The *cone* of a square at time `t` is the square less `t` cells on each side. What is in the
//! cone depends on nothing outside the square, and HashLife asks for nothing else.
//!
//! A square *flows* in a diagonal direction `d` if each cell of its cone at time 4 is what the cell
//! `d` behind it was at time 0. Then it does so for ever. The rule is the same everywhere, so a
//! moved pattern has the moved future, and by induction the cone at time `4n + j` is part of the
//! cone at time `j`, moved by `n·d`. No glider is assumed here, and no rule: it is checked by
//! stepping. The check is about 9×9 cells at a time, so a square flows exactly if its nine
//! overlapping squares of half the side do.
//!
//! A cell's *lane* is `x − y` or `x + y`, whichever a move by `d` leaves as it is. So all the cells
//! that the cone ever has are in lanes that it has at times 0 to 3.
//!
//! Let two squares in one place flow along the same diagonal, with more than four between any lane
//! of one and any of the other. Two cells of one 3×3 neighbourhood are at most four lanes apart, so
//! no cell ever sees both. Each cell of their union thus sees what it would in one of them alone,
//! while in the other it sees nothing and stays dead. By induction on time, the cone of the union
//! is the union of their cones.

use hashbrown::HashMap;

use crate::model::tree::Quad;

/// A bit for each, in this order. Its index modulo 2 is that of the diagonal that it goes along.
pub(super) const DIRECTIONS: [[i32; 2]; 4] = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
/// The first two go up.
pub(super) const UPWARD: usize = 2;
/// The lanes in a *band*. It is how far apart two cells of one neighbourhood can be, so cells whose
/// bands are neither the same nor neighbours are in none together.
const BAND: i128 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Flow {
    /// The directions in which it flows.
    pub directions: u8,
    /// For each diagonal, a bit for each band that has cells, counted from the top-left corner and
    /// modulo 128. Bands that share a bit only make two squares seem nearer than they are.
    pub bands: [u128; 2],
}

impl Flow {
    pub const EMPTY: Self = Self {
        directions: 0b1111,
        bands: [0; 2],
    };

    pub const NONE: Self = Self {
        directions: 0,
        bands: [0; 2],
    };

    /// It drops the bands of a diagonal along which it does not flow, so that fewer flows are
    /// distinct.
    pub fn new(directions: u8, bands: [u128; 2]) -> Self {
        let goes_along = |up: usize| (directions | directions >> UPWARD) >> up & 1 == 1;
        let bands = [0, 1].map(|up| if goes_along(up) { bands[up] } else { 0 });
        Self { directions, bands }
    }

    /// The bit of a lane's band.
    pub fn bit_of(lane: i128) -> u32 {
        lane.div_euclid(BAND).rem_euclid(u128::BITS.into()) as u32
    }

    /// The same, with a part whose corner is at `x`, `y`. Those are whole bands.
    pub fn with(self, part: Self, [x, y]: [i128; 2]) -> Self {
        let moved = |diagonal: usize, lane| part.bands[diagonal].rotate_left(Self::bit_of(lane));
        let bands = [
            self.bands[0] | moved(0, x - y),
            self.bands[1] | moved(1, x + y),
        ];
        Self::new(self.directions & part.directions, bands)
    }

    /// Whether this goes up a diagonal and `other` down it, so far apart that they never meet.
    pub fn passes(self, other: Self) -> bool {
        (0..UPWARD).any(|up| {
            let are_opposite = self.directions >> up & other.directions >> (up + UPWARD) & 1 == 1;
            let own = self.bands[up];
            let near = own | own.rotate_left(1) | own.rotate_right(1);
            are_opposite && near & other.bands[up] == 0
        })
    }
}

/// A square's level, the parity of its generation, and its quarters.
pub(super) type Key = (u8, u8, Quad);

/// The flows that are known. Few are distinct, so each square has only an index.
#[derive(Default)]
pub(super) struct Flows {
    of_squares: HashMap<Key, u32>,
    distinct: Vec<Flow>,
    indices: HashMap<Flow, u32>,
}

impl Flows {
    pub fn get(&self, key: &Key) -> Option<Flow> {
        Some(self.distinct[*self.of_squares.get(key)? as usize])
    }

    pub fn insert(&mut self, key: Key, flow: Flow) {
        let index = self.indices.entry(flow).or_insert_with(|| {
            self.distinct.push(flow);
            self.distinct.len() as u32 - 1
        });
        self.of_squares.insert(key, *index);
    }

    /// With room to grow: a table is then held beside one of twice its size.
    pub fn bytes(&self) -> usize {
        let tables = self.of_squares.allocation_size() + self.indices.allocation_size();
        3 * (tables + size_of_val(&self.distinct[..]))
    }
}

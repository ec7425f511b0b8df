//! Rotations and reflections of the square and the hexagonal grid.

type Matrix = [[i64; 2]; 2];

/// A turn or a reflection of the grid: any flip from left to right, and then a turn clockwise,
/// about cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Isometry {
    pub(crate) is_flipped: bool,
    pub(crate) degrees: u16,
    /// By rows.
    matrix: Matrix,
}

impl Isometry {
    pub(crate) const IDENTITY: Self = Self::square(false, 0);

    pub(crate) const fn square(is_flipped: bool, quarters: u16) -> Self {
        let flip = [[if is_flipped { -1 } else { 1 }, 0], [0, 1]];
        Self {
            is_flipped,
            degrees: 90 * quarters,
            matrix: turned(flip, [[0, -1], [1, 0]], quarters),
        }
    }

    /// The hexagonal lattice is stored sheared, with neighbours to the north-west and south-east.
    const fn hexagonal(is_flipped: bool, sixths: u16) -> Self {
        let flip = [if is_flipped { [-1, 1] } else { [1, 0] }, [0, 1]];
        Self {
            is_flipped,
            degrees: 60 * sixths,
            matrix: turned(flip, [[1, -1], [1, 0]], sixths),
        }
    }

    /// All eight, from the identity.
    pub(crate) fn of_the_square() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self::square(index >= 4, index % 4))
    }

    /// All twelve, from the identity.
    pub(crate) fn of_the_hexagon() -> impl Iterator<Item = Self> {
        (0..12).map(|index| Self::hexagonal(index >= 6, index % 6))
    }

    pub(crate) fn apply(self, [x, y]: [i64; 2]) -> [i64; 2] {
        self.matrix.map(|row| row[0] * x + row[1] * y)
    }

    /// Where it takes the cell (x, y).
    pub fn image_of(self, [x, y]: [i128; 2]) -> [i128; 2] {
        self.matrix
            .map(|row| i128::from(row[0]) * x + i128::from(row[1]) * y)
    }

    /// The isometry of the square that moves the stored cells in the same way, unless this one
    /// shears them.
    pub fn on_the_square(self) -> Option<Self> {
        Self::of_the_square().find(|square| square.matrix == self.matrix)
    }
}

const fn turned(mut matrix: Matrix, turn: Matrix, mut times: u16) -> Matrix {
    const fn row([first, second]: [i64; 2], [upper, lower]: Matrix) -> [i64; 2] {
        [
            first * upper[0] + second * lower[0],
            first * upper[1] + second * lower[1],
        ]
    }
    while times > 0 {
        matrix = [row(turn[0], matrix), row(turn[1], matrix)];
        times -= 1;
    }
    matrix
}

//! The Game of Life.

/// A 6×6 grid with dead edges, one bit a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid(u64);

impl Grid {
    pub fn with_cells(cells: &[(i32, i32)]) -> Self {
        Self(cells.iter().fold(0, |bits, (x, y)| bits | 1 << (y * 6 + x)))
    }

    pub fn is_alive(&self, x: i32, y: i32) -> bool {
        (0..6).contains(&x) && (0..6).contains(&y) && self.0 >> (y * 6 + x) & 1 == 1
    }

    /// The next generation, which depends on this one alone.
    pub fn next(&self) -> Self {
        let lives =
            |&(x, y): &(i32, i32)| matches!((self.is_alive(x, y), self.neighbours(x, y)), (true, 2) | (_, 3));
        let cells = (0..36).map(|cell| (cell % 6, cell / 6));
        Self::with_cells(&cells.filter(lives).collect::<Vec<_>>())
    }

    fn neighbours(&self, x: i32, y: i32) -> usize {
        (0..9).filter(|&i| i != 4 && self.is_alive(x + i % 3 - 1, y + i / 3 - 1)).count()
    }
}

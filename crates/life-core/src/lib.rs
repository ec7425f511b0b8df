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

    pub fn tick(&mut self) {
        self.0 = 0;
    }
}

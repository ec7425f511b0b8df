//! What a gate's last input must tell apart, given its first two.

use crate::model::rule::TruthTable;

pub(super) struct Puzzle {
    wanted: TruthTable,
    /// The gate's table where the first two inputs settle the output.
    settled: u8,
    /// Each other pair of values of those inputs, as a number, and the cases that have it.
    open: [(u8, TruthTable); 4],
    open_count: usize,
}

impl Puzzle {
    /// The gate must be `wanted` in the cases that are in `care`.
    pub fn new([a, b]: [TruthTable; 2], wanted: TruthTable, care: TruthTable) -> Self {
        let mut puzzle = Self {
            wanted,
            settled: 0,
            open: [(0, TruthTable::NEVER); 4],
            open_count: 0,
        };
        for (values, cases) in (0..).zip([!a & !b, !a & b, a & !b, a & b]) {
            let cases = cases & care;
            if cases & wanted == TruthTable::NEVER {
                continue;
            }
            if cases & wanted == cases {
                puzzle.settled |= 0b11 << (2 * values);
            } else {
                puzzle.open[puzzle.open_count] = (values, cases);
                puzzle.open_count += 1;
            }
        }
        puzzle
    }

    /// The gate's table, if `c` will do as its last input.
    #[inline]
    pub fn table_with(&self, c: &TruthTable) -> Option<u8> {
        let differs = *c ^ self.wanted;
        let mut table = self.settled;
        for &(values, cases) in &self.open[..self.open_count] {
            table |= match differs & cases {
                none if none == TruthTable::NEVER => 0b10,
                all if all == cases => 0b01,
                _ => return None,
            } << (2 * values);
        }
        Some(table)
    }
}

//! For two rows, one behind the other: the rows that can come third, by what the middle one
//! becomes.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// A bit for each cell, with the last column in the lowest. A symmetric row has only its left half.
pub type Row = u16;

const NO_ROW: Row = Row::MAX;

/// What lies beside the lowest bit.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Dead,
    /// A mirror that runs through that cell.
    OddMirror,
    /// A mirror that runs along that cell's side.
    EvenMirror,
}

/// Its entries are made when they are first needed, by any thread.
pub struct Table {
    /// By three cells of each row, from the first in the highest bits.
    outcomes: [bool; 512],
    width: usize,
    edge: Edge,
    /// All rows, in the order in which they are tried.
    preferred: Vec<Row>,
    pairs: Vec<OnceLock<Box<[OnceLock<Pair>]>>>,
    bytes: AtomicU64,
}

pub struct Pair {
    /// A bit for each row that the middle one can become.
    pub results: Box<[u64]>,
    /// For each result and one more, where its third rows start in this same list. Then those rows.
    thirds: Box<[u16]>,
}

impl Pair {
    #[inline(always)]
    pub fn thirds(&self, result: Row) -> &[Row] {
        let result = usize::from(result);
        &self.thirds[usize::from(self.thirds[result])..usize::from(self.thirds[result + 1])]
    }
}

/// Rows with fewer cells are tried first, which makes for small ships.
pub fn preference(row: Row) -> (u32, Row) {
    (row.count_ones(), row)
}

impl Table {
    pub fn new(outcomes: [bool; 512], width: usize, edge: Edge) -> Self {
        let mut preferred = Vec::from_iter(0..1 << width);
        preferred.sort_by_key(|&row| preference(row));
        Self {
            outcomes,
            width,
            edge,
            preferred,
            pairs: (0..1 << width).map(|_| OnceLock::new()).collect(),
            bytes: AtomicU64::new(0),
        }
    }

    /// How many words a set of rows has.
    pub fn words(&self) -> usize {
        (1usize << self.width).div_ceil(64)
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    pub fn forget(&mut self) {
        self.pairs.fill_with(OnceLock::new);
        self.bytes = AtomicU64::new(0);
    }

    #[inline(always)]
    pub fn pair(&self, first: Row, middle: Row) -> &Pair {
        let with_first = self.pairs[usize::from(first)].get_or_init(|| {
            self.count(size_of::<OnceLock<Pair>>() << self.width);
            (0..1 << self.width).map(|_| OnceLock::new()).collect()
        });
        with_first[usize::from(middle)].get_or_init(|| self.make_pair(first, middle))
    }

    fn count(&self, bytes: usize) {
        self.bytes.fetch_add(bytes as u64, Ordering::Relaxed);
    }

    /// A counting sort of the third rows by their results.
    #[cold]
    fn make_pair(&self, first: Row, middle: Row) -> Pair {
        let becomes = self.results_of(first, middle);
        let rows = becomes.len();
        let mut results = vec![0; self.words()];
        let mut thirds = vec![0u16; rows + 1];
        thirds[0] = rows as u16 + 1;
        for &result in becomes.iter().filter(|&&result| result != NO_ROW) {
            thirds[usize::from(result)] += 1;
            results[usize::from(result) / 64] |= 1 << (result % 64);
        }
        for result in 0..rows {
            thirds[result + 1] += thirds[result];
        }
        thirds.resize(thirds[rows].into(), 0);
        for &third in self.preferred.iter().rev() {
            let result = becomes[usize::from(third)];
            if result != NO_ROW {
                thirds[usize::from(result)] -= 1;
                let place = usize::from(thirds[usize::from(result)]);
                thirds[place] = third;
            }
        }
        self.count(size_of_val(&thirds[..]) + size_of_val(&results[..]) + 32);
        Pair {
            results: results.into(),
            thirds: thirds.into(),
        }
    }

    /// What the middle row becomes with each third row, unless a cell would be born outside.
    ///
    /// The cells of the result's low half depend only on the third row's low half and one more
    /// cell, and likewise for the high half. So each half is worked out for a few rows only.
    fn results_of(&self, first: Row, middle: Row) -> Vec<Row> {
        let [first, middle] = [first, middle].map(|row| self.padded(row));
        // Column 1 is that of the lowest bit, and there is one outside at each side.
        let part = |third: usize, columns: std::ops::Range<usize>| {
            let third = self.padded(third as Row);
            let alive = columns.map(|column| {
                let [first, middle, third] = [first, middle, third].map(|row| row >> column & 7);
                usize::from(self.outcomes[first << 6 | middle << 3 | third]) << column
            });
            match alive.sum::<usize>() {
                cells if cells & 1 == 1 || cells >> (self.width + 1) != 0 => NO_ROW,
                cells => (cells >> 1) as Row,
            }
        };
        let half = self.width.div_ceil(2);
        let (low_bits, skipped_bits) = (self.width.min(half + 1), half.saturating_sub(1));
        let first_column = usize::from(self.edge != Edge::Dead);
        let low =
            Vec::from_iter((0..1 << low_bits).map(|third| part(third, first_column..half + 1)));
        let high = (0..1 << (self.width - skipped_bits))
            .map(|third| part(third << skipped_bits, half + 1..self.width + 2));
        let high = Vec::from_iter(high);
        (0..1 << self.width)
            .map(|third| low[third & (low.len() - 1)] | high[third >> skipped_bits])
            .collect()
    }

    /// The row with two more cells below its lowest.
    fn padded(&self, row: Row) -> usize {
        let row = usize::from(row);
        let beside = match self.edge {
            Edge::Dead => 0,
            Edge::OddMirror => row >> 1 & 1,
            Edge::EvenMirror => row & 1,
        };
        row << 2 | beside << 1
    }
}

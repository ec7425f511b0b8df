//! Random rules, and a stepper that shares nothing with the searches.

use std::collections::BTreeSet;

use life_core::{Pattern, Rule, Universe};
use proptest::prelude::*;

pub type Cells = BTreeSet<(i32, i32)>;
pub type Turn = fn((i32, i32)) -> (i32, i32);

const TURNS: [Turn; 8] = [
    |(x, y)| (x, y),
    |(x, y)| (-x, y),
    |(x, y)| (x, -y),
    |(x, y)| (-x, -y),
    |(x, y)| (y, x),
    |(x, y)| (-y, x),
    |(x, y)| (y, -x),
    |(x, y)| (-y, -x),
];

/// The true next state for each neighbourhood, whose highest bit is the north-west.
#[derive(Clone, derive_more::Debug)]
#[debug("{}", self.rule())]
pub struct Table(Vec<bool>);

/// The offset of each bit of a neighbourhood.
fn offsets() -> impl Iterator<Item = (usize, (i32, i32))> {
    (0..9).map(|bit| (bit, (1 - bit as i32 % 3, 1 - bit as i32 / 3)))
}

fn turned(neighbourhood: usize, turn: Turn) -> usize {
    let live = offsets().filter(|(bit, _)| neighbourhood >> bit & 1 == 1);
    live.map(|(_, offset)| turn(offset))
        .map(|(x, y)| 1 << (3 * (1 - y) + 1 - x))
        .sum()
}

impl Table {
    pub fn of(next: impl Fn(usize) -> bool) -> Self {
        Self((0..512).map(next).collect())
    }

    pub fn life_like(birth: u16, survival: u16) -> Self {
        let next =
            |cells: usize| [birth, survival][cells >> 4 & 1] >> (cells & !16).count_ones() & 1 == 1;
        Self::of(next)
    }

    /// Life-like, isotropic, mirror-symmetric and lopsided rules, some with B0. Most are near to
    /// Life or to B2/S, since other rules have few small objects.
    pub fn any() -> impl Strategy<Value = Self> {
        let base = prop_oneof![
            3 => Just((0b1000, 0b1100)),
            2 => (any::<u16>(), any::<u16>()).prop_map(|(b, s)| (b & !3 | 4, s)),
            1 => (any::<u16>(), any::<u16>()).prop_map(|(b, s)| (b & !7 | 8, s)),
            2 => (any::<u16>(), any::<u16>()).prop_map(|(b, s)| (b | 1, s)),
        ];
        let changes = prop::collection::vec(0..512usize, 0..24);
        (base, changes, 0..4usize).prop_map(|((birth, survival), changes, kind)| {
            let mut table = Self::life_like(birth, survival);
            for neighbourhood in changes {
                let next = !table.0[neighbourhood];
                for &turn in &TURNS[..[0, 8, 2, 1][kind]] {
                    table.0[turned(neighbourhood, turn)] = next;
                }
            }
            table
        })
    }

    pub fn rule(&self) -> Rule {
        const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let digit = |six: &[bool]| {
            (0..6).fold(0, |sum, at| {
                2 * sum + usize::from(six.get(at) == Some(&true))
            })
        };
        let text: String = self
            .0
            .chunks(6)
            .map(|six| char::from(DIGITS[digit(six)]))
            .collect();
        format!("MAP{text}").parse().unwrap()
    }

    pub fn alternates(&self) -> bool {
        self.0[0] && !self.0[511]
    }

    fn is_background_alive(&self, generation: usize) -> bool {
        self.0[0] && (self.0[511] || generation % 2 == 1)
    }

    /// The turns and reflections of the square that leave the rule as it is.
    pub fn turns(&self) -> Vec<Turn> {
        let keeps =
            |turn: &Turn| (0..512).all(|cells| self.0[cells] == self.0[turned(cells, *turn)]);
        TURNS.into_iter().filter(keeps).collect()
    }

    /// `cells` are those that differ from the background.
    pub fn next(&self, cells: &Cells, generation: usize) -> Cells {
        let mut sights = std::collections::BTreeMap::<_, usize>::new();
        for &(x, y) in cells {
            for (bit, (dx, dy)) in offsets() {
                *sights.entry((x - dx, y - dy)).or_default() |= 1 << bit;
            }
        }
        let flip = if self.is_background_alive(generation) {
            511
        } else {
            0
        };
        let differs =
            |sight: usize| self.0[sight ^ flip] != self.is_background_alive(generation + 1);
        sights
            .into_iter()
            .filter(|&(_, sight)| differs(sight))
            .map(|(place, _)| place)
            .collect()
    }

    /// `start` and the `count` generations after it.
    pub fn history(&self, start: &Cells, generation: usize, count: usize) -> Vec<Cells> {
        let mut history = vec![start.clone()];
        for step in 0..count {
            history.push(self.next(&history[step], generation + step));
        }
        history
    }

    pub fn universe(&self, cells: &Cells, generation: usize) -> Universe {
        let universe = Universe::new(pattern_of(cells), self.rule(), Default::default());
        universe
            .unwrap()
            .with_generation(generation as u128)
            .unwrap()
    }
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().map(|&(x, y)| (x.into(), y.into()))).unwrap()
}

pub fn cells_of(universe: &Universe) -> Cells {
    let mut cells = Cells::new();
    let listed = universe.pattern().try_for_each_run(|run| {
        cells.extend((0..run.length as i32).map(|dx| (run.x as i32 + dx, run.y as i32)));
        Ok::<(), ()>(())
    });
    listed.unwrap();
    cells
}

/// Rows of `.` and `O`, parted by spaces.
pub fn drawn(rows: &str) -> Cells {
    let cells = (0..)
        .zip(rows.split(' '))
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, cell)| (x, y, cell)));
    cells
        .filter(|&(.., cell)| cell == 'O')
        .map(|(x, y, _)| (x, y))
        .collect()
}

/// Every pattern in the box with this corner and size.
pub fn all_in_box(
    (left, top): (i32, i32),
    [width, height]: [i32; 2],
) -> impl Iterator<Item = Cells> {
    (0..1u32 << (width * height)).map(move |bits| {
        let live = (0..width * height).filter(|at| bits >> at & 1 == 1);
        live.map(|at| (left + at % width, top + at / width))
            .collect()
    })
}

pub fn moved(cells: &Cells, (dx, dy): (i32, i32)) -> Cells {
    cells.iter().map(|&(x, y)| (x + dx, y + dy)).collect()
}

pub fn corner(cells: &Cells) -> (i32, i32) {
    let least = |axis: fn(&(i32, i32)) -> i32| cells.iter().map(axis).min().unwrap_or(0);
    (least(|cell| cell.0), least(|cell| cell.1))
}

pub fn at_origin(cells: &Cells) -> Cells {
    let (x, y) = corner(cells);
    moved(cells, (-x, -y))
}

/// The same for all shifts of `cells`, and for their images under `turns`.
pub fn shape(cells: &Cells, turns: &[Turn]) -> Cells {
    let image = |turn: &Turn| at_origin(&cells.iter().copied().map(turn).collect());
    turns.iter().map(image).min().unwrap()
}

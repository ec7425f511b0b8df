//! Life the slow and obvious way, and random inputs for it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use life_core::{Pattern, Rect, Universe};
use proptest::prelude::*;

pub type Cells = BTreeSet<(i128, i128)>;

/// The offsets of a neighbourhood's cells, in reading order.
const AROUND: [(i128, i128); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

#[derive(Clone, Debug)]
pub struct Rule {
    pub birth: Vec<usize>,
    pub survival: Vec<usize>,
}

impl Rule {
    pub fn conway() -> Self {
        Self { birth: vec![3], survival: vec![2, 3] }
    }

    pub fn text(&self) -> String {
        let digits = |counts: &[usize]| counts.iter().map(usize::to_string).collect::<String>();
        format!("B{}/S{}", digits(&self.birth), digits(&self.survival))
    }

    fn lives(&self, cells: [bool; 9]) -> bool {
        let neighbours = cells.iter().filter(|&&alive| alive).count() - usize::from(cells[4]);
        if cells[4] { &self.survival } else { &self.birth }.contains(&neighbours)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Space {
    Plane,
    Grid(i128, i128),
    Torus(i128, i128),
}

impl Space {
    pub fn text(self) -> String {
        match self {
            Self::Plane => "P0,0".into(),
            Self::Grid(width, height) => format!("P{width},{height}"),
            Self::Torus(width, height) => format!("T{width},{height}"),
        }
    }

    /// The cell that is seen at (`x`, `y`), if any.
    pub fn seen_at(self, (x, y): (i128, i128)) -> Option<(i128, i128)> {
        let wrap = |at: i128, side: i128| (at + side / 2).rem_euclid(side) - side / 2;
        match self {
            Self::Plane => Some((x, y)),
            Self::Grid(width, height) => {
                Some((x, y)).filter(|&cell| cell == (wrap(x, width), wrap(y, height)))
            }
            Self::Torus(width, height) => Some((wrap(x, width), wrap(y, height))),
        }
    }
}

#[derive(Clone, Debug)]
pub struct World {
    pub cells: Cells,
    pub rule: Rule,
    pub space: Space,
}

impl World {
    /// Moves the cells that lie outside `space` into it, or drops them.
    pub fn new(cells: Cells, rule: Rule, space: Space) -> Self {
        Self { cells: cells.into_iter().filter_map(|cell| space.seen_at(cell)).collect(), rule, space }
    }

    pub fn step(&mut self) {
        let around = |(x, y): (i128, i128)| AROUND.map(|(dx, dy)| self.space.seen_at((x + dx, y + dy)));
        let candidates: Cells = self.cells.iter().flat_map(|&cell| around(cell)).flatten().collect();
        let is_alive = |cell: Option<(i128, i128)>| cell.is_some_and(|cell| self.cells.contains(&cell));
        self.cells =
            candidates.into_iter().filter(|&cell| self.rule.lives(around(cell).map(is_alive))).collect();
    }

    pub fn universe(&self) -> Universe {
        let (rule, topology) = (self.rule.text().parse().unwrap(), self.space.text().parse().unwrap());
        Universe::new(pattern_of(&self.cells), rule, topology).unwrap()
    }
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    let mut cells = Cells::new();
    let Ok(()) = pattern.try_for_each_run(|run| {
        cells.extend((0..run.length as i128).map(|dx| (run.x + dx, run.y)));
        Ok::<(), std::convert::Infallible>(())
    });
    cells
}

pub fn bounds_of(cells: &Cells) -> Option<Rect> {
    let (left, right) = (cells.first()?.0, cells.last()?.0);
    let (top, bottom) = (cells.iter().map(|cell| cell.1).min()?, cells.iter().map(|cell| cell.1).max()?);
    Rect::new(left, top, (right - left + 1) as u128, (bottom - top + 1) as u128)
}

pub fn rules() -> impl Strategy<Value = Rule> {
    let counts = |all: RangeInclusive<usize>| proptest::sample::subsequence(all.collect::<Vec<_>>(), 0..=5);
    let random = (counts(1..=8), counts(0..=8)).prop_map(|(birth, survival)| Rule { birth, survival });
    prop_oneof![Just(Rule::conway()), random]
}

/// Sides of every small size, and sides next to the sizes of words and vectors.
pub fn sides() -> impl Strategy<Value = i128> + Clone {
    let near = proptest::sample::select(vec![24, 32, 64, 192, 256, 512, 1024, 1536]);
    prop_oneof![1..6i128, 1..70i128, (near, -1..=1i128).prop_map(|(side, off)| side + off), 70..2000i128]
}

/// Up to four random patches of 12×12 cells, whose centres `places` gives.
pub fn patches(places: impl Strategy<Value = (i128, i128)>) -> impl Strategy<Value = Cells> {
    let patch = (places, proptest::collection::vec((-6..6i128, -6..6i128), 0..90));
    proptest::collection::vec(patch, 1..=4).prop_map(|patches| {
        let place = |((x, y), cells): ((i128, i128), Vec<(i128, i128)>)| {
            cells.into_iter().map(move |(dx, dy)| (x + dx, y + dy))
        };
        patches.into_iter().flat_map(place).collect()
    })
}

/// Places on the corners of tiles, chunks and tree squares, on both sides of the origin and far from it.
pub fn places_on_the_plane() -> impl Strategy<Value = (i128, i128)> {
    let units = proptest::sample::select(vec![1, 24, 32, 192, 256, 1 << 40, 1 << 100]);
    let coordinate = (units, -2..=2i128, -4..=4i128).prop_map(|(unit, count, off)| unit * count + off);
    (coordinate.clone(), coordinate)
}

pub fn worlds_on_the_plane() -> impl Strategy<Value = World> {
    (patches(places_on_the_plane()), rules()).prop_map(|(cells, rule)| World::new(cells, rule, Space::Plane))
}

/// Grids whose cells are mostly on their edges and corners.
pub fn bounded_worlds() -> impl Strategy<Value = World> {
    (sides(), sides()).prop_flat_map(|(width, height)| {
        let coordinate = |side: i128| prop_oneof![Just(-side / 2), Just(side / 2), -side / 2..=side / 2];
        let spaces = prop_oneof![Just(Space::Grid(width, height)), Just(Space::Torus(width, height))];
        (patches((coordinate(width), coordinate(height))), rules(), spaces)
            .prop_map(|(cells, rule, space)| World::new(cells, rule, space))
    })
}

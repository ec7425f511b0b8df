//! The neighbourhoods of a `@TABLE`, and the symmetries of each.

use crate::error::Fault;

pub struct Neighbourhood {
    name: &'static str,
    /// The centre, and then the others clockwise.
    pub cells: &'static [[i8; 2]],
    /// Each has a name, a number of rotations, and whether it reflects.
    symmetries: &'static [(&'static str, usize, bool)],
}

const SQUARE: [(&str, usize, bool); 5] = [
    ("rotate4", 4, false),
    ("rotate4reflect", 4, true),
    ("reflect_horizontal", 1, true),
    ("rotate8", 8, false),
    ("rotate8reflect", 8, true),
];

const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        cells: &[[0, 0], [0, -1], [1, 0], [0, 1], [-1, 0]],
        symmetries: SQUARE.split_at(3).0,
    },
    Neighbourhood {
        name: "Moore",
        cells: &[
            [0, 0],
            [0, -1],
            [1, -1],
            [1, 0],
            [1, 1],
            [0, 1],
            [-1, 1],
            [-1, 0],
            [-1, -1],
        ],
        symmetries: &SQUARE,
    },
    Neighbourhood {
        name: "hexagonal",
        cells: &[[0, 0], [0, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1]],
        symmetries: &[
            ("rotate2", 2, false),
            ("rotate3", 3, false),
            ("rotate6", 6, false),
            ("rotate6reflect", 6, true),
        ],
    },
    Neighbourhood {
        name: "oneDimensional",
        cells: &[[0, 0], [-1, 0], [1, 0]],
        symmetries: &[("reflect", 2, false)],
    },
];

impl Neighbourhood {
    pub fn named(name: &str) -> Result<&'static Self, Fault<'_>> {
        let all: &'static [Self] = &NEIGHBOURHOODS;
        let known = all
            .iter()
            .find(|known| known.name.eq_ignore_ascii_case(name));
        let cause = "the neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional";
        known.ok_or_else(|| Fault::new(name, cause))
    }

    /// The orders in which a transition's inputs are tried. `permute` has only the first, since
    /// there would be too many to list.
    pub fn orders<'a>(&self, symmetries: &'a str) -> Result<Vec<Vec<usize>>, Fault<'a>> {
        let all = [("none", 1, false), ("permute", 1, false)];
        let all = || all.iter().chain(self.symmetries);
        let Some(&(_, rotations, reflects)) =
            all().find(|known| known.0.eq_ignore_ascii_case(symmetries))
        else {
            let names: Vec<&str> = all().map(|known| known.0).collect();
            let cause = format!("the symmetries of {} are {}", self.name, names.join(", "));
            return Err(Fault::new(symmetries, cause));
        };
        let ring = self.cells.len() - 1;
        let order = |step: usize, start: usize| {
            let neighbours = (0..ring).map(|place| 1 + (start + place * step) % ring);
            std::iter::once(0).chain(neighbours).collect()
        };
        let steps = std::iter::once(1).chain(reflects.then_some(ring - 1));
        let starts = || (0..ring).step_by(ring / rotations);
        Ok(steps
            .flat_map(|step| starts().map(move |start| order(step, start)))
            .collect())
    }
}

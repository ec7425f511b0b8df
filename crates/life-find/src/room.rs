//! [`Room`]: one way for an object to lie and move in a box.

use life_core::{Isometry, Symmetry, Universe};

use crate::cells::{self, Cell};
use crate::error::{Result, invalid};
use crate::repeater::Judge;

/// Each isometry of the square takes this cell to a place of its own.
const PROBE: Cell = [1, 2];

/// A box at the origin, with the symmetry of the object in it and its move in one period.
#[derive(Clone)]
pub struct Room {
    pub size: [i128; 2],
    pub group: Vec<Isometry>,
    pub shift: Cell,
}

impl Room {
    /// The height of a room for ships of any length.
    pub const ANY_LENGTH: u32 = u32::MAX;

    /// The rooms in which an object with one of these `moves` can be, without any that the rule
    /// makes the same as another.
    pub fn all(
        size: [u32; 2],
        symmetry: Symmetry,
        moves: &[Cell],
        judge: &Judge,
    ) -> Result<Vec<Self>> {
        let mut rooms: Vec<Self> = Vec::new();
        for (size, group) in symmetry.ways_within(size) {
            for &shift in moves {
                let room = Self {
                    size: size.map(i128::from),
                    group: group.clone(),
                    shift,
                };
                let keeps_its_path = group.iter().all(|one| one.image_of(shift) == shift);
                let is_known = rooms.iter().any(|known| known.is_like(&room, judge));
                if keeps_its_path && !is_known {
                    rooms.push(room);
                }
            }
        }
        if rooms.is_empty() {
            return Err(invalid(format!(
                "no spaceship of this speed can have the symmetry {symmetry}; an orthogonal one can \
                 have D2_+1 or D2_+2, and a diagonal one D2_x"
            )));
        }
        // Nothing outruns light, and where empty space flashes, every period is even.
        let period = judge.period as i128;
        rooms.retain(|room| {
            let is_slow_enough = room.shift.iter().all(|cells| cells.abs() <= period);
            let has_cells = !room.size.contains(&0);
            is_slow_enough && has_cells && judge.period.is_multiple_of(judge.rule_period())
        });
        Ok(rooms)
    }

    pub fn has_any_length(&self) -> bool {
        self.size[1] == i128::from(Self::ANY_LENGTH) && self.shift[0] == 0 && self.shift[1] != 0
    }

    /// About how many cells of a phase can be chosen freely.
    pub fn free_cells(&self) -> i128 {
        self.size[0] * self.size[1] / self.group.len() as i128
    }

    /// Whether the two have the same objects, but for a turn.
    pub fn is_like(&self, other: &Self, judge: &Judge) -> bool {
        self.isometries_to(other, judge).next().is_some()
    }

    /// The rule's isometries that turn each object of this room into one of `other`.
    pub fn isometries_to(&self, other: &Self, judge: &Judge) -> impl Iterator<Item = Isometry> {
        let of_the_square = judge
            .rule
            .isometries()
            .iter()
            .filter_map(|one| one.on_the_square());
        of_the_square.filter(move |turn| {
            let is_in_other_group = |own: &Isometry| {
                let image = turn.image_of(own.image_of(PROBE));
                other
                    .group
                    .iter()
                    .any(|theirs| theirs.image_of(turn.image_of(PROBE)) == image)
            };
            turn.image_of(self.size).map(i128::abs) == other.size
                && turn.image_of(self.shift) == other.shift
                && self.group.len() == other.group.len()
                && self.group.iter().all(is_in_other_group)
        })
    }

    pub fn contains(&self, [x, y]: Cell) -> bool {
        (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y)
    }

    /// The first of the cells that the symmetry makes alike.
    pub fn representative(&self, cell: Cell) -> Cell {
        let images = self
            .group
            .iter()
            .map(|&one| cells::image_in_box(cell, one, self.size));
        images.min().expect("the identity is among them")
    }

    /// Whether the rule keeps a symmetric pattern symmetric.
    pub fn is_kept_by(&self, judge: &Judge) -> bool {
        let of_the_square = judge
            .rule
            .isometries()
            .iter()
            .filter_map(|one| one.on_the_square());
        let kept = Vec::from_iter(of_the_square);
        self.group.iter().all(|one| kept.contains(one))
    }

    /// Whether the box is high enough for one period of a ship that moves along it, from some phase
    /// on.
    pub fn is_high_enough(&self, phases: &[Universe]) -> bool {
        let rows_at = |time: usize| {
            let bounds = phases[time % phases.len()]
                .pattern()
                .bounds()
                .expect("no phase is empty");
            let moved = self.shift[1] * (time / phases.len()) as i128;
            [bounds.y() + moved, bounds.bottom() + moved]
        };
        (0..phases.len()).any(|first| {
            let edges = (first..=first + phases.len()).flat_map(rows_at);
            let [top, bottom] = [edges.clone().min(), edges.max()].map(Option::unwrap_or_default);
            bottom - top <= self.size[1]
        })
    }

    /// Whether each of `phases` has the symmetry, about the centre of the box.
    pub fn has_symmetric(&self, phases: &[Universe]) -> bool {
        self.group.len() == 1
            || phases.iter().all(|phase| {
                let mut own = cells::of_pattern(phase.pattern());
                own.sort_unstable();
                let has = |cell: Cell| own.binary_search(&cell).is_ok();
                let keeps = |one: &Isometry| {
                    own.iter()
                        .all(|&cell| has(cells::image_in_box(cell, *one, self.size)))
                };
                self.group.iter().all(keeps)
            })
    }
}

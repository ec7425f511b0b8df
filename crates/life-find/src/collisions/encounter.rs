//! Two objects, each turned in one way and in one phase, at every offset.
//!
//! After a *cycle*, which is a multiple of both periods, they are in the same phases again, and the
//! offset between them has changed by their *drift*. They can touch during a cycle only if it
//! begins with that offset in a certain rectangle. A straight path enters a rectangle once, so each
//! approach from afar has one first offset within it. From there the two are followed until they
//! interact, or have passed each other.

use std::sync::Arc;

use hashbrown::HashSet;
use life_core::LocalRule;
use num_integer::Integer;

use super::object::Object;
use crate::cells::{self, Cell, REACH, minus, plus};
use crate::error::{Result, check_size};

const LONGEST_CYCLE: u128 = 1 << 14;
const MOST_OFFSETS: u128 = 1 << 22;

pub struct Encounter {
    first: Arc<Object>,
    second: Arc<Object>,
    /// How many generations the second is ahead.
    lead: usize,
    cycle: usize,
    drift: Cell,
    /// The corners of the rectangle of offsets.
    near: [Cell; 2],
}

impl Encounter {
    pub fn all(first: Object, second: &Object, rule: &LocalRule) -> Result<Vec<Self>> {
        let first = Arc::new(first);
        let (common, cycle) = first.phases.len().gcd_lcm(&second.phases.len());
        check_size(
            cycle as u128,
            "generations in a cycle of both objects",
            LONGEST_CYCLE,
        )?;
        let (mut encounters, mut images) = (Vec::new(), HashSet::new());
        for &isometry in rule.isometries() {
            let second = Arc::new(second.turned(isometry));
            let phases = second.phases.iter().step_by(second.rule_period);
            let shapes =
                phases.map(|phase| cells::canonical(&phase.cells, &rule.isometries()[..1]));
            if !images.insert(shapes.min()) {
                continue;
            }
            // Any other lead is one of these, some periods of the first object later.
            for lead in (0..common).step_by(second.rule_period) {
                let encounter = Self::new(&first, &second, lead, cycle);
                if encounter.drift != [0, 0] {
                    let [width, height] = encounter.size().map(|side| side as u128);
                    check_size(
                        width.saturating_mul(height),
                        "offsets between its objects",
                        MOST_OFFSETS,
                    )?;
                    encounters.push(encounter);
                }
            }
        }
        Ok(encounters)
    }

    fn new(first: &Arc<Object>, second: &Arc<Object>, lead: usize, cycle: usize) -> Self {
        let mut encounter = Self {
            first: Arc::clone(first),
            second: Arc::clone(second),
            lead,
            cycle,
            drift: minus(second.at(cycle).1, first.at(cycle).1),
            near: [[0, 0]; 2],
        };
        encounter.near = cells::corners((0..cycle).flat_map(|time| encounter.near_at(time)));
        encounter
    }

    /// The corners of the offsets at which the two boxes are within reach at `time`.
    fn near_at(&self, time: usize) -> [Cell; 2] {
        let [[first_low, first_high], [second_low, second_high]] =
            [self.first.at(time), self.second.at(time + self.lead)]
                .map(|(phase, moved)| phase.corners.map(|corner| plus(corner, moved)));
        [
            minus(minus(first_low, second_high), [REACH; 2]),
            plus(minus(first_high, second_low), [REACH; 2]),
        ]
    }

    fn size(&self) -> [i128; 2] {
        plus(minus(self.near[1], self.near[0]), [1, 1])
    }

    pub fn offset_count(&self) -> u64 {
        let [width, height] = self.size();
        (width * height) as u64
    }

    /// The next offset with which an approach enters the rectangle, and its index in that.
    pub fn approach_from(&self, first_index: u64) -> Option<(u64, Cell)> {
        let width = self.size()[0] as u64;
        let offset =
            |index: u64| plus(self.near[0], [index % width, index / width].map(i128::from));
        (first_index..self.offset_count())
            .map(|index| (index, offset(index)))
            .find(|&(_, offset)| !is_within(minus(offset, self.drift), self.near))
    }

    /// The last generation in which the objects are as they would be alone, if there is a last.
    pub fn time_of_contact(&self, offset: Cell, rule: &LocalRule) -> Option<usize> {
        let offsets = std::iter::successors(Some(offset), |&before| Some(plus(before, self.drift)));
        let cycles = offsets.take_while(|&one| is_within(one, self.near)).count();
        (0..cycles * self.cycle).find(|&time| {
            is_within(offset, self.near_at(time)) && self.interact(offset, time, rule)
        })
    }

    /// Whether some cell becomes anything other than what one of them alone would make it.
    fn interact(&self, offset: Cell, time: usize, rule: &LocalRule) -> bool {
        let (first, first_moved) = self.first.at(time);
        let (second, second_moved) = self.second.at(time + self.lead);
        let apart = minus(plus(second_moved, offset), first_moved);
        let (fewer, more, apart) = match second.sights.len() < first.sights.len() {
            true => (second, first, apart),
            false => (first, second, minus([0, 0], apart)),
        };
        fewer.sights.iter().any(|(&place, &own)| {
            more.sights.get(&plus(place, apart)).is_some_and(|&other| {
                let [own, other, both] =
                    [own, other, own | other].map(|cells| u8::from(rule.next(time, cells)));
                both != own + other
            })
        })
    }

    pub fn cells_at(&self, offset: Cell, time: usize) -> impl Iterator<Item = Cell> {
        let (first, first_moved) = self.first.at(time);
        let (second, second_moved) = self.second.at(time + self.lead);
        let own = first.cells.iter().map(move |&cell| plus(cell, first_moved));
        own.chain(
            second
                .cells
                .iter()
                .map(move |&cell| plus(plus(cell, second_moved), offset)),
        )
    }

    pub fn first_moved_by(&self, time: usize) -> Cell {
        self.first.at(time).1
    }
}

fn is_within(cell: Cell, [low, high]: [Cell; 2]) -> bool {
    (0..2).all(|axis| (low[axis]..=high[axis]).contains(&cell[axis]))
}

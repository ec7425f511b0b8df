//! How far a machine and all its output can ever get, so that two machines can be told apart.

use super::machine::Machine;
use crate::engine::{Budget, Engine};
use crate::model::Stop;

/// Each is opposite to the one four places on.
const DIRECTIONS: [[i8; 2]; 8] = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];
/// It allows for rounding.
const MARGIN: f64 = 0.01;

/// A line that moves at a steady speed, and is never passed by a cell or its neighbour.
#[derive(Clone, Copy)]
struct Front {
    start: f64,
    speed: f64,
}

/// A front for each of the [`DIRECTIONS`].
pub(super) struct Spread([Front; 8]);

impl Spread {
    /// Each later lap is a copy of the first, and no faster than a front. So only the first is run.
    pub fn of(machine: &Machine, budget: &mut Budget) -> Result<Self, Stop> {
        let Machine {
            cells,
            pace,
            output,
        } = machine;
        let own = [pace.shift.x, pace.shift.y].map(|cells| cells as f64 / pace.period as f64);
        let mut spread = Self(DIRECTIONS.map(|direction| {
            let velocities = output.iter().map(|piece| piece.species.velocity());
            let speeds = velocities.map(|velocity| along(direction, velocity));
            Front {
                start: f64::NEG_INFINITY,
                speed: speeds.fold(along(direction, own), f64::max),
            }
        }));
        for extent in output.iter().map(|piece| piece.extent_at(0.0)) {
            spread.cover(extent.low, extent.high, 0.0);
        }
        let range = f64::from(cells.rule.range());
        let mut stepper = budget.load(Engine::Sparse, cells)?;
        for time in 0..pace.period {
            budget.advance(&mut *stepper, cells.generation + time as u128)?;
            stepper.for_each_cell(&mut |x, y, _| {
                let place = [x as f64, y as f64];
                let [low, high] = [-range, range].map(|reach| place.map(|at| at + reach));
                spread.cover(low, high, time as f64);
            });
        }
        Ok(spread)
    }

    fn cover(&mut self, low: [f64; 2], high: [f64; 2], time: f64) {
        for (front, direction) in self.0.iter_mut().zip(DIRECTIONS) {
            let corner = [0, 1].map(|axis| if direction[axis] < 0 { low } else { high }[axis]);
            front.start = front
                .start
                .max(along(direction, corner) - front.speed * time);
        }
    }

    /// Whether two fronts face each other across a gap that never narrows.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        (0..8).any(|side| {
            let (ours, theirs) = (self.0[side], other.0[(side + 4) % 8]);
            ours.speed + theirs.speed <= 0.0 && ours.start + theirs.start < -MARGIN
        })
    }
}

fn along([dx, dy]: [i8; 2], [x, y]: [f64; 2]) -> f64 {
    f64::from(dx) * x + f64::from(dy) * y
}

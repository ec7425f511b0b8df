//! When two boxes overlap, or *touch*, if one is put out again and again by a machine.
//!
//! A time is a number of whole periods, its *lap*, and the generations since then. The gap between
//! two boxes that move evenly is linear in both, so the times at which they touch are the solutions
//! of a few inequalities.

use std::ops::RangeInclusive;

use super::machine::Pace;
use crate::analysis::cells::Point;
use crate::analysis::species::Piece;
use crate::model::Rect;

/// The end of times that have none.
pub(super) const UNBOUNDED: i128 = i128::MAX;

/// A box around some cells and their neighbours, which moves by `pace.shift` in every `pace.period` generations.
pub(super) struct Track {
    low: Point,
    high: Point,
    pace: Pace,
}

/// `per_generation` × generations + `per_lap` × lap ≤ `most`.
#[derive(Clone, Copy)]
struct Inequality {
    per_generation: i128,
    per_lap: i128,
    most: i128,
}

/// The times at which two boxes touch.
pub(super) struct Contact(Vec<Inequality>);

impl Track {
    pub fn of(Piece { species, origin }: &Piece) -> Self {
        let [left, top] = species.extent.low.map(|at| at.floor() as i64);
        let [right, bottom] = species.extent.high.map(|at| at.ceil() as i64);
        Self {
            low: *origin + Point { x: left, y: top },
            high: *origin
                + Point {
                    x: right,
                    y: bottom,
                },
            pace: Pace {
                period: species.period(),
                shift: species.shift,
            },
        }
    }

    pub fn standing(cells: Rect) -> Self {
        Self {
            low: Point::narrowed(cells.x(), cells.y()),
            high: Point::narrowed(cells.right() - 1, cells.bottom() - 1),
            pace: Pace {
                period: 1,
                shift: Point::ZERO,
            },
        }
    }
}

impl Contact {
    /// `old` has been on its way from time 0. `young` sets out at the start of each lap from
    /// `first_lap` on, from where the `machine` then is.
    pub fn new(old: &Track, young: &Track, machine: Pace, first_lap: i128) -> Self {
        let inequality = |per_generation, per_lap, most| Inequality {
            per_generation,
            per_lap,
            most,
        };
        let mut all = vec![inequality(-1, 0, 0), inequality(0, -1, -first_lap)];
        let [old_period, young_period, lap] =
            [old.pace, young.pace, machine].map(|pace| pace.period as i128);
        // Times this, every speed is a whole number.
        let scale = old_period * young_period;
        for axis in [|cell: Point| cell.x, |cell: Point| cell.y] {
            let along = |cell| i128::from(axis(cell));
            let old_speed = along(old.pace.shift) * young_period;
            let per_generation = old_speed - along(young.pace.shift) * old_period;
            let per_lap = old_speed * lap - along(machine.shift) * scale;
            let room = |gap| along(gap) * scale;
            all.push(inequality(
                per_generation,
                per_lap,
                room(young.high - old.low),
            ));
            all.push(inequality(
                -per_generation,
                -per_lap,
                room(old.high - young.low),
            ));
        }
        Self(all)
    }

    pub fn lasting(mut self, generations: usize) -> Self {
        self.0.push(Inequality {
            per_generation: 1,
            per_lap: 0,
            most: generations as i128,
        });
        self
    }

    /// By Fourier and Motzkin's elimination of the generations.
    pub fn laps(&self) -> RangeInclusive<i128> {
        let with_sign = |sign| {
            self.0
                .iter()
                .filter(move |one| one.per_generation.signum() == sign)
        };
        let sums = with_sign(1).flat_map(|upper| {
            with_sign(-1).map(move |lower| {
                let [times_upper, times_lower] = [-lower.per_generation, upper.per_generation];
                (
                    times_upper * upper.per_lap + times_lower * lower.per_lap,
                    times_upper * upper.most + times_lower * lower.most,
                )
            })
        });
        solutions(with_sign(0).map(|one| (one.per_lap, one.most)).chain(sums))
    }

    pub fn generations(&self, lap: i128) -> RangeInclusive<i128> {
        solutions(
            self.0
                .iter()
                .map(|one| (one.per_generation, one.most - one.per_lap * lap)),
        )
    }
}

/// The numbers from 0 up that, times each factor, are at most its limit.
fn solutions(factors_and_limits: impl Iterator<Item = (i128, i128)>) -> RangeInclusive<i128> {
    let (mut first, mut last) = (0, UNBOUNDED);
    for (factor, limit) in factors_and_limits {
        match factor {
            1.. => last = last.min(limit.div_euclid(factor)),
            ..0 => first = first.max(-limit.div_euclid(-factor)),
            0 if limit < 0 => last = -1,
            0 => {}
        }
    }
    first..=last
}

/// `times`, or if they never end, as many as make one `cycle`.
pub(super) fn distinct(times: RangeInclusive<i128>, cycle: usize) -> RangeInclusive<i128> {
    match times.into_inner() {
        (first, UNBOUNDED) => first..=first + cycle as i128 - 1,
        (first, last) => first..=last,
    }
}

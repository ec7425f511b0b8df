//! Whether a machine, its output and the rest of the ash leave each other alone for all time.
//!
//! Those are the *bodies*. Their cells are compared only at the times of [`contact`](super::contact)
//! of their boxes. If some touch, as in a close row of blinkers, the pattern is run until every kind
//! of touch has been seen to do no harm.

use hashbrown::{HashMap, HashSet};

use super::contact::{Contact, Track, UNBOUNDED, distinct};
use super::machine::Pace;
use crate::analysis::cells::{self, Cell, Cursor, Point};
use crate::analysis::species::Piece;
use crate::engine::{Budget, Engine, Stepper};
use crate::model::{Rect, Stop, Universe};

/// Two boxes that touch in more laps than this are given up on.
const MOST_LAPS: i128 = 1 << 16;
/// Over all generations, which takes some seconds.
const MOST_CELLS_COMPARED: f64 = (1 << 28) as f64;
/// The least side of the blocks by which cells that are far apart are told quickly, in the rule's ranges.
const BLOCK: i64 = 16;

/// A bound on the times at which cells of different bodies share a neighbour.
#[derive(Clone, Copy)]
struct Touches {
    /// The most laps between the births of the two.
    laps: i128,
    /// The most generations after the later birth, unless they keep pace and touch for ever.
    generations: i128,
    /// A period of all those that do.
    cycle: i128,
}

/// The machine, and the ash beside it when a lap starts.
pub(super) struct Scene<'a> {
    pub machine: &'a Universe,
    pub pace: Pace,
    pub output: &'a [Piece],
    pub rest: &'a [Piece],
}

impl Scene<'_> {
    /// Whether the bodies together do for ever just what they would each do alone.
    pub fn is_clear(&self, budget: &mut Budget) -> Result<bool, Stop> {
        let mut touches = None;
        if !self.note_touches_of_output(&mut touches, budget)?
            || !self.note_touches_of_machine(&mut touches, budget)?
        {
            return Ok(false);
        }
        let Some(Touches {
            laps,
            generations,
            cycle,
        }) = touches
        else {
            return Ok(true);
        };
        // After `laps`, what is born never touches the rest. Every later meeting is a moved copy of
        // one among the bodies of as many laps again.
        let horizon = (2 * laps + 2) * self.pace.period as i128 + generations + cycle;
        let rest = self.rest.iter().flat_map(|piece| piece.cells_at(0));
        let whole = Universe {
            pattern: self
                .machine
                .pattern
                .union(&cells::pattern_of(rest, budget)?),
            ..self.machine.clone()
        };
        let gain = self.output.iter().map(|one| one.species.mean_population());
        let laps = horizon as f64 / self.pace.period as f64;
        let mean_population = whole.pattern.population().to_f64() + gain.sum::<f64>() * laps / 2.0;
        Ok(horizon as f64 * mean_population <= MOST_CELLS_COMPARED
            && self.is_undisturbed(&whole, horizon as i64, budget)?)
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.output.iter().chain(self.rest)
    }

    /// With the output of later laps. It returns false if they cannot be bounded.
    fn note_touches_of_output(
        &self,
        touches: &mut Option<Touches>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let touching = cells::touching_distance(&self.machine.rule);
        for old in self.pieces() {
            for young in self.output {
                budget.spend(8)?;
                let contact = Contact::new(&Track::of(old), &Track::of(young), self.pace, 1);
                let laps = contact.laps();
                if laps.end() - laps.start() > MOST_LAPS {
                    return Ok(false);
                }
                let cycle = num_integer::lcm(old.species.period(), young.species.period());
                for lap in laps {
                    budget.spend(1)?;
                    let times = distinct(contact.generations(lap), cycle);
                    let start = lap as i64 * self.pace.period as i64;
                    for time in times.clone().map(|time| time as i64) {
                        let ours: Vec<Cell> = cells_of(old, start + time, Point::ZERO).collect();
                        let theirs: Vec<Cell> =
                            cells_of(young, time, self.pace.shift * lap as i64).collect();
                        budget.spend(ours.len() + theirs.len())?;
                        if touch(&ours, &theirs, touching) {
                            note(touches, lap, *times.end(), cycle);
                            break;
                        }
                    }
                }
            }
        }
        Ok(true)
    }

    /// The machine is run for one lap, beside the pieces as it would see them in each. It returns
    /// false if one touches it for ever, or takes too long to pass.
    fn note_touches_of_machine(
        &self,
        touches: &mut Option<Touches>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Pace { period, shift } = self.pace;
        let touching = cells::touching_distance(&self.machine.rule);
        let ground = Ground::of(self.machine, period, budget)?;
        let seen =
            |piece, lap: i64, time| cells_of(piece, lap * period as i64 + time, shift * -lap);
        let mut nearby = Vec::new();
        for piece in self.pieces() {
            let contact = Contact::new(
                &Track::of(piece),
                &Track::standing(ground.bounds),
                self.pace,
                0,
            );
            let laps = contact.lasting(period).laps();
            let keeps_pace = *laps.end() == UNBOUNDED;
            let laps = distinct(laps, piece.species.period());
            if laps.end() - laps.start() > MOST_LAPS {
                return Ok(false);
            }
            for lap in laps {
                // Between two looks, no cell comes from further than a block away to touch.
                let mut looks = (0..=period as i64).step_by(BLOCK as usize - 2);
                budget.spend(period)?;
                if looks.any(|time| {
                    seen(piece, lap as i64, time).any(|cell| ground.is_near(cell.place))
                }) {
                    nearby.push((piece, lap as i64, if keeps_pace { UNBOUNDED } else { lap }));
                    budget.check_memory(size_of_val(&nearby[..]))?;
                }
            }
        }

        let mut stepper = budget.load(Engine::Sparse, self.machine)?;
        // For each place, the last lap in which a piece has a cell there.
        let (mut last_laps, mut blocks) = (HashMap::new(), HashSet::new());
        let mut last_touch = None;
        for time in 0..period as i64 {
            last_laps.clear();
            blocks.clear();
            for &(piece, lap, last_lap) in &nearby {
                for Cell { place, .. } in seen(piece, lap, time) {
                    let known = last_laps.entry(place).or_insert(last_lap);
                    *known = last_lap.max(*known);
                    let corners = square(place, touching, 2 * touching);
                    blocks.extend(corners.map(|corner| ground.block_of(corner)));
                }
                budget.spend(5 * piece.species.phases[0].len())?;
            }
            budget.check_memory(last_laps.allocation_size() + blocks.allocation_size())?;
            budget.advance(&mut *stepper, self.machine.generation + time as u128)?;
            stepper.for_each_cell(&mut |x, y, _| {
                let place = Point::narrowed(x, y);
                if blocks.contains(&ground.block_of(place)) {
                    let laps = square(place, touching, 1).filter_map(|near| last_laps.get(&near));
                    last_touch = last_touch.max(laps.max().copied());
                }
            });
        }
        match last_touch {
            Some(UNBOUNDED) => return Ok(false),
            Some(lap) => note(touches, lap, 0, 1),
            None => {}
        }
        Ok(true)
    }

    /// Whether the `whole` is just its bodies in each generation up to `horizon`.
    fn is_undisturbed(
        &self,
        whole: &Universe,
        horizon: i64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let period = self.pace.period as i64;
        let laps = horizon / period + 1;
        // Nearly every disturbance leaves a trace, and one look at the end finds that far sooner.
        let mut real = budget.load(Engine::Auto, whole)?;
        let machine = budget.load(Engine::Sparse, self.machine)?;
        if !self.is_as_expected(&mut *real, &*machine, laps * period, budget)? {
            return Ok(false);
        }
        let mut real = budget.load(Engine::Sparse, whole)?;
        for lap in 0..laps {
            let mut machine = budget.load(Engine::Sparse, self.machine)?;
            for since in 0..period {
                budget.advance(&mut *machine, whole.generation + since as u128)?;
                if !self.is_as_expected(&mut *real, &*machine, lap * period + since, budget)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Steps `real` to `time`. `machine` is alone, and as far into its first lap as that is into one.
    fn is_as_expected(
        &self,
        real: &mut dyn Stepper,
        machine: &dyn Stepper,
        time: i64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (period, shift) = (self.pace.period as i64, self.pace.shift);
        let lap = time / period;
        budget.advance(real, self.machine.generation + time as u128)?;
        let population = real.population().to_f64() as usize;
        budget.check_memory(population * 2 * size_of::<Cell>())?;
        budget.spend(population)?;
        let mut expected = HashSet::with_capacity(population);
        machine.for_each_cell(&mut |x, y, state| {
            expected.insert(Cell::narrowed(x, y, state) + shift * lap);
        });
        let rest = self.rest.iter().flat_map(|piece| piece.cells_at(time));
        let output = (1..=lap).flat_map(|birth| {
            let born = move |piece| cells_of(piece, time - birth * period, shift * birth);
            self.output.iter().flat_map(born)
        });
        expected.extend(rest.chain(output));
        let mut are_alike = expected.len() == population;
        real.for_each_cell(&mut |x, y, state| {
            are_alike &= expected.contains(&Cell::narrowed(x, y, state));
        });
        Ok(are_alike)
    }
}

fn note(touches: &mut Option<Touches>, laps: i128, generations: i128, cycle: usize) {
    let all = touches.get_or_insert(Touches {
        laps,
        generations,
        cycle: 1,
    });
    all.laps = all.laps.max(laps);
    all.generations = all.generations.max(generations);
    // A longer cycle would be given up on anyway.
    all.cycle = num_integer::lcm(all.cycle, cycle as i128).min(i64::MAX.into());
}

fn cells_of(piece: &Piece, time: i64, offset: Point) -> impl Iterator<Item = Cell> {
    piece.cells_at(time).map(move |cell| cell + offset)
}

/// Both are sorted.
fn touch(ours: &[Cell], theirs: &[Cell], distance: i64) -> bool {
    (-distance..=distance).any(|y| {
        let mut others = Cursor::new(theirs);
        let mut near = |cell: &Cell| others.seek(cell.place + Point { x: 0, y }, distance);
        ours.iter().any(|cell| !near(cell).is_empty())
    })
}

/// Where a machine has cells at some time in a lap.
struct Ground {
    /// It holds their neighbours too.
    bounds: Rect,
    /// The side of a block is two to this power.
    block_level: u32,
    /// Their blocks, and those next to them.
    blocks: HashSet<Point>,
}

impl Ground {
    fn of(machine: &Universe, period: usize, budget: &mut Budget) -> Result<Self, Stop> {
        let range = machine.rule.range();
        let mut ground = Self {
            bounds: machine.pattern.bounds().expect("it has output"),
            block_level: (BLOCK as u32 * u32::from(range))
                .next_power_of_two()
                .ilog2(),
            blocks: HashSet::new(),
        };
        let mut own = HashSet::new();
        let mut stepper = budget.load(Engine::Sparse, machine)?;
        for time in 0..period as u128 {
            budget.advance(&mut *stepper, machine.generation + time)?;
            ground.bounds = ground
                .bounds
                .union(stepper.bounds().expect("it has output"));
            stepper.for_each_cell(&mut |x, y, _| {
                own.insert(ground.block_of(Point::narrowed(x, y)));
            });
            budget.check_memory(10 * own.allocation_size())?;
        }
        ground.bounds = ground.bounds.inset(-i128::from(range));
        ground.blocks = HashSet::from_iter(own.into_iter().flat_map(|block| square(block, 1, 1)));
        Ok(ground)
    }

    /// It is so of every place that is within a block's side of the machine's cells.
    fn is_near(&self, place: Point) -> bool {
        self.blocks.contains(&self.block_of(place))
    }

    fn block_of(&self, place: Point) -> Point {
        Point {
            x: place.x >> self.block_level,
            y: place.y >> self.block_level,
        }
    }
}

/// The places up to `reach` from `middle`, `step` apart.
fn square(middle: Point, reach: i64, step: i64) -> impl Iterator<Item = Point> {
    let offsets = move || (-reach..=reach).step_by(step as usize);
    offsets().flat_map(move |y| offsets().map(move |x| middle + Point { x, y }))
}

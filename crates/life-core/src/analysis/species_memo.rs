//! Finding out what a cluster does when it is left alone, and remembering it.

use std::sync::Arc;

use hashbrown::HashMap;

use super::cells::{self, Cell, Point};
use super::names::Names;
use super::separation;
use super::species::{Piece, Species};
use crate::engine::{Budget, Stepper};
use crate::model::rule::WALL;
use crate::model::{Pattern, Stop, Universe};

/// The most shapes to remember.
const MOST_SHAPES: usize = 1 << 16;
/// The most cells, over all phases, that a species may have.
const MOST_CELLS: usize = 1 << 22;
/// What a cell of a phase takes, in its list and while the objects are separated.
const BYTES_FOR_A_CELL: usize = size_of::<Cell>() + 8;
/// What an entry of the memo takes besides its cells.
const BYTES_FOR_AN_ENTRY: usize = 256;
/// Puts a 16×16 soup in one tile near the middle of a chunk of the sparse engine, so that a small
/// pattern needs no other.
pub(super) const CENTRED_CORNER: Point = Point { x: 78, y: 78 };

/// What is known of a shape.
#[derive(Clone)]
enum Behaviour {
    Repeats(Arc<Species>),
    NoRepeatWithin(usize),
}

/// Remembers what shapes do, under one rule, on the plane or on one strip, and from generations of
/// one parity. That matters under B0 rules whose background flips in each generation.
pub(super) struct SpeciesMemo {
    /// The rule, the grid and the parity, with no cells.
    pub setting: Universe,
    names: Names,
    stepper: Option<Box<dyn Stepper>>,
    known: HashMap<Vec<Cell>, Behaviour>,
    bytes: usize,
}

impl SpeciesMemo {
    /// The cells of `like` are ignored.
    pub fn new(like: &Universe) -> Self {
        let setting = Universe {
            pattern: Pattern::default(),
            generation: like.generation % 2,
            ..like.clone()
        };
        Self {
            setting,
            names: Names::default(),
            stepper: None,
            known: HashMap::new(),
            bytes: 0,
        }
    }

    /// Forgets everything once it has too many shapes or half its memory. That frees nothing while
    /// pieces are kept, so it is called between attempts.
    pub fn make_room(&mut self, budget: &Budget) {
        if self.known.len() >= MOST_SHAPES || !budget.has_room_for(2 * self.bytes) {
            self.known.clear();
            self.names.forget_shapes();
            self.bytes = 0;
        }
    }

    /// Some sorted cells as a piece, unless they die, grow too large or do not repeat within
    /// `window` generations.
    pub fn piece_of(
        &mut self,
        mut cells: Vec<Cell>,
        window: usize,
        budget: &mut Budget,
    ) -> Result<Option<Piece>, Stop> {
        budget.spend(cells.len())?;
        let origin = free_part_of(cells[0].place, &self.setting);
        cells.iter_mut().for_each(|cell| *cell = *cell - origin);
        let behaviour = match self.known.get(&cells) {
            Some(Behaviour::Repeats(species)) => Behaviour::Repeats(Arc::clone(species)),
            Some(&Behaviour::NoRepeatWithin(tried)) if tried >= window => return Ok(None),
            _ => self.learn(cells, window, budget)?,
        };
        Ok(match behaviour {
            Behaviour::Repeats(species) if species.period() <= window => {
                Some(Piece { species, origin })
            }
            _ => None,
        })
    }

    /// The same piece, with the phase that it has at an even `time` as its first.
    pub fn aged(&mut self, piece: &Piece, time: i64, budget: &mut Budget) -> Result<Piece, Stop> {
        let cells = piece.cells_at(time).collect();
        let aged = self.piece_of(cells, piece.species.period(), budget)?;
        aged.ok_or(Stop::TooLarge)
    }

    fn learn(
        &mut self,
        shape: Vec<Cell>,
        window: usize,
        budget: &mut Budget,
    ) -> Result<Behaviour, Stop> {
        let behaviour = match self.run_alone(&shape, window, budget)? {
            Some(mut species) => {
                if self.setting.topology.is_plane() {
                    species.objects = self.name_objects(&species, budget)?;
                }
                // The names keep the shapes of its objects.
                self.bytes += size_of_val(&shape[..]);
                self.bytes += species
                    .phases
                    .iter()
                    .map(|phase| size_of_val(&phase[..]))
                    .sum::<usize>();
                Behaviour::Repeats(Arc::new(species))
            }
            None => Behaviour::NoRepeatWithin(window),
        };
        self.bytes += size_of_val(&shape[..]) + BYTES_FOR_AN_ENTRY;
        budget.check_memory(self.bytes)?;
        self.known.insert(shape, behaviour.clone());
        Ok(behaviour)
    }

    /// The species of `shape`, without its objects, if it comes back within `window` generations.
    fn run_alone(
        &mut self,
        shape: &[Cell],
        window: usize,
        budget: &mut Budget,
    ) -> Result<Option<Species>, Stop> {
        let offset = free_part_of(CENTRED_CORNER, &self.setting);
        let alone = Universe {
            pattern: cells::pattern_of(shape.iter().map(|&cell| cell + offset), budget)?,
            ..self.setting.clone()
        };
        let stepper = budget.reload(&mut self.stepper, &alone)?;
        let mut phases = vec![shape.to_vec()];
        let mut later_cells = 0;
        for time in 1..=window as u128 {
            budget.advance(&mut *stepper, alone.generation + time)?;
            let mut phase = Vec::with_capacity(shape.len());
            cells::collect(&*stepper, &mut phase);
            phase.iter_mut().for_each(|cell| *cell = *cell - offset);
            budget.sort(&mut phase)?;

            let Some(&first) = phase.first() else { break };
            let shift = free_part_of(first.place, &alone);
            let is_back = phase
                .iter()
                .map(|&cell| cell - shift)
                .eq(shape.iter().copied());
            if is_back && alone.rule.restores_background_after(time) {
                return Ok(Some(Species::new(phases, shift, &alone)));
            }
            later_cells += phase.len();
            if later_cells > MOST_CELLS {
                break;
            }
            budget.check_memory(self.bytes + (shape.len() + later_cells) * BYTES_FOR_A_CELL)?;
            phase.shrink_to_fit();
            phases.push(phase);
        }
        Ok(None)
    }

    /// Each of the objects of `species` as a piece of its own, in the order of their apgcodes.
    pub fn parts_of(
        &mut self,
        species: &Arc<Species>,
        budget: &mut Budget,
    ) -> Result<Vec<Piece>, Stop> {
        if species.objects.len() == 1 && !self.setting.rule.has_marks() {
            let species = Arc::clone(species);
            return Ok(vec![Piece {
                species,
                origin: Point::ZERO,
            }]);
        }
        let objects = self.separate(species, budget)?.into_iter();
        objects
            .map(|cells| {
                self.piece_of(cells, species.period(), budget)?
                    .ok_or(Stop::TooLarge)
            })
            .collect()
    }

    /// The first phase of each object. Walls that stand alone are none.
    fn separate(&self, species: &Species, budget: &mut Budget) -> Result<Vec<Vec<Cell>>, Stop> {
        let mut objects =
            separation::objects(&species.phases, species.shift, &self.setting, budget)?;
        if self.setting.rule.has_marks() {
            objects.retain(|cells| cells.iter().any(|cell| cell.state != WALL));
        }
        Ok(objects)
    }

    fn name_objects(
        &mut self,
        species: &Species,
        budget: &mut Budget,
    ) -> Result<Vec<String>, Stop> {
        let objects = self.separate(species, budget)?.into_iter();
        objects
            .map(|object| self.names.name_of(object, species, &self.setting, budget))
            .collect()
    }
}

/// The part of an offset that changes nothing of what a shape does. Across a strip, its place
/// matters.
fn free_part_of(offset: Point, Universe { topology, rule, .. }: &Universe) -> Point {
    let mut free = Point {
        x: topology.width().map_or(offset.x, |_| 0),
        y: topology.height().map_or(offset.y, |_| 0),
    };
    if topology.width().is_none() {
        return free.allowed_under(rule);
    }
    free.y -= i64::from(!rule.allows_shift(free.wide().into()));
    free
}

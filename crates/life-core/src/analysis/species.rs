//! What a cluster of cells does when it is left alone, which is how `ash` proves that a pattern has
//! settled.
//!
//! A *cluster* is a group of nearby cells, and may hold several *objects*: a bi-block has two. A
//! *species* is a cluster's shape that repeats, wherever it is.

use std::sync::Arc;

use hashbrown::HashMap;

use super::cells::{self, Cell};
use super::{apgcode_of, separation};
use crate::engine::{Budget, Engine};
use crate::model::{Pattern, Stop, Topology, Universe};

/// The most shapes to remember.
const MOST_SHAPES: usize = 1 << 16;
/// The most cells, over all phases, that a species may have.
const MOST_CELLS: usize = 1 << 22;
/// What a cell of a phase takes, in its list and while the objects are separated.
const BYTES_FOR_A_CELL: usize = 24;
/// What an entry of the memo takes besides its cells.
const BYTES_FOR_AN_ENTRY: usize = 256;
/// Centres a 16×16 soup in a chunk of the sparse engine, so that a small pattern needs no other.
pub(super) const CENTRED_CORNER: Cell = Cell { x: 88, y: 88 };

pub(super) struct Species {
    /// The sorted cells of each generation of one period.
    pub phases: Vec<Vec<Cell>>,
    /// The move in one period.
    pub shift: Cell,
    /// The box that holds every phase, for an observer who keeps pace with the species.
    pub extent: Extent,
    /// The apgcode of each of its objects. They are worked out only on the plane.
    pub objects: Vec<String>,
}

/// The lowest and the highest x and y.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub low: [f64; 2],
    pub high: [f64; 2],
}

impl Extent {
    pub const EMPTY: Self = Self {
        low: [f64::INFINITY; 2],
        high: [f64::NEG_INFINITY; 2],
    };

    pub fn with(self, point: [f64; 2]) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(point[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(point[axis])),
        }
    }
}

impl Species {
    fn new(phases: Vec<Vec<Cell>>, shift: Cell, topology: Topology) -> Self {
        let mut species = Self {
            phases,
            shift,
            extent: Extent::EMPTY,
            objects: Vec::new(),
        };
        let [speed_x, speed_y] = species.velocity();
        for (time, cells) in species.phases.iter().enumerate() {
            let time = time as f64;
            for cell in cells {
                let point = [
                    cell.x as f64 - speed_x * time,
                    cell.y as f64 - speed_y * time,
                ];
                species.extent = species.extent.with(point);
            }
        }
        // On a strip it counts as blocking the whole way across, so that no seam can hide a
        // collision.
        for (axis, side) in [topology.width(), topology.height()]
            .into_iter()
            .enumerate()
        {
            if let Some(side) = side {
                species.extent.low[axis] = -f64::from(side);
                species.extent.high[axis] = f64::from(side);
            }
        }
        species
    }

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    /// In cells a generation, along x and y.
    pub fn velocity(&self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 / self.period() as f64)
    }

    /// The cells, `time` generations after the first phase or before it.
    pub fn cells_at(&self, time: i64) -> impl ExactSizeIterator<Item = Cell> {
        let period = self.period() as i64;
        let moved = self.shift * time.div_euclid(period);
        self.phases[time.rem_euclid(period) as usize]
            .iter()
            .map(move |&cell| cell + moved)
    }
}

/// A cluster that repeats, in its place.
pub(super) struct Piece {
    pub species: Arc<Species>,
    /// The offset from the cells of the species to its own.
    pub origin: Cell,
}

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
    setting: Universe,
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
            known: HashMap::new(),
            bytes: 0,
        }
    }

    pub fn topology(&self) -> Topology {
        self.setting.topology
    }

    /// Forgets everything once it has too many shapes or half its memory. That frees nothing while
    /// pieces are kept, so it is called between attempts.
    pub fn make_room(&mut self, budget: &Budget) {
        if self.known.len() >= MOST_SHAPES || !budget.has_room_for(2 * self.bytes) {
            self.known.clear();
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
        let origin = self.along_infinite_axes(cells[0]);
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

    /// The part of an offset that changes nothing of what a shape does. Across a strip, its place
    /// matters.
    fn along_infinite_axes(&self, offset: Cell) -> Cell {
        Cell {
            x: if self.topology().width().is_none() {
                offset.x
            } else {
                0
            },
            y: if self.topology().height().is_none() {
                offset.y
            } else {
                0
            },
        }
    }

    fn learn(
        &mut self,
        shape: Vec<Cell>,
        window: usize,
        budget: &mut Budget,
    ) -> Result<Behaviour, Stop> {
        let behaviour = match self.run_alone(&shape, window, budget)? {
            Some(mut species) => {
                if self.topology().is_plane() {
                    species.objects = self.name_objects(&species, budget)?;
                }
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

    fn universe_of(
        &self,
        cells: &[Cell],
        offset: Cell,
        budget: &mut Budget,
    ) -> Result<Universe, Stop> {
        let pattern = cells::pattern_of(cells.iter().map(|&cell| cell + offset), budget)?;
        Ok(Universe {
            pattern,
            ..self.setting.clone()
        })
    }

    /// The species of `shape`, without its objects, if it comes back within `window` generations.
    fn run_alone(
        &self,
        shape: &[Cell],
        window: usize,
        budget: &mut Budget,
    ) -> Result<Option<Species>, Stop> {
        let offset = self.along_infinite_axes(CENTRED_CORNER);
        let alone = self.universe_of(shape, offset, budget)?;
        let mut stepper = budget.load(Engine::Sparse, &alone)?;
        let mut phases = vec![shape.to_vec()];
        let mut later_cells = 0;
        for time in 1..=window as u128 {
            budget.advance(&mut *stepper, alone.generation + time)?;
            let mut phase = Vec::with_capacity(shape.len());
            cells::collect(&*stepper, &mut phase);
            phase.iter_mut().for_each(|cell| *cell = *cell - offset);
            budget.sort(&mut phase)?;

            let Some(&first) = phase.first() else { break };
            let shift = self.along_infinite_axes(first);
            let is_back = phase
                .iter()
                .map(|&cell| cell - shift)
                .eq(shape.iter().copied());
            if is_back && alone.rule.restores_background_after(time) {
                return Ok(Some(Species::new(phases, shift, alone.topology)));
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
        if species.objects.len() == 1 {
            let species = Arc::clone(species);
            return Ok(vec![Piece {
                species,
                origin: Cell::ZERO,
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

    /// The first phase of each object.
    fn separate(&self, species: &Species, budget: &mut Budget) -> Result<Vec<Vec<Cell>>, Stop> {
        let mut tables = self.setting.rule.tables();
        tables.rotate_left(self.setting.generation as usize);
        separation::objects(&species.phases, species.shift, &tables, budget)
    }

    fn name_objects(&self, species: &Species, budget: &mut Budget) -> Result<Vec<String>, Stop> {
        // A large cluster often has many copies of one object.
        let mut name_of_shape = HashMap::<Vec<Cell>, String>::new();
        let mut names = Vec::new();
        for object in self.separate(species, budget)? {
            let shape: Vec<Cell> = object.iter().map(|&cell| cell - object[0]).collect();
            let name = match name_of_shape.get(&shape) {
                Some(name) => name.clone(),
                None => self.name(&shape, species, budget)?,
            };
            budget.spend(shape.len())?;
            names.push(name.clone());
            name_of_shape.insert(shape, name);
        }
        Ok(names)
    }

    /// An object's apgcode, or if it is too large for one, Catagolue's name for such, with the
    /// period of its whole cluster.
    fn name(
        &self,
        object: &[Cell],
        part_of: &Species,
        budget: &mut Budget,
    ) -> Result<String, Stop> {
        let alone = self.universe_of(object, Cell::ZERO, budget)?;
        Ok(match (apgcode_of(&alone, budget)?, part_of.period()) {
            (Some(code), _) => code.to_string(),
            (None, period) if part_of.shift != Cell::ZERO => format!("ov_q{period}"),
            (None, 1) => format!("ov_s{}", object.len()),
            (None, period) => format!("ov_p{period}"),
        })
    }
}

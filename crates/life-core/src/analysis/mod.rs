//! Finding out what a pattern is.

mod ash;
mod cells;
mod grid;
mod plane;
mod search;
mod species;

use std::collections::BTreeMap;
use std::time::Instant;

pub use search::{Search, Tally};

use crate::engine::{self, SLICE, Stepper};
use crate::{Apgcode, Engine, Error, MAX_GENERATION, Options, Population, Topology, Universe};

/// How many objects there are with each apgcode.
///
/// An object too large for a code is counted under `ov_s`, `ov_p` or `ov_q` and its population or period. One that
/// needs the edges of its grid is counted under `zz_UNKNOWN`.
pub type Census = BTreeMap<String, u64>;

/// What a pattern is. Growth is observed; the other verdicts are proved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Identity {
    /// There are no cells.
    Empty,
    /// A still life, an oscillator or a spaceship.
    #[non_exhaustive]
    Repeats {
        /// The generations after which the cells are the same again. It is 1 for a still life.
        period: u128,
        /// The move to the right in one period.
        dx: i128,
        /// The move down in one period.
        dy: i128,
        /// The code of the whole, unless it is too large for one or needs the edges of its grid.
        apgcode: Option<Apgcode>,
        /// The objects that it is made of.
        census: Census,
    },
    /// It ends as objects that repeat and never meet, or as nothing.
    #[non_exhaustive]
    Settles {
        /// The generations that this takes.
        lifespan: u128,
        /// The population just then.
        final_population: Population,
        /// What is left, with the spaceships that escape.
        census: Census,
    },
    /// The population keeps gaining the same number of cells in the same time.
    #[non_exhaustive]
    LinearGrowth {
        /// The gain.
        cells: u128,
        /// The time.
        generations: u128,
        /// How many generations were run.
        observed: u128,
    },
    /// The population keeps growing fourfold in twice the time.
    #[non_exhaustive]
    QuadraticGrowth {
        /// How many generations were run.
        observed: u128,
    },
    /// The generations or the memory ran out, or the caller stopped the search for an answer.
    #[non_exhaustive]
    Undecided {
        /// How many generations were run.
        observed: u128,
        /// Why no more were.
        reason: String,
    },
}

impl Identity {
    /// Runs `universe` for at most `max_generations`, to see what it does. `options` cannot choose the engine.
    ///
    /// `should_stop` is asked several times a second.
    ///
    /// ```
    /// use life_core::{Identity, Options, Pattern};
    ///
    /// let pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
    /// let identity = Identity::of(&pentomino.into(), 10_000, &Options::default(), || false)?;
    /// assert!(matches!(identity, Identity::Settles { lifespan: 1103, .. }));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn of(
        universe: &Universe,
        max_generations: u128,
        options: &Options,
        mut should_stop: impl FnMut() -> bool,
    ) -> Result<Self, Error> {
        let Some(cells) = universe.pattern.bounds() else { return Ok(Self::Empty) };
        // Only the parity of the generation matters, and only the grid fixes a pattern's place.
        let is_plane = universe.topology == Topology::default();
        let pattern = if is_plane {
            universe.pattern.translated(-cells.x(), -cells.y())?
        } else {
            universe.pattern.clone()
        };
        let start = Universe { pattern, generation: universe.generation % 2, ..universe.clone() };
        let last = start.generation + max_generations.min(MAX_GENERATION - 1);
        // A card can lose its cells between a step and a reading, which no verdict may rest on.
        let options = &Options { may_use_a_card: false, ..options.clone() };
        let mut lab = Lab { start, last, reached: 0, options, should_stop: &mut should_stop };
        let verdict = if is_plane { plane::identify(&mut lab) } else { grid::identify(&mut lab) };
        let reason = match verdict {
            Ok(identity) => return Ok(identity),
            Err(Stop::Limit) => "the limit on generations was reached".into(),
            Err(Stop::Asked) => "time ran out".into(),
            Err(Stop::TooLarge) => "the pattern is too large to analyse".into(),
            Err(Stop::Failed(error @ Error::MemoryLimit { .. })) => error.to_string(),
            Err(Stop::Failed(error)) => return Err(error),
        };
        Ok(Self::Undecided { observed: lab.observed(), reason })
    }
}

/// Why there is no verdict.
enum Stop {
    Limit,
    Asked,
    TooLarge,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// One pattern under study, and the limits on that.
struct Lab<'a> {
    start: Universe,
    /// The last generation that may be looked at, and the furthest that was.
    last: u128,
    reached: u128,
    options: &'a Options,
    should_stop: &'a mut dyn FnMut() -> bool,
}

impl Lab<'_> {
    fn observed(&self) -> u128 {
        self.reached.saturating_sub(self.start.generation)
    }

    fn load(&self, engine: Engine, universe: &Universe) -> Result<Box<dyn Stepper>, Stop> {
        Ok(engine::load_as(engine, universe, self.options)?)
    }

    /// One spell of work towards `target`.
    fn work(&mut self, stepper: &mut dyn Stepper, target: u128) -> Result<(), Stop> {
        if (self.should_stop)() {
            return Err(Stop::Asked);
        }
        stepper.advance(target, Instant::now() + SLICE)?;
        self.reached = self.reached.max(stepper.generation());
        Ok(())
    }

    fn advance(&mut self, stepper: &mut dyn Stepper, target: u128) -> Result<(), Stop> {
        while stepper.generation() < target {
            self.work(stepper, target)?;
        }
        Ok(())
    }

    fn universe_in(&self, stepper: &dyn Stepper) -> Universe {
        Universe { pattern: stepper.pattern(), generation: stepper.generation(), ..self.start.clone() }
    }

    fn run(&mut self, from: &Universe, target: u128) -> Result<Universe, Stop> {
        let mut stepper = self.load(Engine::Auto, from)?;
        self.advance(&mut *stepper, target)?;
        Ok(self.universe_in(&*stepper))
    }

    /// The first generation at which something `holds` that goes on holding, and that holds at `later`.
    ///
    /// `known` are earlier generations in order, from the start.
    fn first_when(
        &mut self,
        known: &[Universe],
        mut later: Universe,
        holds: impl Fn(&mut Self, &Universe) -> Result<bool, Stop>,
    ) -> Result<Universe, Stop> {
        for candidate in known.iter().rev() {
            if holds(self, candidate)? {
                later = candidate.clone();
                continue;
            }
            let mut earlier = candidate.clone();
            while later.generation - earlier.generation > 1 {
                let middle = self.run(&earlier, earlier.generation.midpoint(later.generation))?;
                let end = if holds(self, &middle)? { &mut later } else { &mut earlier };
                *end = middle;
            }
            break;
        }
        Ok(later)
    }
}

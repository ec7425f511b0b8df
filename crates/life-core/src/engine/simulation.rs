use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use crate::engine::Options;
use crate::engine::{self, Stepper};
use crate::model::universe::{inverted_area, true_population};
use crate::model::{
    Error, MAX_COORDINATE, MAX_GENERATION, Population, Rect, Rule, Topology, Universe,
};

/// A [`Universe`] loaded into an engine, to be advanced in place.
///
/// Whatever ends an advance, the simulation is left at a whole generation. Reading it fails only if
/// a graphics card has lost the cells.
pub struct Simulation {
    stepper: Box<dyn Stepper>,
    rule: Rule,
    topology: Topology,
    /// The last generation in which no cell can have passed the limits, even at the speed of light.
    horizon: u128,
    /// How long the engine works before the caller gets a look.
    slice: Duration,
}

impl Universe {
    /// The generation after this one.
    pub fn next(&self) -> Result<Self, Error> {
        self.after(1)
    }

    /// The universe `generations` later. For many steps in a row, a [`Simulation`] is quicker.
    pub fn after(&self, generations: u128) -> Result<Self, Error> {
        let mut simulation = Simulation::new(self.clone(), &Options::default())?;
        simulation.advance(generations)?;
        simulation.universe()
    }
}

impl Simulation {
    /// Loads `universe` into the engine that `options` asks for.
    pub fn new(universe: Universe, options: &Options) -> Result<Self, Error> {
        let rule = universe.rule.clone();
        let topology = universe.topology;
        let reach = |cells: Rect| {
            [-cells.x(), -cells.y(), cells.right(), cells.bottom()]
                .into_iter()
                .max()
        };
        let room = MAX_COORDINATE - universe.pattern.bounds().and_then(reach).unwrap_or(0);
        let horizon = match topology.area() {
            Some(_) => u128::MAX,
            None => universe.generation + room as u128 / u128::from(rule.range()),
        };
        Ok(Self {
            stepper: engine::load_as(options.engine, &universe, options)?,
            rule,
            topology,
            horizon,
            slice: options.slice,
        })
    }

    /// Goes `generations` further.
    pub fn advance(&mut self, generations: u128) -> Result<(), Error> {
        self.advance_with(generations, |_| ControlFlow::<()>::Continue(()))
            .map(|_| ())
    }

    /// Goes `generations` further, and calls `watch` about ten times a second on the way.
    ///
    /// `watch` can show progress, and cancels the rest by returning [`ControlFlow::Break`], which
    /// is passed on.
    pub fn advance_with<B>(
        &mut self,
        generations: u128,
        mut watch: impl FnMut(&Self) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let target = self.generation().saturating_add(generations);
        if target > MAX_GENERATION {
            return Err(Error::GenerationLimit);
        }
        if target > self.horizon {
            return Err(Error::CoordinateLimit);
        }
        while self.generation() < target {
            self.stepper.advance(target, Instant::now() + self.slice)?;
            if self.generation() < target
                && let ControlFlow::Break(reason) = watch(self)
            {
                return Ok(ControlFlow::Break(reason));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The number of the current generation.
    pub fn generation(&self) -> u128 {
        self.stepper.generation()
    }

    /// The number of [live cells](Universe::live_cells). This is quicker than asking the
    /// [`universe`](Self::universe), unless the rule has marks.
    pub fn population(&self) -> Result<Population, Error> {
        if self.rule.has_marks() {
            return Ok(self.universe()?.population());
        }
        let stored = self.checked(self.stepper.population())?;
        let generation = self.generation();
        Ok(true_population(
            stored,
            &self.rule,
            self.topology,
            generation,
        ))
    }

    /// The smallest rectangle that holds every [live cell](Universe::live_cells), or `None` if there
    /// is none.
    pub fn bounds(&self) -> Result<Option<Rect>, Error> {
        let is_inverted = inverted_area(&self.rule, self.topology, self.generation()).is_some();
        if self.rule.has_marks() || is_inverted {
            return Ok(self.universe()?.live_cells().bounds());
        }
        self.checked(self.stepper.bounds())
    }

    /// What [`Engine::Auto`](crate::Engine::Auto) has chosen so far and why, as sentences for
    /// people to read.
    pub fn decisions(&self) -> impl Iterator<Item = &str> {
        self.stepper.decisions().iter().map(String::as_str)
    }

    /// How many threads an engine other than auto has stepped on.
    pub fn threads_used(&self) -> usize {
        self.stepper.threads_used()
    }

    /// A copy of the current generation.
    pub fn universe(&self) -> Result<Universe, Error> {
        let (pattern, generation) = (self.stepper.pattern(), self.generation());
        self.checked(Universe {
            pattern,
            rule: self.rule.clone(),
            topology: self.topology,
            generation,
        })
    }

    fn checked<T>(&self, reading: T) -> Result<T, Error> {
        self.stepper.check().map(|()| reading)
    }
}

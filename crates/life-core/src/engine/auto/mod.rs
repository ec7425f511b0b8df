//! The engine that chooses among the others, and changes its mind during a run.
//!
//! Each kind of universe has a *steady* engine, whose speed is easy to foretell, and a *thrifty* one that skips
//! work where it can and is slower where it cannot. The [`referee`] times them and says when to change. On a
//! bounded grid, [`cycles`] watches for the cells to repeat.

mod cycles;
mod referee;

use std::time::{Duration, Instant};

use cycles::Cycles;
use referee::{Referee, Role};

use super::{Stepper, load_as, load_on_a_card};
use crate::{Engine, Error, Options, Pattern, Population, Rect, Topology, Universe};

/// Rough costs in seconds, for an engine that has not been timed yet.
const DENSE_STEP_OF_A_LEAF: f64 = 5e-9;
const SPARSE_STEP_OF_A_LEAF: f64 = 1e-8;
const LOADING_A_LEAF: f64 = 5e-7;
/// A card is looked for only when the grid can keep one busy, and the seconds that are left repay starting it.
const CELLS_FOR_A_CARD: u128 = 1 << 26;
const SECONDS_FOR_A_CARD: f64 = 10.0;

pub(super) struct Auto {
    stepper: Box<dyn Stepper>,
    /// The steady and the thrifty engine. A strip has only one, and so no referee.
    engines: [Engine; 2],
    referee: Option<Referee>,
    cycles: Option<Cycles>,
    may_try_a_card: bool,
    /// The generations of whole cycles, which the stepper does not know of.
    skipped: u128,
    /// The rule and the grid, with no cells.
    setting: Universe,
    options: Options,
    decisions: Vec<String>,
}

impl Auto {
    pub fn new(universe: &Universe, options: &Options) -> Result<Self, Error> {
        let (topology, leaves) = (universe.topology, steady_leaves(universe));
        let is_plane = topology == Topology::default();
        let engines = if is_plane { [Engine::Sparse, Engine::Hash] } else { [Engine::Dense, Engine::Sparse] };
        let (mut role, mut reason) = first_choice(universe, leaves);
        let started = Instant::now();
        let stepper = match load_as(engines[role as usize], universe, options) {
            Err(error @ Error::MemoryLimit { .. }) if role == Role::Steady => {
                (role, reason) = (Role::Thrifty, "nothing else fits the memory");
                load_as(engines[1], universe, options).map_err(|_| error)?
            }
            loaded => loaded?,
        };
        let pace = leaves * if is_plane { SPARSE_STEP_OF_A_LEAF } else { DENSE_STEP_OF_A_LEAF };
        let has_choice = is_plane || topology.area().is_some();
        let mut auto = Self {
            stepper,
            engines,
            referee: has_choice.then(|| Referee::new(role, pace, started.elapsed())),
            cycles: (!is_plane).then(|| Cycles::new(universe.generation)),
            may_try_a_card: options.may_use_a_card
                && topology.area().is_some_and(|grid| grid.width() * grid.height() >= CELLS_FOR_A_CARD),
            skipped: 0,
            setting: Universe { pattern: Pattern::default(), ..universe.clone() },
            options: options.clone(),
            decisions: Vec::new(),
        };
        auto.note_engine(role, reason);
        Ok(auto)
    }

    fn note(&mut self, decision: String) {
        self.decisions.push(format!("generation {}: {decision}", self.generation()));
    }

    fn note_engine(&mut self, role: Role, reason: &str) {
        self.note(format!("{} engine, as {reason}", self.engines[role as usize]));
    }

    fn universe(&self) -> Universe {
        Universe {
            pattern: self.stepper.pattern(),
            generation: self.stepper.generation(),
            ..self.setting.clone()
        }
    }

    /// Steps up to the next look for a cycle, for as long as the referee allows.
    fn take_turn(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        let (first, started) = (self.stepper.generation(), Instant::now());
        let stop = self.cycles.as_ref().map_or(target, |cycles| cycles.next_look().min(target));
        let Some(referee) = &mut self.referee else { return self.stepper.advance(stop, deadline) };
        let turn = referee.turn(self.stepper.generations_under_way());
        let outcome = self.stepper.advance(stop, deadline.min(started + turn));
        let now = self.stepper.generation();
        referee.record(now - first, started.elapsed());
        if let Err(error) = outcome {
            let is_cured = matches!(error, Error::MemoryLimit { .. }) && self.relieve();
            return if is_cured { Ok(()) } else { Err(error) };
        }
        if self.may_try_a_card && referee.steady_seconds_for(target - now) > SECONDS_FOR_A_CARD {
            self.try_a_card();
        } else if now < target && referee.wants_change(target - now, self.stepper.generations_under_way()) {
            self.consider_change();
        }
        Ok(())
    }

    fn try_a_card(&mut self) {
        self.may_try_a_card = false;
        match load_on_a_card(&self.universe(), &self.options, true) {
            Ok(stepper) => {
                (self.stepper, self.referee) = (stepper, None);
                self.note("gpu engine, as the job is long".into());
            }
            Err(error) => self.note(format!("no gpu engine, as {error}")),
        }
    }

    /// Hands over from a steady engine that has run out of memory.
    fn relieve(&mut self) -> bool {
        let started = Instant::now();
        self.referee.take().is_some_and(|referee| referee.role() == Role::Steady)
            && self.change(Role::Thrifty, &self.universe(), "nothing else fits the memory", started)
    }

    fn consider_change(&mut self) {
        let started = Instant::now();
        let universe = self.universe();
        let Some(referee) = &mut self.referee else { return };
        let [steady, thrifty] = self.engines;
        let loading =
            Duration::try_from_secs_f64(steady_leaves(&universe) * LOADING_A_LEAF).unwrap_or(Duration::MAX);
        let (role, reason) = match referee.role() {
            Role::Steady => (Role::Thrifty, format!("it may now be quicker than {steady}")),
            Role::Thrifty if referee.postpone_return(loading) => return,
            Role::Thrifty => (Role::Steady, format!("{thrifty} was slower")),
        };
        if !self.change(role, &universe, &reason, started) {
            // The other engine does not fit the memory, so there is no choice left.
            self.referee = None;
        }
    }

    fn change(&mut self, role: Role, universe: &Universe, reason: &str, started: Instant) -> bool {
        let Ok(stepper) = load_as(self.engines[role as usize], universe, &self.options) else { return false };
        self.stepper = stepper;
        self.note_engine(role, reason);
        if let Some(referee) = &mut self.referee {
            referee.change(started.elapsed());
        }
        true
    }
}

/// The 32×32 squares that the steady engine stores.
fn steady_leaves(universe: &Universe) -> f64 {
    match universe.topology.area() {
        Some(area) => (area.width().div_ceil(32) * area.height().div_ceil(32)) as f64,
        None => universe.pattern.leaf_count().to_f64(),
    }
}

fn first_choice(universe: &Universe, steady_leaves: f64) -> (Role, &'static str) {
    let (pattern, topology) = (&universe.pattern, universe.topology);
    let far_exceeds = |leaves: f64, least: f64| steady_leaves > least + 8.0 * leaves;
    match topology.area() {
        Some(_) if far_exceeds(pattern.leaf_count().to_f64(), 64.0) => {
            (Role::Thrifty, "the grid is mostly empty")
        }
        Some(_) => (Role::Steady, "the grid is small or well filled"),
        None if topology != Topology::default() => (Role::Thrifty, "only it can run a strip"),
        None if far_exceeds(pattern.distinct_leaves() as f64, 4096.0) => {
            (Role::Thrifty, "the pattern is large and made of repeated parts")
        }
        None => (Role::Steady, "the pattern is small or irregular"),
    }
}

impl Stepper for Auto {
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        loop {
            if let Some(period) = self.period() {
                self.skipped += (target - self.generation()) / period * period;
            }
            if self.generation() < target {
                self.take_turn(target - self.skipped, deadline)?;
            }
            if let Some(period) = self.cycles.as_mut().and_then(|cycles| cycles.look(&*self.stepper)) {
                self.note(format!(
                    "the cells are the same as {period} generations ago, so whole cycles are skipped"
                ));
            }
            if self.generation() == target || Instant::now() >= deadline {
                return Ok(());
            }
        }
    }

    fn generation(&self) -> u128 {
        self.stepper.generation() + self.skipped
    }

    fn population(&self) -> Population {
        self.stepper.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.stepper.bounds()
    }

    fn pattern(&self) -> Pattern {
        self.stepper.pattern()
    }

    fn check(&self) -> Result<(), Error> {
        self.stepper.check()
    }

    fn period(&self) -> Option<u128> {
        self.cycles.as_ref().and_then(Cycles::period)
    }

    fn decisions(&self) -> &[String] {
        &self.decisions
    }
}

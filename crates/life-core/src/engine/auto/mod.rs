//! The engine that chooses among the others, and changes its mind during a run.
//!
//! Each kind of universe has a *baseline* engine, whose speed is easy to foretell, and a
//! *challenger*, which skips work where it can and is slower where it cannot. The [`referee`] times
//! them and says when to change. On a bounded grid, [`cycles`] watches for the cells to repeat.

mod cycles;
mod opening;
mod referee;

use std::cell::Cell;
use std::time::Duration;

use cycles::Cycles;
use opening::{Survey, has_no_choice};
use referee::{Advice, Referee, Role};
use web_time::Instant;

use super::{Stepper, load_as, load_on_a_gpu};
use crate::engine::{Engine, Options};
use crate::model::{Error, Pattern, Population, Rect, Universe};

/// A card is looked for only when the grid can keep one busy, and the seconds that are left repay
/// starting it.
const CELLS_FOR_A_GPU: u128 = 1 << 26;
const SECONDS_FOR_A_GPU: f64 = 10.0;
const FIRST_LEAP: u128 = 1 << super::hash::FIRST_EXPONENT;
/// A challenger in debt gets another chance if the pattern has become so many times as large.
const LEAST_GROWTH: f64 = 1.2;
const NOTHING_ELSE_FITS: &str = "nothing else fits the memory";

pub(super) struct Auto {
    stepper: Box<dyn Stepper>,
    engines: Engines,
    /// There is none when only one engine can run the universe or fits the memory, or on a GPU.
    referee: Option<Referee>,
    /// What the challenger has spent on counts and bounds since its last turn.
    reading: Cell<Duration>,
    /// The baseline's forecast for a generation, when the challenger began or was last in debt.
    last_forecast: f64,
    cycles: Option<Cycles>,
    /// Where the next turn ends, if a trial is waiting for that.
    trial_at: Option<u128>,
    may_try_a_gpu: bool,
    /// The generations of whole cycles, which the stepper does not know of.
    skipped: u128,
    /// The rule and the grid, with no cells.
    setting: Universe,
    options: Options,
    decisions: Vec<String>,
}

#[derive(Clone, Copy)]
struct Engines {
    baseline: Engine,
    challenger: Engine,
}

impl Engines {
    fn for_universe(universe: &Universe) -> Self {
        let (baseline, challenger) = match universe.topology.is_plane() {
            _ if universe.rule.fills_empty_grids() => (Engine::Dense, Engine::Dense),
            _ if has_no_choice(universe) => (Engine::Sparse, Engine::Sparse),
            true => (Engine::Sparse, Engine::Hash),
            false => (Engine::Dense, Engine::Sparse),
        };
        Self {
            baseline,
            challenger,
        }
    }

    fn in_role(self, role: Role) -> Engine {
        match role {
            Role::Baseline => self.baseline,
            Role::Challenger => self.challenger,
        }
    }
}

impl Auto {
    pub fn new(universe: &Universe, options: &Options) -> Result<Self, Error> {
        let topology = universe.topology;
        let engines = Engines::for_universe(universe);
        let survey = Survey::of(universe);
        let (mut role, mut reason) = survey.first_choice();
        let started = Instant::now();
        let stepper = match load_as(engines.in_role(role), universe, options) {
            Err(error @ Error::MemoryLimit { .. }) if !has_no_choice(universe) => {
                role = role.other();
                reason = NOTHING_ELSE_FITS;
                load_as(engines.in_role(role), universe, options).map_err(|_| error)?
            }
            loaded => loaded?,
        };

        let is_plane = topology.is_plane();
        let grid_cells = topology
            .area()
            .map_or(0, |grid| grid.width() * grid.height());
        let mut auto = Self {
            stepper,
            engines,
            referee: (!has_no_choice(universe))
                .then(|| Referee::new(role, survey.forecast(), started.elapsed())),
            cycles: (!is_plane).then(|| Cycles::new(universe.generation)),
            reading: Cell::default(),
            last_forecast: survey.forecast().generation,
            may_try_a_gpu: options.may_use_a_gpu && grid_cells >= CELLS_FOR_A_GPU,
            trial_at: None,
            skipped: 0,
            setting: Universe {
                pattern: Pattern::default(),
                ..universe.clone()
            },
            options: options.clone(),
            decisions: Vec::new(),
        };
        auto.note_engine(role, reason);
        Ok(auto)
    }

    fn note(&mut self, decision: String) {
        self.decisions
            .push(format!("generation {}: {decision}", self.generation()));
    }

    fn note_engine(&mut self, role: Role, reason: &str) {
        self.note(format!(
            "{} engine, as {reason}",
            self.engines.in_role(role)
        ));
    }

    fn universe(&self) -> Universe {
        Universe {
            pattern: self.stepper.pattern(),
            generation: self.stepper.generation(),
            ..self.setting.clone()
        }
    }

    /// The challenger pays for being read, since that can take it longer than a short step.
    fn read<T>(&self, read: impl FnOnce(&dyn Stepper) -> T) -> T {
        let role = self.referee.as_ref().map(Referee::role);
        let started = (role == Some(Role::Challenger)).then(Instant::now);
        let reading = read(&*self.stepper);
        if let Some(started) = started {
            self.reading.set(self.reading.get() + started.elapsed());
        }
        reading
    }

    /// Steps up to the next check for a cycle, for as long as the referee allows. Then it takes the
    /// referee's advice.
    fn take_turn(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        let stop = self
            .cycles
            .as_ref()
            .map_or(target, |cycles| cycles.next_check().min(target));
        let stop = self.trial_at.take().map_or(stop, |trial| trial.min(stop));
        let Some(referee) = &mut self.referee else {
            return self.stepper.advance(stop, deadline);
        };
        let first = self.stepper.generation();
        let started = Instant::now();
        referee.expect(target - first);
        let turn = referee.turn(self.stepper.generations_under_way());
        let (old_cost, compiling_before) = state_of_kernel(&*self.stepper);
        let outcome = self.stepper.advance(stop, deadline.min(started + turn));
        let (cost, compiling) = state_of_kernel(&*self.stepper);
        // Compiling the rule serves both engines, so neither is judged by the time that it takes.
        let time = started
            .elapsed()
            .saturating_sub(compiling - compiling_before);
        referee.record(
            self.stepper.generation() - first,
            time + self.reading.take(),
        );
        referee.note_speed_up(old_cost as f64 / cost as f64);
        match outcome {
            Err(error @ Error::MemoryLimit { .. }) => {
                return self.hand_over_for_memory().ok_or(error);
            }
            outcome => outcome?,
        }

        let left = target - self.stepper.generation();
        let is_long_job = referee.role() == Role::Baseline
            && referee.baseline_seconds_for(left) > SECONDS_FOR_A_GPU;
        match referee.advice(left, self.stepper.generations_under_way()) {
            _ if self.may_try_a_gpu && is_long_job => self.try_a_gpu(),
            _ if left == 0 => {}
            Advice::Stay => {}
            Advice::StartTrial { budget } => {
                // HashLife would begin with short leaps, which teach it little.
                let odd = left % FIRST_LEAP;
                let is_quick = referee.baseline_seconds_for(odd) < budget / 2.0;
                if self.engines.challenger == Engine::Hash && left > odd && odd > 0 && is_quick {
                    self.trial_at = Some(target - left + odd);
                } else {
                    self.start_trial(budget);
                }
            }
            Advice::EndTrial => self.end_trial(),
        }
        Ok(())
    }

    fn try_a_gpu(&mut self) {
        self.may_try_a_gpu = false;
        match load_on_a_gpu(&self.universe(), &self.options, true) {
            Ok(stepper) => {
                self.stepper = stepper;
                self.referee = None;
                self.note("gpu engine, as the job is long".into());
            }
            Err(error) => self.note(format!("no gpu engine, as {error}")),
        }
    }

    /// Changes for good from an engine that has run out of memory, if the other fits.
    fn hand_over_for_memory(&mut self) -> Option<()> {
        let role = self.referee.take()?.role().other();
        self.change_to(role, &self.universe(), NOTHING_ELSE_FITS)
            .ok()
    }

    fn start_trial(&mut self, budget: f64) {
        let started = Instant::now();
        let reason = format!("it may now be quicker than {}", self.engines.baseline);
        let universe = self.universe();
        self.last_forecast = Survey::of(&universe).forecast().generation;
        match (
            self.change_to(Role::Challenger, &universe, &reason),
            &mut self.referee,
        ) {
            (Ok(()), Some(referee)) => referee.start_trial(budget, started.elapsed()),
            _ => self.referee = None,
        }
    }

    fn end_trial(&mut self) {
        let started = Instant::now();
        let universe = self.universe();
        let forecast = Survey::of(&universe).forecast();
        let growth =
            forecast.generation / std::mem::replace(&mut self.last_forecast, forecast.generation);
        let loading = Duration::try_from_secs_f64(forecast.loading).unwrap_or(Duration::MAX);
        if let Some(referee) = &mut self.referee {
            if growth > LEAST_GROWTH
                && referee.note_growth(growth, self.stepper.generations_under_way())
            {
                return;
            }
            if referee.is_too_soon_to_return(loading) {
                return referee.allow_overdraft(loading);
            }
        }
        let reason = format!("{} was slower", self.engines.challenger);
        match (
            self.change_to(Role::Baseline, &universe, &reason),
            &mut self.referee,
        ) {
            (Ok(()), Some(referee)) => referee.end_trial(started.elapsed()),
            _ => self.referee = None,
        }
    }

    /// It fails only if the other engine does not fit the memory, and then leaves this one running.
    fn change_to(&mut self, role: Role, universe: &Universe, reason: &str) -> Result<(), Error> {
        self.stepper = load_as(self.engines.in_role(role), universe, &self.options)?;
        self.note_engine(role, reason);
        Ok(())
    }
}

/// The cost of a stepper's kernel, and the time that has gone into compiling it.
fn state_of_kernel(stepper: &dyn Stepper) -> (usize, Duration) {
    let kernel = stepper.kernel();
    kernel.map_or((1, Duration::ZERO), |kernel| {
        (kernel.cost(), kernel.time_compiling())
    })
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
            if let Some(period) = self
                .cycles
                .as_mut()
                .and_then(|cycles| cycles.check(&*self.stepper))
            {
                self.note(format!(
                    "the cells are the same as {period} generations ago, so whole cycles are \
                     skipped"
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
        self.read(|stepper| stepper.population())
    }

    fn bounds(&self) -> Option<Rect> {
        self.read(|stepper| stepper.bounds())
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

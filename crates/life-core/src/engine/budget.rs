//! The time and the memory that a long analysis may take.

use derive_more::{Deref, DerefMut};
use web_time::Instant;

use super::{SLICE, Stepper, load_as, sparse};
use crate::engine::{Engine, Options};
use crate::model::{Error, Meter, Stop, Universe};

/// A [`Meter`], and the engines that may be run on it.
#[derive(Deref, DerefMut)]
pub(crate) struct Budget<'a> {
    #[deref]
    #[deref_mut]
    meter: Meter<'a>,
    /// For one engine, with its share of the memory.
    options: Options,
}

impl<'a> Budget<'a> {
    pub fn new(options: &Options, should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        let meter = Meter::new(options.memory, should_stop);
        // A GPU can lose its cells between a step and a reading, which no verdict may rest on.
        let options = Options {
            memory: meter.share_of_memory(),
            may_use_a_gpu: false,
            ..options.clone()
        };
        Self { meter, options }
    }

    /// The sparse engine is the quickest for single steps, and is replaced if the cells are too
    /// scattered for it to hold.
    pub fn load(&self, engine: Engine, universe: &Universe) -> Result<Box<dyn Stepper>, Stop> {
        let engine = match engine {
            Engine::Sparse if sparse::may_outgrow(universe, self.options.memory) => Engine::Auto,
            other => other,
        };
        load_as(engine, universe, &self.options).map_err(|error| self.failure(error))
    }

    /// The sparse engine with `universe` in it. Any that is `kept` had the same rule and grid, and
    /// is used again if it can be, which is much quicker for a small pattern.
    pub fn reload<'s>(
        &self,
        kept: &'s mut Option<Box<dyn Stepper>>,
        universe: &Universe,
    ) -> Result<&'s mut dyn Stepper, Stop> {
        let mut stepper = kept.take();
        if let Some(old) = &mut stepper
            && !old.reload(universe).map_err(|error| self.failure(error))?
        {
            stepper = None;
        }
        let stepper = stepper.map_or_else(|| self.load(Engine::Sparse, universe), Ok)?;
        Ok(&mut **kept.insert(stepper))
    }

    /// Polls, and then steps towards `target` for one slice of time.
    pub fn step_slice(&mut self, stepper: &mut dyn Stepper, target: u128) -> Result<(), Stop> {
        self.poll()?;
        stepper
            .advance(target, Instant::now() + SLICE)
            .map_err(|error| self.failure(error))
    }

    pub fn advance(&mut self, stepper: &mut dyn Stepper, target: u128) -> Result<(), Stop> {
        while stepper.generation() < target {
            self.step_slice(stepper, target)?;
        }
        Ok(())
    }

    /// An engine knows only its share of the memory, which would puzzle whoever set the limit.
    fn failure(&self, error: Error) -> Stop {
        match error {
            Error::MemoryLimit { .. } => self.out_of_memory(),
            other => Stop::Failed(other),
        }
    }
}

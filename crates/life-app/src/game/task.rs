//! The work of a game that may take long. A front end polls it wherever it likes: on a thread, or
//! between frames.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::time::Duration;

use life_core::{Error, Options, Simulation, Universe};
use web_time::Instant;

use super::Snapshot;
use super::answer::{Answer, Question};
use super::curve::Sample;
use super::parent::{ParentSearch, Parentage};

/// What the game and a task say to each other.
#[derive(Default)]
struct Signals {
    /// Nobody wants the outcome any more.
    is_cancelled: AtomicBool,
    /// The outcome is wanted soon, at whatever generation has been reached.
    is_paused: AtomicBool,
    generation: Mutex<u128>,
}

/// The game's hold on a task. Dropping it cancels the task.
pub(super) struct Handle(Arc<Signals>);

pub struct Task {
    work: Work,
    signals: Arc<Signals>,
    options: Options,
}

enum Work {
    Stepping(Box<Stepping>),
    Inquiry(Box<Question>),
    Parent(Box<ParentSearch>),
}

pub(super) struct Stepping {
    pub start: Universe,
    pub target: u128,
    /// The engine of the last task, if there was one.
    pub engine: Option<Simulation>,
    /// Whether that engine holds `start` or a generation after it, so that it can go on.
    pub is_loaded: bool,
    /// How much longer it may go one generation at a time, to count each.
    pub time_to_count: Duration,
    pub on_the_way: Vec<Sample>,
}

/// What a task came to, for [`Game::finish`](super::Game::finish).
pub struct Outcome {
    finding: Finding,
    signals: Arc<Signals>,
}

pub(super) enum Finding {
    Reached(Box<Reached>),
    Answer(Answer),
    Parent(Parentage),
    Cancelled,
}

pub(super) struct Reached {
    pub now: Snapshot,
    pub on_the_way: Vec<Sample>,
    pub engine: Option<Simulation>,
    /// What went wrong, if this is not the target.
    pub failure: Option<Error>,
}

impl Task {
    pub(super) fn stepping(stepping: Stepping, options: &Options) -> (Self, Handle) {
        let generation = stepping.start.generation();
        Self::new(Work::Stepping(Box::new(stepping)), generation, options)
    }

    pub(super) fn inquiry(question: Question, options: &Options) -> (Self, Handle) {
        let generation = question.start.generation();
        Self::new(Work::Inquiry(Box::new(question)), generation, options)
    }

    pub(super) fn parent(search: ParentSearch, options: &Options) -> (Self, Handle) {
        Self::new(Work::Parent(Box::new(search)), 0, options)
    }

    fn new(work: Work, generation: u128, options: &Options) -> (Self, Handle) {
        let signals = Arc::new(Signals {
            generation: generation.into(),
            ..Signals::default()
        });
        let handle = Handle(Arc::clone(&signals));
        (
            Self {
                work,
                signals,
                options: options.clone(),
            },
            handle,
        )
    }

    /// An inquiry may run beside stepping. Steps should run one after another, since each may fill
    /// the memory.
    pub fn is_inquiry(&self) -> bool {
        matches!(self.work, Work::Inquiry(_))
    }

    /// What an inquiry is about, for a front end that can stop one only by killing the worker that
    /// it runs on. That worker calls [`Question::answer`], for [`Self::answered`].
    pub fn question(&self) -> Option<&Question> {
        match &self.work {
            Work::Inquiry(question) => Some(question),
            Work::Stepping(_) | Work::Parent(_) => None,
        }
    }

    pub fn answered(self, answer: Answer) -> Outcome {
        Outcome {
            finding: Finding::Answer(answer),
            signals: self.signals,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.signals.is_cancelled()
    }

    /// Does one slice of the work. Stepping, or a search for a parent, takes about a tenth of a
    /// second. An analysis cannot be put down and taken up again, so an inquiry is a single slice,
    /// which ends early only if it is cancelled.
    pub fn poll(&mut self) -> Poll<Outcome> {
        let finding = match &mut self.work {
            _ if self.signals.is_cancelled() => Poll::Ready(Finding::Cancelled),
            Work::Stepping(stepping) => stepping.poll(&self.signals, &self.options),
            Work::Parent(search) => search.poll(&self.options).map(Finding::Parent),
            Work::Inquiry(question) => {
                let answer = question.answer(&self.options, || self.signals.is_cancelled());
                Poll::Ready(Finding::Answer(answer))
            }
        };
        finding.map(|finding| Outcome {
            finding,
            signals: Arc::clone(&self.signals),
        })
    }
}

impl Stepping {
    fn poll(&mut self, signals: &Signals, options: &Options) -> Poll<Finding> {
        let failure = match self.step_slice(options) {
            Ok(_) if signals.is_cancelled() => return Poll::Ready(Finding::Cancelled),
            Ok(generation)
                if generation < self.target && !signals.is_paused.load(Ordering::Relaxed) =>
            {
                *signals
                    .generation
                    .lock()
                    .expect("nothing panics under this lock") = generation;
                return Poll::Pending;
            }
            outcome => outcome.err(),
        };
        let (universe, failure) = match self.engine.as_ref().map(Simulation::universe) {
            Some(Ok(reached)) => (reached, failure),
            Some(Err(lost)) => (self.start.clone(), Some(lost)),
            None => (self.start.clone(), failure),
        };
        let mut on_the_way = std::mem::take(&mut self.on_the_way);
        on_the_way.retain(|sample| sample.generation < universe.generation());
        let engine = self.engine.take();
        Poll::Ready(Finding::Reached(Box::new(Reached {
            now: universe.into(),
            on_the_way,
            engine,
            failure,
        })))
    }

    /// Returns the generation that was reached.
    fn step_slice(&mut self, options: &Options) -> Result<u128, Error> {
        // An engine that cannot go on is freed before the next is loaded.
        let engine = match self.engine.take().filter(|_| self.is_loaded) {
            Some(engine) => engine,
            None => Simulation::new(self.start.clone(), options)?,
        };
        let engine = self.engine.insert(engine);
        self.is_loaded = true;
        let started = Instant::now();
        while started.elapsed() < self.time_to_count && engine.generation() + 1 < self.target {
            engine.advance(1)?;
            self.on_the_way.push(Sample {
                generation: engine.generation(),
                population: engine.population()?,
            });
        }
        self.time_to_count = Duration::ZERO;
        let _ =
            engine.advance_with(
                self.target - engine.generation(),
                |_| ControlFlow::Break(()),
            )?;
        Ok(engine.generation())
    }
}

impl Signals {
    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Outcome {
    /// A task may be cancelled after it has ended, and before its outcome has reached the game.
    pub(super) fn into_finding(self) -> Finding {
        if self.signals.is_cancelled() {
            Finding::Cancelled
        } else {
            self.finding
        }
    }
}

impl Handle {
    pub fn pause(&self) {
        self.0.is_paused.store(true, Ordering::Relaxed);
    }

    /// The generation that stepping has reached.
    pub fn generation(&self) -> u128 {
        *self
            .0
            .generation
            .lock()
            .expect("nothing panics under this lock")
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}

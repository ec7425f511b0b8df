//! Work that is done without the interpreter's lock, and stops when Python has an exception.

use std::cell::{Cell, RefCell};
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_app::source::Runner;
use life_core::{Identity, Inquiry, Options, Simulation, Universe};
use life_files::sources::Caller;
use pyo3::prelude::*;

use crate::failure::{Result, worded};

/// Taking the lock may mean waiting for another thread, so it is not taken more often than this.
const BETWEEN_LOOKS: Duration = Duration::from_millis(80);

#[pyfunction]
pub fn default_memory() -> u64 {
    life_files::memory::default_limit().unwrap_or(4 << 30)
}

#[derive(FromPyObject)]
pub struct Limits {
    threads: Option<NonZeroUsize>,
    memory: u64,
    progress: Option<Py<PyAny>>,
}

pub struct Work {
    pub options: Options,
    pub memory: u64,
    progress: Option<Py<PyAny>>,
    share_done: Cell<f64>,
    last_look: Cell<Instant>,
    /// What a signal's handler or `progress` has raised.
    raised: RefCell<Option<PyErr>>,
    notes: RefCell<Vec<String>>,
}

impl Limits {
    /// If `task` is told to stop, whatever it returns gives way to the exception.
    pub fn run<T: Send>(
        self,
        py: Python,
        task: impl FnOnce(&Work) -> Result<T> + Send,
    ) -> PyResult<T> {
        let memory = self.memory.min(life_files::memory::highest_limit());
        let mut options = Options::default().memory(memory);
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        let work = Work {
            options,
            memory,
            progress: self.progress,
            share_done: Cell::new(0.0),
            last_look: Cell::new(Instant::now()),
            raised: RefCell::default(),
            notes: RefCell::default(),
        };
        let (outcome, work) = py.detach(move || (task(&work), work));
        if let Some(exception) = work.raised.take() {
            return Err(exception);
        }
        let value = outcome?;
        for note in work.notes.take() {
            // The caller of the package's own function is the one to blame.
            let arguments = (note, py.None(), 2);
            py.import("warnings")?.call_method1("warn", arguments)?;
        }
        if let Some(progress) = &work.progress {
            progress.call1(py, (1.0,))?;
        }
        Ok(value)
    }
}

impl Work {
    pub fn should_stop(&self) -> bool {
        if self.raised.borrow().is_none() && self.last_look.get().elapsed() >= BETWEEN_LOOKS {
            let look = |py: Python| {
                py.check_signals()?;
                let progress = self.progress.as_ref();
                let share = self.share_done.get();
                progress.map_or(Ok(()), |progress| progress.call1(py, (share,)).map(drop))
            };
            self.raised.replace(Python::attach(look).err());
            self.last_look.set(Instant::now());
        }
        self.raised.borrow().is_some()
    }

    /// Notes the share that is done, and says whether to stop.
    pub fn should_stop_at(&self, share_done: f64) -> bool {
        self.share_done.set(share_done);
        self.should_stop()
    }

    pub fn check(&self) -> io::Result<()> {
        if self.should_stop() {
            return Err(io::Error::other("stopped"));
        }
        Ok(())
    }

    /// Shows `visit` the generations of a run that are `every` apart, with its first and its last.
    pub fn follow(
        &self,
        start: &Universe,
        generations: u128,
        every: u128,
        mut visit: impl FnMut(&Simulation) -> life_app::Result<()>,
    ) -> life_app::Result<()> {
        let mut simulation = Simulation::new(start.clone(), &self.options)?;
        let done = |now: &Simulation| now.generation() - start.generation();
        let watch = |now: &Simulation| {
            if self.should_stop_at(done(now) as f64 / generations as f64) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        visit(&simulation)?;
        while done(&simulation) < generations {
            let step = every.min(generations - done(&simulation));
            let _ = simulation.advance_with(step, watch)?;
            let _ = watch(&simulation);
            self.check()?;
            visit(&simulation)?;
        }
        Ok(())
    }
}

impl Caller for Work {
    fn note(&self, message: life_app::Message) {
        self.notes.borrow_mut().push(worded(message));
    }

    fn should_stop(&self) -> bool {
        Work::should_stop(self)
    }

    fn watch<'a>(&'a self, input: Box<dyn Read + 'a>) -> Box<dyn Read + 'a> {
        Box::new(Watched(input, self))
    }
}

impl Runner for Work {
    fn identify(&self, universe: &Universe) -> life_app::Result<Identity> {
        let findings = Inquiry::default().run(universe, &self.options, || self.should_stop())?;
        Ok(findings.identity)
    }

    fn advance(&self, mut universe: Universe, generations: u128) -> life_app::Result<Universe> {
        let first = universe.generation();
        self.follow(&universe.clone(), generations, generations, |now| {
            if now.generation() > first {
                universe = now.universe()?;
            }
            Ok(())
        })?;
        Ok(universe)
    }
}

/// A stream that fails once the work is to stop.
pub struct Watched<'a, S>(pub S, pub &'a Work);

impl<S: Read> Read for Watched<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.check()?;
        self.0.read(buffer)
    }
}

impl<S: Write> Write for Watched<'_, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check()?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

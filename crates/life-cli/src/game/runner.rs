//! A thread that steps, so that the controls answer however slow a step is.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use life_core::{Error, Options, Simulation, Universe};

use super::Snapshot;

/// The thread ends when this and its last [`Job`] are dropped.
pub struct Runner(Sender<Order>);

struct Order {
    start: Universe,
    /// Whether `start` is what the last order ended with, so that its engine can go on.
    continues: bool,
    target: u128,
    shared: Arc<Shared>,
    reply: Sender<Outcome>,
}

struct Shared {
    is_stopped: AtomicBool,
    generation: Mutex<u128>,
}

/// The generation that was reached, and what went wrong if that is not the target.
pub type Outcome = (Snapshot, Option<Error>);

/// Stepping that is under way. Dropping this stops it.
pub struct Job {
    pub target: u128,
    shared: Arc<Shared>,
    reply: Receiver<Outcome>,
}

impl Runner {
    pub fn new(options: Options) -> io::Result<Self> {
        let (orders, inbox) = mpsc::channel::<Order>();
        thread::Builder::new().spawn(move || {
            let mut simulation = None;
            for order in inbox {
                let error = order.carry_out(&mut simulation, &options).err();
                // The job is gone, and nobody wants its cells.
                if Arc::strong_count(&order.shared) > 1 {
                    let (reached, error) = match simulation.as_ref().map(Simulation::universe) {
                        Some(Ok(reached)) => (reached, error),
                        Some(Err(lost)) => (order.start, Some(lost)),
                        None => (order.start, error),
                    };
                    let _ = order.reply.send((reached.into(), error));
                }
            }
        })?;
        Ok(Self(orders))
    }

    pub fn begin(&self, start: Universe, continues: bool, target: u128) -> Job {
        let shared = Arc::new(Shared { is_stopped: false.into(), generation: start.generation().into() });
        let (sender, reply) = mpsc::channel();
        let order = Order { start, continues, target, shared: Arc::clone(&shared), reply: sender };
        self.0.send(order).expect("the thread lives as long as the runner");
        Job { target, shared, reply }
    }
}

impl Order {
    fn carry_out(&self, loaded: &mut Option<Simulation>, options: &Options) -> Result<(), Error> {
        let kept = loaded.take().filter(|_| self.continues);
        if Arc::strong_count(&self.shared) == 1 {
            return Ok(());
        }
        let simulation =
            loaded.insert(kept.map_or_else(|| Simulation::new(self.start.clone(), options), Ok)?);
        let watch = |now: &Simulation| {
            *self.shared.generation.lock().expect("nothing panics under this lock") = now.generation();
            if self.shared.is_stopped.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        simulation.advance_with(self.target - simulation.generation(), watch).map(drop)
    }
}

impl Job {
    /// Asks for the outcome soon, at whatever generation has been reached.
    pub fn stop(&self) {
        self.shared.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn generation(&self) -> u128 {
        *self.shared.generation.lock().expect("nothing panics under this lock")
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.reply.try_recv().ok()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

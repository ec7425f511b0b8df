//! Running a job on several threads, while the calling one watches.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::model::Error;

/// Each thread calls `work`, with a way to send results and a way to ask whether to stop. `watch`
/// gets each result, or `None` after `patience` without one, and can stop the threads. So does the
/// first error. It returns when every thread has ended, and tells whether `watch` stopped them.
pub(crate) fn run_on_threads<T: Send>(
    threads: usize,
    patience: Duration,
    work: impl Fn(&dyn Fn(T), &mut dyn FnMut() -> bool) -> Result<(), Error> + Sync,
    mut watch: impl FnMut(Option<T>) -> bool,
) -> Result<ControlFlow<()>, Error> {
    let is_stopped = AtomicBool::new(false);
    let one_thread = |sender: Sender<Result<T, Error>>| {
        let send = |message| {
            sender
                .send(message)
                .expect("the receiver outlives the threads")
        };
        let mut should_stop = || is_stopped.load(Ordering::Relaxed);
        if let Err(error) = work(&|result| send(Ok(result)), &mut should_stop) {
            send(Err(error));
        }
    };
    let (sender, messages) = mpsc::channel();
    thread::scope(|scope| {
        let mut outcome = Ok(ControlFlow::Continue(()));
        for sender in std::iter::repeat_n(sender, threads) {
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, || one_thread(sender)) {
                outcome = Err(Error::Threads(error.to_string()));
            }
        }
        loop {
            is_stopped.store(outcome != Ok(ControlFlow::Continue(())), Ordering::Relaxed);
            let result = match messages.recv_timeout(patience) {
                Ok(Ok(result)) => Some(result),
                Ok(Err(error)) => {
                    outcome = outcome.and(Err(error));
                    None
                }
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return outcome,
            };
            if watch(result) {
                outcome = outcome.and(Ok(ControlFlow::Break(())));
            }
        }
    })
}

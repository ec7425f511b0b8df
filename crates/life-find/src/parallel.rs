//! Sharing a list of jobs among threads.

use std::sync::Mutex;
use std::thread;

/// Calls `work` on each job, and begins them in order. Each of the `workers` gets a thread, of
/// which the first is the caller's. It ends early on a thread where `work` returns false.
pub fn for_each<W: Send, J>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) -> bool + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().expect("nothing panics under this lock").next();
    let drain = |worker: &mut W| while next().is_some_and(|job| work(worker, job)) {};
    let (first, others) = workers.split_first_mut().expect("there is a worker");
    thread::scope(|scope| {
        for worker in others {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, || drain(worker));
        }
        drain(first);
    });
}

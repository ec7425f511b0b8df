//! Stepping boards on several threads, each of which takes a batch at a time.

use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use web_time::Instant;

use super::Boards;
use super::frames::Frames;
use super::plan::Plan;
use crate::engine::dense::SlicedGrids;
use crate::engine::run_on_threads;
use crate::engine::{Options, Simulation};
use crate::model::{Error, Universe};

/// The cells of a group that are stepped between two polls.
const CELLS_BETWEEN_POLLS: usize = 1 << 17;
/// Progress is counted in so many parts of a batch.
const PARTS: u64 = 1 << 16;

type Outcome = Result<ControlFlow<()>, Error>;

pub(super) struct BoardsJob<'a> {
    boards: &'a Boards<'a>,
    frames: Frames<'a>,
    frame_count: usize,
    generation_of: &'a (dyn Fn(usize) -> u128 + Sync),
    plan: Plan,
    /// For one thread's engine.
    options: Options,
    next_batch: AtomicUsize,
    parts_done: AtomicU64,
}

/// The boards that a thread has taken.
struct Batch<'a, 'r> {
    run: &'a BoardsJob<'r>,
    states: &'a [u8],
    /// Where they start in a frame.
    offset: usize,
    parts_done: u64,
    should_stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> BoardsJob<'a> {
    pub fn new(
        boards: &'a Boards<'a>,
        frames: &'a mut [u8],
        generation_of: &'a (dyn Fn(usize) -> u128 + Sync),
        options: &Options,
    ) -> Self {
        let frame_count = frames.len() / boards.states.len();
        let plan = Plan::new(boards, frame_count, generation_of(frame_count - 1), options);
        let threads_each = NonZeroUsize::new(options.thread_count().get() / plan.threads);
        Self {
            boards,
            frames: Frames::new(frames),
            frame_count,
            generation_of,
            options: Options {
                threads: threads_each,
                memory: options.memory / plan.threads as u64,
                ..options.clone()
            },
            plan,
            next_batch: 0.into(),
            parts_done: 0.into(),
        }
    }

    pub fn finish(&self, should_stop: &mut dyn FnMut(f64) -> bool) -> Outcome {
        let batches = self.boards.states.len().div_ceil(self.batch_bytes());
        let mut last_poll = Instant::now();
        let mut poll = || {
            if last_poll.elapsed() < self.options.slice {
                return false;
            }
            last_poll = Instant::now();
            let parts = self.parts_done.load(Ordering::Relaxed);
            should_stop(parts as f64 / PARTS as f64 / batches as f64)
        };
        if self.plan.threads == 1 {
            return self.work(&mut poll);
        }
        let work =
            |_: &dyn Fn(()), is_stopped: &mut dyn FnMut() -> bool| self.work(is_stopped).map(drop);
        run_on_threads(self.plan.threads, self.options.slice, work, |_| poll())
    }

    fn batch_bytes(&self) -> usize {
        self.plan.batch * self.boards.cells()
    }

    /// One thread's part.
    fn work(&self, should_stop: &mut dyn FnMut() -> bool) -> Outcome {
        let Universe { rule, topology, .. } = &self.boards.setting;
        let wraps = topology.is_plain_torus();
        let new_group =
            |ageing| SlicedGrids::new(self.boards.size(), wraps, rule, ageing, &self.options);
        let mut group = self.plan.sliced_as.map(new_group).transpose()?;
        loop {
            let index = self.next_batch.fetch_add(1, Ordering::Relaxed);
            let Some(states) = self.boards.states.chunks(self.batch_bytes()).nth(index) else {
                return Ok(Continue(()));
            };
            let batch = Batch {
                run: self,
                states,
                offset: index * self.batch_bytes(),
                parts_done: 0,
                should_stop,
            };
            let flow = match &mut group {
                Some(group) => batch.run_sliced(group),
                None => batch.run_alone()?,
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
    }
}

impl Batch<'_, '_> {
    fn run_sliced(mut self, group: &mut SlicedGrids) -> ControlFlow<()> {
        let BoardsJob { boards, frames, .. } = self.run;
        let background = |generation| boards.setting.rule.has_live_background(generation).into();
        let longest_step = CELLS_BETWEEN_POLLS.div_ceil(boards.cells()) as u128;
        group.load(self.states, background(0));
        let mut generation = 0;
        for frame in 0..self.run.frame_count {
            let mut remaining = self.generations_until(frame, generation);
            loop {
                let step = remaining.min(longest_step);
                group.advance(step as usize);
                generation += step;
                remaining -= step;
                self.report(generation)?;
                if remaining == 0 {
                    break;
                }
            }
            let mut offset = self.offset_in(frame);
            group.read(background(generation), &mut |states| {
                frames.write(offset, states);
                offset += states.len();
            });
        }
        Continue(())
    }

    fn run_alone(mut self) -> Outcome {
        let BoardsJob { boards, frames, .. } = self.run;
        let first = boards.setting.with_true_states(self.states, boards.area)?;
        let mut simulation = Simulation::new(first, &self.run.options)?;
        for frame in 0..self.run.frame_count {
            let generations = self.generations_until(frame, simulation.generation());
            let flow = simulation.advance_with(generations, |now| self.report(now.generation()))?;
            if flow.is_break() || self.report(simulation.generation()).is_break() {
                return Ok(Break(()));
            }
            let states = simulation.universe()?.true_states(boards.area);
            frames.write(self.offset_in(frame), &states);
        }
        Ok(Continue(()))
    }

    fn generations_until(&self, frame: usize, generation: u128) -> u128 {
        (self.run.generation_of)(frame)
            .checked_sub(generation)
            .expect("the frames' generations never fall")
    }

    fn offset_in(&self, frame: usize) -> usize {
        frame * self.run.boards.states.len() + self.offset
    }

    /// Notes that the batch has come to `generation`, and polls.
    fn report(&mut self, generation: u128) -> ControlFlow<()> {
        let last = (self.run.generation_of)(self.run.frame_count - 1);
        let share = (generation + 1) as f64 / (last + 1) as f64;
        let parts = (share * PARTS as f64) as u64;
        self.run
            .parts_done
            .fetch_add(parts - self.parts_done, Ordering::Relaxed);
        self.parts_done = parts;
        if (self.should_stop)() {
            Break(())
        } else {
            Continue(())
        }
    }
}

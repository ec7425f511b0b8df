//! Smaller problems whose results will do for the real one: those with more symmetry, or a smaller
//! box.
//!
//! The work grows exponentially with the cells that are free, so a large box can hide for hours
//! what a part of it shows at once. Failing in a shortcut proves nothing.

use std::collections::VecDeque;

use life_core::Symmetry;
use web_time::Instant;

use crate::error::Result;
use crate::method::{Ending, Method, Progress, SLICE};
use crate::problem::Problem;
use crate::questions;
use crate::repeater::Judge;
use crate::results::Results;
use crate::room::Room;
use crate::rows::{self, RowSearch};
use crate::sat::{Aim, Means};

/// The slices that a shortcut gets at first. If that does not settle it, it goes to the back of the
/// queue, and then gets four times as many.
const FIRST_PATIENCE: u64 = 2;
/// The same for the whole box, which is tried once with no care for its symmetries.
const PATIENCE_FOR_THE_WHOLE: u64 = 24;

pub struct Shortcuts {
    problem: Problem,
    judge: Judge,
    means: Means,
    queue: VecDeque<Shortcut>,
    /// The search in the first of the queue, and the slices that it has had.
    current: Option<(Box<dyn Method>, u64)>,
}

struct Shortcut {
    room: Room,
    patience: u64,
    is_whole: bool,
}

impl Shortcuts {
    pub fn new(problem: &Problem, rooms: &[Room], judge: Judge, means: Means) -> Self {
        let mut parts: Vec<Room> = Vec::new();
        for part in rooms
            .iter()
            .flat_map(|room| parts_of(room, problem.symmetry, &judge))
        {
            if !parts.iter().any(|known| known.is_like(&part, &judge)) {
                parts.push(part);
            }
        }
        parts.sort_by_key(Room::free_cells);
        let smaller = parts.into_iter().map(|room| Shortcut {
            room,
            patience: FIRST_PATIENCE,
            is_whole: false,
        });
        let boxes = rooms.iter().filter(|room| !room.has_any_length());
        let whole = boxes.map(|room| Shortcut {
            room: room.clone(),
            patience: PATIENCE_FOR_THE_WHOLE,
            is_whole: true,
        });
        Self {
            queue: smaller.chain(whole).collect(),
            problem: problem.clone(),
            judge,
            means: Means {
                aim: Aim::Example,
                ..means
            },
            current: None,
        }
    }

    /// Returns whether there is no more to find in it.
    fn advance_first(
        &mut self,
        results: &mut Results,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        let (method, slices) = match &mut self.current {
            Some(current) => current,
            None => self.current.insert((self.method_for(&self.queue[0])?, 0)),
        };
        *slices += 1;
        Ok(method.advance(results, should_stop)?.is_some())
    }

    fn requeue_if_impatient(&mut self) {
        let patience = self.queue[0].patience;
        if self
            .current
            .take_if(|(_, slices)| *slices >= patience)
            .is_some()
        {
            let shortcut = self.queue.pop_front().filter(|one| !one.is_whole);
            let patience = patience.saturating_mul(4);
            self.queue
                .extend(shortcut.map(|one| Shortcut { patience, ..one }));
        }
    }

    fn method_for(&self, Shortcut { room, is_whole, .. }: &Shortcut) -> Result<Box<dyn Method>> {
        let rooms = std::slice::from_ref(room);
        // Rows have no use for a ship's being short.
        let is_long = 2 * room.size[1] >= room.size[0];
        Ok(if !is_whole && is_long && rows::suits(room, &self.judge) {
            Box::new(RowSearch::new(rooms, &self.judge, &self.means.options))
        } else {
            Box::new(questions::in_box(
                &self.problem,
                rooms,
                &self.judge,
                &self.means,
            )?)
        })
    }
}

impl Method for Shortcuts {
    /// Goes through shortcuts until one has taken a whole slice.
    fn advance(
        &mut self,
        results: &mut Results,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>> {
        let deadline = Instant::now() + SLICE;
        while !self.queue.is_empty() && !results.are_enough() && Instant::now() < deadline {
            let is_settled = match self.advance_first(results, should_stop) {
                Err(error) if error.is_about_size() => true,
                other => other?,
            };
            if !is_settled {
                self.requeue_if_impatient();
                break;
            }
            self.queue.pop_front();
            self.current = None;
        }
        Ok(self.queue.is_empty().then_some(Ending::Exhausted))
    }

    fn progress(&self) -> Progress {
        Progress {
            stage: format!("{} smaller problems to try", self.queue.len()),
            share: None,
        }
    }
}

/// The rooms within `room` that are far smaller problems.
fn parts_of(room: &Room, symmetry: Symmetry, judge: &Judge) -> Vec<Room> {
    let symmetries = match symmetry == Symmetry::default() {
        true => Symmetry::all().collect(),
        false => vec![symmetry],
    };
    let sizes = match room.has_any_length() {
        true => Vec::from_iter(
            (1..=room.size[0].min(2 * rows::WIDEST as i128)).map(|width| [width, room.size[1]]),
        ),
        false => halved(room.size),
    };
    let mut parts = Vec::new();
    for (size, symmetry) in sizes
        .iter()
        .flat_map(|size| symmetries.iter().map(move |one| (size, *one)))
    {
        let rooms = Room::all(size.map(|side| side as u32), symmetry, &[room.shift], judge);
        parts.extend(rooms.unwrap_or_default());
    }
    parts.retain(|part| {
        let can_be_searched = !part.has_any_length() || rows::suits(part, judge);
        can_be_searched && part.is_kept_by(judge) && 2 * part.free_cells() <= room.free_cells()
    });
    parts
}

/// `size` and ever smaller ones, each with about half the area of the one before. The longer side
/// is cut first.
fn halved(size: [i128; 2]) -> Vec<[i128; 2]> {
    let area = |[width, height]: [i128; 2]| width * height;
    let mut sizes = vec![size];
    for side in (3..size[0].max(size[1])).rev() {
        let smaller = size.map(|own| own.min(side));
        if 5 * area(smaller) <= 3 * area(sizes[sizes.len() - 1]) {
            sizes.push(smaller);
        }
    }
    sizes
}

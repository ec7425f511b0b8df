//! A spaceship of any length, where a search by rows will not do: ever longer boxes.

use crate::error::{Error, Result};
use crate::method::{Ending, Method, Progress};
use crate::problem::Problem;
use crate::questions::in_box;
use crate::repeater::Judge;
use crate::results::Results;
use crate::room::Room;
use crate::sat::{Means, SatSearch};

pub struct Lengthening {
    problem: Problem,
    rooms: Vec<Room>,
    judge: Judge,
    means: Means,
    length: i128,
    search: SatSearch,
}

impl Lengthening {
    pub fn new(problem: &Problem, rooms: &[Room], judge: &Judge, means: &Means) -> Result<Self> {
        let length = 1 + rooms[0].shift[1].abs();
        Ok(Self {
            search: in_box(problem, &lengthened(rooms, length), judge, means)?,
            problem: problem.clone(),
            rooms: rooms.to_vec(),
            judge: judge.clone(),
            means: means.clone(),
            length,
        })
    }

    /// The longest box that a ship with this many cells in some phase can need. Rows that are so
    /// far apart that light cannot close the gap in one period belong to different ships.
    fn longest_with(&self, cells: usize) -> i128 {
        (cells as i128 + 2) * (2 * self.judge.period as i128 + 3)
    }
}

fn lengthened(rooms: &[Room], length: i128) -> Vec<Room> {
    let one = |room: &Room| Room {
        size: [room.size[0], length],
        ..room.clone()
    };
    rooms.iter().map(one).collect()
}

impl Method for Lengthening {
    fn advance(
        &mut self,
        results: &mut Results,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>> {
        if self.search.advance(results, should_stop)?.is_none() || results.are_enough() {
            return Ok(None);
        }
        let done = self.length;
        if done >= self.longest_with(*results.cells().end()) {
            return Ok(Some(Ending::Exhausted));
        }
        self.length += 1 + self.length / 8;
        let rooms = lengthened(&self.rooms, self.length);
        match in_box(&self.problem, &rooms, &self.judge, &self.means) {
            Ok(search) => self.search = search,
            Err(Error::TooLarge { .. }) => {
                return Ok(Some(Ending::GaveUp(format!(
                    "every length up to {done} was searched, and a longer box would be too large"
                ))));
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    fn progress(&self) -> Progress {
        Progress {
            stage: format!("trying a length of {}", self.length),
            share: self.search.share_done(),
        }
    }
}

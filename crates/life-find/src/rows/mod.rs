//! Orthogonal spaceships of a given width and any length, built row by row from the front.
//!
//! The method is that of David Eppstein's paper "Searching for Spaceships" (2002). The rows of all
//! phases stand in one sequence, in which each is limited by three of the last two periods before
//! it. A ship is a sequence that begins and ends with two periods of empty rows.
//!
//! A first search merges partial ships that end alike, so it is finite and can prove that there is
//! no ship. If it finds one and that is not enough, a second search begins, which leaves none out.

mod dive;
mod frontier;
mod order;
mod table;
#[cfg(test)]
mod tests;

use life_core::Options;
use web_time::Instant;

use crate::cells::Cell;
use crate::error::{Result, out_of_memory};
use crate::method::{Ending, Method, Progress, SLICE};
use crate::repeater::Judge;
use crate::results::Results;
use crate::room::Room;
use dive::{Dive, Lattice};
use frontier::Frontier;
use order::Order;
use table::{Edge, Row, Table};

/// The most cells that a row may have, or half of a symmetric one. Each pair of rows has a table
/// entry with two bytes or more for every row.
pub const WIDEST: usize = 12;
const LONGEST_PERIOD: usize = 256;
/// The length of a partial ship, in rows, at which the search is given up.
const LONGEST: usize = 4096;

pub struct RowSearch {
    /// One for ships that go up, and one for those that go down if the rule tells them apart. They
    /// take turns.
    lanes: Vec<Lane>,
    judge: Judge,
    threads: usize,
    memory: u64,
    slices: usize,
}

struct Lane {
    room: Room,
    lattice: Lattice,
    frontier: Frontier,
    dives: Vec<Dive>,
    has_seen_a_ship: bool,
}

/// At the speed of light, what a row becomes is not yet known when it is needed.
pub fn suits(room: &Room, judge: &Judge) -> bool {
    let is_orthogonal = room.shift[0] == 0 && room.shift[1] != 0;
    let is_slower_than_light = (room.shift[1].unsigned_abs() as usize) < judge.period;
    is_orthogonal
        && is_slower_than_light
        && judge.period <= LONGEST_PERIOD
        && room.is_kept_by(judge)
        && layout(room).0 <= WIDEST
}

/// The cells in a row, and what lies beside its last.
fn layout(room: &Room) -> (usize, Edge) {
    let width = room.size[0] as usize;
    match (room.group.len(), width % 2) {
        (1, _) => (width, Edge::Dead),
        (_, 1) => (width.div_ceil(2), Edge::OddMirror),
        _ => (width / 2, Edge::EvenMirror),
    }
}

impl RowSearch {
    pub fn new(rooms: &[Room], judge: &Judge, options: &Options) -> Self {
        Self {
            lanes: rooms.iter().map(|room| Lane::new(room, judge)).collect(),
            judge: judge.clone(),
            threads: options.thread_count().get(),
            memory: options.memory_limit(),
            slices: 0,
        }
    }
}

impl Lane {
    fn new(room: &Room, judge: &Judge) -> Self {
        let (width, edge) = layout(room);
        let table = |generation| {
            let outcomes = std::array::from_fn(|cells| {
                let upside_down = cells >> 6 | cells & 0o070 | (cells & 7) << 6;
                judge.rule.next(
                    generation,
                    if room.shift[1] < 0 {
                        cells
                    } else {
                        upside_down
                    },
                )
            });
            Table::new(outcomes, width, edge)
        };
        let order = Order::new(judge.period, room.shift[1].unsigned_abs() as usize);
        // The keys of the rows in the box are less than this far apart, and the first is in one
        // period.
        let keys = (room.size[1] + room.shift[1].abs() + 1) * judge.period as i128;
        let lattice = Lattice {
            end: usize::try_from(keys + order.padding() as i128).unwrap_or(usize::MAX),
            order,
            tables: (0..judge.rule_period()).map(table).collect(),
        };
        Self {
            room: room.clone(),
            frontier: Frontier::new(&lattice, room.has_any_length()),
            lattice,
            dives: Vec::new(),
            has_seen_a_ship: false,
        }
    }

    /// The live cells of generation 0. Its rows are those whose index is a multiple of the period.
    fn cells_of(&self, ship: &[Row]) -> Vec<Cell> {
        let (width, edge) = layout(&self.room);
        let mut cells = Vec::new();
        for (distance, row) in (0..).zip(ship.iter().step_by(self.lattice.order.period)) {
            let y = -self.room.shift[1].signum() * distance;
            for bit in (0..width).filter(|bit| row >> bit & 1 == 1) {
                let x = (width - 1 - bit) as i128;
                cells.push([x, y]);
                cells.extend((edge != Edge::Dead).then_some([self.room.size[0] - 1 - x, y]));
            }
        }
        cells
    }

    fn offer_ships(&mut self, judge: &Judge, results: &mut Results) -> Result<()> {
        for ship in std::mem::take(&mut self.frontier.ships) {
            self.has_seen_a_ship = true;
            let edge = layout(&self.room).1;
            if !results.are_enough()
                && fewest_cells(&ship, judge.period, edge) <= *results.cells().end()
            {
                let fits = |phases: &[_]| {
                    self.room.has_symmetric(phases) && self.room.is_high_enough(phases)
                };
                judge.offer_objects(&self.cells_of(&ship), 0, self.room.shift, fits, results)?;
            }
        }
        Ok(())
    }
}

/// The population of the phase in which these rows have the fewest cells.
fn fewest_cells(rows: &[Row], period: usize, edge: Edge) -> usize {
    let cells = |row: &Row| match edge {
        Edge::Dead => row.count_ones(),
        Edge::OddMirror => 2 * row.count_ones() - u32::from(row & 1),
        Edge::EvenMirror => 2 * row.count_ones(),
    };
    let phases =
        (0..period).map(|first| rows[first..].iter().step_by(period).map(cells).sum::<u32>());
    phases.min().unwrap_or(0) as usize
}

impl Method for RowSearch {
    fn advance(
        &mut self,
        results: &mut Results,
        _: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>> {
        self.lanes.retain(|lane| !lane.frontier.is_done());
        if self.lanes.is_empty() {
            return Ok(Some(Ending::Exhausted));
        }
        let memory = self.memory / self.lanes.len() as u64;
        self.lanes.rotate_left(1);
        let lane = &mut self.lanes[0];
        // A quick search stays on one thread, and so always gives the same ship.
        lane.dives.resize_with(
            if self.slices < 2 { 1 } else { self.threads },
            Dive::default,
        );
        self.slices += 1;

        let deadline = Instant::now() + SLICE;
        while !lane.frontier.is_done() && !results.are_enough() && Instant::now() < deadline {
            let Lane {
                lattice, frontier, ..
            } = lane;
            let is_full = |lattice: &Lattice| {
                lattice.tables.iter().map(Table::bytes).sum::<u64>() > memory / 2
            };
            if is_full(lattice) {
                lattice.tables.iter_mut().for_each(Table::forget);
            }
            if frontier.bytes(lattice) > memory / 4 {
                return Err(out_of_memory(self.memory));
            }
            if frontier.base / self.judge.period > LONGEST {
                return Ok(Some(Ending::GaveUp(format!(
                    "the partial ships grew longer than {LONGEST} rows"
                ))));
            }
            let most_cells = if frontier.merges() {
                usize::MAX
            } else {
                *results.cells().end()
            };
            let edge = layout(&lane.room).1;
            let is_promising = |rows: &[Row]| {
                most_cells == usize::MAX
                    || fewest_cells(rows, self.judge.period, edge) <= most_cells
            };
            let should_pause = || Instant::now() >= deadline || is_full(lattice);
            frontier.advance(lattice, &mut lane.dives, is_promising, should_pause);
            lane.offer_ships(&self.judge, results)?;
            if lane.has_seen_a_ship && lane.frontier.merges() {
                lane.frontier = Frontier::new(&lane.lattice, false);
            }
        }
        Ok(None)
    }

    fn progress(&self) -> Progress {
        let stage = self.lanes.first().map(
            |Lane {
                 frontier, lattice, ..
             }| {
                let rows = (frontier.base - lattice.order.padding()) / lattice.order.period;
                format!("{} partial ships of {rows} rows", frontier.len())
            },
        );
        Progress {
            stage: stage.unwrap_or_default(),
            share: None,
        }
    }
}

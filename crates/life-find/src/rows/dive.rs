//! A depth-first search that can be put down and taken up again.
//!
//! When a row is chosen, the two rows that were in its place and in front of it one generation
//! earlier are known, and the row behind those is not. Its *outlook* is the list of what that row
//! can be. The outlook is the list of candidates when that row's turn comes, and a row with an
//! empty outlook is a dead end. A row stays in an outlook only if some row of the generation before
//! can become it, which an earlier outlook tells.

use std::ops::Range;

use super::order::Order;
use super::table::{Pair, Row, Table, preference};

/// The rules of the game, for ships of one speed and width.
pub struct Lattice {
    pub order: Order,
    /// For even generations, and for odd ones if those differ.
    pub tables: Vec<Table>,
    /// From this index on, every row is empty.
    pub end: usize,
}

/// The first rows of a ship, and the rows that a search has put after those. What is left to search
/// is all that begins with the whole list, or that differs from it by a less preferred row after
/// the first rows.
pub type Partial = Vec<Row>;

#[derive(PartialEq)]
pub enum Outcome {
    Reached,
    Exhausted,
    Paused,
}

/// The working space of one thread.
#[derive(Default)]
pub struct Dive {
    rows: Vec<Row>,
    levels: Vec<Level>,
    /// All outlooks, one after another.
    outlooks: Vec<Row>,
    /// For each level, a bit for each row that its outlook may have.
    allowed: Vec<u64>,
    words: usize,
    pub ships: Vec<Partial>,
    steps: u64,
}

/// What is kept for the row with one index.
#[derive(Clone, Default)]
struct Level {
    /// The candidates that are still to be tried.
    untried: Range<usize>,
    outlook: Range<usize>,
    /// The number of empty rows that end here.
    empty_rows: usize,
    /// The indices of this row one generation earlier and two, and of the row whose outlook is
    /// about it.
    parent: usize,
    grandparent: usize,
    foreseer: usize,
    /// Which tables step the first two of those.
    tables: [usize; 2],
}

impl Dive {
    /// The rows that can follow the first `base` of `partial`, and that its search has not yet
    /// left.
    pub fn branches(&mut self, lattice: &Lattice, partial: &[Row], base: usize) -> Vec<Row> {
        self.prepare(lattice, partial, base + 1);
        if !self.replay(lattice, base) {
            return Vec::new();
        }
        self.enter(lattice, base);
        self.skip_before(base, partial.get(base).copied());
        let candidates = self.levels[base].untried.clone();
        candidates
            .filter_map(|at| {
                let row = self.outlooks[at];
                self.choose(lattice, base, row).then_some(row)
            })
            .collect()
    }

    /// Searches on until `partial` has `target` rows. Ships are noted on the way, and each one
    /// pauses it.
    pub fn extend(
        &mut self,
        lattice: &Lattice,
        partial: &mut Partial,
        base: usize,
        target: usize,
        should_pause: &impl Fn() -> bool,
    ) -> Outcome {
        self.prepare(lattice, partial, target + 1);
        if !self.replay(lattice, base) {
            return Outcome::Exhausted;
        }
        let mut index = self.resume(lattice, partial, base);
        let poll_mask = if self.words > 8 { 0 } else { 1023 };
        let mut must_pause = false;
        while index < target {
            if !self.choose_next(lattice, index) {
                if index == base {
                    return Outcome::Exhausted;
                }
                index -= 1;
                continue;
            }
            if self.levels[index].empty_rows == 2 * lattice.order.period {
                self.ships.push(self.rows[..=index].to_vec());
                must_pause = true;
                continue;
            }
            index += 1;
            self.steps += 1;
            if must_pause || self.steps & poll_mask == 0 && should_pause() {
                break;
            }
            self.enter(lattice, index);
        }
        partial.clear();
        partial.extend(&self.rows[..index]);
        if index == target {
            Outcome::Reached
        } else {
            Outcome::Paused
        }
    }

    fn prepare(&mut self, Lattice { order, tables, .. }: &Lattice, partial: &[Row], length: usize) {
        self.words = tables[0].words();
        while self.levels.len() < length.max(partial.len() + 1) {
            let index = self.levels.len().max(order.padding() - order.period);
            let parent = index - order.place(index).to_previous;
            let grandparent = parent - order.place(parent).to_previous;
            let in_front = index - order.period;
            self.levels.push(Level {
                parent,
                grandparent,
                foreseer: in_front + order.place(in_front).to_next,
                tables: [parent, grandparent].map(|row| order.place(row).generation % tables.len()),
                ..Level::default()
            });
        }
        self.rows.resize(self.levels.len(), 0);
        self.rows[..partial.len()].copy_from_slice(partial);
        self.allowed.resize(self.levels.len() * self.words, 0);
    }

    /// Makes the outlooks of the last period before `base`. Returns whether none is empty.
    fn replay(&mut self, lattice: &Lattice, base: usize) -> bool {
        let first = base - lattice.order.period;
        let before = &mut self.levels[first - 1];
        before.outlook = 0..0;
        before.empty_rows = self.rows[..first]
            .iter()
            .rev()
            .take_while(|&&row| row == 0)
            .count();
        (first..base).all(|index| {
            if self.levels[index].parent >= first {
                self.find_allowed(lattice, index);
            } else {
                self.allowed[index * self.words..][..self.words].fill(u64::MAX);
            }
            self.choose(lattice, index, self.rows[index])
        })
    }

    /// Follows the search's own rows as far as they still hold. Gives the level at which to go on.
    fn resume(&mut self, lattice: &Lattice, partial: &[Row], base: usize) -> usize {
        for (index, &row) in partial.iter().enumerate().skip(base) {
            self.enter(lattice, index);
            self.skip_before(index, Some(row));
            let untried = self.levels[index].untried.clone();
            if self.outlooks[untried].first() != Some(&row) || !self.choose(lattice, index, row) {
                return index;
            }
            self.levels[index].untried.start += 1;
        }
        self.enter(lattice, partial.len());
        partial.len()
    }

    fn skip_before(&mut self, index: usize, row: Option<Row>) {
        let untried = &mut self.levels[index].untried;
        let candidates = &self.outlooks[untried.clone()];
        untried.start +=
            candidates.partition_point(|&one| Some(preference(one)) < row.map(preference));
    }

    #[inline(always)]
    fn enter(&mut self, lattice: &Lattice, index: usize) {
        let candidates = self.levels[self.levels[index].foreseer].outlook.clone();
        self.levels[index].untried = candidates;
        self.find_allowed(lattice, index);
    }

    /// Finds what the row behind the grandparent can become. It is the same for each candidate.
    #[inline(always)]
    fn find_allowed(&mut self, lattice: &Lattice, index: usize) {
        let level = &self.levels[index];
        let behind = level.grandparent + lattice.order.period;
        let options = match behind < index {
            true => &self.rows[behind..=behind],
            false => &self.outlooks[self.levels[level.parent].outlook.clone()],
        };
        let (table, grandparent) = (
            &lattice.tables[level.tables[1]],
            self.rows[level.grandparent],
        );
        let allowed = &mut self.allowed[index * self.words..][..self.words];
        allowed.fill(0);
        for &option in options {
            for (word, results) in allowed
                .iter_mut()
                .zip(&table.pair(grandparent, option).results)
            {
                *word |= results;
            }
        }
    }

    /// Puts `row` in its place, and returns whether it has an outlook.
    #[inline(always)]
    fn choose(&mut self, lattice: &Lattice, index: usize, row: Row) -> bool {
        self.choose_from(self.pair_before(lattice, index), lattice, index, row)
    }

    /// The two rows that, with one of its outlook, become the row at `index`.
    #[inline(always)]
    fn pair_before<'a>(&self, lattice: &'a Lattice, index: usize) -> &'a Pair {
        let level = &self.levels[index];
        let in_front = self.rows[level.parent - lattice.order.period];
        lattice.tables[level.tables[0]].pair(in_front, self.rows[level.parent])
    }

    /// Chooses the next candidate that has an outlook, and returns whether there was one.
    #[inline(always)]
    fn choose_next(&mut self, lattice: &Lattice, index: usize) -> bool {
        let pair = self.pair_before(lattice, index);
        for at in self.levels[index].untried.clone() {
            if self.choose_from(pair, lattice, index, self.outlooks[at]) {
                self.levels[index].untried.start = at + 1;
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn choose_from(&mut self, pair: &Pair, lattice: &Lattice, index: usize, row: Row) -> bool {
        let thirds = pair.thirds(row);
        if thirds.is_empty() {
            return false;
        }
        let before = &self.levels[index - 1];
        let (start, empty_rows) = (before.outlook.end, before.empty_rows);
        let level = &mut self.levels[index];
        if self.outlooks.len() < start + thirds.len() {
            self.outlooks.resize(start + thirds.len(), 0);
        }
        let allowed = &self.allowed[index * self.words..][..self.words];
        let mut end = start;
        for &third in thirds {
            self.outlooks[end] = third;
            end += (allowed[usize::from(third) / 64] >> (third % 64) & 1) as usize;
        }
        self.rows[index] = row;
        level.outlook = start..end;
        level.empty_rows = if row == 0 { empty_rows + 1 } else { 0 };
        end > start && (row == 0 || index < lattice.end)
    }
}

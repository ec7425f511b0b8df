//! Reading a pattern row by row.

use hashbrown::HashMap;

use super::Pattern;
use super::strips::{self, Repeat};
use crate::model::Population;
use crate::model::tree::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Tree};

/// Live cells side by side, with a dead cell at each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The column of the first cell.
    pub x: i128,
    /// The row.
    pub y: i128,
    /// The number of cells.
    pub length: u128,
}

impl Pattern {
    /// Calls `visit` on each run of live cells, in reading order, until it returns an error.
    ///
    /// The time depends on the number of runs, and not on their lengths or on the gaps between
    /// them.
    pub fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut joiner = Joiner::new(|run, _| visit(run));
        let root = [Repeat {
            x: self.root.x,
            id: self.root.id,
            count: 1,
        }];
        strips::try_for_each(
            &*self.tree,
            self.root.level,
            self.root.y,
            &root,
            &mut |top, strip| {
                (0..32).try_for_each(|row| {
                    strip.iter().try_for_each(|leaves| {
                        let word = self.tree.rows(leaves.id)[row];
                        joiner.add_words(leaves, top + row as i128, word, [])
                    })
                })
            },
        )?;
        joiner.finish()
    }

    /// The number of runs, counted without reading them.
    pub fn run_count(&self) -> Population {
        run_starts(
            &self.tree,
            self.root.level,
            EMPTY,
            self.root.id,
            &mut HashMap::new(),
        )
    }
}

/// Takes a pattern's words in reading order, and visits its runs and their states.
pub(super) struct Joiner<F> {
    /// The latest run, which the next word may lengthen.
    unfinished: Option<(Run, u8)>,
    visit: F,
}

impl<E, F: FnMut(Run, u8) -> Result<(), E>> Joiner<F> {
    pub fn new(visit: F) -> Self {
        Self {
            unfinished: None,
            visit,
        }
    }

    /// Each of `leaves` has these `live` cells in row `y`, and these bits of their states less one.
    pub fn add_words<Id, const PLANES: usize>(
        &mut self,
        leaves: &Repeat<Id>,
        y: i128,
        live: u32,
        planes: [u32; PLANES],
    ) -> Result<(), E> {
        if live == 0 {
            return Ok(());
        }
        let state_at = |column: u32| {
            1 + planes
                .iter()
                .rev()
                .fold(0, |state, word| state << 1 | (word >> column & 1) as u8)
        };
        let changes = planes
            .iter()
            .fold(0, |changes, word| changes | word ^ word << 1);
        let all_firsts = live & (!(live << 1) | changes);
        if live == u32::MAX && all_firsts == 1 {
            let length = (leaves.count * LEAF_SIDE) as u128;
            return self.join(
                Run {
                    x: leaves.x,
                    y,
                    length,
                },
                state_at(0),
            );
        }
        let all_lasts = live & (!live >> 1 | 1 << 31 | changes >> 1);
        for leaf in 0..leaves.count {
            let mut firsts = all_firsts;
            let mut lasts = all_lasts;
            while firsts != 0 {
                let [first, last] = [firsts, lasts].map(u32::trailing_zeros);
                let x = leaves.x + leaf * LEAF_SIDE + i128::from(first);
                let length = (last - first + 1).into();
                self.join(Run { x, y, length }, state_at(first))?;
                firsts &= firsts - 1;
                lasts &= lasts - 1;
            }
        }
        Ok(())
    }

    fn join(&mut self, piece: Run, state: u8) -> Result<(), E> {
        if let Some((run, run_state)) = &mut self.unfinished
            && run.y == piece.y
            && run.x + run.length as i128 == piece.x
            && *run_state == state
        {
            run.length += piece.length;
            return Ok(());
        }
        self.finish()?;
        self.unfinished = Some((piece, state));
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), E> {
        match self.unfinished.take() {
            Some((run, state)) => (self.visit)(run, state),
            None => Ok(()),
        }
    }
}

/// The live cells of the square `id` that have a dead cell on their left, where the square `west`
/// lies.
fn run_starts(
    tree: &Tree,
    level: u8,
    west: Id,
    id: Id,
    done: &mut HashMap<(u8, Id, Id), Population>,
) -> Population {
    if id == EMPTY {
        return Population::default();
    }
    if level == LEAF_LEVEL {
        let rows = tree.rows(west).iter().zip(tree.rows(id));
        let starts: u32 = rows
            .map(|(west, row)| (row & !(row << 1 | west >> 31)).count_ones())
            .sum();
        return u128::from(starts).into();
    }
    if let Some(&starts) = done.get(&(level, west, id)) {
        return starts;
    }
    let ([_, north, _, south], [nw, ne, sw, se]) =
        (tree.children(level, west), tree.children(level, id));
    let pairs = [(north, nw), (nw, ne), (south, sw), (sw, se)];
    let starts = pairs
        .into_iter()
        .map(|(west, id)| run_starts(tree, level - 1, west, id, done))
        .sum();
    done.insert((level, west, id), starts);
    starts
}

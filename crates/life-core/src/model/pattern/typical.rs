//! The state that stands for a square of cells, in a picture that has no room for each.

use hashbrown::HashMap;

use super::Pattern;
use super::aligned::{AlignedPlanes, Ids};
use super::strips::Quadtree;
use crate::model::Rect;
use crate::model::tree::{EMPTY, LEAF_LEVEL, LEAF_SIDE};

/// A state, and how many cells speak for it.
#[derive(Clone, Copy, Default)]
struct Vote {
    state: u8,
    cells: f32,
}

struct Election {
    planes: AlignedPlanes,
    winners: HashMap<(u8, Ids), Vote>,
}

impl Pattern {
    /// A state for each pixel of [`Self::shades`]. It is one that a cell there has, and 0 only if
    /// there is none. It is the commonest, or nearly: each quarter of a square is counted as if it
    /// had only its own commonest state.
    ///
    /// # Panics
    ///
    /// As [`Self::shades`] does.
    pub fn typical_states(&self, view: Rect, zoom: u8) -> Vec<u8> {
        if zoom == 0 {
            return self.states(view);
        }
        if !self.has_states() {
            let shades = self.shades(view, zoom).into_iter();
            return shades.map(|shade| u8::from(shade > 0.0)).collect();
        }
        let [width, height] = [view.width(), view.height()].map(|cells| cells.div_ceil(1 << zoom));
        let mut states = vec![0; usize::try_from(width * height).expect("it fits in memory")];
        let mut draw = |square: Rect, Vote { state, .. }| {
            if state == 0 || square.intersection(view).is_none() {
                return;
            }
            let half = square.width() as i128 / 2;
            let pixel = |offset: i128, pixels: u128| {
                ((offset + half) >> zoom).clamp(0, pixels as i128 - 1) as usize
            };
            let row = pixel(square.y() - view.y(), height);
            states[row * width as usize + pixel(square.x() - view.x(), width)] = state;
        };

        let mut election = Election {
            planes: AlignedPlanes::around(self),
            winners: HashMap::new(),
        };
        let mut waiting = vec![(election.planes.frame, election.planes.roots)];
        while let Some((square, ids)) = waiting.pop() {
            if ids[0] == EMPTY || square.area().intersection(view).is_none() {
                continue;
            }
            if square.level <= zoom {
                draw(square.area(), election.winner(square.level, ids));
            } else if square.level == LEAF_LEVEL {
                let (side, across) = (1 << zoom, LEAF_SIDE >> zoom);
                for (index, vote) in (0..).zip(election.in_leaf(ids, zoom)) {
                    let [x, y] = [index % across, index / across].map(|at| at * side);
                    draw(Rect::square(square.x + x, square.y + y, side), vote);
                }
            } else {
                let quarters = (0..).zip(election.planes.quarters(square.level, ids));
                waiting.extend(quarters.map(|(at, ids)| (square.quadrant(at, EMPTY), ids)));
            }
        }
        states
    }
}

impl Election {
    fn winner(&mut self, level: u8, ids: Ids) -> Vote {
        if ids[0] == EMPTY {
            return Vote::default();
        }
        if let Some(&known) = self.winners.get(&(level, ids)) {
            return known;
        }
        let winner = if level == LEAF_LEVEL {
            self.in_leaf(ids, LEAF_LEVEL)[0]
        } else {
            let quarters = self.planes.quarters(level, ids);
            winner_among(quarters.map(|ids| self.winner(level - 1, ids)))
        };
        self.winners.insert((level, ids), winner);
        winner
    }

    /// The winners of a leaf's squares of `level`, row by row.
    fn in_leaf(&self, ids: Ids, level: u8) -> Vec<Vote> {
        let states = self.planes.block(ids).into_iter().flatten();
        let mut votes = Vec::from_iter(states.map(|state| Vote {
            state,
            cells: state.min(1).into(),
        }));
        for across in (0..level).map(|halvings| LEAF_SIDE as usize >> halvings) {
            let rows = (0..across).step_by(2);
            let corners = rows.flat_map(|y| (0..across).step_by(2).map(move |x| y * across + x));
            let quarters = |corner| [0, 1, across, across + 1].map(|at| votes[corner + at]);
            votes = corners.map(quarters).map(winner_among).collect();
        }
        votes
    }
}

/// A tie goes to the lower state.
fn winner_among(quarters: [Vote; 4]) -> Vote {
    let mut winner = Vote::default();
    for Vote { state, .. } in quarters {
        let allies = quarters.iter().filter(|other| other.state == state);
        let cells = allies.map(|ally| ally.cells).sum();
        if cells > winner.cells || cells == winner.cells && state < winner.state {
            winner = Vote { state, cells };
        }
    }
    winner
}

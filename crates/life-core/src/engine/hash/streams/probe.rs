//! Whether a pattern is mostly streams of gliders that pass each other.

use std::f64::consts::GOLDEN_RATIO;

use super::glance::Glance;
use crate::engine::hash::flow::UPWARD;
use crate::kernel::Kernel;
use crate::model::Rect;
use crate::model::tree::{EMPTY, LEAF_LEVEL, Square, Tree};

const SAMPLES: u64 = 16;
/// Streams that are further apart than such a square is wide cost HashLife little.
const SAMPLE_LEVEL: u8 = 11;
/// A sample with more squares of 64×64 than this is no pair of streams.
const MOST_WINDOWS: usize = 400;

/// A look takes up to a millisecond, so there is one only after so much work.
const SQUARES_BETWEEN_LOOKS: u64 = 200_000;
/// A machine may go a while with no streams in sight. Stepping them apart in vain costs little,
/// while a leap that fails to can take ten times as long, so it ends only after so many looks have
/// seen none.
const LOOKS_TO_GIVE_UP: u8 = 8;

#[derive(Default)]
pub(in crate::engine::hash) struct Probe {
    squares_until_look: u64,
    looks_left: u8,
    are_newest_streams: bool,
}

impl Probe {
    pub fn note_work(&mut self, squares: u64) {
        self.squares_until_look = self.squares_until_look.saturating_sub(squares);
    }

    /// Whether the next leap should step streams apart.
    pub fn has_streams(
        &mut self,
        tree: &Tree,
        root: Square,
        kernel: &Kernel,
        parity: usize,
    ) -> bool {
        if self.squares_until_look == 0 {
            self.squares_until_look = SQUARES_BETWEEN_LOOKS;
            self.looks_left = match self.look(tree, root, kernel, parity) {
                true => LOOKS_TO_GIVE_UP,
                false => self.looks_left.saturating_sub(1),
            };
        }
        self.looks_left > 0
    }

    /// It looks at a few squares that are spread over the pattern, and at a few of the newest.
    /// Those show where the work goes, even if the streams were not yet there when a long leap
    /// began. But they are all from one place, so they count only if the last look agreed.
    fn look(&mut self, tree: &Tree, root: Square, kernel: &Kernel, parity: usize) -> bool {
        if root.level <= SAMPLE_LEVEL {
            return false;
        }
        let are_streams = |squares: &mut dyn Iterator<Item = Square>| {
            let two_way = squares.filter(|&square| is_two_way(tree, square, kernel, parity));
            2 * two_way.count() as u64 >= SAMPLES
        };
        let newest = tree.ids_at(SAMPLE_LEVEL).rev().step_by(3);
        let mut newest = newest.take(SAMPLES as usize).map(|id| Square {
            id,
            level: SAMPLE_LEVEL,
            x: 0,
            y: 0,
        });
        let were_newest = std::mem::replace(&mut self.are_newest_streams, are_streams(&mut newest));
        were_newest && self.are_newest_streams
            || are_streams(&mut (0..SAMPLES).map(|index| sample(tree, root, index)))
    }
}

/// At each level it takes one quadrant, as the digits of a fraction say. The multiples of the
/// golden ratio give fractions that are evenly spread.
fn sample(tree: &Tree, mut square: Square, index: u64) -> Square {
    let mut fraction = ((index + 1) as f64 * GOLDEN_RATIO).fract();
    while square.level > SAMPLE_LEVEL {
        let quadrants = tree.quadrants(square);
        let weights = quadrants.map(|quadrant| weight(tree, quadrant));
        let mut place = fraction * weights.iter().sum::<f64>();
        let mut chosen = 0;
        while chosen < 3 && place >= weights[chosen] {
            place -= weights[chosen];
            chosen += 1;
        }
        square = quadrants[chosen];
        fraction = place / weights[chosen].max(1.0);
    }
    square
}

/// It is far less for a quadrant of which a stream only cuts a corner than for one that it runs
/// through.
fn weight(tree: &Tree, square: Square) -> f64 {
    let parts = tree.grandchildren(square.level - 1, tree.children(square.level, square.id));
    let filled = parts.as_flattened().iter().filter(|&&id| id != EMPTY);
    filled.count().pow(2) as f64
}

/// Whether it has ships that go both ways along a diagonal, and little else. Two of its windows may
/// have cells that are in no ship.
fn is_two_way(tree: &Tree, sample: Square, kernel: &Kernel, parity: usize) -> bool {
    let mut counts = [0; 4];
    let mut others = 0;
    for (index, window) in tree
        .squares(sample, LEAF_LEVEL + 1, Rect::WORLD)
        .enumerate()
    {
        let quad = tree.children(window.level, window.id);
        let glance = Glance::at(tree, quad, kernel, parity);
        let mut rest = tree.middle_rows(quad);
        for (direction, count) in counts.iter_mut().enumerate() {
            let movers = glance.movers(direction);
            *count += usize::from(movers != [0; 32]);
            rest = std::array::from_fn(|row| rest[row] & !movers[row]);
        }
        others += usize::from(rest != [0; 32]);
        if index >= MOST_WINDOWS || others > 2 {
            return false;
        }
    }
    (0..UPWARD).any(|up| counts[up] > 0 && counts[up + UPWARD] > 0)
}

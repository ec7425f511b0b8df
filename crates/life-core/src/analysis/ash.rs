//! Proving that a pattern has settled.
//!
//! The pattern runs for a *window* of generations, and all the places that have a cell are put into clusters that
//! share no neighbour. If each cluster alone repeats within the window, those that stay in place can never meet.
//! What moves is checked against the box of each other cluster, for all time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Census;
use super::cells::{self, Cell, Groups};
use super::species::{Species, Zoo};
use crate::engine::Stepper;
use crate::{Error, Pattern};

/// Cells this near share a neighbour. The rest allows for rounding.
const TOUCHING: f64 = 2.001;

pub(super) struct Piece {
    pub species: Arc<Species>,
    /// Where the first cell of its first phase is.
    pub origin: Cell,
}

/// The pieces that a generation consists of.
pub(super) struct Ash {
    pub generation: u128,
    pub pieces: Vec<Piece>,
}

pub(super) enum Finding {
    Settled(Ash),
    /// Something does not repeat within the window.
    Restless,
    /// Everything repeats, but two pieces may yet meet.
    Converging,
}

/// Steps to `target`, however long that takes.
pub(super) fn advance(stepper: &mut dyn Stepper, target: u128) -> Result<(), Error> {
    while stepper.generation() < target {
        stepper.advance(target, Instant::now() + Duration::from_secs(1))?;
    }
    Ok(())
}

/// The sorted cells of the current generation, and of it and the next `window` together. It steps that far.
pub(super) fn envelope(stepper: &mut dyn Stepper, window: usize) -> Result<[Vec<Cell>; 2], Error> {
    let mut now = Vec::new();
    cells::collect(stepper, &mut now);
    now.sort_unstable();
    let (mut all, mut distinct) = (now.clone(), now.len());
    for time in 1..=window {
        let next = stepper.generation() + 1;
        advance(stepper, next)?;
        cells::collect(stepper, &mut all);
        if time == window || all.len() > 8 * distinct {
            all.sort_unstable();
            all.dedup();
            distinct = all.len();
        }
    }
    Ok([now, all])
}

/// The cells of `now`, in one list for each of the `groups` of `all`.
pub(super) fn clusters(now: &[Cell], all: &[Cell], mut groups: Groups) -> Vec<Vec<Cell>> {
    let (mut clusters, mut places, mut index) = (Vec::<Vec<Cell>>::new(), vec![usize::MAX; all.len()], 0);
    for &cell in now {
        while all[index] != cell {
            index += 1;
        }
        let place = &mut places[groups.leader(index)];
        if *place == usize::MAX {
            *place = clusters.len();
            clusters.push(Vec::with_capacity(8));
        }
        clusters[*place].push(cell);
    }
    clusters
}

impl Piece {
    /// Sorted cells as a piece, if they repeat within `window` generations.
    pub fn of(mut cells: Vec<Cell>, zoo: &mut Zoo, window: usize) -> Option<Self> {
        let origin = cells[0];
        cells.iter_mut().for_each(|cell| *cell = cell.plus(origin, -1));
        Some(Self { species: zoo.species_of(&cells, window)?, origin })
    }

    /// Whether the boxes of the two come near at any time from `first` on.
    fn may_meet(&self, other: &Self, first: f64) -> bool {
        let (ours, theirs) = (self.species.velocity(), other.species.velocity());
        let offset = other.origin.plus(self.origin, -1);
        let (mut from, mut until) = (first, f64::INFINITY);
        for (axis, offset) in [offset.x as f64, offset.y as f64].into_iter().enumerate() {
            let ([low, high], [other_low, other_high]) =
                (self.species.reach[axis], other.species.reach[axis]);
            // The boxes are near while our lead in travel is between these two.
            let (least, most) = (offset + other_low - high - TOUCHING, offset + other_high - low + TOUCHING);
            match ours[axis] - theirs[axis] {
                0.0 if least > 0.0 || most < 0.0 => return false,
                0.0 => {}
                speed => {
                    from = from.max((least / speed).min(most / speed));
                    until = until.min((least / speed).max(most / speed));
                }
            }
        }
        from <= until
    }
}

impl Ash {
    /// Looks at the stepper's generation, and leaves it `window` generations on.
    pub fn find(stepper: &mut dyn Stepper, zoo: &mut Zoo, window: usize) -> Result<Finding, Error> {
        let generation = stepper.generation();
        let [now, all] = envelope(stepper, window)?;
        let pieces = clusters(&now, &all, Groups::of_nearby(&all))
            .into_iter()
            .map(|cells| Piece::of(cells, zoo, window));
        let Some(pieces) = pieces.collect() else { return Ok(Finding::Restless) };
        let ash = Self { generation, pieces };
        Ok(if ash.is_apart_from(generation, window) { Finding::Settled(ash) } else { Finding::Converging })
    }

    /// Whether no two pieces can meet from `generation` on, given that none do in the `window` that was seen.
    pub fn is_apart_from(&self, generation: u128, window: usize) -> bool {
        let is_apart = |mover: &Piece, other: &Piece| {
            let (ours, theirs) = (&mover.species, &other.species);
            let repeats_together = ours.velocity() == theirs.velocity()
                && num_integer::lcm(ours.period(), theirs.period()) <= window;
            std::ptr::eq(mover, other)
                || repeats_together
                || !mover.may_meet(other, self.time_of(generation) as f64)
        };
        let mut movers = self.pieces.iter().filter(|piece| piece.species.shift != Cell::default());
        movers.all(|mover| self.pieces.iter().all(|other| is_apart(mover, other)))
    }

    fn time_of(&self, generation: u128) -> i64 {
        (generation as i128 - self.generation as i128) as i64
    }

    /// The cells that the pieces have at `generation` if nothing has ever disturbed them.
    pub fn pattern_at(&self, generation: u128) -> Result<Pattern, Error> {
        let cells = |piece: &'_ Piece| {
            piece
                .species
                .at(self.time_of(generation))
                .map(|cell| cell.plus(piece.origin, 1).wide())
                .collect::<Vec<_>>()
        };
        Pattern::from_cells(self.pieces.iter().flat_map(cells))
    }

    pub fn population_at(&self, generation: u128) -> u128 {
        self.pieces.iter().map(|piece| piece.species.at(self.time_of(generation)).len() as u128).sum()
    }

    pub fn objects(&self) -> impl Iterator<Item = &String> {
        self.pieces.iter().flat_map(|piece| &piece.species.objects)
    }

    pub fn census(&self) -> Census {
        let mut census = Census::new();
        self.objects().for_each(|code| *census.entry(code.clone()).or_default() += 1);
        census
    }

    /// The period and the move of the whole, if all the pieces keep pace.
    pub fn motion(&self) -> Option<(u128, [i128; 2])> {
        let first = &self.pieces.first()?.species;
        let period = self.pieces.iter().try_fold(1u128, |period, Piece { species, .. }| {
            let own = species.period() as u128;
            (period / num_integer::gcd(period, own))
                .checked_mul(own)
                .filter(|_| species.velocity() == first.velocity())
        })?;
        let laps = i128::try_from(period / first.period() as u128).ok()?;
        Some((period, [laps.checked_mul(first.shift.x.into())?, laps.checked_mul(first.shift.y.into())?]))
    }
}

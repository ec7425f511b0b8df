//! Proving that a pattern has settled into *ash*: pieces that repeat, and never meet.
//!
//! The pattern runs for a *window* of generations, and its [`Envelope`] is cut into clusters that
//! share no neighbour. If each cluster alone repeats within the window, those that stay in place
//! can never meet. What moves is checked for [`collisions`] with the box of each other cluster, for
//! all time.

use super::cells;
use super::envelope::Envelope;
use super::species::Piece;
use super::species_memo::SpeciesMemo;
use super::{Census, collisions};
use crate::engine::{Budget, Engine};
use crate::model::{Pattern, Stop, Universe};

/// Enough for the commonest objects, and cheap enough to try every time.
pub(super) const FIRST_WINDOW: usize = 4;
/// The most cells that are put in lists.
pub(super) const MOST_CELLS: f64 = (1 << 22) as f64;
/// The most cells over all generations of a window.
pub(super) const MOST_WINDOW_CELLS: f64 = (1 << 25) as f64;

pub(super) struct Ash {
    /// The generation in which each piece is in its first phase.
    pub generation: u128,
    /// The generations from then for which the pieces were seen not to meet.
    window: usize,
    pub pieces: Vec<Piece>,
}

pub(super) enum Finding {
    Settled(Ash),
    /// Something does not repeat within the window.
    Active,
    /// Everything repeats, but two pieces may yet meet.
    Converging,
}

/// What a pattern does as a whole.
pub(super) struct Motion {
    pub period: u128,
    pub shift: [i128; 2],
}

impl Ash {
    /// Tries each window in turn, for as long as something does not repeat.
    pub fn look_for(
        now: &Universe,
        windows: impl Iterator<Item = usize>,
        may_have_sparks: bool,
        memo: &mut SpeciesMemo,
        budget: &mut Budget,
    ) -> Result<Finding, Stop> {
        for window in windows {
            let mut stepper = budget.load(Engine::Sparse, now)?;
            let envelope = Envelope::trace(&mut *stepper, window, budget)?;
            drop(stepper);
            let mut finding = Self::find(envelope, memo, budget)?;
            if matches!(finding, Finding::Active) && may_have_sparks && window > FIRST_WINDOW {
                finding = Self::find_with_sparks(now, window, memo, budget)?;
            }
            if !matches!(finding, Finding::Active) {
                return Ok(finding);
            }
        }
        Ok(Finding::Active)
    }

    fn find(
        envelope: Envelope,
        memo: &mut SpeciesMemo,
        budget: &mut Budget,
    ) -> Result<Finding, Stop> {
        Self::find_beside(Vec::new(), envelope, memo, budget)
    }

    /// Like [`Self::find`], in `now`. It takes twice as long, and also finds a spaceship that has left
    /// a spark to die behind it, which only their past joins.
    fn find_with_sparks(
        now: &Universe,
        window: usize,
        memo: &mut SpeciesMemo,
        budget: &mut Budget,
    ) -> Result<Finding, Stop> {
        let lead = window.next_multiple_of(2);
        let mut stepper = budget.load(Engine::Sparse, now)?;
        let envelope = Envelope::trace_around(&mut *stepper, lead, lead + window, budget)?;
        let mut ash = match Self::find(envelope, memo, budget)? {
            Finding::Settled(ash) => ash,
            finding => return Ok(finding),
        };
        let was_ash_already = !ash.may_meet_from(now.generation, budget)?
            && ash.pattern_at(now.generation, budget)? == now.pattern;
        if !was_ash_already {
            return Ok(Finding::Active);
        }
        for piece in &mut ash.pieces {
            *piece = memo.aged(piece, -(lead as i64), budget)?;
        }
        ash.generation = now.generation;
        Ok(Finding::Settled(ash))
    }

    /// With more `pieces`, which are known to meet nothing during the envelope's window.
    pub fn find_beside(
        pieces: Vec<Piece>,
        envelope: Envelope,
        memo: &mut SpeciesMemo,
        budget: &mut Budget,
    ) -> Result<Finding, Stop> {
        let mut ash = Self {
            generation: envelope.generation,
            window: envelope.window,
            pieces,
        };
        memo.make_room(budget);
        for cluster in envelope.clusters(&memo.setting, budget)? {
            match memo.piece_of(cluster, ash.window, budget)? {
                Some(piece) => ash.pieces.push(piece),
                None => return Ok(Finding::Active),
            }
        }
        Ok(if ash.may_meet_from(ash.generation, budget)? {
            Finding::Converging
        } else {
            Finding::Settled(ash)
        })
    }

    /// Whether two pieces may meet in `generation` or later, if they were undisturbed until then.
    pub fn may_meet_from(&self, generation: u128, budget: &mut Budget) -> Result<bool, Stop> {
        collisions::are_possible(
            &self.pieces,
            self.time_of(generation) as f64,
            self.window,
            budget,
        )
    }

    fn time_of(&self, generation: u128) -> i64 {
        (generation as i128 - self.generation as i128) as i64
    }

    /// The cells that the pieces have at `generation` if nothing has ever disturbed them.
    pub fn pattern_at(&self, generation: u128, budget: &mut Budget) -> Result<Pattern, Stop> {
        let time = self.time_of(generation);
        let placed = self.pieces.iter().flat_map(|piece| piece.cells_at(time));
        cells::pattern_of(placed, budget)
    }

    pub fn population_at(&self, generation: u128) -> u128 {
        self.pieces
            .iter()
            .map(|piece| piece.species.cells_at(self.time_of(generation)).len() as u128)
            .sum()
    }
}

/// The motion of the whole, if all the pieces keep pace.
pub(super) fn motion_of(pieces: &[Piece]) -> Option<Motion> {
    let first = &pieces.first()?.species;
    let mut period = 1u128;
    for Piece { species, .. } in pieces {
        if species.velocity() != first.velocity() {
            return None;
        }
        let own = species.period() as u128;
        period = (period / num_integer::gcd(period, own)).checked_mul(own)?;
    }
    let laps = i128::try_from(period / first.period() as u128).ok()?;
    let shift = [
        laps.checked_mul(first.shift.x.into())?,
        laps.checked_mul(first.shift.y.into())?,
    ];
    Some(Motion { period, shift })
}

/// The apgcode of each object of `pieces`.
pub(super) fn objects_of(pieces: &[Piece]) -> impl Iterator<Item = &String> {
    pieces.iter().flat_map(|piece| &piece.species.objects)
}

pub(super) fn census_of(pieces: &[Piece]) -> Census {
    let mut census = Census::new();
    objects_of(pieces).for_each(|code| *census.entry(code.clone()).or_default() += 1);
    census
}

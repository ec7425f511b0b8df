//! Whether two patterns are the same.

mod digest;
mod nearest;

use super::copies::{Original, offset};
pub use digest::Digest;

use crate::analysis::{Identity, Inquiry};
use crate::engine::{Budget, Engine, Options};
use crate::model::rule::Isometry;
use crate::model::{Error, Pattern, Stop, Universe};

/// How far a pattern that does not repeat is followed.
const FIRST_LOOK: u128 = 1024;

/// What may differ between two patterns that count as the same. By default, nothing may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UpTo {
    /// Their places. A shift does not carry cells across the edges of a grid.
    pub shift: bool,
    /// A rotation or reflection that the rule treats alike. It keeps the top-left corner of the
    /// pattern's box in place.
    pub turn: bool,
    /// One may be a later generation of the other: any if it repeats, and else one of the next 1024.
    pub phase: bool,
}

/// The steps that make one pattern of another, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mapping {
    /// Whether they start from the second pattern, and not from the first.
    pub is_from_second: bool,
    /// The generations to advance.
    pub generations: u128,
    /// Whether to flip from left to right.
    pub is_flipped: bool,
    /// The turn clockwise.
    pub degrees: u16,
    /// The move of the top-left corner of the box, to the right.
    pub dx: i128,
    /// The same, down.
    pub dy: i128,
}

/// How two patterns compare. The numbers of their generations do not matter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Comparison {
    /// They are the same.
    Same(Mapping),
    /// Their rules differ.
    OtherRules,
    /// Their grids differ.
    OtherGrids,
    /// Empty space is alive in one, and dead in the other.
    OtherBackgrounds,
    /// Their cells differ.
    #[non_exhaustive]
    OtherCells {
        /// Of a few that were tried, the mapping that brings the first nearest to the second.
        nearest: Mapping,
        /// What that makes of the first.
        image: Box<Pattern>,
        /// The cells in which that differs from the second.
        differences: Box<Pattern>,
    },
    /// The generations or the memory ran out, or the caller stopped the comparison.
    #[non_exhaustive]
    Undecided {
        /// Which of those it was.
        reason: String,
    },
}

impl Comparison {
    /// `max_generations` limits the search for a phase. `should_stop` is asked several times a
    /// second.
    ///
    /// ```
    /// use life_core::{Comparison, Options, Pattern, Universe, UpTo};
    ///
    /// let row = Universe::from(Pattern::from_cells([(0, 1), (1, 1), (2, 1)])?);
    /// let mut up_to = UpTo::default();
    /// up_to.phase = true;
    /// let found = Comparison::of(&row, &row.next()?, up_to, 100, &Options::default(), || false)?;
    /// assert!(matches!(found, Comparison::Same(mapping) if mapping.generations == 1));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn of(
        first: &Universe,
        second: &Universe,
        up_to: UpTo,
        max_generations: u128,
        options: &Options,
        mut should_stop: impl FnMut() -> bool,
    ) -> Result<Self, Error> {
        if first.rule != second.rule {
            return Ok(Self::OtherRules);
        }
        if first.topology != second.topology {
            return Ok(Self::OtherGrids);
        }
        let pair = [first, second].map(|universe| Universe {
            generation: universe.generation % 2,
            ..universe.clone()
        });
        let budget = &mut Budget::new(options, &mut should_stop);
        compare(&pair, up_to, max_generations, budget)
            .or_else(|stop| stop.into_reason().map(|reason| Self::Undecided { reason }))
    }
}

fn compare(
    pair @ [first, second]: &[Universe; 2],
    up_to: UpTo,
    max_generations: u128,
    budget: &mut Budget,
) -> Result<Comparison, Stop> {
    let isometries = if up_to.turn {
        first.rule.symmetries(budget)?
    } else {
        vec![Isometry::IDENTITY]
    };
    let mut search = PhaseSearch {
        up_to,
        isometries: &isometries,
        has_seen_a_repeat: false,
        budget,
    };
    let mut mapping = search.follow(first, second, 0)?;
    if mapping.is_none() && up_to.phase {
        mapping = search.follow_both(pair, FIRST_LOOK.min(max_generations))?;
        if mapping.is_none() && !search.has_seen_a_repeat {
            let inquiry = Inquiry::default().max_generations(max_generations);
            match inquiry.within(first, search.budget)?.identity {
                // On a torus a spaceship is back in its place only after many periods.
                Identity::Repeats { dx, dy, .. }
                    if [dx, dy] != [0; 2] && !first.topology.is_plane() =>
                {
                    mapping = search.follow_both(pair, max_generations)?;
                    if mapping.is_none() && !search.has_seen_a_repeat {
                        return Err(Stop::GenerationLimit);
                    }
                }
                Identity::Repeats { period, .. } if period <= max_generations => {
                    mapping = search.follow_both(pair, period)?;
                }
                Identity::Repeats { .. } => return Err(Stop::GenerationLimit),
                Identity::Undecided { reason, .. } => return Ok(Comparison::Undecided { reason }),
                _ => {}
            }
        }
    }
    let [ours, theirs] = [first, second].map(|one| one.rule.has_live_background(one.generation));
    match mapping {
        Some(mapping) => Ok(Comparison::Same(mapping)),
        // Where edges are joined there is no space past them, and only the true cells count.
        None if ours != theirs && first.topology.is_closed() => {
            let in_step = first.with_true_pattern(second.true_pattern())?;
            compare(&[first.clone(), in_step], up_to, max_generations, budget)
        }
        None if ours != theirs && !up_to.phase => Ok(Comparison::OtherBackgrounds),
        None => nearest::other_cells(pair, up_to, &isometries, budget),
    }
}

struct PhaseSearch<'a, 'b> {
    up_to: UpTo,
    isometries: &'a [Isometry],
    /// Whether either pattern has come back, so that all its phases have been tried.
    has_seen_a_repeat: bool,
    budget: &'a mut Budget<'b>,
}

impl PhaseSearch<'_, '_> {
    fn follow_both(
        &mut self,
        [first, second]: &[Universe; 2],
        generations: u128,
    ) -> Result<Option<Mapping>, Stop> {
        if let Some(mapping) = self.follow(first, second, generations)? {
            return Ok(Some(mapping));
        }
        let backward = self.follow(second, first, generations)?;
        Ok(backward.map(|mapping| Mapping {
            is_from_second: true,
            ..mapping
        }))
    }

    /// Looks for `to` in `from` and in its next `generations`.
    fn follow(
        &mut self,
        from: &Universe,
        to: &Universe,
        generations: u128,
    ) -> Result<Option<Mapping>, Stop> {
        let target = Original::new(to, self.budget)?;
        // The matches that are in the wrong place, to which a spaceship may yet fly.
        let mut misplaced = Vec::new();
        if target.may_match(from.pattern.population(), from.generation) {
            misplaced.extend(self.mapping(&from.pattern, 0, &target, to)?);
        }
        let is_allowed = |mapping: &Mapping| [mapping.dx, mapping.dy] == [0; 2];
        let may_shift = self.up_to.shift;
        let allowed =
            |matches: &mut Vec<Mapping>| matches.pop_if(|last| may_shift || is_allowed(last));
        let at_once = allowed(&mut misplaced);
        if at_once.is_some() || generations == 0 {
            return Ok(at_once);
        }

        let start = Original::new(from, self.budget)?;
        let mut stepper = self.budget.load(Engine::Auto, from)?;
        for time in 1..=generations {
            let generation = from.generation + time;
            self.budget.advance(&mut *stepper, generation)?;
            let population = stepper.population();
            let [may_be_target, may_be_start] =
                [&target, &start].map(|model| model.may_match(population, generation));
            if !may_be_target && !may_be_start {
                continue;
            }
            let now = stepper.pattern();
            if may_be_target {
                misplaced.extend(self.mapping(&now, time, &target, to)?);
            }
            if let Some(mapping) = allowed(&mut misplaced) {
                return Ok(Some(mapping));
            }
            let drift = offset(&from.pattern, &now);
            if may_be_start
                && (drift == [0; 2] || from.topology.is_plane())
                && start
                    .turn_from(&now, &[Isometry::IDENTITY], self.budget)?
                    .is_some()
            {
                self.has_seen_a_repeat = true;
                let flown = |mapping| after_flying(mapping, time, drift);
                return Ok(misplaced.into_iter().find_map(flown));
            }
        }
        Ok(None)
    }

    fn mapping(
        &mut self,
        now: &Pattern,
        generations: u128,
        target: &Original,
        to: &Universe,
    ) -> Result<Option<Mapping>, Stop> {
        let isometry = target.turn_from(now, self.isometries, self.budget)?;
        Ok(isometry.map(|isometry| Mapping {
            generations,
            ..Mapping::new(isometry, offset(now, &to.pattern))
        }))
    }
}

impl Mapping {
    fn new(isometry: Isometry, [dx, dy]: [i128; 2]) -> Self {
        Self {
            is_flipped: isometry.is_flipped,
            degrees: isometry.degrees,
            dx,
            dy,
            ..Self::default()
        }
    }
}

/// `mapping` with no move, if a pattern that drifts so in each `period` makes that move by itself.
fn after_flying(mapping: Mapping, period: u128, [dx, dy]: [i128; 2]) -> Option<Mapping> {
    let laps = mapping.dx.checked_div(dx).or(mapping.dy.checked_div(dy))?;
    if laps.checked_mul(dx)? != mapping.dx || laps.checked_mul(dy)? != mapping.dy {
        return None;
    }
    let flight = u128::try_from(laps).ok()?.checked_mul(period)?;
    Some(Mapping {
        generations: flight.checked_add(mapping.generations)?,
        dx: 0,
        dy: 0,
        ..mapping
    })
}

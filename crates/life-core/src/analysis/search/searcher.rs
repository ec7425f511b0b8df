//! Finding what each soup of a search leaves.
//!
//! Nearly every soup is settled by a quick look, which gives its census but only a bound on its
//! lifespan. That is worked out only for those that may be among the longest-lived. The few other
//! soups get a full analysis.

use std::sync::atomic::{AtomicU64, Ordering};

use super::quick_look::{MOST_CELLS, QuickLook, Sight};
use super::{Search, Tally};
use crate::analysis::Identity;
use crate::analysis::ash::{self, Ash};
use crate::analysis::evolution::Evolution;
use crate::analysis::plane::{self, Fate};
use crate::analysis::species_memo::CENTRED_CORNER;
use crate::engine::Budget;
use crate::model::{Error, Stop, Topology, Universe};

/// The limit of the full analysis. Changing it can change which soups count as unsettled.
const MAX_GENERATIONS: u128 = 1 << 17;
/// A shorter life is quick to run again, and needs no checkpoints.
const LONG_LIFE: u128 = 3000;
/// If half of this many soups explode, the rule does.
const SOUPS_TO_TRY: u64 = 8;

/// A soup that has settled by the generation of its ash.
struct Candidate {
    soup: u64,
    ash: Ash,
    checkpoints: Vec<Universe>,
}

pub(super) struct Searcher<'a> {
    search: &'a Search,
    quick_look: QuickLook,
}

impl<'a> Searcher<'a> {
    pub fn new(search: &'a Search) -> Self {
        let setting = Universe {
            rule: search.rule.clone(),
            ..Universe::default()
        };
        Self {
            search,
            quick_look: QuickLook::new(&setting),
        }
    }

    /// Refuses a rule that explodes. Every shard of a search tries the same soups, so that all
    /// agree.
    pub fn check_rule(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut exploding = 0;
        for soup in 0..SOUPS_TO_TRY {
            let sight = self
                .quick_look
                .at(&self.universe(soup)?, u128::MAX, budget)?;
            exploding += u64::from(matches!(sight, Sight::Exploding));
            if 2 * exploding >= SOUPS_TO_TRY {
                return Err(Error::ExplosiveRule.into());
            }
        }
        Ok(())
    }

    /// The tally of `soups`, which are in order. It may leave out lifespans below
    /// `shortest_long_life`, which earlier soups have beaten.
    pub fn run(
        &mut self,
        soups: impl Iterator<Item = u64>,
        shortest_long_life: &AtomicU64,
        budget: &mut Budget,
    ) -> Result<Tally, Stop> {
        let to_beat = |tally: &Tally| {
            let others = shortest_long_life.load(Ordering::Relaxed);
            u128::from(tally.shortest_long_life().max(others))
        };
        let mut tally = Tally::default();
        let mut candidates = Vec::new();
        for soup in soups {
            tally.soups += 1;
            let long_life = LONG_LIFE.max(to_beat(&tally));
            match self
                .quick_look
                .at(&self.universe(soup)?, long_life, budget)?
            {
                Sight::Settled(ash) => {
                    ash::objects_of(&ash.pieces).for_each(|code| tally.count(code, 1, soup));
                    if ash.generation >= to_beat(&tally) {
                        let checkpoints = std::mem::take(&mut self.quick_look.checkpoints);
                        candidates.push(Candidate {
                            soup,
                            ash,
                            checkpoints,
                        });
                    }
                }
                Sight::Exploding => tally.unsettled.push(soup),
                Sight::Unclear => self.analyse(soup, &mut tally, budget)?,
            }
        }

        candidates.sort_by_key(|candidate| candidate.ash.generation);
        while let Some(candidate) = candidates.pop() {
            if candidate.ash.generation < to_beat(&tally) {
                break;
            }
            tally.note_lifespan(candidate.soup, self.lifespan(candidate, budget)?);
        }
        Ok(tally)
    }

    fn universe(&self, soup: u64) -> Result<Universe, Error> {
        let cells = self.search.soup(soup).pattern(u64::MAX)?;
        let (x, y) = CENTRED_CORNER.wide();
        let rule = self.search.rule.clone();
        Universe::new(cells.translated(x, y)?, rule, Topology::default())
    }

    fn lifespan(&self, candidate: Candidate, budget: &mut Budget) -> Result<u64, Stop> {
        let Candidate {
            soup,
            ash,
            mut checkpoints,
        } = candidate;
        let start = self.universe(soup)?;
        let settled = Universe {
            pattern: ash.pattern_at(ash.generation, budget)?,
            generation: ash.generation,
            ..start.clone()
        };
        let mut evolution = Evolution::new(&start, MAX_GENERATIONS, budget)?;
        checkpoints.insert(0, start);
        Ok(plane::first_generation_of(&ash, &mut evolution, &checkpoints, settled)? as u64)
    }

    /// Adds the soup to `tally`. Too little memory is an error, since it must not change that.
    fn analyse(&mut self, soup: u64, tally: &mut Tally, budget: &mut Budget) -> Result<(), Stop> {
        let mut evolution = Evolution::new(&self.universe(soup)?, MAX_GENERATIONS, budget)?;
        evolution.most_cells = MOST_CELLS as f64;
        evolution.is_strict = true;
        let (census, lifespan) = match plane::follow(&mut evolution, &mut self.quick_look.memo) {
            Ok(Fate::Settles { ash, generation }) => {
                (ash::census_of(&ash.pieces), Some(generation))
            }
            Ok(Fate::Cycles { first, motion }) => (
                plane::census_of_whole(&first, &motion),
                Some(first.generation),
            ),
            Ok(Fate::Grows(Identity::LinearGrowth { census, .. })) if !census.is_empty() => {
                (census, None)
            }
            Ok(Fate::Grows(_)) | Err(Stop::GenerationLimit | Stop::TooLarge) => {
                tally.unsettled.push(soup);
                return Ok(());
            }
            Err(stop) => return Err(stop),
        };
        for (code, count) in census {
            tally.count(&code, count, soup);
        }
        if let Some(lifespan) = lifespan {
            tally.note_lifespan(soup, lifespan as u64);
        }
        Ok(())
    }
}

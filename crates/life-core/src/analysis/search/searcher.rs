//! Finding what each soup of a search leaves.
//!
//! Nearly every soup is settled by a quick look, which gives its census but only a bound on its
//! lifespan. That is worked out only for those that may be among the longest-lived. The few other
//! soups get a full analysis.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Search, Tally};
use crate::analysis::ash::{self, Ash, FIRST_WINDOW, Finding};
use crate::analysis::envelope::Envelope;
use crate::analysis::evolution::Evolution;
use crate::analysis::species::{CENTRED_CORNER, SpeciesMemo};
use crate::analysis::{Census, Identity};
use crate::analysis::{identify, plane};
use crate::engine::{Budget, Engine};
use crate::model::{Error, Soup, Stop, Universe};

const SOUP_SIDE: u32 = 16;
/// The population is compared at this stride, which the commonest periods divide.
const STRIDE: u128 = 24;
/// A soup that is not proved settled by this generation gets a full analysis.
const LAST_QUICK_LOOK: u128 = 24_000;
/// A soup that passes this population before then has exploded. Under Life, a puffer has a few
/// thousand.
const MOST_CELLS: u128 = 50_000;
/// The limit of the full analysis. Changing any of these can change which soups count as unsettled.
const MAX_GENERATIONS: u128 = 1 << 17;
/// If half of this many soups explode, the rule does.
const SOUPS_TO_TRY: u64 = 8;

enum QuickLook {
    Settled(Ash),
    Unclear,
    Exploding,
}

struct Ending {
    lifespan: u64,
    census: Census,
}

/// A soup that has settled by the generation of its ash.
struct Candidate {
    soup: u64,
    ash: Ash,
}

pub(super) struct Searcher<'a> {
    search: &'a Search,
    memo: SpeciesMemo,
}

impl<'a> Searcher<'a> {
    pub fn new(search: &'a Search) -> Self {
        let setting = Universe {
            rule: search.rule.clone(),
            ..Universe::default()
        };
        Self {
            search,
            memo: SpeciesMemo::new(&setting),
        }
    }

    /// Refuses a rule that explodes. Every shard of a search tries the same soups, so that all
    /// agree.
    pub fn check_rule(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut exploding = 0;
        for soup in 0..SOUPS_TO_TRY {
            exploding += u64::from(matches!(
                self.look_quickly(soup, budget)?,
                QuickLook::Exploding
            ));
        }
        if 2 * exploding >= SOUPS_TO_TRY {
            Err(Error::ExplosiveRule.into())
        } else {
            Ok(())
        }
    }

    /// The tally of `soups`. It may leave out lifespans below `shortest_long_life`, which earlier
    /// soups have beaten.
    pub fn run(
        &mut self,
        soups: Range<u64>,
        shortest_long_life: &AtomicU64,
        budget: &mut Budget,
    ) -> Result<Tally, Stop> {
        let mut tally = Tally {
            soups: soups.end - soups.start,
            ..Tally::default()
        };
        let mut candidates = Vec::new();
        for soup in soups {
            match self.look_quickly(soup, budget)? {
                QuickLook::Settled(ash) => {
                    ash::objects_of(&ash.pieces).for_each(|code| tally.count(code, 1, soup));
                    candidates.push(Candidate { soup, ash });
                }
                QuickLook::Exploding => tally.unsettled.push(soup),
                QuickLook::Unclear => match self.analyse(soup, budget)? {
                    Some(Ending { lifespan, census }) => {
                        census
                            .iter()
                            .for_each(|(code, &count)| tally.count(code, count, soup));
                        tally.note_lifespan(soup, lifespan);
                    }
                    None => tally.unsettled.push(soup),
                },
            }
        }

        candidates.sort_by_key(|candidate| candidate.ash.generation);
        while let Some(Candidate { soup, ash }) = candidates.pop() {
            let to_beat = tally
                .shortest_long_life()
                .max(shortest_long_life.load(Ordering::Relaxed));
            if ash.generation < u128::from(to_beat) {
                break;
            }
            tally.note_lifespan(soup, self.lifespan(soup, &ash, budget)?);
        }
        Ok(tally)
    }

    fn universe(&self, soup: u64) -> Result<Universe, Error> {
        let cells = Soup::new(SOUP_SIDE, SOUP_SIDE)
            .seed(self.search.seed_of(soup))
            .symmetry(self.search.symmetry)
            .pattern(u64::MAX)?;
        let (x, y) = CENTRED_CORNER.wide();
        Universe::new(
            cells.translated(x, y)?,
            self.search.rule.clone(),
            self.memo.topology(),
        )
    }

    fn look_quickly(&mut self, soup: u64, budget: &mut Budget) -> Result<QuickLook, Stop> {
        let mut stepper = budget.load(Engine::Sparse, &self.universe(soup)?)?;
        let mut earlier_populations = [None; 2];
        let mut window = FIRST_WINDOW;
        let mut next_try = 0;
        while stepper.generation() < LAST_QUICK_LOOK {
            let generation = (stepper.generation() + 1).next_multiple_of(STRIDE);
            budget.advance(&mut *stepper, generation)?;
            let population = stepper.population().to_u128().expect("tiles fit in memory");
            if population > MOST_CELLS {
                return Ok(QuickLook::Exploding);
            }
            let is_steady = earlier_populations == [Some(population); 2];
            earlier_populations = [earlier_populations[1], Some(population)];
            if is_steady && generation >= next_try {
                let envelope = Envelope::trace(&mut *stepper, window, budget)?;
                match Ash::find(envelope, &mut self.memo, budget)? {
                    Finding::Settled(ash) => return Ok(QuickLook::Settled(ash)),
                    Finding::Active if window == FIRST_WINDOW => window = STRIDE as usize,
                    Finding::Active => window = FIRST_WINDOW,
                    Finding::Converging => {}
                }
                next_try = generation + generation / 8;
            }
        }
        Ok(QuickLook::Unclear)
    }

    fn lifespan(&self, soup: u64, ash: &Ash, budget: &mut Budget) -> Result<u64, Stop> {
        let start = self.universe(soup)?;
        let pattern = ash.pattern_at(ash.generation, budget)?;
        let settled = Universe {
            pattern,
            generation: ash.generation,
            ..start.clone()
        };
        let mut evolution = Evolution::new(&start, MAX_GENERATIONS, budget)?;
        Ok(plane::first_generation_of(ash, &mut evolution, &[start], settled)? as u64)
    }

    /// How the soup ends, if it is seen to. Too little memory is an error, since it must not change
    /// the tally.
    fn analyse(&self, soup: u64, budget: &mut Budget) -> Result<Option<Ending>, Stop> {
        let mut evolution = Evolution::new(&self.universe(soup)?, MAX_GENERATIONS, budget)?;
        Ok(
            match identify(&mut evolution).map(|outcome| outcome.identity) {
                Ok(Identity::Empty) => Some(Ending {
                    lifespan: 0,
                    census: Census::new(),
                }),
                Ok(Identity::Repeats { census, .. }) => Some(Ending {
                    lifespan: 0,
                    census,
                }),
                Ok(Identity::Settles {
                    lifespan, census, ..
                }) => Some(Ending {
                    lifespan: lifespan as u64,
                    census,
                }),
                Ok(_) | Err(Stop::GenerationLimit | Stop::TooLarge) => None,
                Err(stop) => return Err(stop),
            },
        )
    }
}

//! Identifying a pattern under a rule with more states or a longer range, where it is not taken
//! apart into objects. It is only seen whether the whole comes back, or dies out.

use super::recurrence::Recurrence;
use super::{Census, Identity};
use crate::engine::{Budget, Engine};
use crate::model::{Population, Stop, Universe};

/// A pattern that grows to this many times its cells, and [`SMALL`] more, is given up on.
const MOST_GROWTH: f64 = 20.0;
const SMALL: f64 = 10_000.0;
const ONLY_WHOLES: &str =
    "under this rule only still lifes, oscillators and spaceships are recognised";

/// `start` has no marks but walls. `observed` is kept up to date with the generations that have been run.
pub(super) fn identify(
    start: &Universe,
    max_generations: u128,
    budget: &mut Budget,
    observed: &mut u128,
) -> Result<Identity, Stop> {
    let stays_empty = !start.rule.fills_empty_grids();
    // Walls never change, and are all that is left when the live cells have died.
    let walls = start.pattern.population().without(start.population());
    if stays_empty && start.pattern.population() == walls {
        return Ok(Identity::Empty);
    }
    let start = Universe {
        generation: 0,
        ..start.clone()
    };
    let population = start.pattern.population();
    let mut stepper = budget.load(Engine::Sparse, &start)?;
    let mut reason = "it has not come back within the limit on generations".into();
    let mut first = Recurrence::of(start.clone());
    // The last generation that was a power of two.
    let mut checkpoint: Option<Recurrence> = None;
    for generation in 1..=max_generations {
        budget.advance(&mut *stepper, generation)?;
        *observed = generation;
        if stays_empty && stepper.population() == walls {
            return Ok(Identity::Settles {
                lifespan: generation,
                final_population: Population::default(),
                census: Census::new(),
            });
        }
        if let Some([dx, dy]) = first.shift_to(&*stepper, budget)? {
            return Ok(Identity::Repeats {
                period: generation,
                dx,
                dy,
                apgcode: None,
                census: Census::new(),
            });
        }
        // What has come back shifted on a torus will come back in place too.
        if !first.has_seen_a_copy
            && let Some(earlier) = &mut checkpoint
            && earlier.shift_to(&*stepper, budget)?.is_some()
        {
            let period = earlier.period_at(&*stepper);
            reason =
                format!("it never comes back itself but turns into a pattern of period {period}");
            break;
        }
        if stepper.population().to_f64() > MOST_GROWTH * population.to_f64() + SMALL {
            reason = "it has grown far past its size".into();
            break;
        }
        if generation.is_power_of_two() {
            checkpoint = Some(Recurrence::of(Universe {
                pattern: stepper.pattern(),
                generation,
                ..start.clone()
            }));
        }
    }
    Ok(Identity::Undecided {
        observed: *observed,
        reason: format!("{reason}, and {ONLY_WHOLES}"),
    })
}

//! Identifying a pattern on the plane.
//!
//! At generations that double, the pattern is tested for having settled ([`super::ash`]), and its population is
//! watched for a while. That tells how long a window a proof may need, or shows steady growth.

use super::ash::{Ash, Finding};
use super::cells;
use super::species::Zoo;
use super::{Identity, Lab, Stop};
use crate::{Apgcode, Engine, Universe};

/// Enough for the commonest objects, and cheap enough to try every time.
pub(super) const FIRST_WINDOW: usize = 4;
const FIRST_STRIDE: u128 = 64;
/// The most cells that are put in lists.
pub(super) const MOST_CELLS: f64 = (1 << 22) as f64;
/// The most cells, over all generations of a window, since that work cannot be broken off.
pub(super) const MOST_WINDOW_CELLS: f64 = (1 << 25) as f64;
const LONGEST_WATCH: u128 = 1 << 20;
/// Before this, a pattern that will settle can look as if it grows.
const SOONEST_GROWTH: u128 = 4096;
/// What doubling the generation does to a population that grows with its square.
const QUADRUPLING: std::ops::Range<f64> = 3.3..4.7;
/// More than doubling the generation does to a population that grows steadily.
const SWELLING: f64 = 2.5;

pub(super) fn identify(lab: &mut Lab) -> Result<Identity, Stop> {
    let (first, mut zoo) = (lab.start.generation, Zoo::new(&lab.start.rule, lab.start.generation));
    let (mut known, mut now) = (Vec::new(), lab.start.clone());
    let (mut populations, mut last_growth) = (Vec::new(), None);
    loop {
        let age = now.generation - first;
        let population = now.pattern.population().to_f64();
        populations.push(population);
        let factors: Vec<f64> = populations.windows(2).rev().take(3).map(|pair| pair[1] / pair[0]).collect();
        if age >= SOONEST_GROWTH
            && age.is_power_of_two()
            && factors.iter().all(|factor| QUADRUPLING.contains(factor))
        {
            return Ok(Identity::QuadraticGrowth { observed: lab.observed() });
        }
        if population > MOST_CELLS
            && factors.first().is_none_or(|&factor| factor < SWELLING)
            && (age >= 4 * SOONEST_GROWTH || populations[0] > MOST_CELLS)
        {
            return Err(Stop::TooLarge);
        }

        // What is still swelling is neither settled nor linear, and is the dearest to watch.
        let is_swelling = factors.first().is_some_and(|&factor| factor >= SWELLING) && population > 10_000.0;
        let watch = (age / 4).clamp(FIRST_STRIDE, LONGEST_WATCH).min(lab.last - now.generation) as usize;
        if !is_swelling && population <= MOST_CELLS {
            match examine(lab, &now, &mut zoo, watch)? {
                Examination::Settled(ash, window) => return conclude(lab, &known, now, &ash, window),
                Examination::Gaining(growth @ (cells, generations))
                    if last_growth == Some(growth) && age >= SOONEST_GROWTH =>
                {
                    return Ok(Identity::LinearGrowth { cells, generations, observed: lab.observed() });
                }
                Examination::Gaining(growth) => last_growth = Some(growth),
                Examination::Unclear => last_growth = None,
            }
        }

        // The last look leaves room for a short window. All are an even way from the start, as the zoo needs.
        let last_age = (lab.last - first).saturating_sub(FIRST_STRIDE.min((lab.last - first) / 2)) & !1;
        let next_age = (2 * age).max(FIRST_STRIDE).min(last_age);
        if next_age <= age {
            lab.run(&now, lab.last)?;
            return Err(Stop::Limit);
        }
        let next = lab.run(&now, first + next_age)?;
        known.push(std::mem::replace(&mut now, next));
    }
}

enum Examination {
    /// With the window that proved it.
    Settled(Ash, usize),
    /// So many cells in so many generations.
    Gaining((u128, u128)),
    Unclear,
}

fn examine(lab: &mut Lab, now: &Universe, zoo: &mut Zoo, watch: usize) -> Result<Examination, Stop> {
    if !cells::are_near(&now.pattern) {
        return Err(Stop::TooLarge);
    }
    let mut find =
        |lab: &mut Lab, window| Ok::<_, Stop>(Ash::find(&mut *lab.load(Engine::Sparse, now)?, zoo, window)?);
    // Chaos has large clusters, whose study is slow. Its population soon gives it away.
    let (mut stepper, mut counts) = (lab.load(Engine::Sparse, now)?, Vec::new());
    let mut tried = 0;
    for length in [watch.min(FIRST_STRIDE as usize), watch] {
        while counts.len() <= length {
            lab.advance(&mut *stepper, now.generation + counts.len() as u128)?;
            counts.push(stepper.population().to_u128().expect("tiles fit in memory") as i128);
        }
        let period = match rhythm(&counts) {
            Some((0, period)) => period,
            Some((gain @ 1.., period)) if length == watch => {
                return Ok(Examination::Gaining((gain as u128, period as u128)));
            }
            None if length < FIRST_STRIDE as usize => 1,
            _ => continue,
        };
        // The population can repeat sooner than the cells do.
        let longest = length.min((MOST_WINDOW_CELLS / counts[0].max(1) as f64) as usize);
        let windows = std::iter::successors(Some(period.max(FIRST_WINDOW).min(longest)), |&window| {
            (window < longest).then(|| longest.min(4 * window))
        });
        for window in windows.filter(|&window| window > tried).collect::<Vec<_>>() {
            tried = window;
            match find(lab, window)? {
                Finding::Settled(ash) => return Ok(Examination::Settled(ash, window)),
                Finding::Converging => return Ok(Examination::Unclear),
                Finding::Restless if (lab.should_stop)() => return Err(Stop::Asked),
                Finding::Restless => {}
            }
        }
    }
    Ok(Examination::Unclear)
}

/// The gain in the shortest period over which `counts` always gain the same, if that is seen at least thrice.
fn rhythm(counts: &[i128]) -> Option<(i128, usize)> {
    (1..=counts.len() / 3).find_map(|period| {
        let gain = counts[period] - counts[0];
        counts
            .iter()
            .zip(&counts[period..])
            .all(|(before, after)| after - before == gain)
            .then_some((gain, period))
    })
}

fn conclude(
    lab: &mut Lab,
    known: &[Universe],
    now: Universe,
    ash: &Ash,
    window: usize,
) -> Result<Identity, Stop> {
    let matches =
        |_: &mut Lab, earlier: &Universe| Ok(earlier.pattern == ash.pattern_at(earlier.generation)?);
    let first_match = lab.first_when(known, now, matches)?;

    // Pieces that pass close by can make a spark that leaves no trace. That shows in the population.
    let (mut settled, mut stepper) = (first_match.generation, lab.load(Engine::Sparse, &first_match)?);
    for generation in first_match.generation..ash.generation {
        if (generation - first_match.generation).is_multiple_of(256) && ash.is_apart_from(generation, window)
        {
            break;
        }
        lab.advance(&mut *stepper, generation)?;
        if stepper.population() != ash.population_at(generation).into() {
            settled = generation + 1;
        }
    }
    let (lifespan, census) = (settled - lab.start.generation, ash.census());
    Ok(match ash.motion() {
        Some((period, [dx, dy])) if lifespan == 0 => {
            Identity::Repeats { period, dx, dy, apgcode: Apgcode::of(&lab.start).ok(), census }
        }
        _ => Identity::Settles { lifespan, final_population: ash.population_at(settled).into(), census },
    })
}

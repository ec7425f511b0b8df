//! Following a pattern that has room to spread for ever: on the plane, or along a strip.
//!
//! At ages that double, the pattern's population is watched for a while. That shows steady growth,
//! or tells how long a window is needed to prove that it has settled ([`super::ash`]). In
//! between, the whole may be seen to come back ([`cycle`]).

use super::ash::{self, Ash, FIRST_WINDOW, Finding, MOST_WINDOW_CELLS, Motion};
use super::cycle::{self, CycleWatch, Leg};
use super::evolution::Evolution;
use super::names::{self, apgcode_of};
use super::objects::Remains;
use super::rhythm::{self, Rhythm};
use super::species_memo::SpeciesMemo;
use super::{Census, Identity, Outcome, cells, emitter};
use crate::engine::Engine;
use crate::model::{Stop, Universe};

/// The age of the second look, and the generations of the shortest watch.
const FIRST_STRIDE: u128 = 64;
const LONGEST_WATCH: u128 = 1 << 20;
/// Before this age, a pattern that will settle can look as if it grows.
const SOONEST_GROWTH: u128 = 4096;
/// What doubling the age does to a population that grows with its square.
const QUADRUPLING: std::ops::Range<f64> = 3.3..4.7;
/// More than doubling the age does to a population that grows linearly.
const FASTER_THAN_LINEAR: f64 = 2.5;

pub(super) enum Fate {
    /// From `generation` on, it is this ash.
    Settles {
        ash: Ash,
        generation: u128,
    },
    /// From `first` on it repeats as a whole, and is too large to take apart.
    Cycles {
        first: Universe,
        motion: Motion,
    },
    Grows(Identity),
}

pub(super) fn identify(evolution: &mut Evolution) -> Result<Outcome, Stop> {
    let mut memo = SpeciesMemo::new(&evolution.start);
    let (ash, generation) = match follow(evolution, &mut memo)? {
        Fate::Settles { ash, generation } => (ash, generation),
        Fate::Cycles { first, motion } => return identity_of_whole(evolution, &first, motion),
        Fate::Grows(identity) => return Ok(identity.into()),
    };
    let lifespan = generation - evolution.start.generation;
    let census = ash::census_of(&ash.pieces);
    let identity = match ash::motion_of(&ash.pieces) {
        Some(Motion {
            period,
            shift: [dx, dy],
        }) if lifespan == 0 => {
            let apgcode = apgcode_of(&evolution.start, evolution.budget)?;
            Identity::Repeats {
                period,
                dx,
                dy,
                apgcode,
                census,
            }
        }
        _ => Identity::Settles {
            lifespan,
            final_population: evolution.live_among(ash.population_at(generation)),
            census,
        },
    };
    let remains = Some(Remains {
        pieces: ash.pieces,
        unknown: Vec::new(),
        generation: ash.generation,
        settled: generation,
    });
    Ok(Outcome { identity, remains })
}

fn identity_of_whole(
    evolution: &mut Evolution,
    first: &Universe,
    motion: Motion,
) -> Result<Outcome, Stop> {
    let census = census_of_whole(first, &motion);
    let Motion { period, shift } = motion;
    let identity = match first.generation - evolution.start.generation {
        0 => Identity::Repeats {
            period,
            dx: shift[0],
            dy: shift[1],
            apgcode: apgcode_of(first, evolution.budget)?,
            census,
        },
        lifespan => Identity::Settles {
            lifespan,
            final_population: first.population(),
            census,
        },
    };
    Ok(identity.into())
}

pub(super) fn census_of_whole(first: &Universe, motion: &Motion) -> Census {
    let name = names::oversized(first.population(), motion.period, motion.shift != [0; 2]);
    Census::from([(name, 1)])
}

pub(super) fn follow(evolution: &mut Evolution, memo: &mut SpeciesMemo) -> Result<Fate, Stop> {
    let first = evolution.start.generation;
    let mut now = evolution.start.clone();
    let mut checkpoints = Vec::new();
    let mut populations = Vec::new();
    let mut last_growth = None;
    let mut cycles = CycleWatch::new(&now);
    let most_cells = evolution.most_cells;
    loop {
        let age = now.generation - first;
        let population = now.pattern.population().to_f64();
        populations.push(population);
        // What the last three doublings of the age did to the population, from the latest.
        let factors: Vec<f64> = populations
            .windows(2)
            .rev()
            .take(3)
            .map(|pair| pair[1] / pair[0])
            .collect();
        let is_quadrupling =
            age.is_power_of_two() && factors.iter().all(|factor| QUADRUPLING.contains(factor));
        let has_outgrown = population > most_cells && factors.len() == 3;
        if is_quadrupling && (age >= SOONEST_GROWTH || has_outgrown) {
            return Ok(Fate::Grows(Identity::QuadraticGrowth {
                observed: evolution.observed(),
            }));
        }
        let is_faster_than_linear = factors
            .first()
            .is_some_and(|&factor| factor >= FASTER_THAN_LINEAR);
        let has_shown_its_trend =
            age >= 4 * SOONEST_GROWTH || age > 0 && populations[0] > most_cells;
        if population > most_cells && !is_faster_than_linear && has_shown_its_trend {
            return Err(Stop::TooLarge);
        }

        // What is large and grows that fast is neither settled nor linear, and is the dearest to
        // watch.
        let is_worth_watching = population
            <= if is_faster_than_linear {
                10_000.0
            } else {
                most_cells
            };
        if is_worth_watching {
            let watch = (age / 4)
                .clamp(FIRST_STRIDE, LONGEST_WATCH)
                .min(evolution.last - now.generation);
            match examine(evolution, &now, memo, watch as usize)? {
                Examination::Settled(ash) => {
                    return settled(ash, evolution, &checkpoints, now);
                }
                Examination::Gaining(growth) => {
                    // A proof holds at any age. Growth that has none must be seen twice.
                    let is_same_again = last_growth.replace(growth) == Some(growth);
                    let is_last_try = is_same_again && age >= SOONEST_GROWTH;
                    let watched = evolution.observed();
                    let identity = match explain(evolution, &now, growth, is_last_try, memo) {
                        // Running out of time or memory only leaves the growth unexplained.
                        Err(stop) if is_last_try && !evolution.is_strict => {
                            stop.into_reason()?;
                            Some(linear_growth(growth, Default::default(), watched))
                        }
                        identity => identity?,
                    };
                    if let Some(identity) = identity {
                        return Ok(Fate::Grows(identity));
                    }
                }
                Examination::Unclear => last_growth = None,
            }
        }

        // The last look leaves room for a short window. Every age is even, as the memo needs.
        let most_generations = evolution.last - first;
        let last_age = (most_generations - FIRST_STRIDE.min(most_generations / 2)) & !1;
        let next_age = (2 * age).max(FIRST_STRIDE).min(last_age);
        let is_last = next_age <= age;
        let target = first + if is_last { most_generations } else { next_age };
        let next = match cycles.run(evolution, &now, target)? {
            Leg::Cycles(motion) => return cycling(motion, evolution, &checkpoints, now, memo),
            Leg::Reached(_) if is_last => return Err(Stop::GenerationLimit),
            Leg::Reached(next) => *next,
        };
        checkpoints.push(std::mem::replace(&mut now, next));
        // Any checkpoint but the start only saves time.
        let later_bytes: u64 = checkpoints[1..]
            .iter()
            .map(|kept| kept.pattern.bytes())
            .sum();
        if !evolution.budget.has_room_for(2 * later_bytes as usize) {
            checkpoints.truncate(1);
        }
    }
}

fn settled(
    ash: Ash,
    evolution: &mut Evolution,
    checkpoints: &[Universe],
    now: Universe,
) -> Result<Fate, Stop> {
    let generation = first_generation_of(&ash, evolution, checkpoints, now)?;
    Ok(Fate::Settles { ash, generation })
}

/// The fate of a pattern that comes back as a whole from `now` on.
fn cycling(
    motion: Motion,
    evolution: &mut Evolution,
    checkpoints: &[Universe],
    now: Universe,
    memo: &mut SpeciesMemo,
) -> Result<Fate, Stop> {
    let population = now.pattern.population().to_f64();
    if population <= evolution.most_cells && cells::can_list(&now.pattern) {
        // The parts of a spaceship can take several periods to meet.
        let periods = if motion.shift == [0; 2] { 1.0 } else { 64.0 };
        let wanted = (motion.period as f64).max(FIRST_WINDOW as f64) * periods;
        let longest = wanted.min(MOST_WINDOW_CELLS / population) as usize;
        let windows = windows(motion.period as usize, longest);
        if let Finding::Settled(ash) = Ash::look_for(&now, windows, true, memo, evolution.budget)? {
            return settled(ash, evolution, checkpoints, now);
        }
    }
    let first = cycle::first_of_cycle(evolution, checkpoints, now, &motion)?;
    Ok(Fate::Cycles { first, motion })
}

enum Examination {
    Settled(Ash),
    Gaining(Rhythm),
    Unclear,
}

/// Watches the population for up to `watch` generations, and looks for ash if it repeats.
///
/// Chaos has large clusters, whose study is slow, but its population soon gives it away.
fn examine(
    evolution: &mut Evolution,
    now: &Universe,
    memo: &mut SpeciesMemo,
    watch: usize,
) -> Result<Examination, Stop> {
    if !cells::can_list(&now.pattern) {
        return Err(Stop::TooLarge);
    }
    evolution
        .budget
        .check_memory(watch * Rhythm::BYTES_FOR_A_GENERATION)?;
    let mut stepper = evolution.budget.load(Engine::Sparse, now)?;
    let mut populations = Vec::new();
    let mut longest_tried = 0;
    for length in [watch.min(FIRST_STRIDE as usize), watch] {
        while populations.len() <= length {
            evolution.advance(&mut *stepper, now.generation + populations.len() as u128)?;
            populations.push(stepper.population().to_f64() as i64);
        }
        let rhythm = Rhythm::of(&populations);
        let period = match rhythm {
            Some(rhythm) if rhythm.rate() == 0.0 => rhythm.period,
            Some(rhythm) if rhythm.rate() > 0.0 && length == watch => {
                return Ok(Examination::Gaining(rhythm));
            }
            // So short a watch may show no rhythm even where there is one.
            None if length < FIRST_STRIDE as usize => 1,
            // Oscillators of many periods may not repeat together for ages.
            None if rhythm::is_level(&populations) => 1,
            _ => continue,
        };
        // The population can repeat sooner than the cells do, so ever longer windows are tried.
        let longest = length.min((MOST_WINDOW_CELLS / populations[0].max(1) as f64) as usize);
        let untried = windows(period, longest).filter(|&window| window > longest_tried);
        match Ash::look_for(now, untried, rhythm.is_some(), memo, evolution.budget)? {
            Finding::Settled(ash) => return Ok(Examination::Settled(ash)),
            // No window will show ash, but a longer watch may yet show growth.
            Finding::Converging => longest_tried = usize::MAX,
            Finding::Active => longest_tried = longest,
        }
    }
    Ok(Examination::Unclear)
}

/// From one that can hold `period`, up to the `longest`.
fn windows(period: usize, longest: usize) -> impl Iterator<Item = usize> {
    let shortest = period.max(FIRST_WINDOW).min(longest);
    let longer = move |&window: &usize| (window < longest).then(|| longest.min(4 * window));
    std::iter::successors((longest > 0).then_some(shortest), longer)
}

/// The verdict on `growth`, if it can be proved, or if this is the last try and it goes on.
fn explain(
    evolution: &mut Evolution,
    now: &Universe,
    growth: Rhythm,
    is_last_try: bool,
    memo: &mut SpeciesMemo,
) -> Result<Option<Identity>, Stop> {
    let proof = match emitter::prove(evolution, now, growth, is_last_try, memo)? {
        None if is_last_try && still_gains(evolution, now, growth)? => Some(Default::default()),
        proof => proof,
    };
    Ok(proof.map(|proof| linear_growth(growth, proof, evolution.observed())))
}

/// Whether `growth` lasts from `now` to the furthest generation that has been run. An attempt at a
/// proof runs further than the population was watched.
fn still_gains(evolution: &mut Evolution, now: &Universe, growth: Rhythm) -> Result<bool, Stop> {
    let period = growth.period as u128;
    let age = now.generation - evolution.start.generation;
    let periods = (evolution.observed() - age) / period;
    let mut gain_in = |generations: u128| {
        let later = evolution.run(now, now.generation + generations)?;
        Ok::<_, Stop>(later.pattern.population().to_f64() - now.pattern.population().to_f64())
    };
    Ok(gain_in(periods * period)? == periods as f64 * gain_in(period)?)
}

fn linear_growth(rhythm: Rhythm, proof: emitter::Proof, observed: u128) -> Identity {
    let (cells, generations) = rhythm.mean_gain();
    let mut emitters = proof.emitters.into_iter();
    Identity::LinearGrowth {
        cells,
        generations,
        is_mean: !rhythm.is_even,
        observed,
        emitter: emitters.next(),
        other_emitters: emitters.collect(),
        census: proof.census,
    }
}

/// The first generation from which the pattern is `ash`, which was found in `now`.
pub(super) fn first_generation_of(
    ash: &Ash,
    evolution: &mut Evolution,
    checkpoints: &[Universe],
    now: Universe,
) -> Result<u128, Stop> {
    let is_ash = |evolution: &mut Evolution, earlier: &Universe| {
        Ok(earlier.pattern == ash.pattern_at(earlier.generation, evolution.budget)?)
    };
    let first_match = evolution.first_when(checkpoints, now, is_ash)?;

    // Pieces that pass close by can make a spark that leaves no trace. That shows in the
    // population.
    let mut settled = first_match.generation;
    let mut stepper = evolution.budget.load(Engine::Sparse, &first_match)?;
    for generation in first_match.generation..ash.generation {
        let is_time_to_check = (generation - first_match.generation).is_multiple_of(256);
        if is_time_to_check && !ash.may_meet_from(generation, evolution.budget)? {
            break;
        }
        evolution.advance(&mut *stepper, generation)?;
        if stepper.population() != ash.population_at(generation).into() {
            settled = generation + 1;
        }
    }
    Ok(settled)
}

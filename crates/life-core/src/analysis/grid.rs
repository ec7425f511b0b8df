//! Identifying a pattern on a bounded grid, where it settles just when its cells start to repeat.
//!
//! A strip is the exception, since spaceships can leave along it for ever.

use super::ash::{self, Motion};
use super::cycle;
use super::evolution::Evolution;
use super::grid_census;
use super::names::{UNKNOWN, apgcode_of};
use super::objects::Remains;
use super::plane::{self, Fate};
use super::recurrence::Recurrence;
use super::species_memo::SpeciesMemo;
use super::torus::Torus;
use super::{Identity, Outcome};
use crate::engine::Engine;
use crate::model::{Error, Stop, Universe};

/// How far to look for a repeat one generation at a time. Spaceships and short limits need that.
const FIRST_LOOKS: u128 = 256;
/// The parts of a spaceship can take several periods to meet: a Cordership's front leaves blocks
/// for its back to clear. So its census looks at this many.
const PERIODS_OF_A_SPACESHIP: u128 = 16;

pub(super) fn identify(evolution: &mut Evolution) -> Result<Outcome, Stop> {
    if let Some(motion) = early_repeat(evolution)? {
        return identity_of_cycle(evolution, &evolution.start.clone(), motion);
    }
    if evolution.start.topology.area().is_none()
        && let Some(outcome) = identify_on_a_strip(evolution)?
    {
        return Ok(outcome);
    }
    let (first, motion) = find_cycle(evolution)?;
    identity_of_cycle(evolution, &first, motion)
}

/// `first` is the first generation that comes back.
fn identity_of_cycle(
    evolution: &mut Evolution,
    first: &Universe,
    motion: Motion,
) -> Result<Outcome, Stop> {
    let lifespan = first.generation - evolution.start.generation;
    let periods = if motion.shift == [0; 2] {
        1
    } else {
        PERIODS_OF_A_SPACESHIP
    };
    let seen = &against_its_background(first)?;
    let remains = grid_census::take(
        seen,
        motion.period.saturating_mul(periods),
        evolution.budget,
    )?;
    let fleet = match lifespan {
        0 => motion_of_fleet(evolution, seen, &remains, motion.period)?,
        _ => None,
    };
    let Motion {
        period,
        shift: [dx, dy],
    } = fleet.unwrap_or(motion);
    let (census, remains) = (remains.census(), Some(remains));
    if lifespan > 0 {
        let identity = Identity::Settles {
            lifespan,
            final_population: first.population(),
            census,
        };
        return Ok(Outcome { identity, remains });
    }
    // The code tells what the cells do on the plane, so it must agree with what they do here.
    let prefix = match period {
        _ if [dx, dy] != [0; 2] => format!("xq{period}_"),
        1 => "xs".into(),
        _ => format!("xp{period}_"),
    };
    let code = if census.contains_key(UNKNOWN) {
        None
    } else {
        let whole = Universe {
            pattern: Torus::of(first.topology).unwrapped(&seen.pattern, evolution.budget)?,
            ..seen.clone()
        };
        apgcode_of(&whole, evolution.budget)?
    };
    let apgcode = code.filter(|code| code.to_string().starts_with(&prefix));
    let identity = Identity::Repeats {
        period,
        dx,
        dy,
        apgcode,
        census,
    };
    Ok(Outcome { identity, remains })
}

/// The same true cells, with the commoner state as empty space. Where that flashes and the edges
/// are joined, only the generation's number tells which state it is, and nothing depends on that.
fn against_its_background(now: &Universe) -> Result<Universe, Error> {
    let half = now
        .topology
        .area()
        .map_or(0, |grid| grid.width() * grid.height() / 2);
    let has_a_choice = now.rule.alternates() && now.topology.is_closed();
    if !has_a_choice || now.pattern.population() <= half.into() {
        return Ok(now.clone());
    }
    let other_parity = Universe {
        generation: now.generation ^ 1,
        ..now.clone()
    };
    other_parity.with_true_pattern(now.true_pattern())
}

/// The motion of spaceships that keep pace on a torus, and take less than `period` to repeat. They
/// may be too slow for [`early_repeat`], or leave it no empty row to cut the torus along.
fn motion_of_fleet(
    evolution: &mut Evolution,
    first: &Universe,
    remains: &Remains,
    period: u128,
) -> Result<Option<Motion>, Stop> {
    let torus = Torus::of(first.topology);
    let motion = ash::motion_of(&remains.pieces).filter(|own| own.period < period);
    let Some(motion) = motion.filter(|_| torus.wraps() && remains.unknown.is_empty()) else {
        return Ok(None);
    };
    let [dx, dy] = motion.shift;
    let later = evolution.run(first, first.generation + motion.period)?;
    let has_flown = later.pattern == torus.wrapped(&first.pattern.translated(dx, dy)?)?;
    Ok(has_flown.then_some(motion))
}

fn early_repeat(evolution: &mut Evolution) -> Result<Option<Motion>, Stop> {
    let start = evolution.start.clone();
    let mut first = Recurrence::of(start.clone());
    let mut stepper = evolution.budget.load(Engine::Auto, &start)?;
    for period in 1..=FIRST_LOOKS.min(evolution.last - start.generation) {
        evolution.advance(&mut *stepper, start.generation + period)?;
        if let Some(shift) = first.shift_to(&*stepper, evolution.budget)? {
            return Ok(Some(Motion { period, shift }));
        }
    }
    Ok(None)
}

/// Looks for ash as on the plane. With none, the cells may still be found to repeat with a very
/// long period.
fn identify_on_a_strip(evolution: &mut Evolution) -> Result<Option<Outcome>, Stop> {
    let mut memo = SpeciesMemo::new(&evolution.start);
    let (ash, generation) = match plane::follow(evolution, &mut memo) {
        Ok(Fate::Settles { ash, generation }) => (ash, generation),
        // Growth that is seen before the pattern has filled the strip's width need not last.
        Ok(Fate::Grows(_) | Fate::Cycles { .. }) | Err(Stop::GenerationLimit | Stop::TooLarge) => {
            return Ok(None);
        }
        Err(stop) => return Err(stop),
    };
    let mut universe_at = |generation| {
        let pattern = ash.pattern_at(generation, evolution.budget)?;
        Ok::<_, Stop>(Universe {
            pattern,
            generation,
            ..evolution.start.clone()
        })
    };
    if let Some(motion) = ash::motion_of(&ash.pieces) {
        let first = universe_at(generation)?;
        return identity_of_cycle(evolution, &first, motion).map(Some);
    }
    let parted = universe_at(ash.generation)?;
    let longest_period = ash
        .pieces
        .iter()
        .map(|piece| piece.species.period())
        .max()
        .unwrap_or(1);
    let window = PERIODS_OF_A_SPACESHIP * longest_period as u128;
    let mut remains = grid_census::take(&parted, window, evolution.budget)?;
    remains.settled = generation;
    let identity = Identity::Settles {
        lifespan: generation - evolution.start.generation,
        final_population: evolution.live_among(ash.population_at(generation)),
        census: remains.census(),
    };
    Ok(Some(Outcome {
        identity,
        remains: Some(remains),
    }))
}

/// The first generation of the cycle, and its shortest period.
fn find_cycle(evolution: &mut Evolution) -> Result<(Universe, Motion), Stop> {
    let mut stepper = evolution.budget.load(Engine::Auto, &evolution.start)?;
    let mut period = loop {
        if let Some(multiple) = stepper.period() {
            break multiple;
        }
        if stepper.generation() == evolution.last {
            return Err(Stop::GenerationLimit);
        }
        // Near targets keep the engine from skipping to the limit.
        let target = evolution.last.min(2 * stepper.generation() + FIRST_LOOKS);
        evolution.step_slice(&mut *stepper, target)?;
    };
    let in_cycle = evolution.universe_in(&*stepper);
    drop(stepper);

    let recurs = |evolution: &mut Evolution, from: &Universe, period| {
        Ok::<_, Stop>(evolution.run(from, from.generation + period)?.pattern == from.pattern)
    };
    for prime in prime_factors(period) {
        if evolution
            .start
            .rule
            .restores_background_after(period / prime)
            && recurs(evolution, &in_cycle, period / prime)?
        {
            period /= prime;
        }
    }
    let checkpoints = [evolution.start.clone()];
    let motion = Motion {
        period,
        shift: [0; 2],
    };
    let first = cycle::first_of_cycle(evolution, &checkpoints, in_cycle, &motion)?;
    Ok((first, motion))
}

/// Each as often as it divides.
fn prime_factors(mut number: u128) -> Vec<u128> {
    let mut factors = Vec::new();
    let mut candidate = 2;
    while number > 1 {
        if number.is_multiple_of(candidate) {
            factors.push(candidate);
            number /= candidate;
        } else {
            candidate = if candidate * candidate > number {
                number
            } else {
                candidate + 1
            };
        }
    }
    factors
}

//! The periods and moves that are worth trying for a machine.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};

use crate::analysis::ash::{FIRST_WINDOW, MOST_CELLS};
use crate::analysis::cells::{self, Cell, Point};
use crate::analysis::envelope::Envelope;
use crate::analysis::species_memo::SpeciesMemo;
use crate::engine::{Budget, Engine};
use crate::model::{Rule, Stop, Universe};

/// A machine can have the same population in this many parts of its period.
const MOST_PARTS: usize = 8;
const MOST_SHIFTS: usize = 4;
/// A shape with more pairs of copies than this says little about where the machine has gone.
const MOST_PAIRS: usize = 16;

/// From the shortest. The population's `rhythm` may be longer than the machine's period, since it
/// has that of the output too.
pub(super) fn periods(rhythm: usize) -> BTreeSet<usize> {
    let divisors = (1..=rhythm).filter(|&divisor| rhythm.is_multiple_of(divisor));
    divisors
        .flat_map(|divisor| (1..=MOST_PARTS).map(move |parts| parts * divisor))
        .collect()
}

/// No move, and then those that most cells of the rarer shapes have made in a `period`.
pub(super) fn shifts(
    before: &[Vec<Cell>],
    after: &[Vec<Cell>],
    period: usize,
    rule: &Rule,
) -> Vec<Point> {
    let furthest = period as i64 * i64::from(rule.range());
    let mut places = HashMap::<Vec<Cell>, [Vec<Point>; 2]>::new();
    for (when, clusters) in [before, after].into_iter().enumerate() {
        for cluster in clusters {
            let shape = cluster
                .iter()
                .map(|&cell| cell - cluster[0].place)
                .collect();
            places.entry(shape).or_default()[when].push(cluster[0].place);
        }
    }
    let mut votes = BTreeMap::<Point, usize>::new();
    for (shape, [before, after]) in places {
        if before.len() * after.len() > MOST_PAIRS {
            continue;
        }
        for shift in before
            .iter()
            .flat_map(|&from| after.iter().map(move |&to| to - from))
        {
            let distance = shift.x.abs().max(shift.y.abs());
            if (1..=furthest).contains(&distance) && rule.allows_shift(shift.wide().into()) {
                *votes.entry(shift).or_default() += shape.len();
            }
        }
    }
    let mut ranked: Vec<(Point, usize)> = votes.into_iter().collect();
    ranked.sort_by_key(|&(_, cells)| Reverse(cells));
    let likeliest = ranked.into_iter().take(MOST_SHIFTS).map(|(shift, _)| shift);
    [Point::ZERO].into_iter().chain(likeliest).collect()
}

/// The cells that are not part of any common object, and so are likely to be the machine's.
pub(super) fn busy_cells(
    now: &Universe,
    memo: &mut SpeciesMemo,
    budget: &mut Budget,
) -> Result<HashSet<Cell>, Stop> {
    let mut busy: Option<HashSet<Cell>> = None;
    for window in [FIRST_WINDOW, 8 * FIRST_WINDOW] {
        let is_busy = |cell: &Cell| busy.as_ref().is_none_or(|busy| busy.contains(cell));
        let mut still_busy = HashSet::new();
        for cluster in clusters_of(now, window, budget)? {
            if cluster.iter().any(is_busy)
                && memo.piece_of(cluster.clone(), window, budget)?.is_none()
            {
                still_busy.extend(cluster.into_iter().filter(is_busy));
            }
        }
        busy = Some(still_busy);
    }
    Ok(busy.unwrap_or_default())
}

/// The first debris may be busy too, so it is not asked of all. Machines that move may go off in
/// several directions, and are then found one at a time.
pub(super) fn enough_come_back(busy: &HashSet<Cell>, shift: Point, later: &HashSet<Cell>) -> bool {
    let share = if shift == Point::ZERO { 0.75 } else { 0.16 };
    let back = busy.iter().filter(|&&cell| later.contains(&(cell + shift)));
    back.count() as f64 >= share * busy.len() as f64
}

/// The clusters that share no neighbour now, or within `window` generations.
pub(super) fn clusters_of(
    universe: &Universe,
    window: usize,
    budget: &mut Budget,
) -> Result<Vec<Vec<Cell>>, Stop> {
    let pattern = &universe.pattern;
    if pattern.population().to_f64() > MOST_CELLS || !cells::can_list(pattern) {
        return Err(Stop::TooLarge);
    }
    let envelope = match window {
        0 => Envelope::of(cells::of_pattern(pattern, budget)?, universe.generation),
        _ => Envelope::trace(&mut *budget.load(Engine::Sparse, universe)?, window, budget)?,
    };
    envelope.clusters(universe, budget)
}

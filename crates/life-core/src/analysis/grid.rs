//! Identifying a pattern on a bounded grid, where it settles just when its cells start to repeat.

use hashbrown::HashSet;

use super::ash::{self, Ash, Piece};
use super::cells::{self, Cell, Groups};
use super::plane::{FIRST_WINDOW, MOST_CELLS, MOST_WINDOW_CELLS};
use super::species::Zoo;
use super::{Census, Identity, Lab, Stop};
use crate::topology::Edges;
use crate::{Apgcode, Engine, Rect, Topology, Universe};

const UNKNOWN: &str = "zz_UNKNOWN";
const LONGEST_WINDOW: u128 = 1024;
/// How far to look for a repeat one generation at a time. Spaceships and short limits need that.
const FIRST_LOOKS: u128 = 256;

pub(super) fn identify(lab: &mut Lab) -> Result<Identity, Stop> {
    let (period, [dx, dy], first) = match early_repeat(lab)? {
        Some((period, shift)) => (period, shift, lab.start.clone()),
        None => {
            let (period, first) = cycle(lab)?;
            (period, [0; 2], first)
        }
    };
    let (lifespan, census) = (first.generation - lab.start.generation, census(lab, &first, period)?);
    if lifespan > 0 {
        return Ok(Identity::Settles { lifespan, final_population: first.pattern.population(), census });
    }
    // The code tells what the cells do on the plane, so it must agree with what they do here.
    let prefix = match period {
        _ if [dx, dy] != [0; 2] => format!("xq{period}_"),
        1 => "xs".into(),
        _ => format!("xp{period}_"),
    };
    let code = (!census.contains_key(UNKNOWN)).then(|| Apgcode::of(&first).ok()).flatten();
    Ok(Identity::Repeats {
        period,
        dx,
        dy,
        apgcode: code.filter(|code| code.to_string().starts_with(&prefix)),
        census,
    })
}

/// A torus looks the same from everywhere, so there a pattern that comes back in another place is a spaceship.
fn early_repeat(lab: &mut Lab) -> Result<Option<(u128, [i128; 2])>, Stop> {
    let (start, mut stepper) = (lab.start.clone(), lab.load(Engine::Auto, &lab.start)?);
    let (first, population) = (start.pattern.bounds().expect("it has cells"), start.pattern.population());
    for period in 1..=FIRST_LOOKS.min(lab.last - start.generation) {
        lab.advance(&mut *stepper, start.generation + period)?;
        if stepper.population() == population && lab.start.rule.is_in_time(period) {
            let shift @ [dx, dy] =
                stepper.bounds().map_or([0; 2], |cells| [cells.x() - first.x(), cells.y() - first.y()]);
            let may_move = start.topology.edges() == Edges::PLAIN_TORUS;
            if (may_move || shift == [0; 2]) && start.pattern.translated(dx, dy)? == stepper.pattern() {
                return Ok(Some((period, shift)));
            }
        }
    }
    Ok(None)
}

/// The shortest period of the cycle, and its first generation.
fn cycle(lab: &mut Lab) -> Result<(u128, Universe), Stop> {
    let mut stepper = lab.load(Engine::Auto, &lab.start)?;
    let mut period = loop {
        match stepper.period() {
            Some(period) => break period,
            None if stepper.generation() == lab.last => return Err(Stop::Limit),
            None => {
                // Short spells keep the engine from skipping to the limit.
                let target = lab.last.min(2 * stepper.generation() + FIRST_LOOKS);
                lab.work(&mut *stepper, target)?;
            }
        }
    };
    let inside = lab.universe_in(&*stepper);
    let recurs = |lab: &mut Lab, from: &Universe, period| {
        Ok::<_, Stop>(lab.run(from, from.generation + period)?.pattern == from.pattern)
    };
    for prime in prime_factors(period) {
        if lab.start.rule.is_in_time(period / prime) && recurs(lab, &inside, period / prime)? {
            period /= prime;
        }
    }
    let known = [lab.start.clone()];
    let first = lab.first_when(&known, inside, |lab, from| recurs(lab, from, period))?;
    Ok((period, first))
}

/// Each as often as it divides.
fn prime_factors(mut number: u128) -> Vec<u128> {
    let (mut factors, mut candidate) = (Vec::new(), 2);
    while number > 1 {
        if number.is_multiple_of(candidate) {
            factors.push(candidate);
            number /= candidate;
        } else {
            candidate = if candidate * candidate > number { number } else { candidate + 1 };
        }
    }
    factors
}

/// The clusters of a generation of the cycle, as the objects that they would be on the plane.
fn census(lab: &mut Lab, now: &Universe, period: u128) -> Result<Census, Stop> {
    let population = now.pattern.population().to_f64();
    if population > MOST_CELLS || !cells::are_near(&now.pattern) {
        return Err(Stop::TooLarge);
    }
    let longest = (period.clamp(FIRST_WINDOW as u128, LONGEST_WINDOW) as f64)
        .min(MOST_WINDOW_CELLS / population) as usize;
    let (mut zoo, mut window) = (Zoo::new(&now.rule, now.generation), FIRST_WINDOW);
    // A longer window finds slower objects, but lets the trails of spaceships join what they pass.
    let mut best: Option<(usize, Census)> = None;
    loop {
        let [cells, all] = ash::envelope(&mut *lab.load(Engine::Auto, now)?, window)?;
        let (mut pieces, mut unknown_cells, mut unknown) = (Vec::new(), 0, 0);
        for cluster in ash::clusters(&cells, &all, groups_across_edges(&all, now.topology)) {
            let size = cluster.len();
            let piece = Piece::of(unwrapped(cluster, now.topology), &mut zoo, window);
            match piece.filter(|piece| is_free_of_edges(piece, now.topology)) {
                Some(piece) => pieces.push(piece),
                None => (unknown_cells, unknown) = (unknown_cells + size, unknown + 1),
            }
        }
        let mut census = Ash { generation: now.generation, pieces }.census();
        census.extend((unknown > 0).then(|| (UNKNOWN.into(), unknown)));
        let (fewest, census) =
            best.take().filter(|(fewest, _)| *fewest <= unknown_cells).unwrap_or((unknown_cells, census));
        if fewest == 0 || window >= longest || (lab.should_stop)() {
            return Ok(census);
        }
        (best, window) = (Some((fewest, census)), longest.min(2 * window));
    }
}

fn groups_across_edges(all: &[Cell], topology: Topology) -> Groups {
    let (mut groups, inner) = (Groups::of_nearby(all), topology.extent().inset(2));
    let around = |[x, y]: [i128; 2]| {
        (0..9).filter_map(move |index| topology.seen_at([x + index % 3 - 1, y + index / 3 - 1]))
    };
    for (index, (x, y)) in all
        .iter()
        .map(|cell| cell.wide())
        .enumerate()
        .filter(|&(_, (x, y))| !inner.contains(Rect::square(x, y, 1)))
    {
        let near: HashSet<_> = around([x, y]).flat_map(around).collect();
        let others =
            near.into_iter().filter_map(|[x, y]| all.binary_search(&Cell { x: x as i64, y: y as i64 }).ok());
        others.for_each(|other| groups.join(index, other));
    }
    groups
}

/// On a torus, moves the cells so that the widest gap each way lies outside them.
fn unwrapped(mut cells: Vec<Cell>, topology: Topology) -> Vec<Cell> {
    type Axis = fn(&mut Cell) -> &mut i64;
    let axes: [(Axis, _); 2] =
        [(|cell| &mut cell.x, topology.width()), (|cell| &mut cell.y, topology.height())];
    for (axis, side) in axes {
        let Some(side) = side.map(i64::from).filter(|_| topology.edges() == Edges::PLAIN_TORUS) else {
            continue;
        };
        let mut places: Vec<i64> = cells.iter_mut().map(|cell| *axis(cell)).collect();
        places.sort_unstable();
        places.push(places[0] + side);
        let first = places.windows(2).max_by_key(|pair| pair[1] - pair[0]).map_or(0, |pair| pair[1]);
        cells.iter_mut().map(axis).for_each(|at| *at = (*at - first).rem_euclid(side));
    }
    cells.sort_unstable();
    cells
}

/// Whether a piece does on the grid what it does on the plane.
fn is_free_of_edges(Piece { species, origin }: &Piece, topology: Topology) -> bool {
    let cells = species.phases.iter().flatten().map(|cell| cell.plus(*origin, 1).wide());
    let area =
        cells.map(|(x, y)| Rect::square(x, y, 1)).reduce(|all, cell| all.union(cell)).expect("it has cells");
    let grid = topology.extent();
    match topology.edges() {
        Edges::PLAIN_TORUS => area.width() + 2 <= grid.width() && area.height() + 2 <= grid.height(),
        Edges::Dead => grid.contains(area),
        _ => grid.inset(1).contains(area),
    }
}

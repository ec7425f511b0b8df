//! Counting the clusters on a bounded grid as the objects that they would be on the plane.

use super::ash::{FIRST_WINDOW, MOST_CELLS, MOST_WINDOW_CELLS};
use super::cells::{self, Cell};
use super::envelope::Envelope;
use super::objects::Remains;
use super::species::{Piece, SpeciesMemo};
use crate::budget::{Budget, Stop};
use crate::topology::Edges;
use crate::{Engine, Rect, Topology, Universe};

/// Catagolue's name for what it cannot name. Here it is a cluster that needs the edges of its grid.
pub(super) const UNKNOWN: &str = "zz_UNKNOWN";
const LONGEST_WINDOW: u128 = 1024;

struct Attempt {
    remains: Remains,
    unknown_cells: usize,
}

/// The objects of a generation, which have periods of up to `period`.
pub(super) fn take(now: &Universe, period: u128, budget: &mut Budget) -> Result<Remains, Stop> {
    let population = now.pattern.population().to_f64();
    if population > MOST_CELLS || !cells::can_list(&now.pattern) {
        return Err(Stop::TooLarge);
    }
    let wanted = period.clamp(FIRST_WINDOW as u128, LONGEST_WINDOW) as usize;
    let longest = wanted.min((MOST_WINDOW_CELLS / population) as usize);
    let mut memo = SpeciesMemo::new(&Universe {
        topology: Topology::default(),
        ..now.clone()
    });

    // A longer window finds slower objects, but lets the trails of spaceships join what they pass.
    let mut window = FIRST_WINDOW;
    let mut best = attempt(now, window, &mut memo, budget)?;
    while best.unknown_cells > 0 && window < longest {
        window = longest.min(2 * window);
        let next = attempt(now, window, &mut memo, budget)?;
        if next.unknown_cells < best.unknown_cells {
            best = next;
        }
    }
    Ok(best.remains)
}

fn attempt(
    now: &Universe,
    window: usize,
    memo: &mut SpeciesMemo,
    budget: &mut Budget,
) -> Result<Attempt, Stop> {
    let envelope = Envelope::trace(&mut *budget.load(Engine::Auto, now)?, window, budget)?;
    memo.make_room(budget);
    let mut remains = Remains {
        generation: now.generation,
        settled: now.generation,
        ..Remains::default()
    };
    let mut unknown_cells = 0;
    for cluster in envelope.clusters(now.topology, budget)? {
        let size = cluster.len();
        let cluster = unwrapped(cluster, now.topology, budget)?;
        let corner = Cell::corner_of(cluster.iter().copied());
        match memo.piece_of(cluster, window, budget)? {
            Some(piece) if is_free_of_edges(&piece, now.topology) => remains.pieces.push(piece),
            _ => {
                remains.unknown.push(corner);
                unknown_cells += size;
            }
        }
    }
    Ok(Attempt {
        remains,
        unknown_cells,
    })
}

/// On a torus, moves the cells so that the widest gap each way lies outside them.
fn unwrapped(
    mut cells: Vec<Cell>,
    topology: Topology,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Stop> {
    if !topology.is_plain_torus() {
        return Ok(cells);
    }
    type Coordinate = fn(&mut Cell) -> &mut i64;
    let axes: [(Coordinate, _); 2] = [
        (|cell| &mut cell.x, topology.width()),
        (|cell| &mut cell.y, topology.height()),
    ];
    for (coordinate, side) in axes {
        let Some(side) = side.map(i64::from) else {
            continue;
        };
        let mut places: Vec<i64> = cells.iter_mut().map(|cell| *coordinate(cell)).collect();
        budget.sort(&mut places)?;
        places.push(places[0] + side);
        let after_gap = places
            .windows(2)
            .max_by_key(|pair| pair[1] - pair[0])
            .map_or(0, |pair| pair[1]);
        cells
            .iter_mut()
            .map(coordinate)
            .for_each(|at| *at = after_gap + (*at - after_gap).rem_euclid(side));
    }
    budget.sort(&mut cells)?;
    Ok(cells)
}

/// Whether a piece does on the grid what it does on the plane.
fn is_free_of_edges(Piece { species, origin }: &Piece, topology: Topology) -> bool {
    let cells = species
        .phases
        .iter()
        .flatten()
        .map(|&cell| (cell + *origin).wide());
    let area = cells
        .map(|(x, y)| Rect::square(x, y, 1))
        .reduce(|all, cell| all.union(cell))
        .expect("it has cells");
    let grid = topology.extent();
    match topology.edges() {
        Edges::PLAIN_TORUS => {
            area.width() + 2 <= grid.width() && area.height() + 2 <= grid.height()
        }
        Edges::Dead => grid.contains(area),
        _ => grid.inset(1).contains(area),
    }
}

//! Counting the clusters on a bounded grid as the objects that they would be on the plane.

use super::ash::{FIRST_WINDOW, MOST_CELLS, MOST_WINDOW_CELLS};
use super::cells::{self, Cell, Point};
use super::envelope::Envelope;
use super::evolution::origin_on_the_plane;
use super::objects::Remains;
use super::species::Piece;
use super::species_memo::SpeciesMemo;
use super::torus::{self, Torus};
use crate::engine::{Budget, Engine};
use crate::model::topology::Edges;
use crate::model::{Rect, Stop, Topology, Universe};

const LONGEST_WINDOW: u128 = 4096;

struct Attempt {
    remains: Remains,
    unknown_cells: usize,
}

/// The objects of a generation, each of which shows all that it does within `generations`.
pub(super) fn take(
    now: &Universe,
    generations: u128,
    budget: &mut Budget,
) -> Result<Remains, Stop> {
    let population = now.pattern.population().to_f64();
    if !cells::can_list(&now.pattern) {
        return Err(Stop::TooLarge);
    }
    if population > MOST_CELLS || now.rule.fills_empty_grids() {
        let cells = now.pattern.bounds().unwrap_or(now.topology.extent());
        return Ok(Remains {
            unknown: vec![Point::narrowed(cells.x(), cells.y())],
            ..Remains::default()
        });
    }
    let wanted = generations.clamp(FIRST_WINDOW as u128, LONGEST_WINDOW) as usize;
    let longest = wanted.min((MOST_WINDOW_CELLS / population) as usize);
    let mut memo = SpeciesMemo::new(&Universe {
        topology: Topology::default(),
        ..now.clone()
    });

    // A longer window finds slower objects, but lets the trails of spaceships join what they pass.
    let mut window = FIRST_WINDOW;
    let mut best = attempt(now, 0, window, &mut memo, budget)?;
    while best.unknown_cells > 0 && window < longest {
        window = longest.min(2 * window);
        let next = attempt(now, 0, window, &mut memo, budget)?;
        if next.unknown_cells < best.unknown_cells {
            best = next;
        }
        // The sparks that die behind a spaceship are joined to it only by its past. What stays
        // unknown could not be traced back to its place, so this counts only if it names everything.
        if best.unknown_cells > 0 {
            let even_half = window / 4 * 2;
            let later = attempt(now, even_half, window, &mut memo, budget)?;
            if later.unknown_cells == 0 {
                best = later;
            }
        }
    }
    Ok(best.remains)
}

/// Looks at the clusters that come `lead` generations into the window.
fn attempt(
    now: &Universe,
    lead: usize,
    window: usize,
    memo: &mut SpeciesMemo,
    budget: &mut Budget,
) -> Result<Attempt, Stop> {
    let envelope =
        Envelope::trace_around(&mut *budget.load(Engine::Auto, now)?, lead, window, budget)?;
    memo.make_room(budget);
    let mut remains = Remains {
        generation: envelope.generation,
        settled: now.generation,
        ..Remains::default()
    };
    let mut unknown_cells = 0;
    let [x, y] = origin_on_the_plane(now, [0; 2]);
    let origin = Point::narrowed(x, y);
    for cluster in envelope.clusters(now, budget)? {
        let size = cluster.len();
        let cluster = unwrapped(cluster, Torus::of(now.topology), budget)?;
        let corner = Point::corner_of(cluster.iter().copied());
        let on_the_plane = cluster.into_iter().map(|cell| cell - origin).collect();
        let mut piece = memo.piece_of(on_the_plane, window, budget)?;
        if let Some(piece) = &mut piece {
            piece.origin = piece.origin + origin;
        }
        match piece {
            Some(piece) if is_free_of_edges(&piece, now) => remains.pieces.push(piece),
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

/// A cluster in one piece, wherever the seams of a torus cut it.
fn unwrapped(cluster: Vec<Cell>, torus: Torus, budget: &mut Budget) -> Result<Vec<Cell>, Stop> {
    if torus.is_small(box_around(cluster.iter().copied())) {
        return Ok(cluster);
    }
    let whole = torus.unwrapped(&cells::pattern_of(cluster.into_iter(), budget)?, budget)?;
    cells::of_pattern(&whole, budget)
}

/// Whether a piece does on the grid what it does on the plane.
fn is_free_of_edges(Piece { species, origin }: &Piece, setting: &Universe) -> bool {
    let topology = setting.topology;
    let gap = i128::from(cells::touching_distance(&setting.rule));
    let grid = topology.extent();
    species.phases.iter().all(|phase| {
        let area = box_around(phase.iter().map(|&cell| cell + *origin));
        match topology.edges() {
            Edges::Torus { .. } => (0..2).all(|axis| {
                let [low, high] = torus::span(area, axis);
                let side = Torus::of(topology).side(axis);
                side.is_none_or(|side| high - low + gap <= side)
            }),
            Edges::Dead => grid.contains(area),
            _ => grid.inset(1).contains(area),
        }
    })
}

fn box_around(cells: impl Iterator<Item = Cell>) -> Rect {
    let squares = cells
        .map(|cell| cell.place.wide())
        .map(|(x, y)| Rect::square(x, y, 1));
    squares
        .reduce(|all, cell| all.union(cell))
        .expect("there are cells")
}

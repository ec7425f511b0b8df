//! Listing the objects of a census, each in its place.

use std::sync::Arc;

use hashbrown::HashMap;

use super::cells::{Point, pattern_of};
use super::evolution::origin_of;
use super::names::UNKNOWN;
use super::species::Piece;
use super::species_memo::SpeciesMemo;
use super::torus::Torus;
use super::{Census, ash};
use crate::engine::Budget;
use crate::model::{Pattern, Stop, Topology, Universe};

/// One of the objects that a [`Census`] counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// What it is counted under.
    pub apgcode: String,
    /// The first column of its box.
    pub x: i128,
    /// The first row of its box.
    pub y: i128,
    /// Its own period, unless it needs the edges of its grid.
    pub period: Option<u128>,
    /// The move to the right in one period, or 0 if it has none.
    pub dx: i128,
    /// The same, down.
    pub dy: i128,
    /// Its cells, if they [were asked for](super::Inquiry::patterns) and it has a period.
    pub pattern: Option<Pattern>,
}

/// What a pattern ends as.
#[derive(Default)]
pub(super) struct Remains {
    pub pieces: Vec<Piece>,
    /// The corner of each cluster that needs the edges of its grid.
    pub unknown: Vec<Point>,
    /// The generation in which each piece is in its first phase, and the one in which the pattern
    /// has just settled.
    pub generation: u128,
    pub settled: u128,
}

impl Remains {
    pub fn census(&self) -> Census {
        let mut census = ash::census_of(&self.pieces);
        if !self.unknown.is_empty() {
            *census.entry(UNKNOWN.into()).or_default() += self.unknown.len() as u64;
        }
        census
    }
}

/// `remains` are those of `universe`.
pub(super) fn list(
    remains: &Remains,
    universe: &Universe,
    wants_patterns: bool,
    budget: &mut Budget,
) -> Result<Vec<Object>, Stop> {
    let mut memo = SpeciesMemo::new(&Universe {
        topology: Topology::default(),
        generation: remains.generation,
        ..universe.clone()
    });
    let time = remains.settled as i64 - remains.generation as i64;
    let unknown = |corner: Point| {
        let [x, y] = place_in(universe, corner);
        Object {
            apgcode: UNKNOWN.into(),
            x,
            y,
            period: None,
            dx: 0,
            dy: 0,
            pattern: None,
        }
    };
    let mut objects: Vec<Object> = remains.unknown.iter().copied().map(unknown).collect();
    let mut bytes = 0;
    let mut parts_of = HashMap::new();
    for Piece { species, origin } in &remains.pieces {
        let key = Arc::as_ptr(species);
        if !parts_of.contains_key(&key) {
            parts_of.insert(key, memo.parts_of(species, budget)?);
        }
        for (part, apgcode) in parts_of[&key].iter().zip(&species.objects) {
            let cells = part.species.cells_at(time);
            budget.spend(cells.len())?;
            let corner = Point::corner_of(cells);
            let [x, y] = place_in(universe, *origin + part.origin + corner);
            let mut pattern = None;
            if wants_patterns {
                let from_corner = part.species.cells_at(time).map(|cell| cell - corner);
                let placed = pattern_of(from_corner, budget)?.translated(x, y)?;
                bytes += placed.bytes() as usize;
                pattern = Some(placed);
            }
            let (dx, dy) = part.species.shift.wide();
            objects.push(Object {
                apgcode: apgcode.clone(),
                x,
                y,
                period: Some(part.species.period() as u128),
                dx,
                dy,
                pattern,
            });
            bytes += 2 * size_of::<Object>() + apgcode.len();
            budget.check_memory(bytes)?;
        }
    }
    objects.sort_unstable_by_key(|object| (object.y, object.x));
    Ok(objects)
}

/// Where a cell of the analysis is in the pattern as it was given.
fn place_in(universe: &Universe, cell: Point) -> [i128; 2] {
    let [left, top] = origin_of(universe);
    let place = [left + i128::from(cell.x), top + i128::from(cell.y)];
    Torus::of(universe.topology).wrapped_place(place)
}

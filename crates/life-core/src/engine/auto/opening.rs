//! What can be told from a universe before it has run: which engine to start with, and what the
//! baseline would cost.

use super::referee::{Forecast, Role};
use crate::engine::sparse::CHUNK_LEVEL;
use crate::kernel::Ageing;
use crate::model::Universe;
use crate::model::rule::Mechanism;

/// Below this many leaves on the plane, or on a grid, the baseline is too quick for its size to
/// matter.
const SMALL_PATTERN: f64 = 4096.0;
const SMALL_GRID: f64 = 64.0;
/// With this many times fewer leaves to store, the challenger is likely to win.
const FAR_FEWER: f64 = 8.0;
/// Hardly two leaves of a soup or its ash are alike. In the largest machines that people have
/// built, a third or more are copies.
const MOST_DISTINCT_IN_A_MACHINE: f64 = 0.8;
/// A machine is thin lines in empty space, and has fewer cells than this in an average leaf.
const MOST_CELLS_IN_A_THIN_LEAF: f64 = 64.0;

/// A small one is denser, but still has far fewer than random cells have.
const MOST_CELLS_IN_A_BUILT_LEAF: f64 = 160.0;
/// With more of the sparse engine's chunks than this, which take megabytes, it matters if they are
/// mostly empty.
const MANY_CHUNKS: f64 = 256.0;
const MOST_LEAVES_IN_A_SCATTERED_CHUNK: f64 = 8.0;
/// The seconds that it takes to get the memory for one plane of a chunk.
const LOADING_A_CHUNK: f64 = 2e-5;

/// The measures of a universe that the guesses rest on.
pub(super) struct Survey<'a> {
    universe: &'a Universe,
    /// The 32×32 squares that the baseline stores.
    leaves: f64,
    /// The chunks that have cells, on the plane.
    chunks: f64,
    is_giant_machine: bool,
}

impl<'a> Survey<'a> {
    pub fn of(universe: &'a Universe) -> Self {
        let (pattern, area) = (&universe.pattern, universe.topology.area());
        let leaves = match area {
            Some(area) => (area.width().div_ceil(32) * area.height().div_ceil(32)) as f64,
            None => pattern.leaf_count().to_f64(),
        };
        let may_have_many_chunks = area.is_none() && leaves > MANY_CHUNKS;
        let chunks = may_have_many_chunks.then(|| pattern.square_count(CHUNK_LEVEL).to_f64());
        let is_giant_machine = area.is_none()
            && leaves > SMALL_PATTERN
            && (pattern.distinct_leaves() as f64) < MOST_DISTINCT_IN_A_MACHINE * leaves
            && pattern.population().to_f64() < MOST_CELLS_IN_A_THIN_LEAF * leaves;
        Self {
            universe,
            leaves,
            chunks: chunks.unwrap_or(0.0),
            is_giant_machine,
        }
    }

    pub fn forecast(&self) -> Forecast {
        let planes = Ageing::of(self.universe).map(Ageing::planes);
        let (generation, loading) = match self.universe.topology.area() {
            _ if planes.is_none() => (1e-6, 3e-6),
            Some(_) => (5e-9, 5e-7),
            // Thin lines touch many tiles, and fill none.
            None if self.is_giant_machine => (3e-8, 3e-6),
            None => (1e-8, 5e-7),
        };
        let planes = planes.unwrap_or(1) as f64;
        let cells = self.universe.pattern.population().to_f64();
        Forecast {
            looks_built: self.universe.topology.is_plane()
                && cells < MOST_CELLS_IN_A_BUILT_LEAF * self.leaves,
            generation: planes * self.leaves * generation,
            loading: planes * f64::max(self.leaves * loading, self.chunks * LOADING_A_CHUNK),
        }
    }

    /// The engine to start with, and why.
    pub fn first_choice(&self) -> (Role, &'static str) {
        let Universe {
            pattern, topology, ..
        } = self.universe;
        let is_far_fewer = |leaves: f64, small: f64| self.leaves > small + FAR_FEWER * leaves;
        match topology.area() {
            None if !topology.is_plane() => (Role::Challenger, "only it can run a strip"),
            _ if has_no_choice(self.universe) => (Role::Challenger, "only it suits this rule here"),
            Some(_) if is_far_fewer(pattern.leaf_count().to_f64(), SMALL_GRID) => {
                (Role::Challenger, "the grid is mostly empty")
            }
            Some(_) => (Role::Baseline, "the grid is small or well filled"),
            None if self.is_giant_machine
                || is_far_fewer(pattern.distinct_leaves() as f64, SMALL_PATTERN) =>
            {
                (
                    Role::Challenger,
                    "the pattern is large and made of repeated parts",
                )
            }
            None if self.chunks > MANY_CHUNKS
                && self.leaves < MOST_LEAVES_IN_A_SCATTERED_CHUNK * self.chunks =>
            {
                (Role::Challenger, "the pattern is thinly scattered")
            }
            None => (Role::Baseline, "the pattern is small or irregular"),
        }
    }
}

/// Whether only one engine can run `universe`, or is worth trying.
pub(super) fn has_no_choice(universe @ Universe { rule, topology, .. }: &Universe) -> bool {
    match rule.mechanism() {
        Mechanism::Range(_) => true,
        _ if topology.is_plane() => false,
        // The dense engine looks across a twisted or shifted edge cell by cell, which is slower.
        Mechanism::Decay if topology.has_seams() => true,
        _ => {
            topology.area().is_none() || rule.fills_empty_grids() || Ageing::of(universe).is_none()
        }
    }
}

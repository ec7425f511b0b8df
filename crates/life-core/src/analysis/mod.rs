//! Finding out what a pattern is.

mod apgcode;
mod ash;
mod cells;
mod collisions;
mod copies;
mod cycle;
mod details;
mod emitter;
mod envelope;
mod evolution;
mod grid;
mod grid_census;
mod inquiry;
mod likeness;
mod names;
mod objects;
mod plane;
mod recurrence;
mod rhythm;
mod rule_range;
mod search;
mod separation;
mod species;
mod species_memo;
mod torus;
mod union_find;

use std::collections::BTreeMap;

pub use details::Details;
pub use emitter::{Emitter, EmitterKind};
use evolution::Evolution;
pub use inquiry::{Findings, Inquiry};
pub use likeness::{Comparison, Digest, Mapping, UpTo};
pub use objects::Object;
use objects::Remains;
pub use search::{Search, Tally};

use crate::model::{Apgcode, Population, Stop, Universe};

/// How many objects there are with each apgcode.
///
/// An object too large for a code is counted under `ov_s`, `ov_p` or `ov_q` and its population or
/// period. One that needs walls or the edges of its grid is counted under `zz_UNKNOWN`. A gun, a
/// puffer or a rake is counted under [its own code](Emitter::apgcode).
pub type Census = BTreeMap<String, u64>;

/// What a pattern is. Growth is only observed, unless it has an [`Emitter`]. The other verdicts are
/// proved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "an analysis makes only one")]
pub enum Identity {
    /// There are no cells.
    Empty,
    /// A still life, an oscillator or a spaceship.
    #[non_exhaustive]
    Repeats {
        /// The generations after which the cells are the same again. It is 1 for a still life.
        period: u128,
        /// The move to the right in one period.
        dx: i128,
        /// The move down in one period.
        dy: i128,
        /// The code of the whole, unless it is too large for one or needs the edges of its grid.
        apgcode: Option<Apgcode>,
        /// The objects that it is made of.
        census: Census,
    },
    /// It ends as objects that repeat and never meet, or as nothing.
    #[non_exhaustive]
    Settles {
        /// The generations that this takes.
        lifespan: u128,
        /// The population just then.
        final_population: Population,
        /// What is left, with the spaceships that escape.
        census: Census,
    },
    /// The population keeps gaining the same number of cells in the same time.
    #[non_exhaustive]
    LinearGrowth {
        /// The gain.
        cells: u128,
        /// The time.
        generations: u128,
        /// Whether the gain is only a mean, because what is put out changes in population.
        is_mean: bool,
        /// How many generations were run.
        observed: u128,
        /// The gun, puffer or rake that does this, if that is proved.
        emitter: Option<Emitter>,
        /// Any more of those.
        other_emitters: Vec<Emitter>,
        /// The emitters, and the objects that they did not put out. It is empty if there is no
        /// emitter.
        census: Census,
    },
    /// The population keeps growing fourfold in twice the time.
    #[non_exhaustive]
    QuadraticGrowth {
        /// How many generations were run.
        observed: u128,
    },
    /// The generations or the memory ran out, or the caller stopped the search for an answer.
    #[non_exhaustive]
    Undecided {
        /// How many generations were run.
        observed: u128,
        /// Why no more were.
        reason: String,
    },
}

struct Outcome {
    identity: Identity,
    /// What its census counts.
    remains: Option<Remains>,
}

impl From<Identity> for Outcome {
    fn from(identity: Identity) -> Self {
        Self {
            identity,
            remains: None,
        }
    }
}

fn identify(evolution: &mut Evolution) -> Result<Outcome, Stop> {
    let Universe { pattern, rule, .. } = &evolution.start;
    let has_only_walls = rule.has_marks() && pattern.in_odd_states().bounds().is_none();
    if has_only_walls || pattern.bounds().is_none() && !rule.fills_empty_grids() {
        Ok(Outcome {
            identity: identity_of_empty_space(&evolution.start),
            remains: Some(Remains::default()),
        })
    } else if evolution.start.topology.is_plane() {
        plane::identify(evolution)
    } else {
        grid::identify(evolution)
    }
}

/// A finite grid has live cells even so, if its empty space comes alive.
fn identity_of_empty_space(Universe { rule, topology, .. }: &Universe) -> Identity {
    if topology.area().is_none() || !rule.has_live_background(1) {
        return Identity::Empty;
    }
    Identity::Repeats {
        period: if rule.alternates() { 2 } else { 1 },
        dx: 0,
        dy: 0,
        apgcode: None,
        census: Census::new(),
    }
}

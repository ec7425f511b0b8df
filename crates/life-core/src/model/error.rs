use bytesize::ByteSize;

use crate::model::{InstructionSet, Rect, Topology};

/// Why a request cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule string is malformed.
    #[error("not a valid rule: {0}")]
    InvalidRule(String),
    /// A rule is of a kind that cannot be run, or is a name that is not known.
    #[error("{rule} is {family}")]
    #[non_exhaustive]
    UnsupportedRule {
        /// The rule string.
        rule: String,
        /// What kind of rule it is.
        family: &'static str,
    },
    /// A grid's description is malformed.
    #[error("not a valid grid: {0}")]
    InvalidTopology(String),
    /// An apgcode is malformed.
    #[error("not a valid apgcode: {0}")]
    InvalidApgcode(&'static str),
    /// Text is no [`Seed`](crate::Seed).
    #[error("not a valid seed: {0}")]
    InvalidSeed(&'static str),
    /// A pattern was not seen to repeat, so it has no apgcode.
    #[error("only still lifes, oscillators and spaceships have an apgcode, and {}", match .generations {
        0 => "this pattern is too large to try".into(),
        _ => format!("this pattern does not repeat in {generations} generations"),
    })]
    #[non_exhaustive]
    NoApgcode {
        /// How many generations were tried.
        generations: u128,
    },
    /// A [`Node`](crate::Node) has a level out of range, or a child that is not an earlier node of
    /// the level below.
    #[error("a node's level does not fit its children")]
    InvalidNode,
    /// Live cells lie outside a bounded grid.
    #[error(
        "the {}x{} pattern at {},{} does not fit the {}",
        .bounds.width(), .bounds.height(), .bounds.x(), .bounds.y(), .topology.describe()
    )]
    OutsideGrid {
        /// The pattern's bounding box.
        bounds: Rect,
        /// The grid.
        topology: Topology,
    },
    /// A cell would lie past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    #[error("cells would lie past the limit of 2^122 from the origin")]
    CoordinateLimit,
    /// A generation is past [`MAX_GENERATION`](crate::MAX_GENERATION).
    #[error("the generation would be past the limit of 2^121")]
    GenerationLimit,
    /// The work needs more memory than it was allowed.
    #[error("{what} needs more than the memory limit of {}", ByteSize(*.limit).display().si())]
    MemoryLimit {
        /// What did not fit.
        what: &'static str,
        /// The limit, in bytes.
        limit: u64,
    },
    /// The chosen engine cannot run this kind of universe.
    #[error("{0}")]
    UnsuitableEngine(&'static str),
    /// Soups under a rule grow without end, so they cannot be counted.
    #[error("this rule explodes: most soups grow without end, and leave no objects to count")]
    ExplosiveRule,
    /// There is no graphics card to use, or it has failed.
    #[error("{0}")]
    Gpu(String),
    /// The processor lacks the chosen instruction set.
    #[error("this processor does not have {0}")]
    MissingInstructions(InstructionSet),
    /// The system refused to start the worker threads.
    #[error("cannot start worker threads: {0}")]
    Threads(String),
    /// What was asked for cannot be done under this kind of rule, or with this symmetry.
    #[error("{0}")]
    Unsupported(&'static str),
    /// A cell has a state that the rule lacks.
    #[error("the pattern has cells in state {state}, and the rule's last state is {last}")]
    #[non_exhaustive]
    NoSuchState {
        /// The highest state of a cell.
        state: u8,
        /// The highest state of the rule.
        last: u8,
    },
    /// A symmetry's name is not known. It has those that are.
    #[error("not a symmetry: expected one of {0}")]
    InvalidSymmetry(String),
}

/// Fails if `what` takes more `bytes` than the `limit`.
pub(crate) fn check_memory(what: &'static str, bytes: u128, limit: u64) -> Result<(), Error> {
    if bytes > u128::from(limit) {
        return Err(Error::MemoryLimit { what, limit });
    }
    Ok(())
}

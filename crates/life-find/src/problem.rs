//! [`Problem`]: what is wanted.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use life_core::{LocalRule, Pattern, Rule, Symmetry, Topology, Universe};

use crate::error::{Result, invalid};
use crate::{Speed, Template};

/// What to find. The rule must have two states and the 3×3 neighbourhood.
///
/// A still life, an oscillator or a spaceship is one object, as a census counts them, and has
/// exactly the period that is asked for. Two of those differ by more than a shift, a turn or a
/// phase.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) kind: Kind,
    pub(crate) symmetry: Symmetry,
    pub(crate) cells: RangeInclusive<usize>,
    pub(crate) wants_fewest: bool,
    pub(crate) count: Option<NonZeroUsize>,
    pub(crate) solver: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Parent {
        source: Universe,
        generations: u32,
        margin: Option<u32>,
    },
    Oscillator {
        rule: Rule,
        period: u32,
        size: [u32; 2],
    },
    Spaceship {
        rule: Rule,
        speed: Speed,
        size: [u32; 2],
    },
    SpaceshipOfWidth {
        rule: Rule,
        speed: Speed,
        width: u32,
    },
    Template {
        rule: Rule,
        template: Template,
    },
    Collisions {
        objects: Box<[Universe; 2]>,
        ash: Option<Pattern>,
    },
}

impl Problem {
    /// A pattern that is exactly `source` after `generations`, in the same place and on the same
    /// grid. It lies at most `margin` cells outside the source's bounding box. With no margin, one
    /// is widened in steps until there is a result.
    pub fn parent(source: Universe, generations: u32, margin: Option<u32>) -> Self {
        Self::new(Kind::Parent {
            source,
            generations,
            margin,
        })
    }

    /// A still life of at most this width and height.
    pub fn still_life(rule: Rule, size: [u32; 2]) -> Self {
        Self::oscillator(rule, 1, size)
    }

    /// An oscillator of which one box of this width and height holds every phase.
    pub fn oscillator(rule: Rule, period: u32, size: [u32; 2]) -> Self {
        Self::new(Kind::Oscillator { rule, period, size })
    }

    /// A spaceship of which one box of this width and height holds every phase of a period, and the
    /// first again after its move. An orthogonal one moves along the height.
    pub fn spaceship(rule: Rule, speed: Speed, size: [u32; 2]) -> Self {
        Self::new(Kind::Spaceship { rule, speed, size })
    }

    /// An orthogonal spaceship of any length, which moves up or down within `width` columns.
    pub fn spaceship_of_width(rule: Rule, speed: Speed, width: u32) -> Self {
        Self::new(Kind::SpaceshipOfWidth { rule, speed, width })
    }

    /// The first generation of a pattern that fits `template`.
    pub fn template(rule: Rule, template: Template) -> Self {
        Self::new(Kind::Template { rule, template })
    }

    /// The ways in which two repeating objects can meet from afar, each in its last generation
    /// before they interact. With an `ash`, only those that end as it does, anywhere and turned in
    /// any way. Unlike the other problems, this one asks for all its results unless it is told
    /// otherwise.
    pub fn collisions(objects: [Universe; 2], ash: Option<Pattern>) -> Self {
        let objects = Box::new(objects);
        Self::new(Kind::Collisions { objects, ash }).count(None)
    }

    fn new(kind: Kind) -> Self {
        Self {
            kind,
            symmetry: Symmetry::default(),
            cells: 0..=usize::MAX,
            wants_fewest: false,
            count: Some(NonZeroUsize::MIN),
            solver: None,
        }
    }

    /// Sets a symmetry that every phase must have. A spaceship's mirror lies along its path, and a
    /// parent is symmetric about the centre of the source's box. Templates and collisions take
    /// none.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets the population that a result must have. For one that repeats, any phase will do, and
    /// that is the phase that is given.
    pub fn cells(self, cells: RangeInclusive<usize>) -> Self {
        Self { cells, ..self }
    }

    /// Sets whether to keep only the results with the smallest population.
    pub fn fewest(self, wants_fewest: bool) -> Self {
        Self {
            wants_fewest,
            ..self
        }
    }

    /// Sets how many results are enough. The default is one, and `None` asks for all.
    pub fn count(self, count: Option<NonZeroUsize>) -> Self {
        Self { count, ..self }
    }

    /// Hands the clauses to another SAT solver. That program must read DIMACS on its standard
    /// input, and answer in the format of the SAT Competition, as kissat and cadical do.
    pub fn solver(self, program: impl Into<PathBuf>) -> Self {
        let solver = Some(program.into());
        Self { solver, ..self }
    }

    /// Whether every result is wanted, so that nothing is gained by finding one early.
    pub(crate) fn must_list_all(&self) -> bool {
        self.count.is_none() && !self.wants_fewest
    }

    pub(crate) fn limits_cells(&self) -> bool {
        self.cells != (0..=usize::MAX)
    }

    /// Whether the population matters at all.
    pub(crate) fn counts_cells(&self) -> bool {
        self.wants_fewest || self.limits_cells()
    }
}

/// The empty plane under `rule`.
pub(crate) fn plane_under(rule: &Rule) -> Result<Universe> {
    let rule = rule.without_marks();
    Ok(Universe::new(
        Pattern::default(),
        rule,
        Topology::default(),
    )?)
}

pub(crate) fn local_rule(universe: &Universe) -> Result<LocalRule> {
    universe.local_rule().ok_or_else(|| {
        invalid(format!(
            "patterns can be found only under a rule with two states on the 3x3 neighbourhood, such \
             as B36/S23, and not under {}",
            universe.rule()
        ))
    })
}

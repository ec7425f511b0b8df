use std::borrow::Cow;

use crate::model::rule::{FLASH, Mechanism, TRACELESS, WALL, dead_marks_that_a_wall_erases};
use crate::model::topology::Edges;
use crate::model::{Error, LocalRule, Pattern, Population, Rect, Rule, Topology};

/// The last generation that a universe can have.
pub const MAX_GENERATION: u128 = 1 << 121;

/// One generation of a pattern, with all that the next depends on: its rule and its grid.
///
/// A universe never changes. [`Universe::next`] is a pure function that gives a new one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Universe {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: u128,
}

impl Universe {
    /// Generation 0 of `pattern`, which must fit the grid and have only the rule's states.
    pub fn new(pattern: Pattern, rule: Rule, topology: Topology) -> Result<Self, Error> {
        pattern.check_states((rule.states() - 1) as u8)?;
        check_grid(&rule, topology)?;
        match pattern.bounds() {
            Some(bounds) if !topology.extent().contains(bounds) => {
                Err(Error::OutsideGrid { bounds, topology })
            }
            _ => Ok(Self {
                pattern,
                rule,
                topology,
                generation: 0,
            }),
        }
    }

    /// The same cells, numbered as `generation`.
    pub fn with_generation(self, generation: u128) -> Result<Self, Error> {
        if generation > MAX_GENERATION {
            return Err(Error::GenerationLimit);
        }
        Ok(Self { generation, ..self })
    }

    /// The same rule, grid and generation, with other cells, which must fit the grid.
    pub fn with_pattern(&self, pattern: Pattern) -> Result<Self, Error> {
        Self::new(pattern, self.rule.clone(), self.topology)?.with_generation(self.generation)
    }

    /// Like [`Self::with_pattern`], with the cells of `area` in these `states`, row by row. They are
    /// the true states even if [empty space is alive](Rule::has_live_background).
    ///
    /// # Panics
    ///
    /// Unless there is one state for each cell.
    pub fn with_true_states(&self, states: &[u8], area: Rect) -> Result<Self, Error> {
        let mut states = Cow::Borrowed(states);
        if self.rule.has_live_background(self.generation) {
            invert(states.to_mut());
        }
        self.with_pattern(Pattern::from_states(&states, area))
    }

    /// The true state of each cell of `view`, row by row, even if empty space is alive.
    ///
    /// # Panics
    ///
    /// If they cannot fit in memory.
    pub fn true_states(&self, view: Rect) -> Vec<u8> {
        let mut states = self.pattern.states(view);
        if self.rule.has_live_background(self.generation) {
            invert(&mut states);
        }
        states
    }

    /// The cells as RLE and macrocell store them. Where [empty space is
    /// alive](Rule::has_live_background), those are the dead ones.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The cells as they are. This differs from [`Self::pattern`] only on a grid that is bounded
    /// both ways, while its empty space is alive.
    pub fn true_pattern(&self) -> Pattern {
        self.inverted_if_need_be(self.pattern.clone())
    }

    /// Like [`Self::with_pattern`], with cells as [`Self::true_pattern`] gives them.
    pub fn with_true_pattern(&self, pattern: Pattern) -> Result<Self, Error> {
        let checked = self.with_pattern(pattern)?;
        Ok(Self {
            pattern: self.inverted_if_need_be(checked.pattern),
            ..checked
        })
    }

    /// The [true cells](Self::true_pattern), without the dead marks and the walls of a History or
    /// Super rule.
    pub fn live_cells(&self) -> Pattern {
        if self.rule.has_marks() {
            self.pattern.in_odd_states()
        } else {
            self.true_pattern()
        }
    }

    /// The number of [live cells](Self::live_cells).
    pub fn population(&self) -> Population {
        if self.rule.has_marks() {
            return self.live_cells().population();
        }
        let stored = self.pattern.population();
        true_population(stored, &self.rule, self.topology, self.generation)
    }

    /// A universe that has the same [live cells](Self::live_cells) in every generation, and no mark
    /// that makes no difference to them. It is much quicker to run. Its rule is the two-state one,
    /// unless there are walls.
    pub fn without_marks(&self) -> Self {
        if !self.rule.has_marks() {
            return self.clone();
        }
        let live = self.pattern.in_odd_states();
        let walls = self.pattern.only_in(WALL);
        let (pattern, rule) = if walls.bounds().is_none() {
            (live.in_state(1), self.rule.without_marks())
        } else {
            let cells = live.in_state(TRACELESS).union(&walls.in_state(WALL));
            let barren = self.marks_between(&walls, &live).in_state(FLASH);
            (cells.union(&barren), self.rule.with_all_marks())
        };
        Self {
            pattern,
            rule,
            ..*self
        }
    }

    /// The dead marks that may stop a birth to `live` cells, because `walls` are about to erase them.
    /// Any on the edge of a grid may have such neighbours across that edge.
    fn marks_between(&self, walls: &Pattern, live: &Pattern) -> Pattern {
        let unite = |all: Pattern, more: Pattern| all.union(&more);
        let marks = dead_marks_that_a_wall_erases().map(|state| self.pattern.only_in(state));
        let marks = marks.fold(Pattern::default(), unite);
        if marks.bounds().is_none() {
            return marks;
        }
        let around = |cells: &Pattern| {
            let shifts = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
            // A shift fails only at the very limit of the plane.
            let shifted = shifts.map(|(dx, dy)| cells.translated(dx, dy).unwrap_or(marks.clone()));
            shifted.fold(Pattern::default(), unite)
        };
        let far = marks.difference(&around(walls).intersection(&around(live)));
        let grid = self.topology.extent();
        let [width, height] = [grid.width(), grid.height()].map(|side| side.saturating_sub(2));
        match Rect::new(grid.x() + 1, grid.y() + 1, width, height) {
            Some(interior) => marks.difference(&far.cropped(interior)),
            None => marks,
        }
    }

    fn inverted_if_need_be(&self, pattern: Pattern) -> Pattern {
        match inverted_area(&self.rule, self.topology, self.generation) {
            Some(area) => Pattern::filling(area).difference(&pattern),
            None => pattern,
        }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The rule as it acts on this grid, unless it has more than two states, has a longer range or
    /// is a rule table.
    pub fn local_rule(&self) -> Option<LocalRule> {
        LocalRule::of(&self.rule, self.topology)
    }

    /// The plane or grid.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The number of this generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }
}

/// The whole grid, if it is finite and the cells that are stored of it are the dead ones.
pub(crate) fn inverted_area(rule: &Rule, topology: Topology, generation: u128) -> Option<Rect> {
    let area = topology.area();
    area.filter(|_| rule.has_live_background(generation))
}

/// The number of true cells, from the number that are `stored`.
pub(crate) fn true_population(
    stored: Population,
    rule: &Rule,
    topology: Topology,
    generation: u128,
) -> Population {
    match inverted_area(rule, topology, generation) {
        Some(area) => Population::from(area.width() * area.height()).without(stored),
        None => stored,
    }
}

/// Only a rule with two states has a live background. Any other state is left to be refused.
fn invert(states: &mut [u8]) {
    for state in states {
        *state ^= u8::from(*state <= 1);
    }
}

/// What lies past a twisted edge is defined only one cell deep, and Golly would enlarge a small
/// grid.
fn check_grid(rule: &Rule, topology: Topology) -> Result<(), Error> {
    let Mechanism::Range(rule) = rule.mechanism() else {
        return Ok(());
    };
    let least = 2 * u32::from(rule.reach());
    let sides = [topology.width(), topology.height()].into_iter().flatten();
    let cause = match topology.edges() {
        Edges::Dead | Edges::PLAIN_TORUS if sides.clone().any(|side| side < least) => {
            format!("under this rule each side must be at least {least}, which is twice its reach")
        }
        Edges::PLAIN_TORUS if rule.is_triangular() && sides.clone().any(|side| side % 2 == 1) => {
            "the sides of a triangular torus must be even".into()
        }
        Edges::Dead | Edges::PLAIN_TORUS => return Ok(()),
        _ => "a Larger than Life rule runs on the plane, with dead edges (:P) or on a plain torus (:T)".into(),
    };
    Err(Error::InvalidTopology(cause))
}

impl From<Pattern> for Universe {
    /// Conway's Life on the infinite plane, with every live cell in state 1.
    fn from(pattern: Pattern) -> Self {
        Self {
            pattern: pattern.in_state(1),
            ..Self::default()
        }
    }
}

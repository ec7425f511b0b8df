//! [`Rule`] and its notations.

mod built_in;
mod callahan;
mod counts;
mod decay;
mod diagram;
mod hensel;
mod isometry;
mod map;
mod names;
mod range;
mod spelling;
mod symmetry;
mod table;
mod transitions;
mod two_state;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

pub use diagram::{Diagram, RuleTable};
use hashbrown::HashSet;
pub(crate) use isometry::Isometry;
pub(crate) use range::RangeRule;
pub(crate) use table::Table;
use table::{CENTRE, Neighbourhood};
pub use transitions::{StateSet, Transition, Transitions};
use two_state::TwoState;

use crate::Error;
use crate::budget::{Budget, Stop};

/// What a cell and its neighbours become. The default is Conway's Life, `B3/S23`.
///
/// A rule is parsed from any of its usual spellings: counts (`B36/S23`, `23/36`, `B2/S34H`),
/// Hensel's letters (`B2-a/S12`), Callahan's (`B2o/S2m34H`), `MAP` and base64, Wolfram's `W22`, or
/// a name (`HighLife`). It prints in the canonical form of its notation. Two rules of one
/// family are equal if they do the same, though tables must also share a name, and longer ranges a
/// neighbourhood's letter.
///
/// Rules may also have more states or a longer range: Generations (`345/2/4`, `Brian's Brain`),
/// Larger than Life and HROT (`R5,C0,M1,S34..58,B34..45,NM`), `WireWorld` and `Langtons-Ant`. The
/// `life-rle` crate reads rule files.
///
/// Under a rule with B0, empty space comes alive. A pattern is then the cells that differ from the
/// background, as in Golly.
///
/// ```
/// let rule: life_core::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Rule(Family);

#[derive(Clone, PartialEq)]
enum Family {
    TwoState(TwoState),
    /// A cell that does not survive decays through the states after 1.
    Generations(TwoState, u16),
    /// Seven states that mark where cells have been.
    History(TwoState),
    Range(Arc<RangeRule>),
    Table(Arc<RuleTable>),
}

/// How a rule is stepped.
pub(crate) enum Mechanism<'a> {
    /// The kernel steps [`Rule::tables`].
    Bits,
    /// The same for state 1, and a counter ages the rest.
    Decay,
    Range(&'a Arc<RangeRule>),
    /// [`Rule::diagram`] is looked up.
    Diagram,
}

impl Rule {
    /// How many states a cell can have, from 2 to 256. State 0 is empty space.
    pub fn states(&self) -> u16 {
        match &self.0 {
            Family::TwoState(_) => 2,
            Family::Generations(_, states) => *states,
            Family::History(_) => decay::HISTORY_STATES,
            Family::Range(rule) => rule.states,
            Family::Table(rule) => rule.diagram.states(),
        }
    }

    /// How many cells away its furthest neighbour is, along a row or a column.
    pub fn range(&self) -> u16 {
        match &self.0 {
            Family::Range(rule) => rule.reach(),
            _ => 1,
        }
    }

    /// Whether it has two states and the 3×3 neighbourhood, and is no table. Only such a rule has
    /// apgcodes, a census and soup searches, and runs on every engine.
    pub fn is_plain(&self) -> bool {
        matches!(self.0, Family::TwoState(_))
    }

    /// Whether its neighbours are those of a hexagonal grid, whose rows are stored sheared.
    pub fn is_hexagonal(&self) -> bool {
        match &self.0 {
            Family::TwoState(rule) | Family::Generations(rule, _) | Family::History(rule) => {
                rule.neighbourhood() == Neighbourhood::HEXAGONAL
            }
            Family::Range(rule) => rule.is_hexagonal(),
            Family::Table(rule) => rule.diagram.is_hexagonal(),
        }
    }

    /// The same rule with Golly's seven History states, in which state 2 marks where a cell has
    /// been alive. It must be [plain](Self::is_plain), and have no B0.
    pub fn with_history(&self) -> Result<Self, Error> {
        match self.0 {
            Family::History(_) => Ok(self.clone()),
            Family::TwoState(rule) if !rule.table.get(0) => Ok(Self(Family::History(rule))),
            _ => Err(Error::Unsupported(
                "only a two-state rule on the 3x3 neighbourhood, with no B0, can keep a history",
            )),
        }
    }

    /// The red, green and blue that the rule gives a state, if it gives any.
    pub fn colour_of(&self, state: u8) -> Option<[u8; 3]> {
        match &self.0 {
            Family::History(_) => decay::HISTORY_LOOKS.get(usize::from(state))?.1,
            Family::Table(rule) => *rule.colours.get(usize::from(state))?,
            _ => None,
        }
    }

    /// What the rule calls a state, if anything.
    pub fn name_of(&self, state: u8) -> Option<&str> {
        match &self.0 {
            Family::History(_) => Some(decay::HISTORY_LOOKS.get(usize::from(state))?.0),
            Family::Table(rule) => rule.names.get(usize::from(state))?.as_deref(),
            _ => None,
        }
    }

    /// The table, if it is one. It is for `life-rle`, and not promised.
    #[doc(hidden)]
    pub fn as_table(&self) -> Option<&RuleTable> {
        match &self.0 {
            Family::Table(rule) => Some(rule),
            _ => None,
        }
    }

    /// It is for `life-rle`, and not promised.
    #[doc(hidden)]
    pub fn from_table(table: RuleTable) -> Result<Self, Error> {
        if !table.diagram.leaves_space_empty() {
            return Err(spelling::refusal(&table.name, spelling::FILLS_SPACE));
        }
        Ok(Self(Family::Table(Arc::new(table))))
    }

    pub(crate) fn mechanism(&self) -> Mechanism<'_> {
        match &self.0 {
            Family::TwoState(_) => Mechanism::Bits,
            Family::Generations(..) => Mechanism::Decay,
            Family::Range(rule) => Mechanism::Range(rule),
            Family::History(_) | Family::Table(_) => Mechanism::Diagram,
        }
    }

    /// The rule as a diagram, unless it needs none or its range is too long for one.
    pub(crate) fn diagram(&self) -> Option<Diagram> {
        match &self.0 {
            Family::Generations(rule, states) => Some(decay::generations(rule, *states)),
            Family::History(rule) => Some(decay::history(rule)),
            Family::Table(rule) => Some(rule.diagram.clone()),
            Family::TwoState(_) | Family::Range(_) => None,
        }
    }

    /// When a cell is in state 1 next. Under a rule that no such table describes, it is never.
    fn table(&self) -> Table {
        match &self.0 {
            Family::TwoState(rule) | Family::Generations(rule, _) | Family::History(rule) => {
                rule.table
            }
            Family::Range(_) | Family::Table(_) => Table::NEVER,
        }
    }

    /// What becomes of a pattern's cells in an even and in an odd generation. Empty space stays
    /// empty in both.
    pub(crate) fn tables(&self) -> [Table; 2] {
        let table = self.table();
        let between = |now: bool, next: bool| {
            Table::from_fn(|cells| table.get(if now { cells ^ 511 } else { cells }) != next)
        };
        match (table.get(0), table.get(511)) {
            (false, _) => [table; 2],
            (true, true) => [between(true, true); 2],
            (true, false) => [between(false, true), between(true, false)],
        }
    }

    /// Whether empty space flashes, so that what a pattern's cells mean depends on its generation's
    /// parity.
    pub fn alternates(&self) -> bool {
        self.table().get(0) && !self.table().get(511)
    }

    /// Whether empty space is alive in `generation`, so that a pattern's cells are then the dead
    /// ones.
    pub fn has_live_background(&self, generation: u128) -> bool {
        self.table().get(0) && (generation % 2 == 1 || !self.alternates())
    }

    /// The least and the greatest isotropic rule that agree with this one on the neighbourhoods that
    /// are seen. It must be plain and isotropic.
    pub(crate) fn range_that_agrees_on(&self, is_seen: &[bool; 512]) -> [Self; 2] {
        let class_of =
            |cells: usize| (cells & CENTRE, cells.count_ones(), hensel::letter_of(cells));
        let seen: HashSet<_> = (0..512)
            .filter(|&cells| is_seen[cells])
            .map(class_of)
            .collect();
        let table = self.table();
        [false, true].map(|otherwise| {
            let lives = |cells| {
                if seen.contains(&class_of(cells)) {
                    table.get(cells)
                } else {
                    otherwise
                }
            };
            Self(Family::TwoState(TwoState::isotropic(Table::from_fn(lives))))
        })
    }

    /// Text that is the same for equal rules, however they are spelled, and in every release.
    pub(crate) fn lasting_name(&self, budget: &mut Budget) -> Result<String, Stop> {
        let outcomes = || {
            let table = self.table();
            String::from_iter((0..512).map(|cells| if table.get(cells) { '1' } else { '0' }))
        };
        Ok(match &self.0 {
            Family::TwoState(_) => outcomes(),
            Family::Generations(_, states) => format!("{}/{states}", outcomes()),
            Family::History(_) => outcomes() + "History",
            Family::Range(rule) => rule.canonical().to_string(),
            Family::Table(rule) => {
                let imprint = rule.diagram.imprint(Isometry::IDENTITY, budget)?;
                format!("{} {}", rule.name, imprint.get())
            }
        })
    }

    /// Whether empty space is as it was after `generations`, without which equal cells are no
    /// repeat.
    pub(crate) fn restores_background_after(&self, generations: u128) -> bool {
        generations.is_multiple_of(2) || !self.alternates()
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self(Family::TwoState(TwoState::conway()))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        spelling::parse(text)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.table(), self.states(), self.range()).hash(state);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Family::TwoState(rule) => rule.fmt(formatter),
            Family::Generations(rule, states) => formatter.write_str(&rule.with_states(*states)),
            Family::History(rule) if *rule == TwoState::conway() => {
                formatter.write_str("LifeHistory")
            }
            Family::History(rule) => write!(formatter, "{rule}History"),
            Family::Range(rule) => rule.fmt(formatter),
            Family::Table(rule) => formatter.write_str(&rule.name),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Rule({self})")
    }
}

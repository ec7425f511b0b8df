//! [`Rule`] and its notations.

mod agreement;
mod births;
mod built_in;
mod callahan;
mod compiler;
mod counts;
mod decay;
mod diagram;
mod expansion;
mod hensel;
mod isometry;
mod local;
mod map;
mod marks;
mod matcher;
mod names;
mod range;
mod spelling;
mod symmetry;
mod transition_function;
mod transitions;
mod truth_table;
mod two_state;
mod unsupported;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use births::Births;
pub use isometry::Isometry;
pub use local::LocalRule;
use marks::Marks;
pub(crate) use marks::{FLASH, TRACELESS, WALL, dead_marks_that_a_wall_erases};
pub(crate) use range::RangeRule;
pub use transition_function::{RuleTable, TransitionFunction};
pub use transitions::{Transition, Transitions};
use truth_table::Neighbourhood;
pub(crate) use truth_table::TruthTable;
use two_state::TwoState;

use crate::model::{Error, Meter, Stop, Topology};

/// What a cell and its neighbours become. The default is Conway's Life, `B3/S23`.
///
/// A rule is parsed from any of its usual spellings: counts (`B36/S23`, `23/36`, `B2/S34H`),
/// Hensel's letters (`B2-a/S12`), Callahan's (`B2o/S2m34H`), `MAP` and base64, Wolfram's `W22`, or
/// a name (`HighLife`). It prints in the canonical form of its notation. Two rules of one
/// family are equal if they do the same, though tables must also share a name, and longer ranges a
/// neighbourhood's letter.
///
/// Rules may also have more states or a longer range: Generations (`345/2/4`, `Brian's Brain`),
/// Larger than Life and HROT (`R5,C0,M1,S34..58,B34..45,NM`), History and Super (`LifeHistory`,
/// `B36/S23Super`), `WireWorld` and `Langtons-Ant`. The `life-rle` crate reads rule files.
///
/// On a grid that is one cell high, a Wolfram rule is the elementary automaton of its number. An
/// odd one runs only there.
///
/// Under a rule with B0, empty space comes alive. A pattern is then the cells that differ from the
/// background, as in Golly.
///
/// ```
/// let rule: life_core::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, derive_more::Debug, derive_more::PartialEq)]
#[debug("Rule({self})")]
pub struct Rule {
    family: Family,
    /// Those that a rule file has lent it, by state.
    #[partial_eq(skip)]
    colours: Option<Arc<[Option<[u8; 3]>]>>,
}

#[derive(Clone, PartialEq)]
enum Family {
    TwoState(TwoState),
    /// A cell that does not survive decays through the states after 1.
    Generations(TwoState, u16),
    /// The odd states are alive, and the others are marks.
    Marked(TwoState, Marks),
    /// It brings empty space to life, so it runs only on a finite row, of which every cell is
    /// stored as it is.
    OddWolfram(TwoState),
    Range(Arc<RangeRule>),
    Table(Arc<RuleTable>),
}

/// How a rule is stepped.
pub(crate) enum Mechanism<'a> {
    /// The kernel steps [`Rule::tables`].
    Bits,
    /// The same for state 1, and a counter ages the rest.
    Decay,
    /// The same for the odd states, if there are no walls. Otherwise it needs its diagram.
    History,
    Range(&'a Arc<RangeRule>),
    /// [`Rule::diagram`] is looked up.
    Diagram,
}

impl Rule {
    /// How many states a cell can have, from 2 to 256. State 0 is empty space.
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::TwoState(_) | Family::OddWolfram(_) => 2,
            Family::Generations(_, states) => *states,
            Family::Marked(_, marks) => marks.states(),
            Family::Range(rule) => rule.states,
            Family::Table(rule) => rule.function.states(),
        }
    }

    /// How many cells away its furthest neighbour is, along a row or a column.
    pub fn range(&self) -> u16 {
        match &self.family {
            Family::Range(rule) => rule.reach(),
            _ => 1,
        }
    }

    /// Whether it has two states and the 3×3 neighbourhood, and is no table. Only such a rule
    /// runs on every engine.
    pub fn is_plain(&self) -> bool {
        matches!(self.family, Family::TwoState(_))
    }

    /// Whether its neighbours are those of a hexagonal grid, whose rows are stored sheared.
    pub fn is_hexagonal(&self) -> bool {
        match &self.family {
            Family::TwoState(rule) | Family::Generations(rule, _) | Family::Marked(rule, _) => {
                rule.neighbourhood() == Neighbourhood::HEXAGONAL
            }
            Family::OddWolfram(_) => false,
            Family::Range(rule) => rule.is_hexagonal(),
            Family::Table(rule) => rule.function.is_hexagonal(),
        }
    }

    /// The same rule with Golly's seven History states, in which state 2 marks where a cell has
    /// been alive. It must be [plain](Self::is_plain) with no B0, or have marks already.
    pub fn with_history(&self) -> Result<Self, Error> {
        match self.family {
            Family::Marked(..) => Ok(self.clone()),
            Family::TwoState(rule) if !rule.table.get(0) => {
                Ok(Family::Marked(rule, Marks::History).into())
            }
            _ => Err(Error::Unsupported(
                "only a two-state rule on the 3x3 neighbourhood, with no B0, can keep a history",
            )),
        }
    }

    /// Whether it is a History or Super rule. Under those only the odd states are alive.
    pub fn has_marks(&self) -> bool {
        matches!(self.family, Family::Marked(..))
    }

    /// The two-state rule of a History or Super rule. Any other rule stays as it is.
    pub fn without_marks(&self) -> Self {
        match self.family {
            Family::Marked(rule, _) => Family::TwoState(rule).into(),
            _ => self.clone(),
        }
    }

    /// The Super rule that does all that a History rule does. Any other rule stays as it is.
    pub(crate) fn with_all_marks(&self) -> Self {
        match self.family {
            Family::Marked(rule, _) => Family::Marked(rule, Marks::Super).into(),
            _ => self.clone(),
        }
    }

    /// The same rule, with these colours for its states from 0 on.
    pub fn with_colours(self, colours: &[Option<[u8; 3]>]) -> Self {
        let colours = Some(colours.into());
        Self { colours, ..self }
    }

    /// The red, green and blue that the rule gives a state, if it gives any.
    pub fn colour_of(&self, state: u8) -> Option<[u8; 3]> {
        let among = |colours: &[Option<[u8; 3]>]| *colours.get(usize::from(state))?;
        let lent = self.colours.as_deref().and_then(among);
        lent.or_else(|| match &self.family {
            Family::Marked(_, marks) => marks.look_of(state)?.1,
            Family::Table(rule) => among(&rule.colours),
            _ => None,
        })
    }

    /// What the rule calls a state, if anything.
    pub fn name_of(&self, state: u8) -> Option<&str> {
        match &self.family {
            Family::Marked(_, marks) => Some(marks.look_of(state)?.0),
            Family::Table(rule) => rule.names.get(usize::from(state))?.as_deref(),
            _ => None,
        }
    }

    /// Whether `text` spells out a two-state rule, with or without marks, and is no mere name for
    /// one.
    pub fn is_notation(text: &str) -> bool {
        spelling::is_notation(text)
    }

    /// The table, if it is one.
    pub fn as_table(&self) -> Option<&RuleTable> {
        match &self.family {
            Family::Table(rule) => Some(rule),
            _ => None,
        }
    }

    /// The text of the rule file that it was read from, if any.
    pub fn file(&self) -> Option<&str> {
        self.as_table()?.file.as_deref()
    }

    /// A table that does just what the two-state or marked rule of its name does is that rule, with
    /// all its engines and verdicts.
    pub fn from_table(table: RuleTable) -> Result<Self, Error> {
        if !table.function.leaves_space_empty() {
            return Err(unsupported::refusal(&table.name, unsupported::FILLS_SPACE));
        }
        let namesake = table.file.as_ref().and_then(|_| table.name.parse().ok());
        let is_alike = |rule: &Self| match &rule.family {
            Family::TwoState(rule) => {
                do_the_same(&decay::generations(rule, 2).into(), &table.function)
            }
            Family::Marked(rule, marks) => {
                do_the_same(&marks::diagram(rule, *marks).into(), &table.function)
            }
            _ => false,
        };
        Ok(match namesake.filter(is_alike) {
            Some(rule) => rule.with_colours(&table.colours),
            None => Family::Table(Arc::new(table)).into(),
        })
    }

    /// The rule as an engine must step it on `topology`.
    pub(crate) fn as_stepped_on(&self, topology: Topology) -> Result<Self, Error> {
        let is_one_row = topology.height() == Some(1);
        Ok(match self.family {
            Family::OddWolfram(_) if !is_one_row || topology.width().is_none() => {
                return Err(Error::Unsupported(
                    "an odd Wolfram rule brings empty space to life, so it runs only on a bounded \
                     grid that is one cell high, as in W45:T80,1",
                ));
            }
            Family::OddWolfram(rule) => Family::OddWolfram(rule.on_one_row()).into(),
            Family::TwoState(rule) if is_one_row => Family::TwoState(rule.on_one_row()).into(),
            Family::Marked(rule, marks) if is_one_row => {
                Family::Marked(rule.on_one_row(), marks).into()
            }
            _ => self.clone(),
        })
    }

    /// Whether a pattern with no cells gets some, so that an engine must step every cell of its
    /// grid.
    pub(crate) fn fills_empty_grids(&self) -> bool {
        matches!(self.family, Family::OddWolfram(_))
    }

    /// Whether the states after 1 are those of a dying cell, which goes through them in turn.
    pub(crate) fn decays(&self) -> bool {
        matches!(self.family, Family::Generations(..) | Family::Range(_))
    }

    pub(crate) fn mechanism(&self) -> Mechanism<'_> {
        match &self.family {
            Family::TwoState(_) | Family::OddWolfram(_) => Mechanism::Bits,
            Family::Generations(..) => Mechanism::Decay,
            Family::Range(rule) => Mechanism::Range(rule),
            Family::Marked(_, Marks::History) => Mechanism::History,
            Family::Marked(..) | Family::Table(_) => Mechanism::Diagram,
        }
    }

    /// The rule as a diagram, unless it needs none or its range is too long for one.
    pub(crate) fn diagram(&self) -> Option<TransitionFunction> {
        match &self.family {
            Family::Generations(rule, states) => Some(decay::generations(rule, *states).into()),
            Family::Marked(rule, marks) => Some(marks::diagram(rule, *marks).into()),
            Family::Table(rule) => Some(rule.function.clone()),
            Family::TwoState(_) | Family::OddWolfram(_) | Family::Range(_) => None,
        }
    }

    /// When a cell is in state 1 next. Under a rule that no such table describes, it is never.
    fn table(&self) -> TruthTable {
        match &self.family {
            Family::TwoState(rule)
            | Family::OddWolfram(rule)
            | Family::Generations(rule, _)
            | Family::Marked(rule, _) => rule.table,
            Family::Range(_) | Family::Table(_) => TruthTable::NEVER,
        }
    }

    /// Whether a pattern is the cells that differ from a background which comes alive.
    fn has_b0(&self) -> bool {
        self.table().get(0) && !self.fills_empty_grids()
    }

    /// What becomes of a pattern's cells in an even and in an odd generation. Empty space stays
    /// empty in both, unless the rule [fills empty grids](Self::fills_empty_grids).
    pub(crate) fn tables(&self) -> [TruthTable; 2] {
        let table = self.table();
        let between = |now: bool, next: bool| {
            TruthTable::from_fn(|cells| table.get(if now { cells ^ 511 } else { cells }) != next)
        };
        match (self.has_b0(), table.get(511)) {
            (false, _) => [table; 2],
            (true, true) => [between(true, true); 2],
            (true, false) => [between(false, true), between(true, false)],
        }
    }

    /// Whether empty space flashes, so that what a pattern's cells mean depends on its generation's
    /// parity.
    pub fn alternates(&self) -> bool {
        self.has_b0() && !self.table().get(511)
    }

    /// Whether empty space is alive in `generation`, so that a pattern's cells are then the dead
    /// ones.
    pub fn has_live_background(&self, generation: u128) -> bool {
        self.has_b0() && (generation % 2 == 1 || !self.alternates())
    }

    /// Text that is the same for equal rules, however they are spelled, and in every release.
    pub(crate) fn lasting_name(&self, meter: &mut Meter) -> Result<String, Stop> {
        let outcomes = || {
            let table = self.table();
            String::from_iter((0..512).map(|cells| if table.get(cells) { '1' } else { '0' }))
        };
        Ok(match &self.family {
            Family::TwoState(_) => outcomes(),
            Family::Generations(_, states) => format!("{}/{states}", outcomes()),
            Family::Marked(_, marks) => outcomes() + marks.suffix(),
            Family::OddWolfram(rule) => rule.to_string(),
            Family::Range(rule) => rule.canonical().to_string(),
            Family::Table(rule) => {
                let imprint = rule.function.imprint(Isometry::IDENTITY, meter)?;
                format!(
                    "{} {}",
                    spelling::lasting_table_name(&rule.name),
                    imprint.get()
                )
            }
        })
    }

    /// Whether empty space is as it was after `generations`, without which equal cells are no
    /// repeat.
    pub(crate) fn restores_background_after(&self, generations: u128) -> bool {
        generations.is_multiple_of(2) || !self.alternates()
    }
}

fn do_the_same(first: &TransitionFunction, second: &TransitionFunction) -> bool {
    let imprint = |function: &TransitionFunction| {
        let imprint =
            function.imprint(Isometry::IDENTITY, &mut Meter::new(u64::MAX, &mut || false));
        imprint.ok()
    };
    first.states() == second.states() && imprint(first) == imprint(second)
}

impl From<Family> for Rule {
    fn from(family: Family) -> Self {
        Self {
            family,
            colours: None,
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Family::TwoState(TwoState::conway()).into()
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
        match &self.family {
            Family::TwoState(rule) | Family::OddWolfram(rule) => rule.fmt(formatter),
            Family::Generations(rule, states) => formatter.write_str(&rule.with_states(*states)),
            Family::Marked(rule, marks) if *rule == TwoState::conway() => {
                write!(formatter, "Life{}", marks.suffix())
            }
            Family::Marked(rule, marks) => write!(formatter, "{rule}{}", marks.suffix()),
            Family::Range(rule) => rule.fmt(formatter),
            Family::Table(rule) => formatter.write_str(&rule.name),
        }
    }
}

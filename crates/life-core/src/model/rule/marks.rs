//! Golly's History and Super rules, which add marked states to a two-state rule.
//!
//! Odd states are alive and even ones are dead. The two-state rule says which cells live, and the
//! marks say only in which state. The exception is a wall, which kills the live cells beside it.
//! History has just the first seven of Super's states, and none of those leads to a later one.

use hashbrown::HashMap;

use super::diagram::{Diagram, Nodes};
use super::truth_table::CENTRE;
use super::two_state::TwoState;

pub(crate) const WALL: u8 = 6;
/// The first of Super's live states that leave no mark when they die. Its children inherit it.
pub(crate) const TRACELESS: u8 = 13;
/// Super's dead state that lasts for one generation.
pub(crate) const FLASH: u8 = 14;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    History,
    Super,
}

impl Marks {
    pub const ALL: [Self; 2] = [Self::History, Self::Super];

    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
        }
    }

    /// What follows the two-state rule in the name.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    /// The name and the colour of a state.
    pub fn look_of(self, state: u8) -> Option<(&'static str, Option<[u8; 3]>)> {
        LOOKS[..self.states().into()]
            .get(usize::from(state))
            .copied()
    }
}

/// Live states are bright, and dead ones are dim.
const LOOKS: [(&str, Option<[u8; 3]>); 26] = [
    ("dead", None),
    ("alive", Some([94, 234, 212])),
    ("once alive", Some([30, 64, 145])),
    ("marked, alive", Some([192, 132, 252])),
    ("marked, dead", Some([225, 29, 72])),
    ("start, alive", Some([250, 204, 21])),
    ("wall", Some([100, 116, 139])),
    ("second mark, alive", Some([240, 171, 252])),
    ("second mark, dead", Some([134, 25, 143])),
    ("first trail, alive", Some([125, 211, 252])),
    ("first trail, dead", Some([7, 89, 133])),
    ("second trail, alive", Some([253, 186, 116])),
    ("second trail, dead", Some([154, 52, 18])),
    ("no trail, alive", Some([241, 245, 249])),
    ("flash, dead", Some([161, 98, 7])),
    ("no trail 2, alive", Some([190, 242, 100])),
    ("fuse, dead", Some([63, 98, 18])),
    ("no trail 3, alive", Some([252, 165, 165])),
    ("first of a cycle, dead", Some([153, 27, 27])),
    ("no trail 4, alive", Some([134, 239, 172])),
    ("second of a cycle, dead", Some([22, 101, 52])),
    ("no trail 5, alive", Some([165, 180, 252])),
    ("third of a cycle, dead", Some([67, 56, 202])),
    ("no trail 6, alive", Some([253, 230, 138])),
    ("label, dead", Some([87, 83, 78])),
    ("no trail 7, alive", Some([249, 168, 212])),
];

/// A set of states, with a bit for each.
type States = u32;

const fn only(state: u8) -> States {
    1 << state
}

const LIVE: States = 0xaaaa_aaaa;
const LIVE_AND_TRACELESS: States = LIVE & !(only(TRACELESS) - 1);

/// All that the next state of a cell depends on, among the neighbours that have been seen.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Seen {
    centre: u8,
    /// Whether the cell lives, for each arrangement of the other neighbours. The next neighbour is
    /// dead in the first half.
    outcomes: Vec<bool>,
    /// The states of the live neighbours, if the cell could inherit from them.
    parents: States,
    is_beside_a_wall: bool,
    is_signalled: bool,
}

impl Seen {
    fn with_neighbour(&self, state: u8) -> Self {
        let is_alive = state % 2 == 1;
        let (if_dead, if_alive) = self.outcomes.split_at(self.outcomes.len() / 2);
        let inherits = self.centre.is_multiple_of(2) && ![4, WALL, 8].contains(&self.centre);
        let parent = if inherits { only(state) & LIVE } else { 0 };
        let minds_walls = self.centre % 2 == 1 || is_erased_by_a_wall(self.centre);
        Self {
            centre: self.centre,
            outcomes: if is_alive { if_alive } else { if_dead }.to_vec(),
            parents: simplified(self.parents | parent),
            is_beside_a_wall: self.is_beside_a_wall || minds_walls && state == WALL,
            is_signalled: self.is_signalled || signal_for(self.centre).0 & only(state) != 0,
        }
    }

    /// Every neighbour must have been seen.
    fn next_state(&self) -> u8 {
        let lives = self.outcomes[0];
        let is_alive = self.centre % 2 == 1;
        match self.centre {
            WALL => WALL,
            state if self.is_beside_a_wall && is_erased_by_a_wall(state) => 0,
            state if is_alive && lives && !self.is_beside_a_wall => state,
            TRACELESS.. if is_alive => 0,
            5 => 4,
            state if is_alive => state + 1,
            state @ (4 | 8) if lives => state - 1,
            _ if lives => inherited_from(self.parents),
            FLASH => 0,
            state if self.is_signalled => signal_for(state).1,
            state => state,
        }
    }
}

fn is_erased_by_a_wall(state: u8) -> bool {
    matches!(state, 7 | 8 | TRACELESS..)
}

pub(crate) fn dead_marks_that_a_wall_erases() -> impl Iterator<Item = u8> {
    let dead = (0..Marks::Super.states() as u8).step_by(2);
    dead.filter(|&state| is_erased_by_a_wall(state))
}

/// The neighbours that change a dead cell in this state, and what it then becomes.
fn signal_for(state: u8) -> (States, u8) {
    match state {
        16 => (LIVE | only(14), 14),
        18 => (only(22), 22),
        20 => (only(18), 18),
        22 => (only(20), 20),
        24 => (LIVE | only(14) | only(18), 18),
        _ => (0, state),
    }
}

/// The state in which a cell is born to parents in these states.
fn inherited_from(parents: States) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    let others = parents & !only(highest);
    match highest {
        9 | 11 if others == 0 || others == only(7) => highest,
        TRACELESS.. if others == 0 || others == only(3) => highest,
        _ if is_traceless_mixture(parents) => TRACELESS,
        _ => 1,
    }
}

fn is_traceless_mixture(parents: States) -> bool {
    parents != 0 && parents & !(only(7) | LIVE_AND_TRACELESS) == 0
}

/// One set for all that give the same children whatever joins them, which keeps the diagram quick
/// to build.
fn simplified(parents: States) -> States {
    match inherited_from(parents) {
        _ if parents.count_ones() < 2 => parents,
        1 => only(1),
        _ if is_traceless_mixture(parents) => only(7) | only(TRACELESS),
        _ => parents,
    }
}

/// It asks about the cell itself first, since most states look at little of their neighbours.
pub(super) fn diagram(rule: &TwoState, marks: Marks) -> Diagram {
    let (places, bits): (Vec<_>, Vec<_>) = rule.neighbours().unzip();
    let outcomes_for = |centre: u8| {
        let itself = CENTRE * usize::from(centre % 2);
        let arrangements = bits.iter().fold(vec![itself], |so_far, bit| {
            let both_ways = so_far.into_iter().flat_map(|cells| [cells, cells | bit]);
            both_ways.collect()
        });
        let outcomes = arrangements.into_iter().map(|cells| rule.table.get(cells));
        outcomes.collect()
    };
    let mut builder = Builder {
        states: marks.states() as u8,
        neighbours: places.len(),
        nodes: Nodes::new(marks.states()),
        built: HashMap::new(),
    };
    let by_centre = (0..builder.states).map(|centre| {
        builder.entry_for(Seen {
            centre,
            outcomes: outcomes_for(centre),
            parents: 0,
            is_beside_a_wall: false,
            is_signalled: false,
        })
    });
    let root = by_centre.collect();
    let root = builder.add(0, root);
    let inputs = [&[TwoState::ITSELF.0], &places[..]].concat();
    builder.nodes.finish(&inputs, root)
}

struct Builder {
    states: u8,
    neighbours: usize,
    nodes: Nodes,
    built: HashMap<Seen, u32>,
}

impl Builder {
    /// The node that asks about the next neighbour, or after the last one the next state.
    fn entry_for(&mut self, seen: Seen) -> u32 {
        let unseen = seen.outcomes.len().ilog2() as usize;
        if unseen == 0 {
            return seen.next_state().into();
        }
        if let Some(&node) = self.built.get(&seen) {
            return node;
        }
        let children = (0..self.states).map(|state| self.entry_for(seen.with_neighbour(state)));
        let children = children.collect();
        let node = self.add(1 + self.neighbours - unseen, children);
        self.built.insert(seen, node);
        node
    }

    fn add(&mut self, input: usize, children: Vec<u32>) -> u32 {
        let node = self.nodes.add(input, children);
        node.expect("the states that are told apart are few")
    }
}

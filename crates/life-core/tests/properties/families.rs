//! Random rules with more states or a longer range, each with its plain stepper.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use life_core::Rule;
use proptest::prelude::*;
use proptest::sample::select;

use crate::plain::{self, AROUND, Cell, Space};
use crate::random;

pub type States = BTreeMap<Cell, u8>;
/// Gives a cell's next state from its place, and from the state at each offset.
type Law = Rc<dyn Fn(Cell, &dyn Fn(Cell) -> u8) -> u8>;

#[derive(Clone)]
pub struct Family {
    pub rule: Rule,
    /// The states that its patterns have are below this.
    pub states: u16,
    reach: i128,
    law: Law,
}

impl std::fmt::Debug for Family {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.rule.fmt(formatter)
    }
}

pub fn square(reach: i128) -> impl Iterator<Item = Cell> + Clone {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
}

pub fn step(cells: &States, family: &Family, space: Space) -> States {
    let seen = |(x, y): Cell, (dx, dy): Cell| space.seen_at((x + dx, y + dy));
    let near = |&cell: &Cell| square(family.reach).filter_map(move |offset| seen(cell, offset));
    let candidates: BTreeSet<Cell> = cells.keys().flat_map(near).collect();
    let next = |cell: Cell| {
        let state_at = |offset| {
            *seen(cell, offset)
                .and_then(|at| cells.get(&at))
                .unwrap_or(&0)
        };
        (cell, (family.law)(cell, &state_at))
    };
    candidates
        .into_iter()
        .map(next)
        .filter(|&(_, state)| state != 0)
        .collect()
}

fn aged(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 => lives.into(),
        1 if lives => 1,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

fn rules_without_b0() -> impl Strategy<Value = plain::Rule> {
    random::rules().prop_filter("B0", |rule| {
        !rule.lives([false; 9]) && !rule.text.starts_with('W')
    })
}

fn generations() -> impl Strategy<Value = Family> {
    (rules_without_b0(), select(vec![3, 4, 5, 9, 10, 256])).prop_map(|(rule, states)| Family {
        rule: format!("{}/{states}", rule.text).parse().unwrap(),
        states,
        reach: 1,
        law: Rc::new(move |_, at| {
            aged(
                at((0, 0)),
                rule.lives(AROUND.map(|cell| at(cell) == 1)),
                states,
            )
        }),
    })
}

pub fn life_history() -> Family {
    let law = |_, at: &dyn Fn(Cell) -> u8| {
        let lives = plain::Rule::conway().lives(AROUND.map(|cell| at(cell) % 2 == 1));
        let survives = lives && AROUND.iter().all(|&cell| at(cell) != 6);
        let state = usize::from(at((0, 0)));
        let is_alive = if state % 2 == 1 { survives } else { lives };
        if is_alive {
            [1, 1, 1, 3, 3, 5, 6][state]
        } else {
            [0, 2, 2, 4, 4, 4, 6][state]
        }
    };
    Family {
        rule: Rule::default().with_history().unwrap(),
        states: 7,
        reach: 1,
        law: Rc::new(law),
    }
}

/// On any two-state rule.
fn history_without_walls() -> impl Strategy<Value = Family> {
    rules_without_b0().prop_map(|rule| Family {
        rule: format!("{}History", rule.text).parse().unwrap(),
        states: 6,
        reach: 1,
        law: Rc::new(move |_, at| {
            let lives = rule.lives(AROUND.map(|cell| at(cell) % 2 == 1));
            let next = if lives {
                [1, 1, 1, 3, 3, 5]
            } else {
                [0, 2, 2, 4, 4, 4]
            };
            next[usize::from(at((0, 0)))]
        }),
    })
}

/// The rules that run as bit planes, on the dense engine too.
pub fn in_bit_planes() -> impl Strategy<Value = Family> {
    prop_oneof![3 => generations(), 1 => history_without_walls()]
}

/// Golly's Super states, on any two-state rule.
fn super_rules() -> impl Strategy<Value = Family> {
    rules_without_b0().prop_map(|rule| Family {
        rule: format!("{}Super", rule.text).parse().unwrap(),
        states: 26,
        reach: 1,
        law: Rc::new(move |_, at| {
            let lives = rule.lives(AROUND.map(|cell| at(cell) % 2 == 1));
            // A wall or a signal is seen only where the rule's notation has a neighbour.
            let map_length = rule.text.strip_prefix("MAP").map(str::len);
            let is_seen = |&(x, y): &Cell| match (map_length, rule.text.chars().last()) {
                _ if (x, y) == (0, 0) => false,
                (Some(22), _) | (None, Some('H')) => x * y != -1,
                (Some(6), _) | (None, Some('V')) => x * y == 0,
                _ => true,
            };
            let around = AROUND.into_iter().filter(is_seen).map(at).collect();
            next_super_state(at((0, 0)), lives, &around)
        }),
    })
}

fn next_super_state(state: u8, lives: bool, around: &BTreeSet<u8>) -> u8 {
    let live: Vec<u8> = around.iter().copied().filter(|one| one % 2 == 1).collect();
    let beside = |other: u8| around.contains(&other);
    let is_alive = state % 2 == 1;
    match state {
        6 => 6,
        7 | 8 | 13.. if beside(6) => 0,
        _ if is_alive && lives && !beside(6) => state,
        13.. if is_alive => 0,
        5 => 4,
        _ if is_alive => state + 1,
        4 | 8 if lives => state - 1,
        _ if lives => match live[..] {
            [one @ 9..=25] | [3, one @ 13..=25] | [7, one @ (9 | 11)] => one,
            _ if live.iter().all(|&one| one == 7 || one >= 13) => 13,
            _ => 1,
        },
        14 => 0,
        16 if !live.is_empty() || beside(14) => 14,
        24 if !live.is_empty() || beside(14) || beside(18) => 18,
        18 if beside(22) => 22,
        20 if beside(18) => 18,
        22 if beside(20) => 20,
        _ => state,
    }
}

fn wireworld() -> Family {
    let law = |_, at: &dyn Fn(Cell) -> u8| {
        let heads = AROUND.iter().filter(|&&cell| at(cell) == 1).count();
        [0, 2, 3, if matches!(heads, 1 | 2) { 1 } else { 3 }][usize::from(at((0, 0)))]
    };
    Family {
        rule: "WireWorld".parse().unwrap(),
        states: 4,
        reach: 1,
        law: Rc::new(law),
    }
}

pub fn within_reach_of_one() -> impl Strategy<Value = Family> {
    prop_oneof![5 => in_bit_planes(), 1 => Just(life_history()), 2 => super_rules(), 1 => Just(wireworld())]
}

fn is_neighbour(shape: char, r: i128, (x, y): Cell) -> bool {
    match shape {
        'N' => x.abs() + y.abs() <= r,
        'C' => x * x + y * y <= r * r + r,
        '2' => x * x + y * y <= r * r,
        'B' => (x + y) % 2 != 0,
        'D' => (x + y) % 2 == 0,
        '+' => x * y == 0,
        'X' => x * x == y * y,
        '*' => x * y == 0 || x * x == y * y,
        '#' => x * x == 1 || y * y == 1,
        'H' => (x - y).abs() <= r,
        'A' => x * y == 0 || x == y,
        '3' => x * y == 0 && x + y < 0 || x == y && x > 0,
        _ => true,
    }
}

pub fn long_ranges() -> impl Strategy<Value = Family> {
    let shapes = select("MNC2BD+X*#HA3".chars().collect::<Vec<_>>());
    (
        // From a range of 8, a square has more cells than a byte can count.
        prop_oneof![6 => 1..5i128, 1 => 8..10i128],
        shapes,
        select(vec![2, 3, 256]),
        any::<bool>(),
        [1..7usize, 0..5, 0..7, 0..9],
    )
        .prop_map(
            |(reach, shape, states, counts_itself, [birth, births, survival, survivals])| {
                let (birth, survival) = (birth..=birth + births, survival..=survival + survivals);
                let middle = u8::from(counts_itself);
                let text =
                    format!("R{reach},C{states},M{middle},S{survival:?},B{birth:?},N{shape}");
                let law = move |_, at: &dyn Fn(Cell) -> u8| {
                    let counts = |&cell: &Cell| match cell {
                        (0, 0) => counts_itself,
                        _ => is_neighbour(shape, reach, cell),
                    };
                    let count = square(reach)
                        .filter(counts)
                        .filter(|&cell| at(cell) == 1)
                        .count();
                    let state = at((0, 0));
                    aged(
                        state,
                        if state == 0 { &birth } else { &survival }.contains(&count),
                        states,
                    )
                };
                Family {
                    rule: text.replace('=', "").parse().unwrap(),
                    states,
                    reach,
                    law: Rc::new(law),
                }
            },
        )
}

//! Lifespans and censuses under rules with more states or a longer range, and of what is large.

use std::collections::BTreeSet;

use life_core::{Identity, Inquiry, Pattern, Topology, Universe};
use proptest::collection::btree_set;
use proptest::prelude::*;

use crate::families::{Family, States, long_ranges, step, within_reach_of_one};
use crate::plain::Space;
use crate::seeded;
use crate::specimens::{CORDERSHIP, census, identify, inquire, pattern};
use crate::states::{painted, pattern_of};

fn on_the_plane(cells: Pattern, rule: &str) -> Universe {
    Universe::new(cells, rule.parse().unwrap(), Topology::default()).unwrap()
}

/// The first generation that comes again within 60, and its period, unless the cells spread.
fn first_repeat(mut cells: States, family: &Family) -> Option<(usize, usize)> {
    let mut seen = Vec::new();
    while seen.len() < 60 && cells.len() < 100 {
        if let Some(first) = seen.iter().position(|earlier| *earlier == cells) {
            return Some((first, seen.len() - first));
        }
        let next = step(&cells, family, Space::PLANE);
        seen.push(std::mem::replace(&mut cells, next));
    }
    None
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_comes_to_rest_under_any_rule_has_the_plain_steppers_lifespan(
        family in prop_oneof![within_reach_of_one(), long_ranges()],
        live in btree_set((0..7i128, 0..7i128), 1..16),
    ) {
        // Marks settle later than the live cells, which are all that a verdict is about.
        let name = family.rule.to_string();
        let has_marks = name.ends_with("History") || name.ends_with("Super");
        let cells = painted(&live, family.states);
        if let Some((first, period)) = first_repeat(cells.clone(), &family) {
            let universe = Universe::new(pattern_of(&cells), family.rule, Topology::default());
            match identify(universe.unwrap()) {
                Identity::Settles { lifespan, .. } if has_marks => {
                    prop_assert!(lifespan as usize <= first);
                }
                Identity::Repeats { .. } | Identity::Empty if has_marks => {}
                Identity::Settles { lifespan, .. } => prop_assert_eq!(lifespan as usize, first),
                Identity::Repeats { period: ours, .. } => {
                    prop_assert_eq!((0, ours as usize), (first, period));
                }
                other => prop_assert!(false, "{other:?}"),
            }
        }
    }
}

#[test]
fn a_cycle_that_is_too_large_to_take_apart_is_one_object() {
    // An electron goes around a ring of wire, whose corners are cut off. A second one, with no
    // tail, sends an electron each way, and the one that goes backward meets the first.
    let side = 600;
    let edges = (1..side).flat_map(|at| [(at, 0), (at, side), (0, at), (side, at)]);
    let mut ring: States = edges.map(|cell| (cell, 3)).collect();
    ring.extend([((10, 0), 2), ((11, 0), 1), ((31, 0), 1)]);
    let identity = identify(on_the_plane(pattern_of(&ring), "WireWorld"));
    let Identity::Settles {
        lifespan,
        census: left,
        ..
    } = identity
    else {
        panic!("{identity:?}")
    };
    // The two heads meet in one cell after 10 generations. It is a tail in the next, and then wire.
    assert_eq!((lifespan, left), (12, census(&[("ov_p2396", 1)])));
}

#[test]
fn scattered_objects_have_a_census_but_no_code_for_the_whole() {
    let block = pattern("OO OO");
    let place = |index: i128| {
        block
            .translated(index * 7919 % 900_000, index * 3001)
            .unwrap()
    };
    let sheet = (1..300).fold(block.clone(), |sheet, index| sheet.union(&place(index)));
    let identity = inquire(Inquiry::default(), sheet).identity;
    let Identity::Repeats {
        apgcode,
        census: left,
        ..
    } = identity
    else {
        panic!("{identity:?}")
    };
    assert!(apgcode.is_none());
    assert_eq!(left, census(&[("xs4_33", 300)]));
}

#[test]
fn a_spaceship_is_one_object_with_the_sparks_that_die_behind_it() {
    let block = pattern("OO OO").translated(300, 300).unwrap();
    let mut censuses = BTreeSet::new();
    for phase in (0..96).step_by(5) {
        let ship = Universe::from(pattern(CORDERSHIP)).after(phase).unwrap();
        let Identity::Repeats { census: alone, .. } = identify(ship.clone()) else {
            panic!("phase {phase} does not repeat")
        };
        let Identity::Settles {
            lifespan: 0,
            census: mut beside,
            ..
        } = identify(ship.pattern().union(&block))
        else {
            panic!("phase {phase} is not settled beside a block")
        };
        assert_eq!(beside.remove("xs4_33"), Some(1));
        censuses.extend([alone, beside]);
    }
    let codes = Vec::from_iter(censuses.into_iter().flatten());
    assert!(
        matches!(&codes[..], [(code, 1)] if code.starts_with("xq96_")),
        "{codes:?}"
    );
}

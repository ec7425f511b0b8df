//! Still lifes, oscillators and spaceships.

use std::collections::BTreeSet;

use life_core::{Identity, Inquiry, Options, Universe};
use life_find::{Ending, Problem};
use proptest::prelude::*;

use crate::plain::{self, Cells, Table};
use crate::{all_of, seeded, solved};

/// One period of an object, from an even generation if the rule tells those apart.
type Phases = Vec<Cells>;

fn key(table: &Table, phases: &Phases) -> Cells {
    let even = phases.iter().step_by(1 + usize::from(table.alternates()));
    let turns = table.turns();
    even.map(|phase| plain::shape(phase, &turns)).min().unwrap()
}

fn phases_of(table: &Table, found: &Universe, period: usize) -> Phases {
    let start = found.generation() as usize;
    table
        .history(&plain::cells_of(found), start, start + period - 1)
        .split_off(start)
}

fn keys_of(table: &Table, found: &[Universe], period: usize) -> BTreeSet<Cells> {
    let keys = BTreeSet::from_iter(
        found
            .iter()
            .map(|one| key(table, &phases_of(table, one, period))),
    );
    assert_eq!(keys.len(), found.len(), "a result came twice");
    keys
}

fn is_one_object(universe: &Universe) -> bool {
    let findings = Inquiry::default()
        .run(universe, &Options::default(), || false)
        .unwrap();
    matches!(findings.identity, Identity::Repeats { census, .. } if census.values().sum::<u64>() == 1)
}

/// Each object that stays in the box for its period, and then has made a move that `is_wanted`.
fn brute_force(
    table: &Table,
    size: [i32; 2],
    period: usize,
    is_wanted: impl Fn((i32, i32)) -> bool,
) -> Vec<Phases> {
    let is_inside = |cells: &Cells| {
        cells
            .iter()
            .all(|(x, y)| (0..size[0]).contains(x) && (0..size[1]).contains(y))
    };
    let mut objects = Vec::new();
    for start in 0..=usize::from(table.alternates()) {
        for cells in plain::all_in_box((0, 0), size).skip(1) {
            let mut now = cells.clone();
            let is_back = |now: &Cells, time: usize| {
                plain::at_origin(now) == plain::at_origin(&cells)
                    && (time.is_multiple_of(2) || !table.alternates())
            };
            let end = (1..=period).find(|&time| {
                now = table.next(&now, start + time - 1);
                !is_inside(&now) || is_back(&now, time)
            });
            let ((x, y), (later_x, later_y)) = (plain::corner(&cells), plain::corner(&now));
            let repeats = end == Some(period) && is_inside(&now) && is_back(&now, period);
            if repeats
                && is_wanted((later_x - x, later_y - y))
                && is_one_object(&table.universe(&cells, start))
            {
                objects.push(
                    table
                        .history(&cells, start, start + period - 1)
                        .split_off(start),
                );
            }
        }
    }
    objects
}

/// A search for one result takes shortcuts, which one for all does not.
fn check(table: &Table, problem: Problem, period: usize, expected: &[Phases]) {
    let expected = BTreeSet::from_iter(expected.iter().map(|phases| key(table, phases)));
    assert_eq!(keys_of(table, &all_of(problem.clone()), period), expected);
    let (ending, first) = solved(&problem);
    assert!(keys_of(table, &first, period).is_subset(&expected));
    assert_eq!(ending == Ending::Exhausted, expected.is_empty());
}

fn any_box() -> impl Strategy<Value = [i32; 2]> {
    prop::sample::select(&[[3, 3], [4, 3], [3, 4], [2, 5], [5, 2]])
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn oscillators_are_those_of_brute_force(table in Table::any(), size in any_box(), period in 1..=4usize) {
        let expected = brute_force(&table, size, period, |shift| shift == (0, 0));
        let problem = Problem::oscillator(table.rule(), period as u32, size.map(|side| side as u32));
        check(&table, problem.clone(), period, &expected);

        let has_cells = |cells| move |phases: &&Phases| phases.iter().any(|phase| phase.len() == cells);
        let of_four = Vec::from_iter(expected.iter().filter(has_cells(4)).cloned());
        check(&table, problem.clone().cells(4..=4), period, &of_four);

        let least = expected.iter().flatten().map(Cells::len).min().unwrap_or(0);
        let smallest = expected.iter().filter(has_cells(least)).map(|phases| key(&table, phases));
        let fewest = all_of(problem.fewest(true));
        prop_assert_eq!(keys_of(&table, &fewest, period), smallest.collect());
        prop_assert!(fewest.iter().all(|one| plain::cells_of(one).len() == least));
    }

    #[test]
    fn spaceships_are_those_of_brute_force(
        table in Table::any(),
        size in any_box(),
        (speed, period, distance) in prop::sample::select(&[
            ("c", 1, (0, 1)), ("c/2", 2, (0, 1)), ("2c/2", 2, (0, 2)), ("c/2d", 2, (1, 1)), ("c/4d", 4, (1, 1)),
        ]),
    ) {
        let expected = brute_force(&table, size, period, |(dx, dy)| (dx.abs(), dy.abs()) == distance);
        let problem = Problem::spaceship(table.rule(), speed.parse().unwrap(), size.map(|side| side as u32));
        check(&table, problem, period, &expected);
    }
}

#[test]
fn a_symmetry_keeps_just_the_objects_that_have_it() {
    let table = Table::life_like(0b1000, 0b1100);
    let problem = Problem::still_life(table.rule(), [6, 5]);
    let inquiry = Inquiry::default().details(true);
    let symmetry_of = |one: &Universe| {
        let findings = inquiry.run(one, &Options::default(), || false).unwrap();
        findings.details.unwrap().symmetry.unwrap().to_string()
    };
    let all = all_of(problem.clone());
    for (symmetry, those_with_it) in [
        ("C2_2", &["C2_2", "D4_+2"][..]),
        ("D2_+1", &["D2_+1", "D4_+1", "D4_+2", "D8_1"]),
        ("D2_x", &["D2_x", "D4_x1", "D4_x4", "D8_1", "D8_4"]),
        ("C4_4", &["C4_4", "D8_4"]),
    ] {
        let expected = all
            .iter()
            .filter(|one| those_with_it.contains(&&*symmetry_of(one)));
        let expected = Vec::from_iter(expected.cloned());
        let found = all_of(problem.clone().symmetry(symmetry.parse().unwrap()));
        assert!(!expected.is_empty());
        assert_eq!(
            keys_of(&table, &found, 1),
            keys_of(&table, &expected, 1),
            "{symmetry}"
        );
    }
}

//! The figures of oscillators and spaceships.

use std::collections::BTreeSet;

use life_core::{Details, Identity, Inquiry, Options, Pattern, Rule, Soup, Topology, Universe};
use proptest::prelude::*;

use crate::plain::{self, AROUND, Cells, Space, World};
use crate::specimens::{GLIDER, inquire, object, pattern};
use crate::{random, seeded};

const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
const PENTADECATHLON: &str = "xp15_4r4z4r4";
const LWSS: &str = "xq4_6frc";
const BLINKER: &str = "xp2_7";
const TOAD: &str = "xp2_7e";
const BEACON: &str = "xp2_318c";

fn details_of(universe: impl Into<Universe>) -> Details {
    let findings = inquire(Inquiry::default().details(true), universe);
    findings.details.unwrap()
}

/// Every phase of a `world` that repeats, and then the first again, perhaps moved.
fn phases_of(mut world: World, period: u128) -> Vec<Cells> {
    let mut phases = vec![world.live_cells()];
    for _ in 0..period {
        world.step();
        phases.push(world.live_cells());
    }
    phases
}

fn count(cells: usize) -> life_core::Population {
    (cells as u128).into()
}

/// Does nothing unless `world` repeats. Returns whether it does.
fn assert_counts_are_the_plain_steppers(world: &World) -> bool {
    let findings = inquire(Inquiry::default().details(true), world.universe());
    let Identity::Repeats { period, dx, dy, .. } = findings.identity else {
        return false;
    };
    let details = findings.details.unwrap();
    let phases = phases_of(world.clone(), period);
    let changes = |[before, after]: &[Cells; 2]| before.symmetric_difference(after).count();
    let all_changes: usize = phases.array_windows().map(changes).sum();
    assert_eq!(details.heat, all_changes as f64 / period as f64);
    let populations = || phases.iter().map(|cells| count(cells.len()));
    assert_eq!(Some(details.min_population), populations().min());
    assert_eq!(Some(details.max_population), populations().max());
    if [dx, dy] != [0; 2] {
        assert_eq!((details.rotor, details.stator), (None, None));
        return true;
    }
    let ever: Cells = phases.iter().flatten().copied().collect();
    let is_always_alive = |cell: &&plain::Cell| phases.iter().all(|cells| cells.contains(cell));
    let stator = ever.iter().filter(is_always_alive).count();
    assert_eq!(details.stator, Some(count(stator)));
    assert_eq!(details.rotor, Some(count(ever.len() - stator)));
    // On a torus the box may reach past the seams.
    if !matches!(world.space.seams, plain::Seams::Torus(..)) {
        assert_eq!(Some(details.bounds), plain::bounds_of(&ever));
    }
    true
}

fn in_life(pattern: &Pattern) -> World {
    World::new(
        plain::cells_of(pattern),
        plain::Rule::conway(),
        Space::PLANE,
    )
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn on_a_grid_the_counts_are_the_plain_steppers(mut world in random::worlds_in(random::tiny_grids())) {
        let mut seen = BTreeSet::new();
        while seen.insert((world.cells.clone(), world.generation % 2)) {
            world.step();
        }
        prop_assume!(!world.cells.is_empty() || world.rule.background(1));
        prop_assert!(assert_counts_are_the_plain_steppers(&world));
    }
}

#[test]
fn the_counts_of_ash_and_of_spaceships_are_the_plain_steppers() {
    let mut repeating = 0;
    for seed in 0..40 {
        let soup = Soup::new(6, 6).seed(seed).pattern(u64::MAX).unwrap();
        let ash = Universe::from(soup).after(300).unwrap();
        repeating += usize::from(assert_counts_are_the_plain_steppers(&in_life(
            ash.pattern(),
        )));
    }
    assert!(repeating > 10, "{repeating}");
    for code in [PULSAR, PENTADECATHLON, LWSS, TOAD, BEACON, "xq4_153"] {
        assert!(assert_counts_are_the_plain_steppers(&in_life(&object(
            code
        ))));
    }
}

#[test]
fn the_figures_are_lifewikis() {
    // Heat, the fewest cells, the box, mod and volatility.
    for (code, expected) in [
        (PULSAR, "42.67 48 15x15 3 0.73"),
        (PENTADECATHLON, "22.40 12 16x9 15 1.00"),
        (BLINKER, "4.00 3 3x3 1 0.80"),
        (TOAD, "8.00 6 4x4 2 0.80"),
        (BEACON, "2.00 6 4x4 2 0.25"),
    ] {
        let details = details_of(object(code));
        let [width, height] = [details.bounds.width(), details.bounds.height()];
        let figures = format!(
            "{:.2} {} {}x{} {} {:.2}",
            details.heat,
            details.min_population,
            width.max(height),
            width.min(height),
            details.modulus,
            details.volatility().unwrap()
        );
        assert_eq!(figures, expected, "{code}");
    }
    assert_eq!(details_of(object(PULSAR)).rotor, Some(64.into()));
    for (ship, heat) in [(pattern(GLIDER), 4.0), (object(LWSS), 11.0)] {
        let details = details_of(ship);
        assert_eq!((details.heat, details.modulus), (heat, 2));
    }
}

#[test]
fn the_symmetry_is_that_of_the_picture_however_it_lies() {
    for (rows, symmetry) in [
        ("OO OO", "D8_4"),
        (".O. O.O .O.", "D8_1"),
        (".OO. O..O .OO.", "D4_+2"),
        ("OOO", "D4_+1"),
        ("OO. O.O .O.", "D2_x"),
        ("OO. O.O .OO", "D4_x1"),
        (".O.. O.O. .O.O ..O.", "D4_x4"),
        ("OO.O O.OO", "C2_4"),
        ("OO.. O..O ..OO", "C2_2"),
        ("..O.. .O.O. .O.O. OO.OO", "D2_+1"),
        (".OO. O..O .OO. . . .OO. .OO.", "D2_+2"),
        ("OO.. O.O. ..O. ..OO", "C1"),
    ] {
        for image in plain::images_of(&plain::cells_of(&pattern(rows))) {
            let found = details_of(plain::pattern_of(&image)).symmetry.unwrap();
            assert_eq!(found.to_string(), symmetry, "{rows}");
        }
    }
}

/// The live cells around `centre`, as offsets from it.
fn neighbourhood(cells: &Cells, (x, y): plain::Cell) -> Cells {
    let is_alive = |&(dx, dy): &plain::Cell| cells.contains(&(x + dx, y + dy));
    AROUND.into_iter().filter(is_alive).collect()
}

fn lives(rule: &Rule, neighbourhood: &Cells) -> bool {
    let cells = plain::pattern_of(neighbourhood);
    let universe = Universe::new(cells, rule.clone(), Topology::default()).unwrap();
    plain::cells_of(universe.next().unwrap().pattern()).contains(&(0, 0))
}

#[test]
fn the_range_of_rules_leaves_free_just_the_neighbourhoods_that_never_arise() {
    for (code, period) in [("xq4_153", 4), (TOAD, 2), ("xs4_33", 1)] {
        let mut met = BTreeSet::from([Cells::new()]);
        for cells in phases_of(in_life(&object(code)), period) {
            for &(x, y) in &cells {
                for (dx, dy) in AROUND {
                    met.extend(plain::images_of(&neighbourhood(&cells, (x + dx, y + dy))));
                }
            }
        }
        let [least, greatest] = details_of(object(code)).rule_range.unwrap();
        for bits in 0..512 {
            let alive: [bool; 9] = std::array::from_fn(|place| bits >> place & 1 == 1);
            let places = (0..9).filter(|&place| alive[place]);
            let cells: Cells = places.map(|place| AROUND[place]).collect();
            let expected = if met.contains(&cells) {
                [plain::Rule::conway().lives(alive); 2]
            } else {
                [false, true]
            };
            let found = [&least, &greatest].map(|rule| lives(rule, &cells));
            assert_eq!(found, expected, "{code} {cells:?}");
        }
    }
}

#[test]
fn details_that_are_cut_short_are_left_out_with_the_reason() {
    let asks_until_done = |inquiry: Inquiry, most: usize| {
        let mut asks = 0;
        let should_stop = || {
            asks += 1;
            asks > most
        };
        let findings = inquiry.run(&object(PULSAR).into(), &Options::default(), should_stop);
        (findings.unwrap(), asks)
    };
    let (_, asks) = asks_until_done(Inquiry::default(), usize::MAX);
    let (findings, _) = asks_until_done(Inquiry::default().details(true), asks);
    assert!(matches!(
        findings.identity,
        Identity::Repeats { period: 3, .. }
    ));
    assert!(findings.details.is_none() && findings.omitted.is_some());
}

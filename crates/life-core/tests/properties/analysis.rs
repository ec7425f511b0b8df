//! Identifying patterns and searching soups.

use std::collections::BTreeMap;

use life_core::{
    Census, Identity, Options, Pattern, Rule, Search, Soup, Tally, Topology, Universe,
};
use proptest::prelude::*;

use crate::plain::{self, Cells, Space, World};
use crate::specimens::{GLIDER, census, identify, pattern};
use crate::{random, seeded};

fn census_of(identity: Identity) -> Census {
    match identity {
        Identity::Repeats { census, .. } | Identity::Settles { census, .. } => census,
        other => panic!("{other:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn on_a_grid_the_lifespan_and_period_are_the_plain_steppers(mut world in random::worlds_in(random::tiny_grids())) {
        let (universe, start, mut seen) = (world.universe(), world.generation, BTreeMap::new());
        let state = |world: &World| (world.cells.clone(), world.rule.background(world.generation));
        while !seen.contains_key(&state(&world)) {
            seen.insert(state(&world), world.generation);
            world.step();
        }
        let first = seen[&state(&world)];
        match identify(universe) {
            Identity::Empty => prop_assert!(seen.keys().all(|(cells, _)| cells.is_empty())),
            Identity::Repeats { period, dx: 0, dy: 0, .. } => prop_assert_eq!((first, period), (start, world.generation - first)),
            Identity::Repeats { period, .. } => prop_assert!(first == start && (world.generation - first).is_multiple_of(period)),
            Identity::Settles { lifespan, final_population, .. } => {
                prop_assert_eq!((lifespan, final_population), (first - start, world.extent().0.into()));
            }
            other => prop_assert!(false, "{other:?}"),
        }
    }

    #[test]
    fn a_soup_that_stays_put_settles_when_the_plain_stepper_first_repeats(seed in any::<u64>()) {
        let soup = Soup::new(5, 4).seed(seed).pattern(u64::MAX).unwrap();
        let (mut world, mut seen) = (World::new(plain::cells_of(&soup), plain::Rule::conway(), Space::PLANE), BTreeMap::<Cells, u128>::new());
        while !seen.contains_key(&world.cells) && world.generation < 100 {
            seen.insert(world.cells.clone(), world.generation);
            world.step();
        }
        if let Some(&first @ 1..) = seen.get(&world.cells) {
            let Identity::Settles { lifespan, final_population, .. } = identify(soup) else { panic!() };
            prop_assert_eq!((lifespan, final_population), (first, (world.cells.len() as u128).into()));
        }
    }
}

#[test]
fn the_r_pentomino_has_its_published_census() {
    let identity = identify(pattern(".OO OO. .O."));
    assert!(
        matches!(identity, Identity::Settles { lifespan: 1103, final_population, .. } if final_population == 116.into())
    );
    let objects = [
        ("xs4_33", 8),
        ("xq4_153", 6),
        ("xp2_7", 4),
        ("xs6_696", 4),
        ("xs5_253", 1),
        ("xs6_356", 1),
        ("xs7_2596", 1),
    ];
    assert_eq!(census_of(identity), census(&objects));
}

#[test]
fn neighbours_are_one_object_only_if_they_need_each_other() {
    assert_eq!(
        census_of(identify(pattern("OO.OO OO.OO"))),
        census(&[("xs4_33", 2)])
    );
    assert_eq!(
        census_of(identify(pattern("OO.. O..O ..OO"))),
        census(&[("xs6_39c", 1)])
    );
    let traffic_light = "..OOO.. ....... O.....O O.....O O.....O ....... ..OOO..";
    assert_eq!(
        census_of(identify(pattern(traffic_light))),
        census(&[("xp2_7", 4)])
    );
}

#[test]
fn a_distant_collision_is_waited_for() {
    // The same collision from further off must end the same way, four generations later for each
    // cell.
    let scene = |distance| {
        pattern(GLIDER).union(&pattern("OO OO").translated(distance, distance + 1).unwrap())
    };
    let [near, far] = [10, 20_010].map(|distance| identify(scene(distance)));
    let (Identity::Settles { lifespan: soon, .. }, Identity::Settles { lifespan: late, .. }) =
        (&near, &far)
    else {
        panic!()
    };
    assert_eq!(
        (late - soon, census_of(far.clone())),
        (80_000, census_of(near.clone()))
    );
    assert!(matches!(
        identify(scene(1 << 30)),
        Identity::Undecided {
            observed: 131_072,
            ..
        }
    ));
}

#[test]
fn things_that_part_have_settled_and_things_that_keep_pace_repeat() {
    let with = |other: Pattern| identify(pattern(GLIDER).union(&other.translated(-20, 0).unwrap()));
    assert!(matches!(
        with(pattern("OOO")),
        Identity::Settles { lifespan: 0, .. }
    ));
    assert!(matches!(
        with(pattern(GLIDER)),
        Identity::Repeats {
            period: 4,
            dx: 1,
            dy: 1,
            ..
        }
    ));
}

#[test]
fn objects_are_counted_across_the_seam_of_a_torus() {
    let cells = Pattern::from_cells([
        (-10, -10),
        (9, -10),
        (-10, 9),
        (9, 9),
        (0, 0),
        (1, 0),
        (2, 0),
    ])
    .unwrap();
    let torus = Universe::new(cells, Rule::default(), Topology::torus(20, 20).unwrap()).unwrap();
    assert_eq!(
        census_of(identify(torus)),
        census(&[("xs4_33", 1), ("xp2_7", 1)])
    );
}

#[test]
fn a_limit_or_a_stop_gives_no_verdict() {
    let pentomino = pattern(".OO OO. .O.").into();
    let within = |generations, stops| {
        crate::specimens::identity_within(&pentomino, generations, &Options::default(), || stops)
            .unwrap()
    };
    for generations in [0, 1, 5, 1100] {
        assert!(
            matches!(within(generations, false), Identity::Undecided { observed, .. } if observed == generations)
        );
    }
    assert!(matches!(within(1300, false), Identity::Settles { .. }));
    assert!(matches!(within(1 << 40, true), Identity::Undecided { .. }));
}

const LWSS: &str = ".O..O O.... O...O OOOO.";

#[test]
fn spaceships_travel_along_a_strip() {
    let on = |strip: &str, cells: Pattern| {
        identify(Universe::new(cells, Rule::default(), strip.parse().unwrap()).unwrap())
    };
    assert!(matches!(
        on("P0,20", pattern(LWSS)),
        Identity::Repeats {
            period: 4,
            dx: -2,
            dy: 0,
            ..
        }
    ));
    assert!(matches!(
        on("P20,0", pattern(LWSS).rotated()),
        Identity::Repeats {
            period: 4,
            dx: 0,
            dy: -2,
            ..
        }
    ));

    let block_at = |x| pattern("OO OO").translated(x, 1).unwrap();
    for strip in ["P0,20", "T0,20"] {
        let identity = on(strip, pattern(LWSS).union(&block_at(30)));
        assert!(
            matches!(identity, Identity::Settles { lifespan: 0, .. }),
            "{strip}: {identity:?}"
        );
        assert_eq!(
            census_of(identity),
            census(&[("xs4_33", 1), ("xq4_6frc", 1)])
        );
    }
    let leaving = on("T0,20", pattern(GLIDER).union(&block_at(-30)));
    assert_eq!(census_of(leaving), census(&[("xs4_33", 1), ("xq4_153", 1)]));
    // On the plane this glider would pass far below the block. Here it comes round and hits it.
    let circling = on("T0,20", pattern(GLIDER).union(&block_at(2000)));
    assert!(
        matches!(
            circling,
            Identity::Settles {
                lifespan: 7900..,
                ..
            }
        ),
        "{circling:?}"
    );
}

/// Copies of `cells` at `count` places, `step` apart.
fn line_of(cells: &Pattern, count: i128, [dx, dy]: [i128; 2]) -> Pattern {
    let cells = plain::cells_of(cells);
    let copy = |index: i128| {
        cells
            .iter()
            .map(move |&(x, y)| (x + index * dx, y + index * dy))
    };
    Pattern::from_cells((0..count).flat_map(copy)).unwrap()
}

#[test]
fn one_collision_is_found_among_many_near_misses() {
    let gliders = line_of(&pattern(GLIDER), 300, [-8, -8]);
    let blocks = line_of(&pattern("OO OO"), 300, [8, 8])
        .translated(20, 0)
        .unwrap();
    let scene = gliders.union(&blocks);
    assert!(matches!(
        identify(scene.clone()),
        Identity::Settles { lifespan: 0, .. }
    ));

    let in_the_way = pattern("OO OO").translated(1 << 20, 1 << 20).unwrap();
    assert!(matches!(
        identify(scene.union(&in_the_way)),
        Identity::Undecided { .. }
    ));
}

/// One cluster of 160,000 cells, which takes an engine almost no memory.
fn field_of_blocks() -> Universe {
    line_of(&line_of(&pattern("OO OO"), 200, [3, 0]), 200, [0, 3]).into()
}

#[test]
fn lists_of_cells_keep_to_the_memory_limit() {
    let identity = crate::specimens::identity_within(
        &field_of_blocks(),
        1000,
        &Options::default().memory(2_000_000),
        || false,
    );
    let Ok(Identity::Undecided { reason, .. }) = identity else {
        panic!("it has a verdict")
    };
    assert!(reason.contains("memory limit of 2.0 MB"), "{reason}");
}

#[test]
fn the_study_of_a_large_cluster_can_be_stopped() {
    // Watching the population for 64 generations and stepping a short window asks fewer times than
    // this.
    let mut asks = 0;
    let should_stop = || {
        asks += 1;
        asks > 80
    };
    let identity = crate::specimens::identity_within(
        &field_of_blocks(),
        1000,
        &Options::default(),
        should_stop,
    )
    .unwrap();
    assert!(matches!(identity, Identity::Undecided { .. }));
}

#[test]
fn a_search_can_be_stopped_inside_a_soup() {
    let search = Search::new("B017/S1".parse().unwrap(), 0);
    // The first question comes while the rule is checked.
    let mut questions = 0;
    let should_stop = |_: u64| {
        questions += 1;
        questions > 1
    };
    assert_eq!(
        crate::specimens::tally_of(&search, 9..10, &Options::default(), should_stop),
        Ok(Tally::default())
    );
}

//! Verdicts on grids whose edges are joined, which must not depend on where the seams are.

use life_core::{Findings, Identity, Inquiry, Pattern, PatternBuilder, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::plain::{self, Cell, Seams, Space, World};
use crate::specimens::{CORDERSHIP, GLIDER, census, inquire, object, pattern};
use crate::{random, seeded};

const LWSS: &str = "xq4_6frc";
const BLINKER: &str = "xp2_7";
const OBJECTS: [&str; 8] = [
    "xs4_33",
    "xs5_253",
    BLINKER,
    "xp2_318c",
    "xp15_4r4z4r4",
    "xq4_153",
    "xq4_153",
    LWSS,
];
fn torus(width: i128, height: i128) -> Space {
    Space {
        seams: Seams::Torus(0, 0),
        width,
        height,
    }
}

/// The cell of a torus that any place stands for.
fn wrapped(space: Space, (x, y): Cell) -> Cell {
    let Seams::Torus(across, down) = space.seams else {
        panic!()
    };
    let laps = |at: i128, side: i128| {
        if side == 0 {
            0
        } else {
            (at + side / 2).div_euclid(side)
        }
    };
    space.wrapped((
        x + across * laps(y, space.height),
        y + down * laps(x, space.width),
    ))
}

fn placed(cells: &Pattern, rule: &str, space: Space, (dx, dy): Cell) -> Universe {
    let mut builder = PatternBuilder::new();
    let added = cells.try_for_each_state_run(|run, state| {
        (0..run.length as i128).try_for_each(|along| {
            let (x, y) = wrapped(space, (run.x + along + dx, run.y + dy));
            builder.add_run_in_state(x, y, 1, state)
        })
    });
    added.unwrap();
    Universe::new(
        builder.build(),
        rule.parse().unwrap(),
        space.text().parse().unwrap(),
    )
    .unwrap()
}

fn findings_of(universe: Universe) -> Findings {
    inquire(
        Inquiry::default()
            .max_generations(6000)
            .details(true)
            .objects(true),
        universe,
    )
}

/// All of the findings but the places.
fn verdict(findings: &Findings) -> String {
    let details = findings.details.clone().map(|mut details| {
        details.bounds =
            life_core::Rect::new(0, 0, details.bounds.width(), details.bounds.height()).unwrap();
        details.rule_range = None;
        details.life_like_range = None;
        details
    });
    let objects = findings.objects.iter().flatten();
    let mut objects = Vec::from_iter(objects.map(|one| (&one.apgcode, one.period, one.dx, one.dy)));
    objects.sort();
    format!(
        "{:?} {details:?} {objects:?} {:?}",
        findings.identity, findings.omitted
    )
}

#[track_caller]
fn assert_ignores_the_seams(cells: &Pattern, rule: &str, space: Space, shift: Cell) {
    let [here, there] = [(0, 0), shift].map(|shift| findings_of(placed(cells, rule, space, shift)));
    if matches!(here.identity, Identity::Undecided { .. })
        && matches!(there.identity, Identity::Undecided { .. })
    {
        return;
    }
    assert_eq!(verdict(&here), verdict(&there), "{cells:?}");
    // The box of an object that is not known may start anywhere along a ring.
    let corners = |findings: &Findings, (dx, dy): Cell| -> plain::Cells {
        let known = findings
            .objects
            .iter()
            .flatten()
            .filter(|one| one.period.is_some());
        known
            .map(|one| wrapped(space, (one.x + dx, one.y + dy)))
            .collect()
    };
    assert_eq!(corners(&here, shift), corners(&there, (0, 0)), "{cells:?}");
}

fn motion_of(universe: Universe) -> (u128, i128, i128) {
    match inquire(Inquiry::default(), universe).identity {
        Identity::Repeats { period, dx, dy, .. } => (period, dx, dy),
        other => panic!("{other:?}"),
    }
}

fn tori(sides: std::ops::Range<i128>) -> impl Strategy<Value = Space> {
    let seams = select(vec![
        Seams::Torus(0, 0),
        Seams::Torus(0, 0),
        Seams::Torus(1, 0),
        Seams::Torus(0, -2),
    ]);
    (seams, sides.clone(), sides).prop_map(|(seams, width, height)| Space {
        seams,
        width,
        height,
    })
}

fn shifts() -> impl Strategy<Value = Cell> {
    (-40..40i128, -40..40i128)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_scene_of_objects_has_one_verdict_wherever_it_lies(
        space in prop_oneof![3 => tori(8..20), 1 => (14..20i128).prop_map(|side| torus(0, side))],
        objects in vec((select(&OBJECTS[..]), 0..8usize, shifts()), 1..4),
        shift in shifts(),
    ) {
        let place = |(code, turn, at): (&str, usize, Cell)| plain::moved(&plain::images_of(&plain::cells_of(&object(code)))[turn], at);
        let scene = objects.into_iter().flat_map(place).collect();
        assert_ignores_the_seams(&plain::pattern_of(&scene), "B3/S23", space, shift);
    }

    #[test]
    fn a_cycle_under_any_rule_has_one_verdict_wherever_it_lies(mut world in random::worlds_in(tori(3..5)), shift in shifts()) {
        let mut seen = std::collections::BTreeSet::new();
        while seen.insert((world.cells.clone(), world.generation % 2)) || world.generation % 2 == 1 {
            world.step();
        }
        assert_ignores_the_seams(&plain::pattern_of(&world.cells), &world.rule.text, world.space, shift);
    }

    #[test]
    fn more_states_have_one_verdict_wherever_they_lie(
        space in tori(5..9),
        cells in vec((0..4i128, 0..3i128, 1..3u8), 1..7),
        age in 0..20u128,
        shift in shifts(),
    ) {
        let mut builder = PatternBuilder::new();
        cells.into_iter().for_each(|(x, y, state)| builder.add_run_in_state(x, y, 1, state).unwrap());
        let later = placed(&builder.build(), "/2/3", space, (0, 0)).after(age).unwrap();
        assert_ignores_the_seams(later.pattern(), "/2/3", space, shift);
    }

    #[test]
    fn an_object_is_what_it_is_on_the_plane(
        space in prop_oneof![tori(18..30), Just(torus(0, 18)), Just(torus(19, 0))],
        code in select(&OBJECTS[..]),
        shift in shifts(),
    ) {
        let on_the_torus = findings_of(placed(&object(code), "B3/S23", space, shift));
        prop_assert_eq!(verdict(&on_the_torus), verdict(&findings_of(object(code).into())));
    }
}

#[test]
fn a_glider_has_its_speed_everywhere_on_the_tightest_grids() {
    for space in [torus(5, 5), torus(8, 8), torus(0, 5)] {
        for shift in (0..64).map(|at| (at % 8, at / 8)) {
            assert_eq!(
                motion_of(placed(&pattern(GLIDER), "B3/S23", space, shift)),
                (4, 1, 1)
            );
        }
    }
}

#[test]
fn spaceships_of_other_families_have_their_speeds_across_a_seam() {
    let in_brians_brain = pattern("OO").union(&pattern(". OO").in_state(2));
    // Under this rule, which is Life, Larger than Life's engine runs a glider.
    let ships = [
        (in_brians_brain, "/2/3", (1, 0, -1)),
        (pattern(GLIDER), "R1,C0,M0,S2..3,B3..3,NM", (4, 1, 1)),
    ];
    for (cells, rule, motion) in ships {
        for (space, shift) in [torus(7, 9), torus(0, 9)]
            .into_iter()
            .flat_map(|space| (0..9).map(move |by| (space, (by, by))))
        {
            assert_eq!(motion_of(placed(&cells, rule, space, shift)), motion);
        }
    }
}

#[test]
fn a_cordership_is_one_cordership() {
    let on_the_plane = verdict(&findings_of(pattern(CORDERSHIP).into()));
    assert!(
        on_the_plane.contains("period: 96, dx: -8, dy: -8"),
        "{on_the_plane}"
    );
    for (space, shift) in [
        (torus(400, 400), (0, 0)),
        (torus(90, 100), (30, 30)),
        (torus(0, 100), (0, 30)),
    ] {
        assert_eq!(
            verdict(&findings_of(placed(
                &pattern(CORDERSHIP),
                "B3/S23",
                space,
                shift
            ))),
            on_the_plane
        );
    }
}

#[test]
fn oscillators_that_swap_phases_have_not_flown() {
    let blinkers = pattern("......O OOO...O ......O");
    let mut world = World::new(
        plain::cells_of(&blinkers),
        plain::Rule::conway(),
        torus(10, 10),
    );
    let half_way_around = World::new(
        plain::moved(&world.cells, (5, 0)),
        plain::Rule::conway(),
        world.space,
    );
    world.step();
    assert_eq!(world.cells, half_way_around.cells);
    assert_eq!(motion_of(world.universe()), (2, 0, 0));
}

#[test]
fn a_fleet_with_no_empty_row_or_column_is_a_spaceship() {
    let glider = plain::cells_of(&pattern(GLIDER));
    let fleet = (0..10).flat_map(|index| plain::moved(&glider, (3 * index, 9 * index)));
    let fleet = plain::pattern_of(&fleet.collect());
    let identity = inquire(
        Inquiry::default(),
        placed(&fleet, "B3/S23", torus(30, 30), (0, 0)),
    )
    .identity;
    let Identity::Repeats {
        period: 4,
        dx: 1,
        dy: 1,
        census: objects,
        ..
    } = identity
    else {
        panic!("{identity:?}")
    };
    assert_eq!(objects, census(&[("xq4_153", 10)]));
}

#[test]
fn a_wave_around_a_torus_moves_only_across_itself() {
    let wave = pattern("OOOOOO").union(&pattern(". OOOOOO").in_state(2));
    for rows in 0..8 {
        // Under this rule a cell fires when three neighbours do.
        assert_eq!(
            motion_of(placed(&wave, "/3/3", torus(6, 8), (0, rows))),
            (1, 0, -1)
        );
    }
}

#[test]
fn a_mirror_is_found_whichever_gap_is_widest() {
    // The mirror runs through the tub. The gap between the blocks, across the seam, is the narrowest.
    let scene = pattern("OO......O......OO OO.....O.O.....OO ........O");
    let details = findings_of(placed(&scene, "B3/S23", torus(20, 20), (0, 0))).details;
    assert_eq!(details.unwrap().symmetry.unwrap().to_string(), "D2_+1");
}

#[test]
fn a_row_that_comes_back_to_life_has_not_died_out() {
    // Under rule 1 a cell is alive next just if it and both its neighbours are dead.
    for cells in [pattern("OOOOO"), Pattern::default()] {
        let findings = findings_of(placed(&cells, "W1", torus(5, 1), (0, 0)));
        assert!(
            matches!(findings.identity, Identity::Repeats { period: 2, .. }),
            "{findings:?}"
        );
        assert_eq!(findings.details.unwrap().heat, 5.0);
    }
}

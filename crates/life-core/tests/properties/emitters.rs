//! Guns, puffers and rakes.

use life_core::{Census, Emitter, EmitterKind, Identity, Inquiry, Pattern, Rect, Universe};

use crate::specimens::{
    BLINKER_PUFFER, GOSPER_GUN, SPACE_RAKE, SWITCH_ENGINE, census, identify, inquire, pattern,
};

fn emitter_of(cells: Pattern) -> Option<Emitter> {
    match inquire(Inquiry::default(), cells).identity {
        Identity::LinearGrowth { emitter, .. } => emitter,
        other => panic!("{other:?}"),
    }
}

fn figures(emitter: &Emitter) -> (EmitterKind, u128, i128, i128) {
    (emitter.kind, emitter.period, emitter.dx, emitter.dy)
}

#[test]
fn well_known_machines_have_their_published_periods_and_output() {
    for (rows, expected, emits) in [
        (GOSPER_GUN, (EmitterKind::Gun, 30, 0, 0), "xq4_153"),
        (BLINKER_PUFFER, (EmitterKind::Puffer, 8, -4, 0), "xp2_7"),
        (SPACE_RAKE, (EmitterKind::Rake, 20, 10, 0), "xq4_153"),
    ] {
        let emitter = emitter_of(pattern(rows)).unwrap();
        assert_eq!(figures(&emitter), expected);
        assert_eq!(emitter.emits, census(&[(emits, 1)]));
    }
}

#[test]
fn the_period_is_the_machines_and_not_the_populations() {
    // Its population gains the same every 144 generations, after which it is its mirror image.
    let emitter = emitter_of(pattern(SWITCH_ENGINE)).unwrap();
    assert_eq!(
        (emitter.period, emitter.dx.abs(), emitter.dy.abs()),
        (288, 24, 24)
    );
    assert_eq!(emitter.emits, census(&[("xs4_33", 8)]));
}

/// A block in the lane of the gun's gliders, or `aside` from it, that is `distance` away.
fn gun_and_block(distance: i128, aside: i128) -> Pattern {
    let block = pattern("OO OO").translated(distance + 14 + aside, distance);
    pattern(GOSPER_GUN).union(&block.unwrap())
}

#[test]
fn a_gun_is_not_proved_while_something_lies_in_its_way() {
    for distance in [100_000, 1 << 30] {
        assert_eq!(emitter_of(gun_and_block(distance, 0)), None);
    }
    let beside = emitter_of(gun_and_block(100_000, 40)).unwrap();
    assert_eq!(figures(&beside), (EmitterKind::Gun, 30, 0, 0));
}

#[test]
fn guns_whose_streams_will_cross_are_not_proved() {
    let gun = pattern(GOSPER_GUN);
    let facing = gun.flipped().translated(100_000, 0).unwrap();
    assert_eq!(emitter_of(gun.union(&facing)), None);
}

#[test]
fn a_puffer_is_not_proved_while_something_lies_ahead() {
    let puffer = pattern(BLINKER_PUFFER);
    let block = pattern("OO OO").translated(-(1 << 30), 8).unwrap();
    assert_eq!(emitter_of(puffer.union(&block)), None);
}

#[test]
fn a_gun_that_is_proved_in_any_phase_and_turn_has_the_same_figures() {
    let mut gun = Universe::from(pattern(GOSPER_GUN));
    for _ in 0..4 {
        gun = gun
            .with_pattern(gun.after(7).unwrap().pattern().rotated())
            .unwrap();
        let emitter = emitter_of(gun.pattern().clone()).unwrap();
        assert_eq!(figures(&emitter), (EmitterKind::Gun, 30, 0, 0));
    }
}

#[test]
fn output_that_changes_in_population_is_recognised() {
    // Charles Corderman's Noah's ark leaves beacons, among much else.
    let ark = "..........O.O .........O ..........O..O ............OOO . . . . . \
               .O O.O . O..O ..OO ...O";
    let emitter = emitter_of(pattern(ark)).unwrap();
    assert_eq!(figures(&emitter), (EmitterKind::Puffer, 1344, -112, -112));
    assert!(emitter.emits.contains_key("xp2_318c"));
}

/// The periods of the emitters, and the rest of the census.
fn parts_of(cells: Pattern) -> (Vec<u128>, Census) {
    let Identity::LinearGrowth {
        emitter,
        other_emitters,
        mut census,
        ..
    } = identify(cells)
    else {
        panic!("it does not grow")
    };
    census.retain(|code, _| !code.starts_with("yl"));
    let emitters = emitter.into_iter().chain(other_emitters);
    (emitters.map(|one| one.period).collect(), census)
}

#[test]
fn what_only_keeps_time_with_a_machine_is_no_part_of_it() {
    let gun = pattern(GOSPER_GUN);
    let block = pattern("OO OO").translated(-50, -50).unwrap();
    let blinker = pattern("OOO").translated(-5000, 0).unwrap();
    assert_eq!(
        parts_of(gun.union(&block).union(&blinker)),
        (vec![30], census(&[("xs4_33", 1), ("xp2_7", 1)]))
    );
    let back_to_back = gun.flipped().translated(-100, 0).unwrap();
    assert_eq!(
        parts_of(gun.union(&back_to_back)),
        (vec![30, 30], census(&[]))
    );

    let escort = pattern(".O..O O O...O OOOO").translated(0, -60).unwrap();
    assert_eq!(
        parts_of(pattern(BLINKER_PUFFER).union(&escort)),
        (vec![8], census(&[("xq4_6frc", 1)]))
    );
}

#[test]
fn a_gap_in_a_stream_does_not_lengthen_the_period() {
    let gun = Universe::from(pattern(GOSPER_GUN)).after(3000).unwrap();
    let gap = gun.pattern().cropped(Rect::new(100, 60, 100, 200).unwrap());
    assert_eq!(parts_of(gun.pattern().difference(&gap)).0, [30]);
}

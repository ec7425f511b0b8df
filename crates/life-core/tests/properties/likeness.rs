//! Comparing patterns, and their digests.

use life_core::{
    Comparison, Digest, Mapping, Node, NodeBuilder, Options, Pattern, Soup, Topology, Universe,
    UpTo,
};
use proptest::prelude::*;

use crate::plain::{self, Cells, Space, World};
use crate::specimens::{GLIDER, object, pattern};
use crate::{random, seeded};

fn compare(first: &Universe, second: &Universe, leeway: &str) -> Comparison {
    let mut up_to = UpTo::default();
    up_to.shift = leeway.contains("shift");
    up_to.turn = leeway.contains("turn");
    up_to.phase = leeway.contains("phase");
    Comparison::of(first, second, up_to, 100_000, &Options::default(), || false).unwrap()
}

fn mapping(first: &Universe, second: &Universe, leeway: &str) -> Option<Mapping> {
    match compare(first, second, leeway) {
        Comparison::Same(mapping) => Some(mapping),
        Comparison::OtherCells { .. } => None,
        other => panic!("{other:?}"),
    }
}

fn digest(universe: &Universe) -> Digest {
    let digest = Digest::of(universe, &Options::default(), || false);
    digest.unwrap().unwrap()
}

fn under(rule: &str, cells: &Cells) -> Universe {
    let rule = rule.parse().unwrap();
    Universe::new(plain::pattern_of(cells), rule, Topology::default()).unwrap()
}

fn life(cells: &Cells) -> Universe {
    under("B3/S23", cells)
}

fn soup(seed: u64) -> Cells {
    plain::cells_of(&Soup::new(40, 9).seed(seed).pattern(u64::MAX).unwrap())
}

/// Takes the steps of a mapping as its documentation words them.
fn apply(mapping: Mapping, cells: &Cells) -> Cells {
    let mut world = World::new(cells.clone(), plain::Rule::conway(), Space::PLANE);
    (0..mapping.generations).for_each(|_| world.step());
    let Some(corner) = plain::bounds_of(&world.cells) else {
        return Cells::new();
    };
    let turn = 4 * usize::from(mapping.is_flipped) + usize::from(mapping.degrees / 90);
    let turned = plain::at_origin(&plain::images_of(&world.cells)[turn]);
    plain::moved(&turned, (corner.x() + mapping.dx, corner.y() + mapping.dy))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_turned_and_moved_copy_is_mapped_and_has_the_same_digest(
        cells in random::patches(random::places_on_the_plane()),
        turn in 0..8usize,
        shift in random::places_on_the_plane(),
    ) {
        let copy = plain::moved(&plain::images_of(&cells)[turn], shift);
        let found = mapping(&life(&cells), &life(&copy), "shift,turn").unwrap();
        prop_assert_eq!(apply(found, &cells), copy.clone());
        prop_assert_eq!(digest(&life(&cells)), digest(&life(&copy)));

        let is_shifted = plain::at_origin(&cells) == plain::at_origin(&copy);
        prop_assert_eq!(mapping(&life(&cells), &life(&copy), "shift").is_some(), is_shifted);
        prop_assert_eq!(mapping(&life(&cells), &life(&copy), "").is_some(), cells == copy);
    }

    #[test]
    fn one_other_cell_is_the_difference(seed in any::<u64>(), cell in (1..39i128, 1..8i128)) {
        let (cells, changed) = (soup(seed), Cells::from([cell]));
        let [ours, theirs] = [life(&cells), life(&(&cells ^ &changed))];
        prop_assert_ne!(digest(&ours), digest(&theirs));
        for leeway in ["", "shift,turn"] {
            let Comparison::OtherCells { differences, .. } = compare(&ours, &theirs, leeway) else { panic!() };
            prop_assert_eq!(plain::cells_of(&differences), changed.clone());
        }
    }

    #[test]
    fn a_later_generation_is_found_from_either_side(seed in any::<u64>(), time in 1..20u128, turn in 0..8usize) {
        let early = soup(seed);
        let late = plain::cells_of(life(&early).after(time).unwrap().pattern());
        let late = &plain::images_of(&late)[turn];
        for (pair, is_from_second) in [([&early, late], false), ([late, &early], true)] {
            let found = mapping(&life(pair[0]), &life(pair[1]), "shift,turn,phase").unwrap();
            prop_assert_eq!(found.is_from_second, is_from_second);
            prop_assert_eq!(&apply(found, &early), late);
        }
    }
}

#[test]
fn without_a_shift_a_spaceship_must_fly_to_the_place() {
    let glider = plain::cells_of(&pattern(GLIDER));
    let to = |shift| {
        mapping(
            &life(&glider),
            &life(&plain::moved(&glider, shift)),
            "phase",
        )
    };
    assert_eq!(to((1 << 70, 1 << 70)).unwrap().generations, 4 << 70);
    assert!(to((-5000, -5000)).unwrap().is_from_second);
    assert_eq!(to((5000, 5001)), None);
}

#[test]
fn oscillators_of_one_size_and_period_are_told_apart() {
    let [toad, beacon] = ["xp2_7e", "xp2_318c"].map(|code| Universe::from(object(code)));
    assert_eq!(mapping(&toad, &beacon, "shift,turn,phase"), None);
}

#[test]
fn a_turn_is_one_that_the_rule_treats_alike() {
    let cells = soup(1);
    let is_same = |rule: &str, image: &Cells| {
        let [ours, theirs] = [under(rule, &cells), under(rule, image)];
        let is_same = mapping(&ours, &theirs, "shift,turn").is_some();
        assert_eq!(digest(&ours) == digest(&theirs), is_same, "{rule}");
        is_same
    };
    let images = plain::images_of(&cells);
    let sixth_of_a_turn: Cells = cells.iter().map(|&(x, y)| (x - y, x)).collect();
    // A quarter turn, a half turn, a flip from left to right, and a turn of the hexagon.
    let turned = [&images[1], &images[2], &images[4], &sixth_of_a_turn];
    for (rule, expected) in [
        ("B2-a/S12", [true, true, true, false]),
        ("B2/S34H", [false, true, false, true]),
        ("/2/3", [true, true, true, false]),
        ("R2,C0,M1,S5..9,B6..7,NN", [true, true, true, false]),
        ("W30", [false; 4]),
        ("W90", [false, false, true, false]),
    ] {
        assert_eq!(turned.map(|image| is_same(rule, image)), expected, "{rule}");
    }
}

#[test]
fn rules_grids_backgrounds_and_states_all_count() {
    let cells = soup(2);
    let on_torus = |universe: Universe| {
        let grid = "T200,200".parse().unwrap();
        Universe::new(universe.pattern().clone(), universe.rule().clone(), grid).unwrap()
    };
    let flashing = under("B01/S2", &cells);
    let brain = under("/2/3", &cells);
    let dying = brain.with_pattern(brain.pattern().in_state(2)).unwrap();
    let flashed = flashing.clone().with_generation(1).unwrap();
    for (ours, theirs, expected) in [
        (life(&cells), under("B36/S23", &cells), "OtherRules"),
        (life(&cells), on_torus(life(&cells)), "OtherGrids"),
        (flashing, flashed, "OtherBackgrounds"),
        (brain, dying, "OtherCells"),
    ] {
        let found = format!("{:?}", compare(&ours, &theirs, "shift,turn"));
        assert!(found.starts_with(expected), "{found}");
        assert_ne!(digest(&ours), digest(&theirs), "{expected}");
    }
}

/// 3^60 gliders, laid out as Sierpinski's triangle.
fn giant() -> Pattern {
    let mut builder = NodeBuilder::new(u64::MAX);
    let mut id = builder.add(Node::Block([2, 4, 7, 0, 0, 0, 0, 0])).unwrap();
    for level in 4..64 {
        let children = [id, id, id, 0];
        id = builder.add(Node::Quad { level, children }).unwrap();
    }
    builder.build(0, 0).unwrap()
}

#[test]
fn giants_are_compared_without_listing_their_cells() {
    let copy = giant().rotated().translated(1 << 70, 0).unwrap();
    let spoilt = copy.union(&pattern("O"));
    let [ours, copy, spoilt] = [giant(), copy, spoilt].map(Universe::from);
    assert_eq!(mapping(&ours, &copy, "shift,turn").unwrap().degrees, 90);
    assert_eq!(digest(&ours), digest(&copy));
    assert_eq!(mapping(&ours, &spoilt, "shift,turn"), None);
}

/// Arithmetic modulo 2^127 − 1, by doubling and adding.
fn times(first: u128, second: u128) -> u128 {
    (0..127).rev().fold(0, |product, bit| {
        plus(plus(product, product), first * (second >> bit & 1))
    })
}

fn plus(first: u128, second: u128) -> u128 {
    (first + second) % (u128::MAX >> 1)
}

/// People keep digests, so this definition holds in every release.
#[test]
fn the_digest_is_the_polynomial_that_it_has_always_been() {
    const X: u128 = 31415926535897932384626433832795028846;
    const Y: u128 = 27182818284590452353602874713526624983;
    const TEXT: u128 = 16180339887498948482045868343656381177;
    let power = |base, exponent: i128| (0..exponent).fold(1, |power, _| times(power, base));
    let outcome = |index: usize| {
        let cells = std::array::from_fn(|place| index >> (8 - place) & 1 == 1);
        u128::from(b'0') + u128::from(plain::Rule::conway().lives(cells))
    };
    let outcomes = Vec::from_iter((0..512).map(outcome));
    let hash = |image: Cells| {
        let cells = plain::at_origin(&image).into_iter();
        let sum = cells
            .map(|(x, y)| times(power(X, x), power(Y, y)))
            .fold(0, plus);
        outcomes
            .iter()
            .fold(sum, |hash, &byte| plus(times(hash, TEXT), byte))
    };
    for cells in [plain::cells_of(&pattern(GLIDER)), soup(3)] {
        let lowest = plain::images_of(&cells)
            .map(hash)
            .into_iter()
            .min()
            .unwrap();
        assert_eq!(digest(&life(&cells)).to_string(), format!("{lowest:032x}"));
    }
}

#[test]
fn a_long_range_rule_is_the_same_however_its_counts_are_spelled() {
    let cells = soup(1);
    let plainly = under("R2,C2,S2-4,B3-4", &cells);
    for spelling in [
        "R2,C2,S4,2,3,B3,4",
        "R2,C0,M0,S2..4,B3..4,NM",
        "R2,C0,M1,S3..5,B3..4,NM",
        "2,3,4,3,5",
    ] {
        let spelled = under(spelling, &cells);
        assert_eq!(
            spelled.next().unwrap().pattern(),
            plainly.next().unwrap().pattern()
        );
        assert_eq!(spelled.rule(), plainly.rule());
        assert_eq!(digest(&spelled), digest(&plainly), "{spelling}");
    }
    for other in [
        "R2,C2,S2,4,B3-4",
        "R2,C0,M1,S2..4,B3..4,NM",
        "R2,C2,S2-4,B3-4,NN",
    ] {
        assert_ne!(under(other, &cells).rule(), plainly.rule());
        assert_ne!(digest(&under(other, &cells)), digest(&plainly), "{other}");
    }
}

//! Rules and grids as text.

use life_core::{Error, Rect, Rule, Topology};
use proptest::prelude::*;

use crate::{random, seeded};

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_canonical_rule_prints_as_it_was_written(plain in random::rules()) {
        prop_assert_eq!(rule(&plain.text).to_string(), plain.text);
    }

    #[test]
    fn a_canonical_grid_prints_as_it_was_written(space in prop_oneof![random::grids(), random::vast_grids()]) {
        prop_assert_eq!(space.text().parse::<Topology>().unwrap().to_string(), space.text());
    }

    #[test]
    fn a_rule_in_letters_parses_back(text in "B(2-?[aceikn]{1,6})?(4-?[aceijknqrtwyz]{1,13})?/S1[ce]5-?[aceijknqry]{1,9}") {
        prop_assert_eq!(rule(&rule(&text).to_string()), rule(&text));
    }
}

#[test]
fn every_spelling_of_a_rule_is_that_rule() {
    let life = [
        "b3/s23", "23/3", "S23/B3", "B3S23", "s23b3", "B3/23", "23/B3", "S23/3", "3/S23",
        "B3 / S32",
    ];
    let others = [
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("S23", "B/S23"),
        ("23/36", "B36/S23"),
        ("b2/s43h", "B2/S34H"),
        ("012/13v", "B13/S012V"),
        ("w22", "W22"),
        ("23/3/2", "B3/S23"),
        ("Life", "B3/S23"),
        ("highlife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("3-4 Life", "B34/S34"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B3_S23-A4IE6", "B3/S23-a4ei6"),
        ("B2-ikn/S1ce2-aceikn", "B2ace/S1"),
        ("B2ac2e", "B2ace/S"),
        ("B22a", "B2a/S"),
        ("B2aceikn/S", "B2/S"),
        ("b2os2m34h", "B2o/S2m34H"),
        ("B2om3omp/S4-mpH", "B2-p3/S4oH"),
        ("LeapLife", "B2n3/S23-q"),
        ("dry life", "B37/S23"),
        ("Coral", "B3/S45678"),
        ("Anneal", "B4678/S35678"),
        ("Vote 4/5", "B4678/S35678"),
    ];
    for (spelling, canonical) in life
        .map(|spelling| (spelling, "B3/S23"))
        .into_iter()
        .chain(others)
    {
        assert_eq!(rule(spelling).to_string(), canonical, "{spelling}");
    }
}

#[test]
fn rules_that_do_the_same_are_equal() {
    assert_eq!(rule(LIFE_AS_MAP), Rule::default());
    assert_eq!(rule(&format!("{LIFE_AS_MAP}==")).to_string(), LIFE_AS_MAP);
    assert_ne!(rule("B3/S23H"), Rule::default());
}

#[test]
fn malformed_rules_are_refused() {
    let counts = [
        "", "23", "B9/S23", "B3/B3", "S2/S3", "B3/S23!", "B3/Sé", "B5/SV", "B7/SH", "B1o/SH",
        "B2o/SV",
    ];
    let others = [
        "B1a/S", "B8c/S", "B2-/S", "B2a2/S", "B2-a2c/S", "B2a/SH", "W256", "MAPAAAA",
    ];
    for text in counts.into_iter().chain(others) {
        assert!(
            matches!(text.parse::<Rule>(), Err(Error::InvalidRule(_))),
            "{text}"
        );
    }
}

#[test]
fn other_families_print_in_canonical_form() {
    const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
    for (canonical, spellings) in [
        (
            "345/2/4",
            &[
                "B2/S345/4",
                "s345/b2/C4",
                "B2/S345/G4",
                "g4b2s345",
                "Star Wars",
            ][..],
        ),
        ("/2/3", &["Brian's Brain", "BriansBrain"]),
        ("34/2/256H", &["B2/S34H/256", "g256b2s34h"]),
        ("B2/S34H", &["34/2/2H"]),
        ("12/2-a/3", &["B2-a/S12/3"]),
        ("MAPAAAAAA/3", &[]),
        (
            BOSCO,
            &[
                "5,34,45,34,58",
                "Bosco's rule",
                "r5, c2, m1, s34..58, b34..45, nm",
            ],
        ),
        (
            "R3,C2,S0,7-12,B8,20-27,N2",
            &["R3,C0,S0,7-12,B8-8,20-27,N2"],
        ),
        ("R1,C5,S,B3", &["R1,C5,S,B3,NM"]),
        ("R2,C2,S2,B3,N@891891H", &[]),
        ("LifeHistory", &["B3/S23History", "lifehistory"]),
        ("B36/S23Super", &["HighLifeSuper", "23/36super"]),
        ("WireWorld", &["wireworld"]),
        ("Langtons-Ant", &["Langton's ant"]),
    ] {
        for text in spellings.iter().chain([&canonical]) {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
        }
    }
}

#[test]
fn what_cannot_be_run_is_named() {
    for (family, texts) in [
        ("empty space comes alive", &["23/03/3", "R2,C2,S1,B0-3"][..]),
        ("from 2 to 256 states", &["23/3/257", "23/3/1"]),
        (
            "from 1 to 500",
            &["R501,C2,S1,B1", "R0,C2,S1,B1", "R99999,C2,S1,B1"],
        ),
        ("state weights", &["R1,C3,S1,B1,NW111101111,012"]),
        ("takes 6 digits", &["R2,C2,S1,B1,N@89"]),
        ("run backward", &["R2,C2,S5-3,B1"]),
        ("rule table", &["JvN29", "Banks-I", "SDSR-Loop"]),
        ("Investigator", &["B3/S23Investigator", "StateInvestigator"]),
        ("Integer", &["R1,I4,S2-3,B3,NM"]),
        ("Deficient", &["R1,D0,S2-3,B3,NM", "B2/S23/D", "b2s23d"]),
        ("Regenerating", &["R1,G3,L1,B3,S2-3,RB3,RS2,NM"]),
        (
            "Margolus",
            &[
                "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
                "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15",
            ],
        ),
        ("triangular", &["B456/S34L", "B4x/S2yzLV", "34/456/5LE"]),
        ("alternating", &["B13/S012345678|B/S15"]),
        ("empty space comes alive", &["B03/S23History"]),
    ] {
        for text in texts {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(family), "{text}: {message}");
        }
    }
}

#[test]
fn grids_print_in_canonical_form() {
    for (spelling, canonical) in [
        ("t30", "T30,30"),
        ("P7,10", "P7,10"),
        ("T0,0", "P0,0"),
        ("T10+23,5", "T10+3,5"),
        ("T10,5-5", "T10,5"),
        ("K10,20", "K10,20*"),
        ("K10*-7,20", "K10*+1,20"),
        ("K11*+1,20", "K11*,20"),
    ] {
        assert_eq!(spelling.parse::<Topology>().unwrap().to_string(), canonical);
    }
}

#[test]
fn malformed_grids_are_refused() {
    let sizes = [
        "",
        "T",
        "Q5,5",
        "T5,",
        "T-5,5",
        "T5,5,5",
        "T2000000001,1",
        "é5",
        "K0,5",
        "C5,0",
        "S0",
        "S10,10",
    ];
    let seams = [
        "T5+1,5+1", "T0,5+1", "T5*,5", "K5*,5*", "K4*,4+1", "P5+1,5", "C5,5+1", "S4+1",
    ];
    for text in sizes.into_iter().chain(seams) {
        assert!(text.parse::<Topology>().is_err(), "{text}");
    }
}

#[test]
fn a_grid_is_centred_on_the_origin() {
    assert_eq!(
        Topology::torus(10, 7).unwrap().area(),
        Rect::new(-5, -3, 10, 7)
    );
}

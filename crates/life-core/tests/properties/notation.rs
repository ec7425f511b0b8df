//! Rules and grids as text.

use life_core::{Rect, Rule, Topology};
use proptest::prelude::*;

use crate::{plain, seeded};

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_canonical_rule_prints_as_it_was_written(rule in plain::rules()) {
        prop_assert_eq!(rule.text().parse::<Rule>().unwrap().to_string(), rule.text());
    }
}

#[test]
fn every_spelling_of_a_rule_is_that_rule() {
    let life = ["b3/s23", "23/3", "S23/B3", "B3S23", "s23b3", "B3/23", "23/B3", "S23/3", "3/S23", "B3 / S32"];
    let others = [("/2", "B2/S"), ("B234", "B234/S"), ("S23", "B/S23"), ("23/36", "B36/S23")];
    for (spelling, canonical) in life.map(|spelling| (spelling, "B3/S23")).into_iter().chain(others) {
        assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), canonical, "{spelling}");
    }
}

#[test]
fn malformed_rules_are_refused() {
    for text in ["", "23", "B9/S23", "B3/B3", "S2/S3", "B3/S23!", "B3/Sé"] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}

#[test]
fn grids_print_in_canonical_form() {
    for (spelling, canonical) in [("t30", "T30,30"), ("P7,10", "P7,10"), ("T0,0", "P0,0")] {
        assert_eq!(spelling.parse::<Topology>().unwrap().to_string(), canonical);
    }
}

#[test]
fn malformed_grids_are_refused() {
    for text in ["", "T", "Q5,5", "T5,", "T-5,5", "T5,5,5", "T2000000001,1", "é5"] {
        assert!(text.parse::<Topology>().is_err(), "{text}");
    }
}

#[test]
fn a_grid_is_centred_on_the_origin() {
    assert_eq!(Topology::torus(10, 7).unwrap().area(), Rect::new(-5, -3, 10, 7));
}

//! Problems whose answers are published.

use std::num::NonZeroUsize;

use life_core::{Apgcode, Rule};
use life_find::{Ending, Problem, Speed};

use crate::{all_of, solved};

fn codes(problem: Problem) -> Vec<String> {
    let mut codes = Vec::from_iter(
        all_of(problem)
            .iter()
            .map(|one| Apgcode::of(one).unwrap().to_string()),
    );
    codes.sort();
    codes
}

/// OEIS A019473.
#[test]
fn strict_still_lifes_are_counted_as_published() {
    for (cells, count) in (4..).zip([2, 1, 5, 4, 9, 10]) {
        let problem = Problem::still_life(Rule::default(), [8, 8]).cells(cells..=cells);
        assert_eq!(all_of(problem).len(), count, "{cells} cells");
    }
}

#[test]
fn the_smallest_oscillators_and_ships_are_found() {
    let blinker_beacon_clock_and_toad = ["xp2_2a54", "xp2_318c", "xp2_7", "xp2_7e"];
    assert_eq!(
        codes(Problem::oscillator(Rule::default(), 2, [4, 4])),
        blinker_beacon_clock_and_toad
    );
    let diagonal = "c/4d".parse().unwrap();
    assert_eq!(
        codes(Problem::spaceship(Rule::default(), diagonal, [4, 4])),
        ["xq4_153"]
    );
    assert!(codes(Problem::spaceship(Rule::default(), diagonal, [3, 4])).is_empty());
    let light_and_middleweight =
        Problem::spaceship_of_width(Rule::default(), "2c/4".parse().unwrap(), 7).cells(0..=11);
    assert_eq!(codes(light_and_middleweight), ["xq4_27dee6", "xq4_6frc"]);
}

#[test]
fn the_turtle_is_found_in_12_columns_and_nothing_in_8() {
    let of_width = |width| {
        let problem = Problem::spaceship_of_width(Rule::default(), "c/3".parse().unwrap(), width);
        solved(&problem.symmetry("D2_+2".parse().unwrap()))
    };
    assert_eq!(of_width(8), (Ending::Exhausted, vec![]));
    assert_eq!(of_width(12).1[0].population(), 44.into());
}

#[test]
fn a_ship_at_the_speed_of_light_is_found_without_a_box() {
    let problem = Problem::spaceship_of_width("B2/S".parse().unwrap(), "c".parse().unwrap(), 4);
    assert_eq!(solved(&problem).1[0].population(), 4.into());
}

#[test]
fn speeds_are_read_as_people_write_them() {
    for (text, printed) in [
        ("C/3", "c/3"),
        ("2c/4", "2c/4"),
        ("c/2 orthogonal", "c/2"),
        ("c/2o", "c/2"),
        ("c/4 diagonal", "c/4d"),
        ("(1, -1)c/4", "c/4d"),
        ("(1,2)c/6", "(2,1)c/6"),
        ("c", "c/1"),
    ] {
        assert_eq!(text.parse::<Speed>().unwrap().to_string(), printed);
    }
    for text in ["", "3", "c/0", "0c/2", "c/x", "c3", "(2,1)c/6d", "c/4 up"] {
        assert!(text.parse::<Speed>().is_err(), "{text}");
    }
}

/// The block and the tub are the smallest still lifes.
#[test]
fn a_count_that_cuts_the_smallest_short_does_not_claim_to_have_them_all() {
    let smallest = |count| {
        let problem = Problem::still_life(Rule::default(), [4, 4]);
        let (ending, found) = solved(&problem.fewest(true).count(NonZeroUsize::new(count)));
        (ending, found.len())
    };
    assert_eq!(smallest(1), (Ending::Enough, 1));
    assert_eq!(smallest(9), (Ending::Exhausted, 2));
}

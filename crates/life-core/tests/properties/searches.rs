//! Soup searches, and Catagolue's soups.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::ops::Range;

use life_core::{Census, Error, Identity, Options, Rule, Search, Seed, Soup, Tally, Universe};

use crate::plain;
use crate::specimens::{identify, tally_of};

fn tally(search: &Search, soups: Range<u64>, threads: usize) -> Tally {
    let options = Options::default().threads(NonZeroUsize::new(threads).unwrap());
    tally_of(search, soups, &options, |_| false).unwrap()
}

fn seed(text: &str) -> Seed {
    text.parse().unwrap()
}

/// A search takes spaceships out as they leave, and stops early. A verdict does neither.
#[test]
fn a_search_is_the_sum_of_its_soups_however_it_is_divided() {
    for (rule, soups) in [
        ("B3/S23", 300),
        ("B3/S2-i34q", 60),
        ("B2/S34H", 60),
        ("12/34/3", 60),
        ("R5,C0,M1,S34..58,B34..45,NM", 30),
        ("WireWorld", 30),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let search = Search::new(rule.clone(), 7);
        let (mut expected, mut lifespans) = (Census::new(), Vec::new());
        for soup in 0..soups {
            let cells = search.soup(soup).pattern(u64::MAX).unwrap();
            let universe = Universe::new(cells, rule.clone(), Default::default()).unwrap();
            let Identity::Settles {
                lifespan, census, ..
            } = identify(universe)
            else {
                panic!("soup {soup} under {rule} does not settle")
            };
            for (code, count) in census {
                *expected.entry(code).or_default() += count;
            }
            lifespans.push((soup, lifespan as u64));
        }
        lifespans.sort_by_key(|&(_, lifespan)| Reverse(lifespan));
        let whole = tally(&search, 0..soups, 1);
        assert_eq!(whole.census, expected, "{rule}");
        assert_eq!(whole.longest, lifespans[..10], "{rule}");

        let mut parts = tally(&search, 25..soups, 3);
        parts.add(tally(&search, 0..25, 2));
        assert_eq!(parts, whole, "{rule}");
    }
}

#[test]
fn a_search_agrees_with_catagolues_published_totals() {
    // There 18,928,504,510,982 soups left 413,493,174,300,923 objects. One soup's count varies by
    // about 25.
    let tally = tally(&Search::new(Rule::default(), 7), 0..4000, 2);
    let mean = tally.census.values().sum::<u64>() as f64 / 4000.0;
    assert!((mean - 21.85).abs() < 1.5, "{mean}");
    let mut codes: Vec<&String> = tally.census.keys().collect();
    codes.sort_by_key(|&code| Reverse(tally.census[code]));
    assert_eq!(codes[..3], ["xs4_33", "xp2_7", "xs6_696"]);
}

/// The figures are those of apgsearch 5.2, for the same hauls.
#[test]
fn a_haul_has_the_objects_that_apgsearch_finds() {
    for (rule, symmetry, soups, objects, codes) in [
        ("B3/S23", "C1", 5000, 106_140, &["xq4_27dee6"][..]),
        ("B3/S23", "D4_x4", 5000, 103_187, &[]),
        (
            "12/34/3",
            "C1",
            10_000,
            59_677,
            &["xp6_31ac_04", "xp3_174c_w2", "xp6_443go8zx1_1"],
        ),
        ("12/34/4", "C1", 5000, 35_756, &["xp4_174_2"]),
        ("23/3/6", "C1", 2000, 5136, &[]),
    ] {
        let search = Search::new(rule.parse().unwrap(), seed("k_field"));
        let census = tally(&search.symmetry(symmetry.parse().unwrap()), 0..soups, 2).census;
        assert_eq!(census.values().sum::<u64>(), objects, "{rule} {symmetry}");
        assert!(
            codes.iter().all(|&code| census.contains_key(code)),
            "{census:?}"
        );
    }
}

#[test]
fn a_puffer_is_counted_with_the_rest_of_its_soups_ash() {
    let search = Search::new(Rule::default(), 1).symmetry("D2_+1".parse().unwrap());
    let soup = search
        .number_of(&15_074_714_826_142_056_389.into())
        .unwrap();
    let Tally {
        census, unsettled, ..
    } = tally(&search, soup..soup + 1, 1);
    // Catagolue's code for the block-laying switch engine. There is one on each side of the mirror.
    assert_eq!(census["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"], 2);
    assert!(census.contains_key("xs4_33") && unsettled.is_empty());
}

#[test]
fn a_seed_that_is_no_number_gives_catagolues_soup() {
    let soup = Soup::new(16, 16).seed(seed("k_pzG6NuYMwAv54020"));
    let cells = plain::cells_of(&soup.pattern(u64::MAX).unwrap());
    let symbol = |x| if cells.contains(&(x, 0)) { 'O' } else { '.' };
    assert_eq!(String::from_iter((0..16).map(symbol)), "O.OO.OO..OOOO..O");

    let other_size = Soup::new(20, 20).seed(seed("k_abc"));
    assert!(other_size.pattern(u64::MAX).is_err());
    for mistyped_number in ["-1", "1e6", "1.5", "18446744073709551616", ""] {
        assert!(
            mistyped_number.parse::<Seed>().is_err(),
            "{mistyped_number}"
        );
    }
}

#[test]
fn a_rule_that_explodes_is_refused() {
    let search = Search::new("B2/S".parse().unwrap(), 0);
    let outcome = tally_of(&search, 0..1, &Options::default(), |_| false);
    assert_eq!(outcome, Err(Error::ExplosiveRule));
}

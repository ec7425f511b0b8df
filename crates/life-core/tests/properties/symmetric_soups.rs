//! Soups with a symmetry, and searches of them.

use life_core::{Census, Identity, Options, Rule, Search, Soup, Symmetry};

use crate::plain::{self, Cells};
use crate::specimens::identify;

/// Each name, the size that a soup of 16×16 grows to, and which of the
/// [images](plain::images_of) are the soup itself.
const SYMMETRIES: [(&str, [u128; 2], &[usize]); 16] = [
    ("C1", [16, 16], &[0]),
    ("C2_1", [17, 31], &[0, 2]),
    ("C2_2", [17, 32], &[0, 2]),
    ("C2_4", [16, 32], &[0, 2]),
    ("C4_1", [31, 31], &[0, 1, 2, 3]),
    ("C4_4", [32, 32], &[0, 1, 2, 3]),
    ("D2_+1", [16, 31], &[0, 6]),
    ("D2_+2", [16, 32], &[0, 6]),
    ("D2_x", [16, 16], &[0, 7]),
    ("D4_+1", [31, 31], &[0, 2, 4, 6]),
    ("D4_+2", [31, 32], &[0, 2, 4, 6]),
    ("D4_+4", [32, 32], &[0, 2, 4, 6]),
    ("D4_x1", [31, 31], &[0, 2, 5, 7]),
    ("D4_x4", [32, 32], &[0, 2, 5, 7]),
    ("D8_1", [31, 31], &[0, 1, 2, 3, 4, 5, 6, 7]),
    ("D8_4", [32, 32], &[0, 1, 2, 3, 4, 5, 6, 7]),
];

fn cells_of(soup: Soup) -> Cells {
    plain::cells_of(&soup.pattern(u64::MAX).unwrap())
}

#[test]
fn a_soup_has_just_the_symmetry_that_is_named() {
    for (name, size, own) in SYMMETRIES {
        let symmetry: Symmetry = name.parse().unwrap();
        assert_eq!(symmetry.to_string(), name);
        assert_eq!(Soup::new(16, 16).symmetry(symmetry).size(), Ok(size));
        // The larger is more than a word wide.
        for side in [16, 70] {
            let cells = cells_of(Soup::new(side, side).symmetry(symmetry).seed(5));
            let images = plain::images_of(&cells).map(|image| plain::at_origin(&image));
            let found = Vec::from_iter((0..8).filter(|&turn| images[turn] == cells));
            assert_eq!(found, own, "{name} {side}");
        }
    }
}

#[test]
fn every_cell_of_a_symmetric_soup_is_as_likely_as_in_any_other() {
    const SOUPS: u64 = 200;
    for (name, ..) in SYMMETRIES {
        let soup = Soup::new(4, 4).symmetry(name.parse().unwrap());
        let [width, height] = soup.size().unwrap().map(|side| side as i128);
        let soups = Vec::from_iter((0..SOUPS).map(|seed| cells_of(soup.seed(seed))));
        for cell in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            // A cell that two draws could set would be alive 150 times. The deviation is 7.
            let alive = soups.iter().filter(|cells| cells.contains(&cell)).count();
            assert!((70..130).contains(&alive), "{name} {cell:?}: {alive}");
        }
    }
}

#[test]
fn a_symmetry_that_swaps_the_sides_needs_a_square() {
    let soup = |name: &str| Soup::new(8, 5).symmetry(name.parse().unwrap());
    assert!(soup("D4_+4").pattern(u64::MAX).is_ok());
    assert!(soup("C4_1").pattern(u64::MAX).is_err());
    assert!("D3".parse::<Symmetry>().is_err());
}

#[test]
fn a_symmetric_search_is_the_sum_of_its_soups() {
    let symmetry = "D4_+4".parse().unwrap();
    let search = Search::new(Rule::default(), 7).symmetry(symmetry);
    let mut expected = Census::new();
    for index in 0..20 {
        let soup = Soup::new(16, 16)
            .symmetry(symmetry)
            .seed(search.seed_of(index));
        let Identity::Settles { census, .. } = identify(soup.pattern(u64::MAX).unwrap()) else {
            panic!()
        };
        for (code, count) in census {
            *expected.entry(code).or_default() += count;
        }
    }
    let tally = crate::specimens::tally_of(&search, 0..20, &Options::default(), |_| false).unwrap();
    assert_eq!(tally.census, expected);
}

//! Rule files, against a matcher that tries each transition in turn.

use life_core::{Engine, Options, PatternBuilder, Rect, Rule, Simulation, Topology, Universe};
use life_rle::{Document, Format, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{MOORE_RING, read, universe, written};

const FADE: &str = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n200000\n";
const SIDE: usize = 12;
const VARIABLES: [(&str, &[u8]); 3] = [("a", &[0, 1, 2]), ("b", &[1, 2]), ("c", &[0, 2])];

type Ring = &'static [(isize, isize)];
const FOUR: Ring = &[(0, -1), (1, 0), (0, 1), (-1, 0)];
const SIX: Ring = &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
const EIGHT: Ring = &MOORE_RING;
const TWO: Ring = &[(-1, 0), (1, 0)];

/// A neighbourhood, its ring, a symmetry, the step of its rotations, and whether it reflects.
type Shape = (&'static str, Ring, &'static str, usize, bool);
const SHAPES: [Shape; 12] = [
    ("vonNeumann", FOUR, "none", 4, false),
    ("vonNeumann", FOUR, "rotate4", 1, false),
    ("vonNeumann", FOUR, "reflect_horizontal", 4, true),
    ("vonNeumann", FOUR, "permute", 0, false),
    ("Moore", EIGHT, "rotate4reflect", 2, true),
    ("Moore", EIGHT, "rotate8", 1, false),
    ("Moore", EIGHT, "reflect_horizontal", 8, true),
    ("hexagonal", SIX, "rotate3", 2, false),
    ("hexagonal", SIX, "rotate6reflect", 1, true),
    ("hexagonal", SIX, "permute", 0, false),
    ("oneDimensional", TWO, "none", 2, false),
    ("oneDimensional", TWO, "reflect", 1, false),
];

fn rule(text: &str) -> Result<Rule, String> {
    let rule = Reader::default().read_rule(text.as_bytes(), "Unnamed");
    rule.map_err(|error| error.to_string())
}

fn permutations(items: &[u8]) -> Vec<Vec<u8>> {
    let Some((&last, others)) = items.split_last() else {
        return vec![Vec::new()];
    };
    let with_last = |order: Vec<u8>| {
        (0..items.len()).map(move |at| [&order[..at], &[last], &order[at..]].concat())
    };
    permutations(others)
        .into_iter()
        .flat_map(with_last)
        .collect()
}

fn images(ring: Vec<u8>, (_, _, _, step, reflects): Shape) -> Vec<Vec<u8>> {
    if step == 0 {
        return permutations(&ring);
    }
    let mirrored = [
        &ring[..1],
        &ring[1..].iter().rev().copied().collect::<Vec<_>>(),
    ]
    .concat();
    let turned = |ring: Vec<u8>| {
        (0..ring.len())
            .step_by(step)
            .map(move |by| [&ring[by..], &ring[..by]].concat())
    };
    [ring, mirrored]
        .into_iter()
        .take(1 + usize::from(reflects))
        .flat_map(turned)
        .collect()
}

/// Whether each variable among `items` can have one value that makes them `cells`.
fn matches(items: &[&str], cells: &[u8]) -> bool {
    let pairs = || items.iter().zip(cells);
    pairs().all(
        |(item, cell)| match VARIABLES.iter().find(|(name, _)| item.starts_with(name)) {
            Some((_, states)) => {
                states.contains(cell)
                    && pairs().all(|(other, state)| other != item || state == cell)
            }
            None => *item == cell.to_string(),
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_first_transition_that_matches_wins(
        shape in select(&SHAPES[..]),
        lines in vec((vec(select(vec!["0", "1", "2", "a1", "a2", "a3", "a4", "a5", "a6", "b1", "b2", "c1"]), 9), 0..3u8), 1..12),
        cells in vec(0..3u8, SIDE * SIDE),
    ) {
        let (neighbourhood, ring, symmetries, ..) = shape;
        let mut lines: Vec<_> = lines.iter().map(|(items, next)| (&items[..=ring.len()], *next)).collect();
        lines.insert(0, (&["0"; 9][..=ring.len()], 0));
        let mut text = format!("n_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\n");
        for (name, states) in VARIABLES {
            text += &format!("var {name}1={}\n", format!("{states:?}").replace('[', "{").replace(']', "}"));
            text.extend((2..=6).map(|number| format!("var {name}{number}={{{name}1}}\n")));
        }
        text.extend(lines.iter().map(|(items, next)| format!("{},{next} # a comment\n", items.join(", "))));

        let at = |x: isize, y: isize| {
            let is_inside = (0..SIDE as isize).contains(&x) && (0..SIDE as isize).contains(&y);
            if is_inside { cells[y as usize * SIDE + x as usize] } else { 0 }
        };
        let places = || (-1..=SIDE as isize).flat_map(|y| (-1..=SIDE as isize).map(move |x| (x, y)));
        let next = |(x, y)| {
            let images = images(ring.iter().map(|(dx, dy)| at(x + dx, y + dy)).collect(), shape);
            let fits = |items| images.iter().any(|image| matches(items, &[&[at(x, y)], &image[..]].concat()));
            lines.iter().find(|(items, _)| fits(items)).map_or(at(x, y), |&(_, next)| next)
        };
        let expected: Vec<u8> = places().map(next).collect();

        let mut builder = PatternBuilder::new();
        places().for_each(|(x, y)| builder.add_run_in_state(x as i128, y as i128, 1, at(x, y)).unwrap());
        let start = Universe::new(builder.build(), rule(&text).unwrap(), Topology::default()).unwrap();
        let view = Rect::new(-1, -1, SIDE as u128 + 2, SIDE as u128 + 2).unwrap();
        for engine in [Engine::Sparse, Engine::Hash] {
            let mut simulation = Simulation::new(start.clone(), &Options::default().engine(engine)).unwrap();
            simulation.advance(1).unwrap();
            prop_assert_eq!(&simulation.universe().unwrap().pattern().states(view), &expected, "{}", text);
        }
    }
}

fn after_one(text: &str) -> String {
    let next = written(&universe(text).next().unwrap().into(), Format::Rle);
    next.lines()
        .find(|line| line.ends_with('!'))
        .unwrap()
        .into()
}

#[test]
fn a_variable_can_be_the_next_state() {
    let table = "n_states:4\nneighborhood:oneDimensional\nsymmetries:none\nvar a={0,1,2,3}\nvar b={a}\nvar c={a}\na,b,c,b";
    let start = universe(&format!(
        "x = 4, y = 1, rule = Shift\nAB.C!\n@RULE Shift\n@TABLE\n{table}"
    ));
    let moved = start.pattern().translated(1, 0).unwrap();
    assert_eq!(start.next().unwrap().pattern(), &moved);
}

#[test]
fn a_tree_asks_about_north_west_east_south_and_the_cell() {
    // Each cell takes the state of its northern neighbour, unless its western one is alive.
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 4\n5 6 7";
    let tree = format!("@RULE Fall\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}");
    assert_eq!(
        after_one(&format!("x = 3, y = 2, rule = Fall\n3o$o!\n{tree}")),
        "obo$o!"
    );
}

#[test]
fn a_saved_pattern_carries_its_rule_with_its_looks() {
    let text = format!(
        "x = 3, y = 1, rule = Fade\nA.B!\n{FADE}@ICONS\nx\n@NAMES\n2 old\x1b\n@COLORS\n0 0 0 200 100 0\n1 9 8 7 a note"
    );
    for format in [Format::Rle, Format::Macrocell] {
        let file = written(&read(&text), format);
        assert!(!file.contains(['\x1b']) && !file.contains("ICONS"));
        let copy = read(&file);
        assert_eq!(copy.universe(), read(&text).universe());
        assert_eq!(
            [1, 2].map(|state| copy.rule().colour_of(state)),
            [Some([9, 8, 7]), Some([200, 100, 0])]
        );
        assert_eq!(copy.rule().name_of(2), Some("old\u{fffd}"));
        assert_eq!(copy.notes().count() + copy.comments().count(), 0);
    }
}

#[test]
fn a_table_is_never_mistaken_for_a_built_in_rule() {
    let table = rule(&FADE.replace("Fade", "HighLife")).unwrap();
    let document = Document::default().with_rule(table.clone());
    assert_eq!(read(&written(&document, Format::Rle)).rule(), &table);
}

#[test]
fn a_file_as_people_save_it_is_the_same_rule() {
    let loose = FADE
        .replace(':', " : ")
        .replace("vonNeumann", "VONNEUMANN")
        .replace('\n', " \r\n\r\n  ");
    assert_eq!(rule(&format!("\u{feff}{loose}")), rule(FADE));
}

#[test]
fn a_fault_has_its_line_and_column() {
    for (old, new, message) in [
        ("0,2\n", "0,7\n", "6:11: this is state 7"),
        ("1,0,0", "1,q,0", "6:3: \"q\" is no state"),
        ("1,0,0", "1,0", "6:1: a transition has 6 items"),
        (
            "1,0,0,0,0,2",
            "var a={1,2}\n1,0,0,0,0,a",
            "7:11: a variable that is the next state",
        ),
        (":3", ":257", "3:10: the number of states"),
        ("vonNeumann", "Margolus", "4:14: the neighborhood must be"),
        ("none", "rotate8", "5:12: the symmetries of vonNeumann"),
        ("200000", "000001", "empty space comes alive"),
        (
            "@TABLE",
            "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 0\n3 0 0\n@OTHER",
            "7:3: this is no earlier node",
        ),
        ("@TABLE", "@OTHER", "1:1: there is no @TABLE"),
    ] {
        let error = rule(&FADE.replace(old, new)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn any_space_between_items_is_still_one_in_a_saved_pattern() {
    for space in ["\t", "\u{b}", "\u{c}", "\u{85}", "\u{a0}"] {
        let spaced = FADE.replace(',', space) + &format!("@NAMES\n1{space}still{space}alive\n");
        let universe = Universe::new(
            Default::default(),
            rule(&spaced).unwrap(),
            Topology::default(),
        );
        let universe = universe.unwrap();
        let saved = read(&written(&universe.clone().into(), Format::Rle));
        assert_eq!(saved.universe().unwrap(), universe, "{space:?}");
    }
}

#[test]
fn variables_whose_names_would_become_one_are_refused() {
    // Control characters are not saved, and the last two are letters of Latin-1.
    for symbol in [0x01, 0x1b, 0xe8, 0xe9] {
        let file = [FADE.as_bytes(), b"var a", &[symbol], b"={1,2}\n"].concat();
        let error = Reader::default().read_rule(&file[..], "Unnamed");
        let error = error.unwrap_err().to_string();
        assert!(error.contains("8:5: a variable's name"), "{error}");
    }
}

#[test]
fn tables_that_share_only_a_name_have_other_digests() {
    let digest = |transition: &str| {
        let table = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4";
        let text = format!("x = 1, y = 1, rule = Mine\no!\n{table}\n{transition}\n");
        let universe = text.parse::<Document>().unwrap().universe().unwrap();
        life_core::Digest::of(&universe, &Default::default(), || false).unwrap()
    };
    assert_ne!(digest("010001"), digest("011001"));
    assert_eq!(digest("010001"), digest("001001"));
}

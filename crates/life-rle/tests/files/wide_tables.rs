//! Tables whose diagrams would be vast, against what their transitions say in words.

use life_core::{Digest, Engine, Options, Pattern, Rect, Simulation, Soup, Topology, Universe};
use life_rle::Reader;

use crate::MOORE_RING;

const SIDE: i128 = 24;

/// Variables `a` to `h` have any state. `x` to `z` have any but 0, and `y` lists them from the highest.
fn table(states: u16, symmetries: &str, transitions: &str) -> String {
    let listed = |states: Vec<u16>| format!("{states:?}").replace('[', "{").replace(']', "}");
    let mut text = format!(
        "@RULE Wide\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:{symmetries}\n"
    );
    text.extend(('a'..='h').map(|name| format!("var {name}={}\n", listed((0..states).collect()))));
    text += &format!("var x={}\nvar z={{x}}\n", listed((1..states).collect()));
    text + &format!(
        "var y={}\n{transitions}\n",
        listed((1..states).rev().collect())
    )
}

/// Random cells in states 0 to 3, with `highest` in place of 3, so that neighbours are often alike.
fn board(table: &str, highest: u8) -> Universe {
    let soup = |seed| {
        Soup::new(SIDE as u32, SIDE as u32)
            .seed(seed)
            .pattern(u64::MAX)
            .unwrap()
    };
    let (ones, twos) = (soup(1), soup(2));
    let cells: Pattern = ones
        .union(&twos.in_state(2))
        .union(&ones.intersection(&twos).in_state(highest));
    let rule = Reader::default()
        .read_rule(table.as_bytes(), "Wide")
        .unwrap();
    Universe::new(cells, rule, Topology::default()).unwrap()
}

/// `next` gets a cell and its ring of neighbours.
#[track_caller]
fn assert_steps_as(table: &str, highest: u8, next: impl Fn(u8, [u8; 8]) -> u8) {
    let start = board(table, highest);
    let at = |x, y| start.pattern().states(Rect::new(x, y, 1, 1).unwrap())[0];
    let view = Rect::new(-SIDE, -SIDE, 3 * SIDE as u128, 3 * SIDE as u128).unwrap();
    let places =
        (view.y()..view.bottom()).flat_map(|y| (view.x()..view.right()).map(move |x| (x, y)));
    let expected = Vec::from_iter(places.map(|(x, y)| {
        next(
            at(x, y),
            MOORE_RING.map(|(dx, dy)| at(x + dx as i128, y + dy as i128)),
        )
    }));
    assert_ne!(expected, start.pattern().states(view));
    for engine in [Engine::Sparse, Engine::Hash] {
        let mut simulation =
            Simulation::new(start.clone(), &Options::default().engine(engine)).unwrap();
        simulation.advance(1).unwrap();
        assert_eq!(
            simulation.universe().unwrap().pattern().states(view),
            expected
        );
    }
}

fn count(ring: [u8; 8], state: u8) -> usize {
    ring.iter().filter(|&&other| other == state).count()
}

#[test]
fn a_pair_of_neighbours_is_found_among_any_number_of_states() {
    for states in [24, 256] {
        let highest = (states - 1) as u8;
        let pairs = |ring| (1..=highest).filter(move |&state| count(ring, state) >= 2);
        let lowest_first = table(states, "permute", "0,x,x,a,b,c,d,e,f,x");
        assert_steps_as(&lowest_first, highest, |cell, ring| {
            pairs(ring).next().filter(|_| cell == 0).unwrap_or(cell)
        });
        let highest_first = table(states, "permute", "0,y,y,a,b,c,d,e,f,y");
        assert_steps_as(&highest_first, highest, |cell, ring| {
            pairs(ring)
                .next_back()
                .filter(|_| cell == 0)
                .unwrap_or(cell)
        });
    }
}

#[test]
fn several_variables_may_be_bound_at_once() {
    let four_pairs = table(256, "permute", "x,a,a,b,b,c,c,d,d,9");
    assert_steps_as(&four_pairs, 255, |cell, ring| {
        let is_paired = ring
            .iter()
            .all(|&state| count(ring, state).is_multiple_of(2));
        if cell != 0 && is_paired { 9 } else { cell }
    });
    let two_pairs = table(256, "rotate8reflect", "a,x,x,b,z,z,c,d,e,z");
    assert_steps_as(&two_pairs, 255, |cell, ring| {
        let outcome = |(start, step): (usize, usize)| {
            let at = |place: usize| ring[(start + place * step) % 8];
            (at(0) == at(1) && at(3) == at(4) && at(0) != 0 && at(3) != 0).then_some(at(3))
        };
        let images = (0..8).flat_map(|start| [(start, 1), (start, 7)]);
        images.filter_map(outcome).min().unwrap_or(cell)
    });
}

#[test]
fn the_first_of_many_wide_transitions_wins() {
    let lines = (1..=200)
        .rev()
        .map(|state| format!("a,{state},{state},{state},x,x,b,c,d,{}\n", state + 1));
    assert_steps_as(
        &table(256, "permute", &String::from_iter(lines)),
        130,
        |cell, ring| {
            let has_a_pair_besides = |triple| {
                (1..=255).any(|state| count(ring, state) >= if state == triple { 5 } else { 2 })
            };
            let triple = (1..=200)
                .rev()
                .find(|&state| count(ring, state) >= 3 && has_a_pair_besides(state));
            triple.map_or(cell, |state| state + 1)
        },
    );
}

fn digest(universe: &Universe) -> String {
    Digest::of(universe, &Options::default(), || false)
        .unwrap()
        .unwrap()
        .to_string()
}

#[test]
fn a_table_that_is_matched_keeps_the_digest_of_its_diagram() {
    let rule = table(14, "permute", "0,x,x,a,b,c,d,e,f,x");
    let document: life_rle::Document = format!("x = 2, y = 2, rule = Wide\n2C$A!\n{rule}")
        .parse()
        .unwrap();
    // Release 0.2.0 gave this.
    assert_eq!(
        digest(&document.universe().unwrap()),
        "20cecc3344905e2ec53208f3ed78ef8c"
    );
}

#[test]
fn a_table_that_has_no_diagram_has_digests_that_follow_its_symmetries() {
    let digests = |symmetries, transition| {
        let start = board(&table(256, symmetries, transition), 3);
        let images = [
            start.pattern().clone(),
            start.pattern().rotated(),
            start.pattern().flipped(),
        ];
        images.map(|cells| digest(&start.with_pattern(cells).unwrap()))
    };
    let [upright, turned, flipped] = digests("rotate4", "1,a,a,b,b,c,c,d,d,2");
    assert!(upright == turned && upright != flipped);
    assert_ne!(upright, digests("rotate4", "1,a,a,b,b,c,c,d,d,3")[0]);
}

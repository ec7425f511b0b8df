use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use life_core::{Pattern, Rule, Universe};
use life_find::{Ending, Problem};
use proptest::prelude::*;

use crate::plain::{self, Cells, Table};
use crate::{all_of, seeded, solved};

fn listed(found: &[Universe]) -> BTreeSet<Cells> {
    found.iter().map(plain::cells_of).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn parents_on_the_plane_are_those_of_brute_force(
        table in Table::any(),
        source in prop::sample::select(&["O", "OO", "O O"]),
        generations in 1..=2usize,
        generation in 2..=3usize,
    ) {
        let source = plain::drawn(source);
        let &(right, bottom) = source.last().unwrap();
        let becomes_source = |cells: &Cells| table.history(cells, generation - generations, generations)[generations] == source;
        let expected = plain::all_in_box((-1, -1), [right + 3, bottom + 3]).filter(becomes_source);
        let problem = Problem::parent(table.universe(&source, generation), generations as u32, Some(1));
        prop_assert_eq!(listed(&all_of(problem)), expected.collect());
    }

    /// The engines are the reference for what lies past an edge.
    #[test]
    fn parents_on_a_grid_are_those_of_brute_force(
        table in Table::any(),
        grid in prop::sample::select(&["P3,3", "T3,3", "T4,2", "T4+1,2", "K4*,2", "K4*+1,2", "C3,3", "S3", "T8,1"]),
        choice in 0..256usize,
    ) {
        let blank = Universe::new(Pattern::default(), table.rule(), grid.parse().unwrap()).unwrap();
        let area = blank.topology().area().unwrap();
        let boards = plain::all_in_box((area.x() as i32, area.y() as i32), [area.width() as i32, area.height() as i32]);
        let boards = Vec::from_iter(boards.map(|cells| blank.with_pattern(plain::pattern_of(&cells)).unwrap()));
        let children = Vec::from_iter(boards.iter().map(|board| board.next().unwrap()));
        for source in [children[choice].clone(), boards[choice].clone().with_generation(1).unwrap()] {
            let parents = boards.iter().zip(&children).filter(|(_, child)| **child == source);
            let expected = BTreeSet::from_iter(parents.map(|(parent, _)| plain::cells_of(parent)));
            let problem = Problem::parent(source, 1, None);
            prop_assert_eq!(solved(&problem).0 == Ending::GardenOfEden, expected.is_empty());
            prop_assert_eq!(listed(&all_of(problem)), expected);
        }
    }
}

#[test]
fn an_odd_wolfram_rule_has_parents_far_from_any_cell() {
    let rule: Rule = "W45".parse().unwrap();
    let start = plain::pattern_of(&plain::drawn("O.OO"));
    let start = Universe::new(start, rule, "T24,1".parse().unwrap()).unwrap();
    let found = all_of(Problem::parent(start.after(2).unwrap(), 2, None));
    assert!(found.contains(&start));
}

#[test]
fn distant_ancestors_become_the_source() {
    let table = Table::life_like(0b1000, 0b1100);
    let source = table
        .history(&plain::drawn(".OO OO. .O."), 0, 12)
        .remove(12);
    let problem = Problem::parent(table.universe(&source, 12), 3, None).count(NonZeroUsize::new(3));
    let (ending, found) = solved(&problem);
    assert_eq!((ending, listed(&found).len()), (Ending::Enough, 3));
    for ancestor in found {
        assert_eq!(ancestor.generation(), 9);
        assert_eq!(table.history(&plain::cells_of(&ancestor), 0, 3)[3], source);
    }
}

#[test]
fn a_margin_that_is_too_narrow_makes_no_garden_of_eden() {
    let dot = Universe::from(plain::pattern_of(&plain::drawn("O")));
    assert_eq!(
        solved(&Problem::parent(dot.clone(), 1, Some(0))),
        (Ending::Exhausted, vec![])
    );
    let (_, fewest) = solved(&Problem::parent(dot, 1, None).fewest(true));
    assert_eq!(plain::cells_of(&fewest[0]).len(), 3);
}

#[test]
fn a_pattern_with_only_infinite_parents_is_given_up() {
    // Each cell becomes the sum of itself and the cell above, so a parent of one cell is a ray.
    let table = Table::of(|cells| (cells >> 4 ^ cells >> 7) & 1 == 1);
    let (ending, _) = solved(&Problem::parent(
        table.universe(&plain::drawn("O"), 0),
        1,
        None,
    ));
    assert!(matches!(ending, Ending::GaveUp(_)), "{ending:?}");
}

#[test]
fn a_symmetric_parent_is_symmetric_about_the_source() {
    let blinker = Universe::from(plain::pattern_of(&plain::drawn("OOO")));
    let problem = Problem::parent(blinker, 1, Some(1));
    let is_symmetric = |cells: &Cells| cells.iter().all(|&(x, y)| cells.contains(&(2 - x, -y)));
    let expected = BTreeSet::from_iter(
        listed(&all_of(problem.clone()))
            .into_iter()
            .filter(is_symmetric),
    );
    assert!(expected.len() > 1);
    assert_eq!(
        listed(&all_of(problem.symmetry("C2_1".parse().unwrap()))),
        expected
    );
}

#[test]
fn on_a_grid_the_true_cells_are_counted_even_where_empty_space_is_alive() {
    for (rule, generation) in [("B03/S238", 0), ("B03/S23", 0), ("B03/S23", 1)] {
        let grid = "T4,3".parse().unwrap();
        let blank = Universe::new(Pattern::default(), rule.parse().unwrap(), grid).unwrap();
        let blank = blank.with_generation(generation).unwrap();
        let area = blank.topology().area().unwrap();
        let board = |cells: &Cells| blank.with_true_pattern(plain::pattern_of(cells)).unwrap();
        let source = board(&plain::drawn("OO")).next().unwrap();
        let all = plain::all_in_box((area.x() as i32, area.y() as i32), [4, 3]);
        let parents = Vec::from_iter(all.filter(|cells| board(cells).next().unwrap() == source));
        let with_size = |size: usize| {
            let fitting = parents.iter().filter(|cells| cells.len() == size);
            listed(&Vec::from_iter(fitting.map(board)))
        };
        let least = parents.iter().map(Cells::len).min().unwrap();

        let problem = || Problem::parent(source.clone(), 1, None);
        assert_eq!(listed(&all_of(problem().cells(2..=2))), with_size(2));
        assert_eq!(listed(&all_of(problem().fewest(true))), with_size(least));
    }
}

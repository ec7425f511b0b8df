use std::collections::BTreeSet;

use life_core::{Pattern, Universe};
use life_find::Problem;

use crate::all_of;
use crate::plain::{self, Cells, Table};

const GLIDER: &str = ".O. ..O OOO";
const BLOCK: &str = "OO OO";

fn life() -> Table {
    Table::life_like(0b1000, 0b1100)
}

fn collisions(objects: [&str; 2], ash: Option<&str>) -> Vec<Universe> {
    let objects = objects.map(|rows| life().universe(&plain::drawn(rows), 0));
    let ash: Option<Pattern> = ash.map(|rows| plain::pattern_of(&plain::drawn(rows)));
    all_of(Problem::collisions(objects, ash))
}

/// The counts are those of the Life Lexicon's entry "2-glider collision".
#[test]
fn two_gliders_collide_in_71_ways() {
    assert_eq!(collisions([GLIDER; 2], None).len(), 71);
    for (ash, count) in [("", 28), (BLOCK, 6), ("OOO", 3), (GLIDER, 2)] {
        assert_eq!(collisions([GLIDER; 2], Some(ash)).len(), count, "{ash}");
    }
}

/// Starts the second object at every place in a wide square and in each of four phases, and keeps
/// what had `WARNING` quiet generations first.
fn by_brute_force(first: &str, second: &str) -> BTreeSet<Cells> {
    const WARNING: usize = 32;
    let (table, turns) = (life(), life().turns());
    let first = table.history(&plain::drawn(first), 0, WARNING + 8);
    let mut found = BTreeSet::new();
    for turn in &turns {
        let second = table.history(
            &plain::drawn(second).into_iter().map(turn).collect(),
            0,
            WARNING + 12,
        );
        for (lead, dx, dy) in (0..4).flat_map(|lead| {
            (-32..=32).flat_map(move |dx| (-32..=32).map(move |dy| (lead, dx, dy)))
        }) {
            let is_near = |time: usize| {
                let ((x, y), (other_x, other_y)) = (
                    plain::corner(&first[time]),
                    plain::corner(&second[time + lead]),
                );
                (other_x + dx - x).abs() < 8 && (other_y + dy - y).abs() < 8
            };
            let both = |time: usize| &first[time] | &plain::moved(&second[time + lead], (dx, dy));
            let interact =
                |time: &usize| is_near(*time) && table.next(&both(*time), 0) != both(time + 1);
            if (WARNING..WARNING + 4).any(is_near) {
                let contact = (0..WARNING + 4)
                    .find(interact)
                    .filter(|&time| time >= WARNING);
                found.extend(contact.map(|time| plain::shape(&both(time), &turns)));
            }
        }
    }
    found
}

#[test]
fn collisions_are_those_of_brute_force() {
    const SMALL_SPACESHIP: &str = ".O..O O.... O...O OOOO.";
    for objects in [[GLIDER, BLOCK], ["OOO", GLIDER], [SMALL_SPACESHIP, GLIDER]] {
        let found = collisions(objects, None);
        let shapes = BTreeSet::from_iter(
            found
                .iter()
                .map(|one| plain::shape(&plain::cells_of(one), &life().turns())),
        );
        assert_eq!(shapes.len(), found.len());
        assert_eq!(
            shapes,
            by_brute_force(objects[0], objects[1]),
            "{objects:?}"
        );
    }
    assert_eq!(collisions([GLIDER, BLOCK], None).len(), 6);
}

//! The tables that need no rule file. Their states are numbered as in Golly, so that its patterns
//! run.

use super::RuleTable;
use super::diagram::{Diagram, Offset};

const MOORE: [Offset; 9] = [
    [0, -1],
    [1, -1],
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, 0],
];
/// Where an ant comes from that heads north, east, south and west, and then the centre.
const BEHIND: [Offset; 5] = [[0, 1], [-1, 0], [0, -1], [1, 0], [0, 0]];

/// `key` is a name in lower case, with only its letters and digits.
pub(super) fn named(key: &str) -> Option<RuleTable> {
    match key {
        "wireworld" => Some(wireworld()),
        "langtonsant" => Some(langtons_ant()),
        _ => None,
    }
}

/// Brian Silverman's, of 1987. A wire carries an electron on if it has one or two heads beside it.
fn wireworld() -> RuleTable {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    let next = |cells: &[u8]| {
        let heads = cells.iter().filter(|&&state| state == HEAD).count();
        match cells[8] {
            HEAD => TAIL,
            WIRE if heads == 1 || heads == 2 => HEAD,
            TAIL | WIRE => WIRE,
            _ => 0,
        }
    };
    let looks = [
        ("empty".into(), None),
        ("electron head".into(), Some([56, 189, 248])),
        ("electron tail".into(), Some([139, 92, 246])),
        ("wire".into(), Some([217, 119, 6])),
    ];
    let diagram = Diagram::from_fn(4, &MOORE, |state| u8::from(state == HEAD), next);
    table("WireWorld", diagram, looks)
}

/// Christopher Langton's, of 1986. An ant turns right on a blank square and left on a painted one,
/// changes that square, and steps forward. Ants that meet on a square vanish.
///
/// States 0 and 1 are squares. Then come ants on a blank square, which have been heading north,
/// east, south and west, and then those on a painted one.
fn langtons_ant() -> RuleTable {
    const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];
    let leaves_heading = |state: u8| match state {
        0 | 1 => None,
        2..6 => Some((state - 2 + 1) % 4),
        _ => Some((state - 6 + 3) % 4),
    };
    let next = |cells: &[u8]| {
        let is_painted = u8::from(matches!(cells[4], 1..6));
        let mut arrivals =
            (0..4).filter(|&way| leaves_heading(cells[usize::from(way)]) == Some(way));
        match (arrivals.next(), arrivals.next()) {
            (Some(heading), None) => 2 + 4 * is_painted + heading,
            _ => is_painted,
        }
    };
    let squares = [
        ("blank".into(), None),
        ("painted".into(), Some([94, 234, 212])),
    ];
    let ants = ["blank", "painted"].into_iter().flat_map(|square| {
        HEADINGS.map(|way| {
            (
                format!("ant on {square}, heading {way}"),
                Some([244, 63, 94]),
            )
        })
    });
    let diagram = Diagram::from_fn(10, &BEHIND, |state| state, next);
    table("Langtons-Ant", diagram, squares.into_iter().chain(ants))
}

fn table(
    name: &str,
    diagram: Diagram,
    looks: impl IntoIterator<Item = (String, Option<[u8; 3]>)>,
) -> RuleTable {
    let looks = looks.into_iter().map(|(name, colour)| (Some(name), colour));
    let (names, colours) = looks.unzip();
    RuleTable {
        name: name.into(),
        function: diagram.into(),
        colours,
        names,
        file: None,
    }
}

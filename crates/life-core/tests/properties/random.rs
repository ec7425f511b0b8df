//! Random rules, grids and cells.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::plain::{Cell, Cells, Rule, Seams, Space, World};

/// Each neighbourhood's suffix, and its cells in reading order. Cell 4 is the centre.
const NEIGHBOURHOODS: [(&str, &[usize]); 3] = [
    ("", &[0, 1, 2, 3, 4, 5, 6, 7, 8]),
    ("H", &[0, 1, 3, 4, 5, 7, 8]),
    ("V", &[1, 3, 4, 5, 7]),
];

fn counting_rules(
    (suffix, places): (&'static str, &'static [usize]),
) -> impl Strategy<Value = Rule> {
    let counts = || subsequence((0..places.len()).collect::<Vec<_>>(), 0..=5);
    (counts(), counts()).prop_map(move |(birth, survival)| {
        let digits = |counts: &[usize]| counts.iter().map(usize::to_string).collect::<String>();
        Rule::new(
            format!("B{}/S{}{suffix}", digits(&birth), digits(&survival)),
            |cells| {
                let neighbours = places
                    .iter()
                    .filter(|&&place| place != 4 && cells[place])
                    .count();
                if cells[4] { &survival } else { &birth }.contains(&neighbours)
            },
        )
    })
}

fn map_rules((_, places): (&'static str, &'static [usize])) -> impl Strategy<Value = Rule> {
    vec(any::<bool>(), 1 << places.len()).prop_map(move |bits| {
        let alphabet: Vec<char> = ('A'..='Z')
            .chain('a'..='z')
            .chain('0'..='9')
            .chain(['+', '/'])
            .collect();
        let symbol = |six: &[bool]| alphabet[number(six.iter().copied()) << (6 - six.len())];
        let text = format!("MAP{}", bits.chunks(6).map(symbol).collect::<String>());
        Rule::new(text, |cells| {
            bits[number(places.iter().map(|&place| cells[place]))]
        })
    })
}

fn wolfram_rules() -> impl Strategy<Value = Rule> {
    (0..128usize).prop_map(|half| {
        Rule::new(format!("W{}", 2 * half), |cells| {
            cells[4] || (2 * half) >> number(cells[..3].iter().copied()) & 1 == 1
        })
    })
}

/// Two rules in Hensel's letters, with what the letters mean spelled out.
fn isotropic_rules() -> impl Strategy<Value = Rule> {
    let neighbours = |cells: [bool; 9]| (0..9).filter(|&place| place != 4 && cells[place]).count();
    let just_friends = Rule::new("B2-a/S12".into(), move |cells| {
        let ring = [0, 1, 2, 5, 8, 7, 6, 3, 0].map(|place| cells[place]);
        let touch = ring.windows(2).any(|pair| pair == [true; 2]);
        if cells[4] {
            [1, 2].contains(&neighbours(cells))
        } else {
            neighbours(cells) == 2 && !touch
        }
    });
    let no_blinkers = Rule::new("B3/S2-i3".into(), move |cells| {
        let is_line = cells[1] && cells[7] || cells[3] && cells[5];
        neighbours(cells) == 3 || cells[4] && neighbours(cells) == 2 && !is_line
    });
    select(vec![just_friends, no_blinkers])
}

/// Rules in Callahan's letters, which name the arrangements around a hexagon as chemists do those
/// of benzene.
fn isotropic_hexagonal_rules() -> impl Strategy<Value = Rule> {
    let letter = |ring: [bool; 6], count: usize| {
        // Four live neighbours are named after the two dead ones.
        let ring = ring.map(|alive| alive != (count == 4));
        let pairs = |apart: usize| {
            (0..6)
                .filter(|&at| ring[at] && ring[(at + apart) % 6])
                .count()
        };
        match (count, pairs(1), pairs(2)) {
            (3, 2, _) | (2 | 4, 1, _) => 'o',
            (3, 1, _) | (2 | 4, 0, 1) => 'm',
            _ => 'p',
        }
    };
    let lists = || vec(select(vec!["o", "m", "p", "-o", "-m", "-p"]), 3);
    (lists(), lists()).prop_map(move |(birth, survival)| {
        let text = |list: &[&str]| format!("2{}3{}4{}", list[0], list[1], list[2]);
        Rule::new(
            format!("B{}/S{}H", text(&birth), text(&survival)),
            |cells| {
                let ring = [0, 1, 5, 8, 7, 3].map(|place| cells[place]);
                let count = ring.iter().filter(|&&alive| alive).count();
                let list = if cells[4] { &survival } else { &birth };
                (2..=4).contains(&count) && {
                    let choice = list[count - 2];
                    choice.ends_with(letter(ring, count)) != choice.starts_with('-')
                }
            },
        )
    })
}

/// The highest bit comes first.
fn number(bits: impl Iterator<Item = bool>) -> usize {
    bits.fold(0, |number, bit| 2 * number + usize::from(bit))
}

/// Rules of every family, in canonical form. About a third have B0.
pub fn rules() -> impl Strategy<Value = Rule> {
    prop_oneof![
        2 => Just(Rule::conway()),
        3 => counting_rules(NEIGHBOURHOODS[0]),
        2 => select(&NEIGHBOURHOODS[1..]).prop_flat_map(counting_rules),
        2 => select(&NEIGHBOURHOODS[..]).prop_flat_map(map_rules),
        1 => isotropic_rules(),
        1 => isotropic_hexagonal_rules(),
        1 => wolfram_rules(),
    ]
}

/// Sides of every small size, and sides next to the sizes of words and vectors.
fn sides() -> impl Strategy<Value = i128> + Clone {
    let near = select(vec![24, 32, 64, 192, 256, 512, 1024, 1536]);
    prop_oneof![
        1..6i128,
        1..70i128,
        (near, -1..=1i128).prop_map(|(side, off)| side + off),
        70..2000i128
    ]
}

/// Grids of every kind, in canonical form.
pub fn grids() -> impl Strategy<Value = Space> {
    (sides(), sides(), 0..10u8, -9..9i128).prop_map(|(width, height, kind, shift)| {
        let seams = match kind {
            0 | 1 => Seams::Dead,
            2 | 3 => Seams::Torus(0, 0),
            4 => Seams::Torus(shift % width, 0),
            5 => Seams::Torus(0, shift % height),
            6 => Seams::Klein(true, shift & !width & 1),
            7 => Seams::Klein(false, shift & !height & 1),
            8 => Seams::Cross,
            _ => {
                return Space {
                    seams: Seams::Sphere,
                    width,
                    height: width,
                };
            }
        };
        Space {
            seams,
            width,
            height,
        }
    })
}

/// Grids that no bitmap could hold: strips that are infinite one way, and sides of two thousand
/// million.
pub fn vast_grids() -> impl Strategy<Value = Space> {
    let strips = (
        select(vec![Seams::Dead, Seams::Torus(0, 0)]),
        sides(),
        0..2i128,
    )
        .prop_map(|(seams, side, wide)| Space {
            seams,
            width: side * wide,
            height: side * (1 - wide),
        });
    prop_oneof![
        strips,
        grids().prop_map(|space| Space {
            width: 2_000_000_000,
            height: 2_000_000_000,
            ..space
        })
    ]
}

/// Up to four random patches of 12×12 cells, whose centres `places` gives.
pub fn patches(places: impl Strategy<Value = Cell>) -> impl Strategy<Value = Cells> {
    vec((places, vec((-6..6i128, -6..6i128), 0..90)), 1..=4).prop_map(|patches| {
        let place = |((x, y), cells): (Cell, Vec<Cell>)| {
            cells.into_iter().map(move |(dx, dy)| (x + dx, y + dy))
        };
        patches.into_iter().flat_map(place).collect()
    })
}

/// Places on the corners of tiles, chunks and tree squares, on both sides of the origin and far
/// from it.
pub fn places_on_the_plane() -> impl Strategy<Value = Cell> {
    let units = select(vec![1, 24, 32, 192, 256, 1 << 40, 1 << 100]);
    let coordinate =
        (units, -2..=2i128, -4..=4i128).prop_map(|(unit, count, off)| unit * count + off);
    (coordinate.clone(), coordinate)
}

fn worlds(space: Space, places: impl Strategy<Value = Cell>) -> impl Strategy<Value = World> {
    (patches(places), rules(), 0..2u128).prop_map(move |(cells, rule, generation)| World {
        generation,
        ..World::new(cells, rule, space)
    })
}

pub fn worlds_on_the_plane() -> impl Strategy<Value = World> {
    worlds(Space::PLANE, places_on_the_plane())
}

/// Cells that lie mostly on the edges and corners of a grid, or are about to reach them.
pub fn worlds_in(spaces: impl Strategy<Value = Space>) -> impl Strategy<Value = World> {
    spaces.prop_flat_map(|space| {
        let coordinate = |side: i128| {
            prop_oneof![
                Just(-side / 2),
                side / 2 - 16..=side / 2,
                -side / 2..=side / 2
            ]
        };
        worlds(space, (coordinate(space.width), coordinate(space.height)))
    })
}

/// Grids so small that the plain stepper soon comes to a cycle.
pub fn tiny_grids() -> impl Strategy<Value = Space> {
    use Seams::{Cross, Dead, Klein, Torus};
    let seams = select(vec![Dead, Torus(0, 0), Torus(1, 0), Klein(true, 0), Cross]);
    (seams, 2..5i128, 1..4i128).prop_map(|(seams, width, height)| Space {
        seams,
        width,
        height,
    })
}

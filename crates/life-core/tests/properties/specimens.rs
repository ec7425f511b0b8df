//! Well-known patterns, and short ways to ask about them.

use life_core::{Apgcode, Census, Findings, Identity, Inquiry, Options, Pattern, Universe};

pub const GLIDER: &str = ".O. ..O OOO";

/// Bill Gosper's. It fires down and to the right.
pub const GOSPER_GUN: &str = "\
    ........................O \
    ......................O.O \
    ............OO......OO............OO \
    ...........O...O....OO............OO \
    OO........O.....O...OO \
    OO........O...O.OO....O.O \
    ..........O.....O.......O \
    ...........O...O \
    ............OO";

/// Robert Wainwright's. It flies left.
pub const BLINKER_PUFFER: &str = "\
    ...O \
    .O...O \
    O \
    O....O \
    OOOOO \
    . \
    . \
    . \
    .OO \
    OO.OOO \
    .OOOO \
    ..OO \
    . \
    .....OO \
    ...O....O \
    ..O \
    ..O.....O \
    ..OOOOOO";

/// It flies right.
pub const SPACE_RAKE: &str = "\
    ...........OO.....OOOO \
    .........OO.OO...O...O \
    .........OOOO........O \
    ..........OO.....O..O \
    . \
    ........O \
    .......OO........OO \
    ......O.........O..O \
    .......OOOOO....O..O \
    ........OOOO...OO.OO \
    ...........O....OO \
    . \
    . \
    . \
    ..................OOOO \
    O..O.............O...O \
    ....O................O \
    O...O............O..O \
    .OOOO";

/// Paul Callahan's ten cells, which become the one that lays blocks.
pub const SWITCH_ENGINE: &str = "\
    ......O \
    ....O.OO \
    ....O.O \
    ....O \
    ..O \
    O.O";

pub const CORDERSHIP: &str = "\
    ............O ............O.....OOO ...........O.O...OO..O ............O...O.....O \
    ............O...O .................O..OO ..................OO...........OO \
    ...............................OO . . . . . . .OOO...................................OO \
    .OOO.....................O.............OO ..O............OO.........OO \
    ...OO.........O.OOO........OO ....O.........O...O..........O ...O...........OO.O.....OOOOO \
    ................O..........O . . .OO .OO ..O ..O .O.O O .O..OO ..O...O ....OO ....O . . . . . . \
    ......OO ......OO ...................O ...................OOO ....................OO \
    ....................O . ..................OO.O ..................OOOO ....................OO";

/// Spaces part the rows.
pub fn pattern(rows: &str) -> Pattern {
    let cells = (0..).zip(rows.split(' ')).flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .filter(|&(_, cell)| cell == 'O')
            .map(move |(x, _)| (x, y))
    });
    Pattern::from_cells(cells).unwrap()
}

pub fn object(apgcode: &str) -> Pattern {
    apgcode.parse::<Apgcode>().unwrap().pattern()
}

pub fn identify(universe: impl Into<Universe>) -> Identity {
    crate::specimens::identity_within(&universe.into(), 1 << 17, &Options::default(), || false)
        .unwrap()
}

pub fn inquire(inquiry: Inquiry, universe: impl Into<Universe>) -> Findings {
    inquiry
        .run(&universe.into(), &Options::default(), || false)
        .unwrap()
}

pub fn census(objects: &[(&str, u64)]) -> Census {
    objects
        .iter()
        .map(|&(code, count)| (code.into(), count))
        .collect()
}

pub fn identity_within(
    universe: &Universe,
    generations: u128,
    options: &Options,
    should_stop: impl FnMut() -> bool,
) -> Result<Identity, life_core::Error> {
    let inquiry = Inquiry::default().max_generations(generations);
    Ok(inquiry.run(universe, options, should_stop)?.identity)
}

pub fn tally_of(
    search: &life_core::Search,
    soups: std::ops::Range<u64>,
    options: &Options,
    mut should_stop: impl FnMut(u64) -> bool,
) -> Result<life_core::Tally, life_core::Error> {
    let mut tally = life_core::Tally::default();
    search.extend(&mut tally, soups, options, |so_far| {
        should_stop(so_far.soups)
    })?;
    Ok(tally)
}

//! Streams of gliders that pass, graze and collide. `hash` steps those apart, and `sparse` does
//! not.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use life_core::{Engine, Options, Pattern, Rule, Simulation, Universe};
use proptest::prelude::*;

use crate::plain::{self, Cells};
use crate::seeded;

/// So many gliders make a stream long enough to be taken for one.
const GLIDERS: usize = 250;

/// The generations between each glider and the next.
fn gaps() -> impl Strategy<Value = Vec<u128>> {
    prop::collection::vec(60..200u128, GLIDERS)
}

/// It goes down and to the right along the diagonal through the origin, and is centred there.
fn stream(gaps: &[u128]) -> Cells {
    let glider =
        Universe::from(Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap());
    let phases = [0, 1, 2, 3].map(|time| plain::cells_of(glider.after(time).unwrap().pattern()));
    let mut time = -(gaps.iter().sum::<u128>() as i128) / 2;
    let mut cells = Cells::new();
    for &gap in gaps {
        time += gap as i128;
        let distance = time.div_euclid(4);
        cells.extend(plain::moved(
            &phases[time.rem_euclid(4) as usize],
            (distance, distance),
        ));
    }
    cells
}

/// The second stream goes the other way, with `lanes` added to each cell's x.
fn passing(gaps: &[Vec<u128>; 2], lanes: i128, is_transposed: bool) -> Cells {
    let turned = stream(&gaps[1]).into_iter().map(|(x, y)| {
        if is_transposed {
            (lanes - y, -x)
        } else {
            (lanes - x, -y)
        }
    });
    stream(&gaps[0]).into_iter().chain(turned).collect()
}

fn later(start: &Universe, generations: u128, options: Options) -> Universe {
    let mut simulation = Simulation::new(start.clone(), &options).unwrap();
    simulation.advance(generations).unwrap();
    simulation.universe().unwrap()
}

fn check(cells: &Cells, rule: &str, generations: u128, options: Options) {
    let rule: Rule = rule.parse().unwrap();
    let start = Universe::new(plain::pattern_of(cells), rule, Default::default()).unwrap();
    let expected = later(
        &start,
        generations,
        Options::default().engine(Engine::Sparse),
    );
    assert!(later(&start, generations, options.engine(Engine::Hash)) == expected);
}

proptest! {
    #![proptest_config(seeded(2))]

    /// The nearest of these collide at once, so they begin end to end, beside streams that only
    /// pass.
    #[test]
    fn streams_pass_graze_and_collide_at_every_offset(
        gaps in [gaps(), gaps()],
        is_transposed: bool,
        is_flipped: bool,
        shift in (0..64i128, 0..64i128),
    ) {
        for lanes in -16..=16 {
            let mut cells = passing(&gaps, 300, is_transposed);
            let grazing = passing(&[vec![], gaps[1][..8].to_vec()], lanes, is_transposed);
            let head = cells.iter().filter(|(x, y)| (x - y).abs() < 8).map(|&(x, _)| x).max().unwrap() + 300;
            cells.extend(plain::moved(&grazing, (head, head)));
            let placed = |(x, y): (i128, i128)| (if is_flipped { -x } else { x } + shift.0, y + shift.1);
            check(&cells.into_iter().map(placed).collect(), "B3/S23", 1 << 11, Options::default());
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn streams_pass_on_near_lanes_and_on_those_that_share_a_band(
        gaps in [gaps(), gaps()],
        lanes in prop_oneof![12..40i128, -40..-11i128, 500..524i128],
        rule in prop::sample::select(&["B3/S23", "B36/S23", "B38/S238"]),
        generations in (16..32u128).prop_map(|count| 256 * count + 3),
    ) {
        check(&passing(&gaps, lanes, false), rule, generations, Options::default());
    }

    #[test]
    fn streams_outlast_collections_and_being_stopped(gaps in [gaps(), gaps()], threads in 1..=2usize) {
        let mut cells = passing(&gaps, 40, false);
        cells.extend([(1000, 1000), (1001, 1000), (1000, 1001), (1001, 1001)].map(|(x, y)| (x + 3500, y + 3500)));
        let start = Universe::from(plain::pattern_of(&cells));
        let threads = NonZeroUsize::new(threads).unwrap();
        let options = Options::default().engine(Engine::Hash).threads(threads);
        let mut simulation = Simulation::new(start.clone(), &options.memory(6 << 20).slice(Duration::from_micros(200))).unwrap();
        while simulation.generation() < 1 << 13 {
            let _ = simulation.advance_with((1 << 13) - simulation.generation(), |_| ControlFlow::Break(())).unwrap();
        }
        let expected = later(&start, 1 << 13, Options::default().engine(Engine::Sparse));
        prop_assert!(simulation.universe().unwrap() == expected);
    }
}

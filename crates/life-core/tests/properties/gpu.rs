//! The gpu engine against the plain stepper. These need a Vulkan, Metal or DirectX 12 adapter, and
//! fail without.

use life_core::{Engine, Error, Options, Simulation, Topology, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::engines::{assert_each_follows, soup};
use crate::plain::{Rule, Seams, Space, World};
use crate::{random, seeded};

fn on_the_card() -> Options {
    Options::default().engine(Engine::Gpu)
}

/// Sides from 1, and next to the sizes of units, strips and groups of threads.
fn grids() -> impl Strategy<Value = Space> {
    let sides = || {
        prop_oneof![
            1..10i128,
            (select(vec![112, 128, 224, 7168]), -9..=9i128).prop_map(|(side, off)| side + off)
        ]
    };
    (
        select(vec![Seams::Dead, Seams::Torus(0, 0)]),
        sides(),
        sides(),
    )
        .prop_map(|(seams, width, height)| Space {
            seams,
            width,
            height: height.min(300),
        })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_card_matches_on_grids(world in random::worlds_in(grids()), steps in vec(0..16u128, 1..3)) {
        assert_each_follows(world, [on_the_card()], &steps);
    }
}

#[test]
fn bands_meet_without_seams() {
    for seams in [Seams::Dead, Seams::Torus(0, 0)] {
        let space = Space {
            seams,
            width: 100,
            height: 5_000_001,
        };
        let patch = soup(100, 30, 0.4);
        let cells = patch
            .iter()
            .flat_map(|&(x, y)| [(x, y), (x, y + space.height / 2)])
            .collect();
        let world = World::new(cells, Rule::conway(), space);
        let simulation = Simulation::new(world.universe(), &on_the_card()).unwrap();
        assert!(
            simulation
                .decisions()
                .any(|words| words.ends_with("bands number 2"))
        );
        assert_each_follows(world, [on_the_card()], &[13]);
    }
}

#[test]
fn what_the_card_cannot_run_is_refused() {
    let load = |grid: &str| {
        let universe = Universe::new(
            Default::default(),
            Default::default(),
            grid.parse::<Topology>().unwrap(),
        );
        Simulation::new(universe.unwrap(), &on_the_card()).err()
    };
    for grid in ["P0,0", "T9,0", "T9+1,9", "K9*,9"] {
        assert!(
            matches!(load(grid), Some(Error::UnsuitableEngine(_))),
            "{grid}"
        );
    }
    assert!(load("T2000000,2000000000").is_some_and(|error| error.to_string().contains("memory")));
}

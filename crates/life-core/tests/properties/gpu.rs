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

/// Mesa loses its card for real once a wait passes `MESA_VK_MAX_TIMEOUT` milliseconds. A process
/// cannot safely set that for itself, so the test runs again in another.
#[test]
#[cfg(target_os = "linux")]
fn a_card_that_is_lost_during_a_wait_is_an_error_and_no_panic() {
    const TIMEOUT: &str = "MESA_VK_MAX_TIMEOUT";
    if std::env::var_os(TIMEOUT).is_some() {
        let torus = Topology::torus(8000, 8000).unwrap();
        let universe = Universe::new(Default::default(), Default::default(), torus).unwrap();
        let simulation = Simulation::new(universe, &on_the_card());
        let error = simulation
            .and_then(|mut simulation| simulation.advance(1000))
            .unwrap_err();
        assert!(error.to_string().contains("it was lost"), "{error}");
        return;
    }
    let again = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["a_card_that_is_lost_during_a_wait", "--nocapture"])
        .env(TIMEOUT, "1")
        .env("VK_LOADER_DRIVERS_SELECT", "lvp*")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&again.stderr);
    assert!(
        again.status.success() && !printed.contains("panicked"),
        "{printed}"
    );
}

//! Every engine, on every instruction set that this processor has, against the plain stepper.

use std::num::NonZeroUsize;

use life_core::{Engine, InstructionSet, Options, Simulation, Soup};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::plain::{self, Cells, Rule, Seams, Space, World};
use crate::{random, seeded};

/// Tries each engine with each instruction set, and with one thread and several.
fn assert_follows(world: World, engines: &[Engine], steps: &[u128]) {
    let options = engines
        .iter()
        .map(|&engine| Options::default().engine(engine));
    let options = options.flat_map(|options| {
        InstructionSet::available().map(move |set| options.clone().instructions(set))
    });
    let options = options.flat_map(|options| {
        [1, 3].map(|count| options.clone().threads(NonZeroUsize::new(count).unwrap()))
    });
    assert_each_follows(world, options, steps);
}

/// Checks the cells, population and bounds after each of `steps`.
pub fn assert_each_follows(
    mut world: World,
    options: impl IntoIterator<Item = Options>,
    steps: &[u128],
) {
    let load = |options| {
        (
            Simulation::new(world.universe(), &options).unwrap(),
            options,
        )
    };
    let mut simulations: Vec<_> = options.into_iter().map(load).collect();
    for &step in steps {
        (0..step).for_each(|_| world.step());
        let generation = world.generation;
        let (population, bounds) = world.extent();
        for (simulation, options) in &mut simulations {
            simulation.advance(step).unwrap();
            let context = format!("generation {generation} with {options:?}");
            assert_eq!(simulation.generation(), generation, "{context}");
            assert_eq!(
                plain::cells_of(simulation.universe().unwrap().pattern()),
                world.cells,
                "{context}"
            );
            assert_eq!(
                simulation.population().unwrap(),
                population.into(),
                "{context}"
            );
            assert_eq!(simulation.bounds().unwrap(), bounds, "{context}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn engines_match_on_the_plane(world in random::worlds_on_the_plane(), steps in vec(0..10u128, 1..4)) {
        assert_follows(world, &[Engine::Sparse, Engine::Hash], &steps);
    }

    #[test]
    fn engines_match_on_bounded_grids(world in random::worlds_in(random::grids()), steps in vec(0..20u128, 1..3)) {
        assert_follows(world, &[Engine::Dense, Engine::Sparse], &steps);
    }

    #[test]
    fn engines_match_on_vast_grids(world in random::worlds_in(random::vast_grids()), steps in vec(0..14u128, 1..3)) {
        assert_follows(world, &[Engine::Auto, Engine::Sparse], &steps);
    }
}

pub fn soup(width: u32, height: u32, density: f64) -> Cells {
    let pattern = Soup::new(width, height)
        .density(density)
        .pattern(u64::MAX)
        .unwrap();
    plain::cells_of(
        &pattern
            .translated(-i128::from(width / 2), -i128::from(height / 2))
            .unwrap(),
    )
}

#[test]
fn sleeping_tiles_wake_when_the_step_changes_or_a_glider_arrives() {
    let world = World::new(soup(20, 20, 0.4), Rule::conway(), Space::PLANE);
    assert_follows(
        world,
        &[Engine::Sparse],
        &[400, 1, 1, 1, 2, 2, 2, 3, 3, 3, 700, 7],
    );
}

/// Like [`assert_follows`], and requires that the cells which are checked came from more than one
/// thread.
fn assert_follows_on_several_threads(mut world: World, engine: Engine, generations: u128) {
    assert_follows(world.clone(), &[engine], &[generations]);
    let start = world.universe();
    (0..generations).for_each(|_| world.step());
    let options = Options::default()
        .engine(engine)
        .threads(NonZeroUsize::new(3).unwrap());
    // One thread may be quick enough to take every share, so there are as many tries as it takes.
    let shared = (0..10_000).find_map(|_| {
        let mut simulation = Simulation::new(start.clone(), &options).unwrap();
        simulation.advance(generations).unwrap();
        (simulation.threads_used() > 1).then_some(simulation)
    });
    let universe = shared
        .expect("a second thread never ran")
        .universe()
        .unwrap();
    assert_eq!(plain::cells_of(universe.pattern()), world.cells);
}

#[test]
fn threads_share_the_plane_without_seams() {
    let blinkers =
        (0..2500).flat_map(|index| (0..3).map(move |dx| (index % 50 * 23 + dx, index / 50 * 23)));
    let world = World::new(
        blinkers.chain(soup(60, 60, 0.4)).collect(),
        Rule::conway(),
        Space::PLANE,
    );
    assert_follows_on_several_threads(world, Engine::Sparse, 9);
}

#[test]
fn threads_share_a_grid_without_seams() {
    for seams in [Seams::Dead, Seams::Torus(0, 0), Seams::Klein(false, 0)] {
        // A narrow grid with plain edges is quicker on one thread.
        let space = Space {
            seams,
            width: 4000,
            height: 2101,
        };
        let at_the_edge = soup(8, 2101, 0.3).into_iter().map(|(x, y)| (x + 1996, y));
        let world = World::new(at_the_edge.collect(), Rule::conway(), space);
        assert_follows_on_several_threads(world, Engine::Dense, 18);
    }
}

#[test]
fn threads_share_a_leap() {
    // Blinkers this far apart lie differently in nearly every square, so the batches are wide.
    let blinker = |index: i128| {
        let (x, y) = (
            index % 60 * 41 + index * index % 31,
            index / 60 * 41 + index * index % 29,
        );
        (0..3).map(move |dx| (x + dx, y))
    };
    let cells = (0..3600).flat_map(blinker).chain(soup(60, 60, 0.4));
    let world = World::new(cells.collect(), Rule::conway(), Space::PLANE);
    assert_follows_on_several_threads(world, Engine::Hash, 33);
}

/// The folded layout depends on the remainders of both sides, and has a special case for each of
/// the lowest heights.
#[test]
fn every_small_size_of_grid_is_exact() {
    let widths = (1..=70).map(|width| (width, 1 + width * 7 % 9));
    let heights = (1..=165).map(|height| (1 + height * 5 % 13, height));
    let tiny = (0..36).map(|size| (1 + size % 6, 1 + size / 6));
    let common = [(64, 64), (80, 50), (100, 100), (1025, 3), (1057, 34)];
    for (width, height) in widths.chain(heights).chain(tiny).chain(common) {
        for seams in [Seams::Dead, Seams::Torus(0, 0)] {
            let space = Space {
                seams,
                width: width.into(),
                height: height.into(),
            };
            let world = World::new(soup(width, height, 0.4), Rule::conway(), space);
            let dense = |set| Options::default().engine(Engine::Dense).instructions(set);
            assert_each_follows(world, InstructionSet::available().map(dense), &[0, 1, 4]);
        }
    }
}

#[test]
fn counts_and_bounds_are_right_in_every_generation() {
    // The R-pentomino's gliders cross chunks, and leave them empty.
    let pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
    let world = World::new(
        pentomino.into_iter().collect(),
        Rule::conway(),
        Space::PLANE,
    );
    let mut steps = vec![1; 900];
    steps.extend([600, 1, 1, 2, 3, 1, 1]);
    let options = [Engine::Auto, Engine::Sparse].map(|engine| Options::default().engine(engine));
    assert_each_follows(world, options, &steps);
}

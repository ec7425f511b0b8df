//! Runs that are too long to step one generation at a time: HashLife, changes of engine and skipped
//! cycles.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_core::{Engine, Error, Options, Pattern, Rule, Simulation, Soup, Topology, Universe};
use proptest::prelude::*;

use crate::plain::{self, Cells, World};
use crate::{random, seeded, specimens};

fn run(universe: &Universe, generations: u128, options: &Options) -> Simulation {
    let mut simulation = Simulation::new(universe.clone(), options).unwrap();
    simulation.advance(generations).unwrap();
    simulation
}

fn on(engine: Engine) -> Options {
    Options::default().engine(engine)
}

fn soup(side: u32) -> Universe {
    Soup::new(side, side).pattern(u64::MAX).unwrap().into()
}

/// The cells at `generation`, from stepping plainly until they repeat.
fn foretell(mut world: World, generation: u128) -> Cells {
    let mut seen = BTreeMap::new();
    let first = loop {
        match seen.insert(
            (world.cells.clone(), world.generation % 2),
            world.generation,
        ) {
            Some(first) => break first,
            None => world.step(),
        }
    };
    (0..(generation - first) % (world.generation - first)).for_each(|_| world.step());
    world.cells
}

proptest! {
    #![proptest_config(seeded(48))]

    /// The sparse engine is held to the plain stepper elsewhere.
    #[test]
    fn hashing_matches_tiles(world in random::worlds_on_the_plane(), generations in 16..400u128) {
        let [tiled, hashed] = [Engine::Sparse, Engine::Hash].map(|engine| run(&world.universe(), generations, &on(engine)));
        prop_assert_eq!(hashed.universe().unwrap(), tiled.universe().unwrap());
    }

    #[test]
    fn cycles_are_skipped_exactly(world in random::worlds_in(random::tiny_grids()), extra in 0..1000u128) {
        let simulation = run(&world.universe(), (1 << 100) + extra, &Options::default());
        let expected = foretell(world.clone(), world.generation + (1 << 100) + extra);
        prop_assert_eq!(plain::cells_of(simulation.universe().unwrap().pattern()), expected);
    }
}

#[test]
fn a_glider_goes_a_quarter_of_the_generations() {
    let glider = specimens::pattern(specimens::GLIDER);
    for generations in [1 << 120, (1 << 120) - 4, 10u128.pow(30)] {
        let cells = (generations / 4) as i128;
        for engine in [Engine::Auto, Engine::Hash] {
            let simulation = run(&glider.clone().into(), generations, &on(engine));
            assert_eq!(
                simulation.universe().unwrap().pattern(),
                &glider.translated(cells, cells).unwrap()
            );
        }
    }
}

#[test]
fn a_population_past_128_bits_is_exact() {
    // Under W254 one cell grows a row of 2n + 1 in generation n, and all rows stay: (n + 1)² cells.
    let seed = Pattern::from_cells([(0, 0)]).unwrap();
    let universe = Universe::new(seed, "W254".parse().unwrap(), Topology::default()).unwrap();
    let population = run(&universe, 10u128.pow(30) - 1, &Options::default())
        .population()
        .unwrap();
    assert_eq!(population.to_string(), format!("1{}", "0".repeat(60)));
}

#[test]
fn the_r_pentomino_ends_with_its_published_116_cells() {
    let pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]).unwrap();
    let simulation = run(&pentomino.into(), 10u128.pow(12), &Options::default());
    assert_eq!(simulation.population().unwrap(), 116.into());
    let decisions: Vec<&str> = simulation.decisions().collect();
    // When the engines change depends on the clock, but no other can go so far.
    assert!(decisions[0].contains("sparse engine"));
    assert!(
        decisions
            .iter()
            .any(|decision| decision.contains("hash engine"))
    );
}

#[test]
fn forgetting_changes_no_cell() {
    // Remembering all of this run takes over 10 MB.
    let expected = run(&soup(200), 5000, &on(Engine::Sparse))
        .universe()
        .unwrap();
    for memory in [400_000, 1_000_000, 3_000_000] {
        assert_eq!(
            run(&soup(200), 5000, &on(Engine::Hash).memory(memory))
                .universe()
                .unwrap(),
            expected,
            "{memory}"
        );
    }
}

#[test]
fn running_out_of_memory_leaves_a_whole_generation() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let universe = Universe::new(soup(16).pattern().clone(), seeds, Topology::default()).unwrap();
    for engine in [Engine::Auto, Engine::Sparse, Engine::Hash] {
        let mut simulation =
            Simulation::new(universe.clone(), &on(engine).memory(300_000)).unwrap();
        assert!(
            matches!(simulation.advance(1 << 40), Err(Error::MemoryLimit { .. })),
            "{engine}"
        );
        assert!(simulation.generation() > 100, "{engine}");
        assert_eq!(
            simulation.universe().unwrap(),
            run(&universe, simulation.generation(), &on(Engine::Sparse))
                .universe()
                .unwrap()
        );
    }
}

#[test]
fn a_leap_that_is_broken_off_can_go_on() {
    // The engine looks at the clock after every thousand squares, and even its first leap here has
    // many thousands.
    let universe = soup(600);
    let expected = run(&universe, 1024, &on(Engine::Sparse))
        .universe()
        .unwrap();
    let mut simulation =
        Simulation::new(universe, &on(Engine::Hash).slice(std::time::Duration::ZERO)).unwrap();
    let mut unfinished_leaps = 0;
    while simulation.generation() < 1024 {
        let before = simulation.generation();
        let _ = simulation
            .advance_with(1024 - before, |_| ControlFlow::Break(()))
            .unwrap();
        unfinished_leaps += usize::from(simulation.generation() == before);
        // A caller may also come back for another number of generations, and so for a leap of
        // another length.
        if unfinished_leaps == 10 && simulation.generation() == before {
            simulation.advance(3).unwrap();
        }
    }
    assert!(unfinished_leaps > 10);
    assert_eq!(simulation.universe().unwrap(), expected);
}

#[test]
fn threads_change_no_cell_while_tables_grow_and_are_collected() {
    // Remembering all of this run takes over 100 MB.
    let (universe, generations) = (soup(1500), 700);
    let expected = run(&universe, generations, &on(Engine::Sparse)).universe();
    for (threads, megabytes) in [(2, 4000), (3, 60), (16, 4000)] {
        let options = on(Engine::Hash)
            .threads(NonZeroUsize::new(threads).unwrap())
            .memory(megabytes * 1_000_000);
        let simulation = run(&universe, generations, &options);
        assert!(simulation.universe() == expected, "{threads} threads");
        assert!(simulation.threads_used() > 1);
    }
}

#[test]
fn the_cells_can_be_read_at_every_pause_of_a_collection() {
    let universe = soup(200);
    let mut reference = run(&universe, 0, &on(Engine::Sparse));
    let options = on(Engine::Hash)
        .memory(400_000)
        .slice(std::time::Duration::ZERO);
    let mut simulation = Simulation::new(universe, &options).unwrap();
    let mut pauses = 0;
    let compare = |now: &Simulation| {
        reference
            .advance(now.generation() - reference.generation())
            .unwrap();
        assert_eq!(now.universe(), reference.universe());
        pauses += 1;
        ControlFlow::<()>::Continue(())
    };
    let _ = simulation.advance_with(5000, compare).unwrap();
    // The leaps alone would make a few dozen.
    assert!(pauses > 500, "{pauses}");
}

#[test]
fn a_giant_machine_starts_in_hashlife_and_ash_does_not() {
    // Some 10,000 leaves of one glider each, in any of 3,000 places.
    let glider = |index: i128| {
        let place = index * 7919 % 3000;
        let (x, y) = (index % 100 * 64 + place % 55, index / 100 * 64 + place / 55);
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(dx, dy)| (x + dx, y + dy))
    };
    let fleet = Pattern::from_cells((0..10_000).flat_map(glider)).unwrap();
    let specks = Soup::new(3000, 3000).density(0.03).pattern(u64::MAX);
    for (pattern, engine) in [(fleet, "hash"), (specks.unwrap(), "sparse")] {
        let simulation = run(&pattern.into(), 0, &Options::default());
        assert!(simulation.decisions().next().unwrap().contains(engine));
    }
}

//! Runs that are long enough for their rule to be compiled, and for windows to be remembered.

use life_core::{Engine, InstructionSet, Options, Pattern, Simulation, Soup, Topology, Universe};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::engines::assert_each_follows;
use crate::plain::World;
use crate::{random, seeded};

/// Steps enough cells that the rule is compiled. Later engines find its code.
fn warm_up(world: &World, instructions: InstructionSet) {
    let rule: life_core::Rule = world.rule.text.parse().unwrap();
    // The two layouts of the dense engine have the rule's table each way round.
    for grid in ["T512,512", "K2048*,64"] {
        let universe = Universe::new(Pattern::default(), rule.clone(), grid.parse().unwrap());
        let options = Options::default()
            .engine(Engine::Dense)
            .instructions(instructions);
        let mut simulation = Simulation::new(universe.unwrap(), &options).unwrap();
        simulation.advance(900).unwrap();
    }
}

fn assert_follows_when_compiled(world: World, engines: [Engine; 2], steps: &[u128]) {
    let sets = InstructionSet::available().filter(|&set| set != InstructionSet::Portable);
    for instructions in sets {
        warm_up(&world, instructions);
        let options =
            engines.map(|engine| Options::default().engine(engine).instructions(instructions));
        assert_each_follows(world.clone(), options, steps);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn compiled_rules_match_on_the_plane(world in random::worlds_on_the_plane(), steps in vec(1..10u128, 1..4)) {
        assert_follows_when_compiled(world, [Engine::Sparse, Engine::Hash], &steps);
    }

    #[test]
    fn compiled_rules_match_on_grids(world in random::worlds_in(random::grids()), steps in vec(1..20u128, 1..3)) {
        assert_follows_when_compiled(world, [Engine::Dense, Engine::Sparse], &steps);
    }
}

/// HashLife shares nothing with the sparse engine's memo, and is checked against the plain stepper.
#[test]
fn ash_and_ships_that_keep_coming_back_stay_exact() {
    let rules = [
        "B3/S2-i34q",
        "B2-a/S12",
        "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
        "2-i34q/3/3",
        "B3/S2-i34qHistory",
        // Empty space flashes.
        "B01245/S0125-a",
    ];
    for rule in rules {
        let soup = Soup::new(90, 90).pattern(u64::MAX).unwrap();
        let universe = Universe::new(soup, rule.parse().unwrap(), Topology::default()).unwrap();
        // Portable code is slow enough for the memo on every processor.
        let sparse = Options::default()
            .engine(Engine::Sparse)
            .instructions(InstructionSet::Portable);
        let all = [
            Options::default().engine(Engine::Hash),
            sparse.clone(),
            sparse.instructions(InstructionSet::default()),
        ];
        let mut simulations =
            all.map(|options| Simulation::new(universe.clone(), &options).unwrap());
        for step in [1500, 1, 3, 701] {
            let [expected, others @ ..] = simulations.each_mut().map(|simulation| {
                simulation.advance(step).unwrap();
                simulation.universe().unwrap()
            });
            assert!(others.iter().all(|other| *other == expected), "{rule}");
        }
    }
}

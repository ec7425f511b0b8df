//! An apgcode names its own pattern, under any rule.

use life_core::{Apgcode, Pattern, Soup, Topology, Universe};
use proptest::prelude::*;

use crate::plain::{self, Cells, Space, World};
use crate::{random, seeded};

/// Each generation's cells, moved to the origin, until the first comes back. `None` if it does not
/// do so soon.
fn phases(mut world: World) -> Option<Vec<Cells>> {
    let shape = |cells: &Cells| (!cells.is_empty()).then(|| plain::at_origin(cells));
    let background = world.rule.background(world.generation);
    let mut phases = vec![shape(&world.cells)?];
    while phases.len() < 12 && world.cells.len() < 60 {
        world.step();
        let phase = shape(&world.cells)?;
        if phase == phases[0] && world.rule.background(world.generation) == background {
            return Some(phases);
        }
        phases.push(phase);
    }
    None
}

fn sorted_populations(phases: &[Cells]) -> Vec<usize> {
    let mut populations: Vec<usize> = phases.iter().map(Cells::len).collect();
    populations.sort_unstable();
    populations
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_cells_of_a_code_do_what_its_pattern_does(rule in random::rules(), seed in any::<u64>(), age in 0..4) {
        let soup = Soup::new(3, 3).seed(seed).pattern(u64::MAX).unwrap();
        let mut world = World::new(plain::cells_of(&soup), rule.clone(), Space::PLANE);
        (0..age).for_each(|_| world.step());
        let universe = world.universe();
        if let Some(expected) = phases(world) {
            let code = Apgcode::of(&universe).unwrap();
            let named = phases(World::new(plain::cells_of(&code.pattern()), rule, Space::PLANE));
            prop_assert_eq!(named.as_deref().map(sorted_populations), Some(sorted_populations(&expected)), "{}", code);
        }
    }
}

#[test]
fn hexagonal_codes_are_those_of_lifelib() {
    for (cells, code) in [
        (&[(2, 0), (1, 1), (0, 2)][..], "xp4_14g"),
        (&[(0, 0), (2, 0), (2, 2)], "xp2_13"),
        (&[(0, 0), (2, 1)], "xp2_3"),
        (&[(0, 0), (1, 2), (0, 3)], "xp4_29"),
        (&[(0, 0), (2, 0), (3, 0), (2, 1), (3, 1), (5, 1)], "xp4_md"),
    ] {
        let pattern = Pattern::from_cells(cells.iter().copied()).unwrap();
        let universe =
            Universe::new(pattern, "B2/S34H".parse().unwrap(), Topology::default()).unwrap();
        assert_eq!(Apgcode::of(&universe).unwrap().to_string(), code);
    }
}

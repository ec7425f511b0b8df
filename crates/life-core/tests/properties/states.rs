//! Rules with more states or a longer range, on every engine that runs them, against a plain
//! stepper.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_core::{
    Engine, Error, Identity, InstructionSet, Options, Pattern, PatternBuilder, Rule, Simulation,
    Soup, Topology, Universe,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::families::{
    Family, States, in_bit_planes, long_ranges, square, step, within_reach_of_one,
};
use crate::plain::{self, Cell, Seams, Space};
use crate::{random, seeded};

pub fn pattern_of(cells: &States) -> Pattern {
    let mut builder = PatternBuilder::new();
    for (&(x, y), &state) in cells {
        builder.add_run_in_state(x, y, 1, state).unwrap();
    }
    builder.build()
}

pub fn states_of(pattern: &Pattern) -> States {
    let mut cells = States::new();
    let Ok(()) = pattern.try_for_each_state_run(|run, state| {
        cells.extend((0..run.length as i128).map(|dx| ((run.x + dx, run.y), state)));
        Ok::<(), Infallible>(())
    });
    cells
}

/// Most cells get state 1, and the rest any of `states`.
pub fn painted(cells: &plain::Cells, states: u16) -> States {
    let state = |(x, y): Cell| match ((x % 1009 * 31 + y % 1013 * 17).unsigned_abs()
        * 2_654_435_761)
        >> 9
    {
        hash if hash % 3 > 0 => 1,
        hash => 1 + (hash / 3 % u128::from(states - 1)) as u8,
    };
    cells.iter().map(|&cell| (cell, state(cell))).collect()
}

fn assert_follows(
    family: &Family,
    space: Space,
    live: &plain::Cells,
    engines: &[Engine],
    steps: &[u128],
) {
    let mut cells = painted(live, family.states);
    let universe = Universe::new(
        pattern_of(&cells),
        family.rule.clone(),
        space.text().parse().unwrap(),
    );
    let universe = universe.unwrap();
    let mut simulations = Vec::new();
    for &engine in engines {
        for set in InstructionSet::available() {
            let options = Options::default().engine(engine).instructions(set);
            simulations.push((
                Simulation::new(universe.clone(), &options).unwrap(),
                options,
            ));
        }
    }
    for &generations in steps {
        (0..generations).for_each(|_| cells = step(&cells, family, space));
        let name = family.rule.to_string();
        let has_marks = name.ends_with("History") || name.ends_with("Super");
        let live = cells
            .iter()
            .filter(|&(_, state)| !has_marks || state % 2 == 1);
        let live: plain::Cells = live.map(|(&cell, _)| cell).collect();
        let bounds = plain::bounds_of(&live);
        for (simulation, options) in &mut simulations {
            simulation.advance(generations).unwrap();
            assert_eq!(
                states_of(simulation.universe().unwrap().pattern()),
                cells,
                "{options:?}"
            );
            assert_eq!(
                simulation.population(),
                Ok((live.len() as u128).into()),
                "{options:?}"
            );
            assert_eq!(simulation.bounds(), Ok(bounds), "{options:?}");
        }
    }
}

fn plain_grids() -> impl Strategy<Value = Space> {
    let sides = || prop_oneof![18..50i128, 250..270i128, 510..530i128, Just(0)];
    (
        select(vec![Seams::Dead, Seams::Torus(0, 0)]),
        sides(),
        sides(),
    )
        .prop_map(|(seams, width, height)| Space {
            seams,
            width,
            height,
        })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn more_states_on_the_plane(
        family in within_reach_of_one(),
        world in random::worlds_on_the_plane(),
        steps in vec(0..9u128, 1..3),
    ) {
        assert_follows(&family, world.space, &world.cells, &[Engine::Sparse, Engine::Hash], &steps);
    }

    #[test]
    fn more_states_on_every_grid(
        family in within_reach_of_one(),
        world in random::worlds_in(prop_oneof![3 => random::grids(), 1 => random::vast_grids()]),
        steps in vec(0..9u128, 1..3),
    ) {
        assert_follows(&family, world.space, &world.cells, &[Engine::Auto], &steps);
    }

    #[test]
    fn bit_planes_on_every_grid(
        family in in_bit_planes(),
        world in random::worlds_in(random::grids()),
        steps in vec(0..12u128, 1..3),
    ) {
        assert_follows(&family, world.space, &world.cells, &[Engine::Dense, Engine::Sparse], &steps);
    }

    #[test]
    fn long_ranges_on_the_plane_and_on_plain_grids(
        family in long_ranges(),
        world in prop_oneof![random::worlds_on_the_plane(), random::worlds_in(plain_grids())],
    ) {
        assert_follows(&family, world.space, &world.cells, &[Engine::Auto], &[1, 1]);
    }

    #[test]
    fn states_go_with_their_cells(
        lower in random::patches(random::places_on_the_plane()),
        upper in random::patches(random::places_on_the_plane()),
    ) {
        let upper = upper.into_iter().chain(lower.iter().copied().step_by(2)).collect();
        let (lower, upper) = (painted(&lower, 256), painted(&upper, 5));
        let (first, second) = (pattern_of(&lower), pattern_of(&upper));
        let turned = lower.iter().map(|(&(x, y), &state)| ((-1 - y + 7, x), state));
        prop_assert_eq!(states_of(&first.rotated().translated(7, 0).unwrap()), turned.collect());
        let showing: States = lower.clone().into_iter().filter(|(cell, _)| !upper.contains_key(cell)).collect();
        prop_assert_eq!(&first.difference(&second), &pattern_of(&showing));
        prop_assert_eq!(states_of(&first.union(&second)), showing.into_iter().chain(upper).collect());
        for (population, state) in first.population_by_state().into_iter().zip(1..=255) {
            let cells = lower.values().filter(|&&other| other == state).count();
            prop_assert_eq!(population, (cells as u128).into());
        }
    }
}

fn on_the_plane(cells: &[(i128, i128, u8)], rule: &str) -> Result<Universe, Error> {
    let cells = cells.iter().map(|&(x, y, state)| ((x, y), state)).collect();
    Universe::new(
        pattern_of(&cells),
        rule.parse().unwrap(),
        Topology::default(),
    )
}

#[test]
fn the_ant_turns_and_paints_as_langton_said() {
    let (mut painted, mut ant, mut heading) = (BTreeSet::new(), (0, 0), (0, -1));
    for _ in 0..11_000 {
        heading = if painted.insert(ant) {
            (-heading.1, heading.0)
        } else {
            painted.remove(&ant);
            (heading.1, -heading.0)
        };
        ant = (ant.0 + heading.0, ant.1 + heading.1);
    }
    painted.insert(ant);
    let start = on_the_plane(&[(0, 0, 2)], "Langton's ant").unwrap();
    for engine in [Engine::Sparse, Engine::Hash] {
        let mut simulation =
            Simulation::new(start.clone(), &Options::default().engine(engine)).unwrap();
        simulation.advance(11_000).unwrap();
        assert_eq!(
            plain::cells_of(simulation.universe().unwrap().pattern()),
            painted
        );
    }
}

/// Under B1, one cell becomes a picture of its neighbourhood, turned half round.
#[test]
fn weights_and_the_longest_range_reach_the_right_cells() {
    let born = |rule: &str| {
        states_of(
            on_the_plane(&[(0, 0, 1)], rule)
                .unwrap()
                .next()
                .unwrap()
                .pattern(),
        )
    };
    let places = |rule| born(rule).into_keys().collect::<Vec<_>>();
    assert_eq!(places("R1,C2,S,B1,N@c0"), [(0, 1), (1, 1)]);
    assert_eq!(
        places("R1,C2,S,B3,NW123401323"),
        [(-1, -1), (-1, 1), (1, -1)]
    );
    assert_eq!(
        places("R1,C2,S,B16,NW0810080a850a081008"),
        [(0, -1), (0, 1)]
    );
    // These two are as Golly 5 has them.
    let row = |y, reach: i128| (-reach..=reach).map(move |x| (x, y));
    let triangle = row(-1, 2)
        .chain(row(0, 2))
        .chain(row(1, 1))
        .filter(|&cell| cell != (0, 0));
    assert_eq!(
        BTreeSet::from_iter(places("R1,C2,S,B1,NL")),
        triangle.collect()
    );
    assert_eq!(
        places("R2,C2,S9,B6,NG"),
        [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)]
    );
    assert_eq!(born("R500,C2,S,B1,N+").len(), 2000);
    // So many corners are stepped a band of rows at a time.
    let chequered = square(40).filter(|(x, y)| (x + y) % 2 != 0);
    assert_eq!(
        BTreeSet::from_iter(places("R40,C2,S,B1,NB")),
        chequered.collect()
    );
    // These counts need more than 16 bits.
    let full = Soup::new(301, 301).density(1.0).pattern(u64::MAX).unwrap();
    let rule = "R150,C0,M1,S90601..90601,B90601..90601,NM".parse().unwrap();
    let next = Universe::new(full, rule, Topology::default())
        .unwrap()
        .next()
        .unwrap();
    assert_eq!(states_of(next.pattern()), States::from([((150, 150), 1)]));
}

#[test]
fn threads_and_short_slices_change_no_cell() {
    let soup = Soup::new(1100, 1100).pattern(u64::MAX).unwrap();
    let mut most_threads = 1;
    for rule in ["345/2/4", "Bosco", "WireWorld"] {
        let soup = soup.union(
            &soup
                .rotated()
                .translated(1100, 0)
                .unwrap()
                .in_state(1 + 2 * u8::from(rule != "Bosco")),
        );
        let universe = Universe::new(soup, rule.parse().unwrap(), Topology::default()).unwrap();
        let run = |options: Options| {
            let mut simulation = Simulation::new(universe.clone(), &options).unwrap();
            simulation.advance(6).unwrap();
            (simulation.universe().unwrap(), simulation.threads_used())
        };
        let tiles = |threads| {
            Options::default()
                .engine(Engine::Sparse)
                .threads(NonZeroUsize::new(threads).unwrap())
        };
        let (expected, _) = run(tiles(1));
        let (shared, threads) = run(tiles(5).slice(std::time::Duration::ZERO));
        assert!(shared == expected, "{rule}");
        most_threads = threads.max(most_threads);
        if rule != "Bosco" {
            assert!(
                run(tiles(3).engine(Engine::Hash).memory(100_000_000)).0 == expected,
                "{rule}"
            );
        }
    }
    assert!(most_threads > 1);
}

#[test]
fn threads_share_a_grid_of_bit_planes() {
    let soup = Soup::new(3000, 700).pattern(u64::MAX).unwrap();
    let soup = soup.translated(-1500, -350).unwrap();
    for (rule, grid) in [
        ("345/2/4", "T3000,700"),
        ("LifeHistory", "P3000,700"),
        ("23/3/20", "K3000*,700"),
    ] {
        let universe = Universe::new(soup.clone(), rule.parse().unwrap(), grid.parse().unwrap());
        let [dense, sparse] = [(Engine::Dense, 3), (Engine::Sparse, 1)].map(|(engine, threads)| {
            let options = Options::default()
                .engine(engine)
                .threads(NonZeroUsize::new(threads).unwrap());
            let mut simulation = Simulation::new(universe.clone().unwrap(), &options).unwrap();
            simulation.advance(21).unwrap();
            simulation.universe().unwrap()
        });
        assert!(dense == sparse, "{rule}");
    }
}

#[test]
fn a_photon_flies_for_ever_and_is_identified() {
    let photon = on_the_plane(&[(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)], "/2/3").unwrap();
    let far = photon.pattern().translated(0, -(1 << 100)).unwrap();
    assert_eq!(photon.after(1 << 100).unwrap().pattern(), &far);
    assert!(matches!(photon.after(1 << 120), Err(Error::Unsupported(_))));
    let identity = crate::specimens::identity_within(&photon, 100, &Options::default(), || false);
    assert!(matches!(
        identity,
        Ok(Identity::Repeats {
            period: 1,
            dx: 0,
            dy: -1,
            ..
        })
    ));
}

#[test]
fn what_a_rule_or_an_engine_lacks_is_refused() {
    assert!(matches!(
        on_the_plane(&[(0, 0, 3)], "/2/3"),
        Err(Error::NoSuchState { .. })
    ));
    let bug = on_the_plane(&[(0, 0, 1)], "Bosco").unwrap();
    for engine in [Engine::Dense, Engine::Hash, Engine::Gpu] {
        let error = Simulation::new(bug.clone(), &Options::default().engine(engine)).err();
        assert!(error.unwrap().to_string().contains("sparse"));
    }
    for grid in ["K40*,40", "T9,40"] {
        assert!(
            Universe::new(
                Pattern::default(),
                bug.rule().clone(),
                grid.parse().unwrap()
            )
            .is_err()
        );
    }
    let explosion = on_the_plane(&[(0, 0, 1)], "1/1/5").unwrap();
    let mut simulation = Simulation::new(
        explosion.clone(),
        &Options::default().engine(Engine::Sparse).memory(500_000),
    )
    .unwrap();
    assert!(matches!(
        simulation.advance(1000),
        Err(Error::MemoryLimit { .. })
    ));
    assert!(simulation.universe() == explosion.after(simulation.generation()));
}

#[test]
fn a_run_of_one_state_is_read_at_once_however_long() {
    let runs = [
        (-5, 1 << 60, 3),
        ((1 << 60) - 5, 70, 200),
        (1 << 61, 1 << 50, 1),
    ];
    let mut builder = PatternBuilder::new();
    for (x, length, state) in runs {
        builder.add_run_in_state(x, 7, length, state).unwrap();
    }
    let mut read = Vec::new();
    let Ok(()) = builder.build().try_for_each_state_run(|run, state| {
        read.push((run.x, run.length, state));
        Ok::<(), Infallible>(())
    });
    assert_eq!(read, runs);
}

#[test]
fn loading_keeps_to_the_memory() {
    let is_refused = |universe: Result<Universe, Error>, engine| {
        let options = Options::default().engine(engine).memory(2_000_000);
        matches!(
            Simulation::new(universe.unwrap(), &options),
            Err(Error::MemoryLimit { .. })
        )
    };
    // As bytes, these cells take 8 MB.
    let soup = Soup::new(1000, 1000).pattern(u64::MAX).unwrap();
    let in_bytes = Universe::new(soup, "/2/3".parse().unwrap(), Topology::default());
    assert!(is_refused(in_bytes, Engine::Hash));
    // Each of these 32 tiles takes 32 kB, and what it sees across the seam takes more.
    let column = Pattern::from_cells((-4000..4000).map(|y| (0, y))).unwrap();
    let torus = Topology::torus(1000, 8000).unwrap();
    let with_seams = Universe::new(column, "R500,C2,S1,B1".parse().unwrap(), torus);
    assert!(is_refused(with_seams, Engine::Sparse));
}

#[test]
fn a_grid_keeps_its_cells_within_the_limits_for_ever() {
    let torus = Topology::torus(400, 400).unwrap();
    let empty = Universe::new(Pattern::default(), "Bosco".parse().unwrap(), torus).unwrap();
    assert_eq!(empty.after(1 << 120).unwrap().generation(), 1 << 120);
}

#[test]
fn an_error_quotes_only_the_start_of_a_long_field() {
    for rule in ["R2,C2,S1,B1,NM,Z", "R2,C2,S1,B"] {
        let error = format!("{rule}{}", "9".repeat(1000))
            .parse::<Rule>()
            .unwrap_err();
        assert!(error.to_string().len() < 200, "{error}");
    }
}

#[test]
fn what_a_pattern_becomes_is_told() {
    // The lone cell dies, and leaves a photon.
    let cells = [(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2), (20, 20, 1)];
    let universe = on_the_plane(&cells, "/2/3").unwrap();
    let identity = crate::specimens::identity_within(&universe, 100, &Options::default(), || false);
    let Ok(Identity::Settles {
        lifespan, census, ..
    }) = identity
    else {
        panic!("{identity:?}")
    };
    assert_eq!(lifespan, 2);
    assert_eq!(census, crate::specimens::census(&[("xq1_03_3", 1)]));
}

#[test]
fn the_sparse_engine_skips_to_the_end_once_nothing_changes() {
    // A blinker, and a lone cell that leaves a mark.
    let cells = [(0, 0, 1), (1, 0, 1), (2, 0, 1), (9, 9, 1)];
    let start = on_the_plane(&cells, "LifeHistory").unwrap();
    let options = Options::default().engine(Engine::Sparse);
    let mut simulation = Simulation::new(start, &options).unwrap();
    let mut slices = 0..20;
    let flow = simulation.advance_with((1 << 100) + 3, |_| match slices.next() {
        Some(_) => ControlFlow::Continue(()),
        None => ControlFlow::Break(()),
    });
    assert_eq!(flow, Ok(ControlFlow::Continue(())));
    let expected = [
        ((1, -1), 1),
        ((1, 0), 1),
        ((1, 1), 1),
        ((0, 0), 2),
        ((2, 0), 2),
        ((9, 9), 2),
    ];
    assert_eq!(
        states_of(simulation.universe().unwrap().pattern()),
        States::from(expected)
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_typical_state_is_one_that_its_square_has(
        cells in vec((0..200i128, 0..200i128, 1..6u8), 1..300),
        zoom in 1..8u8,
    ) {
        let cells: States = cells.into_iter().map(|(x, y, state)| ((x, y), state)).collect();
        let view = life_core::Rect::new(0, 0, 256, 256).unwrap();
        let typical = pattern_of(&cells).typical_states(view, zoom);
        let mut present = vec![BTreeSet::new(); typical.len()];
        for (&(x, y), &state) in &cells {
            present[((y >> zoom) * (256 >> zoom) + (x >> zoom)) as usize].insert(state);
        }
        for (state, present) in typical.iter().zip(present) {
            prop_assert!(present.contains(state) || present.is_empty() && *state == 0);
        }
    }
}

//! Many boards at once, against the plain stepper on each.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_core::{Boards, Error, InstructionSet, Options, Rule, Soup, Topology};
use proptest::prelude::*;
use proptest::sample::select;

use crate::families::{self, States};
use crate::plain::{self, Cell, Seams, Space, World};
use crate::states::painted;
use crate::{random, seeded};

/// The different boards of a case. Their number shares no factor with those of bits or lanes.
const KINDS: usize = 3;

fn spaces() -> impl Strategy<Value = Space> {
    let seams = vec![
        Seams::Dead,
        Seams::Torus(0, 0),
        Seams::Torus(0, 0),
        Seams::Cross,
    ];
    let sides = || prop_oneof![1..=9i128, 10..=35i128];
    (select(seams), sides(), sides()).prop_map(|(seams, width, height)| Space {
        seams,
        width,
        height,
    })
}

/// In reading order.
fn places(space: Space) -> impl Iterator<Item = Cell> {
    let row = move |y| (0..space.width).map(move |x| (x - space.width / 2, y - space.height / 2));
    (0..space.height).flat_map(row)
}

/// The true states of a random board in each of `generations`.
fn history(rule: &plain::Rule, space: Space, seed: u64, generations: &[u128]) -> Vec<Vec<u8>> {
    let soup = Soup::new(space.width as u32, space.height as u32).seed(seed);
    let cells = plain::cells_of(&soup.pattern(u64::MAX).unwrap());
    let mut world = World::new(cells, rule.clone(), space);
    let states_in = |&generation: &u128| {
        while world.generation < generation {
            world.step();
        }
        let state = |cell| u8::from(world.cells.contains(&cell) != rule.background(generation));
        places(space).map(state).collect()
    };
    generations.iter().map(states_in).collect()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn each_board_evolves_as_it_would_alone(
        rule in random::rules(),
        space in spaces(),
        count in select(vec![1, 2, 17, 100, 512, 513, 1100]),
        steps in [0..4u128, 0..4u128, 1..4u128],
        threads in 1..4usize,
        instructions in select(InstructionSet::available().collect::<Vec<_>>()),
        seed in 0..1000u64,
    ) {
        let generations = [0, steps[0], steps[0] + steps[1], steps.iter().sum()];
        let kinds: Vec<_> =
            (0..KINDS).map(|kind| history(&rule, space, seed + kind as u64, &generations)).collect();
        let frame = |frame: usize| {
            let boards: Vec<&[u8]> = (0..count).map(|board| &kinds[board % KINDS][frame][..]).collect();
            boards.concat()
        };
        let start = frame(0);
        let boards = Boards::new(&start, rule.text.parse()?, space.text().parse()?)?;
        let options = Options::default()
            .threads(NonZeroUsize::new(threads).unwrap())
            .instructions(instructions);
        let mut frames = vec![9; 3 * start.len()];
        let flow = boards.evolve(&mut frames, |frame| generations[frame + 1], &options, |_| false)?;
        prop_assert!(flow.is_continue());
        prop_assert!(frames == [frame(1), frame(2), frame(3)].concat());
    }

    #[test]
    fn boards_with_more_states_do_too(
        family in prop_oneof![20 => families::in_bit_planes(), 1 => Just(families::life_history())],
        space in spaces(),
        count in select(vec![2, 100, 530]),
        generations in 0..6u128,
        instructions in select(InstructionSet::available().collect::<Vec<_>>()),
    ) {
        let bytes = |cells: &States| Vec::from_iter(places(space).map(|cell| *cells.get(&cell).unwrap_or(&0)));
        let kinds = Vec::from_iter((0..KINDS).map(|kind| {
            let live = places(space).filter(|(x, y)| (x * x + 3 * y + x * y).rem_euclid(5) < 2 + kind as i128);
            let start = painted(&live.collect(), family.states);
            let end = (0..generations).fold(start.clone(), |cells, _| families::step(&cells, &family, space));
            [bytes(&start), bytes(&end)]
        }));
        let [start, expected] = [0, 1].map(|time| {
            Vec::from_iter((0..count).flat_map(|board| kinds[board % KINDS][time].clone()))
        });
        let boards = Boards::new(&start, family.rule.clone(), space.text().parse()?)?;
        let mut end = vec![9; start.len()];
        let options = Options::default().instructions(instructions);
        prop_assert!(boards.evolve(&mut end, |_| generations, &options, |_| false)?.is_continue());
        prop_assert!(end == expected);
    }
}

#[test]
fn cycles_are_skipped() {
    // A glider comes back in 20 generations.
    let mut glider = [0; 25];
    [1, 7, 10, 11, 12].into_iter().for_each(|at| glider[at] = 1);
    let start = glider.repeat(600);
    let boards = Boards::new(&start, Rule::default(), Topology::torus(5, 5).unwrap()).unwrap();
    let mut end = vec![0; start.len()];
    let flow = boards.evolve(&mut end, |_| 10u128.pow(20), &Options::default(), |_| false);
    assert_eq!(flow, Ok(ControlFlow::Continue(())));
    assert!(end == start);
}

#[test]
fn a_run_shows_its_progress_and_can_be_stopped() {
    let torus = Topology::torus(32, 32).unwrap();
    // Empty boards could all be done before the first poll.
    let soup = life_core::Soup::new(32, 32 * 1024)
        .pattern(u64::MAX)
        .unwrap();
    let start = soup.states(soup.bounds().unwrap());
    let mut end = start.clone();
    for (rule, threads) in [("B3/S23", 1), ("B3/S23", 2), ("/2/3", 1), ("/2/3", 2)] {
        let boards = Boards::new(&start, rule.parse().unwrap(), torus).unwrap();
        let options = Options::default()
            .threads(NonZeroUsize::new(threads).unwrap())
            .slice(std::time::Duration::ZERO);
        let is_under_way = |share| 0.0 < share && share < 1.0;
        let flow = boards.evolve(&mut end, |_| 90_000, &options, is_under_way);
        assert_eq!(flow, Ok(ControlFlow::Break(())), "{rule} on {threads}");
    }
}

#[test]
fn boards_that_fit_neither_grid_nor_rule_are_refused() {
    let refusal = |states, topology| Boards::new(states, Rule::default(), topology).unwrap_err();
    let torus = Topology::torus(2, 2).unwrap();
    assert!(matches!(refusal(&[0; 6], torus), Error::InvalidTopology(_)));
    assert!(matches!(
        refusal(&[0; 4], Topology::default()),
        Error::InvalidTopology(_)
    ));
    assert!(matches!(
        refusal(&[0, 2, 0, 0], torus),
        Error::NoSuchState { state: 2, .. }
    ));
}

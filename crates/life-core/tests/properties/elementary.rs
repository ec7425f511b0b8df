//! Wolfram's 256 rules, on a grid that is one cell high.

use life_core::{Boards, Engine, Options, Pattern, Rule, Simulation, Topology, Universe};

fn step(row: &[u8], number: u8, wraps: bool) -> Vec<u8> {
    let [before, after] = if wraps {
        [row[row.len() - 1], row[0]]
    } else {
        [0, 0]
    };
    let padded = [&[before], row, &[after]].concat();
    let next = |cells: &[u8]| number >> (4 * cells[0] + 2 * cells[1] + cells[2]) & 1;
    padded.windows(3).map(next).collect()
}

#[test]
fn every_rule_is_the_elementary_automaton() {
    for number in 0..=u8::MAX {
        let rule: Rule = format!("W{number}").parse().unwrap();
        let width = [1, 2, 7, 64, 65, 300, 1100][usize::from(number) % 7];
        let first: Vec<u8> = (1..=width).map(|x| (x * x * x / 7 % 2) as u8).collect();
        for wraps in [false, true] {
            let grid = if wraps {
                Topology::torus
            } else {
                Topology::grid
            }(width, 1)
            .unwrap();
            let area = grid.area().unwrap();
            let expected = (0..9).fold(first.clone(), |row, _| step(&row, number, wraps));

            let blank = Universe::new(Pattern::default(), rule.clone(), grid).unwrap();
            let start = blank.with_true_states(&first, area).unwrap();
            for engine in [Engine::Auto, Engine::Dense] {
                let options = Options::default().engine(engine);
                let mut simulation = Simulation::new(start.clone(), &options).unwrap();
                simulation.advance(9).unwrap();
                let later = simulation.universe().unwrap();
                assert_eq!(later.true_states(area), expected, "{rule}:{grid}");
                assert_eq!(later.rule(), &rule);
            }

            let many = first.repeat(64);
            let mut frames = vec![0; many.len()];
            let boards = Boards::new(&many, rule.clone(), grid).unwrap();
            let flow = boards.evolve(&mut frames, |_| 9, &Options::default(), |_| false);
            assert!(flow.unwrap().is_continue());
            assert_eq!(frames, expected.repeat(64), "{rule}:{grid}");
        }
    }
}

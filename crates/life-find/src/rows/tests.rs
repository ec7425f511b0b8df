//! The search by rows against the SAT solver, which the crate's other tests hold against brute
//! force.

use std::collections::HashSet;

use life_core::{Apgcode, Options, Rule};

use super::{RowSearch, suits};
use crate::method::Method;
use crate::repeater::Judge;
use crate::results::Results;
use crate::room::Room;
use crate::sat::{Aim, Means};
use crate::{Problem, Speed, questions};

fn codes(mut method: impl Method, problem: &Problem) -> HashSet<String> {
    let mut results = Results::new(problem, u64::MAX);
    while !results.are_enough()
        && method
            .advance(&mut results, &mut || false)
            .unwrap()
            .is_none()
    {}
    let code = |ship| Apgcode::of(ship).unwrap().to_string();
    results.found().iter().map(code).collect()
}

/// Life-like rules with and without B0, and some in Hensel's notation, with each count of survival
/// drawn at random.
fn rules() -> impl Iterator<Item = Rule> {
    let births = [
        "3", "34", "35", "36", "2-a", "2ce3", "2-ak3", "013", "0134", "025",
    ];
    (0u32..)
        .zip(births.into_iter().cycle().take(40))
        .map(|(index, birth)| {
            let bits = index.wrapping_mul(0x9e37_79b9) >> 24;
            let survival = (0..8).filter(|count| bits >> count & 1 == 1);
            let survival: String = survival.map(|count| count.to_string()).collect();
            format!("B{birth}/S{survival}").parse().unwrap()
        })
}

#[test]
fn rows_and_clauses_find_the_same_ships() {
    let options = Options::default().threads(2.try_into().unwrap());
    let means = Means {
        options: options.clone(),
        program: None,
        aim: Aim::Proof,
    };
    let mut kinds_with_ships = 0;
    for rule in rules() {
        for speed in
            ["c/2", "c/3", "2c/3", "2c/4", "c/4"].map(|text| text.parse::<Speed>().unwrap())
        {
            for (symmetry, width) in [("C1", 5), ("D2_+1", 7), ("D2_+2", 6)] {
                let judge = Judge::new(&rule, speed.period, &options).unwrap();
                let rooms = |length| {
                    Room::all(
                        [width, length],
                        symmetry.parse().unwrap(),
                        &speed.moves(),
                        &judge,
                    )
                    .unwrap()
                };
                if !rooms(6).iter().all(|room| suits(room, &judge)) {
                    continue;
                }
                let problem = Problem::spaceship(rule.clone(), speed, [width, 6]).count(None);
                let by_clauses = codes(
                    questions::in_box(&problem, &rooms(6), &judge, &means).unwrap(),
                    &problem,
                );
                let by_rows = codes(RowSearch::new(&rooms(6), &judge, &options), &problem);
                assert_eq!(by_rows, by_clauses, "{rule} {speed} {symmetry}");
                if !by_clauses.is_empty() {
                    kinds_with_ships += 1;
                    let of_any_length = RowSearch::new(&rooms(Room::ANY_LENGTH), &judge, &options);
                    assert_eq!(
                        codes(of_any_length, &problem.count(Some(1.try_into().unwrap()))).len(),
                        1
                    );
                }
            }
        }
    }
    assert!(kinds_with_ships >= 10, "{kinds_with_ships}");
}

use life_core::{Options, Pattern, Rule, Universe};
use life_find::{Error, Finder, Problem};

use crate::plain;

fn refusal(problem: &Problem) -> String {
    let outcome =
        Finder::new(problem, &Options::default()).and_then(|mut finder| finder.finish(|| false));
    outcome.unwrap_err().to_string()
}

#[test]
fn a_problem_that_is_too_large_is_refused_with_its_size() {
    let far_apart = Universe::from(Pattern::from_cells([(0, 0), (1 << 40, 0)]).unwrap());
    let dot = Universe::from(Pattern::from_cells([(0, 0)]).unwrap());
    assert!(
        refusal(&Problem::oscillator(Rule::default(), 30, [100, 100])).contains("300000 cells")
    );
    for problem in [
        Problem::still_life(Rule::default(), [u32::MAX; 2]),
        Problem::oscillator(Rule::default(), u32::MAX, [1, 1]),
        Problem::spaceship_of_width(Rule::default(), "c/4".parse().unwrap(), u32::MAX),
        Problem::parent(far_apart, 1, None),
        Problem::parent(dot.clone(), 1, Some(u32::MAX)),
        Problem::parent(dot, 5000, None),
    ] {
        assert!(refusal(&problem).contains("too large"), "{problem:?}");
    }
}

#[test]
fn a_problem_that_makes_no_sense_is_refused_with_the_cause() {
    let object = |rows| Universe::from(plain::pattern_of(&plain::drawn(rows)));
    let ship =
        |speed: &str| Problem::spaceship_of_width(Rule::default(), speed.parse().unwrap(), 8);
    for (problem, cause) in [
        (
            Problem::still_life("345/2/4".parse().unwrap(), [4, 4]),
            "two states",
        ),
        (ship("c/4d"), "needs a box"),
        (ship("c/3").symmetry("C2_1".parse().unwrap()), "D2_+1"),
        (
            Problem::collisions([object("OOO"), object("OO OO")], None),
            "neither object moves",
        ),
        (
            Problem::collisions([object("OOO"), object("OO")], None),
            "second object",
        ),
        (
            Problem::still_life(Rule::default(), [4, 4]).solver("no-such-solver"),
            "cannot be run",
        ),
    ] {
        assert!(refusal(&problem).contains(cause), "{cause}");
    }
}

#[test]
fn results_outlast_running_out_of_memory() {
    let problem = Problem::still_life(Rule::default(), [9, 9]).count(None);
    let mut finder = Finder::new(&problem, &Options::default().memory(4_000_000)).unwrap();
    let error = finder.finish(|| false).unwrap_err();
    assert!(matches!(
        error,
        Error::Core(life_core::Error::MemoryLimit {
            limit: 4_000_000,
            ..
        })
    ));
    assert!(!finder.found().is_empty());
}

//! Limits and cancellation.

use std::ops::ControlFlow;

use life_core::{
    Engine, Error, MAX_COORDINATE, MAX_GENERATION, Options, Pattern, Rule, Simulation, Soup,
    Topology, Universe,
};

use crate::specimens;

fn glider() -> Pattern {
    specimens::pattern(specimens::GLIDER)
}

#[test]
fn a_cancelled_advance_leaves_a_whole_generation() {
    let options = Options::default()
        .engine(Engine::Sparse)
        .slice(std::time::Duration::ZERO);
    let mut simulation = Simulation::new(glider().into(), &options).unwrap();
    let outcome = simulation.advance_with(1 << 100, |now| ControlFlow::Break(now.generation()));
    assert_eq!(outcome, Ok(ControlFlow::Break(simulation.generation())));

    simulation.advance(4 - simulation.generation() % 4).unwrap();
    let cells = (simulation.generation() / 4) as i128;
    assert_eq!(
        simulation.universe().unwrap().pattern(),
        &glider().translated(cells, cells).unwrap()
    );
}

#[test]
fn a_pattern_must_fit_its_grid() {
    let outcome = Universe::new(glider(), Rule::default(), Topology::grid(4, 8).unwrap());
    assert!(
        matches!(outcome, Err(Error::OutsideGrid { .. })),
        "{outcome:?}"
    );
}

#[test]
fn generations_and_coordinates_have_limits() {
    assert_eq!(
        Universe::from(glider()).after(MAX_GENERATION + 1),
        Err(Error::GenerationLimit)
    );
    let at_the_edge = glider().translated(MAX_COORDINATE - 3, 0).unwrap();
    assert_eq!(
        Universe::from(at_the_edge).after(4),
        Err(Error::CoordinateLimit)
    );
}

#[test]
fn a_grid_too_large_for_memory_is_refused() {
    let topology = Topology::torus(2_000_000_000, 2_000_000_000).unwrap();
    let universe = Universe::new(glider(), Rule::default(), topology).unwrap();
    let outcome = Simulation::new(universe, &Options::default().engine(Engine::Dense));
    assert!(matches!(outcome, Err(Error::MemoryLimit { .. })));
}

#[test]
fn auto_takes_the_engine_that_fits_the_memory() {
    // So few cells suit the sparse engine, but they are in so many tiles that it needs more memory.
    let soup = Soup::new(4096, 4096)
        .density(0.00005)
        .pattern(u64::MAX)
        .unwrap();
    let cells = soup.translated(-2048, -2048).unwrap();
    let universe =
        Universe::new(cells, Rule::default(), Topology::torus(4096, 4096).unwrap()).unwrap();
    let load = |engine| {
        Simulation::new(
            universe.clone(),
            &Options::default().engine(engine).memory(4_000_000),
        )
    };
    assert!(matches!(
        load(Engine::Sparse).and_then(|mut sparse| sparse.advance(10)),
        Err(Error::MemoryLimit { .. })
    ));
    assert_eq!(
        load(Engine::Auto).and_then(|mut auto| auto.advance(10)),
        Ok(())
    );
}

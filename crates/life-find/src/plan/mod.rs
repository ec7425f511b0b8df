//! Which methods a problem gets, and in what order.

mod lengthening;
mod parents;
mod portfolio;
mod shortcuts;
mod stepwise;

use life_core::{Options, Symmetry, Universe};

use crate::collisions::Collisions;
use crate::error::{Result, invalid};
use crate::method::Method;
use crate::problem::{Kind, Problem};
use crate::questions;
use crate::repeater::Judge;
use crate::room::Room;
use crate::rows::{self, RowSearch};
use crate::sat::{Aim, Means};
use lengthening::Lengthening;
use parents::Parents;
use portfolio::Portfolio;
use shortcuts::Shortcuts;
use stepwise::Stepwise;

pub fn method_for(problem: &Problem, options: &Options) -> Result<Box<dyn Method>> {
    if problem.cells.is_empty() {
        return Err(invalid("the range of populations is empty"));
    }
    let has_symmetry = problem.symmetry != Symmetry::default();
    let means = Means {
        options: options.clone(),
        program: problem.solver.clone(),
        aim: Aim::Proof,
    };
    Ok(match &problem.kind {
        Kind::Parent {
            source,
            generations,
            margin,
        } => for_parents(problem, source, *generations as usize, *margin, means)?,
        Kind::Oscillator { period: 0, .. } => return Err(invalid("a period is at least 1")),
        Kind::Oscillator { rule, period, size } => {
            let judge = Judge::new(rule, *period, options)?;
            let rooms = Room::all(*size, problem.symmetry, &[[0, 0]], &judge)?;
            for_objects(problem, rooms, judge, means)?
        }
        Kind::Spaceship { rule, speed, size } => {
            let judge = Judge::new(rule, speed.period, options)?;
            let rooms = Room::all(*size, problem.symmetry, &speed.moves(), &judge)?;
            for_objects(problem, rooms, judge, means)?
        }
        Kind::SpaceshipOfWidth { speed, .. } if speed.short != 0 => {
            return Err(invalid(format!(
                "a spaceship of speed {speed} needs a box; only an orthogonal one has a width"
            )));
        }
        Kind::SpaceshipOfWidth { rule, speed, width } => {
            let judge = Judge::new(rule, speed.period, options)?;
            let size = [*width, Room::ANY_LENGTH];
            let rooms = Room::all(size, problem.symmetry, &speed.moves(), &judge)?;
            for_objects(problem, rooms, judge, means)?
        }
        Kind::Template { .. } if has_symmetry => {
            return Err(invalid(
                "a template takes no symmetry; give cells that must be alike the same name",
            ));
        }
        Kind::Template { rule, template } => {
            Box::new(questions::fitting(problem, rule, template, &means)?)
        }
        Kind::Collisions { .. } if has_symmetry || problem.solver.is_some() => {
            return Err(invalid("collisions take neither a symmetry nor a solver"));
        }
        Kind::Collisions { objects, ash } => {
            Box::new(Collisions::new(objects, ash.as_ref(), options)?)
        }
    })
}

fn for_parents(
    problem: &Problem,
    source: &Universe,
    generations: usize,
    margin: Option<u32>,
    means: Means,
) -> Result<Box<dyn Method>> {
    let will_any_do = margin.is_none()
        && problem.count.is_some()
        && !problem.counts_cells()
        && problem.symmetry == Symmetry::default();
    if generations <= 1 || !will_any_do || problem.solver.is_some() {
        return Ok(Box::new(Parents::new(
            problem,
            source,
            generations,
            margin,
            means,
        )?));
    }
    let means = means.shared_by(2);
    let at_once = Parents::new(problem, source, generations, margin, means.clone())?;
    let stepwise = match Stepwise::new(source, generations, means) {
        Err(error) if error.is_about_size() => None,
        other => Some(Box::new(other?) as _),
    };
    Ok(Box::new(Portfolio::new(vec![Box::new(at_once)], stepwise)))
}

/// Clauses suit any box, and rows suit narrow ships. Where both do, it is hard to tell which is
/// quicker, so they take turns.
fn for_objects(
    problem: &Problem,
    rooms: Vec<Room>,
    judge: Judge,
    means: Means,
) -> Result<Box<dyn Method>> {
    let is_built_in = problem.solver.is_none();
    let has_any_length = rooms.iter().any(Room::has_any_length);
    let has_rows = is_built_in && rooms.iter().all(|room| rows::suits(room, &judge));
    let has_clauses = !has_rows || !has_any_length;
    let has_shortcuts = is_built_in && !problem.must_list_all();
    let means = means.shared_by(
        [has_rows, has_clauses, has_shortcuts]
            .map(u64::from)
            .iter()
            .sum(),
    );

    let mut methods: Vec<Box<dyn Method>> = Vec::new();
    if has_clauses && has_any_length {
        methods.push(Box::new(Lengthening::new(problem, &rooms, &judge, &means)?));
    } else if has_clauses {
        methods.push(Box::new(questions::in_box(
            problem, &rooms, &judge, &means,
        )?));
    }
    if has_rows {
        methods.push(Box::new(RowSearch::new(&rooms, &judge, &means.options)));
    }
    let shortcuts =
        has_shortcuts.then(|| Box::new(Shortcuts::new(problem, &rooms, judge, means)) as _);
    Ok(Box::new(Portfolio::new(methods, shortcuts)))
}

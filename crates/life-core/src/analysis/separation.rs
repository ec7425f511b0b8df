//! Object separation: cutting a cluster that repeats into the smallest parts that would each do the
//! same alone.
//!
//! Every cell of every phase has a number, and starts as a part of its own. A cell joins those
//! within the rule's range, in its own phase and in the next.
//! Parts are then joined where one of them alone would give a birth that the others prevent. So a
//! bi-block is two blocks, and a pulsar is one object.

use std::collections::BTreeMap;

use super::cells::{Cell, Cursor, Point};
use super::union_find::UnionFind;
use crate::engine::Budget;
use crate::model::rule::Births;
use crate::model::{Stop, Universe};

/// A place that has cells of several parts around it. Any such place is empty, and stays so.
struct SharedPlace {
    place: Point,
    generation: usize,
    /// Those cells in reading order, each with its number.
    neighbours: Vec<(usize, Cell)>,
}

/// The first phase of each object. That phase is in the generation of `setting`.
pub(super) fn objects(
    phases: &[Vec<Cell>],
    shift: Point,
    setting: &Universe,
    budget: &mut Budget,
) -> Result<Vec<Vec<Cell>>, Stop> {
    let range = i64::from(setting.rule.range());
    let mut first_numbers = Vec::new();
    let mut count = 0;
    for phase in phases {
        first_numbers.push(count);
        count += phase.len();
    }
    let mut parts = UnionFind::new(count);

    for (time, phase) in phases.iter().enumerate() {
        parts.join_within(range, phase, first_numbers[time], budget)?;
        // The phase after the last is the first, moved.
        let (next, moved) = if time + 1 < phases.len() {
            (time + 1, Point::ZERO)
        } else {
            (0, shift)
        };
        for y in -range..=range {
            let mut others = Cursor::new(&phases[next]);
            for (number, cell) in (first_numbers[time]..).zip(phase) {
                let mut near = others.seek(cell.place - moved + Point { x: 0, y }, range);
                // Each cell between these two touches one of them.
                for other in [near.next(), near.next_back()].into_iter().flatten() {
                    parts.join(number, first_numbers[next] + other);
                }
            }
            budget.spend(phase.len())?;
        }
    }

    if (0..phases[0].len()).any(|number| parts.find(number) != 0) {
        let (mut shared, mut bytes) = (Vec::new(), 0);
        for (time, phase) in phases.iter().enumerate() {
            let border = border_cells(phase, first_numbers[time], range, &mut parts, budget)?;
            let generation = setting.generation as usize + time;
            for place in shared_places(&border, range, generation, &mut parts, budget)? {
                bytes += 2 * size_of::<SharedPlace>() + size_of_val(&place.neighbours[..]);
                shared.push(place);
            }
            budget.check_memory(bytes)?;
        }
        let births = Births::under(&setting.rule);
        join_parts_that_prevent_births(shared, &births, &mut parts, budget)?;
    }

    let mut objects = BTreeMap::<usize, Vec<Cell>>::new();
    for (number, &cell) in phases[0].iter().enumerate() {
        objects.entry(parts.find(number)).or_default().push(cell);
        budget.spend(1)?;
    }
    Ok(objects.into_values().collect())
}

/// The numbered cells of one phase that share a neighbour with a cell of another part.
fn border_cells(
    phase: &[Cell],
    first_number: usize,
    range: i64,
    parts: &mut UnionFind,
    budget: &mut Budget,
) -> Result<Vec<(usize, Cell)>, Stop> {
    let mut rows = Vec::from_iter((-2 * range..=2 * range).map(|y| (y, Cursor::new(phase))));
    let mut border = Vec::new();
    for (number, &cell) in (first_number..).zip(phase) {
        let own = parts.find(number);
        let mut is_on_a_border = false;
        for (y, row) in &mut rows {
            let mut near = row.seek(cell.place + Point { x: 0, y: *y }, 2 * range);
            budget.spend(1 + near.len())?;
            is_on_a_border |= near.any(|other| parts.find(first_number + other) != own);
        }
        border.extend(is_on_a_border.then_some((number, cell)));
    }
    Ok(border)
}

/// They come in the order of the first cell around each.
fn shared_places(
    border: &[(usize, Cell)],
    range: i64,
    generation: usize,
    parts: &mut UnionFind,
    budget: &mut Budget,
) -> Result<Vec<SharedPlace>, Stop> {
    let area = (2 * range as usize + 1).pow(2);
    budget.check_memory(border.len() * area * size_of::<(Point, u32)>())?;
    let mut sightings = Vec::with_capacity(border.len() * area);
    for (index, (_, cell)) in (0u32..).zip(border) {
        for y in -range..=range {
            sightings.extend((-range..=range).map(|x| (cell.place + Point { x, y }, index)));
        }
        budget.spend(area)?;
    }
    budget.sort(&mut sightings)?;

    let mut shared = Vec::new();
    for of_one_place in sightings.chunk_by(|one, next| one.0 == next.0) {
        budget.spend(of_one_place.len())?;
        let neighbours = of_one_place.iter().map(|&(_, at)| border[at as usize]);
        let first = parts.find(border[of_one_place[0].1 as usize].0);
        if neighbours
            .clone()
            .any(|(number, _)| parts.find(number) != first)
        {
            shared.push(SharedPlace {
                place: of_one_place[0].0,
                generation,
                neighbours: neighbours.collect(),
            });
        }
    }
    shared.sort_by_key(|place| place.neighbours[0].0);
    Ok(shared)
}

/// A birth that is prevented between two parts leaves no choice of which to join. Places among more
/// parts wait until none of those is left, since other joins may settle them.
fn join_parts_that_prevent_births(
    mut places: Vec<SharedPlace>,
    births: &Births,
    parts: &mut UnionFind,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut may_choose = false;
    loop {
        let mut has_joined = false;
        let mut still_shared = 0;
        for index in 0..places.len() {
            let SharedPlace {
                place,
                generation,
                neighbours,
            } = &places[index];
            budget.spend(neighbours.len())?;
            let owned = |&(number, cell): &(usize, Cell)| (parts.find(number), cell);
            let owned: Vec<(usize, Cell)> = neighbours.iter().map(owned).collect();
            let (place, generation) = ([place.x, place.y], *generation);
            let mut present: Vec<usize> = owned.iter().map(|&(part, _)| part).collect();
            present.sort_unstable();
            present.dedup();
            if present.len() == 1 {
                continue;
            }
            places.swap(still_shared, index);
            still_shared += 1;

            let gives_birth_alone = |part: usize| {
                let own = owned.iter().filter(|&&(owner, _)| owner == part);
                let own = own.map(|(_, Cell { place, state })| ([place.x, place.y], *state));
                births.happens_at(place, generation, own)
            };
            if (present.len() == 2 || may_choose)
                && let Some(&parent) = present.iter().find(|&&part| gives_birth_alone(part))
            {
                let other = if present[0] == parent {
                    present[1]
                } else {
                    present[0]
                };
                parts.join(parent, other);
                has_joined = true;
                may_choose = false;
            }
        }
        places.truncate(still_shared);
        if !has_joined {
            if may_choose {
                return Ok(());
            }
            may_choose = true;
        }
    }
}

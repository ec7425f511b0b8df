//! Object separation: cutting a cluster that repeats into the smallest parts that would each do the
//! same alone.
//!
//! Every live cell of every phase has a number, and starts as a part of its own. A cell joins those
//! that it touches, in its own phase and in the next. Parts are then joined where one of them alone
//! would give a birth that the others prevent. So a bi-block is two blocks, and a pulsar is one
//! object.

use std::collections::BTreeMap;

use super::cells::{Cell, Cursor};
use super::union_find::UnionFind;
use crate::engine::Budget;
use crate::model::Stop;
use crate::model::rule::TruthTable;

/// The numbers of the live cells in a 3×3 neighbourhood, in reading order.
type Neighbourhood = [Option<u32>; 9];

/// A place that is dead in the next generation, and has cells of several parts around it.
struct SharedPlace<'a> {
    neighbourhood: Neighbourhood,
    table: &'a TruthTable,
}

/// The first phase of each object. `tables` are for the even and the odd phases.
pub(super) fn objects(
    phases: &[Vec<Cell>],
    shift: Cell,
    tables: &[TruthTable; 2],
    budget: &mut Budget,
) -> Result<Vec<Vec<Cell>>, Stop> {
    let mut first_numbers = Vec::new();
    let mut count = 0;
    for phase in phases {
        first_numbers.push(count);
        count += phase.len();
    }
    let mut parts = UnionFind::new(count);

    for (time, phase) in phases.iter().enumerate() {
        // The phase after the last is the first, moved.
        let (next_time, next_shift) = if time + 1 < phases.len() {
            (time + 1, Cell::ZERO)
        } else {
            (0, shift)
        };
        for (other_time, other_shift) in [(time, Cell::ZERO), (next_time, next_shift)] {
            for dy in -1..=1 {
                let mut others = Cursor::new(&phases[other_time]);
                for (number, &cell) in (first_numbers[time]..).zip(phase) {
                    for other in others.seek(cell - other_shift + Cell { x: 0, y: dy }, 1) {
                        parts.join(number, first_numbers[other_time] + other);
                    }
                }
                budget.spend(phase.len())?;
            }
        }
    }

    let mut shared = Vec::new();
    for (time, phase) in phases.iter().enumerate() {
        list_shared_places(
            phase,
            first_numbers[time],
            &tables[time % 2],
            &mut parts,
            &mut shared,
            budget,
        )?;
    }
    join_parts_that_prevent_births(shared, &mut parts, budget)?;

    let mut objects = BTreeMap::<usize, Vec<Cell>>::new();
    for (number, &cell) in phases[0].iter().enumerate() {
        objects.entry(parts.find(number)).or_default().push(cell);
        budget.spend(1)?;
    }
    Ok(objects.into_values().collect())
}

/// Adds the shared places of one phase, each once, in the order of the first live cell around it.
fn list_shared_places<'a>(
    phase: &[Cell],
    first_number: usize,
    table: &'a TruthTable,
    parts: &mut UnionFind,
    shared: &mut Vec<SharedPlace<'a>>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut rows = [Cursor::new(phase); 5];
    for (number, &cell) in (first_number..).zip(phase) {
        budget.spend(1)?;
        // The 5×5 square around the cell holds the neighbourhoods of all nine places around it.
        let mut square = [[None; 5]; 5];
        let mut has_other_parts = false;
        for (row, cursor) in rows.iter_mut().enumerate() {
            for other in cursor.seek(
                cell + Cell {
                    x: 0,
                    y: row as i64 - 2,
                },
                2,
            ) {
                let column = (phase[other].x - cell.x + 2) as usize;
                square[row][column] = Some((first_number + other) as u32);
                has_other_parts |= parts.find(first_number + other) != parts.find(number);
            }
        }
        if !has_other_parts {
            continue;
        }
        for (top, left) in (0..9).map(|place| (place / 3, place % 3)) {
            let neighbourhood: Neighbourhood =
                std::array::from_fn(|at| square[top + at / 3][left + at % 3]);
            let mut members = neighbourhood
                .into_iter()
                .flatten()
                .map(|member| member as usize);
            let is_first = members.next() == Some(number);
            let is_shared = members.any(|member| parts.find(member) != parts.find(number));
            if is_first
                && is_shared
                && !is_alive_next(table, neighbourhood.map(|member| member.is_some()))
            {
                shared.push(SharedPlace {
                    neighbourhood,
                    table,
                });
            }
        }
        budget.check_memory(size_of_val(&shared[..]))?;
    }
    Ok(())
}

/// A birth that is prevented between two parts leaves no choice of which to join. Places among more
/// parts wait until none of those is left, since other joins may settle them.
fn join_parts_that_prevent_births(
    mut places: Vec<SharedPlace>,
    parts: &mut UnionFind,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut may_choose = false;
    loop {
        let mut has_joined = false;
        let mut still_shared = 0;
        for index in 0..places.len() {
            budget.spend(9)?;
            let SharedPlace {
                neighbourhood,
                table,
            } = places[index];
            let owners =
                neighbourhood.map(|member| member.map(|number| parts.find(number as usize)));
            let mut present: Vec<usize> = owners.into_iter().flatten().collect();
            present.sort_unstable();
            present.dedup();
            if present.len() == 1 {
                continue;
            }
            places.swap(still_shared, index);
            still_shared += 1;

            let gives_birth_alone =
                |part: usize| is_alive_next(table, owners.map(|owner| owner == Some(part)));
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

fn is_alive_next(table: &TruthTable, neighbourhood: [bool; 9]) -> bool {
    table.get(
        neighbourhood
            .into_iter()
            .fold(0, |bits, is_alive| bits << 1 | usize::from(is_alive)),
    )
}

//! Clauses that leave a solver only a few of the copies of each object: its shifts, turns and
//! phases.
//!
//! Centring treats all sides of the box alike, so the turns of a centred object are centred too,
//! and one of them passes the comparisons.

use life_core::Isometry;

use crate::cells::{self, Cell};
use crate::room::Room;
use crate::sat::{Formula, Layer, Literal};

/// Cells after these so seldom decide a comparison that they are not worth their clauses.
const MOST_COMPARED: usize = 40;

/// Says that the object touches the top and the left side, if its symmetry lets it be moved there.
///
/// This leaves more copies than centring and comparing do, so a proof that there is no object takes
/// ten times as long or more. But any object is found about three times sooner.
pub fn anchor(formula: &mut Formula, layers: &[Layer], room: &Room, is_chosen: Literal) {
    for (axis, step) in [[1, 0], [0, 1]].into_iter().enumerate() {
        if room.group.iter().all(|one| one.image_of(step) == step) {
            let cells = layers.iter().flat_map(|layer| &layer.0);
            let at_the_side = cells
                .filter(|(cell, _)| cell[axis] == 0)
                .map(|(_, &literal)| literal);
            formula.add(at_the_side.chain([!is_chosen]));
        }
    }
}

/// Says that the empty margins on opposite sides of the box differ by at most one cell.
pub fn centre(formula: &mut Formula, layers: &[Layer], room: &Room) {
    for axis in 0..2 {
        let mut lines = vec![Vec::new(); room.size[axis] as usize];
        for (cell, &literal) in layers.iter().flat_map(|layer| &layer.0) {
            lines[cell[axis] as usize].push(literal);
        }
        let half = lines.len().div_ceil(2);
        let mut reached = |lines: &mut dyn Iterator<Item = &Vec<Literal>>| {
            let mut so_far = Literal::FALSE;
            let reaches = lines.take(half).map(|line| {
                so_far = formula.any(line.iter().copied().chain([so_far]));
                so_far
            });
            reaches.collect::<Vec<_>>()
        };
        let (first, last) = (reached(&mut lines.iter()), reached(&mut lines.iter().rev()));
        for line in 1..half {
            formula.add([!first[line - 1], last[line]]);
            formula.add([!last[line - 1], first[line]]);
        }
    }
}

/// Says that the first layer comes no later, in one fixed order of patterns, than any of `phases`
/// under any of `turns`. Only the cells nearest to the centre are compared.
pub fn put_first(formula: &mut Formula, phases: &[&Layer], turns: &[Isometry], room: &Room) {
    let mut compared: Vec<Cell> = phases[0].0.keys().copied().collect();
    compared.retain(|&cell| room.representative(cell) == cell);
    let from_centre =
        |cell: &Cell| [0, 1].map(|axis| (2 * cell[axis] + 1 - room.size[axis]).pow(2));
    compared.sort_by_key(|cell| from_centre(cell).iter().sum::<i128>());
    compared.truncate(MOST_COMPARED);
    for phase in phases {
        for &turn in turns {
            let mut is_equal_so_far = Literal::TRUE;
            for &cell in &compared {
                let own = phases[0].at(cell);
                let other = phase.at(cells::image_in_box(cell, turn, room.size));
                if own == other {
                    continue;
                }
                formula.add([!is_equal_so_far, own, !other]);
                let is_still_equal = formula.variable(false);
                formula.add([!is_equal_so_far, own, is_still_equal]);
                formula.add([!is_equal_so_far, !other, is_still_equal]);
                is_equal_so_far = is_still_equal;
            }
        }
    }
}

//! Logic synthesis: from a rule's truth table to a small netlist.
//!
//! Several [drafts](draft) are made at random, by [splitting](split) the table on [`features`] that
//! rules tend to depend on. The best are [rewired](rewire), and the field is halved until one is
//! left. The seed is fixed, so a rule always gets the same gates.

mod draft;
mod features;
mod puzzle;
mod random;
mod rewire;
mod split;

use draft::Draft;
use random::Random;

use super::netlist::{Copies, FanIn, Node, Signal};
use super::pair::Pair;
use crate::model::rule::TruthTable;

/// One draft in so many is worth rewiring.
const DRAFTS_FOR_A_FINALIST: usize = 4;
/// With so many moves, rewiring takes about twice as long as drafting.
const MOVES_FOR_A_DRAFT: usize = 150;

/// The gates for a table under which empty space stays empty. Each of the `drafts` takes about a
/// millisecond, and more of them find fewer gates.
pub(super) fn synthesise(table: TruthTable, fan_in: FanIn, drafts: usize) -> Pair {
    assert!(!table.get(0), "every signal is 0 in empty space");
    let mut blank = Draft::new(fan_in);
    let features = features::add_for(&mut blank, table);
    let mut random = Random::new();
    let draft = |_| split::solve(blank.clone(), table, &features, &mut random);
    let mut field: Vec<Draft> = (0..drafts).map(draft).collect();

    let finalists = drafts.div_ceil(DRAFTS_FOR_A_FINALIST);
    let rounds = finalists.ilog2() + 1;
    for round in 0..rounds {
        field.sort_by_key(|draft| draft.cost);
        field.truncate(finalists >> round);
        let moves = drafts * MOVES_FOR_A_DRAFT / rounds as usize / field.len();
        let improve = |draft| rewire::improve(draft, moves, &mut random);
        field = field.into_iter().map(improve).collect();
    }
    paired(&field[0], table)
}

/// The draft's gates for both cells of a pair. If the rule allows, the second cell's are the first's
/// mirror image or half turn, so that the gates on the two middle lines serve both.
fn paired(draft: &Draft, table: TruthTable) -> Pair {
    Pair::new(|netlist, [first, second, third, fourth]| {
        let reversed = |[before, centre, after]: [Signal; 3]| [after, centre, before];
        let mirrored = |cells: usize| cells >> 6 | cells & 0b111_000 | (cells & 0b111) << 6;
        let turned = |cells: usize| cells.reverse_bits() >> (usize::BITS - 9);
        let lower = if table == TruthTable::from_fn(|cells| table.get(mirrored(cells))) {
            [fourth, third, second]
        } else if table == TruthTable::from_fn(|cells| table.get(turned(cells))) {
            [fourth, third, second].map(reversed)
        } else {
            [second, third, fourth]
        };
        [[first, second, third], lower].map(|lines| {
            let cells = Draft::CELLS.into_iter().zip(lines.into_iter().flatten());
            let node_of = |signal| Node::Gate(draft[signal].gate);
            netlist.copy(&node_of, draft.output, &mut Copies::from_iter(cells))
        })
    })
}

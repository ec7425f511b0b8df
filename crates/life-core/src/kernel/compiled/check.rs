//! Trying generated code on all 512 neighbourhoods, before any pattern is trusted to it.

use super::executable::Executable;
use crate::kernel::{Block, LANES, as_strip};
use crate::model::rule::TruthTable;

pub(super) fn follows(executable: &Executable, table: TruthTable) -> bool {
    follows_in_strips(executable, table) && follows_in_rows(executable, table)
}

/// Each bit of a block is another neighbourhood. Its three lines come three times over, so that the
/// middle one is the first of a pair, the second of a pair, and the odd one at the end.
fn follows_in_strips(executable: &Executable, table: TruthTable) -> bool {
    let block_of = |table: TruthTable| Block(bytemuck::cast(table.words()));
    let mut strips = [2, 1, 0].map(|place| {
        let lines = [6, 3, 0].map(|line| block_of(TruthTable::of_cell(line + place)));
        lines.repeat(3)
    });
    let strips = strips.each_mut().map(|strip| as_strip(strip));
    executable.step_strip(strips, strips[0]);
    [1, 4, 7]
        .iter()
        .all(|&middle| strips[0][middle].get() == block_of(table).0)
}

/// Each word is another neighbourhood, with a line in its lowest three bits.
fn follows_in_rows(executable: &Executable, table: TruthTable) -> bool {
    let mut runs = [[Block::default(); 512 / LANES]; 6];
    for (run, line) in runs.iter_mut().zip([6, 3, 0]) {
        let words: &mut [u32] = bytemuck::cast_slice_mut(run);
        for (cells, word) in (0u32..).zip(words) {
            *word = (cells >> line).reverse_bits() >> (u32::BITS - 3);
        }
    }
    let [above, middle, below, first, second, unused] =
        runs.each_mut().map(|run| (as_strip(run), 0));
    executable.step_rows([above, middle, below, above, first, unused], 512);
    executable.step_rows([below, above, middle, below, unused, second], 512);
    [first, second].iter().all(|(run, _)| {
        let lives = |cells: usize| run[cells / LANES].get()[cells % LANES] & 0b010 != 0;
        TruthTable::from_fn(lives) == table
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::compiled::processor;
    use crate::kernel::synthesis::synthesise;
    use crate::model::InstructionSet;

    #[test]
    fn one_wrong_neighbourhood_fails_each_routine() {
        let conway = TruthTable::conway();
        for machine in InstructionSet::available().filter_map(processor::machine) {
            let executable =
                Executable::new(&synthesise(conway, machine.fan_in, 1), machine).unwrap();
            assert!(follows(&executable, conway));
            for wrong in 0..512 {
                let table = TruthTable::from_fn(|cells| conway.get(cells) != (cells == wrong));
                assert!(!follows_in_strips(&executable, table), "{wrong}");
                assert!(!follows_in_rows(&executable, table), "{wrong}");
            }
        }
    }
}

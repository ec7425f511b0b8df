//! Tries each circuit on every input, with both kinds of gate, and each loop on random cells, with
//! every instruction set that the processor has.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use proptest::prelude::{Just, ProptestConfig, Strategy, any, prop_oneof, proptest};
use proptest::test_runner::RngSeed;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::totalistic::Totalistic;
use super::*;
use crate::model::Rule;

/// A single cell, on a machine with or without gates of three inputs.
#[derive(Clone, Copy)]
struct Cell<const TERNARY: bool>(bool);

macro_rules! gate {
    ($operator:ident, $method:ident) => {
        impl<const TERNARY: bool> $operator for Cell<TERNARY> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
gate!(BitAnd, bitand);
gate!(BitOr, bitor);
gate!(BitXor, bitxor);

impl<const TERNARY: bool> Not for Cell<TERNARY> {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<const TERNARY: bool> Bits for Cell<TERNARY> {
    const HAS_TERNARY: bool = TERNARY;

    fn filled(self, word: u32) -> Self {
        Self(word != 0)
    }
}

/// The next states of the two middle cells of four rows of three, given in reading order from the
/// highest bit.
fn middle_cells<const TERNARY: bool, C: Circuit>(circuit: &C, cells: usize) -> [bool; 2] {
    let cell = |bit: usize| Cell::<TERNARY>(cells >> bit & 1 == 1);
    circuit
        .pair([9, 6, 3, 0].map(|bit| C::line(cell(bit + 2), cell(bit + 1), cell(bit))))
        .map(|cell| cell.0)
}

fn assert_follows(circuit: &impl Circuit, table: TruthTable) {
    for cells in 0..1 << 12 {
        let expected = [table.get(cells >> 3), table.get(cells & 511)];
        assert_eq!(
            middle_cells::<true, _>(circuit, cells),
            expected,
            "three inputs, {cells:012b}"
        );
        assert_eq!(
            middle_cells::<false, _>(circuit, cells),
            expected,
            "two inputs, {cells:012b}"
        );
    }
}

#[test]
fn the_searched_circuits_are_conways_rule() {
    assert_follows(&Conway, TruthTable::conway());
}

#[test]
fn the_counting_circuit_follows_each_birth_and_survival_count() {
    for (state, count) in [false, true]
        .into_iter()
        .flat_map(|state| (0..=8).map(move |count| (state, count)))
    {
        for inverted in [false, true] {
            let table = TruthTable::from_counts(|alive, neighbours| {
                ((alive, neighbours) == (state, count)) != inverted
            });
            assert_follows(&Totalistic::new(table), table);
        }
    }
}

/// Tables of each kind: with few gates, with many, with none, and with no symmetry.
fn tables() -> impl Strategy<Value = TruthTable> {
    let counting = any::<u32>().prop_map(|bits| {
        TruthTable::from_counts(|alive, count| bits >> (2 * count + u32::from(alive)) & 1 == 1)
    });
    let letters = "B2[aceikn]3-[aceijknqry]4[aceijknqrtwyz]/S2-[aceikn]34[aceijknqrtwyz]5[ceky]"
        .prop_map(|text| text.parse::<Rule>().unwrap().tables()[0]);
    // Only some of the cells matter.
    let arbitrary = (any::<[u64; 8]>(), prop_oneof![Just(511), 0..512usize]);
    let arbitrary = arbitrary.prop_map(|(bits, mask)| {
        TruthTable::from_fn(|cells| bits[(cells & mask) / 64] >> ((cells & mask) % 64) & 1 == 1)
    });
    let one_cell = (0..9usize).prop_map(TruthTable::of_cell);
    let any_kind = prop_oneof![3 => counting, 3 => letters, 3 => arbitrary, 1 => one_cell];
    any_kind.prop_map(|table| if table.get(0) { !table } else { table })
}

/// Runs each loop on random cells, and compares it with the table, cell by cell.
#[derive(Clone, Copy)]
struct Trial {
    table: TruthTable,
    seed: u64,
}

impl Job for Trial {
    fn blocks(&self) -> usize {
        1 << 16
    }

    #[inline(always)]
    fn run<S: Backend, L: Loops>(self, simd: S, [loops, _]: [&L; 2]) {
        let length = 3 + self.seed as usize % 7;
        let before = self.blocks_of(3 * length);
        let mut after = before.clone();
        let (first, rest) = as_strip(&mut after).split_at(length);
        let (middle, last) = rest.split_at(length);
        let overwritten = 2 * (self.seed as usize % 2);
        loops.step_strip(
            simd,
            [first, middle, last],
            [first, middle, last][overwritten],
        );
        self.check_strip(&before, &after, overwritten * length);

        let mut before = self.blocks_of(2 * (length - 2));
        let mut after = before.clone();
        loops.step_windows(simd, &mut before, &mut after);
        self.check_windows(&before, &after);

        let before = self.blocks_of(9);
        let mut after: Square = std::array::from_fn(|at| before[at]);
        let pairs = 17 + self.seed as usize % 16;
        loops.step_square(simd, &mut after, pairs);
        self.check_square(&before, &after, pairs);
    }
}

impl Trial {
    fn blocks_of(&self, count: usize) -> Vec<Block> {
        let mut blocks = vec![Block::default(); count];
        SplitMix64::seed_from_u64(self.seed).fill_bytes(bytemuck::cast_slice_mut(&mut blocks));
        blocks
    }

    /// `cell` gives the nine cells by their line and their place in it.
    fn next(&self, cell: impl Fn(usize, usize) -> bool) -> bool {
        let bits = (0..9).map(|at| usize::from(cell(at / 3, at % 3)));
        self.table.get(bits.fold(0, |cells, bit| 2 * cells + bit))
    }

    fn check_strip(&self, before: &[Block], after: &[Block], output: usize) {
        let length = before.len() / 3;
        for (at, bit) in (0..3 * length).flat_map(|at| (0..512).map(move |bit| (at, bit))) {
            let cell = |block: &Block| block.0[bit / 32] >> (bit % 32) & 1 == 1;
            let expected = if (output + 1..output + length - 1).contains(&at) {
                self.next(|line, strip| cell(&before[strip * length + at - output + line - 1]))
            } else {
                cell(&before[at])
            };
            assert_eq!(cell(&after[at]), expected, "block {at} of 3×{length}");
        }
    }

    fn check_windows(&self, before: &[Block], after: &[Block]) {
        let count = before.len() / 2;
        for window in 0..count {
            let cell = |blocks: &[Block], x: usize, y: usize| {
                blocks[y % 2 * count + window].0[y / 2] >> x & 1 == 1
            };
            for (x, y) in (0..30).flat_map(|x| (0..30).map(move |y| (x, y))) {
                let expected = self.next(|down, across| cell(before, x + across, y + down));
                assert_eq!(cell(after, x + 1, y + 1), expected, "window {window}");
            }
        }
    }

    fn check_square(&self, before: &[Block], after: &[Block], pairs: usize) {
        let cell = |blocks: &[Block], x: usize, y: usize| {
            bytemuck::cast_slice::<_, u64>(blocks)[y % 2 * 32 + y / 2] >> x & 1 == 1
        };
        for (x, y) in (0..62).flat_map(|x| (0..2 * pairs - 2).map(move |y| (x, y))) {
            let expected = self.next(|down, across| cell(before, x + across, y + down));
            assert_eq!(cell(after, x + 1, y), expected, "row {y} of {pairs} pairs");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_fallback_follows_any_table(table in tables(), seed: u64) {
        let fallback = Fallback::new([table; 2]);
        for instructions in InstructionSet::available() {
            let token = instructions.checked_token().unwrap();
            with_simd!(token, simd => fallback.run(simd, Trial { table, seed }));
        }
    }

    #[test]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    fn generated_code_follows_any_table(table in tables(), seed: u64, drafts in 1..6usize) {
        for instructions in InstructionSet::available().filter(|&set| set != InstructionSet::Portable) {
            let code = compiled::Compiled::new(table, instructions, drafts).expect("it passes its check");
            let token = instructions.checked_token().unwrap();
            with_simd!(token, simd => enter(simd, Trial { table, seed }, [&&code; 2]));
        }
    }
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn a_rule_is_compiled_once_its_engines_together_have_done_enough() {
    let tables = "B35/S2-k36".parse::<Rule>().unwrap().tables();
    let instructions = InstructionSet::default();
    let is_compiled_for = |blocks| {
        let tiers = compiled::Tiers::of(tables, instructions, 100);
        tiers.best_for(blocks).is_some()
    };
    assert!(!is_compiled_for(1000));
    let is_compiled_later = (0..1000).any(|_| is_compiled_for(1000));
    assert_eq!(is_compiled_later, instructions != InstructionSet::Portable);
}

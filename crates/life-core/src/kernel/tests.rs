//! Tries each circuit on every input, with both kinds of gate, whatever the processor.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Fallback, SimdBase, u32x16};

use super::*;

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

#[test]
fn the_general_circuit_follows_any_table() {
    for seed in 1..20usize {
        let table = TruthTable::from_fn(|cells| {
            (((cells + 3) * (cells + seed) * 0x9e37_79b9) >> 17) % seed.min(5) == 1
        });
        assert_follows(&General::new(table), table);
    }
}

#[test]
fn the_look_up_circuit_follows_any_table() {
    // Portable vectors have the same operations as AVX-512's. Each bit is another input.
    let simd = Fallback::new();
    for seed in 1..20usize {
        let table =
            TruthTable::from_fn(|cells| (((cells + 3) * (cells + seed) * 0x9e37) >> 11) % 2 == 1);
        for first in (0..1 << 12).step_by(512) {
            let vector_of = |is_set: &dyn Fn(usize) -> bool| {
                let bit =
                    |lane: usize, bit: usize| u32::from(is_set(first + 32 * lane + bit)) << bit;
                u32x16::from_fn(simd, |lane| (0..32).map(|index| bit(lane, index)).sum())
            };
            let cell = |place: usize| vector_of(&|cells| cells >> place & 1 == 1);
            let lines = [9, 6, 3, 0].map(|place| [cell(place + 2), cell(place + 1), cell(place)]);
            let expected = [
                vector_of(&|cells| table.get(cells >> 3)),
                vector_of(&|cells| table.get(cells & 511)),
            ];
            let pair = Lookup::new(table).pair(lines);
            assert_eq!(
                pair.map(SimdBase::to_array),
                expected.map(SimdBase::to_array)
            );
        }
    }
}

#[test]
fn the_isotropic_circuit_follows_each_letter() {
    for (count, letter) in
        (1..8).flat_map(|count| "aceijknqrtwyz".chars().map(move |letter| (count, letter)))
    {
        for text in [
            format!("B{count}{letter}/S23"),
            format!("B38/S{count}-{letter}"),
        ] {
            // Only a count of four has all the letters.
            let Ok(rule) = text.parse::<crate::model::Rule>() else {
                assert_ne!(count, 4);
                continue;
            };
            let [table, _] = rule.tables();
            let circuit = Isotropic::new(table).expect(&text);
            assert_eq!(circuit.exception_count(), 0, "{text}");
            assert_follows(&circuit, table);
        }
    }
}

#[test]
fn the_isotropic_circuit_takes_a_few_exceptions() {
    for every in [37, 53, 101, 512] {
        let table =
            TruthTable::from_fn(|cells| TruthTable::conway().get(cells) != (cells % every == 9));
        assert_follows(&Isotropic::new(table).unwrap(), table);
    }
    assert!(Isotropic::new(TruthTable::from_fn(|cells| cells % 2 == 1)).is_none());
}

//! A rule's netlist for a graphics card. Running a circuit on wires, in place of cells, writes down
//! its gates.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::conway::Conway;
use super::netlist::{AND, FanIn, Gate, INPUTS, Netlist, OR, Signal, XOR};
use super::pair::Pair;
use super::synthesis::synthesise;
use super::{Bits, Circuit};
use crate::model::rule::TruthTable;

/// The search takes about as long as a driver takes to compile the shader.
const DRAFTS: usize = 32;

/// Gates of three inputs for a table under which empty space stays empty.
pub(crate) fn gates_for_a_card(table: TruthTable) -> Pair {
    if table != TruthTable::conway() {
        return synthesise(table, FanIn::Three, DRAFTS);
    }
    Pair::new(|netlist, lines| {
        let netlist = RefCell::new(netlist);
        let wires = lines.map(|line| line.map(|signal| Wire(&netlist, signal)));
        let lines = wires.map(|[before, centre, after]| Conway::line(before, centre, after));
        Conway.pair(lines).map(|Wire(_, signal)| signal)
    })
}

#[derive(Clone, Copy)]
struct Wire<'a, 'b>(&'a RefCell<&'b mut Netlist>, Signal);

impl Wire<'_, '_> {
    fn gate(table: u8, inputs @ [Self(netlist, _), ..]: [Self; 3]) -> Self {
        let inputs = inputs.map(|Self(_, signal)| signal);
        Self(netlist, netlist.borrow_mut().gate(Gate { table, inputs }))
    }
}

macro_rules! gate {
    ($operator:ident, $method:ident, $table:ident) => {
        impl $operator for Wire<'_, '_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self::gate($table, [self, self, other])
            }
        }
    };
}
gate!(BitAnd, bitand, AND);
gate!(BitOr, bitor, OR);
gate!(BitXor, bitxor, XOR);

impl Not for Wire<'_, '_> {
    type Output = Self;

    fn not(self) -> Self {
        Self::gate(!INPUTS[0], [self; 3])
    }
}

impl Bits for Wire<'_, '_> {
    const HAS_TERNARY: bool = true;

    fn filled(self, word: u32) -> Self {
        Self::gate(word as u8, [self; 3])
    }

    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self::gate(TABLE as u8, [a, b, c])
    }
}

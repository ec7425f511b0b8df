//! The kernel's circuits as WGSL. Running a circuit on wires, in place of cells, writes down its
//! gates.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use hashbrown::HashMap;

use crate::kernel::{Backend, Bits, Circuit, Job};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Signal {
    Constant(u32),
    Named(usize),
}

/// The statements of one function, each of which names a signal.
#[derive(Default)]
struct Tape(RefCell<(String, HashMap<String, usize>)>);

#[derive(Clone, Copy)]
struct Wire<'a>(&'a Tape, Signal);

impl Tape {
    fn wire(&self, expression: String) -> Wire<'_> {
        let (text, names) = &mut *self.0.borrow_mut();
        let next = names.len();
        let name = *names.entry(expression).or_insert_with_key(|expression| {
            *text += &format!("    let w{next} = {expression};\n");
            next
        });
        Wire(self, Signal::Named(name))
    }

    fn function<const N: usize>(
        &self,
        signature: &str,
        result: &str,
        outputs: [Wire; N],
    ) -> String {
        let outputs = outputs.map(Wire::text).join(", ");
        format!(
            "fn {signature} -> {result} {{\n{}    return {result}({outputs});\n}}\n",
            self.0.borrow().0
        )
    }
}

impl Wire<'_> {
    fn text(self) -> String {
        match self.1 {
            Signal::Constant(word) => format!("vec4u({word}u)"),
            Signal::Named(name) => format!("w{name}"),
        }
    }

    /// A rule's masks are known by now, so the gates that they settle are left out.
    fn gate(self, other: Self, symbol: char, apply: fn(u32, u32) -> u32) -> Self {
        let (first, second) = (
            Self(self.0, self.1.min(other.1)),
            Self(self.0, self.1.max(other.1)),
        );
        match (first.1, second.1) {
            (Signal::Constant(a), Signal::Constant(b)) => self.filled(apply(a, b)),
            (Signal::Constant(a), _) if apply(a, 0) == apply(a, u32::MAX) => {
                self.filled(apply(a, 0))
            }
            (Signal::Constant(a), _) if [apply(a, 0), apply(a, u32::MAX)] == [0, u32::MAX] => {
                second
            }
            _ => self
                .0
                .wire(format!("{} {symbol} {}", first.text(), second.text())),
        }
    }

    /// The gate whose output for the inputs a and b is bit `2a + b` of `table`.
    fn binary(table: i32, a: Self, b: Self) -> Self {
        match table {
            0b0000 => a.filled(0),
            0b0010 => !a & b,
            0b0100 => a & !b,
            0b0110 => a ^ b,
            0b1000 => a & b,
            0b1010 => b,
            0b1011 => !a | b,
            0b1100 => a,
            0b1101 => a | !b,
            0b1110 => a | b,
            _ => !Self::binary(table ^ 0b1111, a, b),
        }
    }
}

macro_rules! gate {
    ($operator:ident, $method:ident, $symbol:literal) => {
        impl $operator for Wire<'_> {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                self.gate(other, $symbol, u32::$method)
            }
        }
    };
}
gate!(BitAnd, bitand, '&');
gate!(BitOr, bitor, '|');
gate!(BitXor, bitxor, '^');

impl Not for Wire<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ self.filled(u32::MAX)
    }
}

impl Bits for Wire<'_> {
    const HAS_TERNARY: bool = true;
    const IS_PORTABLE: bool = true;

    fn filled(self, word: u32) -> Self {
        Self(self.0, Signal::Constant(word))
    }

    /// WGSL has no such gate, so the driver must find it again. NVIDIA's CUDA compiler finds every
    /// one in this form, and needs up to four times the instructions for others.
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let given = |c: i32| {
            (0..4).fold(0, |table, case| {
                table | (TABLE >> (2 * case + c) & 1) << case
            })
        };
        let without_c = given(0);
        let changed_by_c = without_c ^ given(1);
        Self::binary(without_c, a, b) ^ c & Self::binary(changed_by_c, a, b)
    }
}

/// Gives the functions `prepare`, for a line, and `pair_0` and `pair_1`, for even and odd
/// generations.
pub(super) struct Trace;

impl Job for Trace {
    type Output = String;

    fn run<S: Backend, C: Circuit>(self, _: S, circuits: [&C; 2]) -> String {
        functions(circuits)
    }
}

#[inline(never)]
fn functions<C: Circuit>(circuits: [&C; 2]) -> String {
    let tape = Tape::default();
    let [before, centre, after] = ["before", "centre", "after"].map(|name| tape.wire(name.into()));
    let mut text = tape.function(
        "prepare(before: vec4u, centre: vec4u, after: vec4u)",
        "Line",
        C::line(before, centre, after),
    );
    for (parity, circuit) in circuits.into_iter().enumerate() {
        let tape = Tape::default();
        let lines = ["p", "q", "r", "s"]
            .map(|line| ["a", "b", "c"].map(|part| tape.wire(format!("{line}.{part}"))));
        text += &tape.function(
            &format!("pair_{parity}(p: Line, q: Line, r: Line, s: Line)"),
            "Rows",
            circuit.pair(lines),
        );
    }
    text
}

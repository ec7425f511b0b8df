//! The vector instructions that each of our processors has in some form.

use crate::kernel::netlist::{FanIn, Gate};

/// The number of a vector register.
pub(super) type Register = u8;

/// What the code may use of a processor.
#[derive(Clone, Copy)]
pub(super) struct Machine {
    pub vector_bytes: usize,
    pub registers: usize,
    pub fan_in: FanIn,
    pub gates_read_memory: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Address {
    Stream { pointer: usize, bytes: usize },
    Scratch { slot: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Register(Register),
    Memory(Address),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Load(Register, Address),
    Store(Register, Address),
    Zero(Register),
    /// The first register gets what is made of the others.
    Move(Register, Register),
    Gate(Register, Gate<Option<Place>>),
    /// By one bit, in lanes of 64.
    ShiftUp(Register, Register),
    ShiftDown(Register, Register),
}

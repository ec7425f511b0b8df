//! Routines as machine code for NEON.
//!
//! The arguments are in `x0` to `x3`: the list of pointers, the turns, whether to run the last part,
//! and scratch memory.

#![expect(clippy::useless_conversion, reason = "`dynasm!` writes them")]

use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, cache_control, dynasm};

use super::instruction::{Address, Instruction, Machine, Place, Register};
use super::routine::Routine;
use crate::kernel::netlist::{AND, FanIn, Gate, ONLY_B, ONLY_C, OR, XOR};
use crate::model::InstructionSet;

const SCRATCH: u8 = 3;
const FIRST_POINTER: u8 = 4;
const VECTOR_BYTES: usize = 16;
/// A function must leave these as it found them, so they are not used.
const SAVED_VECTORS: std::ops::Range<u8> = 8..16;

type Assembler = VecAssembler<Aarch64Relocation>;

pub(super) fn machine(instructions: InstructionSet) -> Option<Machine> {
    (instructions == InstructionSet::Neon).then_some(Machine {
        vector_bytes: VECTOR_BYTES,
        registers: 32 - SAVED_VECTORS.len(),
        fan_in: FanIn::Two,
        gates_read_memory: false,
    })
}

pub(super) fn encode(routine: &Routine, _: Machine) -> Vec<u8> {
    let mut code = Assembler::new(0);
    let pointers = (FIRST_POINTER..).take(routine.pointers);
    for (pointer, offset) in pointers.clone().zip((0u32..).step_by(8)) {
        dynasm!(code; .arch aarch64; ldr X(pointer), [x0, offset]);
    }
    add_all(&mut code, &routine.first);
    dynasm!(code; .arch aarch64; cbz x1, >last; turn:);
    add_all(&mut code, &routine.turn);
    let stride = routine.stride as u32;
    for pointer in pointers {
        dynasm!(code; .arch aarch64; add XSP(pointer), XSP(pointer), stride);
    }
    dynasm!(code; .arch aarch64; sub x1, x1, 1; cbnz x1, <turn; last:; cbz x2, >end);
    add_all(&mut code, &routine.last);
    dynasm!(code; .arch aarch64; end:; ret);
    code.finalize().expect("each label is defined")
}

/// Makes the instruction caches see new code.
pub(super) fn publish(code: &[u8]) {
    cache_control::synchronize_icache(code);
}

fn add_all(code: &mut Assembler, instructions: &[Instruction]) {
    for &instruction in instructions {
        add(code, instruction);
    }
}

fn add(code: &mut Assembler, instruction: Instruction) {
    match instruction {
        Instruction::Load(target, address) => {
            let (target, (base, offset)) = (vector(target), memory(address));
            dynasm!(code; .arch aarch64; ldr Q(target), [XSP(base), offset]);
        }
        Instruction::Store(source, address) => {
            let (source, (base, offset)) = (vector(source), memory(address));
            dynasm!(code; .arch aarch64; str Q(source), [XSP(base), offset]);
        }
        Instruction::Zero(target) => add_gate(code, XOR, [target; 3]),
        Instruction::Move(target, source) => add_gate(code, OR, [target, source, source]),
        Instruction::ShiftUp(target, source) => {
            let [target, source] = [target, source].map(vector);
            dynasm!(code; .arch aarch64; add V(target).D2, V(source).D2, V(source).D2);
        }
        Instruction::ShiftDown(target, source) => {
            let [target, source] = [target, source].map(vector);
            dynasm!(code; .arch aarch64; ushr V(target).D2, V(source).D2, 1);
        }
        Instruction::Gate(target, Gate { table, inputs }) => {
            let [None, Some(Place::Register(b)), Some(Place::Register(c))] = inputs else {
                unreachable!("the gates read two registers");
            };
            add_gate(code, table, [target, b, c]);
        }
    }
}

fn add_gate(code: &mut Assembler, table: u8, registers: [Register; 3]) {
    let [target, b, c] = registers.map(vector);
    match table {
        AND => dynasm!(code; .arch aarch64; and V(target).B16, V(b).B16, V(c).B16),
        OR => dynasm!(code; .arch aarch64; orr V(target).B16, V(b).B16, V(c).B16),
        XOR => dynasm!(code; .arch aarch64; eor V(target).B16, V(b).B16, V(c).B16),
        ONLY_B => dynasm!(code; .arch aarch64; bic V(target).B16, V(b).B16, V(c).B16),
        ONLY_C => dynasm!(code; .arch aarch64; bic V(target).B16, V(c).B16, V(b).B16),
        _ => unreachable!("the gates are 0 in empty space"),
    }
}

fn vector(register: Register) -> u8 {
    if register < SAVED_VECTORS.start {
        register
    } else {
        register + SAVED_VECTORS.len() as u8
    }
}

fn memory(address: Address) -> (u8, u32) {
    match address {
        Address::Stream { pointer, bytes } => (FIRST_POINTER + pointer as u8, bytes as u32),
        Address::Scratch { slot } => (SCRATCH, (slot * VECTOR_BYTES) as u32),
    }
}

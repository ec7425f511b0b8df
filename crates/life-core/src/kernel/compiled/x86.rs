//! Routines as machine code for AVX2 and AVX-512, in the System V calling convention.

use iced_x86::Register::{R8, R9, R10, R11, RAX, RCX, RDI, RDX, RSI, YMM0, ZMM0};
use iced_x86::{Code, Encoder, IcedError, Instruction as Op, MemoryOperand};

use super::instruction::{Address, Instruction, Machine, Place, Register};
use super::routine::{POINTERS, Routine};
use crate::kernel::netlist::{AND, FanIn, Gate, ONLY_B, ONLY_C, OR, XOR};
use crate::model::InstructionSet;

/// The arguments.
const POINTER_LIST: iced_x86::Register = RDI;
const TURNS: iced_x86::Register = RSI;
const HAS_LAST: iced_x86::Register = RDX;
const SCRATCH: iced_x86::Register = RCX;
/// The list's own register is loaded last.
const POINTER_REGISTERS: [iced_x86::Register; POINTERS] = [RAX, R8, R9, R10, R11, POINTER_LIST];
/// The bytes of a conditional jump.
const JUMP: usize = 6;

type Bytes = Result<Vec<u8>, IcedError>;

pub(super) fn machine(instructions: InstructionSet) -> Option<Machine> {
    let (vector_bytes, registers, fan_in) = match instructions {
        InstructionSet::Avx2 => (32, 16, FanIn::Two),
        InstructionSet::Avx512 => (64, 32, FanIn::Three),
        _ => return None,
    };
    Some(Machine {
        vector_bytes,
        registers,
        fan_in,
        gates_read_memory: true,
    })
}

pub(super) fn encode(routine: &Routine, machine: Machine) -> Vec<u8> {
    function(routine, machine).expect("each instruction has the operands that it takes")
}

/// These processors notice new code by themselves.
pub(super) fn publish(_code: &[u8]) {}

fn function(routine: &Routine, machine: Machine) -> Bytes {
    let vectors =
        |code: &[Instruction]| bytes_of(code.iter().flat_map(|&op| Vectors(machine).ops_for(op)));
    let pointers = &POINTER_REGISTERS[..routine.pointers];
    let load = |(index, &pointer): (i64, _)| {
        let address = MemoryOperand::with_base_displ(POINTER_LIST, 8 * index);
        Op::with2(Code::Mov_r64_rm64, pointer, address)
    };
    let advance = |&pointer| Op::with2(Code::Add_rm64_imm32, pointer, routine.stride as i32);

    let mut turn = vectors(&routine.turn)?;
    turn.extend(bytes_of(pointers.iter().map(advance))?);
    turn.extend(bytes_of([Op::with1(Code::Dec_rm64, TURNS)])?);
    turn.extend(jump(Code::Jne_rel32_64, -((turn.len() + JUMP) as i64))?);
    let parts = [
        bytes_of((0..).zip(pointers).map(load))?,
        vectors(&routine.first)?,
        skipped_if_zero(TURNS, turn)?,
        skipped_if_zero(HAS_LAST, vectors(&routine.last)?)?,
        bytes_of([Ok(Op::with(Code::Retnq))])?,
    ];
    Ok(parts.concat())
}

fn skipped_if_zero(register: iced_x86::Register, code: Vec<u8>) -> Bytes {
    let test = bytes_of([Op::with2(Code::Test_rm64_r64, register, register)])?;
    Ok([test, jump(Code::Je_rel32_64, code.len() as i64)?, code].concat())
}

/// `distance` is counted from the end of the jump.
fn jump(condition: Code, distance: i64) -> Bytes {
    bytes_of([Op::with_branch(condition, (JUMP as i64 + distance) as u64)])
}

fn bytes_of(ops: impl IntoIterator<Item = Result<Op, IcedError>>) -> Bytes {
    let mut encoder = Encoder::new(64);
    for op in ops {
        encoder.encode(&op?, 0)?;
    }
    Ok(encoder.take_buffer())
}

/// The same operation for AVX2 and for AVX-512.
type Codes = [Code; 2];

const LOAD: Codes = [
    Code::VEX_Vmovdqu_ymm_ymmm256,
    Code::EVEX_Vmovdqu32_zmm_k1z_zmmm512,
];
const STORE: Codes = [
    Code::VEX_Vmovdqu_ymmm256_ymm,
    Code::EVEX_Vmovdqu32_zmmm512_k1z_zmm,
];
const DIFFER: Codes = [
    Code::VEX_Vpxor_ymm_ymm_ymmm256,
    Code::EVEX_Vpxord_zmm_k1z_zmm_zmmm512b32,
];
const ADD: Codes = [
    Code::VEX_Vpaddq_ymm_ymm_ymmm256,
    Code::EVEX_Vpaddq_zmm_k1z_zmm_zmmm512b64,
];
const SHIFT_DOWN: Codes = [
    Code::VEX_Vpsrlq_ymm_ymm_imm8,
    Code::EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8,
];

type Made = Result<Op, IcedError>;

/// Chooses the vector instructions.
#[derive(Clone, Copy)]
struct Vectors(Machine);

impl Vectors {
    fn ops_for(self, instruction: Instruction) -> Vec<Made> {
        vec![match instruction {
            Instruction::Load(target, address) => self.copy(target, Place::Memory(address)),
            Instruction::Move(target, source) => self.copy(target, Place::Register(source)),
            Instruction::Store(source, address) => {
                Op::with2(self.code(STORE), self.memory(address), self.vector(source))
            }
            Instruction::Zero(target) => {
                self.binary(self.code(DIFFER), target, target, Place::Register(target))
            }
            // More of a processor's units can add than can shift.
            Instruction::ShiftUp(target, source) => {
                self.binary(self.code(ADD), target, source, Place::Register(source))
            }
            Instruction::ShiftDown(target, source) => Op::with3(
                self.code(SHIFT_DOWN),
                self.vector(target),
                self.vector(source),
                1,
            ),
            Instruction::Gate(target, gate) if self.is_avx512() => {
                return self.ternary_gate(target, gate);
            }
            Instruction::Gate(target, gate) => self.binary_gate(target, gate),
        }]
    }

    fn binary_gate(self, target: Register, Gate { table, inputs }: Gate<Option<Place>>) -> Made {
        let code = match table {
            AND => Code::VEX_Vpand_ymm_ymm_ymmm256,
            OR => Code::VEX_Vpor_ymm_ymm_ymmm256,
            XOR => Code::VEX_Vpxor_ymm_ymm_ymmm256,
            // This inverts its first input.
            ONLY_B | ONLY_C => Code::VEX_Vpandn_ymm_ymm_ymmm256,
            _ => unreachable!("the gates have two inputs, and are 0 in empty space"),
        };
        match inputs {
            [None, Some(Place::Register(b)), Some(c)] if table != ONLY_B => {
                self.binary(code, target, b, c)
            }
            [None, Some(b), Some(Place::Register(c))] if table != ONLY_C => {
                self.binary(code, target, c, b)
            }
            _ => unreachable!("only the last operand is in memory"),
        }
    }

    fn ternary_gate(self, target: Register, gate: Gate<Option<Place>>) -> Vec<Made> {
        // The first operand is the target, and only the last may be in memory.
        let own = Place::Register(target);
        let mut order = gate.inputs;
        order.sort_by_key(|&input| match input {
            _ if input == Some(own) => 0,
            None => 1,
            Some(Place::Register(_)) => 2,
            Some(Place::Memory(_)) => 3,
        });
        let table = u32::from(gate.reordered(order.map(Some)));
        // An operand that the table ignores is still waited for. The target's old value could end a
        // long chain of other gates, so a real input stands in.
        let is_a_register = |input: &Place| matches!(input, Place::Register(_));
        let stand_in = order
            .into_iter()
            .flatten()
            .find(is_a_register)
            .unwrap_or(own);
        let [first, Place::Register(second), third] = order.map(|input| input.unwrap_or(stand_in))
        else {
            unreachable!("only one input is in memory");
        };
        let code = Code::EVEX_Vpternlogd_zmm_k1z_zmm_zmmm512b32_imm8;
        let (a, b) = (self.vector(target), self.vector(second));
        let gate = match third {
            Place::Register(c) => Op::with4(code, a, b, self.vector(c), table),
            Place::Memory(c) => Op::with4(code, a, b, self.memory(c), table),
        };
        let copy = (first != own).then(|| self.copy(target, first));
        copy.into_iter().chain([gate]).collect()
    }

    fn binary(self, code: Code, target: Register, first: Register, second: Place) -> Made {
        let (target, first) = (self.vector(target), self.vector(first));
        match second {
            Place::Register(second) => Op::with3(code, target, first, self.vector(second)),
            Place::Memory(second) => Op::with3(code, target, first, self.memory(second)),
        }
    }

    fn copy(self, target: Register, source: Place) -> Made {
        let (code, target) = (self.code(LOAD), self.vector(target));
        match source {
            Place::Register(source) => Op::with2(code, target, self.vector(source)),
            Place::Memory(source) => Op::with2(code, target, self.memory(source)),
        }
    }

    fn is_avx512(self) -> bool {
        self.0.fan_in == FanIn::Three
    }

    fn code(self, codes: Codes) -> Code {
        codes[usize::from(self.is_avx512())]
    }

    fn vector(self, register: Register) -> iced_x86::Register {
        let first = if self.is_avx512() { ZMM0 } else { YMM0 };
        first + u32::from(register)
    }

    fn memory(self, address: Address) -> MemoryOperand {
        let (base, bytes) = match address {
            Address::Stream { pointer, bytes } => (POINTER_REGISTERS[pointer], bytes),
            Address::Scratch { slot } => (SCRATCH, slot * self.0.vector_bytes),
        };
        MemoryOperand::with_base_displ(base, bytes as i64)
    }
}

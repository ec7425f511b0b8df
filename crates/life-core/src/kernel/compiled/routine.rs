//! The inner loops as functions, in instructions.

use super::instruction::{Address, Instruction, Machine, Place, Register};
use super::registers::{Room, allocate};
use super::schedule::{Store, schedule};
use crate::kernel::netlist::{Gate, Netlist, Node, OR, Signal};
use crate::kernel::pair::Pair;
use crate::kernel::{Block, Line};

/// The pointers that a routine is given. They all move on by its stride in each turn.
pub(super) const POINTERS: usize = 6;
/// The most vectors that a routine may keep in memory of its own.
pub(super) const SCRATCH_SLOTS: usize = 128;

/// Signals are carried in registers only if so many are left for gates to work in.
const WORKING_REGISTERS: usize = 10;

/// A function of its pointers, a number of turns, whether to run `last`, and scratch memory.
pub(super) struct Routine {
    pub first: Vec<Instruction>,
    pub turn: Vec<Instruction>,
    pub last: Vec<Instruction>,
    pub pointers: usize,
    pub stride: usize,
}

impl Routine {
    /// Its pointers are to one vector in the first block of three strips and of the output. A turn
    /// steps that vector of two blocks, and `last` of one. `None` if scratch memory is too small.
    pub fn for_strips(pair: &Pair, machine: Machine) -> Option<Self> {
        const OUTPUT: usize = 3;
        let block = |pointer, index| {
            let bytes = index * size_of::<Block>();
            Place::Memory(Address::Stream { pointer, bytes })
        };
        let mut circuit = Wiring::new();
        let mut across = |index| [0, 1, 2].map(|strip| circuit.input(block(strip, index)));
        let (first_lines, next_lines) = ([0, 1].map(&mut across), [2, 3].map(&mut across));

        let counts = pair.carried_counts();
        let count = counts[0] + counts[1];
        let in_registers = if count + WORKING_REGISTERS <= machine.registers {
            count
        } else {
            0
        };
        let registers = machine.registers - in_registers;
        let homes =
            (registers..machine.registers).map(|number| Place::Register(number as Register));
        let slots = (0..).map(|slot| Place::Memory(Address::Scratch { slot }));
        let mut homes = homes.chain(slots);
        let homes: [Vec<Place>; 2] = counts.map(|count| homes.by_ref().take(count).collect());

        let mut inputs =
            |homes: &Vec<Place>| homes.iter().map(|&home| circuit.input(home)).collect();
        let carried = homes.each_ref().map(&mut inputs);
        let outputs = pair.continued(&mut circuit.netlist, &carried, next_lines);
        let [upper, lower] = [0, 1].map(|cell| vec![(outputs[cell], block(OUTPUT, 1 + cell))]);
        let mut carry = |lines| -> [Vec<Store>; 2] {
            let signals = pair.carried_from(&mut circuit.netlist, lines);
            [0, 1].map(|line| {
                signals[line]
                    .iter()
                    .copied()
                    .zip(homes[line].clone())
                    .collect()
            })
        };
        let (first, [third, fourth]) = (carry(first_lines), carry(next_lines));

        let room = Room {
            registers,
            first_slot: count - in_registers,
            gates_read_memory: machine.gates_read_memory,
        };
        let code = |stores: &[Vec<Store>]| circuit.code(stores, room);
        Some(Self {
            first: code(&first)?,
            last: code(std::slice::from_ref(&upper))?,
            // Each store overwrites only what those before it have finished with. The third line's
            // signals replace the first's, and the lower output may replace a cell of the third.
            turn: code(&[upper, third, lower, fourth])?,
            pointers: OUTPUT + 1,
            stride: 2 * size_of::<Block>(),
        })
    }

    /// Its pointers are to four runs of rows, each a row below the one before, and to two for the
    /// next generation of the middle ones. A turn reads a vector of each before it writes any.
    pub fn for_rows(pair: &Pair, machine: Machine) -> Option<Self> {
        let vector = |pointer| Place::Memory(Address::Stream { pointer, bytes: 0 });
        let mut circuit = Wiring::new();
        let lines: [Line<Signal>; 4] = [0, 1, 2, 3].map(|pointer| {
            let row = circuit.input(vector(pointer));
            circuit.netlist.line(row)
        });
        let outputs = pair.outputs(&mut circuit.netlist, lines);
        // An output that is just an input would be read only when it is stored, which is too late.
        let [upper, lower] = outputs.map(|output| match circuit.netlist.node(output) {
            Node::Input(_) => circuit
                .netlist
                .add(Node::Gate(Gate::of_two(OR, output, output))),
            _ => output,
        });
        let stores = vec![(upper, vector(4)), (lower, vector(5))];
        let room = Room {
            registers: machine.registers,
            first_slot: 0,
            gates_read_memory: machine.gates_read_memory,
        };
        Some(Self {
            first: Vec::new(),
            turn: circuit.code(&[stores], room)?,
            last: Vec::new(),
            pointers: POINTERS,
            stride: machine.vector_bytes,
        })
    }
}

/// A netlist, and where each of its inputs is found.
struct Wiring {
    netlist: Netlist,
    inputs: Vec<Place>,
}

impl Wiring {
    fn new() -> Self {
        Self {
            netlist: Netlist::new(),
            inputs: Vec::new(),
        }
    }

    fn input(&mut self, home: Place) -> Signal {
        self.inputs.push(home);
        self.netlist.add(Node::Input(self.inputs.len() - 1))
    }

    fn code(&self, stores: &[Vec<Store>], room: Room) -> Option<Vec<Instruction>> {
        let steps = schedule(&self.netlist, stores);
        let (code, slots) = allocate(&self.netlist, &self.inputs, &steps, room);
        (slots <= SCRATCH_SLOTS).then_some(code)
    }
}

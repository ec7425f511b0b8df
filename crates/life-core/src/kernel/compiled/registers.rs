//! Register allocation for straight-line code.
//!
//! When the registers run out, the signal whose next use is furthest off goes to memory (Belady's
//! rule). An x86 gate can read one input from there, which saves an instruction.

use super::instruction::{Address, Instruction, Place, Register};
use super::schedule::Step;
use crate::kernel::netlist::{Gate, Netlist, Node, ONLY_B, ONLY_C, Signal};

/// What the allocator may use.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The first so many. The places of inputs and outputs are not among them.
    pub registers: usize,
    pub first_slot: usize,
    pub gates_read_memory: bool,
}

/// The code for `steps`, and the end of the scratch slots that it uses.
pub(super) fn allocate(
    netlist: &Netlist,
    inputs: &[Place],
    steps: &[Step],
    room: Room,
) -> (Vec<Instruction>, usize) {
    let home_of = |(_, node)| match node {
        Node::Input(input) => Some(inputs[input]),
        _ => None,
    };
    let mut allocator = Allocator {
        code: Vec::new(),
        held: vec![None; room.registers],
        homes: netlist.nodes().map(home_of).collect(),
        uses: vec![Vec::new(); netlist.nodes().len()],
        slots: vec![None; room.first_slot],
        gates_read_memory: room.gates_read_memory,
    };
    for (time, &step) in steps.iter().enumerate().rev() {
        match step {
            Step::Compute(signal) => {
                let inputs = netlist.node(signal).inputs();
                inputs.for_each(|input| allocator.uses[input.index()].push(time));
            }
            Step::Store((signal, _)) => allocator.uses[signal.index()].push(time),
        }
    }
    for &step in steps {
        match step {
            Step::Compute(signal) => allocator.compute(signal, netlist.node(signal)),
            Step::Store((signal, home)) => allocator.store(signal, home),
        }
    }
    (allocator.code, allocator.slots.len())
}

struct Allocator {
    code: Vec<Instruction>,
    /// What each register holds.
    held: Vec<Option<Signal>>,
    /// By signal: where else it is, and the steps that have yet to read it, the next one last.
    homes: Vec<Option<Place>>,
    uses: Vec<Vec<usize>>,
    /// What was last put in each scratch slot. Those that are not ours have `None`.
    slots: Vec<Option<Signal>>,
    gates_read_memory: bool,
}

impl Allocator {
    fn compute(&mut self, signal: Signal, node: Node) {
        let in_memory = self.input_to_leave_in_memory(node);
        let fetched = node.inputs().filter(|&input| Some(input) != in_memory);
        let sources: Vec<_> = fetched.map(|input| (input, self.fetch(input))).collect();
        node.inputs().for_each(|input| self.note_use(input));

        // AVX-512's gate overwrites an input, so one that is finished with makes the best target.
        let is_free = |&register: &Register| self.held.get(usize::from(register)) == Some(&None);
        let finished = sources.iter().map(|&(_, register)| register).find(is_free);
        let target = finished.unwrap_or_else(|| self.free_register(in_memory));
        let place_of = |input: Signal| match sources.iter().find(|source| source.0 == input) {
            Some(&(_, register)) => Some(Place::Register(register)),
            None => self.homes[input.index()].filter(|_| in_memory == Some(input)),
        };
        let instruction = match node {
            Node::Zero => Instruction::Zero(target),
            Node::Gate(Gate { table, inputs }) => {
                let inputs = inputs.map(place_of);
                Instruction::Gate(target, Gate { table, inputs })
            }
            Node::Before(_) => Instruction::ShiftUp(target, sources[0].1),
            Node::After(_) => Instruction::ShiftDown(target, sources[0].1),
            Node::Input(_) => unreachable!("an input is not computed"),
        };
        self.code.push(instruction);
        self.held[usize::from(target)] = Some(signal);
    }

    /// One that is not worth a register: it is never read again, or later than all that have one.
    fn input_to_leave_in_memory(&self, node: Node) -> Option<Signal> {
        let inputs = match node {
            Node::Gate(Gate {
                inputs: [_, b, c], ..
            }) if !self.gates_read_memory || b == c => return None,
            // AND NOT cannot read the input that it inverts from memory.
            Node::Gate(Gate {
                table: ONLY_B,
                inputs,
            }) => vec![inputs[1]],
            Node::Gate(Gate {
                table: ONLY_C,
                inputs,
            }) => vec![inputs[2]],
            Node::Gate(_) => node.inputs().collect(),
            _ => return None,
        };
        let is_in_memory = |input: &Signal| {
            matches!(self.homes[input.index()], Some(Place::Memory(_)))
                && !self.held.contains(&Some(*input))
        };
        let use_after_this = |input: Signal| {
            *self.uses[input.index()]
                .iter()
                .nth_back(1)
                .unwrap_or(&usize::MAX)
        };
        let input = inputs
            .into_iter()
            .filter(is_in_memory)
            .max_by_key(|&input| use_after_this(input))?;
        let is_outranked = |register| self.next_use_of(register) <= use_after_this(input);
        (0..self.held.len()).all(is_outranked).then_some(input)
    }

    fn next_use_of(&self, register: usize) -> usize {
        let next_use = self.held[register].and_then(|signal| self.uses[signal.index()].last());
        *next_use.unwrap_or(&usize::MAX)
    }

    fn store(&mut self, signal: Signal, home: Place) {
        let source = self.fetch(signal);
        self.code.push(match home {
            Place::Register(target) => Instruction::Move(target, source),
            Place::Memory(address) => Instruction::Store(source, address),
        });
        self.note_use(signal);
    }

    /// A register that holds `signal`. No other input of the same step is put out for it, since the
    /// next use of those is the nearest.
    fn fetch(&mut self, signal: Signal) -> Register {
        if let Some(register) = self.held.iter().position(|&held| held == Some(signal)) {
            return register as Register;
        }
        match self.homes[signal.index()].expect("it has been computed") {
            Place::Register(register) => register,
            Place::Memory(address) => {
                let register = self.free_register(None);
                self.code.push(Instruction::Load(register, address));
                self.held[usize::from(register)] = Some(signal);
                register
            }
        }
    }

    fn note_use(&mut self, signal: Signal) {
        let uses = &mut self.uses[signal.index()];
        uses.pop();
        if uses.is_empty() {
            for held in &mut self.held {
                held.take_if(|held| *held == signal);
            }
        }
    }

    /// `in_use` keeps its scratch slot.
    fn free_register(&mut self, in_use: Option<Signal>) -> Register {
        let register = (0..self.held.len()).max_by_key(|&register| self.next_use_of(register));
        let register = register.expect("there are registers");
        if let Some(signal) = self.held[register].take()
            && self.homes[signal.index()].is_none()
        {
            let address = self.slot_for(signal, in_use);
            self.code
                .push(Instruction::Store(register as Register, address));
            self.homes[signal.index()] = Some(Place::Memory(address));
        }
        register as Register
    }

    fn slot_for(&mut self, signal: Signal, in_use: Option<Signal>) -> Address {
        let is_free = |slot: &Option<Signal>| {
            slot.is_some_and(|old| self.uses[old.index()].is_empty() && Some(old) != in_use)
        };
        let slot = self.slots.iter().position(is_free).unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[slot] = Some(signal);
        Address::Scratch { slot }
    }
}

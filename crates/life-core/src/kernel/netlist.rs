//! Logic gates and the wires between them, as data.

use hashbrown::HashMap;

use super::Logic;

/// The output of one node of a netlist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Signal(pub u16);

impl Signal {
    /// It is always 0, and fills the inputs that a gate does not use.
    pub const ZERO: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The most inputs of a gate that is one instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FanIn {
    Two,
    Three,
}

/// Its output for the inputs a, b and c is bit `4a + 2b + c` of `table`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gate<Input = Signal> {
    pub table: u8,
    pub inputs: [Input; 3],
}

/// The tables of the gates that pass on their first, second or third input. Logic on these gives
/// the table of any other gate.
pub(crate) const INPUTS: [u8; 3] = [A, B, C];
const A: u8 = 0xf0;
const B: u8 = 0xcc;
const C: u8 = 0xaa;

pub(crate) const AND: u8 = B & C;
pub(crate) const OR: u8 = B | C;
pub(crate) const XOR: u8 = B ^ C;
pub(crate) const ONLY_B: u8 = B & !C;
pub(crate) const ONLY_C: u8 = C & !B;
pub(crate) const PARITY: u8 = A ^ B ^ C;
pub(crate) const MAJORITY: u8 = A & B | A & C | B & C;

/// What a gate with this table gives, on words in which each bit is another case.
#[inline]
pub(crate) fn apply<W: Logic + Default>(table: u8, [a, b, c]: [W; 3]) -> W {
    match table {
        AND => return b & c,
        OR => return b | c,
        XOR => return b ^ c,
        ONLY_B => return b & !c,
        ONLY_C => return c & !b,
        _ => {}
    }
    let functions_of_c = [W::default(), !c, c, !W::default()];
    let given = |case: u8| functions_of_c[usize::from(table >> (2 * case) & 3)];
    let choose = |by: W, set: W, clear: W| clear ^ by & (set ^ clear);
    choose(
        a,
        choose(b, given(3), given(2)),
        choose(b, given(1), given(0)),
    )
}

impl Gate {
    pub fn of_two(table: u8, b: Signal, c: Signal) -> Self {
        let inputs = [Signal::ZERO, b, c];
        Self { table, inputs }
    }

    /// The gate that passes `input` on.
    pub fn wire(input: Signal) -> Self {
        Self::of_two(C, Signal::ZERO, input)
    }

    /// The signal that it does no more than pass on, if any. It must be in canonical form.
    pub fn as_wire(self) -> Option<Signal> {
        [0, C].contains(&self.table).then_some(self.inputs[2])
    }

    /// The one form of all gates that do the same to the same signals: the inputs that matter come
    /// last, once each and in order.
    pub fn canonical(self) -> Self {
        let table = self.table_for(self.inputs);
        let mut inputs = self.inputs;
        for (place, input) in inputs.iter_mut().enumerate() {
            let mut inverted = INPUTS;
            inverted[place] = !inverted[place];
            if apply(table, inverted) == table {
                *input = Signal::ZERO;
            }
        }
        inputs.sort_unstable();
        let table = self.table_for(inputs);
        Self { table, inputs }
    }

    fn table_for(self, inputs: [Signal; 3]) -> u8 {
        self.reordered(inputs.map(|input| (input != Signal::ZERO).then_some(input)))
    }
}

impl<Input: Copy + PartialEq> Gate<Input> {
    /// The table that does the same with the inputs in this order. One that is left out counts as 0.
    pub fn reordered(self, order: [Option<Input>; 3]) -> u8 {
        let table_of = |input| {
            let place = order.iter().position(|&other| other == Some(input));
            place.map_or(0, |place| INPUTS[place])
        };
        apply(self.table, self.inputs.map(table_of))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Zero,
    /// What its number means is up to the netlist's owner.
    Input(usize),
    Gate(Gate),
    /// A signal moved by one cell, so that each cell's place has the cell before it or after it.
    Before(Signal),
    After(Signal),
}

impl Node {
    /// The signals that it reads.
    pub fn inputs(self) -> impl Iterator<Item = Signal> {
        let inputs = match self {
            Self::Zero | Self::Input(_) => [Signal::ZERO; 3],
            Self::Gate(gate) => gate.inputs,
            Self::Before(input) | Self::After(input) => Gate::wire(input).inputs,
        };
        inputs.into_iter().filter(|&input| input != Signal::ZERO)
    }
}

/// Nodes, each of which reads only earlier ones. Equal nodes are stored once.
pub(crate) struct Netlist {
    nodes: Vec<Node>,
    signals: HashMap<Node, Signal>,
}

/// The signals of one netlist that stand for those of another.
pub(crate) type Copies = HashMap<Signal, Signal>;

impl Netlist {
    pub fn new() -> Self {
        let mut netlist = Self {
            nodes: Vec::new(),
            signals: HashMap::new(),
        };
        netlist.add(Node::Zero);
        netlist
    }

    pub fn node(&self, signal: Signal) -> Node {
        self.nodes[signal.index()]
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (Signal, Node)> {
        let numbered = self.nodes.iter().enumerate();
        numbered.map(|(index, &node)| (Signal(index as u16), node))
    }

    pub fn add(&mut self, node: Node) -> Signal {
        *self.signals.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Signal(self.nodes.len() as u16 - 1)
        })
    }

    pub fn gate(&mut self, gate: Gate) -> Signal {
        let gate = gate.canonical();
        gate.as_wire().unwrap_or_else(|| self.add(Node::Gate(gate)))
    }

    /// A row of cells between the two signals that have their neighbours.
    pub fn line(&mut self, row: Signal) -> [Signal; 3] {
        [self.add(Node::Before(row)), row, self.add(Node::After(row))]
    }

    /// Copies the gates behind a signal of another netlist, as far back as signals that have
    /// `copies` already. Every input must have one.
    pub fn copy(
        &mut self,
        node_of: &impl Fn(Signal) -> Node,
        signal: Signal,
        copies: &mut Copies,
    ) -> Signal {
        if signal == Signal::ZERO {
            return signal;
        }
        if let Some(&copy) = copies.get(&signal) {
            return copy;
        }
        let Node::Gate(Gate { table, inputs }) = node_of(signal) else {
            unreachable!("only gates lie between the inputs and the signal");
        };
        let inputs = inputs.map(|input| self.copy(node_of, input, copies));
        let copy = self.gate(Gate { table, inputs });
        copies.insert(signal, copy);
        copy
    }
}

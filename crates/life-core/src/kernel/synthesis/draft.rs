//! A netlist for one cell that is being worked on, and what it costs.
//!
//! Every signal has its truth table, and every signal is 0 in empty space. Of the gates with two
//! inputs that leaves AND, OR, XOR and AND NOT, which are just those that processors have.
//!
//! A draft starts with a *stock* of gates that are cheaper than others, because several cells can
//! share them. Only gates that the output depends on are paid for.

use crate::kernel::netlist::{AND, FanIn, Gate, MAJORITY, OR, PARITY, Signal, XOR, apply};
use crate::model::rule::TruthTable;

/// Costs are in halves of a gate, since the two cells of a pair can share one.
pub(super) const WHOLE_GATE: u32 = 2;
const SHARED_GATE: u32 = 1;

#[derive(Clone)]
pub(super) struct Node {
    pub gate: Gate,
    pub value: TruthTable,
    cost: u32,
    /// The node that is paid for in its place: a line's gate serves as that of all three lines.
    account: Signal,
    /// The inputs of gates in use that it feeds, and the nodes in use that it is the account of.
    readers: u32,
    debtors: u32,
}

#[derive(Clone)]
pub(super) struct Draft {
    pub fan_in: FanIn,
    nodes: Vec<Node>,
    /// The number of signals that are cells or stock. They come first, and never change.
    fixed: usize,
    /// The others, each after all that it reads.
    pub order: Vec<Signal>,
    /// Nodes that are in neither.
    spare: Vec<Signal>,
    pub output: Signal,
    pub cost: u32,
    /// The low and the high bit of the first line's sum, and three bits of that of the other two.
    pub first_sum: [Signal; 2],
    pub shared_sum: [Signal; 3],
}

impl std::ops::Index<Signal> for Draft {
    type Output = Node;

    fn index(&self, signal: Signal) -> &Node {
        &self.nodes[signal.index()]
    }
}

impl Draft {
    /// The nine cells, in reading order. The second and third line are those that a pair shares.
    pub const CELLS: [Signal; 9] = {
        let mut cells = [Signal::ZERO; 9];
        let mut cell = 0;
        while cell < 9 {
            cells[cell] = Signal(cell as u16 + 1);
            cell += 1;
        }
        cells
    };

    pub fn new(fan_in: FanIn) -> Self {
        let mut draft = Self {
            fan_in,
            nodes: Vec::new(),
            fixed: 0,
            order: Vec::new(),
            spare: Vec::new(),
            output: Signal::ZERO,
            cost: 0,
            first_sum: [Signal::ZERO; 2],
            shared_sum: [Signal::ZERO; 3],
        };
        let no_gate = Gate::wire(Signal::ZERO);
        draft.store(no_gate, TruthTable::NEVER, 0);
        for bit in (0..9).rev() {
            draft.store(no_gate, TruthTable::of_cell(bit), 0);
        }
        draft.add_stock();
        draft.fixed = draft.nodes.len();
        draft.order.clear();
        draft
    }

    fn add_stock(&mut self) {
        let lines = Self::CELLS.as_chunks::<3>().0;
        let mut sums = Vec::new();
        let mut features: Vec<Vec<Signal>> = Vec::new();
        for &[before, centre, after] in lines {
            let first = self.order.len();
            for table in [AND, OR, XOR] {
                self.add_two(table, before, after);
            }
            sums.push(self.add_three_bits([before, after, centre]));
            features.push([&[before, centre, after], &self.order[first..]].concat());
        }
        for line in &features[1..] {
            for (feature, &account) in line.iter().zip(&features[0]) {
                self.nodes[feature.index()].account = account;
            }
        }

        // These are the same when the two lines change places, as they do for the pair's other cell.
        let first_shared = self.nodes.len();
        for (&middle, &last) in features[1].iter().zip(&features[2]) {
            for table in [AND, OR, XOR] {
                self.add_two(table, middle, last);
            }
        }
        let carry = self.add_two(AND, sums[1][0], sums[2][0]);
        let [twos, fours] = self.add_three_bits([sums[1][1], sums[2][1], carry]);
        self.shared_sum = [self.add_two(XOR, sums[1][0], sums[2][0]), twos, fours];
        self.first_sum = sums[0];
        for node in &mut self.nodes[first_shared..] {
            node.cost = SHARED_GATE;
        }
    }

    /// A full adder. It gives the low and the high bit of the sum.
    pub fn add_three_bits(&mut self, inputs @ [a, b, c]: [Signal; 3]) -> [Signal; 2] {
        if self.fan_in == FanIn::Three {
            return [PARITY, MAJORITY].map(|table| self.add(Gate { table, inputs }));
        }
        let one = self.add_two(XOR, a, b);
        let both = self.add_two(AND, a, b);
        let one_and_last = self.add_two(AND, one, c);
        [
            self.add_two(XOR, one, c),
            self.add_two(OR, both, one_and_last),
        ]
    }

    pub fn add_two(&mut self, table: u8, b: Signal, c: Signal) -> Signal {
        self.add(Gate::of_two(table, b, c))
    }

    /// A signal with this gate's truth table. It is new only if there was none.
    pub fn add(&mut self, gate: Gate) -> Signal {
        let value = self.evaluate(gate);
        let known = self.signals().find(|&known| self[known].value == value);
        known.unwrap_or_else(|| self.add_new(gate))
    }

    pub fn add_new(&mut self, gate: Gate) -> Signal {
        let signal = self.store(gate, self.evaluate(gate), WHOLE_GATE);
        self.order.push(signal);
        signal
    }

    fn store(&mut self, gate: Gate, value: TruthTable, cost: u32) -> Signal {
        let signal = self.spare.pop().unwrap_or(Signal(self.nodes.len() as u16));
        let node = Node {
            gate,
            value,
            cost,
            account: signal,
            readers: 0,
            debtors: 0,
        };
        match self.nodes.get_mut(signal.index()) {
            Some(spare) => *spare = node,
            None => self.nodes.push(node),
        }
        self.fixed += usize::from(cost == 0);
        signal
    }

    pub fn evaluate(&self, gate: Gate) -> TruthTable {
        apply(gate.table, gate.inputs.map(|input| self[input].value))
    }

    pub fn signals(&self) -> impl Iterator<Item = Signal> {
        let fixed = (0..self.fixed as u16).map(Signal);
        fixed.chain(self.order.iter().copied())
    }

    /// One more than the highest index of any signal.
    pub fn capacity(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_in_use(&self, signal: Signal) -> bool {
        self[signal].readers > 0
    }

    /// Counts one more reader of `signal`, and pays for the gates that this brings into use.
    pub fn retain(&mut self, signal: Signal) {
        let node = &mut self.nodes[signal.index()];
        node.readers += 1;
        if node.readers == 1 && node.cost > 0 {
            let (inputs, account) = (node.gate.inputs, node.account);
            let account = &mut self.nodes[account.index()];
            account.debtors += 1;
            if account.debtors == 1 {
                self.cost += account.cost;
            }
            inputs.into_iter().for_each(|input| self.retain(input));
        }
    }

    /// The reverse of [`Self::retain`].
    pub fn release(&mut self, signal: Signal) {
        let node = &mut self.nodes[signal.index()];
        node.readers -= 1;
        if node.readers == 0 && node.cost > 0 {
            let (inputs, account) = (node.gate.inputs, node.account);
            let account = &mut self.nodes[account.index()];
            account.debtors -= 1;
            if account.debtors == 0 {
                self.cost -= account.cost;
            }
            inputs.into_iter().for_each(|input| self.release(input));
        }
    }

    /// What it would cost to bring these signals into use.
    pub fn price(&mut self, signals: &[Signal]) -> u32 {
        let before = self.cost;
        signals.iter().for_each(|&signal| self.retain(signal));
        let after = self.cost;
        signals.iter().for_each(|&signal| self.release(signal));
        after - before
    }

    /// Gives a signal another gate, and works its truth table out again. The counts of readers are
    /// left to the caller.
    pub fn set_gate(&mut self, signal: Signal, gate: Gate) {
        let value = self.evaluate(gate);
        let node = &mut self.nodes[signal.index()];
        (node.gate, node.value) = (gate, value);
    }

    /// Forgets the newest gates, which must not be in use, until `length` are in order.
    pub fn forget_after(&mut self, length: usize) {
        self.spare.extend(self.order.drain(length..));
    }

    /// Forgets the gates that are not in use, but for the stock.
    pub fn sweep(&mut self) {
        let is_unused = |signal: &mut Signal| self.nodes[signal.index()].readers == 0;
        self.spare.extend(self.order.extract_if(.., is_unused));
    }
}

//! A rule as a netlist for a pair of cells. Machine code and shaders are both made from this.

use super::Line;
use super::netlist::{Copies, Netlist, Node, Signal};

/// Gates from four lines of three cells to the next states of the two middle ones.
pub(crate) struct Pair {
    netlist: Netlist,
    lines: [Line<Signal>; 4],
    outputs: [Signal; 2],
    /// For each of the first two lines, the signals that depend on it alone and that other gates
    /// read. A loop that goes along the lines has worked them out a turn before.
    carried: [Vec<Signal>; 2],
}

impl Pair {
    pub fn new(gates: impl FnOnce(&mut Netlist, [Line<Signal>; 4]) -> [Signal; 2]) -> Self {
        let mut netlist = Netlist::new();
        let mut input = |line: usize, cell: usize| netlist.add(Node::Input(3 * line + cell));
        let lines = [0, 1, 2, 3].map(|line| [0, 1, 2].map(|cell| input(line, cell)));
        let outputs = gates(&mut netlist, lines);
        Self {
            carried: [0, 1].map(|line| leaving(&netlist, line, outputs)),
            netlist,
            lines,
            outputs,
        }
    }

    /// The gates for one cell, in a loop that carries what it can from turn to turn.
    #[cfg(feature = "gpu")]
    pub fn cost(&self) -> usize {
        let mut netlist = Netlist::new();
        let mut inputs = 0..;
        let mut input = || netlist.add(Node::Input(inputs.next().expect("they never end")));
        let carried = self
            .carried_counts()
            .map(|count| (0..count).map(|_| input()).collect());
        let lines = [(); 2].map(|()| [(); 3].map(|()| input()));
        self.continued(&mut netlist, &carried, lines);
        self.carried_from(&mut netlist, lines);
        let gates = netlist
            .nodes()
            .filter(|(_, node)| matches!(node, Node::Gate(_)));
        gates.count().div_ceil(2)
    }

    /// Adds the gates to `netlist`, and gives their outputs.
    pub fn outputs(&self, netlist: &mut Netlist, lines: [Line<Signal>; 4]) -> [Signal; 2] {
        let mut copies = zipped(self.lines.as_flattened(), lines.as_flattened());
        self.outputs
            .map(|output| self.copy(netlist, output, &mut copies))
    }

    pub fn carried_counts(&self) -> [usize; 2] {
        self.carried.each_ref().map(Vec::len)
    }

    /// What the next turn of a loop needs of each of these two lines.
    pub fn carried_from(
        &self,
        netlist: &mut Netlist,
        lines: [Line<Signal>; 2],
    ) -> [Vec<Signal>; 2] {
        let mut copies = zipped(self.lines[..2].as_flattened(), lines.as_flattened());
        let mut copy = |&signal| self.copy(netlist, signal, &mut copies);
        self.carried
            .each_ref()
            .map(|carried| carried.iter().map(&mut copy).collect())
    }

    /// The outputs, given what was carried from the first two lines, and the last two.
    pub fn continued(
        &self,
        netlist: &mut Netlist,
        carried: &[Vec<Signal>; 2],
        lines: [Line<Signal>; 2],
    ) -> [Signal; 2] {
        let mut copies = zipped(self.lines[2..].as_flattened(), lines.as_flattened());
        copies.extend(zipped(&self.carried.concat(), &carried.concat()));
        self.outputs
            .map(|output| self.copy(netlist, output, &mut copies))
    }

    fn copy(&self, netlist: &mut Netlist, signal: Signal, copies: &mut Copies) -> Signal {
        netlist.copy(&|signal| self.netlist.node(signal), signal, copies)
    }
}

fn zipped(originals: &[Signal], copies: &[Signal]) -> Copies {
    originals
        .iter()
        .copied()
        .zip(copies.iter().copied())
        .collect()
}

/// The signals that depend on one line alone, and that are outputs or feed gates with other inputs.
fn leaving(netlist: &Netlist, line: usize, outputs: [Signal; 2]) -> Vec<Signal> {
    let mut is_within: Vec<bool> = Vec::new();
    let mut read_outside = outputs.to_vec();
    for (_, node) in netlist.nodes() {
        let stays_within = match node {
            Node::Zero => false,
            Node::Input(cell) => cell / 3 == line,
            _ => node.inputs().all(|input| is_within[input.index()]),
        };
        is_within.push(stays_within);
        read_outside.extend(node.inputs().filter(|_| !stays_within));
    }
    read_outside.retain(|signal| is_within[signal.index()]);
    read_outside.sort_unstable();
    read_outside.dedup();
    read_outside
}

//! An order for the gates that keeps few signals waiting, since each of those takes a register.
//!
//! It is depth first, with the largest input first. But a gate that is the last to read some signal
//! costs no register, so it goes as soon as its inputs are there.

use std::cmp::Reverse;

use super::instruction::Place;
use crate::kernel::netlist::{Netlist, Node, Signal};

pub(super) type Store = (Signal, Place);

#[derive(Clone, Copy)]
pub(super) enum Step {
    Compute(Signal),
    Store(Store),
}

/// The steps for each group of `stores` in turn. All of a group is computed before any is stored.
pub(super) fn schedule(netlist: &Netlist, stores: &[Vec<Store>]) -> Vec<Step> {
    let count = netlist.nodes().len();
    let mut scheduler = Scheduler {
        netlist,
        readers: vec![Vec::new(); count],
        depths: vec![0; count],
        is_stored: vec![false; count],
        is_done: netlist
            .nodes()
            .map(|(_, node)| matches!(node, Node::Input(_)))
            .collect(),
        steps: Vec::new(),
    };
    for &(signal, _) in stores.iter().flatten() {
        scheduler.is_stored[signal.index()] = true;
        scheduler.survey(signal);
    }
    for group in stores {
        for &(signal, _) in group {
            scheduler.visit(signal);
        }
        scheduler
            .steps
            .extend(group.iter().copied().map(Step::Store));
    }
    scheduler.steps
}

/// The vectors are indexed by signal.
struct Scheduler<'a> {
    netlist: &'a Netlist,
    /// The gates that have yet to read it.
    readers: Vec<Vec<Signal>>,
    /// The nodes on the longest path to it, or 0 if it has not been surveyed.
    depths: Vec<usize>,
    is_stored: Vec<bool>,
    is_done: Vec<bool>,
    steps: Vec<Step>,
}

impl Scheduler<'_> {
    fn survey(&mut self, signal: Signal) -> usize {
        if self.depths[signal.index()] == 0 {
            let mut deepest = 0;
            for input in self.netlist.node(signal).inputs() {
                self.readers[input.index()].push(signal);
                deepest = deepest.max(self.survey(input));
            }
            self.depths[signal.index()] = deepest + 1;
        }
        self.depths[signal.index()]
    }

    fn visit(&mut self, signal: Signal) {
        if self.is_done[signal.index()] {
            return;
        }
        let mut inputs = Vec::from_iter(self.netlist.node(signal).inputs());
        inputs.sort_by_key(|input| Reverse(self.depths[input.index()]));
        for input in inputs {
            self.visit(input);
        }
        self.compute(signal);
    }

    fn compute(&mut self, signal: Signal) {
        if std::mem::replace(&mut self.is_done[signal.index()], true) {
            return;
        }
        self.steps.push(Step::Compute(signal));
        let inputs = || self.netlist.node(signal).inputs();
        for input in inputs() {
            self.readers[input.index()].retain(|&reader| reader != signal);
        }
        let nearby = inputs().chain([signal]);
        let candidates =
            Vec::from_iter(nearby.flat_map(|near| &self.readers[near.index()]).copied());
        for candidate in candidates {
            if self.is_free(candidate) {
                self.compute(candidate);
            }
        }
    }

    /// Whether a gate is ready, and would take the place of one of its inputs.
    fn is_free(&self, signal: Signal) -> bool {
        let inputs = || self.netlist.node(signal).inputs();
        let is_last_read = |input: Signal| {
            self.readers[input.index()].len() == 1
                && !self.is_stored[input.index()]
                && !matches!(self.netlist.node(input), Node::Input(_))
        };
        inputs().all(|input| self.is_done[input.index()]) && inputs().any(is_last_read)
    }
}

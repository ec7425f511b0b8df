//! From a list of transitions, of which the first that matches wins, to a [`Diagram`].
//!
//! Trying every neighbourhood could take 256^9 steps. But all that matters of the cells that have
//! been asked about is which transitions still match, so there is one node for each such list.

use hashbrown::HashMap;

use super::diagram::{Diagram, Nodes};
use super::expansion::{self, BYTES_FOR_A_TRANSITION, Expanded, Expansion};
use super::transitions::{Transitions, has};
use crate::model::{Meter, Stop};

/// The size of the job of building a diagram.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    /// With each rotation and each value of a bound variable counted.
    transitions: usize,
    /// In all the lists that are remembered.
    candidates: usize,
    /// The times that a candidate is tried.
    tries: usize,
    /// In the diagram.
    entries: usize,
}

impl Work {
    /// A table within this has the digest of its diagram, so it can never be changed.
    pub const FOR_A_DIGEST: Self = Self {
        transitions: 1 << 21,
        candidates: 1 << 24,
        tries: 1 << 29,
        entries: usize::MAX,
    };

    /// The most to spend while a table of this many lines is loaded. The tables that come
    /// with Golly take at most half of it.
    pub fn to_load(lines: usize) -> Self {
        let most = Self::FOR_A_DIGEST;
        let scaled = |least: usize, for_a_line: usize| {
            least.saturating_add(lines.saturating_mul(for_a_line))
        };
        Self {
            transitions: scaled(1 << 15, 16).min(most.transitions),
            candidates: scaled(1 << 20, 128).min(most.candidates),
            tries: scaled(1 << 23, 2048).min(most.tries),
            entries: scaled(1 << 20, 64),
        }
    }

    fn is_within(self, most: Self) -> bool {
        self.transitions <= most.transitions
            && self.candidates <= most.candidates
            && self.tries <= most.tries
            && self.entries <= most.entries
    }

    /// Lists leave room to grow, and each entry is also in the key that finds its node.
    fn bytes(self) -> usize {
        self.transitions * BYTES_FOR_A_TRANSITION + self.candidates * 8 + self.entries * 12
    }
}

/// A transition that may still match. The low [`INPUT_BITS`] say which of its inputs have been
/// matched, and the bits above them are its index.
type Candidate = u32;
const INPUT_BITS: u32 = 9;

/// Stands for the set that has only the transition's own next state. A real one for each state
/// would leave no two neighbours alike.
const ONLY_NEXT: u32 = u32::MAX;

struct Compiler<'a, 'b> {
    table: &'a Transitions,
    expansion: Expansion,
    /// For each state, the lowest that is in just the same sets.
    twins: Vec<u8>,
    /// For each transition, a bit for each input that any state matches.
    wildcards: Vec<u32>,
    nodes: Nodes,
    done: HashMap<(usize, Vec<Candidate>), u32>,
    work: Work,
    most: Work,
    meter: &'a mut Meter<'b>,
}

/// It fails with [`Stop::TooLarge`] once it has taken the `most` work.
pub(super) fn diagram(table: &Transitions, most: Work, meter: &mut Meter) -> Result<Diagram, Stop> {
    let work = Work {
        transitions: expansion::count(table),
        ..Work::default()
    };
    if !work.is_within(most) {
        return Err(Stop::TooLarge);
    }
    let mut expansion = Expansion::of(table, meter)?;
    add_defaults(&mut expansion, table.states);

    let states = || (0..table.states).map(|state| state as u8);
    let mut lowest_in = HashMap::<Vec<bool>, u8>::new();
    let twin = |state| {
        let memberships = expansion.sets.iter().map(|set| has(set, state));
        *lowest_in.entry(memberships.collect()).or_insert(state)
    };
    let twins = states().map(twin).collect();
    let is_whole: Vec<bool> = (expansion.sets.iter())
        .map(|set| states().all(|state| has(set, state)))
        .collect();
    let wildcards_of = |transition: &Expanded| {
        let inputs = transition.inputs[..table.inputs.len()].iter().zip(0..);
        inputs
            .map(|(&set, input)| u32::from(is_whole.get(set as usize) == Some(&true)) << input)
            .sum()
    };
    let all = (0..expansion.list.len() as u32).map(|index| index << INPUT_BITS);
    let mut compiler = Compiler {
        table,
        twins,
        wildcards: expansion.list.iter().map(wildcards_of).collect(),
        expansion,
        nodes: Nodes::new(table.states),
        done: HashMap::new(),
        work,
        most,
        meter,
    };
    let root = compiler.node(0, all.collect())?;
    Ok(compiler.nodes.finish(table.inputs, root))
}

/// A cell that nothing else matches stays as it is.
fn add_defaults(expansion: &mut Expansion, states: u16) {
    let any = expansion.index_of([u64::MAX; 4]);
    for state in 0..states {
        let mut inputs = [any; 9];
        inputs[0] = ONLY_NEXT;
        expansion.list.push(Expanded {
            inputs,
            next: state as u8,
        });
    }
}

impl Compiler<'_, '_> {
    /// The node that asks about input number `input`, when `candidates` match all before it.
    fn node(&mut self, input: usize, candidates: Vec<Candidate>) -> Result<u32, Stop> {
        if input == self.table.inputs.len() {
            return Ok(self.transition(candidates[0]).next.into());
        }
        let key = (input, candidates);
        if let Some(&start) = self.done.get(&key) {
            return Ok(start);
        }
        // The entry itself takes as much as sixteen candidates.
        self.work.candidates += key.1.len() + 16;
        let mut node: Vec<u32> = Vec::new();
        for state in (0..self.table.states).map(|state| state as u8) {
            let twin = self.twins[usize::from(state)];
            if input > 0 && twin != state {
                node.push(node[usize::from(twin)]);
                continue;
            }
            self.work.tries += key.1.len() + 16;
            if !self.work.is_within(self.most) {
                return Err(Stop::TooLarge);
            }
            self.meter.spend(key.1.len() + 16)?;
            self.meter.check_memory(self.work.bytes())?;
            let matching = self.matching(&key.1, input, state);
            node.push(self.node(input + 1, matching)?);
        }
        let start = self.nodes.add(input, node).map_err(|_| Stop::TooLarge)?;
        self.work.entries = self.work.entries.max(start as usize);
        self.done.insert(key, start);
        Ok(start)
    }

    /// What is left of `candidates` when input number `input` has `state`. None comes after one
    /// that is sure to match.
    fn matching(&self, candidates: &[Candidate], input: usize, state: u8) -> Vec<Candidate> {
        let count = self.table.inputs.len();
        let slots = if self.table.permutes && input > 0 {
            1..count
        } else {
            input..input + 1
        };
        let mut matching = Vec::new();
        for &candidate in candidates {
            let Expanded { inputs, next } = self.transition(candidate);
            let wildcards = self.wildcards[(candidate >> INPUT_BITS) as usize];
            let is_free = |slot: usize| candidate >> slot & 1 == 0;
            let fits = |&slot: &usize| match inputs[slot] {
                ONLY_NEXT => state == *next,
                set => has(&self.expansion.sets[set as usize], state),
            };
            // Of slots that are alike, the first that is free stands for all.
            let is_first = |&slot: &usize| {
                is_free(slot)
                    && !(slots.start..slot)
                        .any(|other| is_free(other) && inputs[other] == inputs[slot])
            };
            for slot in slots.clone().filter(fits).filter(is_first) {
                let advanced = candidate | 1 << slot;
                matching.push(advanced);
                if (advanced | wildcards).trailing_ones() as usize >= count {
                    return self.in_order(matching, Some(advanced));
                }
            }
        }
        self.in_order(matching, None)
    }

    /// Equal lists must look alike, whatever order the neighbours came in.
    fn in_order(&self, mut matching: Vec<Candidate>, sure: Option<Candidate>) -> Vec<Candidate> {
        if self.table.permutes {
            let rivals = sure.map(|sure| sure >> INPUT_BITS);
            matching.retain(|&other| Some(other) == sure || Some(other >> INPUT_BITS) != rivals);
            matching.sort_unstable();
            matching.dedup();
        }
        matching
    }

    fn transition(&self, candidate: Candidate) -> &Expanded {
        &self.expansion.list[(candidate >> INPUT_BITS) as usize]
    }
}

//! A rule for any states on the 3×3 neighbourhood, as a decision diagram.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Isometry;
use crate::model::{Error, Meter, Residue, Stop};

/// The most entries, which take four bytes each. Golly's largest rule has under a million.
pub(super) const MOST_ENTRIES: usize = 1 << 24;

/// The x and y of a cell, from the one that is being stepped.
pub(super) type Offset = [i8; 2];

/// A decision diagram. Each node asks about one cell, and has an entry for each state: the start of
/// the next node or, for the last cell, the next state.
#[derive(Clone, PartialEq)]
pub(super) struct Diagram {
    states: u16,
    /// The cells, in the order in which they are asked about.
    inputs: Vec<Offset>,
    entries: Arc<[u32]>,
    root: u32,
}

/// Collects nodes, and stores equal ones once.
pub(super) struct Nodes {
    states: u16,
    entries: Vec<u32>,
    starts: HashMap<(usize, Vec<u32>), u32>,
}

impl Nodes {
    pub fn new(states: u16) -> Self {
        Self {
            states,
            entries: Vec::new(),
            starts: HashMap::new(),
        }
    }

    /// Returns the start of the node that asks about input number `input`.
    pub fn add(&mut self, input: usize, node: Vec<u32>) -> Result<u32, Error> {
        if self.entries.len() >= MOST_ENTRIES {
            return Err(too_large());
        }
        let entry = self.starts.entry((input, node));
        Ok(*entry.or_insert_with_key(|(_, node)| {
            self.entries.extend(node);
            (self.entries.len() - node.len()) as u32
        }))
    }

    pub fn finish(self, inputs: &[Offset], root: u32) -> Diagram {
        Diagram {
            states: self.states,
            inputs: inputs.into(),
            entries: self.entries.into(),
            root,
        }
    }
}

pub(super) fn too_large() -> Error {
    Error::InvalidRule("its diagram would be past the limit of 2^24 entries".into())
}

impl Diagram {
    /// The nodes are as [`super::TransitionFunction::of_tree`] describes them.
    pub fn from_tree(
        states: u16,
        inputs: &[Offset],
        nodes: &[(usize, Vec<u32>)],
    ) -> Result<Self, Error> {
        let mut stored = Nodes::new(states);
        let mut starts = Vec::new();
        for (input, children) in nodes {
            let is_last = input + 1 == inputs.len();
            let entry = |&child: &u32| {
                if is_last {
                    child
                } else {
                    starts[child as usize]
                }
            };
            starts.push(stored.add(*input, children.iter().map(entry).collect())?);
        }
        Ok(stored.finish(inputs, starts[nodes.len() - 1]))
    }

    /// The diagram of a rule that tells few kinds of neighbour apart. `kind_of` gives the state
    /// that stands for each neighbour's. `next` gets the states of `inputs`, whose last is the
    /// centre.
    pub(super) fn from_fn(
        states: u16,
        inputs: &[Offset],
        kind_of: impl Fn(u8) -> u8,
        next: impl Fn(&[u8]) -> u8,
    ) -> Self {
        let kinds: Vec<u8> = (0..states).map(|state| kind_of(state as u8)).collect();
        let mut nodes = Nodes::new(states);
        let root = tabulate(&mut nodes, &mut Vec::new(), inputs.len(), &kinds, &next);
        nodes.finish(inputs, root)
    }

    /// How many states a cell can have.
    pub fn states(&self) -> u16 {
        self.states
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.inputs.contains(&[1, 1]) && !self.inputs.contains(&[1, -1])
    }

    pub(super) fn leaves_space_empty(&self) -> bool {
        let start = self.root;
        self.inputs
            .iter()
            .fold(start, |at, _| self.entries[at as usize])
            == 0
    }

    /// A hash of what the rule does when it is turned by `isometry`, whatever order it asks in: its
    /// mean outcome, if each state of each place has a random weight (Blum, Chandra and Wegman).
    pub(super) fn imprint(&self, isometry: Isometry, meter: &mut Meter) -> Result<Residue, Stop> {
        let states = usize::from(self.states);
        let mut chances = HashMap::<u32, Residue>::from([(self.root, Residue::ONE)]);
        for input in &self.inputs {
            let [x, y] = isometry.apply(input.map(i64::from));
            let mut generator = Xoshiro256PlusPlus::seed_from_u64((16 * y + x) as u64);
            let mut random =
                || u128::from(generator.next_u64()) << 64 | u128::from(generator.next_u64());
            let mut weights: Vec<Residue> = (1..states).map(|_| Residue::new(random())).collect();
            // They add up to 1, so that a place which never matters need not be asked about.
            weights.push(
                weights
                    .iter()
                    .fold(Residue::ONE, |rest, &weight| rest - weight),
            );
            for (node, chance) in std::mem::take(&mut chances) {
                meter.spend(states)?;
                for (&child, &weight) in self.entries[node as usize..].iter().zip(&weights) {
                    let sum = chances.entry(child).or_default();
                    *sum = *sum + chance * weight;
                }
            }
        }
        let outcomes = chances
            .into_iter()
            .map(|(state, chance)| chance * Residue::new(state.into()));
        Ok(outcomes.fold(Residue::default(), |sum, outcome| sum + outcome))
    }

    /// Gives `next` the next states of `cells[run]`, whose rows are `stride` apart.
    #[inline]
    pub(crate) fn step(&self, cells: &[u8], stride: usize, run: Range<usize>, next: &mut [u8]) {
        match self.inputs.len() {
            3 => self.step_with::<3>(cells, stride, run, next),
            5 => self.step_with::<5>(cells, stride, run, next),
            7 => self.step_with::<7>(cells, stride, run, next),
            _ => self.step_with::<9>(cells, stride, run, next),
        }
    }

    /// No branch depends on a cell, so the look-ups of many cells overlap.
    #[inline(always)]
    fn step_with<const INPUTS: usize>(
        &self,
        cells: &[u8],
        stride: usize,
        run: Range<usize>,
        next: &mut [u8],
    ) {
        let next = &mut next[..run.len()];
        let inputs: [&[u8]; INPUTS] = std::array::from_fn(|input| {
            let [dx, dy] = self.inputs[input].map(isize::from);
            &cells[run.start.wrapping_add_signed(dy * stride as isize + dx)..][..next.len()]
        });
        let entries = &self.entries[..];
        for (at, next) in next.iter_mut().enumerate() {
            let mut entry = self.root;
            for input in inputs {
                entry = entries[entry as usize + usize::from(input[at])];
            }
            *next = entry as u8;
        }
    }
}

/// The node that comes after `cells`.
fn tabulate(
    nodes: &mut Nodes,
    cells: &mut Vec<u8>,
    inputs: usize,
    kinds: &[u8],
    next: &impl Fn(&[u8]) -> u8,
) -> u32 {
    let input = cells.len();
    let mut node: Vec<u32> = Vec::new();
    for (state, &kind) in kinds.iter().enumerate() {
        cells.push(state as u8);
        node.push(if input + 1 == inputs {
            next(cells).into()
        } else if usize::from(kind) == state {
            tabulate(nodes, cells, inputs, kinds, next)
        } else {
            node[usize::from(kind)]
        });
        cells.pop();
    }
    nodes.add(input, node).expect("few kinds make few nodes")
}

//! Leaps in which opposite streams of gliders are stepped apart, after Adam P. Goucher's
//! StreamLife.
//!
//! Where two irregular streams pass each other, every offset between them makes new squares, so
//! nothing is ever found in the memo. Here a large square is a *pair* of layers whose union is its
//! cells: the gliders that go up, and the rest. If the layers [cannot meet](super::flow), each is
//! an ordinary square that HashLife steps alone, and has seen before. Any other pair is divided as
//! HashLife divides a square. At 256×256 it is united and stepped as usual, and the result is
//! sorted into layers again.
//!
//! The sorting is a guess, and no result rests on it, since any two layers with the right union
//! will do. The layers last for one leap, and only their union is ever the root.

mod glance;
mod probe;

use super::flow::{DIRECTIONS, Flow, UPWARD};
use super::leap::{Descent, Frame, Halt};
use super::memo::Pending;
use super::store::{Purpose, Task};
use crate::kernel::Kernel;
use crate::model::tree::{EMPTY, Id, LEAF_LEVEL, Leaf, Quad, Square, Tree, quad_at};
use glance::Glance;
pub(super) use probe::Probe;

/// Pairs of this level are united. In their 64 generations a glider goes half a leaf, so those of
/// each leaf of the result come from the middle of four leaves.
const UNITED_LEVEL: u8 = LEAF_LEVEL + 3;
/// A shorter leap would not repay the sorting of all the gliders at its start.
pub(super) const LEAST_EXPONENT: u8 = UNITED_LEVEL;
/// The pairs that are divided together.
const BATCH: usize = 32;

/// Two squares of one level: the rest, and the gliders that go up.
type Pair = [Id; 2];

struct Streams<'a, 'b> {
    descent: Descent<'a, 'b>,
    frames: &'b mut [Frame],
    kernel: &'a Kernel,
}

/// The middle of `square` after a leap of at least [`LEAST_EXPONENT`], under a rule that has a
/// kernel.
pub(super) fn middle_of<'b>(
    descent: Descent<'_, 'b>,
    frames: &'b mut [Frame],
    square: Square,
) -> Result<Id, Halt> {
    let kernel = descent.leap.leaves.kernel().expect("the leaves are bits");
    let mut streams = Streams {
        descent,
        frames,
        kernel,
    };
    let pair = streams.step(square.level, &[[square.id, EMPTY]])?;
    Ok(streams.unite(square.level - 1, &pair)?[0])
}

impl Streams<'_, '_> {
    /// The middle of each pair, after the leap or as much of it as its size allows.
    fn step(&mut self, level: u8, pairs: &[Pair]) -> Result<Vec<Pair>, Halt> {
        let exponent = self.descent.leap.stride.exponent.min(level - 2);
        // A memo holds squares of one level, so a result is a node whose first two quarters are its
        // layers.
        let packed = self.remembered(Task::StepPair, level, exponent, pairs, |this, pairs| {
            let middles = this.step_anew(level, pairs)?;
            let tree = this.tree_with_room(level, middles.len())?;
            Ok(middles
                .into_iter()
                .map(|[rest, up]| tree.node(level, [rest, up, EMPTY, EMPTY]))
                .collect())
        })?;
        let tree = &self.descent.leap.store.tree;
        let unpacked = packed.into_iter().map(|id| tree.children(level, id));
        Ok(unpacked.map(|[rest, up, ..]| [rest, up]).collect())
    }

    fn step_anew(&mut self, level: u8, pairs: &[Pair]) -> Result<Vec<Pair>, Halt> {
        let (mut apart, mut together, mut are_apart) = (Vec::new(), Vec::new(), Vec::new());
        for &pair @ [rest, up] in pairs {
            let of_the_rest = self.flow(level, rest)?;
            let passes = of_the_rest != Flow::NONE && self.flow(level, up)?.passes(of_the_rest);
            if passes { &mut apart } else { &mut together }.push(pair);
            are_apart.push(passes);
        }
        let apart = self.step_squares(level, apart.as_flattened())?;
        let together = match level {
            _ if together.is_empty() => Vec::new(),
            UNITED_LEVEL => self.step_united(&together)?,
            _ => self.divide(level, &together)?,
        };
        let mut results = [together.iter(), apart.as_chunks().0.iter()];
        let next = |is_apart: bool| {
            *results[usize::from(is_apart)]
                .next()
                .expect("each has a result")
        };
        Ok(are_apart.into_iter().map(next).collect())
    }

    /// Ordinary HashLife.
    fn step_squares(&mut self, level: u8, squares: &[Id]) -> Result<Vec<Id>, Halt> {
        let tree = &self.descent.leap.store.tree;
        let quads = Vec::from_iter(squares.iter().map(|&id| tree.children(level, id)));
        let mut middles = vec![EMPTY; quads.len()];
        let frames = &mut self.frames[..usize::from(level - LEAF_LEVEL)];
        self.descent.middles_of(frames, &quads, &mut middles)?;
        Ok(middles)
    }

    /// Nine overlapping pairs go half the way, and four made of their middles go the rest.
    fn divide(&mut self, level: u8, pairs: &[Pair]) -> Result<Vec<Pair>, Halt> {
        let part_level = level - 1;
        let tree = self.tree_with_room(part_level, 18 * pairs.len())?;
        let mut nines = Vec::new();
        for pair in pairs {
            let grids = pair.map(|id| tree.grandchildren(part_level, tree.children(level, id)));
            nines.extend(
                (0..9).map(|at| {
                    grids.map(|grid| tree.node(part_level, quad_at(&grid, at % 3, at / 3)))
                }),
            );
        }
        let middles = self.step(part_level, &nines)?;

        let tree = self.tree_with_room(part_level, 8 * pairs.len())?;
        let mut fours = Vec::new();
        for nine in middles.as_chunks::<9>().0 {
            let grids =
                [0, 1].map(|layer| bytemuck::cast::<_, [[Id; 3]; 3]>(nine.map(|pair| pair[layer])));
            fours.extend(
                (0..4).map(|at| {
                    grids.map(|grid| tree.node(part_level, quad_at(&grid, at % 2, at / 2)))
                }),
            );
        }
        let is_held_back = self.descent.leap.stride.exponent < level - 2;
        let quarters = if is_held_back {
            // The nine have gone the whole way.
            let tree = self.tree_with_room(part_level - 1, 2 * fours.len())?;
            let mut middle = |id| {
                let grid = tree.grandchildren(part_level - 1, tree.children(part_level, id));
                tree.node(part_level - 1, quad_at(&grid, 1, 1))
            };
            fours
                .into_iter()
                .map(|pair| pair.map(&mut middle))
                .collect()
        } else {
            self.step(part_level, &fours)?
        };
        self.descent.spend(pairs.len(), is_held_back)?;
        let tree = self.tree_with_room(part_level, 2 * pairs.len())?;
        let joined = |four: &[Pair; 4]| {
            [0, 1].map(|layer| tree.node(part_level, four.map(|pair| pair[layer])))
        };
        Ok(quarters.as_chunks().0.iter().map(joined).collect())
    }

    fn step_united(&mut self, pairs: &[Pair]) -> Result<Vec<Pair>, Halt> {
        let squares = self.unite(UNITED_LEVEL, pairs)?;
        let middles = self.step_squares(UNITED_LEVEL, &squares)?;
        self.descent.spend(16 * pairs.len(), false)?;
        self.tree_with_room(LEAF_LEVEL, 32 * pairs.len())?;
        self.tree_with_room(LEAF_LEVEL + 1, 8 * pairs.len())?;
        let sorted = squares
            .into_iter()
            .zip(middles)
            .map(|(square, middle)| self.sorted(square, middle));
        Ok(sorted.collect())
    }

    /// The layers of `middle`, which is what `square` has become.
    fn sorted(&mut self, square: Id, middle: Id) -> Pair {
        let parity = self.descent.leap.stride.parity;
        let tree = &mut self.descent.leap.store.tree;
        let leaves_of = |id| tree.grandchildren(LEAF_LEVEL + 1, tree.children(LEAF_LEVEL + 2, id));
        let quarters = tree.children(UNITED_LEVEL, square).map(leaves_of);
        let before: [[Id; 8]; 8] = std::array::from_fn(|y| {
            std::array::from_fn(|x| quarters[y / 4 * 2 + x / 4][y % 4][x % 4])
        });
        let mut layers = [leaves_of(middle), [[EMPTY; 4]; 4]];
        for (x, y) in (0..16).map(|at| (at % 4, at / 4)) {
            if layers[0][y][x] == EMPTY {
                continue;
            }
            let cells = *tree.rows(layers[0][y][x]);
            let mut up: Leaf = [0; 32];
            for (direction, [dx, _]) in DIRECTIONS[..UPWARD].iter().enumerate() {
                let origin = quad_at(&before, x + 2 - usize::from(*dx > 0), y + 2);
                let movers = Glance::at(tree, origin, self.kernel, parity).movers(direction);
                up = std::array::from_fn(|row| up[row] | movers[row] & cells[row]);
            }
            if up != [0; 32] {
                layers[0][y][x] = tree.leaf(&std::array::from_fn(|row| cells[row] & !up[row]));
                layers[1][y][x] = tree.leaf(&up);
            }
        }
        if layers[1] == [[EMPTY; 4]; 4] {
            return [middle, EMPTY];
        }
        layers.map(|leaves| {
            let quarters = std::array::from_fn(|at| {
                tree.node(LEAF_LEVEL + 1, quad_at(&leaves, at % 2 * 2, at / 2 * 2))
            });
            tree.node(LEAF_LEVEL + 2, quarters)
        })
    }

    /// The union of each pair.
    fn unite(&mut self, level: u8, pairs: &[Pair]) -> Result<Vec<Id>, Halt> {
        if level > UNITED_LEVEL {
            return self.remembered(Task::Unite, level, 0, pairs, |this, pairs| {
                this.unite_anew(level, pairs)
            });
        }
        self.tree_with_room(LEAF_LEVEL, pairs.len() << (2 * (level - LEAF_LEVEL)))?;
        let tree = &mut self.descent.leap.store.tree;
        Ok(pairs
            .iter()
            .map(|&[rest, up]| tree.union(level, rest, up))
            .collect())
    }

    fn unite_anew(&mut self, level: u8, pairs: &[Pair]) -> Result<Vec<Id>, Halt> {
        let tree = &self.descent.leap.store.tree;
        let quarters = pairs.iter().flat_map(|pair| {
            let [rest, up] = pair.map(|id| tree.children(level, id));
            rest.into_iter().zip(up).map(Pair::from)
        });
        let quarters = self.unite(level - 1, &Vec::from_iter(quarters))?;
        self.descent.spend(pairs.len(), false)?;
        let tree = self.tree_with_room(level, pairs.len())?;
        Ok(quarters
            .as_chunks()
            .0
            .iter()
            .map(|&quad| tree.node(level, quad))
            .collect())
    }

    fn flow(&mut self, level: u8, id: Id) -> Result<Flow, Halt> {
        let quad = self.descent.leap.store.tree.children(level, id);
        self.flow_of(level, quad)
    }

    /// Anything but gliders ends the search at the first part that has it.
    fn flow_of(&mut self, level: u8, quad: Quad) -> Result<Flow, Halt> {
        let parity = self.descent.leap.stride.parity;
        let key = (level, parity as u8, quad);
        if quad == [EMPTY; 4] {
            return Ok(Flow::EMPTY);
        }
        if let Some(flow) = self.descent.leap.store.flows.get(&key) {
            return Ok(flow);
        }
        let tree = &self.descent.leap.store.tree;
        let mut flow = Flow::EMPTY;
        if level == LEAF_LEVEL + 1 {
            flow = Glance::at(tree, quad, self.kernel, parity).flow();
        } else {
            let grid = tree.grandchildren(level - 1, quad);
            for (x, y) in (0..9).map(|at| (at % 3, at / 3)) {
                let part = self.flow_of(level - 1, quad_at(&grid, x, y))?;
                flow = flow.with(part, [x, y].map(|steps| (steps as i128) << (level - 2)));
                if flow == Flow::NONE {
                    break;
                }
            }
        }
        // A square near a machine is seldom asked about twice, and its first part that has no flow
        // is known.
        if flow != Flow::NONE || level == LEAF_LEVEL + 1 {
            self.descent.leap.store.flows.insert(key, flow);
            self.descent.spend(1, false)?;
        }
        Ok(flow)
    }

    /// A square of `level` for each pair: from the memo for this task, or else from `work`.
    fn remembered(
        &mut self,
        task: Task,
        level: u8,
        exponent: u8,
        pairs: &[Pair],
        mut work: impl FnMut(&mut Self, &[Pair]) -> Result<Vec<Id>, Halt>,
    ) -> Result<Vec<Id>, Halt> {
        let leap = &mut self.descent.leap;
        let memo = leap.store.memo_for(Purpose {
            task,
            level: level + 1,
            exponent,
            parity: leap.stride.parity,
        });
        let keys = Vec::from_iter(pairs.iter().map(|&[rest, up]| [rest, up, EMPTY, EMPTY]));
        let (mut answers, mut pending) = (vec![EMPTY; keys.len()], Pending::default());
        self.descent
            .look_up(memo, &keys, &mut answers, &mut pending)?;
        let unknown = Vec::from_iter(pending.keys.iter().map(|&[rest, up, ..]| [rest, up]));
        let mut finished = 0;
        let outcome = unknown.chunks(BATCH).try_for_each(|batch| {
            pending.results[finished..][..batch.len()].copy_from_slice(&work(self, batch)?);
            finished += batch.len();
            Ok(())
        });
        let leap = &mut self.descent.leap;
        let now = leap.store.epoch();
        leap.store.memos[memo].store(leap.sharing, &mut answers, &pending, finished, now);
        outcome.map(|()| answers)
    }

    /// A large table must not grow in one piece, as adding a square to a full one would make it.
    fn tree_with_room(&mut self, level: u8, squares: usize) -> Result<&mut Tree, Halt> {
        self.descent.leap.make_room(level, squares)?;
        Ok(&mut self.descent.leap.store.tree)
    }
}

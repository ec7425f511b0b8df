//! The recursion that moves a square a power of two of generations on.
//!
//! It takes a batch of squares at a time. Nearly all of HashLife's time goes to waiting for memory,
//! and the squares of one level do not depend on each other, so their waits can overlap.
//!
//! For the same reason threads can share a wide batch. In each stage they either only read a table,
//! or each own a shard of it, so no table has a lock. Squares that are new to the tree are added by
//! one thread, in the batch's order. A narrow batch goes through the same stages on one thread.

use web_time::Instant;

use super::base::Middles;
use super::leaves::Leaves;
use super::memo::Pending;
use super::sharing::Sharing;
use super::store::{Purpose, Store, Task};
use crate::model::tree::{Content, EMPTY, Id, LEAF_LEVEL, Leaf, Quad, Square, Tree, quad_at};

const BASE_LEVEL: u8 = LEAF_LEVEL + 1;
/// The squares that a thread takes at a time. Their parts fit the first-level cache.
const SQUARES_IN_A_PART: usize = 64;
/// Fewer at the base level, where each takes long.
const LEAVES_IN_A_PART: usize = 16;
/// The squares that are worked out between two checks of the clock and the memory.
const SQUARES_BETWEEN_CHECKS: usize = 1024;

/// Why a leap was left unfinished. All that it did is remembered, so trying again goes on from
/// there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Halt {
    Deadline,
    Memory,
}

/// How many squares were worked out.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub all: u64,
    /// Those that could have gone further than the leap. A longer leap would do these less often.
    pub held_back: u64,
}

/// 2^`exponent` generations, from one whose number modulo 2 is `parity`. Like a level, the exponent
/// has the leaves' extra levels added.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub exponent: u8,
    pub parity: usize,
}

/// Working space. It is kept between leaps, since allocating it takes longer than a short leap.
#[derive(Default)]
pub(super) struct Scratch {
    /// From the base level up.
    frames: Vec<Frame>,
    leaves: Vec<Leaf>,
    nodes: Vec<Quad>,
}

/// One level's working space.
#[derive(Default)]
pub(super) struct Frame {
    memo: usize,
    pending: Pending,
    below: Questions,
}

/// What is asked of the level below, and the answers.
#[derive(Default)]
struct Questions {
    parts: Vec<Quad>,
    middles: Vec<Id>,
}

/// A way to find the middle of a square, with a frame for each of its levels.
pub(super) type Method =
    for<'a, 'b> fn(Descent<'a, 'b>, &'b mut [Frame], Square) -> Result<Id, Halt>;

/// The method that takes each square as it is.
pub(super) fn middle_of(
    mut descent: Descent,
    frames: &mut [Frame],
    square: Square,
) -> Result<Id, Halt> {
    let quad = descent.leap.store.tree.children(square.level, square.id);
    let mut middle = [EMPTY];
    descent.middles_of(frames, &[quad], &mut middle)?;
    Ok(middle[0])
}

pub(super) struct Leap<'a> {
    pub store: &'a mut Store,
    pub leaves: &'a Leaves,
    pub sharing: Sharing<'a>,
    /// The most squares that are worked out together. Each asks about nine.
    pub batch: usize,
    pub stride: Stride,
    pub method: Method,
    pub deadline: Instant,
    pub work: &'a mut Work,
}

impl Leap<'_> {
    /// The middle of `square`, after the leap.
    pub fn run(self, square: Square, scratch: &mut Scratch) -> Result<Square, Halt> {
        self.run_checking_after(SQUARES_BETWEEN_CHECKS, square, scratch)
    }

    /// Looks up what the leap has finished so far, which marks it as used, and does no new work.
    pub fn retrace(mut self, square: Square, scratch: &mut Scratch) {
        self.deadline = Instant::now();
        let _ = self.run_checking_after(0, square, scratch);
    }

    fn run_checking_after(
        self,
        until_check: usize,
        square: Square,
        scratch: &mut Scratch,
    ) -> Result<Square, Halt> {
        let Scratch {
            frames,
            leaves,
            nodes,
        } = scratch;
        let levels = usize::from(square.level - LEAF_LEVEL);
        frames.resize_with(levels.max(frames.len()), Frame::default);
        for (frame, level) in frames.iter_mut().zip(BASE_LEVEL..=square.level) {
            // A small square goes only as far as its size allows.
            let exponent = self.stride.exponent.min(level - 2);
            frame.memo = self.store.memo_for(Purpose {
                task: Task::Step,
                level,
                exponent,
                parity: self.stride.parity,
            });
        }
        let method = self.method;
        let descent = Descent {
            leap: self,
            until_check,
            leaves,
            nodes,
        };
        Ok(square.middle(method(descent, &mut frames[..levels], square)?))
    }

    /// Stores the square of `level` that `make` gives for each of `quads`.
    #[inline(always)]
    fn store_made<T: Content>(
        &mut self,
        level: u8,
        quads: &[Quad],
        made: &mut Vec<T>,
        ids: &mut [Id],
        make: impl Fn(&Tree, &[Quad], &mut [T]) + Sync,
    ) -> Result<(), Halt> {
        self.make_room(level, quads.len())?;
        let made = first_of(made, quads.len(), T::BLANK);
        let length = match level {
            LEAF_LEVEL => LEAVES_IN_A_PART,
            _ => SQUARES_IN_A_PART,
        };
        let parts = quads
            .chunks(length)
            .zip(made.chunks_mut(length))
            .zip(ids.chunks_mut(length));
        let tree = &mut self.store.tree;
        self.sharing.share(parts, |((quads, made), ids)| {
            make(tree, quads, made);
            T::find_all(tree, level, made, ids);
        });
        T::add_unknown(tree, level, made, ids);
        Ok(())
    }

    /// Lets the tree take so many more squares of `level`.
    #[inline(always)]
    pub fn make_room(&mut self, level: u8, squares: usize) -> Result<(), Halt> {
        if self.store.tree.begin_growth_if_full(level, squares) {
            self.finish_growing()?;
        }
        Ok(())
    }

    /// A small table grows in one piece, and so never holds up a leap that has no time at all.
    #[cold]
    fn finish_growing(&mut self) -> Result<(), Halt> {
        self.store.grow_a_piece(self.sharing);
        while self.store.grow_a_piece(self.sharing) {
            if Instant::now() >= self.deadline {
                return Err(Halt::Deadline);
            }
        }
        Ok(())
    }
}

/// A leap that is under way.
pub(super) struct Descent<'a, 'b> {
    pub leap: Leap<'a>,
    until_check: usize,
    leaves: &'b mut Vec<Leaf>,
    nodes: &'b mut Vec<Quad>,
}

impl Descent<'_, '_> {
    /// The middles of the squares with these quarters, whose level is that of the last of `frames`.
    pub fn middles_of(
        &mut self,
        frames: &mut [Frame],
        quads: &[Quad],
        middles: &mut [Id],
    ) -> Result<(), Halt> {
        let level = LEAF_LEVEL + frames.len() as u8;
        let (frame, frames) = frames
            .split_last_mut()
            .expect("the recursion ends at the base level");
        let pending = &mut frame.pending;
        self.look_up(frame.memo, quads, middles, pending)?;
        if pending.keys.is_empty() {
            return Ok(());
        }
        let mut finished = 0;
        let mut outcome = Ok(());
        // A batch of leaves asks about nothing more, so it can be as long as any.
        let length = match level {
            BASE_LEVEL => pending.keys.len(),
            _ => self.leap.batch,
        };
        let batches = pending.keys.chunks(length);
        for (quads, results) in batches.zip(pending.results.chunks_mut(length)) {
            outcome = match level {
                BASE_LEVEL => self.step_leaves(quads, results),
                _ => self.divide(frames, &mut frame.below, quads, results),
            };
            if outcome.is_err() {
                break;
            }
            finished += quads.len();
        }
        let now = self.leap.store.epoch();
        self.leap.store.memos[frame.memo].store(self.leap.sharing, middles, pending, finished, now);
        outcome
    }

    #[inline(always)]
    pub fn look_up(
        &mut self,
        memo: usize,
        quads: &[Quad],
        middles: &mut [Id],
        pending: &mut Pending,
    ) -> Result<(), Halt> {
        let leap = &mut self.leap;
        let table = &mut leap.store.memos[memo];
        if !table.has_room_for(quads.len()) {
            table.begin_growth(quads.len());
            leap.finish_growing()?;
        }
        let now = leap.store.epoch();
        leap.store.memos[memo].look_up(leap.sharing, quads, middles, pending, now);
        Ok(())
    }

    /// Nine overlapping squares of half the side go half the way, and four made of their middles go
    /// the rest.
    #[inline(always)]
    fn divide(
        &mut self,
        frames: &mut [Frame],
        below: &mut Questions,
        quads: &[Quad],
        results: &mut [Id],
    ) -> Result<(), Halt> {
        let part_level = LEAF_LEVEL + frames.len() as u8;
        let count = quads.len();
        let parts = first_of(&mut below.parts, 9 * count, [EMPTY; 4]);
        let middles = first_of(&mut below.middles, 9 * count, EMPTY);
        let nines = parts.as_chunks_mut::<9>().0.chunks_mut(SQUARES_IN_A_PART);
        let tree = &self.leap.store.tree;
        let shares = nines.zip(quads.chunks(SQUARES_IN_A_PART));
        self.leap.sharing.share(shares, |(nines, quads)| {
            tree.prefetch(part_level, quads.as_flattened());
            for (nine, &quad) in nines.iter_mut().zip(quads) {
                let grid = tree.grandchildren(part_level, quad);
                *nine = std::array::from_fn(|at| quad_at(&grid, at % 3, at / 3));
            }
        });
        self.middles_of(frames, parts, middles)?;

        let grids: &[[[Id; 3]; 3]] = bytemuck::cast_slice(middles);
        for (four, grid) in parts.as_chunks_mut::<4>().0.iter_mut().zip(grids) {
            *four = std::array::from_fn(|at| quad_at(grid, at % 2, at / 2));
        }
        let parts = &parts[..4 * count];
        let middles = &mut middles[..4 * count];
        let is_held_back = self.leap.stride.exponent < part_level - 1;
        if is_held_back {
            // The nine have gone the whole way.
            self.cut_out_middles(part_level - 1, parts, middles)?;
        } else {
            self.middles_of(frames, parts, middles)?;
        }
        self.spend(count, is_held_back)?;
        let quarters = middles.as_chunks().0;
        self.leap.store_made(
            part_level,
            quarters,
            self.nodes,
            results,
            |_, quads, nodes| {
                nodes.copy_from_slice(quads);
            },
        )
    }

    /// The squares of `level` where each of `quads` meets, with no time passed.
    #[inline(never)]
    fn cut_out_middles(&mut self, level: u8, quads: &[Quad], ids: &mut [Id]) -> Result<(), Halt> {
        if level == LEAF_LEVEL {
            let kind = self.leap.leaves;
            return self
                .leap
                .store_made(level, quads, self.leaves, ids, |tree, quads, leaves| {
                    tree.prefetch(level, quads.as_flattened());
                    for (leaf, &quad) in leaves.iter_mut().zip(quads) {
                        *leaf = kind.middle(tree, quad);
                    }
                });
        }
        self.leap
            .store_made(level, quads, self.nodes, ids, |tree, quads, nodes| {
                tree.prefetch(level, quads.as_flattened());
                for (node, &quad) in nodes.iter_mut().zip(quads) {
                    *node = quad_at(&tree.grandchildren(level, quad), 1, 1);
                }
            })
    }

    #[inline(never)]
    fn step_leaves(&mut self, quads: &[Quad], results: &mut [Id]) -> Result<(), Halt> {
        let Stride { exponent, parity } = self.leap.stride;
        self.spend(quads.len(), exponent < BASE_LEVEL - 2)?;
        let kind = self.leap.leaves;
        let generations = 1 << (exponent.min(BASE_LEVEL - 2) - kind.extra_levels());
        self.leap.store_made(
            LEAF_LEVEL,
            quads,
            self.leaves,
            results,
            |tree, quads, middles| {
                tree.prefetch(LEAF_LEVEL, quads.as_flattened());
                kind.step(Middles {
                    tree,
                    quads,
                    middles,
                    generations,
                    parity,
                });
            },
        )
    }

    /// The check comes before the batch after the one that made it due, so that a leap always gets
    /// somewhere.
    #[inline]
    pub fn spend(&mut self, squares: usize, is_held_back: bool) -> Result<(), Halt> {
        if self.until_check == 0 {
            self.check_limits()?;
        }
        self.until_check = self.until_check.saturating_sub(squares);
        self.leap.work.all += squares as u64;
        self.leap.work.held_back += if is_held_back { squares as u64 } else { 0 };
        Ok(())
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Halt> {
        self.until_check = SQUARES_BETWEEN_CHECKS;
        if Instant::now() >= self.leap.deadline {
            return Err(Halt::Deadline);
        }
        let store = &mut self.leap.store;
        store.begin_epoch_if_due();
        if !store.has_room_for(SQUARES_BETWEEN_CHECKS + 9 * self.leap.batch) {
            return Err(Halt::Memory);
        }
        Ok(())
    }
}

/// The first `length` of `items`, which grows if need be.
#[inline(always)]
fn first_of<T: Copy>(items: &mut Vec<T>, length: usize, blank: T) -> &mut [T] {
    if items.len() < length {
        items.resize(length, blank);
    }
    &mut items[..length]
}

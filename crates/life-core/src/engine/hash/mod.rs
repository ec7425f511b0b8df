//! Bill Gosper's HashLife, for regular patterns and huge numbers of generations.
//!
//! Nothing travels faster than a cell a generation. So a square with a side of 2^k settles what its
//! middle is up to 2^(k-2) generations later, wherever and whenever it occurs. That is worked out
//! once, from smaller squares ([`leap`]), and remembered ([`memo`]). Squares of 64×64 are stepped
//! by the kernel ([`base`]), since that takes about as long as one wait for memory. With more
//! states, squares of 8×8 are ([`leaves`]).
//!
//! A memo's key is a square's four quarters and not its own id. So the many overlapping squares
//! that are only asked about never enter the tree.
//!
//! The pattern moves in leaps of a power of two. A leap can be broken off at any time, to answer
//! the caller or to free memory ([`collection`]), and the root stays at the last whole generation
//! until it is finished. If the pattern is mostly streams of gliders that pass each other, a leap
//! steps those apart ([`streams`]).

mod base;
mod collection;
mod flow;
mod leap;
mod leaves;
mod memo;
mod sharing;
mod store;
mod streams;

use std::time::Duration;

use collection::{Collection, Keep};
use leap::{Halt, Leap, Scratch, Stride, Work};
use leaves::Leaves;
use memo::MOST_KEYS;
use sharing::SpinningPool;
use store::Store;
use streams::Probe;
use web_time::Instant;

use super::Stepper;
use crate::engine::Options;
use crate::kernel::Kernel;
use crate::model::tree::{LEAF_LEVEL, Square, Tree};
use crate::model::{Error, Pattern, Population, Rect, Universe};

/// A leap that is broken off for good is lost, so longer ones are taken only where they save work.
const LONG_LEAP: Duration = Duration::from_secs(1);
/// The exponent of the first leap.
pub(super) const FIRST_EXPONENT: u8 = 6;
/// The same for streams of gliders, which each leap must sort anew.
const FIRST_EXPONENT_FOR_STREAMS: u8 = 15;
/// A batch has this many squares for each thread, if the memory allows.
const SQUARES_FOR_A_THREAD: usize = 384;
const FEWEST_SQUARES_IN_A_BATCH: usize = 56;
/// Each square of a batch needs about 10 kB of working space, over all levels.
const MEMORY_FOR_A_SQUARE: u64 = 300_000;
/// Work that ends sooner than this is not worth waking threads for.
const TIME_ALONE: Duration = Duration::from_millis(2);
/// With more of the memory than this still in use after a collection, the next would come too soon.
const TOO_FULL: f64 = 0.75;
/// A leap that needs more collections than this keeps forgetting what it needs again, and might
/// never end.
const MOST_COLLECTIONS: u32 = 8;

/// What a leap has taken so far.
#[derive(Clone, Copy, Default)]
struct Effort {
    exponent: u8,
    time: Duration,
    work: Work,
    collections: u32,
    parts_streams: bool,
}

impl Effort {
    /// Whether the next leap should be longer: this one was cheap, or much of its work came of
    /// being short.
    fn was_too_short(&self) -> bool {
        self.collections <= 1
            && (self.time < LONG_LEAP / 2 || self.work.held_back > self.work.all / 8)
    }

    /// Whether to give up for a shorter leap, because that would cost little more.
    fn is_too_long(&self) -> bool {
        self.time > 2 * LONG_LEAP && self.work.held_back < self.work.all / 64
    }
}

pub(super) struct Hash {
    store: Store,
    scratch: Scratch,
    /// Centred on the origin, so that its squares always lie on the same lines.
    root: Square,
    generation: u128,
    rule_alternates: bool,
    /// The exponent of the longest leap to try.
    longest: u8,
    unfinished: Option<Effort>,
    /// The leap that has filled the memory, until a collection is begun.
    overflowed: Option<Effort>,
    /// The collection that is under way, and the leap that called for it.
    collection: Option<(Collection, Effort)>,
    memory: u64,
    probe: Probe,
    leaves: Leaves,
    spinning_pool: SpinningPool,
}

impl Hash {
    pub fn new(universe: &Universe, options: &Options) -> Result<Self, Error> {
        if !universe.topology.is_plane() {
            return Err(Error::UnsuitableEngine(
                "the hash engine needs the infinite plane",
            ));
        }
        let mut tree = Tree::default();
        let leaves = Leaves::new(universe, options)?;
        let root = leaves.load(&universe.pattern, &mut tree, options.memory)?;
        let mut hash = Self {
            store: Store::new(tree, options.memory),
            scratch: Scratch::default(),
            root,
            generation: universe.generation,
            rule_alternates: universe.rule.alternates(),
            longest: FIRST_EXPONENT,
            unfinished: None,
            overflowed: None,
            collection: None,
            memory: options.memory,
            probe: Probe::default(),
            leaves,
            spinning_pool: SpinningPool::new(options),
        };
        if hash.has_streams() {
            hash.longest = FIRST_EXPONENT_FOR_STREAMS;
        }
        Ok(hash)
    }

    fn parity(&self) -> usize {
        usize::from(self.rule_alternates && self.generation % 2 == 1)
    }

    fn has_streams(&mut self) -> bool {
        let (tree, parity) = (&self.store.tree, self.parity());
        let kernel = self.leaves.kernel();
        kernel.is_some_and(|kernel| self.probe.has_streams(tree, self.root, kernel, parity))
    }

    /// Short leaps come first. The long ones then start at multiples of their length before
    /// `target`, as their own parts do, and so find what those remembered.
    fn next_exponent(&self, target: u128) -> u8 {
        self.longest
            .min((target - self.generation).trailing_zeros() as u8)
    }

    /// The root, with so much room around it that no cell can leave its middle in a leap.
    fn surrounded(&mut self, exponent: u8) -> Square {
        let tree = &mut self.store.tree;
        let mut square = self.root;
        // It stays large enough to be read as a pattern.
        let least = (exponent + 1).max(LEAF_LEVEL + 1 + self.leaves.extra_levels());
        while square.level > least
            && let Some(middle) = tree.unpadded(square)
        {
            square = middle;
        }
        for _ in 0..(exponent + 3).saturating_sub(square.level).max(2) {
            square = tree.padded(square);
        }
        square
    }

    fn work(&mut self, target: u128, deadline: Instant, threads: usize) -> Result<(), Error> {
        while self.generation < target {
            if !self.do_a_chore(threads)? {
                self.leap(self.next_exponent(target), deadline, threads);
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    /// Does a piece of what must come before the next leap. Returns false if there was nothing.
    fn do_a_chore(&mut self, threads: usize) -> Result<bool, Error> {
        if let Some((collection, effort)) = &mut self.collection {
            if !collection.do_a_piece(&mut self.store, &mut self.root) {
                let (keep, effort) = (collection.keep, *effort);
                self.collection = None;
                self.judge_collection(keep, effort)?;
            }
            return Ok(true);
        }
        if self.store.grow_a_piece(self.spinning_pool.sharing(threads)) {
            return Ok(true);
        }
        let Some(effort) = self.overflowed.take() else {
            return Ok(false);
        };
        self.begin_collection(Keep::Recent, effort);
        Ok(true)
    }

    /// Works on one leap until it is done or `deadline` has passed.
    fn leap(&mut self, exponent: u8, deadline: Instant, threads: usize) {
        let started = Instant::now();
        let earlier = self
            .unfinished
            .take()
            .filter(|effort| effort.exponent == exponent);
        let mut effort = earlier.unwrap_or(Effort {
            exponent,
            ..Effort::default()
        });
        // A leap that has begun to part streams goes on so, since only that way finds its work again.
        effort.parts_streams =
            effort.parts_streams || exponent >= streams::LEAST_EXPONENT && self.has_streams();
        let stride = Stride {
            exponent: exponent + self.leaves.extra_levels(),
            parity: self.parity(),
        };
        let square = self.surrounded(stride.exponent);
        let squares_before = effort.work.all;
        let (leap, scratch) = self.prepare(stride, deadline, threads, &mut effort);
        let outcome = leap.run(square, scratch);
        self.probe.note_work(effort.work.all - squares_before);
        self.store.begin_epoch_if_due();
        let is_full = match outcome {
            Ok(_) => !self.store.has_room_for(0),
            Err(halt) => halt == Halt::Memory,
        };
        effort.time += started.elapsed();
        effort.collections += u32::from(is_full);

        match outcome {
            Ok(middle) => {
                self.root = middle;
                self.generation += 1 << exponent;
                self.longest += u8::from(exponent == self.longest && effort.was_too_short());
            }
            Err(_) if effort.is_too_long() => {
                self.shorten(exponent);
                // The memos have much of the shorter leap already, so it counts as under way. Otherwise
                // `auto` would see only the time that was spent.
                self.unfinished = Some(Effort {
                    exponent: self.longest,
                    ..Effort::default()
                });
            }
            Err(_) => self.unfinished = Some(effort),
        }
        if is_full {
            // What the unfinished leap has done so far is marked as the latest used, so that it is
            // kept.
            self.store.begin_epoch();
            if outcome == Err(Halt::Memory) && self.unfinished.is_some() {
                let (leap, scratch) = self.prepare(stride, deadline, threads, &mut effort);
                leap.retrace(square, scratch);
            }
            self.overflowed = Some(effort);
        }
    }

    fn prepare<'a>(
        &'a mut self,
        stride: Stride,
        deadline: Instant,
        threads: usize,
        effort: &'a mut Effort,
    ) -> (Leap<'a>, &'a mut Scratch) {
        let affordable = (self.memory / MEMORY_FOR_A_SQUARE).min(MOST_KEYS as u64 / 9) as usize;
        let batch = if threads == 1 {
            0
        } else {
            affordable.min(threads * SQUARES_FOR_A_THREAD)
        };
        let leap = Leap {
            store: &mut self.store,
            leaves: &self.leaves,
            sharing: self.spinning_pool.sharing(threads),
            batch: batch.max(FEWEST_SQUARES_IN_A_BATCH),
            stride,
            method: if effort.parts_streams {
                streams::middle_of
            } else {
                leap::middle_of
            },
            deadline,
            work: &mut effort.work,
        };
        (leap, &mut self.scratch)
    }

    fn shorten(&mut self, exponent: u8) {
        self.longest = exponent.saturating_sub(1);
        self.unfinished = None;
    }

    fn begin_collection(&mut self, keep: Keep, effort: Effort) {
        let collection = Collection::new(keep, &mut self.store, self.root);
        self.collection = Some((collection, effort));
    }

    /// Begins a harsher collection if the last has not freed enough, and fails if there is none.
    fn judge_collection(&mut self, keep: Keep, effort: Effort) -> Result<(), Error> {
        let is_enough = self.store.fullness() < TOO_FULL;
        if keep == Keep::Recent && !is_enough {
            self.begin_collection(Keep::LastEpoch, effort);
            return Ok(());
        }
        if keep != Keep::OnlyRoot && is_enough && effort.collections <= MOST_COLLECTIONS {
            return Ok(());
        }
        // The leap itself does not fit. A shorter one may.
        self.shorten(effort.exponent);
        if keep != Keep::OnlyRoot && !is_enough {
            self.begin_collection(Keep::OnlyRoot, effort);
        } else if effort.exponent == 0 || !is_enough {
            return Err(Error::MemoryLimit {
                what: "this pattern, as a quadtree,",
                limit: self.memory,
            });
        }
        Ok(())
    }
}

impl Stepper for Hash {
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        let reach = (self.root.side() / 8) as u128 >> self.leaves.extra_levels();
        self.leaves
            .check_reach(reach + (target - self.generation))?;
        let threads = self.spinning_pool.thread_pool.count_for(usize::MAX);
        if threads == 1 {
            return self.work(target, deadline, 1);
        }
        if self.unfinished.is_none() {
            self.work(target, deadline.min(Instant::now() + TIME_ALONE), 1)?;
            if self.generation == target || Instant::now() >= deadline {
                return Ok(());
            }
        }
        self.spinning_pool
            .assemble()?
            .install(|| self.work(target, deadline, threads))
    }

    fn kernel(&self) -> Option<&Kernel> {
        self.leaves.kernel()
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn population(&self) -> Population {
        self.leaves.population(&self.store.tree, self.root)
    }

    fn bounds(&self) -> Option<Rect> {
        self.leaves.bounds(&self.store.tree, self.root)
    }

    fn pattern(&self) -> Pattern {
        self.leaves.pattern(&self.store.tree, self.root)
    }

    fn threads_used(&self) -> usize {
        self.spinning_pool.thread_pool.threads_used()
    }

    fn generations_under_way(&self) -> u128 {
        self.unfinished.map_or(0, |effort| 1 << effort.exponent)
    }
}

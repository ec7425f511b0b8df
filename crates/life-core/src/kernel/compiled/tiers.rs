//! When to compile a rule, and how hard to try.
//!
//! Compiling takes longer than most runs, so a rule starts on the fallback. Each time that it has
//! done enough work to repay the next tier, it is compiled again with more effort. The work is
//! counted over all engines that run the rule, since a soup search starts thousands of short ones.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::Compiled;
use crate::model::InstructionSet;
use crate::model::rule::TruthTable;

struct Tier {
    /// The instructions that must have been run on a block. With AVX2, six million take a millisecond.
    work: u64,
    drafts: usize,
}

const TIERS: [Tier; 3] = [
    Tier {
        work: 1 << 24,
        drafts: 2,
    },
    Tier {
        work: 1 << 29,
        drafts: 8,
    },
    Tier {
        work: 1 << 33,
        drafts: 64,
    },
];

/// So many rules are remembered after their engines are gone. The latest is at the front.
const MOST_RULES: usize = 32;
static RULES: Mutex<VecDeque<Arc<Tiers>>> = Mutex::new(VecDeque::new());

pub(in crate::kernel) struct Tiers {
    tables: [TruthTable; 2],
    instructions: InstructionSet,
    fallback_cost: usize,
    work: AtomicU64,
    nanoseconds_compiling: AtomicU64,
    is_hopeless: AtomicBool,
    /// A tier is set only if it has fewer instructions than all before it. There is code for even
    /// generations, and for odd ones if they differ.
    compiled: [OnceLock<Vec<Compiled>>; TIERS.len()],
}

impl Tiers {
    /// `fallback_cost` is the number of instructions for a cell that compiled code must beat.
    pub fn of(
        tables: [TruthTable; 2],
        instructions: InstructionSet,
        fallback_cost: usize,
    ) -> Arc<Self> {
        let mut rules = RULES.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same =
            |known: &Arc<Self>| known.tables == tables && known.instructions == instructions;
        let known = rules
            .iter()
            .position(is_same)
            .and_then(|at| rules.remove(at));
        let tiers = known.unwrap_or_else(|| {
            Arc::new(Self {
                tables,
                instructions,
                fallback_cost,
                work: AtomicU64::new(0),
                nanoseconds_compiling: AtomicU64::new(0),
                is_hopeless: AtomicBool::new(false),
                compiled: Default::default(),
            })
        });
        rules.push_front(Arc::clone(&tiers));
        rules.truncate(MOST_RULES);
        tiers
    }

    /// The code to step so many more blocks with, for even and for odd generations.
    #[inline]
    pub fn best_for(&self, blocks: usize) -> Option<[&Compiled; 2]> {
        self.expect(blocks);
        self.best()
    }

    #[inline]
    fn best(&self) -> Option<[&Compiled; 2]> {
        let compiled = self.compiled.iter().rev().find_map(OnceLock::get)?;
        Some([compiled.first()?, compiled.last()?])
    }

    /// The instructions for a cell, in the best code or else in the fallback.
    pub fn cost(&self) -> usize {
        let mean = |[even, odd]: [&Compiled; 2]| (even.executable.cost + odd.executable.cost) / 2;
        self.best().map_or(self.fallback_cost, mean)
    }

    pub fn time_compiling(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds_compiling.load(Ordering::Relaxed))
    }

    /// Notes that so many blocks are about to be stepped. The thread whose work earns a tier
    /// compiles it, while the others go on with what there is.
    #[inline]
    fn expect(&self, blocks: usize) {
        let [.., last] = &TIERS;
        // After the last tier, threads only read the counter, and do not fight over its cache line.
        if self.work.load(Ordering::Relaxed) >= last.work {
            return;
        }
        let work = (blocks as u64).min(last.work) * self.cost().max(1) as u64;
        let before = self.work.fetch_add(work, Ordering::Relaxed);
        let is_earned = |tier: &Tier| before < tier.work && tier.work <= before + work;
        if let Some(tier) = TIERS.iter().rposition(is_earned) {
            let started = Instant::now();
            self.compile(tier);
            let nanoseconds = started.elapsed().as_nanos() as u64;
            self.nanoseconds_compiling
                .fetch_add(nanoseconds, Ordering::Relaxed);
        }
    }

    #[cold]
    fn compile(&self, tier: usize) {
        // The search cannot make up for much, so a table that looking up suits is soon left to that.
        if self.is_hopeless.load(Ordering::Relaxed) {
            return;
        }
        let [even, odd] = self.tables;
        let tables = &self.tables[..if even == odd { 1 } else { 2 }];
        let compile = |&table| Compiled::new(table, self.instructions, TIERS[tier].drafts);
        let Some(compiled) = tables.iter().map(compile).collect::<Option<Vec<_>>>() else {
            return;
        };
        let cost = compiled
            .iter()
            .map(|code| code.executable.cost)
            .sum::<usize>()
            / compiled.len();
        self.is_hopeless
            .store(4 * cost > 5 * self.fallback_cost, Ordering::Relaxed);
        if cost < self.cost() {
            self.compiled[tier].get_or_init(|| compiled);
        }
    }
}

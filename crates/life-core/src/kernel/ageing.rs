//! The states of Generations and History, as a few more gates on a few more bit planes.
//!
//! Under both, a two-state rule says which cells live, and only live cells count as neighbours. So
//! the first plane has the live cells, and is stepped as under that rule. The others, the *marks*,
//! have the bits of a cell's state less one. What becomes of them depends on the cell alone.

use fearless_simd::{SimdBase, u32x16};

use super::{Backend, Logic, Strip};
use crate::model::rule::{Mechanism, WALL};
use crate::model::{Pattern, Rule, Universe};

/// The most planes of marks, which is enough for 256 states.
pub(crate) const MOST_MARKS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ageing {
    /// A cell that does not survive counts up to `last`, and is then dead. Under a two-state rule
    /// that is 0, and there are no marks.
    Decay { last: u8 },
    /// Without walls, which act on the cells beside them.
    History,
}

impl Ageing {
    pub fn decay(states: u16) -> Self {
        let last = (states - 2) as u8;
        Self::Decay { last }
    }

    /// `None` if the kernel cannot step this rule. `has_walls` is asked only under History.
    pub fn under(rule: &Rule, has_walls: impl FnOnce() -> bool) -> Option<Self> {
        match rule.mechanism() {
            Mechanism::Bits | Mechanism::Decay => Some(Self::decay(rule.states())),
            Mechanism::History if !has_walls() => Some(Self::History),
            _ => None,
        }
    }

    pub fn of(Universe { rule, pattern, .. }: &Universe) -> Option<Self> {
        Self::under(rule, || pattern.only_in(WALL).bounds().is_some())
    }

    #[inline(always)]
    pub fn marks(self) -> usize {
        match self {
            Self::Decay { last } => (u8::BITS - last.leading_zeros()) as usize,
            Self::History => 3,
        }
    }

    #[inline(always)]
    pub fn planes(self) -> usize {
        1 + self.marks()
    }

    /// A cell is not alive if it is in one of the first so many marks.
    #[inline(always)]
    pub fn marks_of_the_dead(self) -> usize {
        match self {
            Self::Decay { .. } => self.marks(),
            Self::History => 1,
        }
    }

    /// The planes of `pattern`, as two-state patterns. Empty ones at the end may be left out.
    pub fn split(self, pattern: &Pattern) -> Vec<Pattern> {
        let dead = pattern.planes().iter().take(self.marks_of_the_dead());
        let live = dead.fold(pattern.in_state(1), |live, dead| live.difference(dead));
        [&[live], pattern.planes()].concat()
    }

    /// The reverse of [`Self::split`].
    pub fn join(self, plane: impl FnMut(usize) -> Pattern) -> Pattern {
        let mut marks: Vec<_> = (0..self.planes()).map(plane).collect();
        let live = marks.remove(0);
        let dead = marks.iter().take(self.marks_of_the_dead());
        let cells = dead.fold(live, |cells, dead| cells.union(dead));
        let last_state = match self {
            Self::Decay { last } => last + 1,
            Self::History => WALL - 1,
        };
        cells.with_planes(marks, last_state)
    }

    /// Updates the marks, and gives the live cells. `lives` is what the two-state rule says.
    #[inline(always)]
    pub fn step<B: Logic>(self, was_alive: B, lives: B, marks: &mut [B]) -> B {
        let Self::Decay { last } = self else {
            // The states 1 to 5 are: alive, once alive, marked and alive, marked and dead, and
            // alive at the start, which dies into marked and dead.
            let [is_dead, is_marked, is_start] = [marks[0], marks[1], marks[2]];
            marks[0] = (is_dead | was_alive) & !lives;
            marks[1] = is_marked | is_start & !lives;
            marks[2] = is_start & lives;
            return lives;
        };
        // No count is above the last, so one that has all its bits is the last.
        let none = lives & !lives;
        let (mut is_dying, mut is_last) = (none, !none);
        for (bit, &count) in marks.iter().enumerate() {
            is_dying = is_dying | count;
            if last >> bit & 1 == 1 {
                is_last = is_last & count;
            }
        }
        let mut carry = is_dying | was_alive & !lives;
        for count in marks {
            (*count, carry) = ((*count ^ carry) & !is_last, carry & *count);
        }
        lives & !is_dying
    }

    /// Finishes the step of `length` blocks from `before` to `after`, where the first plane has
    /// been stepped by the two-state rule. In both, each plane is `stride` blocks after the last.
    #[inline(always)]
    pub fn finish<S: Backend>(
        self,
        simd: S,
        [before, after]: [Strip; 2],
        length: usize,
        stride: usize,
    ) {
        let strips = [before, after];
        match self.marks() {
            0 => {}
            // Marks stay in registers only if the compiler knows how many there are. On a row of a
            // few blocks, a call would take longer than the work.
            1 => self.finish_with(1, simd, strips, length, stride),
            2 => self.finish_with(2, simd, strips, length, stride),
            _ => self.finish_apart(simd, strips, length, stride),
        }
    }

    /// Behind a call, this is compiled once for each instruction set, and not for each job.
    #[inline(never)]
    fn finish_apart<S: Backend>(self, simd: S, strips: [Strip; 2], length: usize, stride: usize) {
        simd.vectorize(
            #[inline(always)]
            || match self.marks() {
                3 => self.finish_with(3, simd, strips, length, stride),
                marks => self.finish_with(marks, simd, strips, length, stride),
            },
        );
    }

    #[inline(always)]
    fn finish_with<S: Backend>(
        self,
        count: usize,
        simd: S,
        [before, after]: [Strip; 2],
        length: usize,
        stride: usize,
    ) {
        let mut marks = [u32x16::splat(simd, 0); MOST_MARKS];
        let marks = &mut marks[..count];
        for at in 0..length {
            for (plane, mark) in (1..).zip(&mut *marks) {
                *mark = u32x16::load_array(simd, before[plane * stride + at].get());
            }
            let was_alive = u32x16::load_array(simd, before[at].get());
            let lives = u32x16::load_array(simd, after[at].get());
            after[at].set(self.step(was_alive, lives, marks).to_array());
            for (plane, mark) in (1..).zip(&*marks) {
                after[plane * stride + at].set(mark.to_array());
            }
        }
    }
}

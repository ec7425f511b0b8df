//! Generated code in memory, and the only `unsafe` in the project: calling it.

use std::mem::MaybeUninit;

use memmap2::{Mmap, MmapMut};

use super::instruction::Machine;
use super::processor;
use super::routine::{POINTERS, Routine, SCRATCH_SLOTS};
use crate::kernel::pair::Pair;
use crate::kernel::{Block, LANES, Strip};

/// The list of pointers, the turns, whether to run the last part, and scratch memory.
#[cfg(target_arch = "x86_64")]
type Function = unsafe extern "sysv64" fn(&[*const u32; POINTERS], usize, usize, *mut Block);
#[cfg(not(target_arch = "x86_64"))]
type Function = unsafe extern "C" fn(&[*const u32; POINTERS], usize, usize, *mut Block);

/// The routines for one table.
pub(super) struct Executable {
    /// It begins with the routine for strips.
    code: Mmap,
    rows_offset: usize,
    /// The words in a vector.
    lanes: usize,
    /// The instructions for a cell, as the mean of both routines.
    pub cost: usize,
}

impl Executable {
    /// `machine` must be this processor. `None` if the system forbids executable memory, or the
    /// gates need too much scratch.
    pub fn new(pair: &Pair, machine: Machine) -> Option<Self> {
        let routines = [
            Routine::for_strips(pair, machine)?,
            Routine::for_rows(pair, machine)?,
        ];
        let [strips, rows] = routines
            .each_ref()
            .map(|routine| processor::encode(routine, machine));
        let rows_offset = strips.len().next_multiple_of(size_of::<Block>());
        let mut writable = MmapMut::map_anon(rows_offset + rows.len()).ok()?;
        writable[..strips.len()].copy_from_slice(&strips);
        writable[rows_offset..].copy_from_slice(&rows);
        // This also takes away the right to write, so the memory never has both.
        let code = writable.make_exec().ok()?;
        processor::publish(&code);
        Some(Self {
            code,
            rows_offset,
            cost: routines
                .iter()
                .map(|routine| routine.turn.len())
                .sum::<usize>()
                / 4,
            lanes: machine.vector_bytes / size_of::<u32>(),
        })
    }

    /// Runs [`Routine::for_strips`] on each vector of the blocks.
    #[inline(always)]
    pub fn step_strip(&self, [before, centre, after]: [Strip; 3], output: Strip) {
        let length = output.len();
        assert!(length >= 2 && before.len().min(centre.len()).min(after.len()) >= length);
        let inner = length - 2;
        let mut lane = 0;
        while lane < LANES {
            let strips = [before, centre, after, output, output, output];
            let pointers = strips.map(|strip| strip.as_ptr().cast::<u32>().wrapping_add(lane));
            // SAFETY: the routine reads the first two blocks, two more in each turn and one more in
            // its last part, which are `length` in all. It writes only between the first and last.
            #[expect(unsafe_code)]
            unsafe {
                self.call(0, &pointers, inner / 2, inner % 2)
            };
            lane += self.lanes;
        }
    }

    /// Runs [`Routine::for_rows`] on `words` of each strip, or up to a vector more, from the word
    /// that is given with it.
    #[inline(always)]
    pub fn step_rows(&self, runs: [(Strip, usize); POINTERS], words: usize) {
        let turns = (words + self.lanes - 1) >> self.lanes.trailing_zeros();
        let mut pointers = [std::ptr::null(); POINTERS];
        for (pointer, (strip, first)) in pointers.iter_mut().zip(runs) {
            assert!(first + turns * self.lanes <= strip.len() * LANES);
            *pointer = strip.as_ptr().cast::<u32>().wrapping_add(first);
        }
        // SAFETY: the routine touches one vector of each run in each turn.
        #[expect(unsafe_code)]
        unsafe {
            self.call(self.rows_offset, &pointers, turns, 0)
        };
    }

    /// # Safety
    ///
    /// A routine starts at `offset`, and all that it will touch through `pointers` is in cells.
    #[expect(unsafe_code)]
    #[inline(always)]
    unsafe fn call(
        &self,
        offset: usize,
        pointers: &[*const u32; POINTERS],
        turns: usize,
        last: usize,
    ) {
        let mut scratch = MaybeUninit::<[Block; SCRATCH_SLOTS]>::uninit();
        // SAFETY: the code was made for this processor and this signature, and lives as long as
        // `self`. It changes only registers that a callee may, and writes a slot before reading it.
        unsafe {
            let function: Function = std::mem::transmute(self.code.as_ptr().add(offset));
            function(pointers, turns, last, scratch.as_mut_ptr().cast());
        }
    }
}

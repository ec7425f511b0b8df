//! The states of a pattern's cells.
//!
//! The pattern's own tree has the cells whose state is not 0. Up to eight more two-state patterns,
//! its *planes*, have the bits of their states less one.

use std::sync::Arc;

use super::{AlignedPlanes, Pattern, Run};
use crate::model::{Error, Population};

pub(super) struct Planes {
    /// From the lowest bit. The last has cells.
    bits: Vec<Pattern>,
    /// No cell has a higher state, though none may have this.
    ceiling: u8,
}

impl Pattern {
    /// The same cells, all in `state`. State 0 leaves none.
    pub fn in_state(&self, state: u8) -> Self {
        let Some(bits) = state.checked_sub(1) else {
            return Self::default();
        };
        let live = self.clone().with_planes(Vec::new(), 1);
        let plane = |bit| {
            if bits >> bit & 1 == 1 {
                live.clone()
            } else {
                Self::default()
            }
        };
        let planes = (0..u8::BITS - bits.leading_zeros()).map(plane).collect();
        live.with_planes(planes, state)
    }

    /// The cells whose state is odd, which under a History or Super rule are the live ones. They
    /// keep their states.
    pub fn in_odd_states(&self) -> Self {
        match self.planes().first() {
            Some(even) => self.difference(even),
            None => self.clone(),
        }
    }

    /// The cells that are in `state`, which is not 0, as a two-state pattern.
    pub(crate) fn only_in(&self, state: u8) -> Self {
        let bits = state - 1;
        if u8::BITS - bits.leading_zeros() > self.planes().len() as u32 {
            return Self::default();
        }
        let planes = self.planes().iter().enumerate();
        planes.fold(self.in_state(1), |cells, (bit, plane)| {
            if bits >> bit & 1 == 1 {
                cells.intersection(plane)
            } else {
                cells.difference(plane)
            }
        })
    }

    /// The number of cells in each state from 1 on, up to the highest that any has.
    pub fn population_by_state(&self) -> Vec<Population> {
        match self.bounds {
            None => Vec::new(),
            Some(_) if self.planes.is_none() => vec![self.population()],
            Some(_) => AlignedPlanes::around(self).population_by_state(),
        }
    }

    /// Whether any cell has a state above 1.
    pub fn has_states(&self) -> bool {
        self.planes.is_some()
    }

    /// Calls `visit` on each run of live cells that share a state, with that state, in reading
    /// order, until it returns an error.
    ///
    /// The time depends on the number of runs, and not on their lengths.
    pub fn try_for_each_state_run<E>(
        &self,
        mut visit: impl FnMut(Run, u8) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.planes.is_none() {
            return self.try_for_each_run(|run| visit(run, 1));
        }
        AlignedPlanes::around(self).try_for_each_run(visit)
    }

    /// These live cells, with the bits of their states less one. No state may be above `ceiling`.
    pub fn with_planes(self, mut bits: Vec<Self>, ceiling: u8) -> Self {
        while bits.pop_if(|plane| plane.bounds.is_none()).is_some() {}
        let planes = (!bits.is_empty()).then(|| Arc::new(Planes { bits, ceiling }));
        Self { planes, ..self }
    }

    pub(crate) fn planes(&self) -> &[Self] {
        self.planes.as_ref().map_or(&[], |planes| &planes.bits)
    }

    fn ceiling(&self) -> u8 {
        self.planes.as_ref().map_or(1, |planes| planes.ceiling)
    }

    /// These live cells, with what `change` makes of each of `source`'s planes.
    pub(super) fn with_planes_of(self, source: &Self, change: impl Fn(&Self) -> Self) -> Self {
        self.with_planes(
            source.planes().iter().map(change).collect(),
            source.ceiling(),
        )
    }

    /// These live cells, with the states of `upper` where it has cells, and else those of `lower`.
    pub(super) fn with_planes_of_both(self, lower: &Self, upper: &Self) -> Self {
        let plane = |bit: usize| {
            let showing = lower.planes().get(bit).map(|plane| plane.difference(upper));
            let covering = upper.planes().get(bit).cloned();
            showing
                .unwrap_or_default()
                .union(&covering.unwrap_or_default())
        };
        let bits = 0..lower.planes().len().max(upper.planes().len());
        self.with_planes(
            bits.map(plane).collect(),
            lower.ceiling().max(upper.ceiling()),
        )
    }

    pub(crate) fn check_states(&self, last: u8) -> Result<(), Error> {
        if self.ceiling() <= last {
            return Ok(());
        }
        match self.population_by_state().len() as u8 {
            state if state > last => Err(Error::NoSuchState { state, last }),
            _ => Ok(()),
        }
    }
}

//! Many boards of one size, as arrays of states.

mod frames;
mod plan;
mod run;

use std::ops::ControlFlow;

use run::BoardsJob;

use crate::engine::Options;
use crate::model::{Error, MAX_GENERATION, Pattern, Rect, Rule, Topology, Universe};

/// Any number of boards under one rule and on one bounded grid, with a byte for each cell.
///
/// Hundreds of small boards are stepped at once, many times faster than one after another. Under a
/// rule with B0 the bytes are the true states, and not the differences from the background.
///
/// ```
/// use life_core::{Boards, Options, Rule, Topology};
///
/// let two_boards = [0, 0, 0, 1, 1, 1, 0, 0, 0, /**/ 1, 1, 0, 1, 0, 0, 0, 0, 0];
/// let boards = Boards::new(&two_boards, Rule::default(), Topology::grid(3, 3)?)?;
/// let mut next = [0; 18];
/// let _ = boards.evolve(&mut next, |_| 1, &Options::default(), |_| false)?;
/// assert_eq!(next, [0, 1, 0, 0, 1, 0, 0, 1, 0, /**/ 1, 1, 0, 1, 1, 0, 0, 0, 0]);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards<'a> {
    states: &'a [u8],
    /// The rule and the grid, with no cells.
    setting: Universe,
    area: Rect,
}

impl<'a> Boards<'a> {
    /// `states` has one board after another, each row by row.
    pub fn new(states: &'a [u8], rule: Rule, topology: Topology) -> Result<Self, Error> {
        let is_filled =
            |area: &Rect| (states.len() as u128).is_multiple_of(area.width() * area.height());
        let area = topology.area().filter(is_filled).ok_or_else(|| {
            Error::InvalidTopology("the states do not fill a whole number of such grids".into())
        })?;
        let state = states.iter().copied().max().unwrap_or(0);
        let last = (rule.states() - 1) as u8;
        if state > last {
            return Err(Error::NoSuchState { state, last });
        }
        let rule = rule.as_stepped_on(topology)?;
        Ok(Self {
            states,
            setting: Universe::new(Pattern::default(), rule, topology)?,
            area,
        })
    }

    /// Fills `frames` with copies of all the boards. Copy `n` is at `generation_of(n)`.
    ///
    /// `should_stop` is told about ten times a second what share of the work is done. If it says to
    /// stop, the frames are left unfinished, and this returns [`ControlFlow::Break`].
    ///
    /// # Panics
    ///
    /// Unless `frames` holds a whole number of copies, whose generations never fall.
    pub fn evolve(
        &self,
        frames: &mut [u8],
        generation_of: impl Fn(usize) -> u128 + Sync,
        options: &Options,
        mut should_stop: impl FnMut(f64) -> bool,
    ) -> Result<ControlFlow<()>, Error> {
        assert!(
            frames.len().is_multiple_of(self.states.len()),
            "the frames hold whole copies of the boards"
        );
        if frames.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        if generation_of(frames.len() / self.states.len() - 1) > MAX_GENERATION {
            return Err(Error::GenerationLimit);
        }
        BoardsJob::new(self, frames, &generation_of, options).finish(&mut should_stop)
    }

    fn size(&self) -> [usize; 2] {
        [self.area.width(), self.area.height()].map(|side| side as usize)
    }

    /// Those of one board.
    fn cells(&self) -> usize {
        self.size().into_iter().product()
    }
}

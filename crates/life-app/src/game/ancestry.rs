//! Putting a parent in the place of the board, or of the selected cells.

use life_core::Pattern;

use super::Game;
use super::parent::{ParentSearch, Parentage};
use super::task::{Handle, Task};
use crate::{Error, Result};

/// The longest side of a board whose parent is looked for.
const LONGEST_SIDE: u128 = 128;

/// A search that is under way. Any change of the board drops it.
pub(super) struct Pending {
    child: Pattern,
    _handle: Handle,
}

impl Game {
    /// Looks for cells that become the selected ones, or the whole board, in one step. They take
    /// the place of those as an edit, and a note tells how it went.
    pub fn find_parent(&mut self) -> Result<()> {
        let child = match self.selection() {
            Some(area) => self.cells().cropped(area),
            None => self.cells().clone(),
        };
        let bounds = child.bounds().ok_or(Error::NothingToTraceBack)?;
        if bounds.width().max(bounds.height()) > LONGEST_SIDE {
            return Err(Error::TooLargeForAParent(LONGEST_SIDE));
        }
        self.pause();
        self.cancel_stepping();
        // The parent will have the present generation's number.
        let next = self.universe().generation() + 1;
        let universe = self.universe().clone().with_generation(next)?;
        let search = ParentSearch::new(universe.with_true_pattern(child.clone())?);
        let (task, _handle) = Task::parent(search, &self.options);
        self.new_tasks.push_back(task);
        self.parent_search = Some(Pending { child, _handle });
        self.has_news = true;
        Ok(())
    }

    pub fn is_finding_parent(&self) -> bool {
        self.parent_search.is_some()
    }

    pub fn stop_finding_parent(&mut self) {
        self.parent_search = None;
    }

    pub(super) fn adopt_parent(&mut self, parentage: Parentage) {
        let Some(Pending { child, .. }) = self.parent_search.take() else {
            return;
        };
        let has_others = child != *self.cells();
        let adopted = parentage.and_then(|parent| {
            let edited = self.edit(|cells| cells.difference(&child).union(&parent));
            edited.map_err(|error| error.to_string())
        });
        self.note = Some(match adopted {
            Ok(()) if has_others => {
                "This is a parent. One step brings the selection back, unless other cells are too near.".into()
            }
            Ok(()) => "This is a parent. One step brings the pattern back.".into(),
            Err(cause) => cause,
        });
        self.has_news = true;
    }
}

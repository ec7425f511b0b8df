//! The past of a game. Life cannot run backward, so going back is running forward from something
//! earlier.

use std::collections::VecDeque;

use life_core::Universe;

const MOST_EDITS: usize = 1000;
const MOST_RECENT: usize = 200;
/// The most bytes of cells in each of the lists that a game keeps.
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub struct Timeline {
    start: Universe,
    /// Later generations as they were after an edit, which no stepping could make again.
    edits: VecDeque<Universe>,
    /// Generations that were shown. They only save time.
    recent: VecDeque<Universe>,
}

impl Timeline {
    pub fn new(start: Universe) -> Self {
        Self {
            start,
            edits: VecDeque::new(),
            recent: VecDeque::new(),
        }
    }

    /// The timeline that has come to `now` from the start and the edits in `past`.
    pub fn through(past: &[Universe], now: &Universe) -> Self {
        let mut past = past
            .iter()
            .filter(|known| known.generation() <= now.generation());
        let mut timeline = Self::new(past.next().unwrap_or(now).clone());
        past.for_each(|edit| timeline.edit(edit));
        timeline
    }

    /// The start, and then each generation that was edited.
    pub fn past(&self) -> impl Iterator<Item = &Universe> {
        std::iter::once(&self.start).chain(&self.edits)
    }

    pub fn has_edits_after(&self, generation: u128) -> bool {
        self.edits
            .back()
            .is_some_and(|edit| edit.generation() > generation)
    }

    pub fn start(&self) -> &Universe {
        &self.start
    }

    /// The generation from which stepping alone led to the present.
    pub fn last_edit(&self) -> &Universe {
        self.edits.back().unwrap_or(&self.start)
    }

    /// The same past, in less memory.
    pub fn without_cache(&self) -> Self {
        Self {
            start: self.start.clone(),
            edits: self.edits.clone(),
            recent: VecDeque::new(),
        }
    }

    /// The latest that is known at or before `generation`, or else the start.
    pub fn latest_by(&self, generation: u128) -> &Universe {
        let known = self
            .edits
            .iter()
            .chain(&self.recent)
            .filter(|known| known.generation() <= generation);
        known
            .max_by_key(|known| known.generation())
            .unwrap_or(&self.start)
    }

    /// Makes `universe` the present, and forgets what came after it.
    pub fn reach(&mut self, universe: &Universe) {
        self.edits
            .retain(|edit| edit.generation() <= universe.generation());
        replace_from(&mut self.recent, MOST_RECENT, universe);
    }

    /// Like [`Self::reach`], for cells that did not come of stepping.
    pub fn edit(&mut self, universe: &Universe) {
        // There is nothing to go back to on a board that has only ever been empty.
        let was_always_empty = self.edits.is_empty() && self.start.pattern().bounds().is_none();
        if was_always_empty || universe.generation() == self.start.generation() {
            *self = Self::new(universe.clone());
        } else {
            replace_from(&mut self.edits, MOST_EDITS, universe);
            replace_from(&mut self.recent, MOST_RECENT, universe);
        }
    }
}

fn replace_from(list: &mut VecDeque<Universe>, most: usize, universe: &Universe) {
    list.retain(|known| known.generation() < universe.generation());
    list.push_back(universe.clone());
    forget_oldest(list, most, |known| known);
}

/// Shortens `list` to `most` items and [`MOST_BYTES`], but leaves its last item.
pub fn forget_oldest<T>(list: &mut VecDeque<T>, most: usize, universe: impl Fn(&T) -> &Universe) {
    let mut bytes = 0;
    let mut kept = 0;
    for item in list.iter().rev().take(most) {
        bytes += universe(item).pattern().bytes();
        if bytes > MOST_BYTES && kept > 0 {
            break;
        }
        kept += 1;
    }
    list.drain(..list.len() - kept);
}

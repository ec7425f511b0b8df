//! Changing the cells, the rule or the grid by other means than stepping.

use life_core::{Pattern, Rect, Rule, Topology, Universe};
use life_rle::Document;

use super::timeline::Timeline;
use super::viewport::Cell;
use super::{Board, Game, frame_of};
use crate::library::Entry;
use crate::{Error, Result, arranging, source};

impl Game {
    /// Goes back to the first generation as it was last edited, under the rule and on the grid that
    /// are now in force.
    pub fn reset(&mut self) {
        let start = self.timeline.start();
        let now = self.universe();
        let start = under(start, self.board.frame, now.rule(), now.topology())
            .or_else(|_| under(start, None, now.rule(), start.topology()))
            // It may have states that the present rule lacks.
            .unwrap_or_else(|_| start.clone());
        self.pause();
        let is_remembered = self.set_later_edits_aside(&start);
        if !is_remembered && start != *self.universe() {
            self.remember();
        }
        self.show_edited(start);
        self.bring_view_back();
    }

    /// Gives the current generation other cells.
    pub fn edit(&mut self, change: impl FnOnce(&Pattern) -> Pattern) -> Result<()> {
        let edited = self.changed_by(change)?;
        self.remember();
        self.adopt_edit(edited);
        Ok(())
    }

    /// Like [`Self::edit`], but undone together with the edit before.
    pub fn amend(&mut self, change: impl FnOnce(&Pattern) -> Pattern) -> Result<()> {
        let edited = self.changed_by(change)?;
        self.adopt_edit(edited);
        Ok(())
    }

    fn changed_by(&self, change: impl FnOnce(&Pattern) -> Pattern) -> Result<Universe> {
        self.universe()
            .with_true_pattern(change(self.cells()))
            .map_err(|error| match error {
                life_core::Error::OutsideGrid { .. } => Error::OffTheGrid,
                other => other.into(),
            })
    }

    /// The state that is drawn.
    pub fn pen(&self) -> u8 {
        if u16::from(self.pen) < self.universe().rule().states() {
            self.pen
        } else {
            1
        }
    }

    pub fn set_pen(&mut self, state: u8) {
        self.pen = state.max(1);
    }

    /// Whether a cell has the pen's state, so that toggling erases it.
    pub fn is_drawn(&self, [x, y]: Cell) -> bool {
        Rect::new(x, y, 1, 1).is_some_and(|cell| self.cells().states(cell) == [self.pen()])
    }

    pub fn toggle(&mut self, [x, y]: Cell) -> Result<()> {
        let cell = Pattern::from_cells([(x, y)])?.in_state(self.pen());
        if self.is_drawn([x, y]) {
            self.edit(|cells| cells.difference(&cell))
        } else {
            self.edit(|cells| cells.union(&cell))
        }
    }

    /// Sets the rule, and the grid too if `text` has one after a colon.
    /// `find` gives the rule of a name that may be a rule file's.
    pub fn set_rule<E: From<Error>>(
        &mut self,
        text: &str,
        find: impl FnOnce(&str) -> std::result::Result<Rule, E>,
    ) -> std::result::Result<(), E> {
        let given = source::GivenRule::parse(text).map_err(Error::Core)?;
        let given = given.beside(self.universe().rule());
        let rule = given.open(find)?;
        let grid = given.grid.unwrap_or(self.universe().topology());
        Ok(self.set_rule_and_grid(&rule, grid)?)
    }

    /// Centres the cells on another grid.
    pub fn set_grid(&mut self, topology: Topology) -> Result<()> {
        self.set_rule_and_grid(&self.universe().rule().clone(), topology)
    }

    pub fn set_rule_and_grid(&mut self, rule: &Rule, topology: Topology) -> Result<()> {
        let changed = under(self.universe(), self.board.frame, rule, topology)?;
        let earlier = self.universe().topology();
        let is_new_grid = topology != earlier;
        self.remember();
        if topology == Topology::default() {
            self.board.frame = earlier.area().or(self.board.frame);
        }
        self.adopt_edit(changed);
        if is_new_grid {
            self.set_selection(None);
            self.fit();
        }
        Ok(())
    }

    /// Whether there are no cells, and not because they have died.
    pub fn is_blank(&self) -> bool {
        let is_empty = |cells: &Pattern| cells.bounds().is_none();
        is_empty(self.cells()) && is_empty(&self.timeline.last_edit().true_pattern())
    }

    /// Reads a file that is to be opened. `read` is given the rule for one that names none. That is
    /// the rule in force if the board is blank, or if the file is a puzzle's board of its size.
    pub fn read_to_open<E>(
        &self,
        read: impl Fn(Rule) -> std::result::Result<Document, E>,
    ) -> std::result::Result<Document, E> {
        let in_force = self.universe().rule().clone();
        if self.is_blank() || in_force == Rule::default() {
            return read(in_force);
        }
        if self.universe().topology().area().is_some()
            && let Ok(document) = read(in_force)
            && document.has_true_cells()
            && self.has_the_size_of(&document)
        {
            return Ok(document);
        }
        read(Rule::default())
    }

    fn has_the_size_of(&self, document: &Document) -> bool {
        let area = self.universe().topology().area();
        area.map(|area| [area.width(), area.height()]) == document.drawn_size()
    }

    /// Starts again from a library pattern. It keeps the grid of a blank board, if it fits there.
    pub fn open_built_in(&mut self, entry: &Entry) -> Result<()> {
        if self.is_blank() && self.load_on_this_grid(entry.document().clone()).is_ok() {
            return Ok(());
        }
        self.load(entry.document().clone())
    }

    /// Starts again from a file that the user has opened. A puzzle's board cannot name a grid, so it
    /// takes the one in force if that is blank or has the board's size.
    pub fn open(&mut self, document: Document) -> Result<()> {
        let hides_edits = self.board.is_edited || self.board.has_edits_set_aside;
        if document.has_true_cells() && (self.is_blank() || self.has_the_size_of(&document)) {
            self.load_on_this_grid(document)?;
        } else {
            self.load(document)?;
        }
        self.board.has_edits_set_aside = hides_edits;
        Ok(())
    }

    /// Like [`Self::load`], on the grid that is in force unless `document` has its own.
    pub(super) fn load_on_this_grid(&mut self, document: Document) -> Result<()> {
        let grid = self.universe().topology();
        if grid == Topology::default() || document.topology() != Topology::default() {
            return self.load(document);
        }
        let frame = frame_of(&document);
        let universe = under(&document.universe()?, frame, document.rule(), grid)?;
        self.load(document.with_universe(universe))
    }

    /// Starts again from `document`, in clear view.
    pub fn load(&mut self, document: Document) -> Result<()> {
        self.load_with_past(&[], document)
    }

    /// Like [`Self::load`], with the start and the edited generations that came before.
    pub fn load_with_past(&mut self, past: &[Universe], document: Document) -> Result<()> {
        let universe = document.universe()?;
        self.pause();
        self.remember();
        self.boards_so_far += 1;
        self.board = Board::new(self.boards_so_far, document);
        self.timeline = Timeline::through(past, &universe);
        self.curve.clear();
        self.put_away();
        self.set_selection(None);
        self.abandon_tasks();
        self.show(universe.into());
        self.fit();
        Ok(())
    }

    /// Starts again from generation 0 with no cells, under the same rule and on the same grid.
    pub fn clear(&mut self) {
        self.start_with(Pattern::default())
            .expect("no cells fit any grid");
    }

    /// Starts again from generation 0, under the same rule and on the same grid.
    pub(super) fn start_with(&mut self, cells: Pattern) -> Result<()> {
        let now = self.universe();
        let blank = Universe::new(Pattern::default(), now.rule().clone(), now.topology())?;
        self.load(blank.with_true_pattern(cells)?.into())
    }

    fn adopt_edit(&mut self, universe: Universe) {
        // A rule or a grid with no cells is nothing to lose.
        let has_cells = |universe: &Universe| universe.true_pattern().bounds().is_some();
        self.board.has_gone_back = false;
        self.board.is_edited |= has_cells(&universe) || has_cells(self.universe());
        self.show_edited(universe);
    }

    /// Makes current a generation that did not come of stepping.
    fn show_edited(&mut self, universe: Universe) {
        self.abandon_tasks();
        self.timeline.edit(&universe);
        self.show(universe.into());
    }
}

/// The cells of `universe` under `rule`. On a new bounded grid they are centred, as the command
/// centres a file: with the margins of their old grid or of `frame`, if there is room for those.
fn under(
    universe: &Universe,
    frame: Option<Rect>,
    rule: &Rule,
    topology: Topology,
) -> Result<Universe> {
    let mut cells = arranging::cells_under(universe, rule);
    let is_moved = topology != universe.topology() && topology != Topology::default();
    if let Some(bounds) = cells.bounds().filter(|_| is_moved) {
        let room = topology.extent();
        let fits = |frame: &Rect| frame.width() <= room.width() && frame.height() <= room.height();
        let frame = universe.topology().area().or(frame);
        let frame = frame.filter(|frame| frame.contains(bounds) && fits(frame));
        let frame = frame.unwrap_or(bounds);
        cells = cells.translated(
            -frame.x() - (frame.width() / 2) as i128,
            -frame.y() - (frame.height() / 2) as i128,
        )?;
        if !cells.bounds().is_some_and(|centred| room.contains(centred)) {
            return Err(Error::GridTooSmall(Box::new(bounds)));
        }
    }
    let blank = Universe::new(Pattern::default(), rule.clone(), topology)?;
    Ok(blank
        .with_generation(universe.generation())?
        .with_true_pattern(cells)?)
}

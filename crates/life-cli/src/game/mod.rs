//! A game in play: its cells, its past, its speed and its view. It knows nothing of terminals or browsers.
//!
//! No method waits for stepping. A front end calls [`Game::tick`] often, and redraws when that says to.

mod inquiry;
mod runner;
mod speed;
#[cfg(test)]
mod tests;
mod timeline;
mod viewport;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use inquiry::Inquiry;
use life_core::{Error, MAX_GENERATION, Options, Pattern, Population, Rect, Universe};
use life_rle::Document;
use runner::{Job, Runner};
pub use speed::Speed;
use timeline::Timeline;
pub use viewport::{Cell, Pixel, Shot, Viewport};

use crate::source;

/// A job that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);
/// How often to look for the end of a job.
const POLL: Duration = Duration::from_millis(2);

#[derive(Clone)]
pub struct Snapshot {
    pub universe: Universe,
    pub population: Population,
}

impl From<Universe> for Snapshot {
    fn from(universe: Universe) -> Self {
        Self { population: universe.pattern().population(), universe }
    }
}

/// What undoing brings back.
struct Moment {
    now: Snapshot,
    timeline: Timeline,
    text: Document,
}

pub struct Game {
    pub viewport: Viewport,
    speed: Speed,
    /// Whether the view keeps the pattern in sight.
    follows: bool,
    now: Snapshot,
    timeline: Timeline,
    /// The name, author and comments to save.
    text: Document,
    undoable: VecDeque<Moment>,
    runner: Runner,
    /// The job under way, and when it began.
    job: Option<(Job, Instant)>,
    /// Whether the runner's engine holds `now`.
    is_loaded: bool,
    /// The generations that are asked for and not yet begun. They are negative for going back.
    queued: i128,
    /// When the next step is due, while the game runs.
    due: Option<Instant>,
    failure: Option<Error>,
    inquiry: Option<Inquiry>,
    options: Options,
}

impl Game {
    pub fn new(document: Document, options: Options, viewport: Viewport) -> Result<Self> {
        let universe = source::runnable(&document)?;
        let mut game = Self {
            viewport,
            speed: Speed::default(),
            follows: false,
            now: universe.clone().into(),
            timeline: Timeline::new(universe),
            text: document.with_universe(Universe::default()),
            undoable: VecDeque::new(),
            runner: Runner::new(options.clone())?,
            job: None,
            is_loaded: false,
            queued: 0,
            due: None,
            failure: None,
            inquiry: None,
            options,
        };
        game.fit();
        Ok(game)
    }

    pub fn universe(&self) -> &Universe {
        &self.now.universe
    }

    pub fn population(&self) -> Population {
        self.now.population
    }

    /// The name, author and comments, without the cells.
    pub fn text(&self) -> &Document {
        &self.text
    }

    pub fn document(&self) -> Document {
        self.text.clone().with_universe(self.universe().clone())
    }

    pub fn is_running(&self) -> bool {
        self.due.is_some()
    }

    /// The generation that a slow job has reached, and its target.
    pub fn progress(&self) -> Option<[u128; 2]> {
        let (job, _) = self.job.as_ref().filter(|(_, began)| began.elapsed() >= PATIENCE)?;
        Some([job.generation(), job.target])
    }

    /// Why the stepping last stopped by itself.
    pub fn take_failure(&mut self) -> Option<Error> {
        self.failure.take()
    }

    /// Begins to find out what the current generation is.
    pub fn identify(&mut self) -> Result<()> {
        self.inquiry = Some(Inquiry::begin(self.universe().clone(), self.options.clone())?);
        Ok(())
    }

    /// The answer to [`Self::identify`], once it has come.
    pub fn take_identity(&mut self) -> Option<String> {
        self.inquiry.as_ref()?.answer().inspect(|_| self.inquiry = None)
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        if self.is_running() {
            self.run();
        }
    }

    pub fn run(&mut self) {
        self.due = Instant::now().checked_add(self.speed.delay);
    }

    /// Stops running, and stops a jump where it has got to.
    pub fn pause(&mut self) {
        (self.due, self.queued) = (None, 0);
        self.job.iter().for_each(|(job, _)| job.stop());
    }

    pub fn step(&mut self) {
        self.queue(1);
    }

    /// Goes back one step of the current speed.
    pub fn step_back(&mut self) {
        self.queue(-(self.speed.generations() as i128));
    }

    fn queue(&mut self, generations: i128) {
        if self.is_running() {
            self.pause();
            self.job = None;
        }
        self.queued = self.queued.saturating_add(generations);
    }

    pub fn go_to(&mut self, generation: u128) -> Result<()> {
        let first = self.timeline.start().generation();
        ensure!(generation >= first, "this pattern starts at generation {first}");
        ensure!(generation <= MAX_GENERATION, Error::GenerationLimit);
        self.pause();
        self.job = None;
        self.begin(generation);
        Ok(())
    }

    /// Goes back to the first generation, as it was last edited.
    pub fn reset(&mut self) {
        self.pause();
        self.remember();
        self.impose(self.timeline.start().clone());
    }

    /// Gives the current generation other cells.
    pub fn edit(&mut self, change: impl FnOnce(&Pattern) -> Pattern) -> Result<()> {
        let universe = self.universe().with_pattern(change(self.universe().pattern()))?;
        self.remember();
        self.impose(universe);
        Ok(())
    }

    /// Like [`Self::edit`], but undone together with the edit before.
    pub fn amend(&mut self, change: impl FnOnce(&Pattern) -> Pattern) -> Result<()> {
        self.impose(self.universe().with_pattern(change(self.universe().pattern()))?);
        Ok(())
    }

    /// Starts again from `document`.
    pub fn load(&mut self, document: Document) -> Result<()> {
        self.restart(source::runnable(&document)?, document.with_universe(Universe::default()));
        Ok(())
    }

    /// Starts again from generation 0 with no cells, under the same rule and on the same grid.
    pub fn clear(&mut self) {
        let empty =
            Universe::new(Pattern::default(), self.universe().rule().clone(), self.universe().topology());
        self.restart(empty.expect("no cells fit any grid"), Document::default());
    }

    fn restart(&mut self, universe: Universe, text: Document) {
        self.pause();
        self.remember();
        (self.timeline, self.text) = (Timeline::new(universe.clone()), text);
        self.impose(universe);
    }

    pub fn is_alive(&self, [x, y]: Cell) -> bool {
        Rect::new(x, y, 1, 1).is_some_and(|cell| self.universe().pattern().shades(cell, 0) != [0.0])
    }

    pub fn toggle(&mut self, [x, y]: Cell) -> Result<()> {
        let (cell, is_alive) = (Pattern::from_cells([(x, y)])?, self.is_alive([x, y]));
        self.edit(|cells| if is_alive { cells.difference(&cell) } else { cells.union(&cell) })
    }

    /// Takes back the last edit or reset. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(Moment { now, timeline, text }) = self.undoable.pop_back() else { return false };
        self.pause();
        self.job = None;
        (self.timeline, self.text, self.is_loaded) = (timeline, text, false);
        self.show(now);
        true
    }

    pub fn follows(&self) -> bool {
        self.follows
    }

    pub fn follow(&mut self, follows: bool) {
        self.follows = follows;
        self.keep_up();
    }

    /// Whether the box around the cells meets the view.
    pub fn is_in_view(&self) -> bool {
        self.universe()
            .pattern()
            .bounds()
            .and_then(|cells| cells.intersection(self.viewport.cells()))
            .is_some()
    }

    /// Zooms out until `pattern` would fit the view.
    pub fn make_room_for(&mut self, pattern: &Pattern) {
        pattern.bounds().into_iter().for_each(|cells| self.viewport.widen_for(cells));
    }

    /// Shows the whole grid, unless it is so large that the cells would be lost in it.
    pub fn fit(&mut self) {
        let (grid, cells) = (self.universe().topology().area(), self.universe().pattern().bounds());
        let side = |area: Rect| area.width().max(area.height());
        let is_near_in_size = |&grid: &Rect| side(grid) <= 4 * cells.map_or(0, side).max(50);
        self.viewport.fit(grid.filter(is_near_in_size).or(cells).unwrap_or(crate::draw::with_margin(None)));
    }

    /// Takes in a finished step and begins the next. Returns whether there is a new generation to draw.
    pub fn tick(&mut self) -> bool {
        let outcome = self.job.as_ref().and_then(|(job, _)| job.outcome());
        let is_new = outcome.is_some();
        if let Some((snapshot, failure)) = outcome {
            (self.job, self.is_loaded) = (None, failure.is_none());
            self.show(snapshot);
            if failure.is_some() {
                self.pause();
                self.failure = failure;
            }
        }
        if self.job.is_none() {
            if let Some(due) = self.due.filter(|&due| due <= Instant::now()) {
                self.due = due.checked_add(self.speed.delay).map(|next| next.max(Instant::now()));
                self.queued = self.speed.generations() as i128;
            }
            let target = self.universe().generation().saturating_add_signed(std::mem::take(&mut self.queued));
            if target != self.universe().generation() {
                self.begin(target.max(self.timeline.start().generation()));
            }
        }
        is_new
    }

    /// How long [`Self::tick`] can wait, if it has anything to wait for.
    pub fn patience(&self) -> Option<Duration> {
        if self.job.is_some() || self.inquiry.is_some() || self.queued != 0 {
            return Some(POLL);
        }
        self.due.map(|due| due.saturating_duration_since(Instant::now()))
    }

    fn begin(&mut self, target: u128) {
        let is_forward = target >= self.universe().generation();
        let start = if is_forward { self.universe() } else { self.timeline.latest_by(target) };
        self.job =
            Some((self.runner.begin(start.clone(), is_forward && self.is_loaded, target), Instant::now()));
        self.is_loaded = false;
    }

    fn remember(&mut self) {
        let moment =
            Moment { now: self.now.clone(), timeline: self.timeline.essentials(), text: self.text.clone() };
        self.undoable.push_back(moment);
        timeline::forget_oldest(&mut self.undoable, |moment| &moment.now.universe);
    }

    /// Makes current a generation that did not come of stepping.
    fn impose(&mut self, universe: Universe) {
        (self.job, self.inquiry, self.is_loaded) = (None, None, false);
        self.timeline.edit(&universe);
        self.show(universe.into());
    }

    fn show(&mut self, snapshot: Snapshot) {
        self.timeline.reach(&snapshot.universe);
        self.now = snapshot;
        self.keep_up();
    }

    fn keep_up(&mut self) {
        if let Some(cells) = self.universe().pattern().bounds()
            && self.follows
            && !self.viewport.cells().contains(crate::draw::with_margin(Some(cells)))
        {
            self.viewport.centre_on(cells);
        }
    }
}

/// `pattern`, moved so that its middle is on `cell`, unless that takes it past the limits.
pub fn centred_on(pattern: &Pattern, [x, y]: Cell) -> Option<Pattern> {
    let cells = pattern.bounds()?;
    source::with_corner_at(pattern, [x - (cells.width() / 2) as i128, y - (cells.height() / 2) as i128]).ok()
}

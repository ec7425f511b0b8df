//! A game in play: its cells, its past, its speed and its view.
//!
//! No method of a [`Game`] takes long. What does is a [`Task`], and the front end owns the loop and
//! any threads:
//!
//! 1. It gives each [`Outcome`] that has come to [`Game::finish`].
//! 2. It calls [`Game::tick`], and redraws if that says to.
//! 3. It takes each new task with [`Game::take_task`], and polls it, there or elsewhere, until it
//!    has an outcome.
//! 4. It waits for the user, but no longer than [`Game::time_to_next_tick`].

mod ancestry;
mod answer;
mod curve;
mod editing;
mod framing;
mod knowledge;
mod parent;
mod placing;
mod selection;
mod speed;
mod task;
#[cfg(test)]
mod tests;
mod timeline;
mod undo;
mod viewport;

use std::collections::VecDeque;
use std::time::Duration;

pub use answer::{Answer, Question};
pub use curve::Chart;
use curve::{Curve, Sample};
use knowledge::Knowledge;
use life_core::{MAX_GENERATION, Options, Pattern, Population, Rect, Simulation, Universe};
use life_rle::Document;
use selection::Selection;
pub use selection::{Fill, Turn};
pub use speed::Speed;
use task::{Finding, Handle, Stepping};
pub use task::{Outcome, Task};
use timeline::Timeline;
use undo::History;
pub use viewport::{Cell, Pixel, Raster, Viewport};
use web_time::Instant;

use crate::{Error, Result};

/// Stepping that ends sooner shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);
/// How often to look for the outcome of a task.
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// How long a jump, and a step of a running game, may spend on counting each generation.
const COUNTING_IN_A_JUMP: Duration = Duration::from_millis(500);
const COUNTING_IN_A_STEP: Duration = Duration::from_millis(8);
const MOST_CELLS_TO_COUNT: f64 = 1e5;

/// What is played with from one opening or clearing to the next.
#[derive(Clone)]
struct Board {
    /// The page keeps one record for each.
    serial: u32,
    /// The serial that it was opened with. Going back past edits gives it another.
    first_serial: u32,
    /// Whether that has happened since its last edit.
    has_gone_back: bool,
    /// The name, author and comments to save.
    text: Document,
    is_edited: bool,
    /// Whether going back, or opening a file, has left unsaved edits where only undo reaches them.
    has_edits_set_aside: bool,
    /// On the plane, the rectangle that the cells were drawn in, with its dead margins.
    frame: Option<Rect>,
}

impl Board {
    fn new(serial: u32, document: Document) -> Self {
        Self {
            serial,
            first_serial: serial,
            has_gone_back: false,
            frame: frame_of(&document),
            text: document.with_universe(Universe::default()),
            is_edited: false,
            has_edits_set_aside: false,
        }
    }
}

/// Where the board or the RLE header of `document` lies on the plane.
fn frame_of(document: &Document) -> Option<Rect> {
    let [width, height] = document.drawn_size()?;
    Rect::new(0, 0, width, height)
}

#[derive(Clone)]
struct Snapshot {
    universe: Universe,
    /// These two are kept, since under some rules they take work to find.
    true_cells: Pattern,
    live_cells: Pattern,
    population: Population,
}

impl From<Universe> for Snapshot {
    fn from(universe: Universe) -> Self {
        let live_cells = universe.live_cells();
        Self {
            population: live_cells.population(),
            true_cells: universe.true_pattern(),
            live_cells,
            universe,
        }
    }
}

/// Stepping that is under way.
struct Jump {
    handle: Handle,
    target: u128,
    began: Instant,
}

pub struct Progress {
    pub generation: u128,
    pub target: u128,
}

pub struct Game {
    pub viewport: Viewport,
    follows: bool,
    /// Whether the user has zoomed in on a part of what is followed.
    is_close_up: bool,
    speed: Speed,
    options: Options,

    now: Snapshot,
    timeline: Timeline,
    board: Board,
    boards_so_far: u32,
    history: History,
    curve: Curve,
    /// How many times `now` has changed.
    revision: u64,

    selection: Option<Selection>,
    held: Option<Pattern>,
    copied: Option<Pattern>,
    /// The state that is drawn, if the rule has it.
    pen: u8,

    /// The generations that are asked for and not yet begun. They are negative for going back.
    queued: i128,
    /// When the next step is due, while the game runs.
    next_step: Option<Instant>,
    /// The engine between two tasks, and whether it holds `now`.
    engine: Option<Simulation>,
    is_loaded: bool,
    jump: Option<Jump>,
    knowledge: Knowledge,
    parent_search: Option<ancestry::Pending>,

    /// What the front end has yet to take.
    new_tasks: VecDeque<Task>,
    has_news: bool,
    failure: Option<life_core::Error>,
    note: Option<String>,
}

impl Game {
    pub fn new(document: Document, options: Options, viewport: Viewport) -> Result<Self> {
        let universe = document.universe()?;
        let mut game = Self {
            viewport,
            follows: false,
            is_close_up: false,
            speed: Speed::default(),
            options,
            now: universe.clone().into(),
            timeline: Timeline::new(universe),
            board: Board::new(0, document),
            boards_so_far: 0,
            history: History::default(),
            curve: Curve::default(),
            revision: 0,
            selection: None,
            held: None,
            copied: None,
            pen: 1,
            queued: 0,
            next_step: None,
            engine: None,
            is_loaded: false,
            jump: None,
            knowledge: Knowledge::default(),
            parent_search: None,
            new_tasks: VecDeque::new(),
            has_news: false,
            failure: None,
            note: None,
        };
        game.show(game.now.clone());
        game.fit();
        Ok(game)
    }

    /// A game that was kept, with the start and the edited generations that came before `document`.
    pub fn resumed(
        past: &[Universe],
        document: Document,
        is_edited: bool,
        options: Options,
        viewport: Viewport,
    ) -> Result<Self> {
        let mut game = Self::new(document, options, viewport)?;
        game.timeline = Timeline::through(past, game.universe());
        game.board.is_edited = is_edited;
        Ok(game)
    }

    /// The start, and then each generation that was edited.
    pub fn past(&self) -> impl Iterator<Item = &Universe> {
        self.timeline.past()
    }

    /// It changes whenever the cells do.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// It changes when a board is opened or cleared, and changes back when that is undone.
    pub fn board_serial(&self) -> u32 {
        self.board.serial
    }

    pub fn is_edited(&self) -> bool {
        self.board.is_edited
    }

    pub fn chart(&self) -> Chart {
        self.curve.chart(self.timeline.start().generation())
    }

    pub fn universe(&self) -> &Universe {
        &self.now.universe
    }

    /// What is edited, and what is drawn where each state has its colour.
    pub fn cells(&self) -> &Pattern {
        &self.now.true_cells
    }

    /// What is counted, and what is drawn where there is only one colour.
    pub fn live_cells(&self) -> &Pattern {
        &self.now.live_cells
    }

    pub fn population(&self) -> Population {
        self.now.population
    }

    /// The name, author and comments, without the cells.
    pub fn text(&self) -> &Document {
        &self.board.text
    }

    pub fn document(&self) -> Document {
        self.text().clone().with_universe(self.universe().clone())
    }

    pub fn is_running(&self) -> bool {
        self.next_step.is_some()
    }

    /// How far slow stepping has got.
    pub fn progress(&self) -> Option<Progress> {
        let jump = self
            .jump
            .as_ref()
            .filter(|jump| jump.began.elapsed() >= PROGRESS_DELAY)?;
        Some(Progress {
            generation: jump.handle.generation(),
            target: jump.target,
        })
    }

    /// Why the stepping last stopped by itself.
    pub fn take_failure(&mut self) -> Option<life_core::Error> {
        self.failure.take()
    }

    /// Something to tell the user.
    pub fn take_note(&mut self) -> Option<String> {
        self.note.take()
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
        self.next_step = Instant::now().checked_add(self.speed.delay);
    }

    /// Stops running, and stops a jump where it has got to. A jump back is given up, since it runs
    /// forward from somewhere far earlier.
    pub fn pause(&mut self) {
        self.next_step = None;
        self.queued = 0;
        match &self.jump {
            Some(jump) if jump.target < self.universe().generation() => self.cancel_stepping(),
            Some(jump) => jump.handle.pause(),
            None => {}
        }
    }

    pub fn step(&mut self) {
        self.queue(1);
    }

    /// Like [`Self::step`], it goes one generation at any speed.
    pub fn step_back(&mut self) {
        self.queue(-1);
    }

    fn queue(&mut self, generations: i128) {
        if self.is_running() {
            self.pause();
            self.cancel_stepping();
        }
        self.queued = self.queued.saturating_add(generations);
    }

    pub fn go_to(&mut self, generation: u128) -> Result<()> {
        let first = self.timeline.start().generation();
        if generation < first {
            return Err(Error::BeforeTheStart(first));
        }
        if generation > MAX_GENERATION {
            return Err(life_core::Error::GenerationLimit.into());
        }
        self.pause();
        self.cancel_stepping();
        self.begin_stepping(generation, COUNTING_IN_A_JUMP);
        Ok(())
    }

    /// Takes in what a task came to.
    pub fn finish(&mut self, outcome: Outcome) {
        match outcome.into_finding() {
            Finding::Cancelled => {}
            Finding::Answer(answer) => self.learn(answer),
            Finding::Parent(parentage) => self.adopt_parent(parentage),
            Finding::Reached(reached) => {
                let task::Reached {
                    now,
                    on_the_way,
                    engine,
                    failure,
                } = *reached;
                self.jump = None;
                self.engine = engine;
                self.is_loaded = failure.is_none();
                self.has_news = true;
                if self.set_later_edits_aside(&now.universe) {
                    self.knowledge = Knowledge::default();
                }
                on_the_way
                    .into_iter()
                    .for_each(|sample| self.curve.add(sample));
                self.show(now);
                self.inquire_if_due();
                if failure.is_some() {
                    self.pause();
                    self.failure = failure;
                }
            }
        }
    }

    /// Begins the next step if one is due. Returns whether there is something new to draw.
    pub fn tick(&mut self) -> bool {
        if self.jump.is_none() {
            self.queue_due_step();
            let generations = std::mem::take(&mut self.queued);
            let target = self
                .universe()
                .generation()
                .saturating_add_signed(generations);
            let target = target.max(self.timeline.start().generation());
            if target != self.universe().generation() {
                self.begin_stepping(target, COUNTING_IN_A_STEP);
            }
        }
        std::mem::take(&mut self.has_news)
    }

    pub fn take_task(&mut self) -> Option<Task> {
        self.new_tasks.pop_front()
    }

    /// How long [`Self::tick`] can wait, if it has anything to wait for.
    pub fn time_to_next_tick(&self) -> Option<Duration> {
        let has_tasks =
            self.jump.is_some() || self.knowledge.is_inquiring() || self.is_finding_parent();
        if has_tasks || self.queued != 0 {
            return Some(POLL_INTERVAL);
        }
        self.next_step
            .map(|due| due.saturating_duration_since(Instant::now()))
    }

    fn queue_due_step(&mut self) {
        let now = Instant::now();
        if let Some(due) = self.next_step.filter(|&due| due <= now) {
            // A game that has fallen behind does not hurry to catch up.
            self.next_step = due.checked_add(self.speed.delay).map(|next| next.max(now));
            self.queued = self.speed.generations() as i128;
        }
    }

    fn begin_stepping(&mut self, target: u128, time_to_count: Duration) {
        self.stop_finding_parent();
        let is_forward = target >= self.universe().generation();
        let start = if is_forward {
            self.universe()
        } else {
            self.timeline.latest_by(target)
        };
        let stepping = Stepping {
            start: start.clone(),
            target,
            engine: self.engine.take(),
            is_loaded: is_forward && self.is_loaded,
            time_to_count: if self.is_worth_counting_to(target) {
                time_to_count
            } else {
                Duration::ZERO
            },
            on_the_way: Vec::new(),
        };
        let (task, handle) = Task::stepping(stepping, &self.options);
        self.new_tasks.push_back(task);
        self.jump = Some(Jump {
            handle,
            target,
            began: Instant::now(),
        });
    }

    fn cancel_stepping(&mut self) {
        self.jump = None;
    }

    /// Whether the chart has room for each generation up to `target`, and each is quick to count.
    fn is_worth_counting_to(&self, target: u128) -> bool {
        let distance = target.checked_sub(self.universe().generation());
        distance.is_some_and(|distance| distance < curve::MOST_SAMPLES as u128)
            && self.population().to_f64() <= MOST_CELLS_TO_COUNT
    }

    /// Drops the work that was begun on cells that are no longer current.
    fn abandon_tasks(&mut self) {
        self.cancel_stepping();
        self.knowledge = Knowledge::default();
        self.is_loaded = false;
    }

    fn show(&mut self, snapshot: Snapshot) {
        self.stop_finding_parent();
        self.timeline.reach(&snapshot.universe);
        self.curve.add(Sample {
            generation: snapshot.universe.generation(),
            population: snapshot.population,
        });
        self.now = snapshot;
        self.revision += 1;
        if let Some(selection) = &mut self.selection {
            selection.lifted = None;
        }
        self.keep_up();
    }
}

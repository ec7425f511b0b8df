//! When a tab's board is sent to the browser to keep, so that a reload or a lost server costs
//! nothing.
//!
//! What the user changes is always sent, even while the game runs. What stepping changes can be made
//! again, so it is sent only as often as costs little time.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use life_core::{Population, Rule, Universe};
use life_rle::Document;
use web_time::Instant;

use super::reply::{Head, Reply, Summary, Unkept};
use super::rules::KnownRules;
use super::work::{PastCache, Work};
use super::{catalogue, frame};
use crate::Result;
use crate::game::Game;
use crate::json::Text;

/// A board that takes no longer than this to keep is kept at each change.
const NO_TIME: Duration = Duration::from_millis(10);
/// A slower one waits this many times as long as it last took.
const REST_FOR_WORK: u32 = 10;
const REST_FOR_WORK_WHILE_RUNNING: u32 = 30;
const LEAST_REST_WHILE_RUNNING: Duration = Duration::from_secs(1);
/// When the user stops editing for this long, the edits are kept without further rest.
const PAUSE_IN_EDITING: Duration = Duration::from_millis(200);

/// All that is kept of a game's board. It is cheap to take, since it shares the game's cells.
pub(super) struct Snapshot {
    pub serial: u32,
    pub revision: u64,
    /// Whether a pattern that the user may not have expected has taken its place.
    pub is_displaced: bool,
    is_edited: bool,
    text: Document,
    now: Universe,
    population: Population,
    past: Vec<Universe>,
}

impl Snapshot {
    pub fn of(game: &Game) -> Self {
        Self {
            serial: game.board_serial(),
            revision: game.revision(),
            is_displaced: false,
            is_edited: game.is_edited(),
            text: game.text().clone(),
            now: game.universe().clone(),
            population: game.population(),
            past: game.past().cloned().collect(),
        }
    }

    pub fn rule(&self) -> &Rule {
        self.now.rule()
    }

    /// Whether the user may want it back. A built-in pattern that the user left is in the library.
    pub fn is_listed(&self) -> bool {
        let start = &self.past[0];
        let last_edit = self.past.last().unwrap_or(start);
        let has_cells = last_edit.true_pattern().bounds().is_some();
        let is_built_in = || catalogue::entry_of(&self.text, start).is_some();
        has_cells && (self.is_edited || self.is_displaced || !is_built_in())
    }

    /// It is the same in each generation of a run.
    fn fingerprint(&self) -> String {
        let ends = [self.past.first(), self.past.last()].map(|end| {
            end.map(|end| (end.pattern(), end.rule(), end.topology(), end.generation()))
        });
        fingerprint((ends, self.past.len()))
    }
}

/// Decides when work is kept.
pub(super) struct Keeper {
    pub origin: String,
    pub has_resumed: bool,
    /// The board and the revision of the last try, and whether it was kept then.
    tried: Option<(u32, u64)>,
    has_fitted: bool,
    last_try: Instant,
    last_cost: Duration,
    /// When the user last changed something, if that was after the last try.
    last_change: Option<Instant>,
    /// Whether the user has changed something since work was last sent.
    has_unkept_changes: bool,
    past: PastCache,
}

impl Keeper {
    pub fn new(start: &Universe) -> Self {
        let rule = start.rule();
        let rule = (rule.to_string(), rule.file());
        Self {
            origin: fingerprint((start.pattern(), rule, start.topology())),
            has_resumed: false,
            tried: None,
            has_fitted: true,
            last_try: Instant::now(),
            last_cost: Duration::ZERO,
            last_change: None,
            has_unkept_changes: true,
            past: PastCache::default(),
        }
    }

    /// Notes a change by the user, which left the generations before this one as they were.
    pub fn note_change_from(&mut self, generation: u128) {
        self.last_change = Some(Instant::now());
        self.has_unkept_changes = true;
        self.past.forget_from(generation);
    }

    /// Whether this revision of a board has anything that was not there at the last try.
    pub fn is_behind(&self, serial: u32, revision: u64) -> bool {
        self.tried != Some((serial, revision)) || self.last_change.is_some()
    }

    pub fn unkept(&self, game: &Game) -> Unkept {
        if self.has_unkept_changes && game.is_edited() {
            Unkept::Edits
        } else if self.has_unkept_changes {
            Unkept::Board
        } else if !self.has_fitted || self.is_behind(game.board_serial(), game.revision()) {
            Unkept::Generations
        } else {
            Unkept::Nothing
        }
    }

    /// How long until there is something to keep, if there will be.
    pub fn time_to_wait(&self, game: &Game) -> Option<Duration> {
        if !self.is_behind(game.board_serial(), game.revision()) {
            return None;
        }
        let is_new_board = self.tried.map(|(serial, _)| serial) != Some(game.board_serial());
        let after_resting = |rest: Duration| rest.saturating_sub(self.last_try.elapsed());
        Some(match self.last_change {
            _ if is_new_board => Duration::ZERO,
            None if game.is_running() => after_resting(
                LEAST_REST_WHILE_RUNNING.max(REST_FOR_WORK_WHILE_RUNNING * self.last_cost),
            ),
            _ if self.last_cost <= NO_TIME => Duration::ZERO,
            None => after_resting(REST_FOR_WORK * self.last_cost),
            Some(change) => {
                let pause = PAUSE_IN_EDITING.max(self.last_cost);
                after_resting(REST_FOR_WORK * self.last_cost)
                    .min(pause.saturating_sub(change.elapsed()))
            }
        })
    }

    /// The work for the browser, or else what the user must be told.
    pub fn keep(&mut self, board: &Snapshot, rules: &KnownRules) -> Option<Reply> {
        let started = Instant::now();
        let work = self.work_of(board, rules);
        let had_fitted = std::mem::replace(&mut self.has_fitted, matches!(work, Ok(Some(_))));
        self.has_unkept_changes &= !self.has_fitted;
        let is_after_a_change = self.last_change.take().is_some();
        let reply = match work {
            Ok(Some(work)) => Some(self.reply_with(&work, board)),
            Ok(None) if board.is_edited && (had_fitted || is_after_a_change) => Some(Reply::note(
                "This board is too large for the browser to keep. Download it before you leave.",
            )),
            Ok(None) => None,
            Err(error) => Some(Reply::error(&error)),
        };
        self.tried = Some((board.serial, board.revision));
        self.last_cost = started.elapsed();
        self.last_try = Instant::now();
        reply
    }

    fn work_of(&mut self, board: &Snapshot, rules: &KnownRules) -> Result<Option<Work>> {
        let document = board.text.clone().with_universe(board.now.clone());
        let Some(mut work) = Work::of(&document, &self.origin, board.is_edited)? else {
            return Ok(None);
        };
        if board.now.generation() > board.past[0].generation() {
            work.add_past(&board.past, &mut self.past)?;
        }
        work.add_rules(rules.to_keep(board.rule()));
        Ok(Some(work))
    }

    fn reply_with(&self, work: &Work, board: &Snapshot) -> Reply {
        let summary = Summary {
            serial: board.serial,
            is_resumed: self.has_resumed && board.serial == 0,
            is_edited: board.is_edited,
            is_listed: board.is_listed(),
            fingerprint: board.fingerprint(),
            name: board.text.name().map(frame::brief),
            generation: Text(board.now.generation()),
            population: Text(board.population),
        };
        let text = serde_json::to_vec(work).expect("it has only strings for keys");
        Reply::new(Head::Keep(summary), text)
    }
}

/// Enough to tell two boards apart.
fn fingerprint(board: impl Hash) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(board);
    format!("{hash:x}")
}

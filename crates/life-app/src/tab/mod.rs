//! One tab of the page: its game, the actions that it sends, and the replies that it gets. They
//! pass through a socket to `life serve`, or to a worker in the browser.
//!
//! The next frame is not sent until the page says that it is ready, so a slow page skips
//! generations and never falls behind.

mod action;
mod catalogue;
mod download;
mod frame;
mod keeping;
mod link;
mod opening;
mod pointer;
mod reply;
mod rules;
#[cfg(test)]
mod tests;
mod wording;
mod work;

use std::time::Duration;

use action::{Action, GridKind};
pub use frame::MOST_FILE_BYTES;
use keeping::{Keeper, Snapshot};
use life_core::{Options, Topology};
use life_rle::Document;
use pointer::LONGEST_SIDE;
use reply::Head;
pub use reply::Reply;
use reply::Unkept;
use rules::KnownRules;
use web_time::Instant;

use crate::game::{Fill, Game, Pixel, Speed, Viewport};
use crate::{Error, Result, library, typed};

/// At this zoom a cell is 32 pixels wide.
const CLOSEST_ZOOM: i8 = -5;
/// How often a jump's progress is sent.
const REFRESH: Duration = Duration::from_millis(100);

/// What each new tab gets.
#[derive(Clone)]
pub struct Settings {
    pub start: Document,
    pub options: Options,
    pub memory: u64,
}

pub struct Tab {
    /// Its front end runs its tasks.
    pub game: Game,
    settings: Settings,
    keeper: Keeper,
    /// What the page was last told.
    unkept: Option<Unkept>,
    /// The board whose name and comments the page has.
    described: Option<u32>,
    rules: KnownRules,
    replies: Vec<Reply>,
    /// Where the pointer is, while it holds a pattern over the board.
    pointer: Option<Pixel>,
    /// Whether the present drag has moved the selection yet.
    has_dragged: bool,
    /// Whether the page has given the size of its view, and has drawn the last frame.
    has_size: bool,
    is_ready: bool,
    /// Whether anything has changed since the last frame.
    is_stale: bool,
    last_frame: Instant,
}

impl Tab {
    pub fn new(settings: Settings) -> Result<Self> {
        let viewport = Viewport::new([1.0; 2], CLOSEST_ZOOM);
        let game = Game::new(settings.start.clone(), settings.options.clone(), viewport)?;
        Ok(Self {
            keeper: Keeper::new(game.universe()),
            game,
            settings,
            unkept: None,
            described: None,
            rules: KnownRules::default(),
            replies: Vec::new(),
            pointer: None,
            has_dragged: false,
            has_size: false,
            is_ready: true,
            is_stale: false,
            last_frame: Instant::now(),
        })
    }

    /// How long [`Self::tick`] can wait, if it has anything to wait for.
    pub fn time_to_next_tick(&self) -> Option<Duration> {
        // A page that is hidden draws nothing, and its game waits for it.
        let waits_for_the_page = self.game.is_running() && self.is_stale && !self.is_ready;
        let for_the_game = self
            .game
            .time_to_next_tick()
            .filter(|_| !waits_for_the_page);
        let for_keeping = self
            .keeper
            .time_to_wait(&self.game)
            .filter(|_| self.has_size);
        [for_the_game, for_keeping].into_iter().flatten().min()
    }

    /// Moves the game on.
    pub fn tick(&mut self) {
        self.is_stale |= self.game.tick();
        self.is_stale |= self.game.progress().is_some() && self.last_frame.elapsed() >= REFRESH;
    }

    /// What the page should now be told.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        if let Some(failure) = self.game.take_failure() {
            self.replies.push(Reply::error(&failure.into()));
        }
        if let Some(note) = self.game.take_note() {
            self.replies.push(Reply::note(&note));
            self.is_stale = true;
        }
        if self.has_size {
            self.keep_if_due();
        }
        if self.is_ready && self.has_size && self.is_stale {
            let board = Some(self.game.board_serial());
            if std::mem::replace(&mut self.described, board) != board {
                let text = self.game.text();
                let name = text.name().map(frame::brief);
                self.replies
                    .push(Reply::new(Head::About { name }, frame::comments_of(text)));
            }
            let held = self.game.held_over(self.anchor_cell());
            let (frame, squares) = frame::of(&self.game, held.as_ref());
            self.replies
                .push(Reply::new(Head::Frame(Box::new(frame)), squares));
            self.is_ready = false;
            self.is_stale = false;
            self.last_frame = Instant::now();
        }
        std::mem::take(&mut self.replies)
    }

    fn keep_if_due(&mut self) {
        if self.keeper.time_to_wait(&self.game) == Some(Duration::ZERO) {
            self.keep(&Snapshot::of(&self.game));
        }
        let what = self.keeper.unkept(&self.game);
        if self.unkept.replace(what) != Some(what) {
            self.replies.push(Head::Unkept { what }.into());
        }
    }

    fn keep(&mut self, board: &Snapshot) {
        self.replies.extend(self.keeper.keep(board, &self.rules));
    }

    /// Carries out an action.
    pub fn receive(&mut self, message: &[u8]) {
        let outcome = Action::parse(message).and_then(|(action, body)| match action {
            Action::Resume { .. } => self.act(action, body),
            _ => self.act_and_note_changes(action, body),
        });
        if let Err(error) = outcome {
            self.replies.push(Reply::error(&error));
        }
    }

    /// Stepping ends in a task, so whatever changes during an action is the user's own change.
    fn act_and_note_changes(&mut self, action: Action, body: &[u8]) -> Result<()> {
        let before = Snapshot::of(&self.game);
        let may_change_the_past = matches!(action, Action::Undo | Action::Redo);
        let outcome = self.act(action, body);
        if self.game.revision() == before.revision {
            return outcome;
        }
        let is_another_board = self.game.board_serial() != before.serial;
        if is_another_board && self.keeper.is_behind(before.serial, before.revision) {
            self.keep(&before);
        }
        self.rules.add_carried(before.rule());
        self.keeper
            .note_change_from(if is_another_board || may_change_the_past {
                0
            } else {
                self.game.universe().generation()
            });
        outcome
    }

    fn act(&mut self, action: Action, body: &[u8]) -> Result<()> {
        self.is_stale |= !matches!(action, Action::Ready);
        let game = &mut self.game;
        match action {
            Action::Ready => self.is_ready = true,
            Action::Resize { size } => self.resize(size)?,
            Action::Pan { by } => game.pan(by.map(|pixels| pixels.clamp(-1e6, 1e6))),
            Action::Zoom { out, at } => {
                game.zoom_out(out, at.map(|at| at.clamp(0.0, LONGEST_SIDE)))
            }
            Action::LookAt {
                centre,
                zoom,
                follows,
            } => {
                // The board may have been replaced since the page saw it.
                if game.board_serial() == 0 {
                    game.follow(follows);
                    game.look_at(centre.map(|at| at.0), zoom);
                }
            }
            Action::Fit => game.fit(),
            Action::FindPattern => game.find_pattern(),
            Action::Follow { on } => game.follow(on),

            Action::Run => game.run(),
            Action::Pause => game.pause(),
            Action::Step => game.step(),
            Action::Back => game.step_back(),
            Action::Reset => game.reset(),
            Action::Speed { level } => game.set_speed(Speed::at_level(level)),
            Action::GoTo { text } => game.go_to(typed::count(&text)?)?,

            Action::Draw {
                from,
                to,
                alive,
                continues,
            } => self.draw([from, to], alive, continues)?,
            Action::Toggle { at } => {
                let is_drawn = self.game.is_drawn(self.cell_at(at));
                self.draw([at; 2], !is_drawn, false)?;
            }
            Action::Pen { state } => game.set_pen(state),
            Action::Undo => game.undo()?,
            Action::Redo => game.redo()?,
            Action::Clear => game.clear(),
            Action::Random { seed } => game.start_at_random(seed.into())?,
            Action::Rule { text } => {
                let in_force = game.universe().rule().clone();
                game.set_rule(&text, |name| {
                    self.rules.find(name, &in_force).map_err(Error::NoSuchRule)
                })?;
            }
            Action::Grid { kind, size } => game.set_grid(topology(kind, &size)?)?,

            Action::Select { from, to } => self.game.select([from, to].map(|at| self.cell_at(at))),
            Action::SelectAll => game.select_all(),
            Action::Deselect => game.set_selection(None),
            Action::Drag {
                from,
                to,
                continues,
            } => self.drag([from, to], continues)?,
            Action::Copy => self.replies.push(Reply::new(Head::Copy, game.copy()?)),
            Action::Cut => self.replies.push(Reply::new(Head::Copy, game.cut()?)),
            Action::Erase => game.fill_selection(Fill::Dead)?,
            Action::Fill => game.fill_selection(Fill::Alive)?,
            Action::FillAtRandom { seed } => {
                game.fill_selection(Fill::Random { seed: seed.into() })?
            }
            Action::Turn { turn } if game.is_holding() => game.turn_held(turn)?,
            Action::Turn { turn } => game.turn_selection(turn)?,

            Action::Pick { id } => {
                self.pointer = None;
                game.pick(library::find(&id).ok_or(Error::NoSuchPattern)?)?;
            }
            Action::Paste { read_as } => self.paste(body, read_as)?,
            Action::PutAway => game.put_away(),
            Action::Hover { at } => self.pointer = at,
            Action::Place { at } => {
                self.pointer = at.or(self.pointer);
                self.game.place_over(self.anchor_cell())?;
            }
            Action::PlaceAt { text } => game.place_from(typed::place(&text)?)?,

            Action::OpenBuiltIn { id } => {
                game.open_built_in(library::find(&id).ok_or(Error::NoSuchPattern)?)?;
            }
            Action::OpenFirst { text } => {
                let found = library::search_loosely(&text);
                game.open_built_in(found.first().ok_or(Error::NoSuchPattern)?)?;
            }
            Action::OpenFile { name, read_as } => self.open_file(&name, body, read_as)?,
            Action::OpenLink => self.open_link(body)?,
            Action::OpenKept => self.open_kept(body)?,
            Action::Resume { as_copy } => self.resume(body, as_copy)?,

            Action::Library => self.replies.push(catalogue::whole()),
            Action::Search { text } => self.replies.push(catalogue::search(&text)),
            Action::Identify => game.identify(),
            Action::FindParent => game.find_parent()?,
            Action::StopFindingParent => game.stop_finding_parent(),
            Action::StopIdentifying => game.stop_identifying(),
            Action::Download { format } => self.replies.extend(download::of(game, format)?),
            Action::Link => self.replies.push(
                Head::Link {
                    text: link::to(game)?,
                }
                .into(),
            ),
        }
        Ok(())
    }

    fn resize(&mut self, size: Pixel) -> Result<()> {
        if !size.iter().all(|side| (0.0..=LONGEST_SIDE).contains(side)) {
            return Err(Error::ViewTooLarge(LONGEST_SIDE));
        }
        self.game.resize(size);
        if !self.has_size {
            self.has_size = true;
            self.game.fit();
        }
        Ok(())
    }
}

fn topology(kind: GridKind, size: &str) -> Result<Topology> {
    let bounded = match kind {
        GridKind::Plane => return Ok(Topology::default()),
        GridKind::Grid => Topology::grid,
        GridKind::Torus => Topology::torus,
    };
    let [width, height] = typed::size(size)?;
    Ok(bounded(width, height)?)
}

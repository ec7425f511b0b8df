//! One tab's game, and what each action does to it.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Cursor};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, bail, ensure};
use life_core::{Pattern, Rect, Rule, Soup, Topology, Universe};
use life_rle::{Format, Reader, WriteError};
use serde_json::json;

use super::action::{Action, Download, GridKind};
use super::socket::Reply;
use super::{Settings, frame};
use crate::draw::picture::{self, Layout, Style};
use crate::game::{self, Cell, Game, Pixel, Speed, Viewport};
use crate::source::{self, Placement};
use crate::{draw, library, values};

/// At this zoom a cell is 32 pixels wide.
const CLOSEST_ZOOM: i8 = -5;
const LONGEST_SIDE: f64 = 4096.0;
const LONGEST_SOUP_SIDE: u128 = 2048;
/// How often a jump's progress is sent.
const REFRESH: Duration = Duration::from_millis(100);
const MOST_DOWNLOAD_BYTES: usize = 256_000_000;

pub struct Tab {
    game: Game,
    memory: u64,
    /// A pattern that is being placed, and the pixel that it hangs from.
    held: Option<Pattern>,
    pointer: Pixel,
    has_size: bool,
    is_ready: bool,
    is_stale: bool,
    /// When the last frame was.
    sent: Instant,
}

impl Tab {
    pub fn new(Settings { start, options, memory }: &Settings) -> Result<Self> {
        let game = Game::new(start.clone(), options.clone(), Viewport::new([1.0; 2], CLOSEST_ZOOM))?;
        Ok(Self {
            game,
            memory: *memory,
            held: None,
            pointer: [0.0; 2],
            has_size: false,
            is_ready: true,
            is_stale: false,
            sent: Instant::now(),
        })
    }

    pub fn patience(&self) -> Option<Duration> {
        // A page that is hidden draws nothing, and its game waits for it.
        self.game.patience().filter(|_| self.is_ready || !self.is_stale || !self.game.is_running())
    }

    /// Moves the game on, and returns what the page should be told.
    pub fn tick(&mut self) -> impl Iterator<Item = Reply> + use<> {
        self.is_stale |= self.game.tick() || self.game.progress().is_some() && self.sent.elapsed() >= REFRESH;
        let failure = self.game.take_failure().map(|failure| Reply::message("error", failure));
        let is_due = self.is_ready && self.has_size && self.is_stale;
        let frame = is_due.then(|| frame::of(&self.game, self.hanging().as_ref()));
        (self.is_ready, self.is_stale) = (self.is_ready && !is_due, self.is_stale && !is_due);
        if is_due {
            self.sent = Instant::now();
        }
        let identity = self.game.take_identity().map(|words| Reply::message("note", words));
        failure.into_iter().chain(identity).chain(frame)
    }

    pub fn act(&mut self, action: Action) -> Result<Option<Reply>> {
        self.is_stale |= !matches!(action, Action::Ready);
        let game = &mut self.game;
        match action {
            Action::Ready => self.is_ready = true,
            Action::Resize { size } => self.resize(size)?,
            Action::Pan { by } => {
                game.follow(false);
                game.viewport.pan(by.map(|pixels| pixels.clamp(-1e6, 1e6)));
            }
            Action::Zoom { out, at } => game.viewport.zoom_out(out, at.map(|at| at.clamp(0.0, LONGEST_SIDE))),
            Action::Fit => game.fit(),
            Action::Follow { on } => game.follow(on),

            Action::Run => game.run(),
            Action::Pause => game.pause(),
            Action::Step => game.step(),
            Action::Back => game.step_back(),
            Action::Reset => game.reset(),
            Action::Speed { level } => game.set_speed(Speed::at_level(level)),
            Action::GoTo { text } => game.go_to(values::count(text.trim()).map_err(Error::msg)?)?,

            Action::Draw { from, to, alive, continues } => self.draw([from, to], alive, continues)?,
            Action::Toggle { at } => {
                self.draw([at; 2], !self.game.is_alive(self.game.viewport.cell_at(at)), false)?
            }
            Action::Undo => ensure!(game.undo(), "there is nothing to undo"),
            Action::Clear => game.clear(),
            Action::Random => self.fill_at_random()?,
            Action::Rule { text } => {
                let (rule, grid) = values::rule(&text)?;
                self.resettle(Some(rule), grid)?;
            }
            Action::Grid { kind, size } => {
                let topology = match kind {
                    GridKind::Plane => Ok(Topology::default()),
                    GridKind::Grid => values::grid(&size),
                    GridKind::Torus => values::torus(&size),
                };
                self.resettle(None, Some(topology.map_err(Error::msg)?))?;
                self.game.fit();
            }

            Action::Pick { id } => {
                let pattern = library::find(&id).context("there is no such pattern")?.pattern();
                game.make_room_for(&pattern);
                (self.held, self.pointer) = (Some(pattern), game.viewport.middle());
            }
            Action::Turn => self.held = self.held.as_ref().map(Pattern::rotated),
            Action::Flip => self.held = self.held.as_ref().map(Pattern::flipped),
            Action::PutAway => self.held = None,
            Action::Hover { at } => self.pointer = at,
            Action::Place { at } => {
                self.pointer = at;
                self.place(self.hanging())?;
            }
            Action::PlaceAt { text } => {
                let placement = Placement::parse(text.trim().trim_start_matches('@')).map_err(Error::msg)?;
                self.place(self.held.as_ref().map(|held| placement.apply(held)).transpose()?)?;
            }
            Action::Identify => {
                game.identify()?;
                return Ok(Some(Reply::message("note", "Identifying…")));
            }
            Action::Download { format } => return self.download(format).map(Some),
        }
        Ok(None)
    }

    /// Reads a name, a zero byte and a file.
    pub fn open(&mut self, message: &[u8]) -> Result<Option<Reply>> {
        let mut parts = message.splitn(2, |&byte| byte == 0);
        let (name, file) = parts.next().zip(parts.next()).context("the file has no name")?;
        let document =
            source::read_named(&Reader::default().memory(self.memory), file, &String::from_utf8_lossy(name))?;
        let notes = document.notes().collect::<Vec<_>>().join("\n");
        self.game.load(document)?;
        self.game.fit();
        (self.held, self.is_stale) = (None, true);
        Ok((!notes.is_empty()).then(|| Reply::message("note", notes)))
    }

    fn resize(&mut self, size: Pixel) -> Result<()> {
        ensure!(
            size.iter().all(|side| (0.0..=LONGEST_SIDE).contains(side)),
            "a view may be {LONGEST_SIDE} pixels each way"
        );
        self.game.viewport.size = size;
        if !std::mem::replace(&mut self.has_size, true) {
            self.game.fit();
        }
        Ok(())
    }

    fn hanging(&self) -> Option<Pattern> {
        game::centred_on(self.held.as_ref()?, self.game.viewport.cell_at(self.pointer))
    }

    fn place(&mut self, pattern: Option<Pattern>) -> Result<()> {
        let pattern = pattern.context("pick a pattern first")?;
        self.game.edit(|cells| cells.union(&pattern))?;
        self.held = None;
        if pattern.bounds().is_some_and(|cells| cells.intersection(self.game.viewport.cells()).is_none()) {
            self.game.fit();
        }
        Ok(())
    }

    fn draw(&mut self, ends: [Pixel; 2], alive: bool, continues: bool) -> Result<()> {
        let viewport = &self.game.viewport;
        ensure!(viewport.zoom() <= 0, "zoom in to draw single cells");
        let ends = ends.map(|end| viewport.cell_at(end.map(|at| at.clamp(0.0, LONGEST_SIDE))));
        let line =
            Pattern::from_cells(cells_between(ends))?.cropped(self.game.universe().topology().extent());
        let change = |cells: &Pattern| if alive { cells.union(&line) } else { cells.difference(&line) };
        if continues { self.game.amend(change) } else { self.game.edit(change) }
    }

    /// Fills the grid, or on the plane the middle of the view.
    fn fill_at_random(&mut self) -> Result<()> {
        let (viewport, space) = (&self.game.viewport, self.game.universe().topology());
        let (area, share) = space.area().map_or((viewport.cells(), 2), |grid| (grid, 1));
        let [width, height] =
            [area.width(), area.height()].map(|side| side.div_ceil(share).min(LONGEST_SOUP_SIDE));
        let middle = |first: i128, side: u128, part: u128| first + ((side - part) / 2) as i128;
        let soup = Soup::new(width as u32, height as u32)
            .seed(RandomState::new().hash_one(()))
            .pattern(self.memory)?;
        let soup =
            soup.translated(middle(area.x(), area.width(), width), middle(area.y(), area.height(), height))?;
        let rule = self.game.universe().rule().clone();
        self.game.load(Universe::new(soup.cropped(space.extent()), rule, space)?.into())
    }

    /// Starts afresh from the current cells, under another rule or on another grid.
    fn resettle(&mut self, rule: Option<Rule>, topology: Option<Topology>) -> Result<()> {
        let document = rule.into_iter().fold(self.game.document(), |document, rule| document.with_rule(rule));
        self.game.load(topology.into_iter().fold(document, |document, grid| document.with_topology(grid)))
    }

    fn download(&self, download: Download) -> Result<Reply> {
        let (document, universe) = (self.game.document(), self.game.universe());
        let mut file = Cursor::new(vec![0; MOST_DOWNLOAD_BYTES].into_boxed_slice());
        let (extension, outcome) = match download {
            Download::Rle => ("rle", document.write(Format::Rle, &mut file)),
            Download::Mc => ("mc", document.write(Format::Macrocell, &mut file)),
            Download::Png => {
                let view: Rect =
                    universe.topology().area().unwrap_or(draw::with_margin(universe.pattern().bounds()));
                (
                    "png",
                    Ok(picture::write_png(
                        universe.pattern(),
                        &Layout::new(view, &Style::default())?,
                        &mut file,
                    )?),
                )
            }
        };
        match outcome {
            Err(WriteError::Io(error)) if error.kind() != io::ErrorKind::WriteZero => bail!(error),
            Err(WriteError::Io(_) | WriteError::TooLarge(_)) => {
                bail!("a download may have up to 256 MB; macrocell is the smallest format")
            }
            outcome => outcome?,
        }
        let name = format!("generation-{}.{extension}", universe.generation());
        Ok(Reply {
            head: json!({ "kind": "file", "text": name }),
            body: file.get_ref()[..file.position() as usize].to_vec(),
        })
    }
}

fn cells_between([from, to]: [Cell; 2]) -> impl Iterator<Item = (i128, i128)> {
    let [dx, dy] = [0, 1].map(|axis| to[axis] - from[axis]);
    let steps = dx.abs().max(dy.abs()).max(1);
    let part = move |distance: i128, step: i128| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| (from[0] + part(dx, step), from[1] + part(dy, step)))
}

//! The work that a browser keeps for a tab, so that a reload or a lost server costs nothing.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use life_core::{Population, Universe};
use life_rle::{Document, Format, Reader};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::reply::{Head, Reply};
use crate::game::Game;
use crate::json::Text;
use crate::{Error, Result, capped};

const VERSION: u32 = 1;
/// It must fit a message when it comes back.
const MOST_BYTES: usize = 32_000_000;
const MOST_RLE_BYTES: usize = 4_000_000;
/// Keeping waits this many times as long as it last took, unless that was next to no time.
const REST_FOR_WORK: u32 = 10;
const NO_TIME: Duration = Duration::from_millis(10);
const REST_WHILE_RUNNING: Duration = Duration::from_secs(1);

/// Browsers store this as JSON, so every later release must read it.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Work {
    version: u32,
    /// Tells apart the patterns that `life serve` was started with.
    pub origin: String,
    pub is_edited: bool,
    /// The start and each generation that was edited, as macrocell. It may be left empty.
    past: Vec<String>,
    /// The current generation. The page offers both as downloads while it has no game.
    mc: String,
    rle: Option<String>,
}

/// What the page lists kept work by.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    serial: u32,
    /// Whether this takes the place of the work that the tab resumed.
    is_resumed: bool,
    is_edited: bool,
    name: Option<String>,
    generation: Text<u128>,
    population: Text<Population>,
}

impl Work {
    pub fn parse(text: &[u8]) -> Result<Self> {
        let work = serde_json::from_slice::<Self>(text).ok();
        work.filter(|work| work.version == VERSION)
            .ok_or(Error::UnknownWork)
    }

    /// The past, and the current generation.
    pub fn read(&self, memory: u64) -> Result<(Vec<Universe>, Document)> {
        let reader = Reader::default().memory(memory);
        let read =
            |text: &String| crate::source::read_named(&reader, text.as_bytes(), "the kept board");
        let past = self.past.iter().map(|text| Ok(read(text)?.universe()?));
        Ok((past.collect::<Result<_>>()?, read(&self.mc)?))
    }

    /// `None` if the current generation is too large. Its past is left out if that does not fit.
    fn of(game: &Game, origin: &str) -> Result<Option<Self>> {
        let document = game.document();
        let Some(mc) = capped::text(&document, Format::Macrocell, MOST_BYTES)? else {
            return Ok(None);
        };
        let mut room = MOST_BYTES - mc.len();
        let mut past = Vec::new();
        let is_at_the_start = game.past().eq([game.universe()]);
        for earlier in game.past().filter(|_| !is_at_the_start) {
            let Some(text) = capped::text(&earlier.clone().into(), Format::Macrocell, room)? else {
                past.clear();
                break;
            };
            room -= text.len();
            past.push(text);
        }
        let is_small = game.population().to_f64() <= MOST_RLE_BYTES as f64;
        let rle = if is_small {
            capped::text(&document, Format::Rle, MOST_RLE_BYTES)?
        } else {
            None
        };
        Ok(Some(Self {
            version: VERSION,
            origin: origin.into(),
            is_edited: game.is_edited(),
            past,
            mc,
            rle,
        }))
    }
}

/// Decides when work is kept.
pub(super) struct Keeper {
    pub origin: String,
    pub has_resumed: bool,
    /// The game's revision at the last try, and whether it fitted then.
    revision: Option<u64>,
    has_fitted: bool,
    last_try: Instant,
    last_cost: Duration,
}

impl Keeper {
    pub fn new(start: &Universe) -> Self {
        Self {
            origin: fingerprint(start),
            has_resumed: false,
            revision: None,
            has_fitted: true,
            last_try: Instant::now(),
            last_cost: Duration::ZERO,
        }
    }

    /// Whether the browser has been sent the game as it is, or as it was running a moment ago.
    pub fn is_up_to_date(&self, game: &Game) -> bool {
        self.has_fitted && (self.revision == Some(game.revision()) || self.last_cost <= NO_TIME)
    }

    /// How long until there is something to keep, if there will be.
    pub fn time_to_wait(&self, game: &Game) -> Option<Duration> {
        let is_quick = self.last_cost <= NO_TIME;
        let rest = match (game.is_running(), is_quick) {
            _ if self.revision == Some(game.revision()) => return None,
            // It would make the game stutter.
            (true, false) => return None,
            (true, true) => REST_WHILE_RUNNING,
            (false, false) => REST_FOR_WORK * self.last_cost,
            (false, true) => Duration::ZERO,
        };
        Some(rest.saturating_sub(self.last_try.elapsed()))
    }

    pub fn keep_if_due(&mut self, game: &Game) -> Result<Option<Reply>> {
        if self.time_to_wait(game) != Some(Duration::ZERO) {
            return Ok(None);
        }
        let started = Instant::now();
        self.revision = Some(game.revision());
        let work = Work::of(game, &self.origin)?;
        self.has_fitted = work.is_some();
        self.last_cost = started.elapsed();
        self.last_try = Instant::now();

        let summary = Summary {
            serial: game.board_serial(),
            is_resumed: self.has_resumed && game.board_serial() == 0,
            is_edited: game.is_edited(),
            name: game.text().name().map(super::frame::brief),
            generation: Text(game.universe().generation()),
            population: Text(game.population()),
        };
        let text =
            work.map(|work| serde_json::to_vec(&work).expect("it has only strings for keys"));
        Ok(text.map(|text| Reply::new(Head::Keep(summary), text)))
    }
}

/// Enough to tell that a server has been given another pattern.
fn fingerprint(start: &Universe) -> String {
    let table = start.rule().as_table();
    let rule_file = table.and_then(|table| table.file.as_deref());
    let all = (
        start.pattern(),
        start.rule().to_string(),
        rule_file,
        start.topology(),
    );
    format!(
        "{:x}",
        BuildHasherDefault::<DefaultHasher>::new().hash_one(all)
    )
}

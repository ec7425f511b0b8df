//! A board in the form in which a browser stores it.

use std::collections::BTreeMap;

use life_core::Universe;
use life_rle::{Document, Format, Reader};
use serde::{Deserialize, Serialize};

use super::rules::{Colours, KeptRule};
use crate::{Error, Result, capped};

const VERSION: u32 = 1;
/// The work must fit one message when it comes back.
const MOST_BYTES: usize = 32_000_000;
const MOST_RLE_BYTES: usize = 4_000_000;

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
    #[serde(default)]
    colours: Colours,
    /// Those of the tab's rule files, from the latest.
    #[serde(default)]
    pub rules: Vec<KeptRule>,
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
        let now = read(&self.mc)?;
        let rule = self.colours.lent_to(now.rule());
        let coloured = |document: Document| match *document.rule() == rule {
            true => document.with_rule(rule.clone()),
            false => document,
        };
        let past = self
            .past
            .iter()
            .map(|text| Ok(coloured(read(text)?).universe()?));
        Ok((past.collect::<Result<_>>()?, coloured(now)))
    }

    /// The current generation alone, or `None` if it is too large.
    pub fn of(document: &Document, origin: &str, is_edited: bool) -> Result<Option<Self>> {
        let Some(mc) = capped::text(document, Format::Macrocell, MOST_BYTES)? else {
            return Ok(None);
        };
        let population = document.universe()?.pattern().population();
        let rle = if population.to_f64() <= MOST_RLE_BYTES as f64 {
            capped::text(document, Format::Rle, MOST_RLE_BYTES)?
        } else {
            None
        };
        Ok(Some(Self {
            version: VERSION,
            origin: origin.into(),
            is_edited,
            past: Vec::new(),
            mc,
            rle,
            colours: Colours::of(document.rule()),
            rules: Vec::new(),
        }))
    }

    fn room(&self) -> usize {
        let rules = self.rules.iter().map(|rule| &rule.text);
        let texts = self.past.iter().chain([&self.mc]).chain(rules);
        MOST_BYTES - texts.map(String::len).sum::<usize>()
    }

    /// Adds the start and then, from the latest, as many edited generations as there is room for.
    pub fn add_past(&mut self, past: &[Universe], cache: &mut PastCache) -> Result<()> {
        let mut room = self.room();
        let mut written = BTreeMap::new();
        for earlier in past.iter().take(1).chain(past.iter().skip(1).rev()) {
            let text = match cache.0.remove(&earlier.generation()) {
                Some(text) => Some(text).filter(|text| text.len() <= room),
                None => capped::text(&earlier.clone().into(), Format::Macrocell, room)?,
            };
            let Some(text) = text else { break };
            room -= text.len();
            written.insert(earlier.generation(), text);
        }
        self.past = written.values().cloned().collect();
        cache.0 = written;
        Ok(())
    }

    pub fn add_rules(&mut self, rules: Vec<KeptRule>) {
        for rule in rules {
            if rule.text.len() <= self.room() {
                self.rules.push(rule);
            }
        }
    }
}

/// The past as it was last written, by generation. One stroke on a running board edits hundreds of
/// generations, which would take seconds to write again each time.
#[derive(Default)]
pub(super) struct PastCache(BTreeMap<u128, String>);

impl PastCache {
    pub fn forget_from(&mut self, generation: u128) {
        self.0.split_off(&generation);
    }
}

//! A board in the form in which a browser stores it.

use std::collections::BTreeMap;

use life_core::Universe;
use life_rle::{Document, Format, Reader};
use serde::{Deserialize, Serialize};

use super::rules::RuleFile;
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
    /// The tab's rule files, from the latest.
    #[serde(default)]
    pub rule_files: Vec<RuleFile>,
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
            rule_files: Vec::new(),
        }))
    }

    /// The past and the current generation, as they are written.
    pub fn generations(&self) -> (&[String], &str) {
        (&self.past, &self.mc)
    }

    fn room(&self) -> usize {
        let rule_files = self.rule_files.iter().map(|file| &file.text);
        let texts = self.past.iter().chain([&self.mc]).chain(rule_files);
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

    pub fn add_rule_files(&mut self, files: impl Iterator<Item = RuleFile>) {
        for file in files {
            if file.text.len() <= self.room() {
                self.rule_files.push(file);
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

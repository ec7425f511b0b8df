//! A record as JSON. A soup is given by its seed, which `soup:16x16 --seed SEED` turns back into
//! cells.

use std::collections::BTreeMap;

use life_core::{Rule, Seed, Symmetry, Tally};
use life_rle::Reader;
use serde::{Deserialize, Serialize};

use super::{Counting, MOST_SOUPS, Record, Shard};
use crate::json::{ByCount, Text};

/// It changes when the keys do, or when the same soups would give another tally.
const LATEST_VERSION: u64 = 3;
/// Far more than any soup leaves, and small enough that no sum of counts can overflow.
const MOST_OBJECTS_OF_A_SOUP: u64 = 1 << 22;

/// The keys of the file, which are promised.
#[derive(Serialize, Deserialize)]
struct Saved {
    format_version: u64,
    rule: String,
    /// The text of the rule's file, if it came from one.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule_file: Option<String>,
    seed: Text<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<Text<Symmetry>>,
    total_soups: u64,
    shard: Text<Shard>,
    soups: u64,
    census: ByCount,
    examples: BTreeMap<String, Text<Seed>>,
    longest: Vec<LongLived>,
    unsettled: Vec<Text<Seed>>,
}

#[derive(Serialize, Deserialize)]
struct LongLived {
    seed: Text<Seed>,
    lifespan: u64,
}

/// The one key that every version has.
#[derive(Deserialize)]
struct Versioned {
    format_version: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum SavedError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("it has no format_version")]
    NoVersion,
    #[error("its format_version is {0}, which needs a later release of life")]
    LaterVersion(u64),
    #[error("its rule cannot be read: {0}")]
    Rule(String),
    #[error("it has too many soups")]
    TooManySoups,
    #[error("its census is damaged")]
    DamagedCensus,
    #[error("the soup {0} is not one of its own")]
    StraySoup(Seed),
}

/// Version 1 took an apgcode from any phase in any of the square's eight orientations. Version 2
/// takes only those that the rule treats alike, which for most rules is the same. Version 3 counts
/// guns and puffers.
fn counting_of(version: u64, rule: &Rule) -> Counting {
    match version {
        1 if !rule.is_isotropic() || rule.alternates() => Counting::WithOldCodes,
        1 | 2 => Counting::WithoutGrowth,
        _ => Counting::Latest,
    }
}

impl From<&Record> for Saved {
    fn from(record: &Record) -> Self {
        let tally = &record.tally;
        let search = record.search();
        let seed_of = |soup: u64| Text(search.seed_of(soup));
        let long_lived = |&(soup, lifespan): &(u64, u64)| LongLived {
            seed: seed_of(soup),
            lifespan,
        };
        Self {
            format_version: match record.counting {
                Counting::WithOldCodes => 1,
                Counting::WithoutGrowth => 2,
                Counting::Latest => LATEST_VERSION,
            },
            rule: record.rule.to_string(),
            rule_file: record.rule.file().map(String::from),
            seed: Text(record.seed.clone()),
            symmetry: (record.symmetry != Symmetry::default()).then_some(Text(record.symmetry)),
            total_soups: record.total,
            shard: Text(record.shard),
            soups: tally.soups,
            census: ByCount(tally.census.clone()),
            examples: tally
                .examples
                .iter()
                .map(|(code, &soup)| (code.clone(), seed_of(soup)))
                .collect(),
            longest: tally.longest.iter().map(long_lived).collect(),
            unsettled: tally.unsettled.iter().copied().map(seed_of).collect(),
        }
    }
}

impl Record {
    /// One line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Saved::from(self)).expect("its keys are text") + "\n"
    }

    pub fn from_json(json: &[u8]) -> Result<Self, SavedError> {
        match serde_json::from_slice::<Versioned>(json)?.format_version {
            None => Err(SavedError::NoVersion),
            Some(1..=LATEST_VERSION) => serde_json::from_slice::<Saved>(json)?.into_record(),
            Some(later) => Err(SavedError::LaterVersion(later)),
        }
    }
}

impl Saved {
    fn into_record(self) -> Result<Record, SavedError> {
        self.check()?;
        let rule = self.rule()?;
        let Self {
            seed: Text(seed),
            shard: Text(shard),
            census: ByCount(census),
            ..
        } = self;
        let symmetry = self
            .symmetry
            .map_or_else(Symmetry::default, |Text(symmetry)| symmetry);
        let counting = counting_of(self.format_version, &rule);
        let mut record = Record {
            rule,
            seed,
            symmetry,
            total: self.total_soups,
            shard,
            counting,
            tally: Tally::default(),
        };

        let search = record.search();
        let done = record.soups().start..record.soups().start + self.soups;
        let soup_of = |Text(seed): Text<Seed>| {
            let soup = search.number_of(&seed).filter(|soup| done.contains(soup));
            soup.ok_or(SavedError::StraySoup(seed))
        };
        let tally = &mut record.tally;
        tally.soups = self.soups;
        tally.census = census;
        for (code, seed) in self.examples {
            tally.examples.insert(code, soup_of(seed)?);
        }
        for LongLived { seed, lifespan } in self.longest {
            tally.longest.push((soup_of(seed)?, lifespan));
        }
        for seed in self.unsettled {
            tally.unsettled.push(soup_of(seed)?);
        }
        tally.unsettled.sort_unstable();
        tally.unsettled.dedup();
        Ok(record)
    }

    fn rule(&self) -> Result<Rule, SavedError> {
        let failure = |cause: &dyn ToString| SavedError::Rule(cause.to_string());
        match &self.rule_file {
            Some(file) => {
                let rule = Reader::default().read_rule(file.as_bytes(), &self.rule);
                rule.map_err(|cause| failure(&cause))
            }
            None => self.rule.parse::<Rule>().map_err(|cause| failure(&cause)),
        }
    }

    /// Refuses what could overflow a sum, or put anything but an apgcode on a terminal.
    fn check(&self) -> Result<(), SavedError> {
        let Self {
            shard: Text(shard),
            census: ByCount(census),
            ..
        } = self;
        if self.total_soups > MOST_SOUPS {
            return Err(SavedError::TooManySoups);
        }
        let own = shard.soups_of(self.total_soups);
        if self.soups > own.end - own.start {
            return Err(SavedError::TooManySoups);
        }
        let is_code = |code: &String| {
            code.bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let is_sound = census.keys().eq(self.examples.keys())
            && census.keys().all(is_code)
            && census
                .values()
                .all(|&count| count <= self.soups * MOST_OBJECTS_OF_A_SOUP);
        if is_sound {
            Ok(())
        } else {
            Err(SavedError::DamagedCensus)
        }
    }
}

//! The built-in patterns. Each is a file in `patterns/`, whose first comment gives its kind and
//! whose second says why it is worth a look.

use std::sync::{LazyLock, OnceLock};

use life_core::{Pattern, Rule, Universe};
use life_rle::Document;

/// Each file's name without its extension, and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

/// The order of the list: what moves comes first, since that is what a newcomer wants to see.
const KINDS: [&str; 8] = [
    "Spaceship",
    "Gun",
    "Oscillator",
    "Methuselah",
    "Puffer",
    "Quadratic growth",
    "Highway",
    "Still life",
];
/// The least likeness, from 0 to 1, for a name to be suggested.
const LIKENESS: f64 = 0.8;
const LETTERS_FOR_A_SLIP: usize = 4;

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |&(id, text)| Entry {
        id,
        text,
        document: OnceLock::new(),
    };
    FILES.iter().map(entry).collect()
});

pub struct Entry {
    /// The name to type, such as `gosper-glider-gun`.
    pub id: &'static str,
    text: &'static str,
    /// Reading every file would double the time of a short run.
    document: OnceLock<Document>,
}

impl Entry {
    pub fn document(&self) -> &Document {
        self.document
            .get_or_init(|| self.text.parse().expect("tests read each file"))
    }

    pub fn name(&self) -> &str {
        self.document().name().unwrap_or(self.id)
    }

    /// Such as `Oscillator, period 2`.
    pub fn kind(&self) -> &str {
        self.document().comments().next().unwrap_or_default()
    }

    pub fn story(&self) -> &str {
        self.document().comments().nth(1).unwrap_or_default()
    }

    pub fn universe(&self) -> Universe {
        self.document().universe().expect("the plane has room")
    }

    pub fn pattern(&self) -> Pattern {
        self.universe().pattern().clone()
    }

    pub fn rule(&self) -> &Rule {
        self.document().rule()
    }

    /// What its apgcode starts with, such as `xp2`, if its kind is one that has a code.
    pub fn apgcode_prefix(&self) -> Option<String> {
        match self.kind().split_once(", period ") {
            Some(("Oscillator", period)) => Some(format!("xp{period}")),
            Some(("Spaceship", period)) => Some(format!("xq{period}")),
            None if self.kind() == "Still life" => {
                Some(format!("xs{}", self.pattern().population()))
            }
            _ => None,
        }
    }

    fn period(&self) -> Option<u32> {
        self.kind().split_once(", period ")?.1.parse().ok()
    }

    /// The texts that say what it is, besides its story.
    fn titles(&self) -> [&str; 4] {
        let author = self.document().author().unwrap_or_default();
        let rule = self
            .rule()
            .common_name()
            .filter(|_| *self.rule() != Rule::default());
        [self.name(), self.kind(), author, rule.unwrap_or_default()]
    }

    fn has_word(&self, word: &str) -> bool {
        let singular = match word.strip_suffix("ves") {
            Some("li") => Some("life".into()),
            Some(stem) => Some(format!("{stem}f")),
            None => word.strip_suffix('s').map(String::from),
        };
        let is_one_of = |singular: String| {
            let texts = [self.kind(), self.name()].map(key);
            singular.len() >= 3 && texts.iter().any(|text| text.contains(&singular))
        };
        let mut texts = self.titles().into_iter().chain([self.id, self.story()]);
        texts.any(|text| key(text).contains(word)) || singular.is_some_and(is_one_of)
    }

    /// Whether `word` may be a slip for one of its titles' words. A longer word may have more slips.
    fn has_word_like(&self, word: &str) -> bool {
        let most_slips = word.chars().count() / LETTERS_FOR_A_SLIP;
        let titles = self.titles().into_iter();
        let mut own = titles.flat_map(|title| title.split([' ', '-']).chain([title]));
        own.any(|own| strsim::osa_distance(&key(own), word) <= most_slips)
    }

    fn keys(&self) -> [String; 2] {
        [self.id, self.name()].map(key)
    }
}

/// A name, without what does not matter in it.
fn key(name: &str) -> String {
    name.to_lowercase()
        .chars()
        .filter(|symbol| !symbol.is_whitespace() && !"-_'’,".contains(*symbol))
        .collect()
}

/// By kind, and then from small to large. Those with more states or a longer range come last.
pub fn all() -> Vec<&'static Entry> {
    let mut entries: Vec<&Entry> = ENTRIES.iter().collect();
    entries.sort_by_cached_key(|entry| {
        let rank = KINDS.iter().position(|kind| entry.kind().starts_with(kind));
        (!entry.rule().is_plain(), rank, entry.pattern().population())
    });
    entries
}

/// Those that run under B3/S23. The others are left unread, since compiling their rules takes
/// longer than identifying a small pattern.
pub(crate) fn under_conways_rule() -> impl Iterator<Item = &'static Entry> {
    let is_conways = |entry: &&Entry| entry.text.lines().any(|line| line.ends_with("= B3/S23"));
    ENTRIES.iter().filter(is_conways)
}

pub fn find(name: &str) -> Option<&'static Entry> {
    let wanted = key(name);
    let by_id = ENTRIES.iter().find(|entry| key(entry.id) == wanted);
    by_id.or_else(|| ENTRIES.iter().find(|entry| key(entry.name()) == wanted))
}

/// The entries that have every word of `query`. The one so named comes first, then those with it in
/// their name.
pub fn search(query: &str) -> Vec<&'static Entry> {
    search_by(query, Entry::has_word)
}

/// Like [`search`], but if that finds none, the words may have slips in them.
pub fn search_loosely(query: &str) -> Vec<&'static Entry> {
    match search(query) {
        exact if !exact.is_empty() => exact,
        _ => search_by(query, |entry, word| {
            entry.has_word(word) || entry.has_word_like(word)
        }),
    }
}

fn search_by(query: &str, has: fn(&Entry, &str) -> bool) -> Vec<&'static Entry> {
    let (period, words) = period_and_words(query);
    let mut found = all();
    found.retain(|entry| period.is_none_or(|period| entry.period() == Some(period)));
    found.retain(|entry| words.iter().all(|word| has(entry, word)));
    let query = key(query);
    found.sort_by_cached_key(|entry| {
        let is_so_named = entry.keys().contains(&query);
        let has_it_in_its_name = entry.keys().iter().any(|key| key.contains(&query));
        (!is_so_named, !has_it_in_its_name)
    });
    found
}

/// Takes `period 2`, `period-2` or `p2` out of `query`, so that it does not find period 20.
fn period_and_words(query: &str) -> (Option<u32>, Vec<String>) {
    let mut period = None;
    let mut words: Vec<String> = Vec::new();
    for word in query.split_whitespace().map(key) {
        let in_one_word = word.strip_prefix("period").or(word.strip_prefix('p'));
        if let Some(number) = in_one_word.and_then(|digits| digits.parse().ok()) {
            period = Some(number);
        } else if let Ok(number) = word.parse()
            && words.pop_if(|before| before == "period").is_some()
        {
            period = Some(number);
        } else {
            words.push(word);
        }
    }
    (period, words)
}

/// Words to put after a complaint about `name`, if a built-in pattern has a name like it.
pub fn suggestion(name: &str) -> Option<String> {
    let likeness = |entry: &Entry| {
        entry
            .keys()
            .iter()
            .map(|known| strsim::jaro_winkler(known, &key(name)))
            .fold(0.0, f64::max)
    };
    let (score, best) = all()
        .into_iter()
        .map(|entry| (likeness(entry), entry))
        .max_by(|(first, _), (second, _)| first.total_cmp(second))?;
    (score >= LIKENESS).then(|| format!("did you mean the built-in pattern {}?", best.id))
}

#[cfg(test)]
mod tests;

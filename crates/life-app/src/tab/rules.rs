//! The rule files that a tab knows: those that were opened, and those that its patterns carried.

use life_core::Rule;
use life_rle::{Cure, Note, Reader};
use serde::{Deserialize, Serialize};

use crate::{Result, source};

const MOST_RULES: usize = 8;

/// From the latest.
#[derive(Clone, Default)]
pub(super) struct KnownRules(Vec<KnownRule>);

#[derive(Clone)]
pub(super) struct KnownRule {
    /// That of its file, which need not be its own.
    pub name: String,
    pub rule: Rule,
}

/// A known rule, as it is kept with the work.
#[derive(Deserialize, Serialize)]
pub(super) struct KeptRule {
    name: String,
    /// A table's own file, or else the rule's notation, since a file may have only colours.
    pub text: String,
    is_file: bool,
    colours: Colours,
}

/// A rule's colours by state. Those that a file lent to it are in no pattern's text.
#[derive(Default, Deserialize, PartialEq, Serialize)]
pub(super) struct Colours(Vec<Option<[u8; 3]>>);

impl Colours {
    pub fn of(rule: &Rule) -> Self {
        Self(
            (0..rule.states())
                .map(|state| rule.colour_of(state as u8))
                .collect(),
        )
    }

    pub fn lent_to(&self, rule: &Rule) -> Rule {
        rule.clone().with_colours(&self.0)
    }
}

impl KnownRule {
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.rule.to_string() == name
    }
}

impl KnownRules {
    /// The rule in force answers to its own name, whatever else has that name.
    pub fn find(&self, name: &str, in_force: &Rule) -> std::result::Result<Rule, life_core::Error> {
        if in_force.to_string() == name {
            return Ok(in_force.clone());
        }
        match self.0.iter().find(|known| known.is_called(name)) {
            Some(known) => Ok(known.rule.clone()),
            None => name.parse(),
        }
    }

    /// A reader that finds these rules.
    pub fn reader(&self, in_force: &Rule, memory: u64) -> Reader {
        let (rules, in_force) = (self.clone(), in_force.clone());
        let advice =
            |error: life_core::Error| Note::with_cure(error.to_string(), Cure::SupplyRuleFile);
        let find = move |name: &str| rules.find(name, &in_force).map_err(advice);
        Reader::default().memory(memory).rule_finder(find)
    }

    /// The same for a file, which does not come from the board. There a name means what it did
    /// before the board's own pattern brought another rule of that name.
    pub fn reader_of_files(&self, in_force: &Rule, memory: u64) -> Reader {
        let earlier = self.find(&in_force.to_string(), &Rule::default());
        self.reader(earlier.as_ref().unwrap_or(in_force), memory)
    }

    pub fn add(&mut self, new: KnownRule) {
        self.0.retain(|known| known.name != new.name);
        self.0.truncate(MOST_RULES - 1);
        self.0.insert(0, new);
    }

    /// Adds a rule that came with a pattern, unless its name already means something.
    pub fn add_carried(&mut self, rule: &Rule) {
        let name = rule.to_string();
        let is_known = self.0.iter().any(|known| known.is_called(&name));
        if rule.file().is_some() && !is_known && name.parse::<Rule>().is_err() {
            let rule = rule.clone();
            self.add(KnownRule { name, rule });
        }
    }

    /// Those that a board under `in_force` does not carry itself.
    pub fn to_keep(&self, in_force: &Rule) -> Vec<KeptRule> {
        let is_carried = |known: &&KnownRule| {
            known.rule == *in_force
                && in_force.file().is_some()
                && known.name == in_force.to_string()
        };
        let kept = |KnownRule { name, rule }: &KnownRule| KeptRule {
            name: name.clone(),
            text: rule.file().map_or_else(|| rule.to_string(), String::from),
            is_file: rule.file().is_some(),
            colours: Colours::of(rule),
        };
        self.0
            .iter()
            .filter(|known| !is_carried(known))
            .map(kept)
            .collect()
    }

    pub fn add_kept(&mut self, rules: &[KeptRule], memory: u64) -> Result<()> {
        let reader = Reader::default().memory(memory);
        for kept in rules.iter().rev() {
            let rule = if kept.is_file {
                source::read_rule(&reader, kept.text.as_bytes(), &kept.name)?
            } else {
                kept.text.parse()?
            };
            self.add(KnownRule {
                name: kept.name.clone(),
                rule: kept.colours.lent_to(&rule),
            });
        }
        Ok(())
    }
}

//! The rule files that a tab knows: those that were opened, and those that its patterns carried.

use life_core::Rule;
use life_rle::Reader;
use serde::{Deserialize, Serialize};

use crate::{Result, source};

const MOST_RULES: usize = 8;

/// From the latest.
#[derive(Clone, Default)]
pub(super) struct KnownRules(Vec<KnownRule>);

#[derive(Clone)]
pub(super) struct KnownRule {
    /// That of its file, which need not be its own.
    name: String,
    pub rule: Rule,
}

/// A known rule, as it is kept with the work.
#[derive(Deserialize, Serialize)]
pub(super) struct RuleFile {
    name: String,
    pub text: String,
}

impl KnownRule {
    pub fn read(file_name: &str, file: &[u8], memory: u64) -> Result<Self> {
        Ok(Self {
            name: source::rule_name_of(file_name).into(),
            rule: source::read_rule(&Reader::default().memory(memory), file, file_name)?,
        })
    }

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

    pub fn add(&mut self, new: KnownRule) {
        self.0.retain(|known| known.name != new.name);
        self.0.truncate(MOST_RULES - 1);
        self.0.insert(0, new);
    }

    /// Adds a rule that came with a pattern, unless its name already means something.
    pub fn add_carried(&mut self, rule: &Rule) {
        let name = rule.to_string();
        let is_known = self.0.iter().any(|known| known.is_called(&name));
        if file_of(rule).is_some() && !is_known && name.parse::<Rule>().is_err() {
            let rule = rule.clone();
            self.add(KnownRule { name, rule });
        }
    }

    /// The files that a board under `in_force` does not carry itself.
    pub fn files<'a>(&'a self, in_force: &'a Rule) -> impl Iterator<Item = RuleFile> {
        let is_carried =
            |known: &&KnownRule| known.rule == *in_force && known.name == in_force.to_string();
        let others = self.0.iter().filter(move |known| !is_carried(known));
        others.filter_map(|known| {
            Some(RuleFile {
                name: format!("{}.rule", known.name),
                text: file_of(&known.rule)?.into(),
            })
        })
    }

    pub fn add_files(&mut self, files: &[RuleFile], memory: u64) -> Result<()> {
        for RuleFile { name, text } in files.iter().rev() {
            self.add(KnownRule::read(name, text.as_bytes(), memory)?);
        }
        Ok(())
    }
}

pub(super) fn file_of(rule: &Rule) -> Option<&str> {
    rule.as_table()?.file.as_deref()
}

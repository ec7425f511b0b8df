//! What a [`Reader`](crate::Reader) was told, as the readers of the formats need it.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use life_core::{PatternBuilder, Rule};

use crate::error::Fault;
use crate::states::States;
use crate::{Document, Format, Note, rule_file, rule_string, text};

#[derive(Clone, Debug)]
pub struct Settings {
    /// The format, if it is not to be told from the content.
    pub format: Option<Format>,
    /// The rule to use in place of the file's.
    pub rule: Option<Rule>,
    /// The rule of a file that names none.
    pub default_rule: Rule,
    pub memory: u64,
    pub finder: Option<Finder>,
}

type Find = dyn Fn(&str) -> Result<Rule, Note> + Send + Sync + RefUnwindSafe;

/// Gives the rule of a name, or else says why not.
#[derive(Clone, derive_more::Debug)]
#[debug("Finder")]
pub struct Finder(pub Arc<Find>);

impl Settings {
    pub fn builder(&self) -> PatternBuilder {
        PatternBuilder::new().memory(self.memory)
    }

    pub fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// The states of a file that names no rule.
    pub fn default_states(&self) -> States {
        States::of(self.rule.as_ref().unwrap_or(&self.default_rule))
    }

    /// Gives `document` the rule and grid that its file names, and returns the states of that
    /// file's cells.
    pub fn set_rule<'a>(
        &self,
        document: &mut Document,
        text: &'a str,
    ) -> Result<States, Fault<'a>> {
        self.set_carried_rule(document, text, "")
    }

    /// Like [`Self::set_rule`], for a file that may have the rule's own file in `rest`.
    pub fn set_carried_rule<'a>(
        &self,
        document: &mut Document,
        text: &'a str,
        rest: &'a str,
    ) -> Result<States, Fault<'a>> {
        let (name, grid) = rule_string::split(text::trim(text));
        if self.rule.is_none() {
            document.rule = self.rule_named(name, rest)?;
        }
        if let Some(grid) = grid {
            document.topology = grid.parse().map_err(|error| Fault::new(grid, error))?;
        }
        Ok(match &self.rule {
            None => States::of(&document.rule),
            Some(given) if given.states() > 2 => States::of(given),
            Some(_) => match self.rule_named(name, rest) {
                Ok(own) if own.has_marks() => States::Marked(u32::from(own.states()) - 1),
                // Where the file's own rule has a state 2, `B` is that, and no dead cell.
                Ok(own) if own.states() > 2 => States::Many(1),
                _ => States::Two,
            },
        })
    }

    fn rule_named<'a>(&self, name: &'a str, rest: &'a str) -> Result<Rule, Fault<'a>> {
        let carried = rule_string::may_name_a_file(name).then(|| rule_file::carried(rest, name));
        match carried.flatten() {
            Some(file) => self.read_rule(file, name),
            None => self
                .find(name)
                .map_err(|why| Fault::new(name, why.text).with_cure(why.cure)),
        }
    }

    pub fn read_rule<'a>(&self, file: &'a str, name: &str) -> Result<Rule, Fault<'a>> {
        rule_file::read(file, name, self.memory, |name| self.find(name))
    }

    /// The rule of a name, from outside the file that is being read.
    pub fn find(&self, name: &str) -> Result<Rule, Note> {
        match &self.finder {
            Some(Finder(find)) if rule_string::may_name_a_file(name) => find(name),
            _ => name
                .parse::<Rule>()
                .map_err(|error| error.to_string().into()),
        }
    }
}

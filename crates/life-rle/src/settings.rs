//! What a [`Reader`](crate::Reader) was told, as the readers of the formats need it.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use life_core::{PatternBuilder, Rule};

use crate::error::Fault;
use crate::states::{HISTORY_LAST, States};
use crate::{Document, Format, rule_file, rule_string, text};

#[derive(Clone, Debug)]
pub struct Settings {
    /// The format, if it is not to be told from the content.
    pub format: Option<Format>,
    /// The rule to use in place of the file's.
    pub rule: Option<Rule>,
    pub memory: u64,
    pub keeps_history: bool,
    pub finder: Option<Finder>,
}

type Find = dyn Fn(&str) -> Result<Rule, String> + Send + Sync + RefUnwindSafe;

/// Gives the rule of a name, or else says why not.
#[derive(Clone)]
pub struct Finder(pub Arc<Find>);

impl fmt::Debug for Finder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Finder")
    }
}

impl Settings {
    pub fn builder(&self) -> PatternBuilder {
        PatternBuilder::new().memory(self.memory)
    }

    pub fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// The states of a file that names no rule.
    pub fn default_states(&self) -> States {
        self.rule.as_ref().map_or(States::Two, States::of)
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
        let (name, marks, grid) = rule_string::split(text::trim(text));
        if self.rule.is_none() {
            document.rule = self.rule_named(name, rest)?;
        }
        if let Some(grid) = grid {
            document.topology = grid.parse().map_err(|error| Fault::new(grid, error))?;
        }
        match marks {
            States::Marked(HISTORY_LAST) if self.keeps_history => {
                let rule = self.rule.as_ref().unwrap_or(&document.rule).with_history();
                document.rule = rule.map_err(|error| Fault::new(name, error))?;
                Ok(States::of(&document.rule))
            }
            States::Marked(_) if self.keeps_history => Err(Fault::new(
                name,
                "the marks of a Super rule cannot be kept; only those of a History rule can",
            )),
            States::Marked(_) => {
                document.add_note(
                    "the marks of a History or Super rule were dropped, and only its live cells kept",
                );
                Ok(marks)
            }
            _ => Ok(
                match States::of(self.rule.as_ref().unwrap_or(&document.rule)) {
                    // Where the file's own rule has a state 2, `B` is that, and no dead cell.
                    States::Two if self.has_rule() && self.has_more_states(name, rest) => {
                        States::Many(1)
                    }
                    states => states,
                },
            ),
        }
    }

    fn has_more_states(&self, name: &str, rest: &str) -> bool {
        self.rule_named(name, rest)
            .is_ok_and(|rule| rule.states() > 2)
    }

    fn rule_named<'a>(&self, name: &'a str, rest: &'a str) -> Result<Rule, Fault<'a>> {
        if rule_string::may_name_a_file(name) {
            if let Some(file) = rule_file::carried(rest, name) {
                return rule_file::read(file, name);
            }
            if let Some(Finder(find)) = &self.finder {
                return find(name).map_err(|cause| Fault::new(name, cause));
            }
        }
        name.parse().map_err(|error| Fault::new(name, error))
    }
}

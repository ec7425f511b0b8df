//! The question of what a pattern is, and its answer, in forms that can pass between workers.

use std::time::Duration;

use life_core::{Identity, Inquiry, Options, Universe};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::json::Text;
use crate::verdict::Verdict;

#[derive(Clone, Serialize, Deserialize)]
pub struct Answer {
    /// One plain sentence.
    pub lead: String,
    pub more: Vec<String>,
    /// The generation in which it settles, unless it had from the start.
    pub(super) settles_at: Option<Text<u128>>,
    pub(super) dies_out: bool,
    /// Whether more time would change nothing.
    pub(super) is_final: bool,
}

/// The start of a run, and the time to find out what it is.
pub struct Question {
    pub start: Universe,
    pub time: Duration,
}

impl Question {
    pub fn answer(&self, options: &Options, is_cancelled: impl Fn() -> bool) -> Answer {
        let started = Instant::now();
        let should_stop = || is_cancelled() || started.elapsed() >= self.time;
        let inquiry = Inquiry::default().details(true);
        let findings = match inquiry.run(&self.start, options, should_stop) {
            Ok(findings) => findings,
            Err(error) => return Answer::failure(&error.to_string()),
        };
        let first = self.start.generation();
        let (settles_at, dies_out) = match &findings.identity {
            Identity::Settles {
                lifespan: lifespan @ 1..,
                final_population,
                ..
            } => (Some(Text(first + lifespan)), *final_population == 0.into()),
            _ => (None, false),
        };
        let is_final = !matches!(findings.identity, Identity::Undecided { .. });
        let (lead, more) = Verdict::new(findings, &self.start).in_sentences(first);
        Answer {
            lead,
            more,
            settles_at,
            dies_out,
            is_final,
        }
    }
}

impl Answer {
    pub fn failure(cause: &str) -> Self {
        Self {
            lead: format!("This pattern could not be identified: {cause}."),
            more: Vec::new(),
            settles_at: None,
            dies_out: false,
            is_final: false,
        }
    }
}

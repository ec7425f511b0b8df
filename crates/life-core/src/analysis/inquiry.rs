//! Asking what a pattern is, and more about it.

use super::evolution::Evolution;
use super::{Details, Identity, Object, Outcome, details, objects};
use crate::engine::{Budget, Options};
use crate::model::{Error, Stop, Universe};

/// What to find out about a pattern. The default asks only for its [`Identity`], within a million
/// generations. It is about the live cells, and not about the marks of a History or Super rule.
///
/// ```
/// use life_core::{Inquiry, Options, Pattern};
///
/// let blinker = Pattern::from_cells([(0, 0), (1, 0), (2, 0)])?.into();
/// let findings = Inquiry::default().details(true).run(&blinker, &Options::default(), || false)?;
/// assert_eq!(findings.details.unwrap().heat, 4.0);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inquiry {
    max_generations: u128,
    wants_details: bool,
    wants_objects: bool,
    wants_patterns: bool,
}

/// The answers to an [`Inquiry`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// What the pattern is.
    pub identity: Identity,
    /// If they were asked for, and the pattern repeats.
    pub details: Option<Details>,
    /// If they were asked for, and the pattern settles or repeats: in reading order, and where they are
    /// once it has settled.
    pub objects: Option<Vec<Object>>,
    /// Why one of those two is missing even so.
    pub omitted: Option<String>,
}

impl Default for Inquiry {
    fn default() -> Self {
        Self {
            max_generations: 1_000_000,
            wants_details: false,
            wants_objects: false,
            wants_patterns: false,
        }
    }
}

impl Inquiry {
    /// Sets how far the pattern may be run.
    pub fn max_generations(self, max_generations: u128) -> Self {
        Self {
            max_generations,
            ..self
        }
    }

    /// Sets whether to measure its [`Details`].
    pub fn details(self, wants_details: bool) -> Self {
        Self {
            wants_details,
            ..self
        }
    }

    /// Sets whether to list each [`Object`].
    pub fn objects(self, wants_objects: bool) -> Self {
        Self {
            wants_objects,
            ..self
        }
    }

    /// Sets whether each object that is listed comes with [its cells](Object::pattern).
    pub fn patterns(self, wants_patterns: bool) -> Self {
        Self {
            wants_patterns,
            ..self
        }
    }

    /// `options` cannot choose the engine. `should_stop` is asked several times a second.
    pub fn run(
        &self,
        universe: &Universe,
        options: &Options,
        mut should_stop: impl FnMut() -> bool,
    ) -> Result<Findings, Error> {
        self.within(universe, &mut Budget::new(options, &mut should_stop))
    }

    pub(crate) fn within(
        &self,
        universe: &Universe,
        budget: &mut Budget,
    ) -> Result<Findings, Error> {
        let universe = &universe.without_marks();
        let Outcome { identity, remains } = self.identify(universe, budget)?;
        let mut findings = Findings {
            identity,
            details: None,
            objects: None,
            omitted: None,
        };
        let has_settled = matches!(
            findings.identity,
            Identity::Repeats { .. } | Identity::Settles { .. }
        );
        if self.wants_objects && (has_settled || remains.is_some()) {
            let remains = remains.ok_or(Stop::TooLarge);
            match remains
                .and_then(|remains| objects::list(&remains, universe, self.wants_patterns, budget))
            {
                Ok(objects) => findings.objects = Some(objects),
                Err(stop) => findings.omitted = Some(stop.into_reason()?),
            }
        }
        if let Identity::Repeats { period, dx, dy, .. } = findings.identity
            && self.wants_details
        {
            let outcome = if period > self.max_generations {
                Err(Stop::TooLong)
            } else {
                details::measure(universe, period, [dx, dy] != [0; 2], budget)
            };
            match outcome {
                Ok(details) => findings.details = Some(details),
                Err(stop) => findings.omitted = Some(stop.into_reason()?),
            }
        }
        Ok(findings)
    }

    fn identify(&self, universe: &Universe, budget: &mut Budget) -> Result<Outcome, Error> {
        let mut evolution = Evolution::new(universe, self.max_generations, budget)?;
        let outcome = super::identify(&mut evolution);
        let observed = evolution.observed();
        outcome.or_else(|stop| {
            let reason = stop.into_reason()?;
            Ok(Identity::Undecided { observed, reason }.into())
        })
    }
}

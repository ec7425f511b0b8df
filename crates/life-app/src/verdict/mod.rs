//! What a pattern is, for people and for programs.

mod figures;
mod names;
mod sentences;
mod speed;
mod words;

use figures::{Figures, Listed, Machine, Motion};
use life_core::{Findings, Identity, Population, Rule, Universe};
pub use names::{name_of, shortened};
use serde::Serialize;
pub(crate) use speed::speed;
pub(crate) use words::generations;

use crate::json::{ByCount, Integer, Text};

/// How far a pattern is run unless the user says.
pub const MAX_GENERATIONS: u128 = 1_000_000;

/// [`Findings`], with the names of what they found. The keys of its JSON are promised.
#[derive(Serialize)]
pub struct Verdict {
    kind: Text<Kind>,
    proved: bool,
    #[serde(flatten)]
    facts: Facts,
    #[serde(flatten)]
    details: Option<Figures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<Vec<Listed>>,
    /// Why details or objects that were asked for are missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<String>,
    #[serde(skip)]
    rule: Rule,
}

#[derive(Clone, Copy, derive_more::Display)]
#[display(rename_all = "lowercase")]
enum Kind {
    Empty,
    #[display("still life")]
    StillLife,
    Oscillator,
    Spaceship,
    Settles,
    #[display("linear growth")]
    LinearGrowth,
    #[display("quadratic growth")]
    QuadraticGrowth,
    Undecided,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Facts {
    None {},
    Repeats(Repeats),
    Settles {
        lifespan: u128,
        final_population: Integer<Population>,
        census: ByCount,
    },
    Grows {
        /// Only linear growth has a rate.
        #[serde(skip_serializing_if = "Option::is_none")]
        growth: Option<Growth>,
        #[serde(skip_serializing_if = "Option::is_none")]
        emitter: Option<Machine>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        other_emitters: Vec<Machine>,
        /// There is one if there is an emitter.
        #[serde(skip_serializing_if = "Option::is_none")]
        census: Option<ByCount>,
        observed_generations: u128,
    },
    Undecided {
        observed_generations: u128,
        reason: String,
    },
}

#[derive(Serialize)]
struct Repeats {
    #[serde(flatten)]
    motion: Motion,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
    census: ByCount,
}

#[derive(Serialize)]
struct Growth {
    cells: u128,
    generations: u128,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    on_average: bool,
}

impl Verdict {
    pub fn new(findings: Findings, universe: &Universe) -> Self {
        let rule = &universe.without_marks().rule().clone();
        let kind = Kind::of(&findings.identity);
        let facts = Facts::of(findings.identity, rule);
        let proved = !matches!(
            facts,
            Facts::Grows { emitter: None, .. } | Facts::Undecided { .. }
        );
        Self {
            kind: Text(kind),
            proved,
            facts,
            details: findings.details.map(Figures::from),
            objects: findings.objects.map(|objects| Listed::all(objects, rule)),
            omitted: findings.omitted,
            rule: rule.clone(),
        }
    }
}

impl Kind {
    fn of(identity: &Identity) -> Self {
        match identity {
            Identity::Empty => Self::Empty,
            Identity::Repeats {
                period: 1,
                dx: 0,
                dy: 0,
                ..
            } => Self::StillLife,
            Identity::Repeats { dx: 0, dy: 0, .. } => Self::Oscillator,
            Identity::Repeats { .. } => Self::Spaceship,
            Identity::Settles { .. } => Self::Settles,
            Identity::LinearGrowth { .. } => Self::LinearGrowth,
            Identity::QuadraticGrowth { .. } => Self::QuadraticGrowth,
            _ => Self::Undecided,
        }
    }
}

impl Facts {
    fn of(identity: Identity, rule: &Rule) -> Self {
        match identity {
            Identity::Repeats {
                period,
                dx,
                dy,
                apgcode,
                census,
                ..
            } => {
                let apgcode = apgcode.map(|code| code.to_string());
                Self::Repeats(Repeats {
                    motion: Motion::new(period, dx, dy),
                    name: apgcode.as_deref().and_then(|code| name_of(code, rule)),
                    apgcode,
                    census: ByCount(census),
                })
            }
            Identity::Settles {
                lifespan,
                final_population,
                census,
                ..
            } => Self::Settles {
                lifespan,
                final_population: Integer(final_population),
                census: ByCount(census),
            },
            Identity::LinearGrowth {
                cells,
                generations,
                is_mean,
                observed,
                emitter,
                other_emitters,
                census,
                ..
            } => Self::Grows {
                census: emitter.is_some().then_some(ByCount(census)),
                emitter: emitter.map(Machine::from),
                other_emitters: other_emitters.into_iter().map(Machine::from).collect(),
                growth: Some(Growth {
                    cells,
                    generations,
                    on_average: is_mean,
                }),
                observed_generations: observed,
            },
            Identity::QuadraticGrowth { observed, .. } => Self::Grows {
                growth: None,
                emitter: None,
                other_emitters: Vec::new(),
                census: None,
                observed_generations: observed,
            },
            Identity::Undecided {
                observed, reason, ..
            } => Self::Undecided {
                observed_generations: observed,
                reason,
            },
            _ => Self::None {},
        }
    }
}

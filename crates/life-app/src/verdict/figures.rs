//! The parts of a verdict that go past what a pattern is: its details, its objects, and the machine
//! that makes it grow.

use std::collections::BTreeMap;

use life_core::{Details, Emitter, EmitterKind, Object, Population, Rule, Symmetry};
use serde::Serialize;

use super::names::name_of;
use super::speed::speed;
use crate::json::{ByCount, Text};

#[derive(Serialize)]
pub(super) struct Figures {
    pub heat: f64,
    pub min_population: Text<Population>,
    pub max_population: Text<Population>,
    pub bounds: Bounds,
    #[serde(rename = "mod")]
    pub modulus: Text<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetry: Option<Text<Symmetry>>,
    #[serde(flatten)]
    pub rules: Option<RuleRange>,
    #[serde(flatten)]
    pub cells: Option<RotorAndStator>,
}

#[derive(Serialize)]
pub(super) struct Bounds {
    x: Text<i128>,
    y: Text<i128>,
    pub width: Text<u128>,
    pub height: Text<u128>,
}

#[derive(Serialize)]
pub(super) struct RuleRange {
    pub min_rule: Text<Rule>,
    pub max_rule: Text<Rule>,
}

#[derive(Serialize)]
pub(super) struct RotorAndStator {
    pub rotor: Text<Population>,
    pub stator: Text<Population>,
    pub volatility: f64,
}

impl From<Details> for Figures {
    fn from(details: Details) -> Self {
        let cells = || {
            Some(RotorAndStator {
                rotor: Text(details.rotor?),
                stator: Text(details.stator?),
                volatility: details.volatility()?,
            })
        };
        Self {
            heat: details.heat,
            min_population: Text(details.min_population),
            max_population: Text(details.max_population),
            bounds: Bounds {
                x: Text(details.bounds.x()),
                y: Text(details.bounds.y()),
                width: Text(details.bounds.width()),
                height: Text(details.bounds.height()),
            },
            modulus: Text(details.modulus),
            symmetry: details.symmetry.map(Text),
            cells: cells(),
            rules: details.rule_range.map(|[least, greatest]| RuleRange {
                min_rule: Text(least),
                max_rule: Text(greatest),
            }),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Motion {
    pub period: Text<u128>,
    pub dx: Text<i128>,
    pub dy: Text<i128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<String>,
}

impl Motion {
    pub fn new(period: u128, dx: i128, dy: i128) -> Self {
        Self {
            period: Text(period),
            dx: Text(dx),
            dy: Text(dy),
            speed: speed(period, dx, dy),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Machine {
    pub kind: &'static str,
    #[serde(flatten)]
    pub motion: Motion,
    pub emits: ByCount,
}

impl From<Emitter> for Machine {
    fn from(emitter: Emitter) -> Self {
        Self {
            kind: match emitter.kind {
                EmitterKind::Gun => "gun",
                EmitterKind::Rake => "rake",
                _ => "puffer",
            },
            motion: Motion::new(emitter.period, emitter.dx, emitter.dy),
            emits: ByCount(emitter.emits),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Listed {
    pub apgcode: String,
    pub x: Text<i128>,
    pub y: Text<i128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
    #[serde(flatten)]
    pub motion: Option<Motion>,
}

impl Listed {
    pub fn all(objects: Vec<Object>, rule: &Rule) -> Vec<Self> {
        // A name is slow to find.
        let mut names = BTreeMap::new();
        let listed = |object: Object| Self {
            x: Text(object.x),
            y: Text(object.y),
            name: *names
                .entry(object.apgcode.clone())
                .or_insert_with(|| name_of(&object.apgcode, rule)),
            motion: object
                .period
                .map(|period| Motion::new(period, object.dx, object.dy)),
            apgcode: object.apgcode,
        };
        objects.into_iter().map(listed).collect()
    }
}

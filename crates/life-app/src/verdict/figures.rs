//! The parts of a verdict that go past what a pattern is: its details, its objects, and the machine
//! that makes it grow.

use std::collections::BTreeMap;

use life_core::{Details, Emitter, EmitterKind, Object, Population, Rule, Symmetry};
use serde::Serialize;

use super::names::name_of;
use super::speed::speed;
use crate::json::{ByCount, Integer, Text};

#[derive(Serialize)]
pub(super) struct Figures {
    pub heat: f64,
    pub min_population: Integer<Population>,
    pub max_population: Integer<Population>,
    pub bounds: Bounds,
    #[serde(rename = "mod")]
    pub modulus: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetry: Option<Text<Symmetry>>,
    #[serde(flatten)]
    pub rules: Option<RuleRange>,
    #[serde(flatten)]
    pub cells: Option<RotorAndStator>,
}

#[derive(Serialize)]
pub(super) struct Bounds {
    x: i128,
    y: i128,
    pub width: u128,
    pub height: u128,
}

#[derive(Serialize)]
pub(super) struct RuleRange {
    pub min_rule: Text<Rule>,
    pub max_rule: Text<Rule>,
    #[serde(flatten)]
    pub life_like: Option<LifeLikeRange>,
}

#[derive(Serialize)]
pub(super) struct LifeLikeRange {
    pub min_life_like_rule: Text<Rule>,
    pub max_life_like_rule: Text<Rule>,
}

#[derive(Serialize)]
pub(super) struct RotorAndStator {
    pub rotor: Integer<Population>,
    pub stator: Integer<Population>,
    pub volatility: f64,
}

impl From<Details> for Figures {
    fn from(details: Details) -> Self {
        let cells = || {
            Some(RotorAndStator {
                rotor: Integer(details.rotor?),
                stator: Integer(details.stator?),
                volatility: details.volatility()?,
            })
        };
        Self {
            heat: details.heat,
            min_population: Integer(details.min_population),
            max_population: Integer(details.max_population),
            bounds: Bounds {
                x: details.bounds.x(),
                y: details.bounds.y(),
                width: details.bounds.width(),
                height: details.bounds.height(),
            },
            modulus: details.modulus,
            symmetry: details.symmetry.map(Text),
            cells: cells(),
            rules: details.rule_range.map(|[least, greatest]| RuleRange {
                min_rule: Text(least),
                max_rule: Text(greatest),
                life_like: details
                    .life_like_range
                    .map(|[least, greatest]| LifeLikeRange {
                        min_life_like_rule: Text(least),
                        max_life_like_rule: Text(greatest),
                    }),
            }),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Motion {
    pub period: u128,
    pub dx: i128,
    pub dy: i128,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<String>,
}

impl Motion {
    pub fn new(period: u128, dx: i128, dy: i128) -> Self {
        Self {
            period,
            dx,
            dy,
            speed: speed(period, dx, dy),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Machine {
    pub kind: Text<EmitterKind>,
    #[serde(flatten)]
    pub motion: Motion,
    pub emits: ByCount,
    pub apgcode: String,
}

impl From<Emitter> for Machine {
    fn from(emitter: Emitter) -> Self {
        Self {
            kind: Text(emitter.kind),
            motion: Motion::new(emitter.period, emitter.dx, emitter.dy),
            emits: ByCount(emitter.emits),
            apgcode: emitter.apgcode,
        }
    }
}

#[derive(Serialize)]
pub(super) struct Listed {
    pub apgcode: String,
    pub x: i128,
    pub y: i128,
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
            x: object.x,
            y: object.y,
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

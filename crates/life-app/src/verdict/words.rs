//! A verdict in words.

use life_core::Census;

use super::figures::{Figures, Listed, Motion};
use super::names::{name_of, shortened};
use super::{Facts, Growth, Kind, Repeats, Verdict};
use crate::json::{ByCount, Integer, Text, commonest_first};

/// The kinds of object that are named in words. JSON has them all.
const MOST_LISTED: usize = 20;

impl Verdict {
    /// A few lines, of which the first is the verdict, and then one for each object that is listed.
    pub fn in_words(&self) -> Vec<String> {
        let mut lines = self.describe_facts();
        lines.extend(
            self.details
                .iter()
                .flat_map(|figures| self.describe_figures(figures)),
        );
        lines.extend(self.objects.iter().flatten().map(describe_object));
        lines.extend(
            self.omitted
                .iter()
                .map(|reason| format!("no more is told, since {reason}")),
        );
        lines
    }

    fn describe_facts(&self) -> Vec<String> {
        let kind = self.kind.0.to_string();
        match &self.facts {
            Facts::None {} => vec![kind],
            Facts::Repeats(repeats) => self.describe_repeats(repeats),
            Facts::Settles {
                lifespan,
                final_population: Integer(cells),
                census: ByCount(census),
            } if census.is_empty() => vec![match cells.to_u128() {
                Some(0) if !self.rule.alternates() => {
                    format!("dies out after {}", generations(*lifespan))
                }
                // Where empty space comes alive, the end of a pattern is not the end of life.
                _ => format!("is all background after {}", generations(*lifespan)),
            }],
            Facts::Settles {
                lifespan: 0,
                final_population: Integer(cells),
                census: ByCount(census),
            } => vec![
                format!("separate objects that never meet, with {cells} cells"),
                format!("made of {}", self.list(census)),
            ],
            Facts::Settles {
                lifespan,
                final_population: Integer(cells),
                census: ByCount(census),
            } => vec![
                format!(
                    "settles after {}, with {cells} cells",
                    generations(*lifespan)
                ),
                format!("leaves {}", self.list(census)),
            ],
            Facts::Grows {
                growth,
                emitter,
                other_emitters,
                census,
                observed_generations: observed,
            } => {
                let growth = growth.as_ref().map_or(kind, describe_growth);
                let Some(ByCount(census)) = census else {
                    let doubt = format!("observed for {observed} generations, and not proved");
                    return vec![growth, doubt];
                };
                let mut lines = Vec::new();
                let mut rest = census.clone();
                for machine in emitter.iter().chain(other_emitters) {
                    let and = if lines.is_empty() { "" } else { "and a " };
                    let motion = describe_motion(&machine.motion);
                    let emits = self.list(&machine.emits.0);
                    lines.push(format!("{and}{}, {motion}", machine.kind.0));
                    lines.push(format!("puts out {emits} each period, for ever"));
                    rest.remove(&machine.apgcode);
                }
                lines.push(growth);
                if !rest.is_empty() {
                    lines.push(format!("also leaves {}", self.list(&rest)));
                }
                lines
            }
            Facts::Undecided {
                observed_generations: observed,
                reason,
            } => {
                vec![
                    format!("{kind} after {observed} generations"),
                    reason.clone(),
                ]
            }
        }
    }

    fn describe_repeats(&self, repeats: &Repeats) -> Vec<String> {
        let mut verdict = self.kind.0.to_string();
        if !matches!(self.kind.0, Kind::StillLife) {
            verdict += &format!(", {}", describe_motion(&repeats.motion));
        }

        let mut lines = vec![verdict];
        match (repeats.name, &repeats.apgcode) {
            (Some(name), Some(code)) => lines.push(format!("{name}, {}", shortened(code))),
            (None, Some(code)) => lines.push(shortened(code)),
            (_, None) => {}
        }
        let ByCount(census) = &repeats.census;
        let is_one_object = repeats.apgcode.is_some() && census.values().sum::<u64>() == 1;
        if !is_one_object && !census.is_empty() {
            lines.push(format!("made of {}", self.list(census)));
        }
        lines
    }

    fn describe_figures(&self, figures: &Figures) -> Vec<String> {
        let (Integer(fewest), Integer(most)) = (figures.min_population, figures.max_population);
        let cells = if fewest == most {
            most.to_string()
        } else {
            format!("{fewest} to {most}")
        };
        let (width, height) = (figures.bounds.width, figures.bounds.height);
        let mut shape = format!("{cells} cells in a box of {width}x{height}");
        if let Some(Text(symmetry)) = figures.symmetry {
            shape += &format!(", symmetry {symmetry}");
        }
        let mut lines = vec![shape];
        if !matches!(self.kind.0, Kind::StillLife) {
            let mut activity = format!("mod {}, heat {:.2}", figures.modulus, figures.heat);
            if let Some(cells) = &figures.cells {
                activity += &format!(
                    ", rotor {}, stator {}, volatility {:.2}",
                    cells.rotor.0, cells.stator.0, cells.volatility
                );
            }
            lines.push(activity);
        }
        if let Some(rules) = &figures.rules {
            lines.push(format!(
                "does the same in rules from {} to {}",
                rules.min_rule.0, rules.max_rule.0
            ));
            lines.push(match &rules.life_like {
                Some(range) => format!(
                    "and in life-like rules from {} to {}",
                    range.min_life_like_rule.0, range.max_life_like_rule.0
                ),
                None => "but in no life-like rule".into(),
            });
        }
        lines
    }

    fn list(&self, census: &Census) -> String {
        let mut items = Vec::new();
        for (code, count) in commonest_first(census).into_iter().take(MOST_LISTED) {
            let name = name_of(code, &self.rule).map_or_else(|| shortened(code), String::from);
            items.push(format!("{count} × {name}"));
        }
        if census.len() > MOST_LISTED {
            items.push(format!("and {} more kinds", census.len() - MOST_LISTED));
        }
        items.join(", ")
    }
}

fn describe_growth(growth: &Growth) -> String {
    let (cells, time) = (growth.cells, generations(growth.generations));
    let on_average = if growth.on_average { " on average" } else { "" };
    format!("linear growth, by {cells} cells every {time}{on_average}")
}

fn describe_motion(motion: &Motion) -> String {
    let Motion {
        period,
        dx,
        dy,
        speed,
    } = motion;
    match speed {
        Some(speed) => format!("period {period}, {speed}, moving {dx},{dy} each period"),
        None => format!("period {period}"),
    }
}

fn describe_object(object: &Listed) -> String {
    let mut words = Vec::from_iter(object.name.map(String::from));
    words.push(shortened(&object.apgcode));
    let motion = object
        .motion
        .iter()
        .filter(|motion| motion.period > 1 || motion.speed.is_some());
    words.extend(motion.map(describe_motion));
    format!("at {},{}: {}", object.x, object.y, words.join(", "))
}

pub fn generations(count: u128) -> String {
    format!("{count} generation{}", if count == 1 { "" } else { "s" })
}

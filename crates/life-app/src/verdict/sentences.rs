//! A verdict for someone who is watching the run: one plain sentence, and then the figures.

use life_core::EmitterKind;

use super::words::generations;
use super::{Facts, Kind, Repeats, Verdict};
use crate::json::{ByCount, Integer};

impl Verdict {
    /// The sentence, and some lines to go below it. The run started in generation `first`.
    pub fn in_sentences(&self, first: u128) -> (String, Vec<String>) {
        let mut lines = self.in_words();
        let has_figures_in_first_line = matches!(self.facts, Facts::Grows { .. })
            || matches!(self.kind.0, Kind::Spaceship | Kind::Oscillator);
        if !has_figures_in_first_line {
            lines.remove(0);
        }
        (self.lead(first), lines)
    }

    fn lead(&self, first: u128) -> String {
        match &self.facts {
            Facts::None {} => "There are no live cells.".into(),
            Facts::Repeats(repeats) => lead_for(repeats),
            Facts::Settles { lifespan: 0, .. } => {
                "These are separate objects that never meet.".into()
            }
            Facts::Settles {
                lifespan,
                final_population: Integer(cells),
                census: ByCount(census),
            } => {
                let end = first + lifespan;
                match cells.to_u128() {
                    Some(0) if !self.rule.alternates() => {
                        format!("This pattern dies out at generation {end}.")
                    }
                    _ if census.is_empty() => {
                        format!("From generation {end} on, only the background is left.")
                    }
                    _ => format!("This pattern settles at generation {end}, with {cells} cells."),
                }
            }
            Facts::Grows {
                emitter: Some(machine),
                other_emitters,
                ..
            } => match (machine.kind.0, other_emitters.len()) {
                (EmitterKind::Gun, 0) => {
                    "This is a gun: it stays in place and sends out spaceships for ever.".into()
                }
                (EmitterKind::Rake, 0) => {
                    "This is a rake: it travels and sends out spaceships for ever.".into()
                }
                (_, 0) => {
                    "This is a puffer: it travels for ever and leaves a trail behind it.".into()
                }
                (_, others) => format!(
                    "This pattern has {} machines that grow for ever.",
                    others + 1
                ),
            },
            Facts::Grows { .. } => {
                "This pattern seems to keep growing, though that is not proved.".into()
            }
            Facts::Undecided {
                observed_generations: observed,
                ..
            } => format!(
                "It is not known what this pattern becomes; it was followed to generation {}.",
                first + observed
            ),
        }
    }
}

fn lead_for(Repeats { motion, name, .. }: &Repeats) -> String {
    let what = name.map_or("This is".into(), |name| format!("{name} is"));
    let period = generations(motion.period);
    match motion.period {
        _ if motion.speed.is_some() => {
            format!("{what} a spaceship: every {period} it has the same shape, further on.")
        }
        1 => format!("{what} a still life: it never changes."),
        _ => format!("{what} an oscillator: it repeats every {period}."),
    }
}

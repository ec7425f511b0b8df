//! The colours of a rule's states.

use csscolorparser::Color;
use life_core::Rule;
use life_rle::bitmap;

const DEFAULT_COLOUR: &str = "#5eead4";
const DARK_COLOUR: &str = "#0f766e";
pub const DEFAULT_BACKGROUND: [u8; 3] = [0x0f, 0x17, 0x2a];
/// A state must differ from the background by this much in red, green or blue.
const LEAST_DIFFERENCE: u8 = 32;
/// Hues that are this many degrees apart take long to come near each other.
const GOLDEN_ANGLE: f32 = 137.5;

/// The colour of live cells: the one that was `chosen`, or else the default.
pub fn ink(chosen: Option<Color>) -> Color {
    chosen.unwrap_or_else(|| DEFAULT_COLOUR.parse().expect("it is valid"))
}

/// The ink for a background on which the usual one would be pale.
pub fn ink_for(background: Color) -> Option<Color> {
    let is_light = background.a > 0.0 && bitmap::brightness_of(&background.to_rgba8()) > 160;
    is_light.then(|| DARK_COLOUR.parse().expect("it is valid"))
}

/// Red, green and blue for each state from 1 on: the rule's own, or else a default that starts with
/// the ink. A `chosen` ink wins for state 1. There are none if the rule has two states and no colour.
pub fn of_live_states(rule: &Rule, chosen: Option<Color>) -> Option<Vec<[u8; 3]>> {
    let ink = ink(chosen);
    let last = Some(rule.states() - 1).filter(|&last| last > 1 || rule.colour_of(1).is_some())?;
    let default = |state: u16| {
        let colour = match state {
            1 => ink,
            _ if rule.as_table().is_some() => {
                let hue = ink.to_hsla()[0] + GOLDEN_ANGLE * f32::from(state - 1);
                Color::from_hsla(hue, 0.8, [0.62, 0.5, 0.74][usize::from(state % 3)], 1.0)
            }
            // A dying cell fades from blue through violet to a dim red.
            _ => {
                let age = f32::from(state - 2) / f32::from(last - 1);
                Color::from_hsla(220.0 + 130.0 * age, 0.75, 0.58 - 0.3 * age, 1.0)
            }
        };
        let [red, green, blue, _] = colour.to_rgba8();
        [red, green, blue]
    };
    let colour = |state: u16| {
        rule.colour_of(state as u8)
            .filter(|_| state > 1 || chosen.is_none())
            .unwrap_or_else(|| default(state))
    };
    Some((1..=last).map(colour).collect())
}

/// The colour of empty space: the rule's own, or else the default.
pub fn background_of(rule: &Rule) -> [u8; 3] {
    rule.colour_of(0).unwrap_or(DEFAULT_BACKGROUND)
}

/// `colour`, made lighter or darker if it could hardly be told from `background`.
pub fn visible_on(background: [u8; 3], colour: [u8; 3]) -> [u8; 3] {
    let differences = (0..3).map(|channel| colour[channel].abs_diff(background[channel]));
    if differences.max() >= Some(LEAST_DIFFERENCE) {
        return colour;
    }
    let is_dark = background.iter().map(|&part| u16::from(part)).sum::<u16>() < 3 * 128;
    colour.map(|part| match is_dark {
        true => part.saturating_add(2 * LEAST_DIFFERENCE),
        false => part.saturating_sub(2 * LEAST_DIFFERENCE),
    })
}

pub fn is_dark_on_paper(colour: [u8; 4]) -> bool {
    bitmap::brightness_of(&colour) < bitmap::DARKEST_DEAD
}

pub fn is_nearly_black(colour: [u8; 4]) -> bool {
    bitmap::brightness_of(&colour) < 56
}

/// Such as `2 electron tail`.
pub fn label(rule: &Rule, state: u8) -> String {
    match rule.name_of(state) {
        Some(name) => format!("{state} {name}"),
        None => format!("state {state}"),
    }
}

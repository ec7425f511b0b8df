//! The `@X,Y` after a source, with its turns.

use anyhow::Result;
use life_core::Pattern;

use crate::values;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    Clockwise,
    Flip,
}

#[derive(Debug, PartialEq)]
pub struct Placement {
    corner: [i128; 2],
    turns: Vec<Turn>,
}

impl Placement {
    /// Parses what follows the `@`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut words = text.split(',').map(str::trim);
        let (Some(x), Some(y)) = (words.next(), words.next()) else {
            return Err("expected @X,Y, such as @10,-4".into());
        };
        let mut placement =
            Self { corner: [values::coordinate(x)?, values::coordinate(y)?], turns: Vec::new() };
        for word in words {
            placement.turns.extend(match word.to_ascii_lowercase().as_str() {
                "rot90" => &[Turn::Clockwise][..],
                "rot180" => &[Turn::Clockwise; 2],
                "rot270" => &[Turn::Clockwise; 3],
                "flip" => &[Turn::Flip],
                _ => {
                    return Err(format!(
                        "after @X,Y, expected rot90, rot180, rot270 or flip, and not {word:?}"
                    ));
                }
            });
        }
        Ok(placement)
    }

    pub fn apply(&self, pattern: &Pattern) -> Result<Pattern> {
        let turned = self.turns.iter().fold(pattern.clone(), |pattern, turn| match turn {
            Turn::Clockwise => pattern.rotated(),
            Turn::Flip => pattern.flipped(),
        });
        Ok(with_corner_at(&turned, self.corner)?)
    }
}

/// `pattern`, moved so that the box around its live cells starts at (`x`, `y`).
pub fn with_corner_at(pattern: &Pattern, [x, y]: [i128; 2]) -> Result<Pattern, life_core::Error> {
    let Some(cells) = pattern.bounds() else { return Ok(pattern.clone()) };
    pattern.translated(x.saturating_sub(cells.x()), y.saturating_sub(cells.y()))
}

//! A rule and a grid in one string, as in `B3/S23:T30,20`.

use life_core::{Error, Rule, Topology, Universe};

/// Reads a rule, and the grid after its colon if it has one.
///
/// ```
/// let (rule, grid) = life_rle::parse_rule("23/36:T30,20")?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(grid, Some(life_core::Topology::torus(30, 20)?));
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>), Error> {
    let (rule, grid) = split(text);
    Ok((rule.parse()?, grid.map(str::parse).transpose()?))
}

pub(crate) fn split(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)))
}

pub(crate) fn of(universe: &Universe) -> String {
    match universe.topology() {
        plane if plane == Topology::default() => universe.rule().to_string(),
        grid => format!("{}:{grid}", universe.rule()),
    }
}

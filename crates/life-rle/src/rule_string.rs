//! A rule and a grid in one string, as in `B3/S23:T30,20`.

use life_core::{Error, Rule, Topology, Universe};

use crate::text;

pub(crate) const LONGEST_NAME: usize = 240;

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

/// Whether a rule's name may be that of a rule file. A path is not, and nor is a two-state rule
/// that is spelled out, such as `b3s23`.
pub fn may_name_a_file(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_name_symbol)
        && !Rule::is_notation(name)
}

pub(crate) fn is_name_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() || "-_+.".contains(symbol)
}

/// The rule and the grid.
pub(crate) fn split(text: &str) -> (&str, Option<&str>) {
    match text.split_once(':') {
        Some((rule, grid)) => (text::trim_end(rule), Some(grid)),
        None => (text, None),
    }
}

pub(crate) fn of(universe: &Universe) -> String {
    match universe.topology() {
        plane if plane == Topology::default() => universe.rule().to_string(),
        grid => format!("{}:{grid}", universe.rule()),
    }
}

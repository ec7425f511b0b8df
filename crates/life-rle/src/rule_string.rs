//! A rule and a grid in one string, as in `B3/S23:T30,20`.

use life_core::{Error, Rule, Topology, Universe};

use crate::states::{HISTORY_LAST, States};
use crate::text;

pub(crate) const LONGEST_NAME: usize = 240;

/// Reads a rule, and the grid after its colon if it has one. A History or Super rule is its
/// two-state rule.
///
/// ```
/// let (rule, grid) = life_rle::parse_rule("23/36:T30,20")?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(grid, Some(life_core::Topology::torus(30, 20)?));
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>), Error> {
    let (rule, _, grid) = split(text);
    Ok((rule.parse()?, grid.map(str::parse).transpose()?))
}

/// Whether a rule's name may be that of a rule file. A path is not, and nor is any spelling of a
/// two-state rule on the 3×3 neighbourhood. It is for the front ends, and not promised.
#[doc(hidden)]
pub fn may_name_a_file(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_name_symbol)
        && !is_plain(split(name).0)
}

pub(crate) fn is_name_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() || "-_+.".contains(symbol)
}

fn is_plain(rule: &str) -> bool {
    rule.parse().is_ok_and(|rule: Rule| rule.is_plain())
}

/// The two-state rule, the states that its suffix adds, and the grid.
pub(crate) fn split(text: &str) -> (&str, States, Option<&str>) {
    let (rule, grid) = text.split_once(':').map_or((text, None), |(rule, grid)| {
        (text::trim_end(rule), Some(grid))
    });
    let without_suffix =
        |(suffix, last_state): (&str, u32)| {
            let (plain, end) = rule.split_at_checked(rule.len().checked_sub(suffix.len())?)?;
            // A table's name may end so too.
            (end.eq_ignore_ascii_case(suffix) && (is_plain(plain) || plain.contains('/')))
                .then_some((plain, States::Marked(last_state), grid))
        };
    [("History", HISTORY_LAST), ("Super", 25)]
        .into_iter()
        .find_map(without_suffix)
        .unwrap_or((rule, States::Two, grid))
}

pub(crate) fn of(universe: &Universe) -> String {
    match universe.topology() {
        plane if plane == Topology::default() => universe.rule().to_string(),
        grid => format!("{}:{grid}", universe.rule()),
    }
}

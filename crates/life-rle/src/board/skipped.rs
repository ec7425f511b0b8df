//! Making sure that no row was taken for a title or a comment because it has words on it.

use nom::Offset;

use super::fields::Cell;
use super::heading::{size_in, words};
use super::rows::Rows;
use super::symbols::Symbols;
use crate::error::Fault;
use crate::parsers::is_rle_header;
use crate::states::States;
use crate::text;

const COUNTED: [&str; 4] = ["gen", "step", "pop", "iter"];
const CAUSE: &str =
    "this line has both cells and words; take the words out of a row, or start a title with `!`";

pub fn check_picture<'a>(
    rows: &Rows<'a>,
    symbols: &Symbols,
    width: usize,
) -> Result<(), Fault<'a>> {
    let separator = rows.separator();
    let is_spreadsheet = matches!(separator, Some(',' | ';'));
    // The skipped row may be the only one with some state.
    let is_state = |symbol: char| {
        symbol
            .to_digit(10)
            .is_some_and(|state| state <= rows.last_state)
    };
    let has_states = rows.last_state > 1 && is_spreadsheet;
    let is_cell =
        |symbol| symbols.state_of(Cell::Symbol(symbol)).is_some() || has_states && is_state(symbol);
    let is_alive = |symbol| is_cell(symbol) && Some(symbol) != symbols.dead;
    // A spreadsheet writes a failed cell as `#N/A`.
    let may_be_row = |line: &&str| match line.chars().next() {
        Some('#') => is_cell('#') || is_spreadsheet && !line.starts_with("# "),
        mark => mark != Some('!') && size_in(line).is_none() && !is_rle_header(line),
    };
    let has_row = |line: &&str| {
        // As in `*** Glider ***`.
        let is_ornament = |word: &str| {
            !word.contains(char::is_alphanumeric) && words(line).next() == words(line).last()
        };
        let mut cells = words(line).filter(|word| word.chars().all(is_cell) && !is_ornament(word));
        if separator.is_some() {
            let count = cells.filter(|word| word.chars().count() == 1).count();
            let has_blanks = is_spreadsheet && symbols.dead.is_none();
            return count >= width.div_ceil(2).max(2) || has_blanks && count > 0;
        }
        // As in `Generation 100` or `Step: 10`.
        let lower = line.to_lowercase();
        let counts = !line.contains(':') || COUNTED.iter().any(|label| lower.contains(label));
        let is_count = |word: &str| counts && size_in(word).is_some() && !line.starts_with(word);
        let dead = symbols.dead.filter(|&dead| dead != '0');
        cells.any(|word| {
            let is_mixed = dead.is_some_and(|dead| word.contains(dead));
            let is_whole = word.chars().count() == width.max(2);
            let is_first_and_dead = is_whole && width > 3 && line.starts_with(word) && is_mixed;
            is_first_and_dead
                || word.contains(is_alive) && !is_count(word) && (is_whole || is_mixed)
        })
    };
    let is_as_wide = |line: &str| line.chars().count() == width;
    // As in `tH####`, whose letters are states that no other row has.
    let is_lettered_row = |line: &str| {
        let signs = line
            .chars()
            .filter(|&one| is_cell(one) && !one.is_alphanumeric());
        let may_have_cells = rows.last_state > 1 || line.contains(is_alive);
        let is_whole = is_as_wide(line) && !line.contains(' ');
        is_whole && may_have_cells && 2 * signs.count() >= width
    };
    let is_bare_row = |line: &str| is_as_wide(line) && line.chars().all(is_cell);
    let is_row = |line: &&str| {
        let line = after_control_codes(line);
        has_row(&line) || is_lettered_row(line) || is_bare_row(line)
    };
    // As in `##..`, where `#` is a state that no other row has.
    let is_hashed_row = |line: &&str| {
        is_as_wide(line)
            && line.starts_with('#')
            && line.contains('.')
            && line.chars().all(|symbol| symbol == '#' || is_cell(symbol))
    };
    let row = rows
        .skipped_lines()
        .find(|line| may_be_row(line) && is_row(line) || is_hashed_row(line));
    row.map_or(Ok(()), |line| Err(Fault::new(line, CAUSE)))
}

/// What follows the last of a terminal's codes, such as those that clear the screen.
fn after_control_codes(line: &str) -> &str {
    let last_code = line.rsplit_once("\x1b[").map(|(_, code)| code);
    let ending = last_code.and_then(|code| code.split_once(|one: char| one.is_ascii_alphabetic()));
    ending.map_or(line, |(_, rest)| rest)
}

/// If the symbols of a picture make no sense, its first line may be a title that is too short to be
/// told from a row.
pub fn short_title<'a>(mut rows: Rows<'a>, states: States) -> Option<Fault<'a>> {
    let [first, second] = rows.filled().take(2).collect::<Vec<_>>()[..] else {
        return None;
    };
    rows.start = rows.body.offset(second);
    let symbols = Symbols::of(&rows, states, None).ok()?;
    let own = || words(first).flat_map(str::chars);
    let cells = own().filter(|&one| symbols.state_of(Cell::Symbol(one)).is_some());
    let is_unlike = 2 * cells.count() < own().count() && symbols.dead.is_some();
    let is_bare = rows.separator().is_none() && symbols.dead != Some('0') && rows.last_state == 1;
    let cause = "this line is not like the rows below it; if it is a title, start it with `!`";
    (is_unlike && is_bare).then(|| Fault::new(text::trim(first), cause))
}

pub fn check_list<'a>(rows: &Rows<'a>) -> Result<(), Fault<'a>> {
    let has_pair = |line: &&str| {
        let are_numbers = words(line).map(|word| word.parse::<i128>().is_ok());
        match are_numbers.take(3).collect::<Vec<_>>()[..] {
            [true, true, ..] => size_in(line).is_none(),
            [true, false] | [false, true] => line.contains([',', ';']),
            _ => false,
        }
    };
    let has_point = |line: &&str| {
        let mut insides = line
            .split('(')
            .skip(1)
            .filter_map(|rest| rest.split_once("),"));
        rows.opening() == Some('(') && insides.any(|(inside, _)| is_pair(inside))
    };
    // A spreadsheet writes a failed cell as `#N/A`, `#DIV/0!` or the like.
    let is_failed_cell = |line: &&str| {
        let first = words(line).next().and_then(|word| word.strip_prefix('#'));
        first.is_some_and(|code| code == "N/A" || code.ends_with(['!', '?']))
    };
    let failed = rows.skipped_lines().filter(is_failed_cell);
    let row = rows.titles().chain(failed).find(has_pair);
    let row = row.or_else(|| rows.titles().find(has_point));
    row.map_or(Ok(()), |line| Err(Fault::new(line, CAUSE)))
}

fn is_pair(text: &str) -> bool {
    words(text).count() == 2 && words(text).all(|word| word.parse::<i128>().is_ok())
}

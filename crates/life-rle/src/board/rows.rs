//! Telling a board's rows from its titles and comments.

use nom::Offset;

use super::fields::is_dead;
use super::heading::{self, is_title, ruled_with, size_in, words};
use super::{fields, matrix};
use crate::error::Fault;
use crate::text;

/// Text with more lines of words than this is prose, whatever follows.
const MOST_TITLES: usize = 10;
/// The sides of a board, and a number of generations, may be given on a line each.
pub const MOST_SIZES: usize = 3;
/// How many lines are looked at to learn how the rows are written.
const SNIFFED_ROWS: usize = 1000;

pub const PROSE: &str =
    "this looks like prose, not a pattern; RLE starts with a header such as `x = 3, y = 3`";

#[derive(Default)]
pub struct Rows<'a> {
    /// The comments and titles above the first row.
    pub heading: &'a str,
    /// The line that numbers or names the columns of a table.
    pub column_names: Option<&'a str>,
    /// The text from the first row on.
    pub body: &'a str,
    /// The rows, if they are in brackets. Otherwise each line of the body is one, or is a comment.
    pub matrix: Option<Vec<&'a str>>,
    /// The highest state that a cell can have.
    pub last_state: u32,
    /// Where in the body the rows start, below any size.
    pub start: usize,
    has_index: bool,
    /// Whether bars close each row at both ends.
    has_bars: bool,
    hash_is_alive: bool,
}

impl<'a> Rows<'a> {
    pub fn find(whole: &'a str, last_state: u32, memory: u64) -> Result<Self, Fault<'a>> {
        let mut rows = Self {
            body: whole,
            last_state,
            hash_is_alive: has_no_other_live_symbol(whole),
            ..Self::default()
        };
        // Unless a title follows the sizes, it takes the rows to tell whether they are rows too.
        let (mut titles, mut sizes) = (Vec::new(), Vec::new());
        let mut lines = text::lines(whole).filter(|line| !is_blank(line));
        while let Some(line) = lines.next().filter(|_| rows.column_names.is_none()) {
            let (filled, below) = (text::trim(line), lines.clone().take(SNIFFED_ROWS));
            let data = below.clone().filter(|line| !rows.is_comment(line));
            if rows.is_comment(line) && !sizes.is_empty() {
                continue;
            } else if rows.is_comment(line) || rows.is_ruling(line, below)? {
                // It only joins the heading.
            } else if let Some(start) = matrix::start_in(filled) {
                rows.heading = &whole[..whole.offset(line)];
                rows.body = &whole[whole.offset(start)..];
                rows.matrix = Some(matrix::rows(rows.body, memory)?);
                break;
            } else if let Some(has_index) = heading::names_columns(line, data, last_state) {
                (rows.column_names, rows.has_index) = (Some(filled), has_index);
            } else if is_title(filled, last_state)
                && !sizes.iter().any(|&size| rows.is_digits(size))
            {
                titles.push(filled);
            } else if size_in(filled).is_some() && sizes.len() < MOST_SIZES {
                sizes.push(filled);
                continue;
            } else {
                break;
            }
            if titles.len() > MOST_TITLES {
                return Err(Fault::new(titles[0], PROSE));
            }
            rows.body = text::split_line(&whole[whole.offset(line)..]).1;
            rows.heading = &whole[..whole.offset(rows.body)];
        }
        // Where spaces are the dead cells, so are those outside the bars.
        let is_padded = |row: &str| {
            let has_bare_bars = row.starts_with(" |") && row.ends_with("| ");
            let has_spaced_bars = row.starts_with("  | ")
                && row.ends_with(" |  ")
                && row.split(" | ").all(|field| field.chars().count() == 1);
            (has_bare_bars || has_spaced_bars) && !row.contains(is_dead)
        };
        let has_bars =
            rows.filled().all(|row| between_bars(row).is_some()) && !rows.filled().all(is_padded);
        rows.has_bars = has_bars;
        let no_rows = "there are no rows of cells; the file may be cut off";
        match titles.first() {
            _ if rows.filled().next().is_some() => Ok(rows),
            Some(title) => Err(Fault::new(title, PROSE)),
            None if text::trim_start(whole).starts_with('#') => Err(Fault::new(whole, no_rows)),
            None => Err(Fault::new(text::end_of(whole), no_rows)),
        }
    }

    /// Whether `line` underlines a title, or is a banner of `#` around comments. It does not if it
    /// could be one of the rows `below`.
    fn is_ruling(
        &self,
        line: &'a str,
        below: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<bool, Fault<'a>> {
        let (line, above) = (text::trim(line), text::lines(self.heading).last());
        let above = text::trim(above.unwrap_or_default());
        let mut below = below.peekable();
        let opens = |next: &&str| next.starts_with('#') && self.is_comment(next);
        let opens = below.peek().is_some_and(opens);
        let rows = below.filter(|row| !self.is_comment(row));
        let has_other_width = || {
            let mut others = rows.clone().map(text::trim).filter(|row| *row != line);
            let widths: Vec<_> = others.clone().map(|row| row.chars().count()).collect();
            others.any(|row| row.ends_with(is_dead))
                && widths
                    .iter()
                    .all(|&width| width == widths[0] && width != line.len())
        };
        let has = |symbol| rows.clone().any(|row| row.contains(symbol));
        let has_dead_cells = || {
            rows.clone()
                .any(|row| row.contains(is_dead) || words(row).ne([row]))
        };
        match ruled_with(line).or((line == "#").then_some('#')) {
            Some('=') => Ok(true),
            Some('#') if (opens || !above.is_empty()) && has_other_width() => Ok(true),
            Some('#') if opens || line == "#" && above.starts_with('#') => {
                let cause =
                    "this may be a row or part of the comments; start the comments with `!`";
                Err(Fault::new(line, cause))
            }
            Some(dash @ ('-' | '_' | '~'))
                if is_title(above, self.last_state) && !above.starts_with('!') =>
            {
                Ok(!has(dash) && has_dead_cells() || has_other_width())
            }
            _ => Ok(false),
        }
    }

    fn is_comment(&self, line: &str) -> bool {
        let line = text::trim(line);
        line.starts_with('!')
            || line.starts_with('#') && (!self.hash_is_alive || heading::is_worded_comment(line))
    }

    /// Whether each cell is sure to be a field of its own.
    pub fn is_table(&self) -> bool {
        self.column_names.is_some() || matches!(self.opening(), Some('[' | '{' | '('))
    }

    pub fn may_be_size(&self, line: &str) -> bool {
        self.matrix.is_none() && self.column_names.is_none() && size_in(line).is_some()
    }

    /// Whether a line has only the digits of states, with or without separators.
    pub fn is_digits(&self, line: &str) -> bool {
        let mut digits = words(line).flat_map(str::chars).map(|one| one.to_digit(10));
        digits.all(|digit| digit.is_some_and(|state| state <= self.last_state))
    }

    /// The mark just before a row of a matrix: a bracket, a parenthesis or a quote.
    pub fn opening(&self) -> Option<char> {
        let first = self.matrix.as_ref()?.first()?;
        self.body[..self.body.offset(first)].chars().last()
    }

    /// Every row, and the blank lines among them, with their indentation.
    pub fn all(&self) -> Box<dyn Iterator<Item = &'a str> + '_> {
        let lines = text::lines(&self.body[self.start..]).filter(|line| !self.is_comment(line));
        match &self.matrix {
            Some(rows) => Box::new(rows.iter().copied()),
            None if self.has_index => Box::new(lines.map(|line| heading::split_index(line).1)),
            None if self.has_bars => Box::new(lines.filter_map(between_bars)),
            None => Box::new(lines),
        }
    }

    pub fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.all().filter(|row| !text::trim_start(row).is_empty())
    }

    /// Whether the rows are in brackets, with no other pair around them all.
    pub fn has_loose_brackets(&self) -> bool {
        let first_row = self.matrix.as_ref().and_then(|rows| rows.first());
        first_row.is_some_and(|row| self.body.offset(row) == 1)
    }

    /// Whether another board may start between two rows: at a comment with a number, such as
    /// `# Generation 1`, or at an empty line between brackets that are not those of one matrix.
    pub fn are_parted(&self, upper: &str, lower: &str) -> bool {
        let between = &self.body[self.body.offset(upper) + upper.len()..self.body.offset(lower)];
        text::lines(between).skip(1).any(|line| {
            self.is_comment(line) && line.contains(char::is_numeric)
                || line.is_empty() && self.has_loose_brackets()
        })
    }

    /// The titles and the comments, with their marks.
    pub fn skipped_lines(&self) -> impl Iterator<Item = &'a str> {
        let is_text = |&line: &&str| !is_blank(line) && Some(line) != self.column_names;
        let above = text::filled_lines(self.heading).filter(is_text);
        above.chain(text::filled_lines(self.body).filter(|line| self.is_comment(line)))
    }

    pub fn titles(&self) -> impl Iterator<Item = &'a str> {
        let lines = self.skipped_lines();
        lines.filter(|line| !line.starts_with(['!', '#']))
    }

    /// What parts the cells of a row, if anything does. A row of a spreadsheet may have one cell
    /// and so no mark, but spaces beside marks are no separator.
    pub fn separator(&self) -> Option<char> {
        let rows = self.filled().take(SNIFFED_ROWS);
        let rows = rows.filter(|row| self.matrix.is_some() || !is_title(row, self.last_state));
        let separators = rows.filter_map(fields::separator_of);
        let found = separators.max_by_key(|&separator| separator != ' ');
        found.or(self.is_table().then_some(','))
    }
}

/// A spreadsheet writes an empty row as its separators.
fn is_blank(line: &str) -> bool {
    words(line).next().is_none() && !line.contains('[')
}

/// Whether lines that start with `#` may be rows: the others have `#` too, or no live symbol, or
/// just one symbol with which those lines are drawn as well.
fn has_no_other_live_symbol(whole: &str) -> bool {
    let lines = text::filled_lines(whole).take(SNIFFED_ROWS);
    let lines = lines.filter(|line| !line.starts_with(['!', '=', '~']) && !is_title(line, 1));
    let (hashed, others): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('#'));
    let sizes = others
        .iter()
        .take(MOST_SIZES)
        .map_while(|line| size_in(line))
        .count();
    let mut symbols = others
        .into_iter()
        .skip(sizes)
        .flat_map(words)
        .flat_map(str::chars);
    let first = symbols.clone().next().unwrap_or('.');
    let is_row = |line: &&str| {
        line.len() > 2 && line.trim_matches([first, '#']).is_empty() && line.contains(first)
    };
    symbols.clone().any(|symbol| symbol == '#')
        || symbols.clone().all(is_dead)
        || symbols.all(|symbol| symbol == first) && hashed.iter().any(is_row)
}

fn between_bars(line: &str) -> Option<&str> {
    text::trim(line).strip_prefix('|')?.strip_suffix('|')
}

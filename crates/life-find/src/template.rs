//! [`Template`]: the grid files of Logic Life Search.

use hashbrown::HashMap;

use crate::error::{Error, Result, check_size};

/// Some generations of a box of cells, each of which is known, free, or tied to others by a name.
///
/// Spaces, commas, semicolons or tabs part the cells, a line is a row, an empty line parts the
/// generations, and `#` starts a comment.
///
/// A cell is `0`, `1`, `*` for either, or a name of letters, digits and `_`.
/// A `-` before it means the opposite, and a `'` after it frees it from following the generation
/// before. All around the box is dead, and stays so.
///
/// ```
/// // Any period-2 oscillator in a 3×3 box whose top-left edge cell changes.
/// let text = "a b c\nd e f\ng h i\n\n* -b *\n* * *\n* * *\n\na b c\nd e f\ng h i";
/// life_find::Template::parse(text.as_bytes())?;
/// # Ok::<(), life_find::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    width: usize,
    /// Each in reading order.
    generations: Vec<Vec<Entry>>,
    name_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub value: Value,
    pub is_free: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Known(bool),
    Any,
    Named { index: usize, is_negated: bool },
}

struct Line<'a> {
    number: usize,
    /// Each with its column.
    words: Vec<(usize, &'a str)>,
    has_comment: bool,
}

impl Template {
    /// The most bytes that its text may have.
    pub const MAX_BYTES: usize = 1 << 22;

    /// Reads UTF-8, or UTF-16 that has a byte order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        check_size(
            bytes.len() as u128,
            "bytes or more in its template",
            Self::MAX_BYTES as u128,
        )?;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // A program on Windows that writes CRLF to a text file gives CR CR LF.
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
        let mut lines = Vec::from_iter((1..).zip(text.split(['\n', '\r'])).map(Line::new));
        // To Logic Life Search a line with only a comment is an empty one. If that makes
        // generations of different heights, the comment was meant to stand between two rows.
        Self::of_lines(&lines).or_else(|error| {
            lines.retain(|line| !line.has_comment || !line.words.is_empty());
            Self::of_lines(&lines).map_err(|_| error)
        })
    }

    fn of_lines(lines: &[Line]) -> Result<Self> {
        let blocks = lines.split(|line| line.words.is_empty());
        let blocks = Vec::from_iter(blocks.filter(|rows| !rows.is_empty()));
        let Some(first) = blocks.first() else {
            return Err(fault(1, 1, "the template has no cells"));
        };
        let width = first[0].words.len();
        let mut names = HashMap::new();
        let mut generations = Vec::new();
        for rows in &blocks {
            let mut entries = Vec::new();
            for row in *rows {
                for &(column, word) in &row.words {
                    let entry = Entry::parse(word, width == 1, &mut names);
                    entries.push(entry.map_err(|cause| fault(row.number, column, cause))?);
                }
                row.check_width(width, first[0].number)?;
            }
            if rows.len() != first.len() {
                let (own, height) = (rows.len(), first.len());
                let cause = format!(
                    "the number of rows is {own} in this generation, and {height} in the first"
                );
                return Err(fault(rows[0].number, 1, cause));
            }
            generations.push(entries);
        }
        Ok(Self {
            width,
            generations,
            name_count: names.len(),
        })
    }

    pub(crate) fn size(&self) -> [i128; 2] {
        [self.width, self.generations[0].len() / self.width].map(|side| side as i128)
    }

    pub(crate) fn generations(&self) -> &[Vec<Entry>] {
        &self.generations
    }

    pub(crate) fn name_count(&self) -> usize {
        self.name_count
    }
}

impl<'a> Line<'a> {
    fn new((number, text): (usize, &'a str)) -> Self {
        let (cells, comment) = text.split_at(text.find('#').unwrap_or(text.len()));
        let mut words = Vec::new();
        let mut column = 1;
        for word in cells.split(|symbol: char| ",;".contains(symbol) || symbol.is_whitespace()) {
            if !word.is_empty() {
                words.push((column, word));
            }
            column += word.chars().count() + 1;
        }
        Self {
            number,
            words,
            has_comment: !comment.is_empty(),
        }
    }

    fn check_width(&self, width: usize, first_line: usize) -> Result<()> {
        let own = self.words.len();
        if own == width {
            return Ok(());
        }
        let (column, _) = self.words[width.min(own - 1)];
        let cause =
            format!("the number of cells is {own} in this row, and {width} in line {first_line}");
        Err(fault(self.number, column, cause))
    }
}

impl Entry {
    /// A word that `is_whole_row` may be cells that were typed with nothing between them.
    fn parse<'a>(
        word: &'a str,
        is_whole_row: bool,
        names: &mut HashMap<&'a str, usize>,
    ) -> Result<Self, String> {
        // Word processors turn the straight quote into a curly one.
        let bound = word.trim_end_matches(['\'', '’']);
        let name = bound.trim_start_matches('-');
        let is_negated = (bound.len() - name.len()) % 2 == 1;
        let is_of_names = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
        let value = match name {
            "0" | "1" => Value::Known((name == "1") != is_negated),
            "*" => Value::Any,
            _ if is_whole_row && name.len() > 1 && name.chars().all(|one| "01*".contains(one)) => {
                return Err("put a space or a comma between the cells of a row".into());
            }
            _ if !name.is_empty() && name.chars().all(is_of_names) => {
                let next = names.len();
                let index = *names.entry(name).or_insert(next);
                Value::Named { index, is_negated }
            }
            _ => {
                let shown: String = word.chars().take(20).collect();
                return Err(format!(
                    "expected 0, 1, * or a name of letters and digits, and not {shown:?}"
                ));
            }
        };
        Ok(Self {
            value,
            is_free: bound.len() < word.len(),
        })
    }
}

fn fault(line: usize, column: usize, cause: impl Into<String>) -> Error {
    let cause = cause.into();
    Error::InvalidTemplate {
        line,
        column,
        cause,
    }
}

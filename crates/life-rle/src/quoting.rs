//! Patterns as they are copied from a forum or a mail: in a code block, or behind `> `.
//!
//! What is taken away becomes spaces, so that an error still has its own line and column.

use nom::Offset;

use crate::{rle, text};

/// A quotation is looked for in this many lines from the top.
const MOST_LINES_ABOVE: usize = 200;

pub struct Unquoted {
    pub text: String,
    /// Whether another code block follows the one that was kept.
    pub has_more: bool,
    /// Whether there are words above or below it.
    pub has_prose: bool,
}

pub fn is_quoted(whole: &str) -> bool {
    top_lines(whole).any(|line| code_after_tag(line).is_some()) || is_behind_marks(whole)
}

pub fn unquote(whole: &str) -> Unquoted {
    let (above, code, below) = match top_lines(whole).find_map(code_after_tag) {
        Some(start) => {
            let (above, rest) = whole.split_at(whole.offset(start));
            let end = text::lines(rest)
                .find_map(closing_tag)
                .map_or(rest.len(), |tag| rest.offset(tag));
            (above, &rest[..end], &rest[end..])
        }
        None => ("", whole, ""),
    };
    let blank = |symbol| {
        if matches!(symbol, '\n' | '\r') {
            symbol
        } else {
            ' '
        }
    };
    let mut text: String = above.chars().map(blank).collect();
    for line in code.split_inclusive(['\n', '\r']) {
        let unmarked = without_marks(line);
        text.extend(line[..line.len() - unmarked.len()].chars().map(blank));
        text += unmarked;
    }
    // The tags themselves have letters too.
    let opening = above.rfind("```").or(above.rfind('[')).unwrap_or(0);
    let below = text::after(below, "[/code]").unwrap_or(below.trim_start_matches('`'));
    Unquoted {
        text,
        has_more: text::lines(below).any(|line| code_after_tag(line).is_some()),
        has_prose: [&above[..opening], below]
            .iter()
            .any(|prose| prose.contains(char::is_alphanumeric)),
    }
}

/// The lines that are no comments, down to any that is plainly RLE.
fn top_lines(whole: &str) -> impl Iterator<Item = &str> {
    text::filled_lines(whole)
        .take(MOST_LINES_ABOVE)
        .filter(|line| !line.starts_with(['#', '!']))
        .take_while(|line| !rle::is_header(line) && !rle::is_plain_runs(line))
}

/// A quotation above a pattern of the writer's own is only a title.
fn is_behind_marks(whole: &str) -> bool {
    top_lines(whole).any(|line| line.starts_with('>')) && rle::find_header(whole).is_none()
}

fn without_marks(line: &str) -> &str {
    line.trim_start_matches(|symbol| symbol == '>' || text::is_space(symbol))
}

/// What follows `[code]`, `[code=text]` or Markdown's fence, if `line` has one.
fn code_after_tag(line: &str) -> Option<&str> {
    if without_marks(line).starts_with("```") {
        return Some(text::end_of(line));
    }
    let rest = find(line, "[code").map(|tag| &tag["[code".len()..])?;
    rest.split_once(']')
        .filter(|_| rest.starts_with([']', '=']))
        .map(|(_, code)| code)
}

fn closing_tag(line: &str) -> Option<&str> {
    find(line, "[/code]").or_else(|| line.find("```").map(|at| &line[at..]))
}

/// `line` from where it first has `tag`, in any letter case.
fn find<'a>(line: &'a str, tag: &str) -> Option<&'a str> {
    let brackets = memchr::memchr_iter(b'[', line.as_bytes());
    brackets
        .map(|at| &line[at..])
        .find(|rest| text::after(rest, tag).is_some())
}

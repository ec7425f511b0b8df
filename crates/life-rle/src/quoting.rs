//! Patterns as they are copied from a forum or a mail: in a code block, or behind `> `.
//!
//! What is taken away becomes spaces, so that an error still has its own line and column.

use nom::Offset;

use crate::parsers::is_rle_header;
use crate::{rle, text};

/// A quotation is looked for in this many lines from the top.
const MOST_LINES_ABOVE: usize = 200;
/// A pattern and its rule are looked for in this many code blocks.
const MOST_BLOCKS: usize = 16;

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

/// Keeps the first code block that is no rule file, and if that is RLE, the first that is one.
pub fn unquote(whole: &str) -> Unquoted {
    let mut blocks = code_blocks(whole);
    if blocks.is_empty() {
        blocks.push(whole);
    }
    let is_rule = |code: &str| text::after(without_marks(code), "@RULE").is_some();
    let first_that = |wanted| blocks.iter().find(|code| is_rule(code) == wanted).copied();
    let pattern = first_that(false);
    let may_name_a_rule =
        pattern.is_none_or(|code| text::lines(code).map(without_marks).any(is_rle_header));
    let rule = first_that(true).filter(|_| may_name_a_rule);
    let mut kept: Vec<&str> = pattern.into_iter().chain(rule).collect();
    kept.sort_by_key(|code| whole.offset(code));

    let mut text = String::new();
    let mut has_prose = false;
    let mut rest = whole;
    for code in &kept {
        let above = &rest[..rest.offset(code)];
        has_prose |= has_words(above);
        text.extend(above.chars().map(blank));
        for line in code.split_inclusive(['\n', '\r']) {
            let unmarked = without_marks(line);
            text.extend(line[..line.len() - unmarked.len()].chars().map(blank));
            text += unmarked;
        }
        rest = &rest[above.len() + code.len()..];
    }
    Unquoted {
        text,
        has_more: blocks.len() > kept.len(),
        has_prose: has_prose || has_words(rest),
    }
}

fn code_blocks(whole: &str) -> Vec<&str> {
    let mut blocks = Vec::new();
    let mut start = top_lines(whole).find_map(code_after_tag);
    while let Some(code) = start.filter(|_| blocks.len() < MOST_BLOCKS) {
        let rest = &whole[whole.offset(code)..];
        let closing = text::lines(rest).find_map(closing_tag);
        let (code, below) = rest.split_at(closing.map_or(rest.len(), |tag| rest.offset(tag)));
        blocks.push(code);
        start = text::lines(without_closing_tag(below)).find_map(code_after_tag);
    }
    blocks
}

fn without_closing_tag(text: &str) -> &str {
    text::after(text, "[/code]").unwrap_or(text.trim_start_matches('`'))
}

/// Whether the text beside a code block has more than the tags, which have letters too.
fn has_words(beside: &str) -> bool {
    let last_line = text::filled_lines(beside).last().unwrap_or_default();
    let tag = beside.rfind("```").or(beside.rfind('['));
    let tag = tag.filter(|_| code_after_tag(last_line).is_some_and(str::is_empty));
    without_closing_tag(&beside[..tag.unwrap_or(beside.len())]).contains(char::is_alphanumeric)
}

fn blank(symbol: char) -> char {
    if matches!(symbol, '\n' | '\r') {
        symbol
    } else {
        ' '
    }
}

/// The lines that are no comments, down to any that is plainly RLE.
fn top_lines(whole: &str) -> impl Iterator<Item = &str> {
    text::filled_lines(whole)
        .take(MOST_LINES_ABOVE)
        .filter(|line| !line.starts_with(['#', '!']))
        .take_while(|line| !is_rle_header(line) && !rle::is_plain_runs(line))
}

/// A quotation above a pattern of the writer's own is only a title.
fn is_behind_marks(whole: &str) -> bool {
    top_lines(whole).any(|line| line.starts_with('>')) && rle::find_header(whole).is_none()
}

fn without_marks(line: &str) -> &str {
    line.trim_start_matches(|symbol| symbol == '>' || text::is_space(symbol))
}

/// What follows `[code]`, `[code=text]` or Markdown's fence, if `line` has one. A forum shows its
/// tag as the words `Code: Select all`, which can be copied onto the first line.
fn code_after_tag(line: &str) -> Option<&str> {
    let after_words = text::after(without_marks(line), "Code: Select all");
    if let Some(code) = after_words.filter(|code| !text::trim(code).is_empty()) {
        return Some(code);
    }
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

//! Rows in brackets: a JSON matrix, or what Python, NumPy or C make of a board or a set of cells.

use life_core::Error;
use nom::Offset;
use serde_json::value::RawValue;

use super::heading;
use crate::error::Fault;
use crate::text;

const OPENING: [char; 3] = ['[', '{', '('];

/// `line` from the bracket that opens a board, if it has one. The board's name may come first:
/// `glider = [`.
pub fn start_in(line: &str) -> Option<&str> {
    let value = text::trim_start(line.split_once('=').map_or(line, |(_, value)| value));
    let nested = ["[[", "{{", "[(", "{("].map(|pair| line.find(pair));
    let start = match nested.into_iter().flatten().min() {
        _ if line.starts_with(OPENING) => line,
        Some(at) => &line[at..],
        None if line.ends_with(['[', '{']) => &line[line.len() - 1..],
        None => value,
    };
    let inside = text::trim_start(start.strip_prefix(OPENING)?);
    let is_title = inside.starts_with(char::is_alphabetic) && heading::is_title(inside, 1);
    let first_five: Vec<char> = line.chars().take(5).collect();
    let is_boxes = matches!(
        first_five[..],
        ['[', _, ']', '[', ..] | ['[', _, ']', ' ', '[']
    );
    (!is_title && !is_boxes).then_some(start)
}

/// The text inside each row's brackets or quotes.
pub fn rows(body: &str, memory: u64) -> Result<Vec<&str>, Fault<'_>> {
    if body.contains("\":") {
        let cause = "this has a JSON object; give only the matrix, as in [[0,1,0],[1,1,1]]";
        return Err(Fault::new(body, cause));
    }
    // The text is held twice, and each row takes two slices.
    if 2 * body.len() as u64 + 32 * body.matches(OPENING).count() as u64 > memory.max(1 << 22) {
        let (what, limit) = ("the text of this file", memory);
        return Err(Fault::new(body, Error::MemoryLimit { what, limit }));
    }
    // NumPy prints this after an array.
    let body = text::trim_end(body.split("dtype=").next().unwrap_or(body));
    let json = as_json_list(body);
    let original = |part: &str| &body[json.offset(part) - 1..][..part.len()];
    let mut rows: Vec<&RawValue> = serde_json::from_str(&json).map_err(|error| {
        // The column is that of the byte at fault, and counts the list's own bracket.
        let at = &body[body.floor_char_boundary(error.column().saturating_sub(2))..];
        if error.is_eof() {
            Fault::new(at, "a bracket is not closed, so the file may be cut off")
        } else {
            Fault::unexpected(at, "a row of cells in brackets")
        }
    })?;
    // A string of one character is a cell.
    let is_row = |value: &RawValue| {
        let text = value.get();
        text.starts_with('[') || text.starts_with('"') && text.chars().count() > 3
    };
    if let Ok(inner) = serde_json::from_str::<Vec<&RawValue>>(rows[0].get())
        && inner.iter().any(|value| is_row(value))
    {
        if let Some(second) = rows.get(1) {
            return Err(Fault::new(original(second.get()), "a file holds one board"));
        }
        rows = inner;
    }
    let inside = |row: &RawValue| match original(row.get()) {
        at if row.get().rfind('[') > Some(0) => Err(Fault::new(
            at,
            "these are rows within a row; a file holds one board",
        )),
        at if !row.get().starts_with(['[', '"']) => {
            Err(Fault::unexpected(at, "a row of cells in brackets"))
        }
        at => Ok(&at[1..at.len() - 1]),
    };
    rows.into_iter().map(inside).collect()
}

/// The values of `body` as a JSON list on one line, in which each byte keeps its place. Other
/// languages have other brackets and quotes, trailing commas, or spaces in place of commas.
fn as_json_list(body: &str) -> String {
    let mut json = format!("[{body}]").into_bytes();
    let is_gap = |byte: u8| byte.is_ascii_whitespace() || b",;[]{}()".contains(&byte);
    let (mut previous, mut depth, mut quote) = (0, 0, None);
    for at in 1..json.len() {
        let (byte, next) = (json[at], json.get(at + 1).copied());
        let is_in_string = quote.is_some();
        json[at] = match byte {
            _ if quote.take_if(|quote| *quote == byte).is_some() => b'"',
            _ if is_in_string => byte,
            b'"' | b'\'' => {
                quote = Some(byte);
                b'"'
            }
            b'[' | b'{' | b'(' => b'[',
            // This one closes a call, such as `array(`.
            b')' if depth == 0 => b' ',
            b']' | b'}' | b')' => b']',
            b';' => b',',
            b'\r' | b'\n' => b' ',
            // Java prints symbols with no quotes. Any value can stand in, since cells are read
            // from `body`.
            _ if !is_gap(byte) && is_gap(json[at - 1]) && next.is_some_and(is_gap) => b'0',
            b'.' if next.is_some_and(is_gap) => b' ',
            _ => byte.to_ascii_lowercase(),
        };
        match (json[previous], json[at]) {
            _ if is_in_string => {}
            (_, b' ' | b'\t') => continue,
            (b',', b']') => json[previous] = b' ',
            (b',' | b'[', b',') if at > previous + 1 => json[at - 1] = b'0',
            (b',' | b'[', _) | (_, b',' | b']') => {}
            _ if at > previous + 1 => json[at - 1] = b',',
            _ => {}
        }
        depth += i64::from(json[at] == b'[') - i64::from(json[at] == b']');
        previous = at;
    }
    String::from_utf8(json).expect("only ASCII was replaced")
}

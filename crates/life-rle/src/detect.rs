//! Telling a file's format from its content.

use nom::Offset;

use crate::error::Fault;
use crate::parsers::is_rle_header;
use crate::settings::Settings;
use crate::states::States;
use crate::{Cure, Format, apgcode, board, life105, pbm, rle, signatures, text};

/// How far into a file to look for signs that it is not text.
const SNIFFED_CHARACTERS: usize = 1024;
/// How far to look for the counts of RLE.
const SNIFFED_LINES: usize = 16;

pub fn format_of<'a>(whole: &'a str, settings: &Settings) -> Result<Format, Fault<'a>> {
    let start = text::trim_start(whole);
    if start.is_empty() {
        return Err(Fault::new(&whole[..0], "the input is empty"));
    }
    if ["<!doctype", "<html", "<head", "<body", "<?xml", "<!--"]
        .iter()
        .any(|tag| text::after(start, tag).is_some())
    {
        return Err(Fault::new(
            start,
            "this looks like an HTML page; download the pattern file itself",
        ));
    }
    if text::after(start, signatures::MACROCELL).is_some() {
        return Ok(Format::Macrocell);
    }
    if text::after(start, "@RULE").is_some() && rle::find_header(whole).is_none() {
        return Err(Fault::new(start, "this is a rule file, and has no pattern")
            .with_cure(Cure::OpenAsRule));
    }
    if text::after(start, "#MCell").is_some() {
        return Ok(Format::MCell);
    }
    if pbm::is_bitmap(whole) {
        return Ok(Format::Plaintext);
    }
    if let Some(header) = rle::find_header(whole) {
        let below = text::split_line(&whole[whole.offset(header)..]).1;
        // Above a picture, `x = 3, y = 3` only gives its size.
        let is_picture = !header.contains(['$', '!']) && is_picture_and_not_runs(below);
        return if is_picture {
            board::format_of(whole, settings)
        } else {
            Ok(Format::Rle)
        };
    }
    let outside_comments = text::filled_lines(whole).filter(|line| !line.starts_with(['#', '!']));
    if outside_comments
        .flat_map(str::chars)
        .take(SNIFFED_CHARACTERS)
        .any(|symbol| symbol == '\0')
    {
        return Err(Fault::new(
            start,
            "this looks like binary data, or UTF-16 with no byte-order mark",
        ));
    }
    let tags = text::filled_lines(whole).map_while(|line| line.strip_prefix('#'));
    let version = tags
        .into_iter()
        .find_map(|line| text::trim(text::after(line, "life")?).strip_prefix("1.0"));
    if let Some(version) = version {
        return Ok(if version.starts_with('6') {
            Format::Life106
        } else {
            Format::Life105
        });
    }
    let mut data = text::filled_lines(whole).filter(|line| !line.starts_with('#'));
    let Some(first) = data.next() else {
        return board::format_of(whole, settings);
    };
    // A picture under a position or a rule is Life 1.05 without its first line.
    let is_placed = |line: &str| {
        matches!(
            line.strip_prefix('#').map(text::split_tag),
            Some((Some('P' | 'R'), _))
        )
    };
    // Where `B` and `2` are states, only its own marks tell RLE from a picture.
    let is_picture_of_states =
        settings.default_states() != States::Two && !whole.contains(['$', '!']);
    match first {
        "!" if data.next().is_none() => Ok(Format::Rle),
        _ if apgcode::is_code(first) => Ok(Format::Apgcode),
        _ if !first.starts_with('!')
            && !is_picture_of_states
            && rle::may_start_body(first)
            && is_runs(first, whole) =>
        {
            Ok(Format::Rle)
        }
        _ if settings.default_states() != States::Two && is_one_row_of_states(first) => {
            Ok(Format::Rle)
        }
        _ if first.chars().all(life105::is_cell) && text::filled_lines(whole).any(is_placed) => {
            Ok(Format::Life105)
        }
        _ if first.starts_with('<') => Err(Fault::new(
            first,
            "this looks like HTML; download the pattern file itself",
        )),
        _ => board::format_of(whole, settings),
    }
}

/// Such as `BA3C!`.
fn is_one_row_of_states(line: &str) -> bool {
    let is_item = |symbol| matches!(symbol, 'A'..='X' | '.' | '0'..='9');
    let row = line.strip_suffix('!');
    row.is_some_and(|row| !row.is_empty() && row.chars().all(is_item))
}

/// Whether text with no header, which starts with `first` and could be either, is RLE and not a
/// picture.
fn is_runs(first: &str, whole: &str) -> bool {
    let has_cells = |line: &str| line.contains(['b', 'o', 'B', 'O', 'A']);
    let has_counts =
        |line: &str| has_cells(line) && line.contains(|symbol| matches!(symbol, '2'..='9'));
    let data = text::filled_lines(whole).filter(|line| !line.starts_with(['#', '!']));
    let is_one_row = first.split_once('!').is_some_and(|(row, _)| has_cells(row))
        || first.contains(['b', 'B']) && data.clone().nth(1).is_none();
    // Rows with no live letter and no end are a picture whose live cells are `$`.
    let has_rows = rle::has_rows(whole)
        && data
            .clone()
            .any(|line| has_cells(line) || line.contains('!'));
    // A title such as `9B` has a count too.
    let is_picture = |line: &str| line.starts_with('.') && line.contains(['#', '*']);
    let mut top = data.take(SNIFFED_LINES);
    is_one_row || has_rows || top.clone().any(has_counts) && !top.any(is_picture)
}

/// Whether the text below a header is rows of a picture. With a `!` added, RLE would join them into
/// one.
fn is_picture_and_not_runs(below: &str) -> bool {
    let rows =
        text::filled_lines(below).filter(|line| !line.starts_with('#') && !is_rle_header(line));
    let is_only_in_runs = |symbol| matches!(symbol, 'b' | 'B' | '2'..='9');
    memchr::memchr2(b'$', b'!', below.as_bytes()).is_none()
        && text::filled_lines(below).nth(1).is_some()
        && !rows
            .take(SNIFFED_LINES)
            .any(|row| row.contains(is_only_in_runs))
}

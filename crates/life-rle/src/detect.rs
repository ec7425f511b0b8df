//! Telling a file's format from its content.

use crate::error::Fault;
use crate::{Format, apgcode, life105, macrocell, plaintext, rle, text};

/// How far into a file to look for signs that it is not text.
const SNIFFED_CHARACTERS: usize = 1024;

pub fn format_of(whole: &str) -> Result<Format, Fault<'_>> {
    let start = text::trim_start(whole);
    if start.is_empty() {
        return Err(Fault::new(&whole[..0], "the input is empty"));
    }
    if ["<!doctype", "<html", "<head", "<body", "<?xml", "<!--"]
        .iter()
        .any(|tag| text::after(start, tag).is_some())
    {
        return Err(Fault::new(start, "this looks like an HTML page; download the pattern file itself"));
    }
    if text::after(start, macrocell::SIGNATURE).is_some() {
        return Ok(Format::Macrocell);
    }
    if text::after(start, "#MCell").is_some() {
        return Ok(Format::MCell);
    }
    if rle::find_header(whole).is_some() {
        return Ok(Format::Rle);
    }
    let outside_comments = text::filled_lines(whole).filter(|line| !line.starts_with(['#', '!']));
    if outside_comments.flat_map(str::chars).take(SNIFFED_CHARACTERS).any(|symbol| symbol == '\0') {
        return Err(Fault::new(start, "this looks like binary data, or UTF-16 with no byte-order mark"));
    }
    let tags = text::filled_lines(whole).map_while(|line| line.strip_prefix('#'));
    let version =
        tags.into_iter().find_map(|line| text::trim(text::after(line, "life")?).strip_prefix("1.0"));
    if let Some(version) = version {
        return Ok(if version.starts_with('6') { Format::Life106 } else { Format::Life105 });
    }
    // A picture under a position or a rule is Life 1.05 without its first line.
    let is_placed =
        |line: &str| matches!(line.strip_prefix('#').map(text::split_tag), Some((Some('P' | 'R'), _)));
    let mut data = text::filled_lines(whole).filter(|line| !line.starts_with('#'));
    let Some(first) = data.next() else {
        return Err(Fault::new(start, "there are comments but no pattern; the file may be cut off"));
    };
    let is_rle_line = |line: &str| !line.starts_with('!') && line.contains(['$', '!']);
    match first {
        "!" if data.clone().next().is_none() => Ok(Format::Rle),
        _ if first.starts_with('!') => Ok(Format::Plaintext),
        _ if first.chars().all(plaintext::is_cell) && !data.any(is_rle_line) => {
            Ok(if text::filled_lines(whole).any(is_placed) { Format::Life105 } else { Format::Plaintext })
        }
        _ if apgcode::is_code(first) => Ok(Format::Apgcode),
        _ if life105::read_point(first).is_ok() => {
            Err(Fault::new(first, "this looks like a list of cells; if so, put `#Life 1.06` above it"))
        }
        _ if rle::may_start_body(first) => Ok(Format::Rle),
        // Most likely a picture with a stray character, which its parser can point at.
        _ if first.starts_with(['.', '*']) => Ok(Format::Plaintext),
        _ if first.starts_with('<') => {
            Err(Fault::new(first, "this looks like HTML; download the pattern file itself"))
        }
        _ => Err(Fault::new(
            first,
            "this looks like prose, not a pattern; RLE starts with a header such as `x = 3, y = 3`",
        )),
    }
}

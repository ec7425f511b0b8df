//! RLE: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, and runs of cells up to a `!`.

mod body;
mod header;
mod tags;
mod write;

pub use body::may_start_body;
pub use body::{Body, Stop};
use header::Header;
pub use header::find_header;
use nom::Offset;
use tags::Tags;
pub use write::write;

use crate::error::Fault;
use crate::states::{Palette, States};
use crate::{Document, Reader, text};

pub fn read<'a>(whole: &'a str, reader: &Reader) -> Result<Document, Fault<'a>> {
    let mut document = Document::default();
    let (mut tags, mut header) = (Tags::default(), Header::default());

    let (titles, mut rest) = whole.split_at(find_header(whole).map_or(0, |line| whole.offset(line)));
    for line in text::filled_lines(titles) {
        match line.strip_prefix('#') {
            Some(tagged) => tags.read(tagged, &mut document)?,
            None => document.add_comment(line),
        }
    }
    loop {
        rest = text::trim_start(rest);
        let (line, following) = text::split_line(rest);
        rest = match line.strip_prefix('#') {
            Some(tagged) => tags.read(tagged, &mut document).map(|()| following)?,
            None if header.takes(line) => &rest[rest.offset(header.read(line)?)..],
            None => break,
        };
    }

    // The rule comes first, because one of another family explains the strange letters in a body.
    let set_rule = |tags: &Tags<'a>, document: &mut Document| {
        header.rule.or(tags.rule).map_or(Ok(States::Two), |rule| reader.set_rule(document, rule))
    };
    let mut palette = Palette::new(set_rule(&tags, &mut document)?);
    let origin = tags.position().unwrap_or_default();
    let mut body = Body::new(origin, reader);
    let trailer = loop {
        match body.read(rest, &mut palette)? {
            Stop::Exhausted(end) => {
                return Err(Fault::new(
                    end,
                    "there is no closing `!`, so the file may be cut off; if it is whole, add one",
                ));
            }
            Stop::End(trailer) => break trailer,
            Stop::Tag(tagged) => {
                let (line, following) = text::split_line(tagged);
                tags.read(line, &mut document)?;
                rest = following;
            }
        }
    };
    set_rule(&tags, &mut document)?;
    read_trailer(trailer, &mut document);

    document.has_walls = palette.has_walls;
    let drawn = body.size();
    let [x, y] = tags.position().unwrap_or_default();
    let pattern = body.finish().translated(x.saturating_sub(origin[0]), y.saturating_sub(origin[1]));
    document.pattern = pattern.map_err(|error| Fault::new(whole, error))?;
    document.frame = tags.position().is_none().then(|| header.size().unwrap_or(drawn));
    Ok(document)
}

/// Keeps the free text after the `!` as comments, up to any second pattern or rule table.
fn read_trailer(trailer: &str, document: &mut Document) {
    for line in text::filled_lines(trailer.trim_end_matches('\0')) {
        if header::is_header(line)
            || ["#CXRLE", "@RULE"].iter().any(|start| text::after(line, start).is_some())
        {
            return document
                .add_note("only the first pattern was read; another pattern or a rule table follows it");
        }
        document.add_comment(line.strip_prefix('#').map_or(line, text::comment_in));
    }
}

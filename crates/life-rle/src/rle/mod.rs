//! RLE: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, and runs of cells up to a `!`.

mod body;
mod header;
mod tags;
mod write;

pub use body::{Body, Stop, has_rows, is_plain_runs, may_start_body};
use header::Header;
pub use header::find_header;
use nom::Offset;
use tags::Tags;
pub use write::write;

use crate::error::Fault;
use crate::input::Input;
use crate::parsers::is_rle_header;
use crate::settings::Settings;
use crate::states::States;
use crate::{Document, ReadError, rule_comment, rule_file, rule_string, text};

const SECOND_PATTERN: &str = "only the first pattern was read; another follows it";

/// Whether the first piece of a file reaches into its cells, and needs no rule from below them.
pub fn can_be_read_in_pieces(piece: &str) -> bool {
    let mut header = Header::default();
    let is_read = find_header(piece).is_some_and(|line| header.read(line).is_ok());
    let rule = header.rule.filter(|_| is_read);
    has_rows(piece)
        && !rule.is_some_and(|rule| rule_string::may_name_a_file(rule_string::split(rule).0))
}

/// The first piece of `input` must reach into the cells.
pub fn read(
    input: &mut Input,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), ReadError> {
    let mut parser = input.parse(|piece| Parser::start(piece, document, settings))?;
    while !input.parse(|piece| parser.read_cells(piece, document, settings))? {
        if input.is_last_piece() {
            let cause =
                "there is no closing `!`, so the file may be cut off; if it is whole, add one";
            return Err(input.fault_at_end(cause));
        }
        input.next_piece(document)?;
    }
    parser
        .finish(document)
        .map_err(|error| input.fault_at_end(error))?;

    let mut keeps_trailer = true;
    loop {
        input.parse(|piece| {
            keeps_trailer = keeps_trailer && read_trailer(piece, document);
            Ok((text::end_of(piece), ()))
        })?;
        // Even text that is not kept is read, since gzip's check comes at its end.
        if input.is_last_piece() {
            return Ok(());
        }
        input.next_piece(document)?;
    }
}

struct Parser {
    tags: Tags,
    /// From the header.
    stated_size: Option<[u128; 2]>,
    stated_position: Option<[i128; 2]>,
    has_stated_rule: bool,
    states: States,
    body: Body,
}

impl Parser {
    /// Reads all that is above the cells.
    fn start<'a>(
        piece: &'a str,
        document: &mut Document,
        settings: &Settings,
    ) -> Result<(&'a str, Self), Fault<'a>> {
        let mut tags = Tags::default();
        let mut header = Header::default();
        let mut tagged_rule = None;

        let (titles, mut rest) =
            piece.split_at(find_header(piece).map_or(0, |line| piece.offset(line)));
        let rule_above = rule_file::above_a_pattern(titles);
        let is_title = |line: &&str| {
            let in_rule = |file: &str| file.as_bytes().as_ptr_range().contains(&line.as_ptr());
            !rule_above.is_some_and(in_rule)
        };
        for line in text::filled_lines(titles).filter(is_title) {
            match line.strip_prefix('#') {
                Some(tagged) => tagged_rule = tags.read(tagged, document)?.or(tagged_rule),
                None => document.add_comment(line),
            }
        }
        loop {
            rest = text::trim_start(rest);
            let (line, following) = text::split_line(rest);
            if let Some(tagged) = line.strip_prefix('#') {
                tagged_rule = tags.read(tagged, document)?.or(tagged_rule);
                rest = following;
            } else if header.takes(line) {
                rest = &rest[rest.offset(header.read(line)?)..];
            } else {
                break;
            }
        }

        // The rule comes first, because one of another family explains the strange letters in a
        // body.
        let in_a_comment = || rule_comment::labelled_in(&piece[..piece.offset(rest)]);
        let states = match header.rule.or(tagged_rule).or_else(in_a_comment) {
            Some(rule) => settings.set_carried_rule(document, rule, rule_above.unwrap_or(rest))?,
            None => settings.default_states(),
        };
        document.check_rule_file_is_kept(rule_above.unwrap_or_default());
        let origin = tags.position().or(header.position()).unwrap_or_default();
        let parser = Self {
            tags,
            stated_size: header.size(),
            stated_position: header.position(),
            has_stated_rule: header.rule.is_some(),
            states,
            body: Body::new(origin, settings),
        };
        Ok((rest, parser))
    }

    /// Returns whether it came to the closing `!`.
    fn read_cells<'a>(
        &mut self,
        mut rest: &'a str,
        document: &mut Document,
        settings: &Settings,
    ) -> Result<(&'a str, bool), Fault<'a>> {
        loop {
            match self.body.read(rest, self.states)? {
                Stop::Exhausted(unused) => return Ok((unused, false)),
                Stop::End(trailer) => return Ok((trailer, true)),
                Stop::Tag(tagged) => {
                    let line;
                    (line, rest) = text::split_line(tagged);
                    if let Some(rule) = self.tags.read(line, document)?
                        && !self.has_stated_rule
                    {
                        settings.set_rule(document, rule)?;
                    }
                }
            }
        }
    }

    fn finish(self, document: &mut Document) -> Result<(), life_core::Error> {
        // A tag among the cells may have changed the position since they were begun.
        let position = self.tags.position().or(self.stated_position);
        let [dx, dy] = [0, 1]
            .map(|axis| position.unwrap_or_default()[axis].saturating_sub(self.body.origin[axis]));
        document.frame = position
            .is_none()
            .then(|| self.stated_size.unwrap_or(self.body.size()));
        document.pattern = self.body.finish().translated(dx, dy)?;
        Ok(())
    }
}

/// Keeps the free text after the `!` as comments. Returns false at a second pattern or a rule file.
fn read_trailer(trailer: &str, document: &mut Document) -> bool {
    for line in text::filled_lines(trailer.trim_end_matches('\0')) {
        if text::after(line, "@RULE").is_some() {
            let rest = &trailer[trailer.offset(line)..];
            document.check_rule_file_is_kept(rest);
            if text::filled_lines(rest).any(is_rle_header) {
                document.add_note(SECOND_PATTERN);
            }
            return false;
        }
        if is_rle_header(line) || text::after(line, "#CXRLE").is_some() {
            document.add_note(SECOND_PATTERN);
            document.unread = Some("its second pattern");
            return false;
        }
        document.add_comment(line.strip_prefix('#').map_or(line, text::comment_in));
    }
    true
}

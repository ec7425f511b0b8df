//! A file that holds one apgcode, such as `xq4_153`.

use std::io::Write;

use life_core::{Apgcode, Error, Pattern, Rule, Universe};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit0, digit1};

use crate::error::{Fault, Parsed};
use crate::settings::Settings;
use crate::{Document, WriteError, text};

/// Whether `line` starts as any of Catagolue's codes does, even one of those that hold no cells.
pub fn is_code(line: &str) -> bool {
    let numbered = (alt(["xs", "xp", "xq", "yl"].map(tag_no_case)), digit1);
    let prefix: Parsed<_> = (
        alt((numbered, (alt(["ov", "zz"].map(tag_no_case)), digit0))),
        char('_'),
    )
        .parse(line);
    prefix.is_ok()
}

pub fn read<'a>(
    whole: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    let mut lines = text::filled_lines(whole).filter(|line| !line.starts_with('#'));
    let line = lines.next().unwrap_or(whole);
    let code: Apgcode = line.parse().map_err(|error| Fault::new(line, error))?;
    if let Some(more) = lines.next() {
        return Err(Fault::new(
            more,
            "more text follows the apgcode; a file holds one pattern",
        ));
    }
    let rule = settings.rule.as_ref().unwrap_or(&settings.default_rule);
    Document {
        pattern: document.pattern,
        frame: document.frame,
        ..
    } = Document::from_apgcode(&code, rule).map_err(|error| Fault::new(line, error))?;
    text::filled_lines(whole)
        .filter_map(|line| line.strip_prefix('#'))
        .for_each(|line| document.add_comment(text::comment_in(line)));
    Ok(())
}

impl From<Apgcode> for Document {
    fn from(code: Apgcode) -> Self {
        Self::with_cells_of_a_code(code.pattern())
    }
}

impl Document {
    /// The cells of a code, in the states that they have under `rule`.
    pub fn from_apgcode(code: &Apgcode, rule: &Rule) -> Result<Self, Error> {
        let document = Self::with_cells_of_a_code(code.pattern_under(rule)?);
        Ok(Self {
            rule: rule.clone(),
            ..document
        })
    }

    fn with_cells_of_a_code(pattern: Pattern) -> Self {
        let end = |first: i128, length: u128| first as u128 + length;
        let (width, height) = pattern.bounds().map_or((0, 0), |cells| {
            (
                end(cells.x(), cells.width()),
                end(cells.y(), cells.height()),
            )
        });
        // A code has the cells that differ from the background, and so is no board.
        Self {
            pattern,
            frame: Some([width, height]),
            ..Self::default()
        }
    }
}

pub fn write(universe: &Universe, output: &mut impl Write) -> Result<(), WriteError> {
    Ok(writeln!(output, "{}", Apgcode::of(universe)?)?)
}

//! MCell: `#KEYWORD value` lines, with the cells as RLE on those that start with `#L`. It is only
//! read.

use life_core::Topology;
use nom::Parser;
use nom::character::complete::{one_of, u32};

use crate::Document;
use crate::error::Fault;
use crate::parsers::{self, expect};
use crate::rle::{Body, Stop};
use crate::settings::Settings;
use crate::states::States;
use crate::text;

/// WireWorld, in the game "Rules table".
const WIREWORLD: &str =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

pub fn read<'a>(
    whole: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), Fault<'a>> {
    if let Some(line) = text::filled_lines(whole).find(|line| !line.starts_with('#')) {
        return Err(Fault::unexpected(
            line,
            "`#`, which starts every line of an MCell file",
        ));
    }
    let values = |keyword: &'static str| {
        let rests =
            text::filled_lines(whole).filter_map(move |line| text::after(&line[1..], keyword));
        rests
            .filter(|rest| rest.is_empty() || rest.starts_with(text::is_space))
            .map(text::trim)
    };
    values("D").for_each(|comment| document.add_comment(comment));
    document.unread = Some("its settings for MCell");

    let is_about_counts = |game: &str| {
        ["Life", "Generations", "Larger than Life"]
            .iter()
            .any(|known| game.eq_ignore_ascii_case(known))
    };
    let mut states = settings.default_states();
    if let Some(name) = values("GOLLY").next() {
        states = settings.set_rule(document, name)?;
    } else if values("RULE").collect::<String>() == WIREWORLD {
        states = settings
            .set_rule(document, "WireWorld")
            .map_err(|fault| fault.moved_to(whole))?;
    } else if let Some(game) =
        values("GAME").find(|game| !is_about_counts(game) && !settings.has_rule())
    {
        return Err(Fault::new(
            game,
            format!("MCell's {game:.40} family of rules is not supported"),
        ));
    } else if let Some(start) = values("RULE").next() {
        let rule: String = values("RULE").collect();
        settings
            .set_rule(document, &rule)
            .map_err(|fault| fault.moved_to(start))?;
        states = States::of(settings.rule.as_ref().unwrap_or(&document.rule));
    }

    if states == States::Two {
        states = States::Ages;
    }
    let mut body = Body::new([0, 0], settings);
    for line in values("L") {
        if let Stop::End(rest) | Stop::Tag(rest) = body.read_mcell(line, states)? {
            return Err(Fault::unexpected(
                &line[line.len() - rest.len() - 1..],
                "a cell",
            ));
        }
    }
    if values("L").next().is_none() {
        return Err(Fault::new(
            whole,
            "there is no #L line of cells; the file may be cut off",
        ));
    }
    document.frame = Some(body.size());
    document.pattern = body.finish();

    if let Some(board) = values("BOARD").next() {
        let (rest, (width, _, height)) =
            expect("a size such as 100x80", (u32, one_of("xX"), u32)).parse(board)?;
        parsers::end_of_line(rest)?;
        let wraps = values("WRAP").any(|wrap| wrap != "0");
        place_on_board(document, [width, height], wraps)
            .map_err(|error| Fault::new(board, error))?;
    }
    Ok(())
}

fn place_on_board(
    document: &mut Document,
    [width, height]: [u32; 2],
    wraps: bool,
) -> Result<(), life_core::Error> {
    document.topology = if wraps {
        Topology::torus(width, height)?
    } else {
        Topology::grid(width, height)?
    };
    document.frame = None;
    if let Some(cells) = document.pattern.bounds() {
        let start = |side: u32, length: u128| {
            (i128::from(side) + 1 - length as i128).div_euclid(2) - i128::from(side / 2)
        };
        document.pattern = document
            .pattern
            .translated(start(width, cells.width()), start(height, cells.height()))?;
    }
    Ok(())
}

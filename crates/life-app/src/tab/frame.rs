//! All that the page shows of a game.

use life_core::{Pattern, Population, Rect, Topology};
use life_rle::Document;
use serde::Serialize;

use crate::draw::{colours, picture};
use crate::game::{Answer, Chart, Game, Pixel};
use crate::json::Text;
use crate::{arranging, rule_words};

/// The largest file that the page may send.
pub const MOST_FILE_BYTES: usize = 64_000_000;
/// A square's byte is its shade or its state up to this, or else [`HELD`].
pub(super) const ALIVE: u8 = 254;
const HELD: u8 = 255;
/// A browser is slow to lay out more characters than this.
const LONGEST_COMMENTS: usize = 1_000_000;
const LONGEST_TEXT: usize = 300;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    /// The squares in a row, where the first starts, and the pixels along its side.
    columns: usize,
    corner: Pixel,
    side: f64,
    zoom: i8,
    /// The top-left and the bottom-right corner of the grid.
    space: [Pixel; 2],
    selection: Option<[Pixel; 2]>,
    centre: [Text<i128>; 2],
    generation: Text<u128>,
    population: Text<Population>,
    rule: String,
    rule_name: Option<&'static str>,
    /// Empty for the plane.
    grid: String,
    explanation: Vec<String>,
    /// From state 1 on, if the rule has more than one live state.
    states: Vec<State>,
    /// The colour of empty space, if the squares are states and not shades.
    background: Option<[u8; 3]>,
    pen: u8,
    /// Whether the squares stand for hexagons, which turn by sixths.
    has_hexagons: bool,
    chart: Chart,
    speed: String,
    is_running: bool,
    follows: bool,
    is_holding: bool,
    is_blank: bool,
    is_out_of_view: bool,
    is_identifying: bool,
    is_finding_parent: bool,
    can_undo: bool,
    can_redo: bool,
    /// The generation that a jump has reached, and its target.
    progress: Option<[Text<u128>; 2]>,
    answer: Option<Answer>,
    ending: Option<String>,
    most_file_bytes: usize,
}

#[derive(Serialize)]
struct State {
    label: String,
    colour: [u8; 3],
}

/// The frame, and a byte for each of its squares. `held` is a pattern that is being placed.
pub(super) fn of(game: &Game, held: Option<&Pattern>) -> (Frame, Vec<u8>) {
    let viewport = &game.viewport;
    let universe = game.universe();
    let rule = universe.rule();
    let colours = colours::of_live_states(rule, None).unwrap_or_default();
    // The colours of states are made for a dark board, so that is used in both of the page's themes.
    let background = (!colours.is_empty()).then(|| colours::background_of(rule));
    let raster = viewport.rasterize(game.cells());
    let mut squares: Vec<u8> = match background {
        Some(_) => {
            let states = viewport.states(game.cells(), rule).into_iter();
            states.map(|state| state.min(ALIVE)).collect()
        }
        None => picture::levels(&raster.densities, ALIVE),
    };
    let state = |(colour, state)| State {
        label: colours::label(rule, state),
        colour: colours::visible_on(colours::background_of(rule), colour),
    };
    let shows_nothing = squares.iter().all(|&square| square == 0);
    if let Some(held) = held {
        for (square, density) in squares.iter_mut().zip(viewport.rasterize(held).densities) {
            if density > 0.0 {
                *square = HELD;
            }
        }
    }

    let topology = universe.topology();
    let corners_of = |area: Rect| {
        let corners = [[area.x(), area.y()], [area.right(), area.bottom()]];
        corners.map(|cell| viewport.pixel_of(cell).map(|at| at.clamp(-10.0, 1e5)))
    };
    let frame = Frame {
        columns: raster.columns,
        corner: raster.corner,
        side: raster.side,
        zoom: viewport.zoom(),
        space: corners_of(topology.extent()),
        selection: game.selection().map(corners_of),
        centre: viewport.cell_at(viewport.middle()).map(Text),
        generation: Text(universe.generation()),
        population: Text(game.population()),
        rule: rule.to_string(),
        rule_name: rule.common_name(),
        grid: if topology == Topology::default() {
            String::new()
        } else {
            topology.to_string()
        },
        explanation: rule_words::explain(universe.rule()),
        states: colours.into_iter().zip(1..=u8::MAX).map(state).collect(),
        background,
        pen: game.pen(),
        has_hexagons: arranging::has_hexagons(rule),
        chart: game.chart(),
        speed: game.speed().to_string(),
        is_running: game.is_running(),
        follows: game.follows(),
        is_holding: game.is_holding(),
        is_blank: game.is_blank(),
        is_out_of_view: shows_nothing && game.is_out_of_view(),
        is_identifying: game.is_identifying(),
        is_finding_parent: game.is_finding_parent(),
        can_undo: game.can_undo(),
        can_redo: game.can_redo(),
        progress: game
            .progress()
            .map(|progress| [progress.generation, progress.target].map(Text)),
        answer: game.answer().cloned(),
        ending: game.ending(),
        most_file_bytes: MOST_FILE_BYTES,
    };
    (frame, squares)
}

/// The author and the comments, a line each.
pub(super) fn comments_of(text: &Document) -> String {
    let lines = text.author().into_iter().chain(text.comments());
    let mut characters = lines.flat_map(|line| line.chars().chain(['\n']));
    let mut comments = String::from_iter(characters.by_ref().take(LONGEST_COMMENTS));
    if characters.next().is_some() {
        comments += "…\nDownload the pattern to read the rest.";
    }
    comments
}

pub(super) fn brief(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).collect()
}

//! All that the page shows of a game.

use life_core::{Pattern, Topology};
use serde_json::json;

use super::socket::{MOST_FILE_BYTES, Reply};
use crate::draw::picture;
use crate::game::Game;

/// A square's byte is its shade up to this, or else [`HELD`].
const ALIVE: u8 = 254;
const HELD: u8 = 255;
const MOST_COMMENTS: usize = 12;
const LONGEST_TEXT: usize = 300;

/// Numbers that can pass 2^53 are strings.
pub fn of(game: &Game, held: Option<&Pattern>) -> Reply {
    let (viewport, universe, text) = (&game.viewport, game.universe(), game.text());
    let shot = viewport.shoot(universe.pattern());
    let mut squares = picture::levels(&shot.densities, ALIVE);
    for (square, density) in
        squares.iter_mut().zip(held.map_or(Vec::new(), |held| viewport.shoot(held).densities))
    {
        if density > 0.0 {
            *square = HELD;
        }
    }
    let (topology, space) = (universe.topology(), universe.topology().extent());
    let edge = |cell| viewport.pixel_of(cell).map(|at| at.clamp(-10.0, 1e5));
    let brief = |text: &str| text.chars().take(LONGEST_TEXT).collect::<String>();
    let head = json!({
        "kind": "frame",
        "columns": shot.columns,
        "corner": shot.corner,
        "side": shot.side,
        "zoom": viewport.zoom(),
        "space": [edge([space.x(), space.y()]), edge([space.right(), space.bottom()])],
        "centre": viewport.cell_at(viewport.middle()).map(|at| at.to_string()),
        "generation": universe.generation().to_string(),
        "population": game.population().to_string(),
        "rule": universe.rule().to_string(),
        "grid": if topology == Topology::default() { String::new() } else { topology.to_string() },
        "speed": game.speed().to_string(),
        "isRunning": game.is_running(),
        "follows": game.follows(),
        "isHolding": held.is_some(),
        "progress": game.progress().map(|generations| generations.map(|number| number.to_string())),
        "name": text.name().map(brief),
        "comments": text.author().into_iter().chain(text.comments()).take(MOST_COMMENTS).map(brief).collect::<Vec<_>>(),
        "mostFileBytes": MOST_FILE_BYTES,
    });
    Reply { head, body: squares }
}

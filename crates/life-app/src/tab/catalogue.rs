//! The built-in patterns, as the page lists them.

use life_core::Universe;
use life_rle::Document;

use super::frame::ALIVE;
use super::reply::{Head, Listing, Reply};
use crate::draw::{self, picture};
use crate::library;

/// The most squares along a thumbnail's side.
const SIDE: u128 = 56;

pub(super) fn whole() -> Reply {
    let mut entries = Vec::new();
    let mut thumbnails = Vec::new();
    for entry in library::all() {
        let pattern = entry.pattern();
        let view = draw::with_margin(pattern.bounds());
        let cells_in_a_square = view
            .width()
            .max(view.height())
            .div_ceil(SIDE)
            .next_power_of_two();
        let densities = pattern.shades(view, cells_in_a_square.ilog2() as u8);
        let columns = view.width().div_ceil(cells_in_a_square) as usize;
        thumbnails.extend(picture::levels(&densities, ALIVE));
        entries.push(Listing {
            id: entry.id,
            name: entry.name(),
            kind: entry.kind(),
            author: entry.document().author(),
            story: entry.story(),
            columns,
            rows: densities.len() / columns,
        });
    }
    Reply::new(Head::Library { entries }, thumbnails)
}

pub(super) fn search(query: &str) -> Reply {
    let ids = library::search_loosely(query)
        .iter()
        .map(|entry| entry.id)
        .collect();
    Head::Found { ids }.into()
}

/// The built-in pattern that has the name in `text` and just these cells.
pub(super) fn entry_of(text: &Document, universe: &Universe) -> Option<&'static library::Entry> {
    library::all().into_iter().find(|entry| {
        text.name() == Some(entry.name())
            && entry
                .document()
                .universe()
                .is_ok_and(|own| own == *universe)
    })
}

//! Pattern files, read and written.

mod boards;
mod errors;
mod in_place;
mod long_files;
mod lookalikes;
mod macrocell;
mod other_formats;
mod plaintext;
mod printed;
mod rle;
mod round_trips;
mod rule_files;
mod states;
mod variants;
mod wide_tables;

use life_core::{Pattern, Universe};
use life_rle::{Document, Format};

/// Clockwise from the north.
const MOORE_RING: [(isize, isize); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap()
}

#[track_caller]
fn read(text: &str) -> Document {
    text.parse()
        .unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

#[track_caller]
fn universe(text: &str) -> Universe {
    read(text).universe().unwrap()
}

#[track_caller]
fn cells(text: &str) -> Pattern {
    universe(text).pattern().clone()
}

fn written(document: &Document, format: Format) -> String {
    let mut bytes = Vec::new();
    document.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The words of each note, and its cure.
fn told<'a>(notes: impl IntoIterator<Item = &'a life_rle::Note>) -> String {
    let lines = notes
        .into_iter()
        .map(|note| format!("{note} {:?}", note.cure));
    lines.collect()
}

//! What the page is told.

use serde::Serialize;

use super::frame::Frame;
use super::wording::{self, BoardFormat};
use crate::Error;
use crate::json::Text;
use life_core::Population;

pub struct Reply {
    head: Head,
    body: Vec<u8>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Head {
    /// The body has a byte for each square of the view.
    Frame(Box<Frame>),
    /// Sent before the first frame of each board. The body has its author and comments.
    About {
        name: Option<String>,
    },
    Note {
        text: String,
    },
    Error {
        text: String,
        readings: Vec<BoardFormat>,
    },
    /// The last reply, which says why.
    Farewell {
        text: String,
    },
    /// The body is a download.
    File {
        name: String,
    },
    /// The body is RLE for the clipboard.
    Copy,
    /// The fragment of a link to the current generation.
    Link {
        text: String,
    },
    /// The body is work for the browser to keep.
    Keep(Summary),
    /// Sent whenever it changes, since a hidden page gets no frames.
    Unkept {
        what: Unkept,
    },
    /// A link has been opened or refused. If it opened, the next work to keep is its board.
    LinkRead,
    /// The body has each pattern's thumbnail in turn.
    Library {
        entries: Vec<Listing>,
    },
    Found {
        ids: Vec<&'static str>,
    },
}

/// A built-in pattern.
#[derive(Serialize)]
pub(super) struct Listing {
    pub id: &'static str,
    pub name: &'static str,
    pub kind: &'static str,
    pub author: Option<&'static str>,
    pub story: &'static str,
    /// The size of its thumbnail.
    pub columns: usize,
    pub rows: usize,
}

/// What the page lists kept work by.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    pub serial: u32,
    /// Whether this takes the place of the work that the tab resumed.
    pub is_resumed: bool,
    pub is_edited: bool,
    /// Whether it goes under "Earlier boards".
    pub is_listed: bool,
    /// Boards of one run have equal ones, whatever generation each has reached.
    pub fingerprint: String,
    pub name: Option<String>,
    pub generation: Text<u128>,
    pub population: Text<Population>,
}

/// What the game has, and the browser has not been sent.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Unkept {
    Nothing,
    /// Only what stepping has changed.
    Generations,
    /// A board that was opened, and has no edits.
    Board,
    Edits,
}

impl Reply {
    pub(super) fn new(head: Head, body: impl Into<Vec<u8>>) -> Self {
        Self {
            head,
            body: body.into(),
        }
    }

    pub fn note(text: &str) -> Self {
        Head::Note { text: text.into() }.into()
    }

    pub(super) fn error(error: &Error) -> Self {
        let (text, readings) = wording::of_error(error);
        Head::Error { text, readings }.into()
    }

    pub fn farewell(text: String) -> Self {
        Head::Farewell { text }.into()
    }

    /// A line of JSON, and then any body.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(&self.head).expect("a head has only strings for keys");
        bytes.push(b'\n');
        bytes.extend(self.body);
        bytes
    }
}

impl From<Head> for Reply {
    fn from(head: Head) -> Self {
        Self::new(head, [])
    }
}

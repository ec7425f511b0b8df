//! What the page is told.

use serde::Serialize;

use super::catalogue::Listing;
use super::frame::Frame;
use super::keeping::{Summary, Unkept};
use super::wording::{self, Reading};
use crate::Error;

pub struct Reply {
    head: Head,
    body: Vec<u8>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Head {
    /// The body has a byte for each square of the view.
    Frame(Box<Frame>),
    Note {
        text: String,
    },
    Error {
        text: String,
        readings: Vec<Reading>,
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

impl Reply {
    pub(super) fn new(head: Head, body: impl Into<Vec<u8>>) -> Self {
        Self {
            head,
            body: body.into(),
        }
    }

    pub fn note(text: &str) -> Self {
        Head::Note {
            text: wording::of_note(text),
        }
        .into()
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

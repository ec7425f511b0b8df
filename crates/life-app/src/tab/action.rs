//! What the page can ask for. Places are pixels of its canvas, and whatever a user types arrives as
//! typed.

use serde::Deserialize;

use super::wording::BoardFormat;
use crate::game::{Pixel, Turn};
use crate::json::Text;
use crate::{Error, Result};

const MOST_BYTES: usize = 4096;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    /// The last frame is drawn.
    Ready,
    Resize {
        size: Pixel,
    },
    Pan {
        by: Pixel,
    },
    Zoom {
        out: i8,
        at: Pixel,
    },
    LookAt {
        centre: [Text<i128>; 2],
        zoom: i8,
        #[serde(default)]
        follows: bool,
    },
    Fit,
    FindPattern,
    Follow {
        on: bool,
    },

    Run,
    /// Stops running, and stops a jump where it has got to.
    Pause,
    Step,
    Back,
    Reset,
    Speed {
        level: u8,
    },
    GoTo {
        text: String,
    },

    /// A line of cells. The lines of one stroke are undone together.
    Draw {
        from: Pixel,
        to: Pixel,
        alive: bool,
        continues: bool,
    },
    Toggle {
        at: Pixel,
    },
    /// Chooses the state that is drawn.
    Pen {
        state: u8,
    },
    Undo,
    Redo,
    Clear,
    Random {
        seed: u32,
    },
    Rule {
        text: String,
    },
    Grid {
        kind: GridKind,
        size: String,
    },

    Select {
        from: Pixel,
        to: Pixel,
    },
    SelectAll,
    Deselect,
    /// Moves the selection. The moves of one drag are undone together.
    Drag {
        from: Pixel,
        to: Pixel,
        continues: bool,
    },
    Copy,
    Cut,
    Erase,
    Fill,
    FillAtRandom {
        seed: u32,
    },
    /// Turns what is held, or else the selection.
    Turn {
        turn: Turn,
    },

    /// Holds a built-in pattern, to be placed.
    Pick {
        id: String,
    },
    /// Holds the pattern in the body, or if there is none, what was last copied.
    Paste {
        read_as: Option<BoardFormat>,
    },
    PutAway,
    /// With no place, what is held goes back to the middle.
    Hover {
        at: Option<Pixel>,
    },
    Place {
        at: Option<Pixel>,
    },
    PlaceAt {
        text: String,
    },

    OpenBuiltIn {
        id: String,
    },
    /// Opens the first that a search finds.
    OpenFirst {
        text: String,
    },
    /// These four have a body: a file, a link's fragment, and work that was kept.
    OpenFile {
        name: String,
        read_as: Option<BoardFormat>,
    },
    OpenLink,
    OpenKept,
    /// Goes on with work that was kept, in place of the start. A copy is kept apart from it.
    Resume {
        as_copy: bool,
    },

    Library,
    Search {
        text: String,
    },
    Identify,
    StopIdentifying,
    FindParent,
    StopFindingParent,
    Download {
        format: Download,
    },
    Link,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GridKind {
    Plane,
    Grid,
    Torus,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Download {
    Rle,
    Mc,
    Png,
}

impl Action {
    /// A message is a line of JSON, and then any body.
    pub fn parse(message: &[u8]) -> Result<(Self, &[u8])> {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let head = parts.next().unwrap_or_default();
        if head.len() > MOST_BYTES {
            return Err(Error::ActionTooLong);
        }
        let action = serde_json::from_slice(head).map_err(Error::UnknownAction)?;
        Ok((action, parts.next().unwrap_or_default()))
    }
}

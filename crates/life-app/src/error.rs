use std::io;

use life_core::{Rule, Topology};
use life_rle::{Cure, ReadError, Spot, WriteError};

use crate::parse::InvalidValue;
use crate::{Advice, Message};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("under {0} empty space flashes, so a source can be advanced only by an even number")]
    OddAdvance(Box<Rule>),
    #[error(
        "only a still life, an oscillator or a spaceship can be delayed, since any other pattern has \
         no one past; advance the other sources with aheadN instead"
    )]
    CannotDelay,
    #[error("the time ran out while a source was being made")]
    SourceTimedOut,
    #[error(transparent)]
    Core(#[from] life_core::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Value(#[from] InvalidValue),

    // Sources.
    /// It prints as compilers do, so that editors can jump to the place.
    #[error("{name}:{}:{}: {cause}", .spot.line(), .spot.column())]
    Parse {
        name: String,
        spot: Box<Spot>,
        cause: String,
        cure: Option<Cure>,
    },
    #[error("cannot read {name}")]
    Read {
        name: String,
        source: Box<ReadError>,
    },
    #[error("{} has the rule {} and {} has {}", .names[0], .rules[0], .names[1], .rules[1])]
    RulesDiffer {
        names: [String; 2],
        rules: Box<[Rule; 2]>,
    },
    #[error(
        "{} has the grid :{} and {} has :{}",
        .names[0], .grids[0], .names[1], .grids[1]
    )]
    GridsDiffer {
        names: [String; 2],
        grids: [Topology; 2],
    },
    #[error(
        "under {rule} empty space flashes, so the generations of {} and {} must be both even or \
         both odd",
        .names[0], .names[1]
    )]
    ParitiesDiffer { names: [String; 2], rule: Box<Rule> },
    #[error("the source is no picture, so it has no size of its own")]
    NoDrawnSize { wraps: bool },
    #[error("a quarter turn needs a square grid, and this is :{0}")]
    GridNotSquare(Topology),
    #[error(
        "under {rule} a pattern turns by {step} degrees and their multiples, and \
         any other turn would change what it does",
        step = .rule.smallest_turn()
    )]
    UnfitTurn { rule: Box<Rule> },
    #[error(
        "the triangles at that place point the other way, so the pattern would not do the same; \
         put it one cell to the left or right"
    )]
    OtherTriangles,

    // Drawing.
    #[error(
        "a drawing of {}x{} cells is past the limit of 10^8 characters", .0.width(), .0.height()
    )]
    TooManyCharacters(Box<life_core::Rect>),
    #[error("a picture of {width}x{height} is past the limit of 10^8 pixels")]
    TooManyPixels { width: u128, height: u128 },
    #[error("a GIF may have up to {0} frames")]
    GifTooLong(u128),
    #[error("a side of a GIF can have at most 65535 pixels")]
    GifTooLarge,
    #[error("a GIF can show a frame for at most 655 seconds")]
    GifTooSlow,
    #[error("{0}")]
    Encoding(String),

    // The game and the page.
    #[error("this pattern starts at generation {0}")]
    BeforeTheStart(u128),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("that would put live cells outside the grid")]
    OffTheGrid,
    #[error("the pattern is {}x{}, and does not fit that grid", .0.width(), .0.height())]
    GridTooSmall(Box<life_core::Rect>),
    #[error("select some cells first")]
    NothingSelected,
    #[error("the selection has no live cells")]
    NoCellsSelected,
    #[error("that pattern has no live cells")]
    NoCellsToPlace,
    #[error("there are no live cells to find a parent of")]
    NothingToTraceBack,
    #[error("a parent is looked for only if the cells span at most {0} each way; select fewer")]
    TooLargeForAParent(u128),
    #[error("nothing has been copied")]
    NothingCopied,
    #[error("a copy may have up to 32 MB of RLE; select less, or save the board as macrocell")]
    CopyTooLarge,
    #[error("up to {0} cells each way can be filled; select less")]
    FillTooLarge(u128),
    #[error("a link may have up to {0} characters; send a file instead")]
    LinkTooLong(usize),
    #[error("this link is damaged or cut short")]
    DamagedLink,
    #[error("this board was kept by a later version of the page, or is damaged")]
    UnknownWork,
    #[error("there is no such pattern")]
    NoSuchPattern,
    #[error("{0}; if it has a rule file, open that first")]
    NoSuchRule(life_core::Error),
    #[error("pick a pattern first")]
    NothingHeld,
    #[error("zoom in to draw single cells")]
    ZoomedOut,
    #[error("a view may be {0} pixels each way")]
    ViewTooLarge(f64),
    #[error("a download may have up to 256 MB; macrocell is the smallest format")]
    DownloadTooLarge,
    #[error("that is too much text")]
    ActionTooLong,
    #[error("the page and the server do not match; reload the page")]
    UnknownAction(#[source] serde_json::Error),
}

impl From<&Error> for Message {
    fn from(error: &Error) -> Self {
        let advice = match error {
            Error::Core(cause) => return cause.into(),
            Error::Write(cause) => return cause.into(),
            Error::Parse { spot, cure, .. } => {
                return Self {
                    quote: Some(spot.to_string()),
                    ..Self::new(error, cure.clone().map(Advice::File))
                };
            }
            Error::RulesDiffer { .. } => Advice::ChooseOneRule,
            Error::GridsDiffer { .. } => Advice::ChooseOneGrid,
            Error::NoDrawnSize { wraps } => Advice::GiveGridSize { wraps: *wraps },
            Error::UnfitTurn { rule } => Advice::TurnBy(rule.smallest_turn()),
            Error::TooManyCharacters(view) => Advice::DrawPartOf(view.clone()),
            Error::TooManyPixels { .. } => Advice::DrawSmaller,
            Error::GifTooLong(_) => Advice::SkipGenerations,
            _ => return in_full(error).into(),
        };
        Self::new(error, advice)
    }
}

/// `error` and each of its causes.
pub fn in_full(error: &dyn std::error::Error) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let causes: Vec<String> = causes.map(ToString::to_string).collect();
    causes.join(": ")
}

impl From<png::EncodingError> for Error {
    fn from(error: png::EncodingError) -> Self {
        match error {
            png::EncodingError::IoError(error) => Self::Io(error),
            other => Self::Encoding(other.to_string()),
        }
    }
}

impl From<gif::EncodingError> for Error {
    fn from(error: gif::EncodingError) -> Self {
        match error {
            gif::EncodingError::Io(error) => Self::Io(error),
            other => Self::Encoding(other.to_string()),
        }
    }
}

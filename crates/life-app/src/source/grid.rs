//! The grid that a user asks for.

use life_core::{Rect, Topology};
use life_rle::Document;

use crate::parse::{self, InvalidValue};
use crate::{Advice, Error, Message};

#[derive(Clone, Copy, PartialEq)]
pub enum Grid {
    Given(Topology),
    /// As large as the source's picture.
    Auto {
        wraps: bool,
    },
}

impl Grid {
    pub fn parse_dead_edges(text: &str) -> Result<Self, InvalidValue> {
        if is_auto(text) {
            Ok(Self::Auto { wraps: false })
        } else {
            parse::grid(text).map(Self::Given)
        }
    }

    pub fn parse_torus(text: &str) -> Result<Self, InvalidValue> {
        if is_auto(text) {
            Ok(Self::Auto { wraps: true })
        } else {
            parse::torus(text).map(Self::Given)
        }
    }

    pub fn topology_for(self, document: &Document) -> Result<Topology, Error> {
        let wraps = match self {
            Self::Given(topology) => return Ok(topology),
            Self::Auto { wraps } => wraps,
        };
        let own_grid = document
            .topology()
            .area()
            .map(|grid| [grid.width(), grid.height()]);
        let size = own_grid
            .or(document.drawn_size())
            .filter(|size| !size.contains(&0));
        let size = size.ok_or(Error::NoDrawnSize { wraps })?;
        let [width, height] = size.map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        Ok(if wraps {
            Topology::torus(width, height)?
        } else {
            Topology::grid(width, height)?
        })
    }
}

fn is_auto(text: &str) -> bool {
    text.eq_ignore_ascii_case("auto")
}

/// What to say if part of the picture that was drawn lies outside its grid, as when rows and
/// columns are swapped, or if a list of cells may be counted from the grid's corner.
pub fn remark_on_size(document: &Document) -> Option<Message> {
    let Some([width, height]) = document.drawn_size() else {
        return remark_on_origin(document);
    };
    let grid = document
        .topology()
        .area()
        .filter(|grid| grid.width() < width || grid.height() < height)?;
    let text = format!(
        "the picture is {width}x{height} (columns x rows) and the grid only {}x{}",
        grid.width(),
        grid.height()
    );
    Some(Message::new(text, Advice::TakeThePicturesSize))
}

fn remark_on_origin(document: &Document) -> Option<Message> {
    let is_a_list = document.has_true_cells();
    let grid = document.topology().area().filter(|_| is_a_list)?;
    let (width, height) = (grid.width(), grid.height());
    let on_the_plane = document.clone().with_topology(Topology::default());
    let cells = on_the_plane.universe().ok()?.pattern().bounds()?;
    let from_the_corner = Rect::new(0, 0, width, height)?;
    from_the_corner.contains(cells).then(|| {
        format!(
            "0,0 is the middle of the grid; if it is the top-left corner of your board, \
             put `{width}x{height}` on a line above the list"
        )
        .into()
    })
}

//! [`Topology`]: the shape of the space that cells live in.

mod suffix;

use crate::{Error, MAX_COORDINATE, Rect};

/// The longest side of a bounded grid, which is also Golly's.
const MAX_SIDE: u32 = 2_000_000_000;

/// The infinite plane, which is the default, or a bounded grid.
///
/// A grid is centred on the origin: with a width of 10, x runs from -5 to 4, and with 7 from -3 to 3.
/// It is parsed from and printed as the suffix that follows a rule's colon, such as `T30,20`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    edges: Edges,
    /// Width and height, where 0 is infinite.
    size: [u32; 2],
}

/// What lies past the edges of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Edges {
    #[default]
    Dead,
    Torus,
}

impl Topology {
    /// A grid outside which every cell stays dead.
    pub fn grid(width: u32, height: u32) -> Result<Self, Error> {
        Self::new(Edges::Dead, [width, height])
    }

    /// A grid whose opposite edges are joined.
    pub fn torus(width: u32, height: u32) -> Result<Self, Error> {
        Self::new(Edges::Torus, [width, height])
    }

    fn new(edges: Edges, size: [u32; 2]) -> Result<Self, Error> {
        match size {
            [0, 0] => Ok(Self::default()),
            [0, _] | [_, 0] => Err(Error::InvalidTopology("a side must be at least 1".into())),
            _ if size.iter().any(|&side| side > MAX_SIDE) => {
                Err(Error::InvalidTopology(format!("a side may be at most {MAX_SIDE}")))
            }
            _ => Ok(Self { edges, size }),
        }
    }

    /// The number of columns, unless it is infinite.
    pub fn width(&self) -> Option<u32> {
        Some(self.size[0]).filter(|&width| width > 0)
    }

    /// The number of rows, unless it is infinite.
    pub fn height(&self) -> Option<u32> {
        Some(self.size[1]).filter(|&height| height > 0)
    }

    /// The cells of a grid that is bounded both ways.
    pub fn area(&self) -> Option<Rect> {
        self.width().and(self.height()).map(|_| self.extent())
    }

    pub(crate) fn edges(&self) -> Edges {
        self.edges
    }

    /// Every cell that can be alive. An infinite side reaches the limits of the coordinates.
    pub(crate) fn extent(&self) -> Rect {
        let [(left, right), (top, bottom)] = self.size.map(|side| match i128::from(side) {
            0 => (-MAX_COORDINATE, MAX_COORDINATE),
            side => (-(side / 2), side - side / 2),
        });
        Rect::from_edges(left, top, right, bottom)
    }

    /// The grid's size and place, for messages.
    pub(crate) fn describe(&self) -> String {
        let extent = self.extent();
        let range = |axis, first, end: i128| format!("{axis} runs from {first} to {}", end - 1);
        let (columns, rows) =
            (range('x', extent.x(), extent.right()), range('y', extent.y(), extent.bottom()));
        match self.size {
            [0, height] => format!("strip of {height} rows, where {rows}"),
            [width, 0] => format!("strip of {width} columns, where {columns}"),
            [width, height] => format!("{width}x{height} grid, where {columns} and {rows}"),
        }
    }
}

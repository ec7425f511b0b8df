//! [`Topology`]: the shape of the space that cells live in.

use crate::model::{MAX_COORDINATE, Rect};

/// The infinite plane, which is the default, or a bounded grid.
///
/// A grid is centred on the origin: with a width of 10, x runs from -5 to 4, and with 7 from -3 to
/// 3. It is parsed from and printed as the suffix that follows a rule's colon, such as `T30,20`.
/// The letter is `P` for dead edges, `T` for a torus, `K` for a Klein bottle, `C` for a
/// cross-surface or `S` for a sphere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    pub(super) edges: Edges,
    /// Width and height, where 0 is infinite.
    pub(super) size: [u32; 2],
}

/// What lies past the edges of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Edges {
    #[default]
    Dead,
    /// The shift is along x at the top and bottom edges, or along y at the other two.
    Torus { shift: [i32; 2] },
    /// Crossing the other axis reverses the coordinates along `axis`.
    Klein { axis: u8, is_shifted: bool },
    /// Crossing either axis reverses the other.
    Cross,
    /// The top edge is joined to the left, and the bottom to the right.
    Sphere,
}

impl Edges {
    pub const PLAIN_TORUS: Self = Self::Torus { shift: [0; 2] };
}

impl Topology {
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

    pub(crate) fn is_plane(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it is finite, and has no edge past which there is empty space.
    pub fn is_closed(&self) -> bool {
        self.edges != Edges::Dead && self.area().is_some()
    }

    pub(crate) fn is_plain_torus(&self) -> bool {
        self.edges == Edges::PLAIN_TORUS
    }

    /// Whether the edges twist or shift.
    pub(crate) fn has_seams(&self) -> bool {
        self.edges != Edges::Dead && !self.is_plain_torus()
    }

    /// Every cell that can be alive. An infinite side reaches the limits of the coordinates.
    pub fn extent(&self) -> Rect {
        let [(left, right), (top, bottom)] = self.size.map(|side| match i128::from(side) {
            0 => (-MAX_COORDINATE, MAX_COORDINATE),
            side => (-(side / 2), side - side / 2),
        });
        Rect::from_edges(left, top, right, bottom)
    }

    /// The cell that is seen at a place in the grid or one step outside it. Past a dead edge there
    /// is none.
    pub fn seen_at(&self, [x, y]: [i128; 2]) -> Option<[i128; 2]> {
        let [left, top] = self.size.map(|side| -i128::from(side / 2));
        self.seen_from_corner([x - left, y - top])
            .map(|[column, row]| [left + column, top + row])
    }

    /// Like [`Self::seen_at`], with columns and rows counted from the grid's first.
    #[inline]
    pub(crate) fn seen_from_corner(&self, mut place: [i128; 2]) -> Option<[i128; 2]> {
        let size = self.size.map(i128::from);
        // For each axis: -1 before the grid, 1 past it, and 0 inside.
        let crossed = [0, 1].map(|axis| match place[axis] {
            _ if size[axis] == 0 => 0,
            at => i128::from(at >= size[axis]) - i128::from(at < 0),
        });
        let nearest = || [0, 1].map(|axis| place[axis] - crossed[axis]);
        match self.edges {
            _ if crossed == [0; 2] => return Some(place),
            Edges::Dead => return None,
            Edges::Cross | Edges::Sphere if !crossed.contains(&0) => return Some(nearest()),
            Edges::Sphere => return Some([nearest()[1], nearest()[0]]),
            Edges::Torus { shift } => {
                place = [0, 1].map(|axis| place[axis] + i128::from(shift[axis]) * crossed[1 - axis])
            }
            Edges::Klein { axis, is_shifted } => {
                let axis = usize::from(axis);
                if crossed[1 - axis] != 0 {
                    place[axis] = size[axis] - 1 - i128::from(is_shifted) - place[axis];
                }
            }
            Edges::Cross => {
                let axis = usize::from(crossed[0] != 0);
                place[axis] = size[axis] - 1 - place[axis];
            }
        }
        Some([0, 1].map(|axis| match place[axis] {
            at if size[axis] == 0 || (0..size[axis]).contains(&at) => at,
            at => (at as i64).rem_euclid(size[axis] as i64).into(),
        }))
    }

    /// The grid's size and place, for messages.
    pub(crate) fn describe(&self) -> String {
        let extent = self.extent();
        let range = |axis, first, end: i128| format!("{axis} runs from {first} to {}", end - 1);
        let (columns, rows) = (
            range('x', extent.x(), extent.right()),
            range('y', extent.y(), extent.bottom()),
        );
        match self.size {
            [0, height] => format!("strip of {height} rows, where {rows}"),
            [width, 0] => format!("strip of {width} columns, where {columns}"),
            [width, height] => format!("{width}x{height} grid, where {columns} and {rows}"),
        }
    }
}

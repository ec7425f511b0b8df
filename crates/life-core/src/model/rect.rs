/// Coordinates run from `-MAX_COORDINATE` up to, but not including, `MAX_COORDINATE`.
///
/// The spare bits of an `i128` leave room for the empty margins that engines put around a pattern.
pub const MAX_COORDINATE: i128 = 1 << 122;

/// A rectangle of at least one cell. x grows rightward and y downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    left: i128,
    top: i128,
    right: i128,
    bottom: i128,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`), unless it is empty or reaches past
    /// [`MAX_COORDINATE`].
    pub fn new(x: i128, y: i128, width: u128, height: u128) -> Option<Self> {
        let rect = Self::from_edges(
            x,
            y,
            x.checked_add_unsigned(width)?,
            y.checked_add_unsigned(height)?,
        );
        (width > 0 && height > 0 && Self::WORLD.contains(rect)).then_some(rect)
    }

    /// The first column.
    pub fn x(&self) -> i128 {
        self.left
    }

    /// The first row.
    pub fn y(&self) -> i128 {
        self.top
    }

    /// The number of columns.
    pub fn width(&self) -> u128 {
        self.right.abs_diff(self.left)
    }

    /// The number of rows.
    pub fn height(&self) -> u128 {
        self.bottom.abs_diff(self.top)
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Every cell that a pattern may have.
    pub(crate) const WORLD: Self = Self::from_edges(
        -MAX_COORDINATE,
        -MAX_COORDINATE,
        MAX_COORDINATE,
        MAX_COORDINATE,
    );

    /// `right` and `bottom` are the first column and row outside.
    pub(crate) const fn from_edges(left: i128, top: i128, right: i128, bottom: i128) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub(crate) fn square(x: i128, y: i128, side: i128) -> Self {
        Self::from_edges(x, y, x + side, y + side)
    }

    /// The bounding box of up to 32 columns and rows from (`x`, `y`), one word a row and the lowest
    /// bit first.
    pub(crate) fn around_rows(x: i128, y: i128, rows: &[u32]) -> Option<Self> {
        let top = rows.iter().position(|&row| row != 0)?;
        let last = rows.iter().rposition(|&row| row != 0)?;
        let columns = rows.iter().fold(0, |all, row| all | row);
        let (left, right) = (columns.trailing_zeros(), 32 - columns.leading_zeros());
        Some(Self::from_edges(
            x + left as i128,
            y + top as i128,
            x + right as i128,
            y + last as i128 + 1,
        ))
    }

    /// The first column past the right edge.
    pub fn right(&self) -> i128 {
        self.right
    }

    /// The first row below the bottom edge.
    pub fn bottom(&self) -> i128 {
        self.bottom
    }

    /// Whether every cell of `other` is in this rectangle.
    pub fn contains(&self, other: Self) -> bool {
        self.union(other) == *self
    }

    /// The cells that are in both, if there are any.
    pub fn intersection(&self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }

    /// The same without `cells` along each edge. If nothing is left, it contains nothing.
    pub(crate) fn inset(&self, cells: i128) -> Self {
        Self::from_edges(
            self.left + cells,
            self.top + cells,
            self.right - cells,
            self.bottom - cells,
        )
    }

    pub(crate) fn shifted(&self, dx: i128, dy: i128) -> Self {
        Self::from_edges(
            self.left + dx,
            self.top + dy,
            self.right + dx,
            self.bottom + dy,
        )
    }

    /// Like [`Self::shifted`], for offsets that may take it past the limits.
    pub(crate) fn translated(&self, dx: i128, dy: i128) -> Option<Self> {
        let (x, y) = self.left.checked_add(dx).zip(self.top.checked_add(dy))?;
        Self::new(x, y, self.width(), self.height())
    }
}

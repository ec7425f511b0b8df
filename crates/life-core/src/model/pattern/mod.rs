//! [`Pattern`], and the ways to build and read one.

mod aligned;
mod array;
mod builder;
mod catagolue;
mod hexagons;
mod imprint;
mod listing;
mod nodes;
mod runs;
mod shades;
mod soup;
mod state_nodes;
mod states;
mod strips;
mod typical;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use aligned::AlignedPlanes;
pub use builder::PatternBuilder;
pub(crate) use imprint::Imprint;
pub use nodes::{Node, NodeBuilder};
pub use runs::Run;
pub use soup::Soup;
use states::Planes;

use crate::model::rule::Isometry;
use crate::model::tree::{Counter, EMPTY, Id, LEAF_LEVEL, Leaf, Realigner, Square, Tree, Turn};
use crate::model::{Error, Meter, Population, Rect};

/// An immutable set of live cells, cheap to clone. Under a rule with more states, it has every cell
/// whose state is not 0.
///
/// It is a quadtree whose equal parts are shared, so empty space and repetition take almost no
/// memory.
#[derive(Clone)]
pub struct Pattern {
    tree: Arc<Tree>,
    root: Square,
    bounds: Option<Rect>,
    /// There are none if every live cell is in state 1.
    planes: Option<Arc<Planes>>,
}

impl Pattern {
    /// The pattern with these (x, y) cells alive. [`PatternBuilder`] is quicker for large ones.
    pub fn from_cells(cells: impl IntoIterator<Item = (i128, i128)>) -> Result<Self, Error> {
        let mut builder = PatternBuilder::new();
        for (x, y) in cells {
            builder.add_run(x, y, 1)?;
        }
        Ok(builder.build())
    }

    /// Every cell of `area`.
    pub(crate) fn filling(area: Rect) -> Self {
        let mut tree = Tree::default();
        let frame = frame_around(area);
        let full = Square {
            id: tree.full(frame.level),
            ..frame
        };
        let id = tree.crop(full, area);
        Self::from_tree(tree, Square { id, ..frame })
    }

    /// The number of cells whose state is not 0. [`Universe::population`](crate::Universe::population)
    /// counts those that are alive under a rule.
    pub fn population(&self) -> Population {
        Counter::of_cells(&self.tree).count(self.root.level, self.root.id)
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// The same cells, moved `dx` to the right and `dy` down.
    pub fn translated(&self, dx: i128, dy: i128) -> Result<Self, Error> {
        let Some(bounds) = self.bounds else {
            return Ok(self.clone());
        };
        let bounds = Some(bounds.translated(dx, dy).ok_or(Error::CoordinateLimit)?);
        let root = Square {
            x: self.root.x + dx,
            y: self.root.y + dy,
            ..self.root
        };
        let moved = Self {
            tree: Arc::clone(&self.tree),
            root,
            bounds,
            planes: None,
        };
        Ok(moved.with_planes_of(self, |plane| {
            plane
                .translated(dx, dy)
                .expect("it lies within the live cells")
        }))
    }

    /// The same cells, turned a quarter clockwise: (x, y) goes to (-1 - y, x).
    pub fn rotated(&self) -> Self {
        self.turned(Turn::Clockwise)
    }

    /// The same cells, flipped from left to right: (x, y) goes to (-1 - x, y).
    pub fn flipped(&self) -> Self {
        self.turned(Turn::LeftToRight)
    }

    /// Its image under one of the square's isometries, which takes `frame` to a rectangle with the
    /// same top-left corner. If that would pass the limits, the image stays where it falls.
    pub(crate) fn turned_within(&self, isometry: Isometry, mut frame: Rect) -> Self {
        let (x, y) = (frame.x(), frame.y());
        let mut image = self.clone();
        if isometry.is_flipped {
            image = image.flipped();
            frame = Rect::from_edges(-frame.right(), frame.y(), -frame.x(), frame.bottom());
        }
        for _ in 0..isometry.degrees / 90 {
            image = image.rotated();
            frame = Rect::from_edges(-frame.bottom(), frame.x(), -frame.y(), frame.right());
        }
        image
            .translated(x - frame.x(), y - frame.y())
            .unwrap_or(image)
    }

    fn turned(&self, turn: Turn) -> Self {
        let mut tree = Tree::default();
        let root = turn.apply(&self.tree, self.root, &mut tree);
        Self::from_tree(tree, root).with_planes_of(self, |plane| plane.turned(turn))
    }

    /// The cells that are in either pattern. One that is in both has the state that `other` gives
    /// it.
    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |ours, theirs| ours | theirs)
            .with_planes_of_both(self, other)
    }

    /// The cells that are in this pattern and not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.combined(other, |ours, theirs| ours & !theirs)
            .with_planes_of(self, |plane| plane.difference(other))
    }

    /// The cells of this pattern that are in `other` too. They keep their states.
    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |ours, theirs| ours & theirs)
            .with_planes_of(self, |plane| plane.intersection(other))
    }

    /// The cells that are in just one of the two patterns. They keep their states.
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        self.difference(other).union(&other.difference(self))
    }

    /// The cells whose state is not the same in both, in state 1.
    pub(crate) fn changes(&self, other: &Self) -> Self {
        let differing = |ours: &Self, theirs: &Self| ours.combined(theirs, |a, b| a ^ b);
        let mut changes = differing(self, other);
        for bit in 0..self.planes().len().max(other.planes().len()) {
            let [ours, theirs] =
                [self, other].map(|one| one.planes().get(bit).cloned().unwrap_or_default());
            changes = changes.union(&differing(&ours, &theirs));
        }
        changes
    }

    fn combined(&self, other: &Self, gate: fn(u32, u32) -> u32) -> Self {
        // A frame on the lines of the larger tree copies it without shifting, and so keeps its
        // shared squares.
        let Self { root, .. } = std::cmp::max_by_key(self, other, |pattern| pattern.bytes());
        let cells = self
            .bounds
            .into_iter()
            .chain(other.bounds)
            .reduce(|a, b| a.union(b));
        let frame =
            Square::centred_around(root.x + root.side() / 2, root.y + root.side() / 2, cells);
        let mut tree = Tree::default();
        let ids = [self, other].map(|pattern| pattern.copy_into(&mut tree, frame));
        let id = tree.combine(frame.level, ids, gate);
        Self::from_tree(tree, Square { id, ..frame })
    }

    /// Roughly the memory that the pattern takes. Its clones share that.
    pub fn bytes(&self) -> u64 {
        self.tree.bytes() + self.planes().iter().map(Self::bytes).sum::<u64>()
    }

    /// The cells that lie in `view`.
    pub fn cropped(&self, view: Rect) -> Self {
        let Some(kept) = self.bounds.and_then(|bounds| bounds.intersection(view)) else {
            return Self::default();
        };
        if Some(kept) == self.bounds {
            return self.clone();
        }
        let mut tree = Tree::default();
        let frame = frame_around(kept);
        let copy = Square {
            id: self.copy_into(&mut tree, frame),
            ..frame
        };
        let id = tree.crop(copy, kept);
        Self::from_tree(tree, Square { id, ..frame })
            .with_planes_of(self, |plane| plane.cropped(view))
    }

    /// `root` must be above the leaves, and its cells within the limits.
    pub(crate) fn from_tree(mut tree: Tree, root: Square) -> Self {
        let root = tree.trimmed(root);
        let bounds = tree.bounds(root);
        Self {
            tree: Arc::new(tree),
            root,
            bounds,
            planes: None,
        }
    }

    /// The cells of one square of a tree that has others too.
    pub(crate) fn copied_from(source: &Tree, root: Square) -> Self {
        let mut tree = Tree::default();
        let id = Realigner::copy(source, root, &mut tree, root);
        Self::from_tree(tree, Square { id, ..root })
    }

    /// Stores the cells that lie in `frame` in another tree.
    pub(crate) fn copy_into(&self, tree: &mut Tree, frame: Square) -> Id {
        Realigner::copy(&self.tree, self.root, tree, frame)
    }

    /// The number of 32×32 squares that have cells, which is what an engine without sharing must
    /// store.
    pub(crate) fn leaf_count(&self) -> Population {
        self.square_count(LEAF_LEVEL)
    }

    /// The same for squares whose side is 2^`level`.
    pub(crate) fn square_count(&self, level: u8) -> Population {
        Counter::of_squares(&self.tree, level).count(self.root.level, self.root.id)
    }

    /// No fewer than the different 32×32 squares that it has.
    pub(crate) fn distinct_leaves(&self) -> usize {
        self.tree.leaf_count()
    }

    /// The corner and rows of each 32×32 square that has cells and meets `view`.
    pub(crate) fn leaves(&self, view: Rect) -> impl Iterator<Item = (i128, i128, &Leaf)> {
        self.tree
            .squares(self.root, LEAF_LEVEL, view)
            .map(|leaf| (leaf.x, leaf.y, self.tree.rows(leaf.id)))
    }
}

/// The smallest square above the leaves that has the corner of `rect` and covers it.
fn frame_around(rect: Rect) -> Square {
    let level = rect.width().max(rect.height()).next_power_of_two().ilog2() as u8;
    Square {
        id: EMPTY,
        level: level.max(LEAF_LEVEL + 1),
        x: rect.x(),
        y: rect.y(),
    }
}

impl Default for Pattern {
    fn default() -> Self {
        PatternBuilder::new().build()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        // In one tree and one frame, equal cells have equal ids.
        let same_cells = |frame| {
            let mut tree = Tree::default();
            self.copy_into(&mut tree, frame) == other.copy_into(&mut tree, frame)
        };
        self.bounds == other.bounds
            && self.bounds.map(frame_around).is_none_or(same_cells)
            && self.planes() == other.planes()
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    /// The time depends on the number of distinct squares.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let imprint = self.imprint(Isometry::IDENTITY, &mut Meter::new(u64::MAX, &mut || false));
        let Imprint { sum, corner } = imprint.ok().expect("nothing can stop it");
        (sum.get(), corner).hash(state);
    }
}

impl fmt::Debug for Pattern {
    /// Draws a small pattern, so that a failed assertion can be read.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds else {
            return formatter.write_str("Pattern(empty)");
        };
        write!(
            formatter,
            "Pattern({} cells from {},{}",
            self.population(),
            bounds.x(),
            bounds.y()
        )?;
        if bounds.width().max(bounds.height()) <= 80 {
            for row in self.states(bounds).chunks(bounds.width() as usize) {
                let symbol = |&state: &u8| match state {
                    0 => '.',
                    1 => 'O',
                    _ => char::from_digit(state.into(), 24).unwrap_or('+'),
                };
                let cells: String = row.iter().map(symbol).collect();
                write!(formatter, "\n{cells}")?;
            }
        }
        formatter.write_str(")")
    }
}

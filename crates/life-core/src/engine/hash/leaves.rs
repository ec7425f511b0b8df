//! The two kinds of leaf: 32×32 bits that the kernel steps, or 4×4 bytes that a diagram does. The
//! rest of the engine sees only ids, and levels of its own tree.

use super::base::Middles;
use crate::engine::Options;
use crate::kernel::Kernel;
use crate::model::pattern::AlignedPlanes;
use crate::model::tree::bytes::{BYTE_LEVELS, middle_of};
use crate::model::tree::{Counter, Leaf, Quad, Square, Tree};
use crate::model::{Error, Pattern, Population, Rect, TransitionFunction, Universe};

/// The coordinates of a byte tree count eighths of a cell, and its margins need room too.
const BYTE_HORIZON: u128 = 1 << 117;

pub(super) enum Leaves {
    Bits(Kernel),
    Bytes(TransitionFunction),
}

impl Leaves {
    pub fn new(universe: &Universe, options: &Options) -> Result<Self, Error> {
        let rule = &universe.rule;
        if rule.is_plain() {
            return Ok(Self::Bits(Kernel::new(
                rule.tables(),
                options.instructions,
            )?));
        }
        rule.diagram()
            .map(Self::Bytes)
            .ok_or(Error::UnsuitableEngine(
                "the hash engine cannot run Larger than Life; the sparse engine can",
            ))
    }

    pub fn kernel(&self) -> Option<&Kernel> {
        match self {
            Self::Bits(kernel) => Some(kernel),
            Self::Bytes(_) => None,
        }
    }

    /// How many levels higher a square is in the engine's tree than its side in cells says.
    pub fn extra_levels(&self) -> u8 {
        match self {
            Self::Bits(_) => 0,
            Self::Bytes(_) => BYTE_LEVELS,
        }
    }

    /// Fails if cells that are within `reach` of the origin are too far out.
    pub fn check_reach(&self, reach: u128) -> Result<(), Error> {
        match self {
            Self::Bytes(_) if reach > BYTE_HORIZON => Err(Error::Unsupported(
                "with more than two states, HashLife's generations and coordinates end near 2^116",
            )),
            _ => Ok(()),
        }
    }

    /// Returns the root, which is centred on the origin.
    pub fn load(&self, pattern: &Pattern, tree: &mut Tree, memory: u64) -> Result<Square, Error> {
        let frame = Square::centred_around(0, 0, pattern.bounds());
        self.check_reach(frame.side() as u128 / 2)?;
        Ok(match self {
            Self::Bits(_) => Square {
                id: pattern.copy_into(tree, frame),
                ..frame
            },
            Self::Bytes(_) => Square {
                id: AlignedPlanes::new(pattern, frame)
                    .to_bytes(tree, memory)
                    .ok_or(Error::MemoryLimit {
                        what: "this pattern, in HashLife's tree,",
                        limit: memory,
                    })?,
                level: frame.level + BYTE_LEVELS,
                x: frame.x << BYTE_LEVELS,
                y: frame.y << BYTE_LEVELS,
            },
        })
    }

    pub fn pattern(&self, tree: &Tree, root: Square) -> Pattern {
        let Self::Bytes(diagram) = self else {
            return Pattern::copied_from(tree, root);
        };
        let frame = Square {
            level: root.level - BYTE_LEVELS,
            x: root.x >> BYTE_LEVELS,
            y: root.y >> BYTE_LEVELS,
            ..root
        };
        Pattern::from_bytes(tree, root.id, frame, (diagram.states() - 1) as u8)
    }

    pub fn population(&self, tree: &Tree, root: Square) -> Population {
        let mut counter = match self {
            Self::Bits(_) => Counter::of_cells(tree),
            Self::Bytes(_) => Counter::of_bytes(tree),
        };
        counter.count(root.level, root.id)
    }

    pub fn bounds(&self, tree: &Tree, root: Square) -> Option<Rect> {
        if let Self::Bits(_) = self {
            return tree.bounds(root);
        }
        // Each state is as wide as a byte already, and its row is made as high.
        let eighths = tree.bounds_by(root, |rows| {
            let cells = Rect::around_rows(0, 0, rows)?;
            let (left, right) = (cells.x() & !7, (cells.right() + 7) & !7);
            Some(Rect::from_edges(
                left,
                8 * cells.y(),
                right,
                8 * cells.bottom(),
            ))
        })?;
        let edges = [eighths.x(), eighths.y(), eighths.right(), eighths.bottom()];
        let [left, top, right, bottom] = edges.map(|edge| edge >> BYTE_LEVELS);
        Some(Rect::from_edges(left, top, right, bottom))
    }

    /// The leaf where four leaves meet.
    pub fn middle(&self, tree: &Tree, quad: Quad) -> Leaf {
        match self {
            Self::Bits(_) => tree.middle_rows(quad),
            Self::Bytes(_) => middle_of(&tree.bytes_of(quad)),
        }
    }

    pub fn step(&self, job: Middles) {
        let diagram = match self {
            Self::Bits(kernel) => return kernel.run(job),
            Self::Bytes(diagram) => diagram,
        };
        for (&quad, middle) in job.quads.iter().zip(job.middles) {
            let mut cells = job.tree.bytes_of(quad);
            for left in (0..job.generations).rev() {
                // One run covers all the rows that are still needed. What it gets wrong between
                // them is in the rim.
                let run = 9 * (2 - left)..64 - 9 * (2 - left);
                let mut next = [0; 64];
                diagram.step(&cells, 8, run.clone(), &mut next[run]);
                cells = next;
            }
            *middle = middle_of(&cells);
        }
    }
}

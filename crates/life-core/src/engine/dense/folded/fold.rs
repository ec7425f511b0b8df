//! Where the cells of a folded grid lie in its vectors.
//!
//! The grid is cut into up to 32×16 equal patches, which are laid on top of each other. A block has
//! the same cell of every patch: its bits go across the patches, and its lanes go down them. So the
//! neighbours of a block's cells are whole blocks too, and stepping needs no shifts.
//!
//! A *strip* is the blocks of one column of a patch. Around the patch is a frame of ghost blocks,
//! which are those of its far side, moved by a bit or a lane. Columns -1 and `width`, and rows -1
//! and `height`, are ghost cells that hold whatever lies beyond the grid's edge. Past them is
//! garbage, which can never cross them.

use crate::kernel::LANES;
use crate::model::Rect;

/// How the columns, or the rows, are dealt out.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The side of a patch.
    pub side: usize,
    /// The patch that has the grid's last column or row.
    pub last_patch: usize,
    /// Where that is in its patch.
    pub last_offset: usize,
}

impl Axis {
    fn new(length: usize, side: usize) -> Self {
        Self {
            side,
            last_patch: (length - 1) / side,
            last_offset: (length - 1) % side,
        }
    }

    /// How many patches have a cell of the grid at `offset`.
    #[inline(always)]
    pub fn patches_at(&self, offset: usize) -> usize {
        self.last_patch + usize::from(offset <= self.last_offset)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Fold {
    pub across: Axis,
    pub down: Axis,
}

impl Fold {
    pub fn new(area: Rect) -> Self {
        let (width, height) = (area.width() as usize, area.height() as usize);
        Self {
            across: Axis::new(width, width.div_ceil(u32::BITS as usize)),
            // Rows are stepped in pairs.
            down: Axis::new(height, height.div_ceil(LANES).next_multiple_of(2)),
        }
    }

    /// The blocks of a strip, with a ghost at each end.
    #[inline(always)]
    pub fn strip_length(&self) -> usize {
        self.down.side + 2
    }

    /// The blocks of one plane: the patch, its frame, and the spare strip that stepping needs.
    pub fn blocks(&self) -> usize {
        self.strip_length().saturating_mul(self.across.side + 3)
    }
}

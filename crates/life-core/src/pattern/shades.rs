//! Reading a pattern as a picture, at any scale.

use super::Pattern;
use crate::Rect;
use crate::tree::{Counter, LEAF_LEVEL, Square};

impl Pattern {
    /// A picture of `view`, row by row, in which a pixel stands for a square with a side of 2^`zoom` cells.
    ///
    /// Each pixel holds the share of its cells that are alive, and is 0 only if none is. The picture's size
    /// is the view's divided by that side, rounded up. The time depends on the pixels, not on the cells.
    ///
    /// Above zoom 0, a pixel's square may lie up to half a side from its exact place, because it is taken
    /// whole from the quadtree. Such a square that falls off the picture counts towards the nearest pixel.
    ///
    /// # Panics
    ///
    /// If `zoom` is above 123, or the picture cannot fit in memory.
    pub fn shades(&self, view: Rect, zoom: u8) -> Vec<f32> {
        assert!(zoom <= 123, "one pixel at zoom 123 already covers every coordinate");
        let size = [view.width(), view.height()].map(|cells| usize::try_from(cells.div_ceil(1 << zoom)).ok());
        let pixels = size[0]
            .zip(size[1])
            .and_then(|(width, height)| Some((width, height, width.checked_mul(height)?)));
        let (width, height, pixels) = pixels.expect("the picture fits in memory");
        let mut picture = Picture { shades: vec![0.0; pixels], width, height, view, zoom };
        let mut counter = Counter::of_cells(&self.tree);
        for square in self.tree.squares(self.root, zoom.max(LEAF_LEVEL), view) {
            if zoom >= LEAF_LEVEL {
                picture.add(
                    square.x,
                    square.y,
                    square.side(),
                    counter.count(square.level, square.id).to_f64(),
                );
            } else {
                picture.add_leaf(square, self.tree.rows(square.id));
            }
        }
        picture.shades
    }
}

struct Picture {
    shades: Vec<f32>,
    width: usize,
    height: usize,
    view: Rect,
    zoom: u8,
}

impl Picture {
    fn add_leaf(&mut self, leaf: Square, rows: &[u32]) {
        let side = 1 << self.zoom;
        for (band, top) in rows.chunks(side).zip((0..).step_by(side)) {
            for left in (0..32).step_by(side) {
                let cells: u32 = band.iter().map(|row| (row >> left << (32 - side)).count_ones()).sum();
                if cells > 0 {
                    self.add(leaf.x + left as i128, leaf.y + top, side as i128, cells.into());
                }
            }
        }
    }

    /// Adds the `cells` of a square to the pixel under its centre.
    fn add(&mut self, x: i128, y: i128, side: i128, cells: f64) {
        if Rect::square(x, y, side).intersection(self.view).is_none() {
            return;
        }
        let pixel = |offset: i128, pixels: usize| {
            ((offset + side / 2) >> self.zoom).clamp(0, pixels as i128 - 1) as usize
        };
        let (column, row) = (pixel(x - self.view.x(), self.width), pixel(y - self.view.y(), self.height));
        let shade = &mut self.shades[row * self.width + column];
        *shade = (*shade + (cells / 4f64.powi(self.zoom.into())) as f32).clamp(f32::MIN_POSITIVE, 1.0);
    }
}

//! Reading a pattern as a picture, at any scale.

use hashbrown::HashMap;

use super::Pattern;
use crate::model::Rect;
use crate::model::tree::{Counter, LEAF_LEVEL, Square, Tree};

/// A square of 2 to this power of pixels each way is drawn once, and copied to wherever else it
/// occurs.
const PATCH_LEVELS: u8 = 4;

impl Pattern {
    /// A picture of `view`, row by row, in which a pixel stands for a square with a side of
    /// 2^`zoom` cells.
    ///
    /// Each pixel holds the share of its cells that are alive, and is 0 only if none is. The
    /// picture's size is the view's divided by that side, rounded up. The time depends on the
    /// pixels, not on the cells.
    ///
    /// Above zoom 0, a pixel's square may lie up to half a side from its exact place, because it is
    /// taken whole from the quadtree. Such a square that falls off the picture counts towards the
    /// nearest pixel.
    ///
    /// # Panics
    ///
    /// If `zoom` is above 123, or the picture cannot fit in memory.
    pub fn shades(&self, view: Rect, zoom: u8) -> Vec<f32> {
        assert!(
            zoom <= 123,
            "one pixel at zoom 123 already covers every coordinate"
        );
        let size = [view.width(), view.height()]
            .map(|cells| usize::try_from(cells.div_ceil(1 << zoom)).ok());
        let pixels = size[0]
            .zip(size[1])
            .and_then(|(width, height)| Some((width, height, width.checked_mul(height)?)));
        let (width, height, pixels) = pixels.expect("the picture fits in memory");
        let mut picture = Picture {
            shades: vec![0.0; pixels],
            width,
            height,
            view,
            zoom,
        };
        let mut counter = Counter::of_cells(&self.tree);
        let mut patches = HashMap::new();
        let level = (zoom + PATCH_LEVELS).max(LEAF_LEVEL);
        let inner = view.inset(1 << zoom);
        let side: usize = 1 << (level - zoom);
        for square in self.tree.squares(self.root, level, view) {
            if square.level < level || !inner.contains(square.area()) {
                picture.draw(&self.tree, square, &mut counter);
                continue;
            }
            let patch = patches.entry(square.id).or_insert_with(|| {
                let mut patch = Picture {
                    shades: vec![0.0; side * side],
                    width: side,
                    height: side,
                    view: square.area(),
                    zoom,
                };
                patch.draw(&self.tree, square, &mut counter);
                patch.shades
            });
            let corner = picture.index_of(square.x, square.y, 1 << zoom);
            for (row, shades) in picture.shades[corner..]
                .chunks_mut(width)
                .zip(patch.chunks(side))
            {
                row[..side].copy_from_slice(shades);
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
    fn draw(&mut self, tree: &Tree, whole: Square, counter: &mut Counter) {
        for square in tree.squares(whole, self.zoom.max(LEAF_LEVEL), self.view) {
            if self.zoom >= LEAF_LEVEL {
                self.add(
                    square.x,
                    square.y,
                    square.side(),
                    counter.count(square.level, square.id).to_f64(),
                );
            } else {
                self.add_leaf(square, tree.rows(square.id));
            }
        }
    }

    fn add_leaf(&mut self, leaf: Square, rows: &[u32]) {
        let side = 1 << self.zoom;
        let mask = u32::MAX >> (32 - side);
        // Only a square that straddles the picture's edge shares its pixel with another.
        let is_aligned =
            ((leaf.x - self.view.x()) | (leaf.y - self.view.y())) & (side as i128 - 1) == 0;
        let is_inside = self
            .view
            .inset(if is_aligned { 0 } else { side as i128 })
            .contains(leaf.area());
        let corner = self.index_of(leaf.x, leaf.y, side as i128);
        for (line, band) in rows.chunks(side).enumerate() {
            let mut columns = band.iter().fold(0, |all, row| all | row);
            while columns != 0 {
                let left = columns.trailing_zeros() as usize / side * side;
                columns &= !(mask << left);
                let cells: u32 = band
                    .iter()
                    .map(|row| (row >> left & mask).count_ones())
                    .sum();
                if is_inside {
                    self.shades[corner + line * self.width + left / side] =
                        cells as f32 / (side * side) as f32;
                } else {
                    self.add(
                        leaf.x + left as i128,
                        leaf.y + (line * side) as i128,
                        side as i128,
                        cells.into(),
                    );
                }
            }
        }
    }

    /// The pixel under the centre of a square, or the nearest to that.
    fn index_of(&self, x: i128, y: i128, side: i128) -> usize {
        let pixel = |offset: i128, pixels: usize| {
            ((offset + side / 2) >> self.zoom).clamp(0, pixels as i128 - 1) as usize
        };
        pixel(y - self.view.y(), self.height) * self.width + pixel(x - self.view.x(), self.width)
    }

    fn add(&mut self, x: i128, y: i128, side: i128, cells: f64) {
        if Rect::square(x, y, side).intersection(self.view).is_some() {
            let index = self.index_of(x, y, side);
            let share = (cells / 4f64.powi(self.zoom.into())) as f32;
            self.shades[index] = (self.shades[index] + share).clamp(f32::MIN_POSITIVE, 1.0);
        }
    }
}

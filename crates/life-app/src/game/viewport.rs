//! Which cells a window shows.

use life_core::{MAX_COORDINATE, Pattern, Rect, Rule};

use crate::draw;

/// At this zoom, a few pixels hold every coordinate.
const FURTHEST: i8 = 121;
/// The share of a window that a fitted pattern may fill.
const FILL: f64 = 0.95;
/// The share of a window, on each side, that a followed pattern keeps out of while it can.
const MARGIN: f64 = 0.15;
/// A pattern of fewer pixels than this cannot be made out.
const SPECK: f64 = 3.0;

pub type Cell = [i128; 2];
/// Counted from the window's top-left corner.
pub type Pixel = [f64; 2];

/// A place among the cells.
#[derive(Clone, Copy, Default)]
struct Point {
    cell: Cell,
    /// How far into the cell it is, from 0 to 1.
    fraction: [f64; 2],
}

#[derive(Clone)]
pub struct Viewport {
    /// What is in the middle of the window.
    centre: Point,
    /// A pixel is 2 to this power of cells wide.
    zoom: i8,
    closest: i8,
    pub size: Pixel,
}

/// The part of a pattern that a window shows, as squares that are one cell or one pixel, whichever
/// is larger.
pub struct Raster {
    /// The share of each square's cells that are alive, row by row.
    pub densities: Vec<f32>,
    pub columns: usize,
    /// Where the first square starts, and the pixels along its side.
    pub corner: Pixel,
    pub side: f64,
}

impl Raster {
    /// The index of the square under `pixel`.
    pub fn square_at(&self, pixel: Pixel) -> Option<usize> {
        let [column, row] =
            [0, 1].map(|axis| ((pixel[axis] - self.corner[axis]) / self.side).floor());
        let index = (row * self.columns as f64 + column) as usize;
        (row >= 0.0 && (0.0..self.columns as f64).contains(&column) && index < self.densities.len())
            .then_some(index)
    }
}

impl Viewport {
    /// `closest` is the lowest zoom. The first is one above it.
    pub fn new(size: Pixel, closest: i8) -> Self {
        Self {
            centre: Point::default(),
            zoom: closest + 1,
            closest,
            size,
        }
    }

    pub fn zoom(&self) -> i8 {
        self.zoom
    }

    /// The pixels along a cell's side.
    pub fn scale(&self) -> f64 {
        2f64.powi(-i32::from(self.zoom))
    }

    pub fn middle(&self) -> Pixel {
        self.size.map(|side| side / 2.0)
    }

    pub fn cell_at(&self, pixel: Pixel) -> Cell {
        self.point_at(pixel).cell
    }

    fn point_at(&self, pixel: Pixel) -> Point {
        let cells = [0, 1].map(|axis| {
            self.centre.fraction[axis] + (pixel[axis] - self.middle()[axis]) / self.scale()
        });
        let cell =
            [0, 1].map(|axis| self.centre.cell[axis].saturating_add(cells[axis].floor() as i128));
        Point {
            cell: cell.map(|at| at.clamp(-MAX_COORDINATE, MAX_COORDINATE - 1)),
            fraction: cells.map(|cells| cells - cells.floor()),
        }
    }

    /// The top-left corner of `cell`.
    pub fn pixel_of(&self, cell: Cell) -> Pixel {
        let cells = [0, 1]
            .map(|axis| (cell[axis] - self.centre.cell[axis]) as f64 - self.centre.fraction[axis]);
        [0, 1].map(|axis| self.middle()[axis] + cells[axis] * self.scale())
    }

    /// Moves the window over the cells.
    pub fn pan(&mut self, pixels: Pixel) {
        self.centre = self.point_at([0, 1].map(|axis| self.middle()[axis] + pixels[axis]));
    }

    /// Zooms out by `steps`, or in if that is negative. What is under `anchor` stays there.
    pub fn zoom_out(&mut self, steps: i8, anchor: Pixel) {
        let offset = [0, 1].map(|axis| anchor[axis] - self.middle()[axis]);
        self.pan(offset);
        self.zoom = self
            .zoom
            .saturating_add(steps)
            .clamp(self.closest, FURTHEST);
        self.pan(offset.map(|pixels| -pixels));
    }

    /// Whether something of the size of `cells` fits.
    pub fn has_room_for(&self, cells: Rect) -> bool {
        let sides = [cells.width(), cells.height()].map(|side| side as f64 * self.scale());
        (0..2).all(|axis| sides[axis] <= FILL * self.size[axis].max(1.0))
    }

    fn widen_for(&mut self, cells: Rect) {
        while self.zoom < FURTHEST && !self.has_room_for(cells) {
            self.zoom += 1;
        }
    }

    /// Zooms until something of the size of `cells` fits, and is more than a speck.
    pub fn make_visible(&mut self, cells: Rect) {
        if (cells.width().max(cells.height()) as f64) * self.scale() < SPECK {
            self.zoom = self.closest + 1;
        }
        self.widen_for(cells);
    }

    /// Whether all of `cells` shows, and keeps away from the edges.
    pub fn shows_clearly(&self, cells: Rect) -> bool {
        let first = self.pixel_of([cells.x(), cells.y()]);
        let last = self.pixel_of([cells.right(), cells.bottom()]);
        let margins = self.size.map(|side| MARGIN * side);
        (0..2).all(|axis| {
            first[axis] >= margins[axis] && last[axis] <= self.size[axis] - margins[axis]
        })
    }

    pub fn is_near_middle_of(&self, cells: Rect) -> bool {
        let first = self.pixel_of([cells.x(), cells.y()]);
        let last = self.pixel_of([cells.right(), cells.bottom()]);
        let offset = |axis: usize| first[axis].midpoint(last[axis]) - self.middle()[axis];
        (0..2).all(|axis| offset(axis).abs() <= MARGIN * self.size[axis])
    }

    pub fn shows_any_of(&self, pattern: &Pattern) -> bool {
        let view = self.cells();
        pattern.bounds().is_some_and(|cells| view.contains(cells))
            || pattern.cropped(view).bounds().is_some()
    }

    /// Puts `cell` in the middle, at `zoom`.
    pub fn look_at(&mut self, cell: Cell, zoom: i8) {
        self.centre = Point {
            cell: cell.map(|at| at.clamp(-MAX_COORDINATE, MAX_COORDINATE - 1)),
            fraction: [0.5; 2],
        };
        self.zoom = zoom.clamp(self.closest, FURTHEST);
    }

    /// Puts `cells` in the middle, and zooms out if they do not fit.
    pub fn centre_on(&mut self, cells: Rect) {
        self.move_to(cells);
        self.widen_for(cells);
    }

    /// Puts `cells` in the middle, at the same zoom.
    pub fn move_to(&mut self, cells: Rect) {
        let corner = [cells.x(), cells.y()];
        let sides = [cells.width(), cells.height()];
        self.centre = Point {
            cell: [0, 1].map(|axis| corner[axis] + (sides[axis] / 2) as i128),
            fraction: sides.map(|side| (side % 2) as f64 / 2.0),
        };
    }

    pub fn fit(&mut self, cells: Rect) {
        self.zoom = self.closest + 1;
        self.centre_on(cells);
    }

    /// The cells that show, at least in part.
    pub fn cells(&self) -> Rect {
        // Starting on a multiple of a pixel keeps the shading still while the window moves.
        let first = self
            .cell_at([0.0; 2])
            .map(|at| at >> self.zoom.max(0) << self.zoom.max(0));
        let last = self.cell_at(self.size);
        let [width, height] = [0, 1].map(|axis| last[axis].abs_diff(first[axis]) + 1);
        Rect::new(first[0], first[1], width, height).expect("cells are clamped to the limits")
    }

    /// A state for each square of [`Self::rasterize`].
    pub fn states(&self, pattern: &Pattern, rule: &Rule) -> Vec<u8> {
        draw::states_to_show(pattern, rule, self.cells(), self.zoom.max(0) as u8)
    }

    pub fn rasterize(&self, pattern: &Pattern) -> Raster {
        let cells = self.cells();
        let zoom = self.zoom.max(0) as u8;
        Raster {
            densities: pattern.shades(cells, zoom),
            columns: cells.width().div_ceil(1 << zoom) as usize,
            corner: self.pixel_of([cells.x(), cells.y()]),
            side: self.scale().max(1.0),
        }
    }
}

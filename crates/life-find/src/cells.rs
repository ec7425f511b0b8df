//! Small patterns as lists of cells.

use std::convert::Infallible;

use life_core::{Isometry, Options, Pattern, Rect, Simulation, Universe};

use crate::error::Result;

/// x and y. It also stands for the move from one cell to another.
pub type Cell = [i128; 2];

/// Cells that are further apart than this have no neighbour in common.
pub const REACH: i128 = 2;

pub fn plus([x, y]: Cell, [dx, dy]: Cell) -> Cell {
    [x + dx, y + dy]
}

pub fn minus([x, y]: Cell, [dx, dy]: Cell) -> Cell {
    [x - dx, y - dy]
}

/// The cells that are at most `reach` away along both axes, in reading order.
pub fn around([x, y]: Cell, reach: i128) -> impl Iterator<Item = Cell> {
    (y - reach..=y + reach).flat_map(move |y| (x - reach..=x + reach).map(move |x| [x, y]))
}

/// The cells of a box whose corner is the origin, in reading order.
pub fn in_box([width, height]: [i128; 2]) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// The same with one more on every side: all that the box can affect in one generation.
pub fn in_box_with_border(size: [i128; 2]) -> impl Iterator<Item = Cell> {
    in_box(size.map(|side| side + 2)).map(|cell| minus(cell, [1, 1]))
}

pub fn in_rect(rect: Rect) -> impl Iterator<Item = Cell> {
    in_box(size_of(rect)).map(move |cell| plus(cell, [rect.x(), rect.y()]))
}

pub fn size_of(rect: Rect) -> [i128; 2] {
    [rect.width() as i128, rect.height() as i128]
}

pub fn of_pattern(pattern: &Pattern) -> Vec<Cell> {
    let mut cells = Vec::new();
    let Ok(()) = pattern.try_for_each_run(|run| {
        cells.extend((0..run.length as i128).map(|dx| [run.x + dx, run.y]));
        Ok::<(), Infallible>(())
    });
    cells
}

pub fn to_pattern(cells: impl IntoIterator<Item = Cell>) -> Result<Pattern> {
    Ok(Pattern::from_cells(cells.into_iter().map(Into::into))?)
}

/// The first and the last column and row of some cells, or the origin if there are none.
pub fn corners(cells: impl Iterator<Item = Cell> + Clone) -> [Cell; 2] {
    let along = |axis: usize| cells.clone().map(move |cell| cell[axis]);
    [
        [0, 1].map(|axis| along(axis).min().unwrap_or(0)),
        [0, 1].map(|axis| along(axis).max().unwrap_or(0)),
    ]
}

/// The image of a cell when a box at the origin is turned or flipped about its centre.
pub fn image_in_box(cell: Cell, isometry: Isometry, size: [i128; 2]) -> Cell {
    // The centre can lie between cells, so lengths are doubled.
    let from_centre = [0, 1].map(|axis| 2 * cell[axis] - (size[axis] - 1));
    let image = isometry.image_of(from_centre);
    [0, 1].map(|axis| (image[axis] + size[axis] - 1).div_euclid(2))
}

/// A list that is the same for all shifts of `cells`, and for their images under `isometries`.
pub fn canonical(cells: &[Cell], isometries: &[Isometry]) -> Vec<Cell> {
    let images = isometries.iter().map(|isometry| {
        let image = cells.iter().map(|&cell| isometry.image_of(cell));
        let [corner, _] = corners(image.clone());
        let mut image: Vec<Cell> = image.map(|cell| minus(cell, corner)).collect();
        image.sort_unstable();
        image
    });
    images.min().expect("the identity is among them")
}

/// [`Universe::after`], within the limits of `options`.
pub fn later(start: &Universe, generations: u128, options: &Options) -> Result<Universe> {
    let mut simulation = Simulation::new(start.clone(), options)?;
    simulation.advance(generations)?;
    Ok(simulation.universe()?)
}

/// `start` and the `count` generations after it, from an engine.
pub fn generations(start: &Universe, count: usize, options: &Options) -> Result<Vec<Universe>> {
    let mut simulation = Simulation::new(start.clone(), options)?;
    let mut generations = vec![start.clone()];
    for _ in 0..count {
        simulation.advance(1)?;
        generations.push(simulation.universe()?);
    }
    Ok(generations)
}

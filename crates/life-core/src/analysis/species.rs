//! Clusters of cells that repeat when they are left alone.
//!
//! A *cluster* is a group of nearby cells, and may hold several *objects*: a bi-block has two. A
//! *species* is a cluster's shape that repeats, wherever it is.

use std::sync::Arc;

use super::cells::{Cell, Point};
use crate::model::Universe;

pub(super) struct Species {
    /// The sorted cells of each generation of one period.
    pub phases: Vec<Vec<Cell>>,
    /// The move in one period.
    pub shift: Point,
    /// The box that holds every phase and its neighbours, for an observer who keeps pace with the
    /// species. Two species cannot meet unless these overlap.
    pub extent: Extent,
    /// The apgcode of each of its objects. They are worked out only on the plane.
    pub objects: Vec<String>,
}

/// The lowest and the highest x and y.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub low: [f64; 2],
    pub high: [f64; 2],
}

impl Extent {
    pub const EMPTY: Self = Self {
        low: [f64::INFINITY; 2],
        high: [f64::NEG_INFINITY; 2],
    };

    pub fn with(self, point: [f64; 2]) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(point[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(point[axis])),
        }
    }
}

impl Species {
    pub fn new(phases: Vec<Vec<Cell>>, shift: Point, setting: &Universe) -> Self {
        let mut species = Self {
            phases,
            shift,
            extent: Extent::EMPTY,
            objects: Vec::new(),
        };
        let [speed_x, speed_y] = species.velocity();
        for (time, cells) in species.phases.iter().enumerate() {
            let time = time as f64;
            for Cell { place, .. } in cells {
                let point = [
                    place.x as f64 - speed_x * time,
                    place.y as f64 - speed_y * time,
                ];
                species.extent = species.extent.with(point);
            }
        }
        let (range, topology) = (f64::from(setting.rule.range()), setting.topology);
        species.extent.low = species.extent.low.map(|at| at - range);
        species.extent.high = species.extent.high.map(|at| at + range);
        // On a strip it counts as blocking the whole way across, so that no seam can hide a
        // collision.
        for (axis, side) in [topology.width(), topology.height()]
            .into_iter()
            .enumerate()
        {
            if let Some(side) = side {
                species.extent.low[axis] = -f64::from(side);
                species.extent.high[axis] = f64::from(side);
            }
        }
        species
    }

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    /// In cells a generation, along x and y.
    pub fn velocity(&self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 / self.period() as f64)
    }

    pub fn mean_population(&self) -> f64 {
        self.phases.iter().map(Vec::len).sum::<usize>() as f64 / self.period() as f64
    }

    /// The cells, `time` generations after the first phase or before it.
    pub fn cells_at(&self, time: i64) -> impl ExactSizeIterator<Item = Cell> {
        let period = self.period() as i64;
        let moved = self.shift * time.div_euclid(period);
        self.phases[time.rem_euclid(period) as usize]
            .iter()
            .map(move |&cell| cell + moved)
    }
}

/// A cluster that repeats, in its place.
#[derive(Clone)]
pub(super) struct Piece {
    pub species: Arc<Species>,
    /// The offset from the cells of the species to its own.
    pub origin: Point,
}

impl Piece {
    /// Its sorted cells, `time` generations after the first phase or before it.
    pub fn cells_at(&self, time: i64) -> impl ExactSizeIterator<Item = Cell> {
        self.species.cells_at(time).map(|cell| cell + self.origin)
    }

    /// The box around all that it can touch at `time`.
    pub fn extent_at(&self, time: f64) -> Extent {
        let [speed_x, speed_y] = self.species.velocity();
        let x = self.origin.x as f64 + speed_x * time;
        let y = self.origin.y as f64 + speed_y * time;
        let Extent { low, high } = self.species.extent;
        Extent {
            low: [x + low[0], y + low[1]],
            high: [x + high[0], y + high[1]],
        }
    }
}

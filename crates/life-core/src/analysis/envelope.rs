//! The envelope of a pattern: every place that has a live cell in some of its next generations.

use hashbrown::HashSet;

use super::cells::{self, Cell, Cursor};
use super::union_find::UnionFind;
use crate::engine::{Budget, Stepper};
use crate::model::{Rect, Stop, Topology};

/// What a place takes in the lists here, and then in the clusters that are made of them.
const BYTES_FOR_A_PLACE: usize = 64;
/// Repeats are removed from the list of places when it has grown by this factor.
const MOST_REPEATS: usize = 8;

pub(super) struct Envelope {
    /// The generation of `cells`, and how many more are covered.
    pub generation: u128,
    pub window: usize,
    /// They are sorted.
    cells: Vec<Cell>,
    /// Those and the cells of the other generations, sorted and distinct.
    places: Vec<Cell>,
}

impl Envelope {
    /// The envelope of the stepper's generation and the next `window`. It steps that far.
    pub fn trace(
        stepper: &mut dyn Stepper,
        window: usize,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Self::trace_around(stepper, 0, window, budget)
    }

    /// The same envelope, around the cells that come `lead` generations into the window.
    pub fn trace_around(
        stepper: &mut dyn Stepper,
        lead: usize,
        window: usize,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        budget.check_memory(stepper.population().to_f64() as usize * BYTES_FOR_A_PLACE)?;
        let first = stepper.generation();
        let (mut cells, mut places) = (Vec::new(), Vec::new());
        let mut distinct = stepper.population().to_f64() as usize;
        for time in 0..=window {
            budget.advance(stepper, first + time as u128)?;
            let known = places.len();
            cells::collect(stepper, &mut places);
            if time == lead {
                cells = places[known..].to_vec();
                budget.sort(&mut cells)?;
            }
            let is_crowded = places.len() > MOST_REPEATS * distinct
                || !budget.has_room_for(2 * size_of_val(&places[..]));
            if is_crowded || time == window {
                budget.sort(&mut places)?;
                places.dedup();
                distinct = places.len();
                budget.check_memory(distinct * BYTES_FOR_A_PLACE)?;
            }
        }
        Ok(Self {
            generation: first + lead as u128,
            window: window - lead,
            cells,
            places,
        })
    }

    /// Its generation's cells, in sorted clusters whose envelopes share no neighbour.
    pub fn clusters(self, topology: Topology, budget: &mut Budget) -> Result<Vec<Vec<Cell>>, Stop> {
        let mut sets = UnionFind::new(self.places.len());
        self.join_nearby(&mut sets, budget)?;
        if !topology.is_plane() {
            self.join_across_edges(&mut sets, topology, budget)?;
        }

        let mut clusters: Vec<Vec<Cell>> = Vec::new();
        let mut cluster_of_set: Vec<Option<u32>> = vec![None; self.places.len()];
        let mut places = Cursor::new(&self.places);
        for &cell in &self.cells {
            let set = sets.find(places.seek(cell, 0).start);
            let cluster = *cluster_of_set[set].get_or_insert_with(|| {
                clusters.push(Vec::with_capacity(8));
                clusters.len() as u32 - 1
            });
            clusters[cluster as usize].push(cell);
            budget.spend(1)?;
        }
        Ok(clusters)
    }

    /// Places up to two cells apart share a neighbour.
    fn join_nearby(&self, sets: &mut UnionFind, budget: &mut Budget) -> Result<(), Stop> {
        for rows_up in 0..=2 {
            let mut others = Cursor::new(&self.places);
            for (index, place) in self.places.iter().enumerate() {
                let near = others.seek(
                    Cell {
                        y: place.y - rows_up,
                        x: place.x,
                    },
                    2,
                );
                for other in near.start..near.end.min(index) {
                    sets.join(index, other);
                }
                budget.spend(1)?;
            }
        }
        Ok(())
    }

    fn join_across_edges(
        &self,
        sets: &mut UnionFind,
        grid: Topology,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let interior = grid.extent().inset(2);
        let around = |[x, y]: [i128; 2]| {
            (0..9).filter_map(move |index| grid.seen_at([x + index % 3 - 1, y + index / 3 - 1]))
        };
        for (index, (x, y)) in self.places.iter().map(|place| place.wide()).enumerate() {
            if interior.contains(Rect::square(x, y, 1)) {
                continue;
            }
            let near: HashSet<_> = around([x, y]).flat_map(around).collect();
            budget.spend(near.len())?;
            for [x, y] in near {
                if let Ok(other) = self.places.binary_search(&Cell {
                    x: x as i64,
                    y: y as i64,
                }) {
                    sets.join(index, other);
                }
            }
        }
        Ok(())
    }
}

//! The envelope of a pattern: every place that has a cell in some of its next generations.

use hashbrown::{HashMap, HashSet};

use super::cells::{self, Cell, Point};
use super::union_find::UnionFind;
use crate::engine::{Budget, Stepper};
use crate::model::{Rect, Stop, Universe};

/// What a place takes in the lists here, and then in the clusters that are made of them.
const BYTES_FOR_A_PLACE: usize = 96;

pub(super) struct Envelope {
    /// The generation whose states it has, and how many more are covered.
    pub generation: u128,
    pub window: usize,
    /// They are sorted. Those that have cells only in other generations are in state 0.
    places: Vec<Cell>,
}

impl Envelope {
    /// That of some sorted cells in one generation alone.
    pub fn of(cells: Vec<Cell>, generation: u128) -> Self {
        Self {
            generation,
            window: 0,
            places: cells,
        }
    }

    /// The envelope of the stepper's generation and the next `window`. It steps that far.
    pub fn trace(
        stepper: &mut dyn Stepper,
        window: usize,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Self::trace_around(stepper, 0, window, budget)
    }

    /// Like [`Self::trace`], but it stops a generation sooner. That is enough to tell what repeats,
    /// since the cells at the end of the window act on nothing within it.
    pub fn trace_causes(
        stepper: &mut dyn Stepper,
        window: usize,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let envelope = Self::trace(stepper, window - 1, budget)?;
        Ok(Self { window, ..envelope })
    }

    /// The same envelope, around the cells that come `lead` generations into the window.
    pub fn trace_around(
        stepper: &mut dyn Stepper,
        lead: usize,
        window: usize,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let population = stepper.population().to_f64() as usize;
        budget.check_memory(population * BYTES_FOR_A_PLACE)?;
        let first = stepper.generation();
        let mut states = HashMap::<Point, u8>::with_capacity(2 * population);
        for time in 0..=window {
            budget.advance(stepper, first + time as u128)?;
            stepper.for_each_cell(&mut |x, y, state| {
                let known = states.entry(Point::narrowed(x, y)).or_default();
                if time == lead {
                    *known = state;
                }
            });
            budget.check_memory(states.len() * BYTES_FOR_A_PLACE)?;
        }
        let places = states.into_iter();
        let mut places: Vec<Cell> = places.map(|(place, state)| Cell { place, state }).collect();
        budget.sort(&mut places)?;
        Ok(Self {
            generation: first + lead as u128,
            window: window - lead,
            places,
        })
    }

    /// Its generation's cells, in sorted clusters whose envelopes share no neighbour under the rule
    /// and on the grid of `setting`.
    pub fn clusters(self, setting: &Universe, budget: &mut Budget) -> Result<Vec<Vec<Cell>>, Stop> {
        let mut sets = UnionFind::new(self.places.len());
        let distance = cells::touching_distance(&setting.rule);
        sets.join_within(distance, &self.places, 0, budget)?;
        if !setting.topology.is_plane() {
            self.join_across_edges(&mut sets, setting, budget)?;
        }

        let mut clusters: Vec<Vec<Cell>> = Vec::new();
        let mut cluster_of_set: Vec<Option<u32>> = vec![None; self.places.len()];
        for (index, &cell) in self.places.iter().enumerate() {
            budget.spend(1)?;
            if cell.state == 0 {
                continue;
            }
            let cluster = *cluster_of_set[sets.find(index)].get_or_insert_with(|| {
                clusters.push(Vec::with_capacity(8));
                clusters.len() as u32 - 1
            });
            clusters[cluster as usize].push(cell);
        }
        Ok(clusters)
    }

    fn join_across_edges(
        &self,
        sets: &mut UnionFind,
        setting: &Universe,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (grid, range) = (setting.topology, i128::from(setting.rule.range()));
        let interior = grid.extent().inset(2 * range);
        let around = |[x, y]: [i128; 2], reach: i128| {
            let offsets = move || -reach..=reach;
            let square = offsets().flat_map(move |dy| offsets().map(move |dx| [x + dx, y + dy]));
            square.filter_map(move |place| grid.seen_at(place))
        };
        for (index, (x, y)) in self.places.iter().map(|cell| cell.place.wide()).enumerate() {
            if interior.contains(Rect::square(x, y, 1)) {
                continue;
            }
            // What lies past a twisted edge is defined only one cell deep, and a longer range has
            // no such edges.
            let near: HashSet<_> = match range {
                1 => around([x, y], 1).flat_map(|at| around(at, 1)).collect(),
                _ => around([x, y], 2 * range).collect(),
            };
            budget.spend(near.len())?;
            for [x, y] in near {
                let place = Point::narrowed(x, y);
                if let Ok(other) = self.places.binary_search_by_key(&place, |cell| cell.place) {
                    sets.join(index, other);
                }
            }
        }
        Ok(())
    }
}

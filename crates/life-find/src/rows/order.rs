//! The order in which the rows of all phases are chosen.
//!
//! A ship with period `p` moves `k` rows forward. Row `y` of generation `t`, counted from the
//! front, has the key `p·y + k·t`, which is the same one period later. With the rows in the order
//! of their keys, the row behind any row is `p` places further on, and what a row becomes is about
//! `k` places further on.

pub struct Order {
    pub period: usize,
    /// By a row's index modulo the period.
    places: Vec<Place>,
    distance: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub generation: usize,
    /// How much further on the same row is in the next generation.
    pub to_next: usize,
    /// How much further back it is in the generation before.
    pub to_previous: usize,
}

impl Order {
    /// `distance` is less than `period`.
    pub fn new(period: usize, distance: usize) -> Self {
        let mut generations = Vec::from_iter(0..period);
        generations.sort_by_key(|generation| distance * generation % period);
        let mut ranks = vec![0; period];
        for (rank, &generation) in generations.iter().enumerate() {
            ranks[generation] = rank;
        }
        let index = |generation: usize| {
            distance * generation / period * period + ranks[generation % period]
        };
        let mut places = vec![Place::default(); period];
        for generation in 0..period {
            let step = index(generation + 1) - index(generation);
            places[ranks[generation]].generation = generation;
            places[ranks[generation]].to_next = step;
            places[ranks[(generation + 1) % period]].to_previous = step;
        }
        Self {
            period,
            places,
            distance,
        }
    }

    pub fn place(&self, index: usize) -> Place {
        self.places[index % self.period]
    }

    /// Whether all rows are alike in where their next generation is.
    pub fn is_uniform(&self) -> bool {
        self.places
            .iter()
            .all(|place| place.to_next == self.distance)
    }

    /// How many zero rows stand before the first, so that every index that is looked back to
    /// exists.
    pub fn padding(&self) -> usize {
        4 * self.period
    }
}

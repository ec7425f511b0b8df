//! The populations that were counted, for a chart. Nothing is guessed between them.

use std::collections::VecDeque;

use life_core::Population;
use serde::Serialize;

use crate::json::Text;

pub(super) const MOST_SAMPLES: usize = 1 << 15;
/// A chart has this many columns, and heights up to this.
const COLUMNS: f64 = 300.0;
const TOP: f64 = 1000.0;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub generation: u128,
    pub population: Population,
}

#[derive(Default)]
pub(super) struct Curve {
    samples: VecDeque<Sample>,
    /// How often generations were taken back. Two states with the same count share their past.
    rewinds: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    generations: [Text<u128>; 2],
    pub highest: Text<Population>,
    /// Whether every generation in the range was counted, so that the highest is the true peak.
    pub is_complete: bool,
    /// Whether earlier generations were forgotten, or never seen.
    lacks_the_start: bool,
    columns: Vec<Column>,
}

#[derive(Serialize)]
struct Column {
    /// From 0 to [`TOP`], as the heights are.
    x: u16,
    low: u16,
    high: u16,
    /// Whether no generation is missing since the column before.
    joins: bool,
}

impl Curve {
    pub fn rewinds(&self) -> u64 {
        self.rewinds
    }

    pub fn clear(&mut self) {
        self.samples.clear();
        self.rewinds += 1;
    }

    /// Makes `sample` the last.
    pub fn add(&mut self, sample: Sample) {
        let last = self.samples.back();
        if last.is_some_and(|last| last.generation > sample.generation) {
            self.rewinds += 1;
        }
        let earlier = self
            .samples
            .partition_point(|known| known.generation < sample.generation);
        self.samples.truncate(earlier);
        if self.samples.len() == MOST_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
    }

    /// There must be a sample. The board's first generation was `start`.
    pub fn chart(&self, start: u128) -> Chart {
        let first = self.samples[0].generation;
        let last = self.samples[self.samples.len() - 1].generation;
        let populations = self.samples.iter().map(|sample| sample.population);
        let highest = populations.max().expect("there is a sample");
        let columns_for_a_generation = COLUMNS / (last - first).max(1) as f64;
        let height_for_a_cell = TOP / highest.to_f64().max(1.0);

        let mut columns: Vec<Column> = Vec::new();
        let mut before = first;
        for sample in &self.samples {
            let place = ((sample.generation - first) as f64 * columns_for_a_generation).round();
            let x = (place * TOP / COLUMNS) as u16;
            let height = (sample.population.to_f64() * height_for_a_cell).round() as u16;
            match columns.last_mut().filter(|column| column.x == x) {
                Some(column) => {
                    column.low = column.low.min(height);
                    column.high = column.high.max(height);
                }
                None => {
                    let joins = sample.generation == before + 1;
                    columns.push(Column {
                        x,
                        low: height,
                        high: height,
                        joins,
                    });
                }
            }
            before = sample.generation;
        }
        Chart {
            generations: [first, last].map(Text),
            highest: Text(highest),
            is_complete: last - first + 1 == self.samples.len() as u128,
            lacks_the_start: first > start,
            columns,
        }
    }
}

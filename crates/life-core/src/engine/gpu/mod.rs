//! The engine for huge bounded grids, on a graphics card.
//!
//! The grid stays on the card, one bit a cell ([`layout`]), in bands of rows ([`grid`]). A pass
//! reads one buffer of a band and writes the other, several generations on. Each thread loads a
//! halo with its columns and rows, and keeps all those generations in registers; no cell from
//! further off can reach its own in that time. Before each pass, bands fetch their halos from each
//! other, and on a torus the ends of the rows are joined.

mod card;
mod expected_panic;
mod gates;
mod grid;
mod layout;
mod plan;
mod shader;

use std::cell::Cell;
use std::time::Duration;

use card::Card;
use grid::Grid;
use hashbrown::HashMap;
use layout::HALO;
use plan::Plan;
use shader::{Shader, dispatch};
use web_time::Instant;
use wgpu::{Buffer, BufferUsages, ComputePipeline};

use super::Stepper;
use crate::engine::Options;
use crate::kernel::trace::gates_for_a_card;
use crate::model::topology::Edges;
use crate::model::{Error, Pattern, Population, Rect, Universe};

/// The passes between two waits for the card grow until they take about this long.
const SHORT_WAIT: Duration = Duration::from_millis(25);
const MOST_PASSES_TO_A_WAIT: usize = 1024;
/// The card works on these while the next are recorded.
const MOST_PASSES_TO_A_SUBMISSION: usize = 16;

/// `Totals` in the shader.
#[derive(Clone, Copy, Default)]
struct Totals {
    population: u64,
    /// From the grid's corner.
    bounds: Option<Rect>,
    fingerprint: u32,
}

type TotalsWords = [u32; 8];

impl From<TotalsWords> for Totals {
    fn from([low, high, left, top, right, bottom, fingerprint, _]: TotalsWords) -> Self {
        let [left, top, right, bottom] = [!left, !top, right, bottom].map(i128::from);
        Self {
            population: u64::from(high) << 32 | u64::from(low),
            bounds: (bottom > 0).then(|| Rect::from_edges(left, top, right, bottom)),
            fingerprint,
        }
    }
}

pub(super) struct Gpu {
    card: Card,
    shader: Shader,
    join_ends: ComputePipeline,
    measure: ComputePipeline,
    /// By generations and parity.
    advances: HashMap<(usize, usize), ComputePipeline>,
    grid: Grid,
    totals: Buffer,
    measured: Cell<Option<Totals>>,
    rule_alternates: bool,
    /// The generations in a pass. It is even, so that every full pass starts at the same parity.
    depth: usize,
    passes_to_a_wait: usize,
    generation: u128,
    description: [String; 1],
}

impl Gpu {
    /// With `only_discrete`, a card that has no memory of its own is refused.
    pub fn new(universe: &Universe, options: &Options, only_discrete: bool) -> Result<Self, Error> {
        let edges = universe.topology.edges();
        let area = universe
            .topology
            .area()
            .filter(|_| [Edges::Dead, Edges::PLAIN_TORUS].contains(&edges));
        let area = area.ok_or(Error::UnsuitableEngine(
            "the gpu engine needs a grid with dead edges or a plain torus; use another engine",
        ))?;
        let card = Card::open()?;
        if only_discrete && !card.is_discrete {
            return Err(Error::Gpu(format!("{} is no card of its own", card.name)));
        }
        let plan = Plan::new(area, edges, &card, options.memory)?;
        let tables = universe.rule.tables();
        let parities = if universe.rule.alternates() { 2 } else { 1 };
        let pairs = Vec::from_iter(tables.into_iter().take(parities).map(gates_for_a_card));
        let shader = Shader::new(&card, &pairs, &plan);
        let totals = card.buffer(size_of::<TotalsWords>(), BufferUsages::STORAGE)?;
        let grid = Grid::new(plan, &card, &shader, &totals)?;
        grid.upload(&card, &universe.pattern)?;
        let description = format!(
            "the card is {}, and the grid's bands number {}",
            card.name,
            grid.bands.len()
        );
        Ok(Self {
            join_ends: shader.compile(&card, "join_ends", 1, 0),
            measure: shader.compile(&card, "measure", 1, 0),
            advances: HashMap::new(),
            grid,
            totals,
            measured: Cell::new(None),
            rule_alternates: universe.rule.alternates(),
            // A large circuit keeps a card busy enough without so many registers.
            depth: if pairs.iter().all(|pair| pair.cost() <= 20) {
                6
            } else {
                2
            },
            passes_to_a_wait: 1,
            generation: universe.generation,
            description: [description],
            card,
            shader,
        })
    }

    /// Submits up to `most` passes towards `target`, and gives their number.
    fn submit_passes(&mut self, target: u128, most: usize) -> usize {
        let plan = self.grid.plan;
        // Bands must trade halos between any two passes.
        let most = if plan.is_one_band() {
            most.min(MOST_PASSES_TO_A_SUBMISSION)
        } else {
            1
        };
        let full_passes =
            ((target - self.generation) / self.depth as u128).min(most as u128) as usize;
        let generations = if full_passes == 0 { 1 } else { self.depth };
        let passes = full_passes.max(1);

        let parity = usize::from(self.rule_alternates && self.generation % 2 == 1);
        let compile = || {
            self.shader
                .compile(&self.card, "advance", generations, parity)
        };
        let advance = self
            .advances
            .entry((generations, parity))
            .or_insert_with(compile);
        for band in &self.grid.bands {
            self.card.submit(|encoder| {
                if !plan.is_one_band() {
                    self.grid.fetch_halo(band, encoder);
                }
                let mut commands = encoder.begin_compute_pass(&Default::default());
                for pass in 0..passes {
                    commands.set_bind_group(0, &band.groups[(self.grid.side + pass) % 2], &[]);
                    if plan.wraps {
                        dispatch(&mut commands, &self.join_ends, band.rows.len() + 2 * HALO);
                    }
                    dispatch(&mut commands, advance, plan.threads_for(band.rows.len()));
                }
            });
        }
        self.grid.side = (self.grid.side + passes) % 2;
        self.generation += (passes * generations) as u128;
        self.measured.set(None);
        passes
    }

    /// After a fault these are zeros, and [`Stepper::check`] fails.
    fn totals(&self) -> Totals {
        if let Some(totals) = self.measured.get() {
            return totals;
        }
        self.card.submit(|encoder| {
            encoder.clear_buffer(&self.totals, 0, None);
            let mut commands = encoder.begin_compute_pass(&Default::default());
            for band in &self.grid.bands {
                commands.set_bind_group(0, &band.groups[self.grid.side], &[]);
                dispatch(
                    &mut commands,
                    &self.measure,
                    self.grid.plan.threads_for(band.rows.len()),
                );
            }
        });
        let words = self
            .card
            .read::<TotalsWords>(&self.totals, 0..self.totals.size());
        self.measured.set(words.ok().map(|words| words[0].into()));
        self.measured.get().unwrap_or_default()
    }
}

impl Stepper for Gpu {
    fn advance(&mut self, target: u128, deadline: Instant) -> Result<(), Error> {
        while self.generation < target {
            let started = Instant::now();
            let mut passes = 0;
            while self.generation < target && passes < self.passes_to_a_wait {
                passes += self.submit_passes(target, self.passes_to_a_wait - passes);
            }
            self.card.wait()?;
            if self.generation < target && started.elapsed() < SHORT_WAIT {
                self.passes_to_a_wait = MOST_PASSES_TO_A_WAIT.min(2 * self.passes_to_a_wait);
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn population(&self) -> Population {
        u128::from(self.totals().population).into()
    }

    fn bounds(&self) -> Option<Rect> {
        let area = self.grid.plan.area;
        self.totals()
            .bounds
            .map(|cells| cells.shifted(area.x(), area.y()))
    }

    fn pattern(&self) -> Pattern {
        self.grid.download(&self.card)
    }

    fn check(&self) -> Result<(), Error> {
        self.card.check()
    }

    fn fingerprint(&self) -> Option<u64> {
        let totals = self.totals();
        Some(totals.population << 32 | u64::from(totals.fingerprint))
    }

    fn decisions(&self) -> &[String] {
        &self.description
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Rule, Topology};

    #[test]
    fn a_lost_card_is_an_error_and_not_an_answer() {
        let cells = Pattern::from_cells([(0, 0), (1, 0), (2, 0)]).unwrap();
        let universe =
            Universe::new(cells, Rule::default(), Topology::torus(9, 9).unwrap()).unwrap();
        let mut gpu = Gpu::new(&universe, &Options::default(), false).unwrap();
        gpu.card.device.destroy();
        gpu.population();
        assert!(
            gpu.check()
                .is_err_and(|error| error.to_string().contains("use the dense engine"))
        );
        gpu.pattern();
        assert!(gpu.advance(10, Instant::now()).is_err());
    }
}

//! A row of numbers for each generation, as CSV or JSON Lines.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anyhow::Result;
use life_core::Simulation;

const COLUMNS: [&str; 6] = ["generation", "population", "x", "y", "width", "height"];
const BUFFER_BYTES: usize = 1 << 16;

/// Rows may come quicker than the system takes lines, so they wait for [`Stats::flush`].
pub struct Stats {
    is_json: bool,
    needs_header: bool,
    output: BufWriter<Stdout>,
    is_watched: bool,
    columns: Vec<String>,
    /// The texts of a row, kept so that no row allocates.
    row: Vec<String>,
}

impl Stats {
    /// Each state from 1 up to `states` gets a column.
    pub fn new(is_json: bool, states: u16) -> Self {
        let by_state = (1..states).map(|state| format!("state_{state}"));
        let columns: Vec<String> = COLUMNS
            .map(String::from)
            .into_iter()
            .chain(by_state)
            .collect();
        Self {
            is_json,
            needs_header: !is_json,
            output: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            is_watched: io::stdout().is_terminal(),
            row: vec![String::new(); columns.len()],
            columns,
        }
    }

    pub fn write_row(&mut self, simulation: &Simulation) -> Result<()> {
        self.read_row(simulation)?;
        if std::mem::take(&mut self.needs_header) {
            writeln!(self.output, "{}", self.columns.join(","))?;
        }
        if self.is_json {
            let mut separator = '{';
            for (column, digits) in self.columns.iter().zip(&self.row) {
                write!(self.output, "{separator}\"{column}\":{digits}")?;
                separator = ',';
            }
            self.output.write_all(b"}\n")?;
        } else {
            let (last, others) = self.row.split_last().expect("there are columns");
            for text in others {
                self.output.write_all(text.as_bytes())?;
                self.output.write_all(b",")?;
            }
            self.output.write_all(last.as_bytes())?;
            self.output.write_all(b"\n")?;
        }
        if self.is_watched {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }

    fn read_row(&mut self, simulation: &Simulation) -> Result<()> {
        let population = simulation.population()?;
        let cells = simulation.bounds()?;
        let ([generation, count, x, y, width, height], by_state) = self
            .row
            .split_first_chunk_mut()
            .expect("there are six columns or more");
        if !by_state.is_empty() {
            let counts = simulation.universe()?.true_pattern().population_by_state();
            for (state, text) in by_state.iter_mut().enumerate() {
                *text = counts.get(state).copied().unwrap_or_default().to_string();
            }
        }
        set(generation, simulation.generation());
        match population.to_u128() {
            Some(population) => set(count, population),
            None => *count = population.to_string(),
        }
        set(x, cells.map_or(0, |cells| cells.x()));
        set(y, cells.map_or(0, |cells| cells.y()));
        set(width, cells.map_or(0, |cells| cells.width()));
        set(height, cells.map_or(0, |cells| cells.height()));
        Ok(())
    }
}

fn set(text: &mut String, number: impl itoa::Integer) {
    itoa::Buffer::new().format(number).clone_into(text);
}

//! The ways to come by a pattern.

use std::path::PathBuf;

use life_app::source::{self, GivenRule, Grid};
use life_app::{arranging, library};
use life_core::{PatternBuilder, Rect, Topology, Universe};
use life_files::{SourceOptions, formats, sources};
use life_rle::{Document, Format, Reader};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::failure::{Result, invalid};
use crate::pattern::Pattern;
use crate::work::{Limits, Work};

#[derive(FromPyObject)]
pub struct ReadingArgs {
    rule: Option<String>,
    rules: Vec<PathBuf>,
    history: bool,
    /// As the command's flags spell them.
    grid: Option<String>,
    torus: Option<String>,
    format: Option<String>,
    seed: String,
    density: f64,
    symmetry: String,
}

impl ReadingArgs {
    pub fn reading(self, work: &Work) -> Result<SourceOptions> {
        let dead_edges = self.grid.as_deref().map(Grid::parse_dead_edges);
        let torus = self.torus.as_deref().map(Grid::parse_torus);
        let rule = self.rule.as_deref().map(GivenRule::parse).transpose()?;
        Ok(SourceOptions {
            keeps_history: self.history,
            rule,
            rule_folders: self.rules,
            grid: dead_edges.or(torus).transpose().map_err(invalid)?,
            format: self.format.as_deref().map(format_named).transpose()?,
            seed: self.seed.parse()?,
            density: self.density,
            symmetry: self.symmetry.parse()?,
            memory: work.memory,
        })
    }

    pub fn has_rule_with_a_grid(&self) -> bool {
        let rule = self
            .rule
            .as_deref()
            .and_then(|text| GivenRule::parse(text).ok());
        rule.is_some_and(|rule| rule.grid.is_some())
    }

    pub fn has_dead_edges(&self) -> bool {
        self.grid.is_some()
    }

    /// A board of this size with no cells, for its rule and its grid.
    pub fn blank(self, [width, height]: [u128; 2], work: &Work) -> Result<Document> {
        let board = Document::framed(life_core::Pattern::default(), width, height);
        Ok(self.reading(work)?.apply(board)?)
    }
}

pub fn format_named(name: &str) -> Result<Format> {
    formats::named(name).ok_or_else(|| {
        let names: Vec<_> = formats::all().map(formats::name_of).collect();
        invalid(format!(
            "{name:?} is no format; use one of {}",
            names.join(", ")
        ))
    })
}

#[pyfunction]
pub fn built_in() -> Vec<&'static str> {
    library::all().into_iter().map(|entry| entry.id).collect()
}

#[pyfunction]
pub fn load(
    py: Python,
    words: Vec<PathBuf>,
    args: ReadingArgs,
    limits: Limits,
) -> PyResult<Pattern> {
    limits.run(py, |work| {
        Pattern::new(sources::load(&words, &args.reading(work)?, work)?)
    })
}

#[pyfunction]
pub fn parse(py: Python, text: &[u8], args: ReadingArgs, limits: Limits) -> PyResult<Pattern> {
    limits.run(py, |work| {
        Pattern::new(sources::parse(text, &args.reading(work)?, work)?)
    })
}

#[pyfunction]
pub fn unpickle(py: Python, text: &[u8], limits: Limits) -> PyResult<Pattern> {
    limits.run(py, |work| {
        // It carries its rule, so no file on this machine may take that one's place.
        let reader = Reader::default().memory(work.memory);
        Pattern::new(source::read_named(&reader, text, "<pickle>")?)
    })
}

#[pyfunction]
pub fn from_states(
    py: Python,
    states: PyReadonlyArray1<u8>,
    size: [u128; 2],
    args: ReadingArgs,
    limits: Limits,
) -> PyResult<Pattern> {
    let states = states.as_slice()?;
    let [width, height] = size;
    limits.run(py, |work| {
        let blank = args.blank(size, work)?;
        let Some(area) = Rect::new(0, 0, width, height) else {
            return Pattern::new(blank);
        };
        let rule = blank.rule().clone();
        let plane = Universe::new(Default::default(), rule.clone(), Topology::default())?;
        let cells = match blank.topology().area() {
            Some(_) => life_core::Pattern::from_states(states, area),
            None => plane.with_true_states(states, area)?.pattern().clone(),
        };
        let board = Document::framed(cells, width, height);
        Pattern::new(board.with_rule(rule).with_topology(blank.topology()))
    })
}

#[pyfunction]
pub fn from_cells(
    py: Python,
    coordinates: PyReadonlyArray1<i64>,
    args: ReadingArgs,
    limits: Limits,
) -> PyResult<Pattern> {
    let (cells, _) = coordinates.as_slice()?.as_chunks();
    limits.run(py, |work| {
        let mut builder = PatternBuilder::new().memory(work.memory);
        for batch in cells.chunks(1 << 12) {
            work.check()?;
            for &[x, y] in batch {
                builder.add_run(x.into(), y.into(), 1)?;
            }
        }
        let blank = args.reading(work)?.apply(Document::default())?.universe()?;
        Pattern::new(blank.with_true_pattern(builder.build())?.into())
    })
}

#[pyfunction]
pub fn with_rule(
    py: Python,
    pattern: &Pattern,
    args: ReadingArgs,
    limits: Limits,
) -> PyResult<Pattern> {
    limits.run(py, |work| {
        let mut reading = args.reading(work)?;
        reading.rule = reading
            .rule
            .map(|given| given.beside(pattern.setting().rule()));
        let changed = reading.apply(pattern.document())?.universe()?;
        let cells = arranging::cells_under(pattern.universe(), changed.rule());
        Ok(pattern.with_universe(changed.with_true_pattern(cells)?))
    })
}

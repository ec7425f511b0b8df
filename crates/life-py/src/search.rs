//! Soup searches. Python holds one as the JSON that the command saves.

use std::path::PathBuf;

use life_app::search::{self, Discoveries, MOST_GROWTH_LOOKED_AT, Record};
use life_core::{Tally, Topology};
use life_files::sources;
use pyo3::prelude::*;

use crate::failure::{Result, invalid};
use crate::opening::ReadingArgs;
use crate::pattern::Pattern;
use crate::saving::write_file;
use crate::work::{Limits, Work};

#[pyfunction]
pub fn run_search(py: Python, soups: u64, args: ReadingArgs, limits: Limits) -> PyResult<String> {
    limits.run(py, |work| {
        let reading = args.reading(work)?;
        let setting = reading.apply(Default::default())?;
        if setting.topology() != Topology::default() {
            return Err(invalid(
                "soups are searched on the infinite plane, so give no grid",
            ));
        }
        let mut record = Record::new(
            setting.rule().without_marks(),
            reading.seed,
            reading.symmetry,
            soups,
        );
        let options = search::sharing_memory(work.options.clone(), work.memory);
        let should_stop = |done: &Tally| work.should_stop_at(done.soups as f64 / soups as f64);
        record
            .search()
            .extend(&mut record.tally, 0..soups, &options, should_stop)?;
        Ok(record.to_json())
    })
}

/// The soup that `args` describe, under the rule of the search.
#[pyfunction]
pub fn soup(py: Python, saved: &str, args: ReadingArgs, limits: Limits) -> PyResult<Pattern> {
    limits.run(py, |work| {
        let soup = sources::load(&["soup:16x16".into()], &args.reading(work)?, work)?;
        Pattern::new(soup.with_rule(record_of(saved)?.rule))
    })
}

#[pyfunction]
pub fn discoveries(py: Python, saved: &str, limits: Limits) -> PyResult<String> {
    limits.run(py, |work| {
        let found = discoveries_of(&record_of(saved)?, work)?;
        let all = Vec::from_iter(found.all());
        Ok(serde_json::to_string(&all).expect("its keys are text"))
    })
}

#[pyfunction]
pub fn sheet(py: Python, saved: &str, limits: Limits) -> PyResult<Pattern> {
    limits.run(py, |work| {
        let record = record_of(saved)?;
        let found = discoveries_of(&record, work)?;
        let should_stop = &mut || work.should_stop();
        Pattern::new(search::sheet_of(
            &found,
            &record,
            &work.options,
            should_stop,
        )?)
    })
}

#[pyfunction]
pub fn save_search(py: Python, saved: &str, path: PathBuf, limits: Limits) -> PyResult<()> {
    limits.run(py, |work| {
        let json = record_of(saved)?.to_json();
        write_file(&path, work, |output| Ok(output.write_all(json.as_bytes())?))
    })
}

fn record_of(saved: &str) -> Result<Record> {
    let record = Record::from_json(saved.as_bytes());
    record.map_err(|cause| invalid(format!("this is not the result of a search: {cause}")))
}

fn discoveries_of(record: &Record, work: &Work) -> Result<Discoveries> {
    let should_stop = &mut || work.should_stop();
    Ok(Discoveries::of(
        record,
        MOST_GROWTH_LOOKED_AT,
        &work.options,
        should_stop,
    )?)
}

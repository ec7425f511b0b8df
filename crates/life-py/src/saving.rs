//! A pattern's ways out: arrays, text and files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use life_files::formats;
use life_files::replace::write_whole;
use life_files::sources::Caller;
use life_rle::{Format, WriteError};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::failure::{Result, invalid};
use crate::opening::format_named;
use crate::pattern::{Pattern, View, rect_of};
use crate::work::{Limits, Watched, Work};

#[pyfunction]
pub fn states<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    view: View,
) -> Result<Bound<'py, PyArray1<u8>>> {
    let view = rect_of(view)?;
    let states = py.detach(|| pattern.universe().true_states(view));
    Ok(PyArray1::from_vec(py, states))
}

/// The x and y of each live cell in turn, and its state if `has_states`. There must be `population`
/// of them.
#[pyfunction]
pub fn cells<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    population: usize,
    has_states: bool,
    limits: Limits,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let coordinates = limits.run(py, |work| {
        let narrow = |coordinate: i128| {
            let cause = "cells lie past 2^63 from the origin; shift() them nearer";
            i64::try_from(coordinate).map_err(|_| invalid(cause))
        };
        let columns = 2 + usize::from(has_states);
        let mut coordinates = Vec::with_capacity(columns * population);
        let cells = pattern.universe().live_cells();
        cells.try_for_each_state_run(|run, state| -> Result<()> {
            let y = narrow(run.y)?;
            for x in narrow(run.x)?..=narrow(run.x + run.length as i128 - 1)? {
                coordinates.extend(&[x, y, state.into()][..columns]);
                if coordinates.len().is_multiple_of(1 << 16) {
                    work.check()?;
                }
            }
            Ok(())
        })?;
        Ok(coordinates)
    })?;
    Ok(PyArray1::from_vec(py, coordinates))
}

#[pyfunction]
pub fn text(
    py: Python,
    pattern: &Pattern,
    format: &str,
    warns: bool,
    limits: Limits,
) -> PyResult<Vec<u8>> {
    limits.run(py, |work| {
        let format = format_named(format)?;
        let mut text = Watched(Vec::new(), work);
        pattern
            .document()
            .write_within(work.memory, format, &mut text)?;
        if warns {
            warn_of_losses(pattern, format, work);
        }
        Ok(text.0)
    })
}

#[pyfunction]
pub fn save(
    py: Python,
    pattern: &Pattern,
    path: PathBuf,
    format: Option<&str>,
    limits: Limits,
) -> PyResult<()> {
    limits.run(py, |work| {
        let format = match format {
            Some(name) => format_named(name)?,
            None => formats::for_path(&path)?,
        };
        write_file(&path, work, |output| {
            formats::write_for(&path, &pattern.document(), format, work.memory, output)
        })?;
        warn_of_losses(pattern, format, work);
        Ok(())
    })
}

#[pyfunction]
pub fn save_bytes(py: Python, bytes: &[u8], path: PathBuf, limits: Limits) -> PyResult<()> {
    limits.run(py, |work| {
        write_file(&path, work, |output| Ok(output.write_all(bytes)?))
    })
}

fn warn_of_losses(pattern: &Pattern, format: Format, work: &Work) {
    for warning in pattern.document().warnings(format) {
        work.note(warning.into());
    }
}

/// The file is replaced whole or not at all.
pub fn write_file(
    path: &Path,
    work: &Work,
    write: impl FnOnce(&mut dyn Write) -> std::result::Result<(), WriteError>,
) -> Result<()> {
    match write_whole(path, |file| write(&mut Watched(file, work))) {
        Ok(warning) => {
            warning.into_iter().for_each(|text| work.note(text.into()));
            Ok(())
        }
        Err(WriteError::Io(cause)) => {
            let message = format!("cannot write {}: {cause}", path.display());
            Err(io::Error::new(cause.kind(), message).into())
        }
        Err(other) => Err(other.into()),
    }
}

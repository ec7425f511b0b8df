//! Reading and saving the file of a search.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::{Context, Result};
use life_app::search::Record;
use life_files::replace::is_stream;

use crate::files::replace;
use crate::process::interrupt;
use crate::process::report::Reporter;

const PARTIAL: &str = "partial";

/// The file that unfinished work is saved in.
pub struct Checkpoint<'a> {
    /// A new search has none until it first saves.
    pub path: Option<PathBuf>,
    /// The file for the finished search, which a new checkpoint is named after.
    pub output: Option<&'a Path>,
    pub reporter: Reporter,
}

impl Checkpoint<'_> {
    pub fn save(&mut self, record: &Record) -> Result<PathBuf> {
        if let Some(path) = &self.path {
            save(record, path, self.reporter)?;
            return Ok(path.clone());
        }
        // Another search's unfinished work may already have the first name.
        let whole = self
            .output
            .filter(|path| !is_stream(path))
            .unwrap_or(Path::new("search.json"));
        let extensions =
            iter::once(PARTIAL.into()).chain((2..).map(|number| format!("{PARTIAL}-{number}")));
        let names = extensions.map(|extension| whole.with_added_extension(extension));
        let path = replace::write_new_file(names, record.to_json().as_bytes())?;
        self.path = Some(path.clone());
        Ok(path)
    }

    /// Whether it has a name that [`Self::save`] gives, so that the finished file takes its place.
    pub fn is_named_after_the_output(&self) -> bool {
        let (Some(path), Some(output)) = (&self.path, self.output) else {
            return false;
        };
        let extension = path.extension().and_then(|extension| extension.to_str());
        let is_numbered = |ending: &str| {
            let number = ending.strip_prefix('-');
            number.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let ending = extension.and_then(|extension| extension.strip_prefix(PARTIAL));
        let is_partial = ending.is_some_and(|ending| ending.is_empty() || is_numbered(ending));
        is_partial && path.with_extension("") == output
    }
}

pub fn read(path: &Path) -> Result<Record> {
    let read = || anyhow::Ok(Record::from_json(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {} as a saved search", path.display()))
}

pub fn save(record: &Record, path: &Path, reporter: Reporter) -> Result<()> {
    let write = |output: &mut dyn Write| Ok(output.write_all(record.to_json().as_bytes())?);
    interrupt::to_save_work(|| replace::write_file(path, reporter, write))
}

//! Printing and saving what a search has found.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use life_app::search::{Discoveries, MOST_GROWTH_LOOKED_AT, Record, sheet_of};
use life_core::Options;
use life_files::formats;
use life_rle::Format;

use super::args::Results;
use super::file::save;
use super::summary::{MOST_ROWS, Summary};
use crate::files::output::Output;
use crate::files::replace;
use crate::process::interrupt;
use crate::process::report::{Reporter, usage};

pub struct Giving<'a> {
    pub results: &'a Results,
    /// See [`Summary::rule_flags`].
    pub rule_flags: Option<String>,
    pub memory: u64,
    pub reporter: Reporter,
}

impl Giving<'_> {
    /// Fails now, and not after a long search, if a file cannot be made.
    pub fn check(&self) -> Result<()> {
        let Results { output, sheet, .. } = self.results;
        self.sheet()?;
        ensure!(
            sheet.is_none() || sheet != output,
            "the sheet and the saved search need different files"
        );
        let mut paths = [output, sheet].into_iter().flatten();
        paths.try_for_each(|path| replace::check(path))
    }

    pub fn give(&self, record: &Record) -> Result<()> {
        let output = self.results.output.as_deref();
        let saved = output.map_or(Ok(()), |path| save(record, path, self.reporter));
        // If the file cannot be written, all that it would have held is printed.
        let is_json = self.results.json || saved.is_err();
        let print = |text: String| Ok(io::stdout().write_all(text.as_bytes())?);
        let mut printed = if is_json {
            print(record.to_json())
        } else {
            Ok(())
        };
        saved?;

        let sheet = self.sheet()?;
        let most_growth = match sheet {
            Some(_) => MOST_GROWTH_LOOKED_AT,
            None if is_json => return printed,
            None => MOST_ROWS,
        };
        let options = Options::default().memory(self.memory);
        let should_stop = &mut || interrupt::check().is_err();
        let discoveries = &Discoveries::of(record, most_growth, &options, should_stop)?;
        if !is_json {
            let summary = Summary {
                record,
                discoveries,
                rule_flags: self.rule_flags.as_deref(),
            };
            printed = print(summary.text());
        }
        if let Some(output) = sheet {
            let document = sheet_of(discoveries, record, &options, should_stop)?;
            interrupt::check()?;
            output.write(&document, self.reporter)?;
            if document.universe()?.pattern().bounds().is_none() {
                let note = "the sheet is empty, since nothing moves, oscillates or grows";
                self.reporter.note(note);
            }
        }
        printed
    }

    fn sheet(&self) -> Result<Option<Output>> {
        let Some(path) = self.results.sheet.as_deref() else {
            return Ok(None);
        };
        ensure!(
            formats::for_path(path).is_ok_and(Format::is_complete),
            usage("a sheet is saved as RLE or macrocell, so its name must end in .rle or .mc")
        );
        Output::new(Some(path), None, self.memory).map(Some)
    }
}

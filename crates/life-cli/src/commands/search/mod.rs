//! `life search`.

mod args;
mod file;
mod merge;
mod summary;

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Error, Result, anyhow, ensure};
pub use args::Args;
use args::{Merge, Results};
use file::{Checkpoint, json_of, save};
use life_app::search::{MOST_SOUPS, Record, Shard};
use life_core::{Options, Tally};

use crate::files::{output, replace};
use crate::process::deadline;
use crate::process::interrupt::{self, Deferral};
use crate::process::progress::Counting;
use crate::process::report::Reporter;

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    if let Some(Merge::Merge { files, results }) = &args.merge {
        return results.give(&merge::merge(files)?, reporter);
    }
    let mut record = match &args.resume {
        Some(path) => file::read(path)?,
        None => new_record(args)?,
    };
    if let Some(path) = &args.resume
        && !record.remaining().is_empty()
        && let Err(error) = merge::check_codes(&record, path)
    {
        // What it holds can still be seen.
        Results {
            output: None,
            ..args.results
        }
        .give(&record, reporter)?;
        return Err(error);
    }
    let results = Results {
        output: args.results.output.clone().or(args.resume.clone()),
        ..args.results
    };
    results.output.as_deref().map_or(Ok(()), replace::check)?;

    let _deferral = Deferral::new();
    let mut checkpoint = Checkpoint {
        path: args.resume.clone(),
        output: args.results.output.as_deref(),
        reporter,
    };
    let Some(cause) = run_soups(&mut record, &mut checkpoint, args)? else {
        results.give(&record, reporter)?;
        if let Some(own_file) = checkpoint.path.filter(|_| args.resume.is_none()) {
            // If it cannot be removed, it is only clutter.
            let _ = fs::remove_file(own_file);
        }
        return Ok(());
    };
    let soups = record.tally.soups;
    Err(match checkpoint.save(&record) {
        Ok(file) => {
            let needs_memory = cause.is::<life_core::Error>();
            let command = resume_command(&file, args, needs_memory);
            anyhow!(
                "{cause}\n{soups} soups are saved in {}. To go on:\n  {command}",
                file.display()
            )
        }
        Err(error) => {
            io::stdout().write_all(json_of(&record).as_bytes())?;
            anyhow!(
                "{cause}\n{error:#}\nThe {soups} soups that are done are printed instead, for \
                 --resume."
            )
        }
    })
}

fn new_record(args: &Args) -> Result<Record> {
    let total = args.soups.unwrap_or_default();
    ensure!(
        total <= u128::from(MOST_SOUPS),
        "a search may have up to 10^12 soups; run several, each with its own --seed"
    );
    let rule = args.rule.clone().unwrap_or_default();
    Ok(Record {
        shard: args.shard.unwrap_or(Shard::WHOLE),
        ..Record::new(rule, args.seed, args.symmetry, total as u64)
    })
}

/// Runs the soups that remain. If it is cut short, it returns why.
fn run_soups(
    record: &mut Record,
    checkpoint: &mut Checkpoint,
    args: &Args,
) -> Result<Option<Error>> {
    let reporter = checkpoint.reporter;
    let mut options = Options::default();
    if let Some(threads) = args.threads {
        options = options.threads(threads);
    }
    let options = life_app::search::sharing_memory(options, args.memory.limit()?);
    let soups = record.remaining();
    let mut progress = Counting::new(soups.end - soups.start, reporter);
    let before = record.clone();
    let is_late = deadline::after(args.timeout);
    let mut saved = Instant::now();
    let should_stop = |tally: &Tally| {
        progress.show(tally.soups - before.tally.soups);
        if saved.elapsed() >= args.save_every {
            if let Err(error) = checkpoint.save(&Record {
                tally: tally.clone(),
                ..before.clone()
            }) {
                reporter.warn(format_args!("{error:#}"));
            }
            saved = Instant::now();
        }
        interrupt::check().is_err() || is_late()
    };
    let search = before.search();
    match search.extend(&mut record.tally, soups, &options, should_stop) {
        Err(life_core::Error::MemoryLimit { limit, .. }) => {
            let what = "one thread's soup";
            Ok(Some(life_core::Error::MemoryLimit { what, limit }.into()))
        }
        Err(error) => Err(error.into()),
        Ok(()) if record.remaining().is_empty() => Ok(None),
        Ok(()) if interrupt::was_heard() => Ok(Some(interrupt::Interrupted.into())),
        Ok(()) => Ok(Some(anyhow!("the --timeout has passed"))),
    }
}

/// It has no --timeout, nor a --memory that has just proved too small.
fn resume_command(file: &Path, args: &Args, needs_memory: bool) -> String {
    let mut words = vec![format!("life search --resume {}", output::quoted(file))];
    words.extend(
        args.results
            .output
            .as_deref()
            .map(|path| format!("-o {}", output::quoted(path))),
    );
    words.extend(args.results.json.then(|| "--json".into()));
    words.extend(args.threads.map(|count| format!("--threads {count}")));
    words.extend(args.memory.as_flag().filter(|_| !needs_memory));
    words.join(" ")
}

impl Results {
    fn give(&self, record: &Record, reporter: Reporter) -> Result<()> {
        let saved = self
            .output
            .as_deref()
            .map_or(Ok(()), |path| save(record, path, reporter));
        // If the file cannot be written, all that it would have held is printed.
        let text = if self.json || saved.is_err() {
            json_of(record)
        } else {
            summary::summary(record)
        };
        let printed = io::stdout().write_all(text.as_bytes());
        saved.and(printed.map_err(Into::into))
    }
}

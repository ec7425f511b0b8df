//! `life search`.

mod args;
mod file;
mod merge;
mod results;
mod summary;

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Error, Result, anyhow, ensure};
pub use args::Args;
use args::{Merge, Results};
use file::Checkpoint;
use life_app::search::{self, MOST_SOUPS, Record, Shard};
use life_core::{Options, Rule, Tally};
use life_files::RuleFolders;
use results::Giving;

use crate::files::output;
use crate::process::deadline;
use crate::process::interrupt::{self, Deferral};
use crate::process::progress::Counting;
use crate::process::report::Reporter;

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let memory = args.memory.limit()?;
    let giving = |results| Giving {
        results,
        rule_flags: None,
        memory,
        reporter,
    };
    if let Some(Merge::Merge { files, results }) = &args.merge {
        giving(results).check()?;
        return giving(results).give(&merge::merge(files)?);
    }
    let mut record = match &args.resume {
        Some(path) => file::read(path)?,
        None => new_record(args, memory)?,
    };
    let unsaved = Results {
        output: None,
        ..args.results.clone()
    };
    if let Some(path) = &args.resume
        && !record.remaining().is_empty()
        && let Err(error) = merge::check_codes(&record, path)
    {
        // What it holds can still be seen.
        giving(&unsaved).give(&record)?;
        return Err(error);
    }
    let results = Results {
        output: args.results.output.clone().or(args.resume.clone()),
        ..args.results.clone()
    };
    let giving = Giving {
        rule_flags: record.rule.file().and_then(|_| rule_flags(args)),
        ..giving(&results)
    };
    giving.check()?;

    let _deferral = Deferral::new();
    let mut checkpoint = Checkpoint {
        path: args.resume.clone(),
        output: args.results.output.as_deref(),
        reporter,
    };
    let Some(cause) = run_soups(&mut record, &mut checkpoint, args, memory)? else {
        giving.give(&record)?;
        let is_own = args.resume.is_none() || checkpoint.is_named_after_the_output();
        if let Some(own_file) = checkpoint.path.filter(|_| is_own) {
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
            io::stdout().write_all(record.to_json().as_bytes())?;
            anyhow!(
                "{cause}\n{error:#}\nThe {soups} soups that are done are printed instead, for \
                 --resume."
            )
        }
    })
}

fn new_record(args: &Args, memory: u64) -> Result<Record> {
    let total = args.soups.unwrap_or_default();
    ensure!(
        total <= u128::from(MOST_SOUPS),
        "a search may have up to 10^12 soups; run several, each with its own --seed"
    );
    let rule = match &args.rule {
        Some(given) => {
            let folders = RuleFolders::new("".as_ref(), &args.rules, memory);
            given.open(|name| folders.open(name))?.without_marks()
        }
        None => Rule::default(),
    };
    Ok(Record {
        shard: args.shard.unwrap_or(Shard::WHOLE),
        ..Record::new(rule, args.seed.clone(), args.symmetry, total as u64)
    })
}

fn rule_flags(args: &Args) -> Option<String> {
    let mut flags = vec![summary::flag("rule", &args.rule.as_ref()?.name)];
    let folders = args.rules.iter();
    flags.extend(folders.map(|folder| summary::flag("rules", &folder.display())));
    Some(flags.join(" "))
}

/// Runs the soups that remain. If it is cut short, it returns why.
fn run_soups(
    record: &mut Record,
    checkpoint: &mut Checkpoint,
    args: &Args,
    memory: u64,
) -> Result<Option<Error>> {
    let reporter = checkpoint.reporter;
    let mut options = Options::default().instructions(args.simd.unwrap_or_default());
    if let Some(threads) = args.threads {
        options = options.threads(threads);
    }
    let options = search::sharing_memory(options, memory);
    let is_late = deadline::after(args.timeout);
    let should_stop = || interrupt::check().is_err() || is_late();
    let mut outcome = Ok(());
    if record.counting == search::Counting::WithoutGrowth {
        outcome = recount(record, &options, should_stop, reporter);
    }
    let is_recounting = record.counting == search::Counting::WithoutGrowth;
    if !is_recounting && !record.remaining().is_empty() {
        outcome = extend(record, checkpoint, args, &options, should_stop);
    }
    match outcome {
        Err(life_core::Error::MemoryLimit { limit, .. }) => {
            let what = "one thread's soup";
            Ok(Some(life_core::Error::MemoryLimit { what, limit }.into()))
        }
        Err(error) => Err(error.into()),
        Ok(()) if !is_recounting && record.remaining().is_empty() => Ok(None),
        Ok(()) if interrupt::was_heard() => Ok(Some(interrupt::Interrupted.into())),
        Ok(()) => Ok(Some(anyhow!("the --timeout has passed"))),
    }
}

/// Brings a record from an earlier release up to date, unless it is stopped.
fn recount(
    record: &mut Record,
    options: &Options,
    should_stop: impl Fn() -> bool,
    reporter: Reporter,
) -> Result<(), life_core::Error> {
    let soups = record.tally.unsettled.len();
    if soups > 0 {
        reporter.note(format_args!(
            "an earlier release saved this search, and did not count guns and puffers; the soups \
             that it left out ({soups}) are run again"
        ));
    }
    let mut progress = Counting::new(soups as u64, reporter);
    let should_stop = |again: &Tally| {
        progress.show(again.soups);
        should_stop()
    };
    if soups == 0
        || record
            .search()
            .recount(&mut record.tally, options, should_stop)?
    {
        record.counting = search::Counting::Latest;
    }
    Ok(())
}

fn extend(
    record: &mut Record,
    checkpoint: &mut Checkpoint,
    args: &Args,
    options: &Options,
    should_stop: impl Fn() -> bool,
) -> Result<(), life_core::Error> {
    let reporter = checkpoint.reporter;
    let soups = record.remaining();
    let mut progress = Counting::new(soups.end - soups.start, reporter);
    let before = record.clone();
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
        should_stop()
    };
    let search = before.search();
    search.extend(&mut record.tally, soups, options, should_stop)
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
    let sheet = args.results.sheet.as_deref();
    words.extend(sheet.map(|path| format!("--sheet {}", output::quoted(path))));
    words.extend(args.results.json.then(|| "--json".into()));
    words.extend(args.threads.map(|count| format!("--threads {count}")));
    words.extend(args.memory.flag_to_go_on(needs_memory));
    words.join(" ")
}

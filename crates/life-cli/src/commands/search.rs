//! `life search`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use life_core::{Options, Rule, Tally};

use crate::interrupt::{self, Deferral};
use crate::progress::Counting;
use crate::report::Reporter;
use crate::search::{MOST_SOUPS, Record, Shard};
use crate::{output, values};

const EXAMPLES: &str = "\
The result depends only on the rule, --seed and --soups. Ctrl-C and --timeout save what is done, for --resume.

Examples:
  life search --soups 1e5                               count what 100,000 soups leave
  life search --soups 1e9 --shard 3/100 -o 3.json       run one part of a larger search
  life search merge *.json                              add the parts up";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_negates_reqs = true, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    merge: Option<Merge>,

    /// How many random 16x16 soups the whole search has
    #[arg(long, value_name = "N", value_parser = values::positive_count, required_unless_present = "resume")]
    soups: Option<u128>,

    /// Which series of soups to run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The rule [default: B3/S23]
    #[arg(long, value_parser = values::rule_on_the_plane)]
    rule: Option<Rule>,

    /// Run only part I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Go on with a search that was cut short, and save it in the same file unless -o is given
    #[arg(long, value_name = "FILE", conflicts_with_all = ["soups", "seed", "rule", "shard"])]
    resume: Option<PathBuf>,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<NonZeroUsize>,

    /// Stop and save after this long, such as 10s or 5m
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    results: Results,
}

#[derive(clap::Subcommand)]
enum Merge {
    /// Add up the saved shards of one search
    Merge {
        /// Every shard's file
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,

        #[command(flatten)]
        results: Results,
    },
}

#[derive(clap::Args)]
struct Results {
    /// Print one JSON object, with the whole census
    #[arg(long)]
    json: bool,

    /// Save that object, for merge
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    if let Some(Merge::Merge { files, results }) = &args.merge {
        let parts = files.iter().map(|file| Ok((file.display().to_string(), Record::read(file)?)));
        return results.give(&Record::merge(parts.collect::<Result<_>>()?)?, reporter);
    }
    let mut record = match &args.resume {
        Some(file) => Record::read(file)?,
        None => {
            let total = args.soups.unwrap_or_default();
            ensure!(
                total <= u128::from(MOST_SOUPS),
                "a search may have up to 10^12 soups; run several, each with its own --seed"
            );
            let (rule, shard) = (args.rule.clone().unwrap_or_default(), args.shard.unwrap_or(Shard::WHOLE));
            Record { rule, seed: args.seed, total: total as u64, shard, tally: Tally::default() }
        }
    };
    args.results.output.as_deref().map_or(Ok(()), output::check)?;

    let (_deferral, started) = (Deferral::new(), Instant::now());
    let (soups, options) =
        (record.remaining(), args.threads.into_iter().fold(Options::default(), Options::threads));
    let mut progress = Counting::new(soups.end - soups.start, reporter);
    let should_stop = move |done| {
        progress.show(done);
        interrupt::check().is_err() || args.timeout.is_some_and(|timeout| started.elapsed() >= timeout)
    };
    record.tally.add(record.search().run(soups, &options, should_stop)?);
    if record.remaining().is_empty() {
        let output = args.results.output.clone().or(args.resume.clone());
        return Results { output, ..args.results }.give(&record, reporter);
    }

    let file = args.resume.clone().unwrap_or_else(|| unused_name(args.results.output.as_deref()));
    save(&record, &file, reporter)?;
    let cause = if interrupt::was_heard() { "interrupted" } else { "the --timeout has passed" };
    let output =
        args.results.output.as_ref().map_or(String::new(), |path| format!(" -o {}", output::quoted(path)));
    let soups = record.tally.soups;
    bail!(
        "{cause}\n{soups} soups are saved in {}. To go on:\n  life search --resume {}{output}",
        file.display(),
        output::quoted(&file)
    )
}

/// Another search's unfinished work may already have the first name.
fn unused_name(output: Option<&Path>) -> PathBuf {
    let whole = output.filter(|path| !output::is_stream(path)).unwrap_or(Path::new("search.json"));
    let extensions = std::iter::once("partial".into()).chain((2..).map(|number| format!("partial-{number}")));
    extensions
        .map(|extension| whole.with_added_extension(extension))
        .find(|path| !path.exists())
        .expect("numbers go on")
}

fn save(record: &Record, path: &Path, reporter: Reporter) -> Result<()> {
    output::write_file(path, reporter, |output| {
        Ok(output.write_all(format!("{}\n", record.to_json()).as_bytes())?)
    })
}

impl Results {
    fn give(&self, record: &Record, reporter: Reporter) -> Result<()> {
        // A search's result is printed even if its file cannot be written.
        let saved = self.output.as_deref().map_or(Ok(()), |path| save(record, path, reporter));
        let text = if self.json { format!("{}\n", record.to_json()) } else { record.summary() };
        let printed = io::stdout().write_all(text.as_bytes());
        saved.and(printed.map_err(Into::into))
    }
}

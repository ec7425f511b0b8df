//! `life identify`.

mod table;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{slice, thread};

use anyhow::{Context, Result, ensure};
use life_app::parse;
use life_app::verdict::{self, Verdict};
use life_core::{Digest, Identity, Inquiry, Options};
use serde::Serialize;

use crate::files::sources;
use crate::flags::{self, SOURCE_HELP, SourceArgs};
use crate::process::report::{self, Reporter};
use crate::process::{advice, deadline};

const EXAMPLES: &str = "\
The answer is proved for still lifes, oscillators, spaceships, guns, puffers, rakes and patterns \
that settle (stabilise). Any other kind of growth is only observed, so the pattern might behave \
differently later.

Examples:
  life identify acorn                             what does it leave?
  life identify pulsar --details                  add its heat, rotor, symmetry and more
  life identify --together glider glider@20,0,flip,gen2 --objects
                                                  what does a collision leave, and where?
  life identify *.rle --json --timeout 10s        one line of JSON for each file";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "SOURCE", help = SOURCE_HELP)]
    sources: Vec<PathBuf>,

    /// Print a line of JSON for each source
    #[arg(long)]
    json: bool,

    /// Print a table in CSV, with a row for each source
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Add statistics for an oscillator or a spaceship, such as its heat, mod, rotor and symmetry
    #[arg(long)]
    details: bool,

    /// List each object, and where it is once the pattern has settled
    #[arg(long)]
    objects: bool,

    /// Combine the sources, and identify them as one pattern
    #[arg(long)]
    together: bool,

    /// Give up and answer "undecided" after this many generations [default: 1e6]
    #[arg(long, value_name = "N", value_parser = parse::count)]
    max_generations: Option<u128>,

    /// Give up and answer "undecided" after this long on one source, such as 200ms, 10s or 5m
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,

    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = flags::threads)]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    reading: SourceArgs,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    source: &'a str,
    #[serde(flatten)]
    verdict: Verdict,
    /// It is missing only if time or memory ran out first.
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<String>,
}

/// A line of `--json` for a source that could not be read or identified.
#[derive(Serialize)]
struct FailureLine<'a> {
    source: &'a str,
    kind: &'static str,
    proved: bool,
    error: String,
}

/// What to print for one source, and how it failed if it did.
struct Answer {
    text: String,
    failure: Option<anyhow::Error>,
}

impl Args {
    fn is_for_programs(&self) -> bool {
        self.json || self.csv
    }
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let cores = args
        .threads
        .unwrap_or_else(|| Options::default().thread_count());
    let memory = args.reading.memory.limit()?;
    let sources = sources::or_standard_input(&args.sources)?;
    if args.csv {
        io::stdout().write_all(table::header(args.details, args.objects).as_bytes())?;
    }
    if sources.len() == 1 || args.together {
        let options = Options::default().memory(memory).threads(cores);
        let Answer { text, failure } = answer(&sources, args, &options, reporter);
        let printed = io::stdout().write_all(text.as_bytes());
        return failure.map_or(Ok(printed?), Err);
    }

    let threads = cores.get().min(args.sources.len());
    let options = &Options::default()
        .memory(memory / threads as u64)
        .threads(NonZeroUsize::MIN);
    let next_index = &AtomicUsize::new(0);
    let (sender, answers) = mpsc::channel();
    let failures = thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads) {
            scope.spawn(move || {
                loop {
                    let index = next_index.fetch_add(1, Ordering::Relaxed);
                    let Some(source) = args.sources.get(index) else {
                        return;
                    };
                    let answer = answer(slice::from_ref(source), args, options, reporter);
                    if sender.send((index, answer)).is_err() {
                        return;
                    }
                }
            });
        }
        print_in_order(answers)
    })?;
    ensure!(
        failures == 0,
        "{failures} of {} sources could not be identified",
        args.sources.len()
    );
    Ok(())
}

/// Each answer comes with the index of its source. Returns how many were failures.
fn print_in_order(answers: Receiver<(usize, Answer)>) -> io::Result<usize> {
    let mut early = BTreeMap::new();
    let mut printed = 0;
    let mut failures = 0;
    for (index, answer) in answers {
        early.insert(index, answer);
        while let Some(Answer { text, failure }) = early.remove(&printed) {
            printed += 1;
            io::stdout().write_all(text.as_bytes())?;
            if let Some(error) = failure {
                report::failure(&error);
                failures += 1;
            }
        }
    }
    Ok(failures)
}

/// For sources that are united.
fn answer(sources: &[PathBuf], args: &Args, options: &Options, reporter: Reporter) -> Answer {
    let names: Vec<_> = sources.iter().map(|path| path.to_string_lossy()).collect();
    let source = &names.join(" ");
    match identify(sources, source, args, options, reporter) {
        Ok(line) if args.is_for_programs() => Answer {
            text: for_programs(&line, args),
            failure: None,
        },
        Ok(Line { verdict, .. }) => {
            let name = source.replace(char::is_control, "\u{fffd}");
            Answer {
                text: format!("{name}: {}\n", verdict.in_words().join("\n  ")),
                failure: None,
            }
        }
        Err(error) => {
            let line = FailureLine {
                source,
                kind: "error",
                proved: false,
                error: advice::explained(&error),
            };
            let is_wanted = args.is_for_programs();
            Answer {
                text: String::from_iter(is_wanted.then(|| for_programs(&line, args))),
                failure: Some(error),
            }
        }
    }
}

fn for_programs(line: &impl Serialize, args: &Args) -> String {
    let json = serde_json::to_string(line).expect("its keys are text");
    if args.csv {
        table::row(&json, args.details, args.objects)
    } else {
        json + "\n"
    }
}

fn identify<'a>(
    sources: &[PathBuf],
    name: &'a str,
    args: &Args,
    options: &Options,
    reporter: Reporter,
) -> Result<Line<'a>> {
    let document = sources::load(args.timeout, sources, &args.reading, reporter)?;
    let universe = document.universe().with_context(|| name.to_owned())?;
    reporter.note_inversion(&universe, [universe.generation()]);

    let generations = args.max_generations.unwrap_or(verdict::MAX_GENERATIONS);
    let is_late = deadline::after(args.timeout);
    let digest = match args
        .is_for_programs()
        .then(|| Digest::of(&universe, options, is_late))
    {
        None | Some(Err(life_core::Error::MemoryLimit { .. })) => None,
        Some(outcome) => outcome?.map(|digest| digest.to_string()),
    };
    let inquiry = Inquiry::default()
        .max_generations(generations)
        .details(args.details)
        .objects(args.objects);
    let findings = inquiry
        .run(&universe, options, is_late)
        .with_context(|| name.to_owned())?;
    if args.details && !matches!(findings.identity, Identity::Repeats { .. }) {
        reporter.note(format_args!(
            "{name}: only a pattern that repeats has --details"
        ));
    }
    if args.objects && findings.objects.is_none() && findings.omitted.is_none() {
        reporter.note(format_args!(
            "{name}: only a pattern that settles or repeats has --objects"
        ));
    }
    Ok(Line {
        source: name,
        verdict: Verdict::new(findings, &universe),
        digest,
    })
}

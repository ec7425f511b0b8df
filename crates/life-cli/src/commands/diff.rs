//! `life diff`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use life_app::difference::{self, extent_of, grid_of, steps_of};
use life_app::{parse, verdict};
use life_core::{Comparison, Options, Topology, Universe, UpTo};

use crate::files::sources;
use crate::flags::{SOURCE_HELP, SourceArgs};
use crate::process::deadline;
use crate::process::report::{self, Reporter, usage};
use crate::process::terminal;

const EXAMPLES: &str = "\
The exit status is 0 if the patterns are the same, 1 if they differ, and 2 if there was an error. \
With -q, nothing is printed.

Examples:
  life diff a.rle b.mc                                   are the same cells in the same places?
  life diff glider found.rle --up-to shift,turn,phase    is it a glider of any kind?";
const DIFFERENT: u8 = 1;
const TROUBLE: u8 = 2;
/// The lines of a terminal that are left for the words.
const SPARE_LINES: u16 = 9;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "A", help = SOURCE_HELP)]
    first: PathBuf,

    /// The pattern to compare it with, given in the same way
    #[arg(value_name = "B")]
    second: PathBuf,

    /// Which differences to allow, separated by commas
    #[arg(long, value_name = "WHAT", value_delimiter = ',', ignore_case = true)]
    up_to: Vec<Leeway>,

    /// Give up on finding a phase after this many generations [default: 1e6]
    #[arg(long, value_name = "N", value_parser = parse::count)]
    max_generations: Option<u128>,

    /// Give up after this long, such as 200ms, 10s or 5m
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    reading: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Leeway {
    /// One pattern may be moved
    Shift,
    /// One may be rotated or reflected, in a way that the rule treats alike
    Turn,
    /// One may be a later generation of the other
    Phase,
}

/// As `diff` does, it tells a difference from trouble by its status.
pub fn run(args: &Args, reporter: Reporter) -> ExitCode {
    match compare(args, reporter) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => DIFFERENT.into(),
        Err(error) => {
            report::failure(&error);
            TROUBLE.into()
        }
    }
}

/// Returns whether they are the same.
fn compare(args: &Args, reporter: Reporter) -> Result<bool> {
    let paths = [&args.first, &args.second];
    ensure!(
        paths != [Path::new("-"); 2],
        usage("only one of the two can be standard input")
    );
    let load = |path: &PathBuf| -> Result<Universe> {
        let document = sources::load(args.timeout, slice::from_ref(path), &args.reading, reporter)?;
        document
            .universe()
            .with_context(|| path.display().to_string())
    };
    let pair = [load(paths[0])?, load(paths[1])?];

    let options = Options::default().memory(args.reading.memory.limit()?);
    let generations = args.max_generations.unwrap_or(verdict::MAX_GENERATIONS);
    let is_late = deadline::after(args.timeout);
    let compare = |allows: &dyn Fn(Leeway) -> bool| {
        let mut up_to = UpTo::default();
        up_to.shift = allows(Leeway::Shift);
        up_to.turn = allows(Leeway::Turn);
        up_to.phase = allows(Leeway::Phase);
        Comparison::of(&pair[0], &pair[1], up_to, generations, &options, is_late)
    };
    let comparison = compare(&|leeway| args.up_to.contains(&leeway))?;

    let names = paths.map(|path| path.to_string_lossy().replace(char::is_control, "\u{fffd}"));
    let mut text = describe(&comparison, &pair, &names)?;
    let is_same = matches!(comparison, Comparison::Same(_));
    if reporter.quiet {
        return Ok(is_same);
    }
    if let Comparison::OtherCells { .. } = comparison
        && let Comparison::Same(mapping) = compare(&|leeway| leeway != Leeway::Phase)?
        && let Some(steps) = steps_of(mapping)
    {
        let flag = if mapping.is_flipped || mapping.degrees > 0 {
            "shift,turn"
        } else {
            "shift"
        };
        text += &format!("the second is the first, {steps}; --up-to {flag} allows that\n");
    }
    if comparison == Comparison::OtherGrids {
        text.extend(advice_on_grids(&pair));
    }
    // As with `diff`, a script that finds no difference prints nothing.
    if is_same && !io::stdout().is_terminal() {
        reporter.note(text.trim_end());
        return Ok(true);
    }
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(is_same),
    }
}

fn describe(
    comparison: &Comparison,
    pair: &[Universe; 2],
    [first, second]: &[String; 2],
) -> Result<String> {
    let differ_in = |what: &str, [ours, theirs]: [String; 2]| {
        format!("{first} and {second} differ in {what}\n  {first}: {ours}\n  {second}: {theirs}\n")
    };
    let of_each = |part: fn(&Universe) -> String| pair.each_ref().map(part);
    Ok(match comparison {
        Comparison::Same(mapping) => match steps_of(*mapping) {
            None => format!("{first} and {second} are the same\n"),
            Some(steps) if mapping.is_from_second => format!("{first} is {second}, {steps}\n"),
            Some(steps) => format!("{second} is {first}, {steps}\n"),
        },
        Comparison::OtherRules => differ_in("their rules", of_each(|one| one.rule().to_string())),
        Comparison::OtherGrids => differ_in("their grids", of_each(grid_of)),
        Comparison::OtherBackgrounds => differ_in(
            "whether empty space is alive",
            of_each(|one| format!("generation {}", one.generation())),
        ),
        Comparison::OtherCells {
            nearest,
            image,
            differences,
            ..
        } => {
            let mut what = extent_of(differences);
            if let Some(steps) = steps_of(*nearest) {
                what += &format!(", once the first is {steps}");
            }
            let mut text = differ_in(&what, of_each(|one| extent_of(&one.true_pattern())));
            if io::stdout().is_terminal() {
                let screen = terminal::screen(SPARE_LINES);
                text += &difference::draw([image, pair[1].pattern()], differences, screen);
            }
            text
        }
        Comparison::Undecided { reason, .. } => {
            bail!("cannot tell whether they are the same: {reason}")
        }
        _ => bail!("cannot tell whether they are the same"),
    })
}

/// A board has no grid of its own, so it may be meant for that of the other pattern.
fn advice_on_grids(pair: &[Universe; 2]) -> Option<String> {
    let grid = match pair.each_ref().map(Universe::topology) {
        [plane, grid] | [grid, plane] if plane == Topology::default() => grid,
        _ => return None,
    };
    let (width, height) = (grid.width()?, grid.height()?);
    let flags = [
        ("--grid", Topology::grid(width, height).ok()),
        ("--torus", Topology::torus(width, height).ok()),
    ];
    let (flag, _) = flags.into_iter().find(|&(_, made)| made == Some(grid))?;
    Some(format!(
        "to put both on that grid, give {flag} {width}x{height}\n"
    ))
}

//! `life convert`.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use life_app::parse;
use life_core::Rect;
use life_files::formats;
use life_files::sources::is_spelled_as_source;
use life_rle::{Format, Reader};

use crate::files::output::Output;
use crate::files::sources;
use crate::flags::{self, SOURCE_HELP, SourceArgs};
use crate::process::interrupt;
use crate::process::report::{self, Reporter, usage};

const USAGE: &str = "life convert [OPTIONS] <SOURCE> [OUT]
       life convert [OPTIONS] <SOURCE>... --out-dir <DIR>";

const EXAMPLES: &str = "\
Examples:
  life convert in.cells out.rle               the extension chooses the format
  life convert in.rle --to cells              print it instead
  life convert *.rle --to mc --out-dir new    convert many files
  life convert messy.rle messy.rle            tidy a file in place
  life convert soup:100x100 --seed 7 a.rle    save random cells
  life convert glider@0,0,rot90 turned.rle    turn a pattern
  life convert in.rle --view 0,0,80,40        crop it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Args {
    #[arg(help = SOURCE_HELP)]
    source: PathBuf,

    /// The file to write [default: standard output]; with --out-dir, more sources
    #[arg(value_name = "OUT")]
    others: Vec<PathBuf>,

    /// Write each source to a file of its own name in this folder, and go on past any that fails
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,

    /// Replace a file even if it holds a pattern in another format than --to
    #[arg(long)]
    force: bool,

    /// The format to write [default: from OUT's extension, or rle]
    #[arg(long, value_name = "FORMAT", value_parser = flags::formats::writable(), ignore_case = true)]
    to: Option<Format>,

    /// Keep only the cells in this rectangle, where they are
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::view, allow_hyphen_values = true)]
    view: Option<Rect>,

    #[command(flatten)]
    reading: SourceArgs,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    match (&args.out_dir, &args.others[..]) {
        (Some(folder), _) => convert_into(folder, args, reporter),
        (None, []) => convert(&args.source, None, args, reporter),
        (None, [out]) if is_spelled_as_source(out) => Err(usage(format!(
            "{} is a source and not a file to write; \
             to unite sources, use `life run -g 0` with -o FILE",
            out.display()
        ))),
        (None, [out]) => convert(&args.source, Some(out), args, reporter),
        (None, _) => Err(usage(
            "there is one SOURCE and one OUT; to convert several files, add --out-dir DIR",
        )),
    }
}

fn convert(source: &Path, out: Option<&Path>, args: &Args, reporter: Reporter) -> Result<()> {
    let output = Output::new(out, args.to, args.reading.memory.limit()?)?;
    if args.to.is_some() && !args.force {
        protect_another_pattern(source, &output)?;
    }
    let mut document = sources::load(None, &[source.to_owned()], &args.reading, reporter)?;
    let whole = document.universe()?;
    reporter.note_inversion(&whole, [whole.generation()]);
    if let Some(view) = args.view {
        document = document.with_universe(whole.with_pattern(whole.pattern().cropped(view))?);
    }
    output.write(&document, reporter)
}

/// `convert *.rle --to cells` with two files would make the second the output of the first.
fn protect_another_pattern(source: &Path, output: &Output) -> Result<()> {
    let Some(out) = output
        .file()
        .filter(|out| identity_of(out) != identity_of(source))
    else {
        return Ok(());
    };
    let Ok(file) = File::open(out) else {
        return Ok(());
    };
    match Reader::default().memory(output.memory).format_of(file) {
        Ok(held) if held != output.format => bail!(
            "{} holds a pattern as {held}, and would be replaced by {}; \
             to convert each of several files, add \
             --out-dir DIR, or to replace it, --force",
            out.display(),
            source.display()
        ),
        _ => Ok(()),
    }
}

/// The same for every spelling of the path of a file that exists.
fn identity_of(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn convert_into(folder: &Path, args: &Args, reporter: Reporter) -> Result<()> {
    let sources: Vec<&Path> = std::iter::once(&args.source)
        .chain(&args.others)
        .map(PathBuf::as_path)
        .collect();
    ensure!(
        !sources.contains(&Path::new("-")),
        usage("standard input has no name for a file in --out-dir")
    );
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let extension =
        formats::extension_of(args.to.unwrap_or(Format::Rle)).expect("it can be written");
    let inputs: HashSet<PathBuf> = sources.iter().map(|source| identity_of(source)).collect();
    let mut source_of_output = HashMap::<PathBuf, &Path>::new();

    let mut failures = 0;
    for &source in &sources {
        let name = formats::unpacked(source).with_extension(extension);
        let out = folder.join(name.file_name().unwrap_or(extension.as_ref()));
        let outcome = if let Some(earlier) = source_of_output.get(&identity_of(&out)) {
            Err(anyhow::anyhow!(
                "{} was just written from {}",
                out.display(),
                earlier.display()
            ))
        } else if inputs.contains(&identity_of(&out)) && identity_of(&out) != identity_of(source) {
            Err(anyhow::anyhow!(
                "{} is another of the sources",
                out.display()
            ))
        } else {
            convert(source, Some(&out), args, reporter)
        };
        interrupt::check()?;
        match outcome {
            Ok(()) => drop(source_of_output.insert(identity_of(&out), source)),
            Err(error) => {
                report::failure(&report::naming(source, error));
                failures += 1;
            }
        }
    }
    ensure!(
        failures == 0,
        "{failures} of {} sources could not be converted",
        sources.len()
    );
    Ok(())
}

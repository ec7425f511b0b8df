//! `life convert`.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use life_app::parse;
use life_core::Rect;
use life_files::formats;
use life_files::sources::is_spelled_as_source;
use life_rle::{Document, Format, Reader};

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
  life convert glider@0,0,rot90 turned.rle    rotate a pattern
  life convert in.rle --view 0,0,80,40        crop it";

const SEVERAL_FILES: &str = "to convert each of several files, add --out-dir DIR";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Args {
    #[arg(help = SOURCE_HELP)]
    source: PathBuf,

    /// The file to write [default: standard output]; with --out-dir, more sources
    #[arg(value_name = "OUT")]
    others: Vec<PathBuf>,

    /// Convert each source to a file of the same name in this folder; if one fails, the others are
    /// still converted
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,

    /// Overwrite a file even if it looks like another source, or if some of its content would be
    /// lost
    #[arg(long)]
    force: bool,

    /// The format to write [default: from OUT's extension, or rle]
    #[arg(long, value_name = "FORMAT", value_parser = flags::formats::writable(), ignore_case = true)]
    to: Option<Format>,

    /// Crop to the rectangle with this top-left corner, width and height; the cells keep their
    /// positions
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
    let mut document = sources::load(None, &[source.to_owned()], &args.reading, reporter)?;
    let whole = document.universe()?;
    reporter.note_inversion(&whole, [whole.generation()]);
    if let Some(view) = args.view {
        let cropped = whole.with_true_pattern(whole.true_pattern().cropped(view))?;
        document = document.with_universe(cropped);
    }
    if args.force {
        document = document.with_sources([]);
    } else {
        protect_another_pattern(source, &document, &output, args)?;
    }
    output.write(&document, reporter)
}

/// Refuses to replace a file that the user may not have meant as an output, unless it is just what
/// would be written.
fn protect_another_pattern(
    source: &Path,
    document: &Document,
    output: &Output,
    args: &Args,
) -> Result<()> {
    let is_at_risk = |out: &&Path| {
        let has_content = fs::metadata(out).is_ok_and(|file| file.is_file() && file.len() > 0);
        has_content && identity_of(out) != identity_of(source)
    };
    let Some(out) = output.file().filter(is_at_risk) else {
        return Ok(());
    };
    let held = || {
        let file = File::open(out).ok()?;
        Reader::default().memory(output.memory).format_of(file).ok()
    };
    let (doubt, cure) = match (&args.out_dir, source.is_file()) {
        (Some(_), true) if identity_of(out).parent() == identity_of(source).parent() => (
            "is a file of its own beside the source".to_owned(),
            "choose another --out-dir",
        ),
        // The shell makes `convert a.rle b.rle` of `convert *.rle`.
        (None, true) if extension_of(out) == extension_of(source) => {
            ("may be a second source".into(), SEVERAL_FILES)
        }
        _ => match args.to.and_then(|_| held()) {
            Some(held) if held != output.format => {
                (format!("holds a pattern as {held}"), SEVERAL_FILES)
            }
            _ => return Ok(()),
        },
    };
    ensure!(
        is_written_already(out, document, output),
        "{} {doubt}, and would be replaced by {}; {cure}, or to replace it, add --force",
        out.display(),
        source.display()
    );
    Ok(())
}

/// In lower case, and before any `.gz`.
fn extension_of(path: &Path) -> Option<OsString> {
    Some(formats::unpacked(path).extension()?.to_ascii_lowercase())
}

/// Whether writing `document` would leave the file at `path` as it is.
fn is_written_already(path: &Path, document: &Document, output: &Output) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    let mut old = Comparison(BufReader::new(file));
    let written = formats::write_for(path, document, output.format, output.memory, &mut old);
    written.is_ok() && old.0.bytes().next().is_none()
}

/// Fails to write any bytes but those that come next in a file.
struct Comparison(BufReader<File>);

impl Write for Comparison {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut old = vec![0; bytes.len()];
        self.0.read_exact(&mut old)?;
        if old == bytes {
            Ok(bytes.len())
        } else {
            Err(io::ErrorKind::InvalidData.into())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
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

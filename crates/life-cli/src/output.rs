//! Writing a document to standard output, or to a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use life_rle::{Document, Format, WriteError};
use tempfile::NamedTempFile;

use crate::formats;
use crate::interrupt::Deferral;
use crate::progress::Writing;
use crate::report::Reporter;

#[derive(Debug, thiserror::Error)]
#[error("{0}; macrocell (.mc, or --to mc) has no limit")]
pub struct TooLarge(WriteError);

/// Where a pattern goes, and in what format.
#[derive(Clone)]
pub struct Output {
    /// `None` is standard output.
    pub path: Option<PathBuf>,
    pub format: Format,
}

impl Output {
    pub fn new(path: Option<&Path>, format: Option<Format>) -> Result<Self> {
        let path = path.filter(|&path| path != "-");
        let format = format.map_or_else(|| path.map_or(Ok(Format::Rle), formats::for_path), Ok)?;
        Ok(Self { path: path.map(Path::to_owned), format })
    }

    /// The path, if it is that of an ordinary file.
    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| !is_stream(path))
    }

    pub fn write(&self, document: &Document, reporter: Reporter) -> Result<()> {
        let write = |output: &mut dyn Write| match document.write(self.format, output) {
            Err(WriteError::Io(error)) => Err(anyhow::Error::new(error)),
            Err(error @ WriteError::TooLarge(_)) => Err(TooLarge(error).into()),
            other => Ok(other?),
        };
        let write_packed = |output: &mut dyn Write| {
            let mut packer = GzEncoder::new(output, Compression::default());
            write(&mut packer)?;
            Ok(packer.try_finish()?)
        };
        match &self.path {
            None => write(&mut io::stdout().lock())?,
            Some(path) if formats::is_gzip(path) => write_file(path, reporter, write_packed)?,
            Some(path) => write_file(path, reporter, write)?,
        }
        document.warnings(self.format).into_iter().for_each(|warning| reporter.warn(warning));
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Fails now, and not after a long run, if the file cannot be made.
pub fn check(path: &Path) -> Result<()> {
    if is_stream(path) {
        Ok(())
    } else {
        Replacement::new(path).map(drop).with_context(|| cannot_write(path))
    }
}

/// Gives `path` what `write` writes, if that succeeds.
pub fn write_file(
    path: &Path,
    reporter: Reporter,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    replace(path, reporter, write).with_context(|| cannot_write(path))
}

fn replace(path: &Path, reporter: Reporter, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if is_stream(path) {
        return write(&mut File::options().append(true).open(path)?);
    }
    // Ending at once would leave the temporary file behind.
    let _deferral = Deferral::new();
    let replacement = Replacement::new(path)?;
    write(&mut Writing::new(replacement.file.as_file(), reporter))?;
    replacement.file.as_file().sync_all()?;
    replacement.file.persist(replacement.target).map_err(|failure| failure.error)?;
    Ok(())
}

/// Whether `path` is a pipe, a device or a name for an open file, none of which can be replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|prefix| path.starts_with(prefix))
        || fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// A temporary file beside the one that it will replace.
struct Replacement {
    file: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    fn new(path: &Path) -> io::Result<Self> {
        // A link stays a link, and the file behind it changes.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().unwrap_or(&target);
        // Made as any new file is, so that it gets the usual permissions and not private ones.
        let file =
            tempfile::Builder::new().prefix(".life-").make_in(folder, |path| File::create_new(path))?;
        if target.exists() {
            // Renaming would get past a file's write protection.
            let old = File::options().write(true).open(&target)?;
            file.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        Ok(Self { file, target })
    }
}

/// `path` as one word of a command that the user can copy.
pub fn quoted(path: &Path) -> String {
    shell_words::quote(&path.to_string_lossy()).into_owned()
}

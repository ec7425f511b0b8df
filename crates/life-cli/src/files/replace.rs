//! Replacing a file whole or not at all. Ending at once would leave a temporary file behind, so
//! signals are deferred while there is one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use life_files::formats;
use life_files::replace::{Replacement, is_stream, write_whole};
use life_rle::{Document, Format};

use crate::process::interrupt::{self, Deferral};
use crate::process::progress::Writing;
use crate::process::report::Reporter;

/// Fails now, and not after a long run, if the file cannot be made.
pub fn check(path: &Path) -> Result<()> {
    if !is_stream(path) {
        let _deferral = Deferral::new();
        Replacement::new(path).with_context(|| cannot_write(path))?;
    }
    Ok(interrupt::check()?)
}

/// Fails if `source` was read from the file at `path`, and writing there would lose something.
/// Give no `format` to write something that is no pattern.
pub fn check_keeps(source: &Document, path: &Path, format: Option<Format>) -> Result<()> {
    formats::check_replacing(path, source, format).with_context(|| cannot_write(path))
}

/// Gives `path` what `write` writes, if that succeeds.
pub fn write_file(
    path: &Path,
    reporter: Reporter,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    // A stream may keep a write waiting for ever, and leaves nothing to tidy up.
    let is_replaced = !is_stream(path);
    let _deferral = is_replaced.then(Deferral::new);
    let written = write_whole(path, |mut file| match is_replaced {
        true => write(&mut Writing::new(file, reporter)),
        false => write(&mut file),
    });
    if let Some(warning) = written.with_context(|| cannot_write(path))? {
        reporter.warn(warning);
    }
    Ok(())
}

/// Makes a file with these `bytes` under the first of `names` that is free, and never shows it half
/// written.
pub fn write_new_file(mut names: impl Iterator<Item = PathBuf>, bytes: &[u8]) -> Result<PathBuf> {
    loop {
        let path = names.find(|path| !path.exists()).expect("the names go on");
        let write = || {
            let _deferral = Deferral::new();
            let replacement = Replacement::new(&path)?;
            replacement.file().write_all(bytes)?;
            replacement.finish_as_new()
        };
        match write() {
            Ok(()) => return Ok(path),
            // Another process has just taken the name.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).with_context(|| cannot_write(&path)),
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn is_standard_output(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]
        .iter()
        .any(|name| path == Path::new(name))
}

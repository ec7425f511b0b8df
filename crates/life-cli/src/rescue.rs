//! Saving the last whole generation of a run that cannot end as it was asked to.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use life_core::Universe;
use life_rle::{Document, Format};

use crate::output::{Output, TooLarge, quoted};
use crate::report::Reporter;
use crate::stepping::TimedOut;
use crate::{formats, interrupt};

pub fn is_called_for(error: &Error) -> bool {
    interrupt::caused(error)
        || error.is::<TimedOut>()
        || error.is::<TooLarge>()
        || matches!(error.downcast_ref(), Some(life_core::Error::MemoryLimit { .. }))
}

/// Saves `universe` beside `output`, and returns the error that tells the whole story.
pub fn save(
    cause: &Error,
    document: Document,
    universe: Universe,
    last: u128,
    output: Option<Output>,
    reporter: Reporter,
) -> Error {
    let generation = universe.generation();
    let Some((path, format)) = output.as_ref().and_then(|output| Some((output.file()?, output.format)))
    else {
        return anyhow!(
            "{cause:#}\nThe run stopped at generation {generation}. With -o FILE, that would have been saved."
        );
    };
    let outcome = match write(&document.with_universe(universe), path, format, generation, reporter) {
        Ok(saved) if generation == last => format!("is saved as {}", saved.display()),
        Ok(saved) => format!(
            "is saved as {}. To go on:\n  life run {} --until {last} -o {}",
            saved.display(),
            quoted(&saved),
            quoted(path)
        ),
        Err(error) => format!("could not be saved: {error:#}"),
    };
    anyhow!("{cause:#}\nGeneration {generation} {outcome}")
}

/// Writes the format that was asked for if a run can go on from it, and otherwise macrocell.
fn write(
    document: &Document,
    path: &Path,
    format: Format,
    generation: u128,
    reporter: Reporter,
) -> Result<PathBuf> {
    let attempt = |format, extension| {
        let path = numbered(path, generation, extension);
        Output { path: Some(path.clone()), format }.write(document, reporter).map(|()| path)
    };
    match format.is_complete().then(|| attempt(format, None)) {
        Some(Err(error)) if error.is::<TooLarge>() => attempt(Format::Macrocell, Some("mc")),
        Some(outcome) => outcome,
        None => attempt(Format::Macrocell, Some("mc")),
    }
}

/// `NAME.gen-N.EXT` for `NAME.EXT`. A last `.gz` counts as part of `EXT`.
fn numbered(path: &Path, generation: u128, new_extension: Option<&str>) -> PathBuf {
    let gzip = path.extension().filter(|_| formats::is_gzip(path));
    let unpacked = if gzip.is_some() { &path.with_extension("") } else { path };
    let mut numbered = unpacked.with_extension(format!("gen-{generation}"));
    for extension in new_extension
        .map_or([unpacked.extension(), gzip], |new| [Some(OsStr::new(new)), None])
        .into_iter()
        .flatten()
    {
        numbered.add_extension(extension);
    }
    numbered
}

//! The names and extensions of file formats.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use life_app::Advice;
use life_rle::{Document, Format, WriteError};

use crate::replace::is_stream;
use crate::{Error, Result};

struct Spelling {
    format: Format,
    name: &'static str,
    /// A format with none can only be read.
    extensions: &'static [&'static str],
}

const SPELLINGS: &[Spelling] = &[
    Spelling::new(Format::Rle, "rle", &["rle"]),
    Spelling::new(Format::Plaintext, "cells", &["cells"]),
    Spelling::new(Format::Life105, "life105", &["lif", "life", "life105"]),
    Spelling::new(Format::Life106, "life106", &["life106"]),
    Spelling::new(Format::Macrocell, "mc", &["mc"]),
    Spelling::new(Format::Apgcode, "apgcode", &["apgcode"]),
    Spelling::new(Format::Csv, "csv", &["csv"]),
    Spelling::new(Format::Json, "json", &["json"]),
    Spelling::new(Format::List, "list", &["list"]),
    Spelling::new(Format::MCell, "mcell", &[]),
    Spelling::new(Format::Image, "image", &[]),
];

impl Spelling {
    const fn new(format: Format, name: &'static str, extensions: &'static [&'static str]) -> Self {
        Self {
            format,
            name,
            extensions,
        }
    }

    fn of(format: Format) -> &'static Self {
        SPELLINGS
            .iter()
            .find(|known| known.format == format)
            .expect("every format is listed")
    }
}

/// A kind of picture file.
#[derive(Clone, Copy, PartialEq)]
pub enum Picture {
    Png,
    Svg,
    Gif,
}

impl Picture {
    pub fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

pub fn all() -> impl Iterator<Item = Format> {
    SPELLINGS.iter().map(|known| known.format)
}

pub fn named(name: &str) -> Option<Format> {
    all().find(|&format| name_of(format).eq_ignore_ascii_case(name))
}

pub fn name_of(format: Format) -> &'static str {
    Spelling::of(format).name
}

pub fn extension_of(format: Format) -> Option<&'static str> {
    Spelling::of(format).extensions.first().copied()
}

/// `path` without a last `.gz`.
pub fn unpacked(path: &Path) -> PathBuf {
    if is_gzip(path) {
        path.with_extension("")
    } else {
        path.to_owned()
    }
}

/// The format that a file's name asks for. A name with no extension, such as `/dev/stdout`, gets
/// RLE.
pub fn for_path(path: &Path) -> Result<Format> {
    let path = unpacked(path);
    let Some(given) = path.extension() else {
        return Ok(Format::Rle);
    };
    let has_it = |known: &&Spelling| {
        known
            .extensions
            .iter()
            .any(|known| given.eq_ignore_ascii_case(known))
    };
    if let Some(known) = SPELLINGS.iter().find(has_it) {
        return Ok(known.format);
    }
    let extensions: Vec<&str> = SPELLINGS
        .iter()
        .flat_map(|known| known.extensions)
        .copied()
        .collect();
    let text = format!(
        "no pattern format has the extension .{}; use one of .{}",
        given.display(),
        extensions.join(", .")
    );
    Err(Error::usage(text, Advice::NameTheFormat))
}

pub fn is_gzip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Fails if `document` was read from the file at `path`, and writing it there would lose something.
/// Give no `format` to write something that is no pattern.
pub fn check_replacing(
    path: &Path,
    document: &Document,
    format: Option<Format>,
) -> std::result::Result<(), WriteError> {
    if !path.is_file() || is_stream(path) {
        return Ok(());
    }
    let open = || File::open(path);
    match format {
        Some(format) => document.check_replacing(format, open),
        None => document.check_is_no_source(open),
    }
}

/// Writes what belongs in the file at `path`, with gzip around it if the name asks for that.
/// `path` must still be as it was: if the document was read from it, it may lose nothing.
pub fn write_for(
    path: &Path,
    document: &Document,
    format: Format,
    memory: u64,
    output: &mut dyn Write,
) -> std::result::Result<(), WriteError> {
    check_replacing(path, document, Some(format))?;
    if !is_gzip(path) {
        return document.write_within(memory, format, output);
    }
    let mut packer = GzEncoder::new(output, Compression::default());
    document.write_within(memory, format, &mut packer)?;
    Ok(packer.try_finish()?)
}

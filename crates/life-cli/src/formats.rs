//! The names and extensions of file formats.

use std::path::Path;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_rle::Format;

use crate::report::usage;

/// Each format, its name on the command line, and its extensions.
const FORMATS: &[(Format, &str, &[&str])] = &[
    (Format::Rle, "rle", &["rle"]),
    (Format::Plaintext, "cells", &["cells"]),
    (Format::Life105, "life105", &["lif", "life", "life105"]),
    (Format::Life106, "life106", &["life106"]),
    (Format::Macrocell, "mc", &["mc"]),
    (Format::Apgcode, "apgcode", &["apgcode"]),
    (Format::MCell, "mcell", &[]),
];

pub fn readable() -> impl TypedValueParser<Value = Format> {
    parser(|_| true)
}

pub fn writable() -> impl TypedValueParser<Value = Format> {
    parser(|format| format != Format::MCell)
}

fn parser(is_offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(FORMATS.iter().filter(|entry| is_offered(entry.0)).map(|&(_, name, _)| name))
        .try_map(|given| {
            let known = FORMATS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(&given));
            known.map(|&(format, _, _)| format).ok_or("unknown format")
        })
}

/// The format that a file's name asks for. A name with no extension, such as `/dev/stdout`, gets RLE.
pub fn for_path(path: &Path) -> Result<Format> {
    let path = if is_gzip(path) { &path.with_extension("") } else { path };
    let Some(given) = path.extension() else { return Ok(Format::Rle) };
    let known = FORMATS
        .iter()
        .find(|(_, _, extensions)| extensions.iter().any(|known| given.eq_ignore_ascii_case(known)));
    known.map(|&(format, _, _)| format).ok_or_else(|| {
        let extensions: Vec<&str> =
            FORMATS.iter().flat_map(|&(_, _, extensions)| extensions).copied().collect();
        usage(format!(
            "no pattern format has the extension .{}; use one of .{}, or name the format with --to; `life render` writes pictures",
            given.display(),
            extensions.join(", .")
        ))
    })
}

pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

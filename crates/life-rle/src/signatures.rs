//! The first bytes of files: of macrocell, and of what is not text but is mistaken for a pattern.

use crate::ReadError;

pub const MACROCELL: &str = "[M2]";
const GIF: &str = "a GIF image, not a pattern file; look for the pattern's RLE";
const TIFF: &str = "a TIFF image; save it as a PNG, with one pixel for each cell";

/// The first bytes of each kind that is not text, and what to say of it.
const SIGNATURES: &[(&[u8], &str)] = &[
    (
        b"\x89PNG",
        "a PNG image, which is read only as an image, and without gzip",
    ),
    (b"GIF87a", GIF),
    (b"GIF89a", GIF),
    (
        b"\xff\xd8\xff",
        "a JPEG image, not a pattern file; look for the pattern's RLE",
    ),
    (b"II*\0", TIFF),
    (b"MM\0*", TIFF),
    (
        b"%PDF-",
        "a PDF document, not a pattern file; copy the pattern's text out of it",
    ),
    (
        b"PK\x03\x04",
        "a zip archive; unpack it first or, if it is a spreadsheet, save it as CSV",
    ),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"\xfd7zXZ\0", "packed with xz; unpack it first"),
    (b"BZh91AY", "packed with bzip2; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd; unpack it first"),
    (
        b"\x93NUMPY",
        "a NumPy array file; write it as text with numpy.savetxt",
    ),
];

pub fn check(start: &[u8]) -> Result<(), ReadError> {
    match SIGNATURES
        .iter()
        .find(|(signature, _)| start.starts_with(signature))
    {
        Some((_, description)) => Err(ReadError::NotText(description)),
        None => Ok(()),
    }
}

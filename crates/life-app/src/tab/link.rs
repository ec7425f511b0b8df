//! A pattern in the fragment of a URL: a built-in's name, or `cells=` and a gzipped pattern file in
//! URL-safe Base64.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::write::GzEncoder;
use life_rle::{Document, Format, Reader};

use super::catalogue;
use crate::game::Game;
use crate::{Error, Result, capped, library};

/// Every browser keeps a URL of this length.
const MOST_CHARACTERS: usize = 60_000;
/// A file of more bytes would hardly pack into a link.
const MOST_BYTES: usize = 1_000_000;
/// What reading a link may take, however well its text was packed.
const MOST_MEMORY: u64 = 64_000_000;
const CELLS: &str = "cells=";

pub(super) fn to(game: &Game) -> Result<String> {
    if let Some(entry) = catalogue::entry_of(game.text(), game.universe()) {
        return Ok(entry.id.into());
    }
    let mut fragments = Vec::new();
    for format in [Format::Rle, Format::Macrocell] {
        if let Some(text) = capped::text(&game.document(), format, MOST_BYTES)? {
            let mut packer = GzEncoder::new(Vec::new(), Compression::best());
            packer.write_all(text.as_bytes())?;
            fragments.push(format!("{CELLS}{}", BASE64.encode(packer.finish()?)));
        }
    }
    let shortest = fragments.into_iter().min_by_key(String::len);
    shortest
        .filter(|fragment| fragment.len() <= MOST_CHARACTERS)
        .ok_or(Error::LinkTooLong(MOST_CHARACTERS))
}

pub(super) fn read(fragment: &[u8], memory: u64) -> Result<Document> {
    if fragment.len() > MOST_CHARACTERS {
        return Err(Error::LinkTooLong(MOST_CHARACTERS));
    }
    // A link in a sentence often takes the punctuation after it along.
    let is_own = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let length = fragment.iter().rposition(is_own).map_or(0, |last| last + 1);
    let fragment = &fragment[..length];
    let Some(encoded) = fragment.strip_prefix(CELLS.as_bytes()) else {
        let entry = library::find(&String::from_utf8_lossy(fragment));
        return Ok(entry.ok_or(Error::NoSuchPattern)?.document().clone());
    };
    let file = BASE64.decode(encoded).map_err(|_| Error::DamagedLink)?;
    let reader = Reader::default().memory(memory.min(MOST_MEMORY));
    reader.read(&file[..]).map_err(|error| match error {
        life_rle::ReadError::Memory(cause) => cause.into(),
        _ => Error::DamagedLink,
    })
}

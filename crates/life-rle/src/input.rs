//! Taking in a file's bytes, up to a limit.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::{ReadError, macrocell};

/// The most bytes of input, after gzip.
const MAX_INPUT: u64 = 1 << 30;
const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];

/// A macrocell file may fill `memory`, so that whatever was saved can be read back.
pub fn read(mut input: impl Read, memory: u64) -> Result<Vec<u8>, ReadError> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    let whole = start.chain(input);
    if start != GZIP_SIGNATURE {
        return read_limited(whole, memory);
    }
    read_limited(MultiGzDecoder::new(whole), memory).map_err(|error| match error {
        ReadError::Io(cause)
            if cause.raw_os_error().is_none() && cause.kind() != io::ErrorKind::OutOfMemory =>
        {
            ReadError::Gzip(cause)
        }
        other => other,
    })
}

fn read_limited(mut input: impl Read, memory: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    loop {
        let limit = if bytes.starts_with(macrocell::SIGNATURE.as_bytes()) {
            memory.max(MAX_INPUT)
        } else {
            MAX_INPUT
        };
        let left = limit.checked_sub(bytes.len() as u64).ok_or(ReadError::TooLong)?;
        // Growing by hand keeps the buffer from doubling past the limit.
        let room = (left + 1).min(bytes.len().max(1 << 16) as u64);
        bytes.try_reserve_exact(room as usize).map_err(io::Error::from)?;
        if (input.by_ref().take(room).read_to_end(&mut bytes)? as u64) < room {
            return Ok(bytes);
        }
    }
}

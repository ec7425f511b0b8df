//! `--memory`.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use life_files::memory;

use crate::process::report;

#[derive(Clone, clap::Args)]
pub struct MemoryArgs {
    /// Use at most this much memory, such as 150MB or 2GiB [default: half of the machine's or the
    /// container's memory, or less under ulimit]
    #[arg(long = "memory", value_name = "SIZE", value_parser = parse_size)]
    given: Option<ByteSize>,
}

impl MemoryArgs {
    /// The flag as it could be typed again, if it was given.
    pub fn as_flag(&self) -> Option<String> {
        self.given
            .map(|size| format!("--memory {}", exact_size(size.as_u64())))
    }

    pub fn limit(&self) -> Result<u64> {
        // What `ulimit` leaves shrinks as the command works, but the limit is the same throughout.
        static LIMITS: LazyLock<(Option<u64>, u64)> =
            LazyLock::new(|| (memory::default_limit(), memory::highest_limit()));
        let (default, highest) = *LIMITS;
        let Some(given) = self.given.map(|size| size.as_u64()) else {
            return default.context("cannot tell how much memory there is; set --memory");
        };
        if given > highest {
            report::add_to_any_failure(format!(
                "--memory was lowered to {}, to keep within `ulimit -v` and `ulimit -d`",
                exact_size(highest)
            ));
        }
        Ok(given.min(highest))
    }
}

/// A bare number is refused, since bgolly's users would mean megabytes by it.
fn parse_size(text: &str) -> Result<ByteSize, &'static str> {
    match text.parse() {
        Ok(size) if text.contains(char::is_alphabetic) => Ok(size),
        _ => Err("expected a size with its unit, such as 4000MB or 2GiB"),
    }
}

/// A short spelling that [`parse_size`] reads as exactly `bytes`.
fn exact_size(bytes: u64) -> String {
    let units = [
        ("GiB", 1 << 30),
        ("GB", 1_000_000_000),
        ("MiB", 1 << 20),
        ("MB", 1_000_000),
        ("kB", 1000),
    ];
    let (name, unit) = units
        .into_iter()
        .find(|&(_, unit)| bytes.is_multiple_of(unit))
        .unwrap_or(("B", 1));
    format!("{}{name}", bytes / unit)
}

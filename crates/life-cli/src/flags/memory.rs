//! `--memory`.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use life_files::memory;

use crate::process::report;

/// The default and the highest limit. What `ulimit` leaves shrinks as the command works, but these
/// are the same throughout.
static LIMITS: LazyLock<(Option<u64>, u64)> =
    LazyLock::new(|| (memory::default_limit(), memory::highest_limit()));

#[derive(Clone, clap::Args)]
pub struct MemoryArgs {
    /// Use at most this much memory, such as 150MB or 2GiB [default: half of the machine's or the
    /// container's memory, or less under ulimit]
    #[arg(long = "memory", value_name = "SIZE", value_parser = parse_size)]
    given: Option<ByteSize>,
}

impl MemoryArgs {
    /// The flag for the command that goes on from a job. If the job `has_run_out` of memory there is
    /// none, and a note beside the error says how to get more.
    pub fn flag_to_go_on(&self, has_run_out: bool) -> Option<String> {
        let given = self.given.map(|size| size.as_u64());
        if !has_run_out {
            return given.map(|bytes| format!("--memory {}", exact_size(bytes)));
        }
        let (default, highest) = *LIMITS;
        let note = if given.or(default) >= Some(highest) {
            "the memory limit comes from `ulimit -v` or `ulimit -d`, so raise that before you go on"
        } else if given.is_some() && given < default {
            "the command below has no --memory, so it has the default limit, which is higher"
        } else {
            "add a higher --memory to the command below, or it will stop again"
        };
        report::add_to_any_failure(note.into());
        None
    }

    pub fn limit(&self) -> Result<u64> {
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

//! Adding up the shards of a search.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use life_app::search::{Counting, Record, Shard};
use life_core::Tally;

use super::summary::flags;
use crate::files::output::quoted;

/// The missing shards that an error names.
const MOST_NAMED: usize = 20;

struct Part<'a> {
    path: &'a Path,
    record: Record,
}

/// The whole of a search, from each of its shards just once. There must be at least one file.
pub fn merge(files: &[PathBuf]) -> Result<Record> {
    let mut parts = Vec::new();
    for path in files {
        let record = super::file::read(path)?;
        parts.push(Part { path, record });
    }
    let latest = parts.iter().map(|part| part.record.counting).max();
    for part in &parts {
        check_same_search(part, &parts[0])?;
        if Some(part.record.counting) != latest {
            check_codes(&part.record, part.path)?;
            bail!(
                "{} is from an earlier release than other shards, and its soups with guns and \
                 puffers are not counted. To count them, and then merge again:\n  life search \
                 --resume {}",
                part.path.display(),
                quoted(part.path)
            );
        }
        ensure!(
            part.record.remaining().is_empty(),
            "{} is not finished; go on with `life search --resume {}`",
            part.path.display(),
            quoted(part.path)
        );
    }
    let mut whole = Record {
        shard: Shard::WHOLE,
        tally: Tally::default(),
        ..parts[0].record.clone()
    };
    parts.sort_by_key(|part| part.record.shard.number);
    check_each_is_there_once(&parts)?;
    for part in parts {
        whole.tally.add(part.record.tally);
    }
    Ok(whole)
}

/// Fails if new soups cannot be added to the census of the file at `path`.
pub fn check_codes(record: &Record, path: &Path) -> Result<()> {
    ensure!(
        record.counting != Counting::WithOldCodes,
        "{} was saved by life 0.1.0, whose apgcodes under {} can name other patterns, so new soups \
         cannot be added to it. To run it again:\n  life search {}",
        path.display(),
        record.rule,
        flags(record)
    );
    Ok(())
}

fn check_same_search(part: &Part, first: &Part) -> Result<()> {
    let (ours, theirs) = (&part.record, &first.record);
    let is_same = ours.rule == theirs.rule
        && ours.seed == theirs.seed
        && ours.symmetry == theirs.symmetry
        && ours.total == theirs.total
        && ours.shard.count == theirs.shard.count;
    ensure!(
        is_same,
        "{} ({}) is from another search than {} ({})",
        part.path.display(),
        flags(ours),
        first.path.display(),
        flags(theirs)
    );
    Ok(())
}

fn check_each_is_there_once(sorted: &[Part]) -> Result<()> {
    for [first, second] in sorted.array_windows() {
        let shard = first.record.shard;
        let [one, other] = [first, second].map(|part| part.path.display());
        ensure!(
            second.record.shard != shard,
            "shard {shard} is given twice, as {one} and {other}"
        );
    }
    let count = sorted[0].record.shard.count;
    let is_missing = |number: &u64| {
        sorted
            .binary_search_by_key(number, |part| part.record.shard.number)
            .is_err()
    };
    let missing = (1..=count)
        .filter(is_missing)
        .map(|number| Shard { number, count }.to_string());
    let mut named: Vec<String> = missing.take(MOST_NAMED).collect();
    if count as usize - sorted.len() > MOST_NAMED {
        named.push("and more".into());
    }
    ensure!(
        named.is_empty(),
        "these shards are missing: {}",
        named.join(", ")
    );
    Ok(())
}

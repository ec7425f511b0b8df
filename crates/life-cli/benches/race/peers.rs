//! The programs that `life` is raced against.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::measure::{self, Lap};

/// bgolly's QuickLife, at its best settings.
pub fn quicklife(file: &Path, generations: u128) -> Command {
    bgolly(&format!("-q -q -m {generations} -i {generations}"), file)
}

fn bgolly(flags: &str, file: &Path) -> Command {
    let mut command = Command::new("bgolly");
    command.args(flags.split_whitespace()).arg(file);
    command
}

/// Fails unless bgolly, run once more to print it, gets the population that each of our laps did.
pub fn check_population(timed: &Command, ours: &[&Lap]) -> Result<()> {
    let output =
        measure::once(Command::new("bgolly").args(timed.get_args().filter(|&flag| flag != "-q")))?.output;
    let theirs = output.split_whitespace().last().context("bgolly printed nothing")?.replace(',', "");
    for lap in ours {
        ensure!(
            lap.population()? == theirs,
            "life counts {} cells and {timed:?} {theirs}",
            lap.population()?
        );
    }
    Ok(())
}

/// A file of the collection that is installed with Golly, or that `GOLLY_PATTERNS` names.
pub fn golly_pattern(name: &str) -> Result<PathBuf> {
    let beside_programs = env::var_os("PATH").into_iter().flat_map(|folders| {
        env::split_paths(&folders).map(|folder| folder.join("../share/golly/Patterns")).collect::<Vec<_>>()
    });
    let mut files = env::var_os("GOLLY_PATTERNS").map(PathBuf::from).into_iter().chain(beside_programs);
    let found = files.find(|folder| folder.join(name).exists()).map(|folder| folder.join(name));
    found.with_context(|| format!("cannot find {name}; set GOLLY_PATTERNS to Golly's Patterns folder"))
}

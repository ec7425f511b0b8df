//! The programs that `life` is raced against.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::measure::{self, Lap, Track};

/// lifelib counts cells modulo a prime.
const MODULUS: u128 = 1_000_000_007;

/// A driver for lifelib, compiled for this processor.
pub struct Lifelib(PathBuf);

impl Lifelib {
    /// Needs a C++ compiler, and a `python3` that has the package `python-lifelib`.
    pub fn build(track: &Track) -> Result<Self> {
        let driver = track.path("lifelib");
        if !driver.exists() {
            let script = "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.lifelib_dir)";
            let output = measure::once(Command::new("python3").args(["-c", script]))
                .context("cannot load lifelib; try `pip install python-lifelib`")?
                .output;
            let headers = output
                .lines()
                .last()
                .context("lifelib did not say where it is")?;
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/race/lifelib.cpp");
            let flags = [
                "-O3",
                "-march=native",
                "-std=c++11",
                &format!("-DMODULUS={MODULUS}"),
                "-I",
                headers,
                "-o",
            ];
            measure::once(Command::new("c++").args(flags).arg(&driver).arg(source))?;
        }
        Ok(Self(driver))
    }

    /// `engine` is `hash`, `streams` or `tiles`.
    pub fn run(&self, engine: &str, file: &Path, generations: u128) -> Command {
        let mut command = Command::new(&self.0);
        command.arg(engine).arg(file).arg(generations.to_string());
        command
    }

    /// Fails unless each of our laps got the population that lifelib's did.
    pub fn check_population(theirs: &Lap, ours: &[&Lap]) -> Result<()> {
        for lap in ours {
            let (ours, theirs) = (
                lap.population()?.parse::<u128>()?,
                theirs.output.trim().parse::<u128>()?,
            );
            ensure!(
                ours % MODULUS == theirs,
                "life counts {ours} cells and lifelib {theirs}, modulo {MODULUS}"
            );
        }
        Ok(())
    }
}

/// bgolly's QuickLife, at its best settings.
pub fn quicklife(file: &Path, generations: u128) -> Command {
    bgolly(&format!("-q -q -m {generations} -i {generations}"), file)
}

/// bgolly's QuickLife, printing the population of each generation.
pub fn every_generation(file: &Path, generations: u128) -> Command {
    bgolly(&format!("-m {generations} -i 1"), file)
}

/// bgolly's HashLife, at its best settings.
pub fn hashlife(file: &Path, generations: u128) -> Command {
    bgolly(&format!("-a HashLife -M 4000 -q -q -m {generations}"), file)
}

fn bgolly(flags: &str, file: &Path) -> Command {
    let mut command = Command::new("bgolly");
    command.args(flags.split_whitespace()).arg(file);
    command
}

/// Fails unless bgolly, run once more to print it, gets the population that each of our laps did.
pub fn check_population(timed: &Command, ours: &[&Lap]) -> Result<()> {
    let output =
        measure::once(Command::new("bgolly").args(timed.get_args().filter(|&flag| flag != "-q")))?
            .output;
    let theirs = output
        .split_whitespace()
        .last()
        .context("bgolly printed nothing")?
        .replace(',', "");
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
        env::split_paths(&folders)
            .map(|folder| folder.join("../share/golly/Patterns"))
            .collect::<Vec<_>>()
    });
    let mut files = env::var_os("GOLLY_PATTERNS")
        .map(PathBuf::from)
        .into_iter()
        .chain(beside_programs);
    let found = files
        .find(|folder| folder.join(name).exists())
        .map(|folder| folder.join(name));
    found.with_context(|| {
        format!("cannot find {name}; set GOLLY_PATTERNS to Golly's Patterns folder")
    })
}

//! Timing whole processes.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use wait4::Wait4;

/// Rounds go on for this long, but there are at least [`FEWEST_ROUNDS`].
const TIME_FOR_ROUNDS: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: usize = 3;

/// The scratch folder that a race is run in.
pub struct Track(TempDir);

impl Track {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a square soup as RLE.
    pub fn soup(&self, side: u32, rule: &str) -> Result<PathBuf> {
        let path = self.path(&format!("soup-{side}.rle"));
        once(life(&format!("convert soup:{side}x{side} --rule {rule}")).arg(&path))?;
        Ok(path)
    }
}

pub fn life(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
    command.args(words.split_whitespace());
    command
}

/// `life run`, printing only the numbers of the last generation.
pub fn life_run(source: impl AsRef<Path>, generations: u128, flags: &str) -> Command {
    let mut command = life(&format!("run --stats -g {generations} {flags}"));
    command.arg(source.as_ref());
    command
}

#[derive(Clone)]
pub struct Lap {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub output: String,
}

impl Lap {
    /// The population in the row that `life run --stats` printed.
    pub fn population(&self) -> Result<&str> {
        self.output
            .lines()
            .last()
            .and_then(|row| row.split(',').nth(1))
            .context("life printed no row")
    }
}

impl fmt::Display for Lap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = 1000.0 * self.seconds;
        let decimals = usize::from(milliseconds < 100.0) + usize::from(milliseconds < 10.0);
        write!(
            formatter,
            "{milliseconds:.decimals$} ms, {:.0} MB",
            self.peak_bytes as f64 / 1e6
        )
    }
}

pub fn once(command: &mut Command) -> Result<Lap> {
    let start = Instant::now();
    let spawned = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut child = spawned.with_context(|| format!("cannot start {command:?}"))?;
    let mut output = String::new();
    child
        .stdout
        .take()
        .context("the output is piped")?
        .read_to_string(&mut output)?;
    let end = child.wait4()?;
    ensure!(end.status.success(), "{command:?} failed");
    Ok(Lap {
        seconds: start.elapsed().as_secs_f64(),
        peak_bytes: end.rusage.maxrss,
        output,
    })
}

/// The quickest lap of each command. They take turns, so that a slow spell of the machine hits them
/// all.
pub fn quickest<const N: usize>(mut commands: [Command; N]) -> Result<[Lap; N]> {
    let laps = quickest_of(&mut commands)?;
    Ok(std::array::from_fn(|index| laps[index].clone()))
}

/// [`quickest`], for any number of commands.
pub fn quickest_of(commands: &mut [Command]) -> Result<Vec<Lap>> {
    let start = Instant::now();
    // A child's peak memory starts from this process's, so slower laps and their output are not
    // kept.
    let mut best: Vec<Option<Lap>> = vec![None; commands.len()];
    let mut rounds = 0;
    while rounds < FEWEST_ROUNDS || start.elapsed() < TIME_FOR_ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let lap = once(command)?;
            if best.as_ref().is_none_or(|best| lap.seconds < best.seconds) {
                *best = Some(lap);
            }
        }
        rounds += 1;
    }
    Ok(best.into_iter().flatten().collect())
}

pub fn geometric_mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.product::<f64>().powf(count.recip())
}

pub fn print_header(columns: &[&str]) {
    println!(
        "| {} |\n|---{}|",
        columns.join(" | "),
        "|--:".repeat(columns.len() - 1)
    );
}

//! `life find` against Logic Life Search with cadical, and against qfind.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fmt, fs};

use anyhow::{Context, Result, ensure};

use crate::measure::{self, Track, geometric_mean, life, print_header, quickest};

/// A search that takes longer is stopped, and its time is a lower bound.
const PATIENCE: Duration = Duration::from_secs(60);

/// Our flags, those of Logic Life Search, and whether there is a result.
const IN_BOXES: [(&str, &str, bool); 8] = [
    ("oscillator --period 3 --box 6x6", "-b 6 6 -s p3 -c", false),
    ("oscillator --period 3 --box 6x7", "-b 6 7 -s p3 -c", false),
    ("oscillator --period 3 --box 7x7", "-b 7 7 -s p3 -c", true),
    (
        "oscillator --period 3 --box 9x6 --cells ..12",
        "-b 9 6 -s p3 -c -p <=12",
        true,
    ),
    (
        "oscillator --period 4 --box 6x6",
        "-b 6 6 -s p4 -c 0 2",
        true,
    ),
    // Without a population, its first answer is the empty pattern.
    (
        "spaceship --speed c/3 --box 16x6",
        "-b 16 6 -s p3 y1 -p >0",
        true,
    ),
    (
        "spaceship --speed c/3 --width 12 --symmetry D2_+2",
        "-b 12 14 -s p3 y1 -s D2| -p >0",
        true,
    ),
    (
        "spaceship --speed 2c/5 --width 15 --symmetry D2_+1",
        "-b 15 14 -s p5 y2 -s D2| -p >0",
        true,
    ),
];
/// Our flags, and those of qfind.
const BY_ROWS: [(&str, &str); 3] = [
    (
        "--speed c/3 --width 12 --symmetry D2_+2",
        "-v c/3 -w 6 -s even",
    ),
    (
        "--speed 2c/5 --width 15 --symmetry D2_+1",
        "-v 2c/5 -w 8 -s odd",
    ),
    (
        "--speed c/10 --width 10 --symmetry D2_+2",
        "-v c/10 -w 5 -s even",
    ),
];
/// The orphan that Marijn Heule, Christiaan Hartman, Kees Kwekkeboom and Alain Noels found in 2011.
const ORPHAN: &str = "x = 10, y = 10\nbob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!";

/// One run, which may have been stopped.
struct Run {
    seconds: f64,
    /// Whether it found something, unless it was stopped.
    has_result: Option<bool>,
}

/// `LLS` is Logic Life Search's script, with `cadical` in its folder of solvers, and `QFIND` is
/// qfind.
pub fn race(track: &Track) -> Result<()> {
    let script = env::var_os("LLS").context("set LLS, as docs/speed.md says")?;
    let qfind = env::var_os("QFIND").context("set QFIND, as docs/speed.md says")?;

    fs::write(track.path("orphan.rle"), ORPHAN)?;
    let board = "run soup:20x20 --grid 20x20 -g 100 -o board.cells";
    measure::once(life(board).current_dir(track.path("")))?;
    let cells = measure::once(life("render --ascii").arg(track.path("board.cells")))?.output;
    fs::write(track.path("board.txt"), cells)?;
    let mut problems = Vec::new();
    for (source, generations, has_result) in [
        ("orphan.rle", 1, false),
        ("board.txt", 1, true),
        ("board.txt", 3, true),
    ] {
        let template = format!("{source}-{generations}");
        fs::write(
            track.path(&template),
            template_for(&track.path(source), generations)?,
        )?;
        problems.push((
            format!("parent {source} -g {generations}"),
            template,
            has_result,
        ));
    }
    problems.extend(
        IN_BOXES.map(|(ours, theirs, has_result)| (ours.into(), theirs.into(), has_result)),
    );

    print_header(&["life find", "life", "Logic Life Search", "× that"]);
    let mut ratios = Vec::new();
    for (flags, their_flags, has_result) in problems {
        let mut peer = Command::new("python3");
        peer.arg(&script)
            .args(["-S", "cadical", "-v", "1"])
            .args(their_flags.split(' '));
        let seconds = PATIENCE.as_secs();
        peer.args(["-t", &seconds.to_string()]);
        let ours = format!("find {flags} --threads 1 -q --timeout {seconds}s");
        let ours = best_run(&mut life(&ours), track)?;
        let theirs = best_run(&mut peer, track)?;
        let is_right = |run: &Run| run.has_result.is_none_or(|found| found == has_result);
        ensure!(
            is_right(&ours) && is_right(&theirs),
            "a wrong answer to {flags}"
        );
        let ratio = theirs.seconds / ours.seconds;
        println!("| `{flags}` | {ours} | {theirs} | {ratio:.1} |");
        ratios.push(ratio);
    }
    println!(
        "| geometric mean | | | {:.1} |\n",
        geometric_mean(ratios.into_iter())
    );

    print_header(&[
        "life find spaceship",
        "life",
        "qfind",
        "Its time, × qfind's",
    ]);
    for (flags, their_flags) in BY_ROWS {
        let mut peer = Command::new(&qfind);
        peer.args(their_flags.split(' '))
            .args("-t 1 -f 1 --dump-mode disabled".split(' '));
        let [ours, theirs] =
            quickest([life(&format!("find spaceship {flags} --threads 1")), peer])?;
        ensure!(
            theirs.output.contains("1 spaceship found"),
            "qfind found no ship"
        );
        println!(
            "| `{flags}` | {ours} | {theirs} | {:.2} |",
            ours.seconds / theirs.seconds
        );
    }

    let [collisions] = quickest([life("find collisions glider glider --json --threads 1")])?;
    ensure!(
        collisions.output.lines().count() == 71,
        "two gliders have 71 collisions"
    );
    println!("\nAll collisions of two gliders, with their verdicts: {collisions}");
    Ok(())
}

/// The source as the last generation of a grid, with a margin of unknown cells for each one before
/// it.
fn template_for(source: &Path, generations: usize) -> Result<String> {
    let drawing = measure::once(life("render --ascii").arg(source))?.output;
    let margin = "0 ".repeat(generations);
    let cells = |row: &str| row.replace('.', "0 ").replace('O', "1 ");
    let rows = Vec::from_iter(
        drawing
            .lines()
            .map(|row| format!("{margin}{}{margin}\n", cells(row))),
    );
    let border = rows[0].replace('1', "0").repeat(generations);
    let last = format!("{border}{}{border}", rows.concat());
    let unknown = last.replace(['0', '1'], "*") + "\n";
    Ok(unknown.repeat(generations) + &last)
}

/// The quickest of three runs, unless the first takes seconds. Both programs are deterministic.
fn best_run(command: &mut Command, track: &Track) -> Result<Run> {
    let mut best = run(command, track)?;
    for _ in 0..if best.seconds < 2.0 { 2 } else { 0 } {
        best.seconds = best.seconds.min(run(command, track)?.seconds);
    }
    Ok(best)
}

fn run(command: &mut Command, track: &Track) -> Result<Run> {
    let output = track.path("output");
    command
        .current_dir(track.path(""))
        .stdin(Stdio::null())
        .stdout(fs::File::create(&output)?);
    let start = Instant::now();
    command.status()?;
    let seconds = start.elapsed().as_secs_f64();
    let output = fs::read_to_string(output)?;
    let has_result = (seconds < PATIENCE.as_secs_f64()).then(|| output.contains("x = "));
    let seconds = seconds.min(PATIENCE.as_secs_f64());
    Ok(Run {
        seconds,
        has_result,
    })
}

impl fmt::Display for Run {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_result {
            Some(_) => write!(formatter, "{:.3} s", self.seconds),
            None => write!(formatter, "over {} s", PATIENCE.as_secs()),
        }
    }
}

//! `life search` against apgsearch, on the same soups.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::measure::{Track, life, print_header, quickest};

const SEED: &str = "k_race";
/// The rule, apgsearch's name for it, and the soups to run.
const HAULS: [(&str, &str, u32); 3] = [
    ("B3/S23", "b3s23", 100_000),
    ("B3/S2-i34q", "b3s2-i34q", 5000),
    ("12/34/3", "g3b34s12", 10_000),
];
/// apgsearch deletes spaceships once they have left, and so misses their rare collisions.
const MOST_DISAGREEMENT: f64 = 1e-4;

/// `APGSEARCH` is a folder with a build for each rule, such as `apgluxe-b3s23`.
pub fn race(track: &Track) -> Result<()> {
    let builds = env::var_os("APGSEARCH").context("set APGSEARCH, as docs/speed.md says")?;
    // It must be held to AVX2 as it is built.
    let flag = env::var("APGSEARCH_SIMD").map_or(String::new(), |set| format!("--simd {set}"));
    print_header(&[
        "Rule",
        "Soups",
        "life, on one thread",
        "apgsearch",
        "× apgsearch",
        "Soups a second, on all cores",
    ]);
    for (rule, name, soups) in HAULS {
        let search = format!("search --soups {soups} --seed {SEED} --rule {rule} --json {flag}");
        let logs = track.path(name);
        fs::create_dir(&logs)?;
        let mut peer = Command::new(PathBuf::from(&builds).join(format!("apgluxe-{name}")));
        // One haul, which is written to a log and is neither verified nor uploaded.
        let flags = format!("-n {soups} -s {SEED} -i 1 -L 1 -v 0 -t 1");
        peer.args(flags.split(' ')).current_dir(&logs);
        let [one, all, apgsearch] =
            quickest([life(&format!("{search} --threads 1")), life(&search), peer])?;
        ensure!(one.output == all.output, "threads changed the result");

        let log = fs::read_dir(&logs)?.next().context("it wrote no log")??;
        let theirs = objects_in_log(&fs::read_to_string(log.path())?)?;
        let ours = objects_in_json(&one.output)?;
        ensure!(
            (ours / theirs - 1.0).abs() <= MOST_DISAGREEMENT,
            "under {rule}, life counts {ours} objects and apgsearch {theirs}"
        );
        println!(
            "| {rule} | {soups} | {one} | {apgsearch} | {:.2} | {:.0} |",
            apgsearch.seconds / one.seconds,
            f64::from(soups) / all.seconds
        );
    }
    Ok(())
}

fn objects_in_log(log: &str) -> Result<f64> {
    let mut lines = log.lines();
    let count = lines.find_map(|line| line.strip_prefix("@NUM_OBJECTS "));
    Ok(count.context("the log has no count")?.parse()?)
}

fn objects_in_json(json: &str) -> Result<f64> {
    let saved: Value = serde_json::from_str(json)?;
    let census = saved["census"].as_object().context("there is no census")?;
    Ok(census.values().filter_map(Value::as_f64).sum())
}

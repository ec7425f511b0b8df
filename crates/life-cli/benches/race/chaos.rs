//! Chaos on the plane, for the sparse engine.

use anyhow::Result;

use crate::measure::{Track, life_run, print_header, quickest};
use crate::peers;

pub fn race(track: &Track) -> Result<()> {
    let workloads = [
        ("Lidka predecessor", peers::golly_pattern("Life/Methuselahs/lidka-predecessor.rle")?, 30_000),
        ("1024² soup", track.soup(1024, "B3/S23")?, 20_000),
        ("2048² soup", track.soup(2048, "B3/S23")?, 10_000),
    ];
    print_header(&["Pattern", "Generations", "life", "bgolly", "× bgolly", "on one thread"]);
    for (name, file, generations) in workloads {
        let ours = |flags| life_run(&file, generations, &format!("--engine sparse {flags}"));
        let [all, one, bgolly] =
            quickest([ours(""), ours("--threads 1"), peers::quicklife(&file, generations)])?;
        peers::check_population(&peers::quicklife(&file, generations), &[&all, &one])?;
        let [ratio, one_thread] = [&all, &one].map(|lap| bgolly.seconds / lap.seconds);
        println!("| {name} | {generations} | {all} | {bgolly} | {ratio:.1} | {one_thread:.1} |");
    }
    Ok(())
}

//! Generations, rule files and Larger than Life.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::measure::{Track, geometric_mean, life, life_run, once, print_header, quickest};
use crate::peers::{self, golly_pattern};

const TABLES: [(&str, &str, u128); 5] = [
    ("WireWorld primes", "WireWorld/primes.mc", 1 << 22),
    (
        "Devore's replicator",
        "Self-Rep/Devore/Devore-rep.rle",
        1 << 24,
    ),
    ("Evoloop", "Loops/Evoloop.rle", 8192),
    ("Langton's loops", "Loops/Langtons-Loops.rle", 65536),
    ("HPP gas", "Other-Rules/HPP-demo.rle", 512),
];

pub fn race(track: &Track) -> Result<()> {
    print_header(&[
        "Work",
        "Generations",
        "life",
        "bgolly",
        "× bgolly",
        "on one thread",
    ]);
    let rules = golly_pattern("../Rules")?.join("");
    let row = |name: &str, file: &Path, algorithm: &str, generations: u128| {
        let ours = |flags| {
            let mut command = life_run(file, generations, flags);
            command.arg("--rules").arg(&rules);
            command
        };
        let peer = || {
            let mut command = Command::new("bgolly");
            command.args([
                "-a",
                algorithm,
                "-M",
                "4000",
                "-q",
                "-q",
                "-m",
                &generations.to_string(),
                "-s",
            ]);
            command.arg(&rules).arg(file);
            command
        };
        let [all, one, bgolly] = quickest([ours(""), ours("--threads 1"), peer()])?;
        peers::check_population(&peer(), &[&all, &one])?;
        let [ratio, one_thread] = [&all, &one].map(|lap| bgolly.seconds / lap.seconds);
        println!("| {name} | {generations} | {all} | {bgolly} | {ratio:.1} | {one_thread:.1} |");
        anyhow::Ok(ratio)
    };
    let mut ratios = Vec::new();
    for (name, file, generations) in TABLES {
        ratios.push(row(name, &golly_pattern(file)?, "RuleLoader", generations)?);
    }
    println!(
        "| geometric mean | | | | {:.1} | |",
        geometric_mean(ratios.into_iter())
    );
    for rule in ["/2/3", "345/2/4"] {
        row(
            &format!("512² soup, {rule}"),
            &soup(track, 512, rule)?,
            "Generations",
            256,
        )?;
    }
    let bosco = soup(track, 2048, "R5,C0,M1,S34..58,B34..45,NM:T2048,2048")?;
    row("2048² torus, Bosco's rule", &bosco, "Larger than Life", 200)?;
    Ok(())
}

fn soup(track: &Track, side: u32, rule: &str) -> Result<PathBuf> {
    let path = track.path("soup.rle");
    once(
        life(&format!(
            "convert soup:{side}x{side} --seed 1 --rule {rule}"
        ))
        .arg(&path),
    )?;
    Ok(path)
}

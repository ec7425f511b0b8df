//! How each kind of work scales, on 1, 2, 4... threads up to every core.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{Track, life, life_run, print_header, quickest_of};
use crate::workloads;

/// The name, the source, the generations and the flags.
const RUNS: [(&str, &str, u128, &str); 7] = [
    (
        "1024² torus",
        "soup:1024x1024",
        100_000,
        "--torus 1024x1024 --engine dense",
    ),
    (
        "4096² torus",
        "soup:4096x4096",
        10_000,
        "--torus 4096x4096 --engine dense",
    ),
    (
        "16384² torus",
        "soup:16384x16384",
        2000,
        "--torus 16384x16384 --engine dense",
    ),
    ("1024² soup", "soup:1024x1024", 20_000, "--engine sparse"),
    ("8192² soup", "soup:8192x8192", 2000, "--engine sparse"),
    (
        "2048² soup, 345/2/4",
        "soup:2048x2048",
        1000,
        "--rule 345/2/4 --engine sparse",
    ),
    (
        "2048² torus, Bosco's rule",
        "soup:2048x2048",
        400,
        "--rule R5,C0,M1,S34..58,B34..45,NM:T2048",
    ),
];

pub fn race(track: &Track) -> Result<()> {
    let cores = std::thread::available_parallelism()?.get();
    let doublings = (0..).map(|power| 1 << power);
    let counts: Vec<usize> = doublings
        .take_while(|&count| count < cores)
        .chain([cores])
        .collect();
    let titles: Vec<String> = counts[1..]
        .iter()
        .map(|count| format!("× on {count}"))
        .collect();
    let mut columns = vec!["Work", "One thread"];
    columns.extend(titles.iter().map(String::as_str));
    print_header(&columns);

    for (name, source, generations, flags) in RUNS {
        row(name, &counts, || {
            life_run(Path::new(source), generations, flags)
        })?;
    }
    let gotts_dots = workloads::deep(track)?.into_iter().skip(2).take(1);
    for workload in workloads::giants()?.into_iter().chain(gotts_dots) {
        row(workload.name, &counts, || {
            life_run(&workload.file, workload.generations, "--engine hash")
        })?;
    }
    row("a search of 20,000 soups", &counts, || {
        life("search --soups 20000 --json")
    })
}

fn row(name: &str, counts: &[usize], command: impl Fn() -> Command) -> Result<()> {
    let on_threads = |count: &usize| {
        let mut command = command();
        command.args(["--threads", &count.to_string()]);
        command
    };
    let laps = quickest_of(&mut counts.iter().map(on_threads).collect::<Vec<_>>())?;
    let one = &laps[0];
    print!("| {name} | {one} |");
    for lap in &laps[1..] {
        ensure!(
            lap.output == one.output,
            "threads changed the result of {name}"
        );
        print!(" {:.2} |", one.seconds / lap.seconds);
    }
    println!();
    Ok(())
}

//! `--engine auto`, against the best engine for each workload.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::measure::{Track, life_run, print_header, quickest};
use crate::workloads::{self, Workload};

pub fn race(track: &Track) -> Result<()> {
    let torus = Workload {
        name: "4096² torus",
        file: track.soup(4096, "B3/S23:T4096,4096")?,
        generations: 3000,
    };
    let scattered = Workload {
        name: "10,000 scattered blinkers",
        file: scattered_blinkers(track)?,
        generations: 1,
    };
    // Under this rule a block grows into gameoflifeboy's "unusual ruler".
    let ruler = Workload {
        name: "a block under 34568/2/10",
        file: track.path("ruler.rle"),
        generations: 2048,
    };
    std::fs::write(&ruler.file, "x = 2, y = 2, rule = 34568/2/10\n2A$2A!")?;
    let groups = [
        ("hash", workloads::deep(track)?),
        ("hash", vec![workloads::breeder(track)?, scattered, ruler]),
        ("sparse", workloads::chaos(track)?),
        ("dense", vec![torus]),
    ];
    print_header(&["Pattern", "auto", "Best engine", "Its time", "auto ÷ best"]);
    for (engine, workloads) in groups {
        for Workload {
            name,
            file,
            generations,
        } in workloads
        {
            let run = |engine| life_run(&file, generations, &format!("--engine {engine}"));
            let [auto, best] = quickest([run("auto"), run(engine)])?;
            ensure!(
                auto.output == best.output,
                "the engine changed the result of {name}"
            );
            println!(
                "| {name} | {auto} | {engine} | {best} | {:.2} |",
                auto.seconds / best.seconds
            );
        }
    }
    Ok(())
}

fn scattered_blinkers(track: &Track) -> Result<PathBuf> {
    let blinker = |index: u64| {
        let x = index % 100 * 1000 + index * index % 887;
        let y = index / 100 * 1000 + index * index % 883;
        format!("{x} {y}\n{} {y}\n{} {y}\n", x + 1, x + 2)
    };
    let path = track.path("scattered.lif");
    let cells: String = (0..10_000).map(blinker).collect();
    std::fs::write(&path, format!("#Life 1.06\n{cells}"))?;
    Ok(path)
}

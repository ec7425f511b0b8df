//! Races `life` against its peers, and prints the results as Markdown tables.
//!
//! `cargo bench` runs every section, and `cargo bench -- chaos grids` only those. `docs/speed.md`
//! has the method.

mod analysis;
mod auto;
mod ceiling;
mod curves;
mod find;
mod giants;
#[cfg(feature = "gpu")]
mod gpu;
mod grids;
mod limits;
mod measure;
mod peers;
mod pictures;
mod plane;
mod reading;
mod rules;
mod small_grids;
mod soups;
mod startup;
mod states;
mod streams;
mod threads;
mod workloads;

use anyhow::{Result, ensure};

use measure::Track;

type Section = fn(&Track) -> Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("startup", startup::race),
    ("reading", reading::race),
    ("deep", plane::deep),
    ("chaos", plane::chaos),
    ("rules", rules::race),
    ("grids", grids::race),
    ("small", small_grids::race),
    ("curves", curves::race),
    ("auto", auto::race),
    ("giants", giants::race),
    ("streams", streams::race),
    ("threads", threads::race),
    ("states", states::race),
    ("pictures", pictures::race),
    ("analysis", analysis::race),
    ("soups", soups::race),
    ("find", find::race),
    ("limits", limits::race),
    #[cfg(feature = "gpu")]
    ("gpu", gpu::race),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let names: Vec<&str> = SECTIONS.iter().map(|&(name, _)| name).collect();
    ensure!(
        wanted.iter().all(|name| names.contains(&name.as_str())),
        "the sections are {}",
        names.join(", ")
    );

    let track = Track::new()?;
    println!(
        "{}, {} cores",
        life_core::InstructionSet::default(),
        std::thread::available_parallelism()?
    );
    for (name, race) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            race(&track)?;
        }
    }
    Ok(())
}

//! `life identify`.

use anyhow::Result;

use crate::measure::{Track, life, print_header, quickest};

pub fn race(_: &Track) -> Result<()> {
    print_header(&["Pattern to identify", "life"]);
    for name in [
        "pulsar",
        "queen-bee-shuttle",
        "copperhead",
        "lidka",
        "puffer-train",
        "breeder",
    ] {
        let [lap] = quickest([life(&format!("identify {name}"))])?;
        println!("| {name} | {lap} |");
    }
    Ok(())
}

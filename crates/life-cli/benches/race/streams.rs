//! Streams of gliders, against lifelib's StreamLife.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::measure::{self, Track, life, life_run, print_header, quickest};
use crate::peers::Lifelib;

pub fn race(track: &Track) -> Result<()> {
    let giants = env::var_os("GIANTS").context("set GIANTS, as docs/speed.md says")?;
    let packed = PathBuf::from(giants).join("0hd-demonoid-p438852.mc.gz");
    let file = track.path("demonoid.mc");
    measure::once(life("convert").arg(packed).arg(&file))?;
    let lifelib = Lifelib::build(track)?;
    print_header(&[
        "Generations",
        "life, on one thread",
        "on all cores",
        "lifelib's StreamLife",
        "× that, on one thread",
    ]);
    for exponent in [17, 20] {
        let generations = 1 << exponent;
        let [one, all, theirs] = quickest([
            life_run(&file, generations, "--threads 1"),
            life_run(&file, generations, ""),
            lifelib.run("streams", &file, generations),
        ])?;
        Lifelib::check_population(&theirs, &[&one, &all])?;
        let ratio = theirs.seconds / one.seconds;
        println!("| 2^{exponent} | {one} | {all} | {theirs} | {ratio:.1} |");
    }
    Ok(())
}

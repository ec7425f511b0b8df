//! Drawing a pattern far larger than its picture, and a long animation.

use anyhow::Result;

use crate::measure::{Track, life, life_run, once, print_header, quickest};
use crate::peers;

pub fn race(track: &Track) -> Result<()> {
    let file = track.path("huge.mc");
    let saved = once(
        life_run(
            peers::golly_pattern("HashLife/metacatacryst.mc")?,
            1 << 34,
            "",
        )
        .arg("-o")
        .arg(&file),
    )?;
    let render = |name| {
        let mut command = life("render");
        command.arg(&file).arg("-o").arg(track.path(name));
        command
    };
    let [png, svg] = quickest([render("huge.png"), render("huge.svg")])?;
    print_header(&["Pattern", "Cells", "PNG", "SVG"]);
    println!(
        "| metacatacryst at 2^34, from macrocell | {} | {png} | {svg} |",
        saved.population()?
    );

    println!();
    print_header(&["300 frames at 1920 pixels", "GIF"]);
    for source in ["gosper-glider-gun", "soup:256x256 --torus 256x256"] {
        let mut command = life(&format!("render {source} --frames 300 --size 1920 -o"));
        command.arg(track.path("frames.gif"));
        let [gif] = quickest([command])?;
        println!("| `{source}` | {gif} |");
    }
    Ok(())
}

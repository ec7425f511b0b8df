//! Rows of `.` and `O`, and nothing else.

use std::convert::Infallible;

use anyhow::{Result, ensure};
use life_core::{Pattern, Rect};

const MAX_CELLS: u128 = 100_000_000;

pub fn draw(pattern: &Pattern, view: Rect) -> Result<Vec<u8>> {
    let (width, height) = (view.width(), view.height());
    ensure!(
        width.saturating_mul(height) <= MAX_CELLS,
        "a drawing of {width}x{height} cells is past the limit of 10^8 characters; choose a part with --view {},{},80,40",
        view.x(),
        view.y(),
    );
    let row = [vec![b'.'; width as usize], vec![b'\n']].concat();
    let mut text = row.repeat(height as usize);
    let Ok(()) = pattern.cropped(view).try_for_each_run(|run| {
        let start = (run.y - view.y()) as usize * row.len() + (run.x - view.x()) as usize;
        text[start..][..run.length as usize].fill(b'O');
        Ok::<(), Infallible>(())
    });
    Ok(text)
}

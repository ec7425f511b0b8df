//! A pattern as SVG. One unit is one cell, or one square of cells in a shaded picture.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};

use anyhow::Result;
use life_core::Pattern;
use svg::Node;
use svg::node::element::{Path, Rectangle, Title};

use super::picture::Layout;

pub fn write(pattern: &Pattern, title: Option<&str>, layout: &Layout, output: impl Write) -> Result<()> {
    let [columns, rows] = layout.squares;
    let mut picture = svg::Document::new()
        .set("width", columns * layout.scale)
        .set("height", rows * layout.scale)
        .set("viewBox", (0, 0, columns, rows))
        .set("shape-rendering", "crispEdges");
    if let Some(title) = title {
        // Of the characters that a name can have, XML forbids these two even when they are escaped.
        picture.append(Title::new(title.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")));
    }
    picture.append(
        Rectangle::new().set("width", columns).set("height", rows).set("fill", css(layout.palette[0])),
    );
    for (shade, outline) in outlines(&layout.shades(pattern), columns) {
        picture.append(Path::new().set("fill", css(layout.palette[usize::from(shade)])).set("d", outline));
    }
    if layout.has_lines {
        let across = (0..=rows).map(|row| format!("M0 {row}H{columns}"));
        let lines: String = across.chain((0..=columns).map(|column| format!("M{column} 0V{rows}"))).collect();
        let (colour, width) = (css(layout.line_colour()), 1.0 / layout.scale as f32);
        picture.append(Path::new().set("stroke", colour).set("stroke-width", width).set("d", lines));
    }
    let mut output = BufWriter::new(output);
    writeln!(output, "{picture}")?;
    Ok(output.flush()?)
}

/// For each shade but the background, a path with a rectangle for each of its runs.
fn outlines(shades: &[u8], columns: usize) -> BTreeMap<u8, String> {
    let mut outlines = BTreeMap::<u8, String>::new();
    for (y, row) in shades.chunks(columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(u8::eq) {
            if run[0] != 0 {
                *outlines.entry(run[0]).or_default() += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    outlines
}

fn css(colour: [u8; 4]) -> String {
    csscolorparser::Color::from(colour).to_css_hex().to_string()
}

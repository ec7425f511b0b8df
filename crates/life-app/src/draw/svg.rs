//! A pattern as SVG. One unit is one cell, or one square of cells in a shaded picture.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{BufWriter, Write};

use life_core::Universe;
use svg::node::element::{Path, Rectangle, Text, Title};

use super::caption;
use super::hexagons::Hexagons;
use super::picture::Layout;
use crate::Result;

/// A path is written out when it is this long. libxml2, which many viewers use, refuses an
/// attribute of 10 MB.
const LONGEST_PATH: usize = 1 << 16;
/// In heights of the font, for a usual one.
const LETTER_WIDTH: f32 = 0.6;
const LONGEST_TITLE: usize = 1000;

pub fn write(
    universe: &Universe,
    name: Option<&str>,
    layout: &Layout,
    output: &mut dyn Write,
) -> Result<()> {
    let mut output = BufWriter::new(output);
    let ([columns, rows], [width, height]) = match layout.hexagons() {
        Some(hexagons) => (hexagons.size(), hexagons.size()),
        None => (
            layout.squares,
            layout.squares.map(|squares| squares * layout.scale),
        ),
    };
    let units_in_a_pixel = columns as f64 / width as f64;
    let caption_top = rows as f64;
    let rows = caption_top + layout.caption_rows as f64 * units_in_a_pixel;
    let height = height + layout.caption_rows;
    writeln!(
        output,
        r#"<svg height="{height}" shape-rendering="crispEdges" viewBox="0 0 {columns} {rows}" width="{width}" xmlns="http://www.w3.org/2000/svg">"#
    )?;
    if let Some(name) = name {
        writeln!(output, "{}", Title::new(title_from(name, LONGEST_TITLE)))?;
    }
    let background = Rectangle::new()
        .set("width", columns)
        .set("height", rows)
        .set("fill", css(layout.palette[0]));
    writeln!(output, "{background}")?;
    let shades = layout.shades(universe);
    if let Some(hexagons) = layout.hexagons() {
        write_hexagons(&shades, hexagons, layout, &mut output)?;
    } else {
        write_cells(&shades, layout, &mut output)?;
        if layout.has_lines {
            write_lines(layout, &mut output)?;
        }
    }
    if layout.caption_rows > 0 {
        let text = caption::text_for(universe.generation());
        let size = caption::font_size(
            LETTER_WIDTH * text.len() as f32,
            [width, layout.caption_rows],
        );
        // The text is measured in pixels, since some viewers round the size of a font.
        let baseline = caption_top / units_in_a_pixel + 0.7 * layout.caption_rows as f64;
        let label = Text::new(text)
            .set("transform", format!("scale({units_in_a_pixel})"))
            .set("x", width / 2)
            .set("y", baseline.round())
            .set("font-family", "sans-serif")
            .set("font-size", size.floor())
            .set("text-anchor", "middle")
            .set("fill", css(layout.ink));
        writeln!(output, "{label}")?;
    }
    writeln!(output, "</svg>")?;
    Ok(output.flush()?)
}

/// The start of `name`, without the two characters that XML forbids even when they are escaped. It
/// has no others.
pub(super) fn title_from(name: &str, most_characters: usize) -> String {
    name.chars()
        .take(most_characters)
        .collect::<String>()
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// For each shade but the background, paths with a rectangle for each of its runs.
fn write_cells(shades: &[u8], layout: &Layout, output: &mut impl Write) -> Result<()> {
    let path = |shade: u8, outline| {
        Path::new()
            .set("fill", css(layout.palette[usize::from(shade)]))
            .set("d", outline)
    };
    let mut outlines = BTreeMap::<u8, String>::new();
    for (y, row) in shades.chunks(layout.squares[0]).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(u8::eq) {
            let (shade, length) = (run[0], run.len());
            if shade != 0 {
                let outline = outlines.entry(shade).or_default();
                write!(outline, "M{x} {y}h{length}v1h-{length}z").expect("a string takes any text");
                if outline.len() >= LONGEST_PATH {
                    writeln!(output, "{}", path(shade, std::mem::take(outline)))?;
                }
            }
            x += length;
        }
    }
    for (shade, outline) in outlines
        .into_iter()
        .filter(|(_, outline)| !outline.is_empty())
    {
        writeln!(output, "{}", path(shade, outline))?;
    }
    Ok(())
}

/// One unit is a pixel here. Dead cells are drawn only for their lines.
fn write_hexagons(
    shades: &[u8],
    hexagons: Hexagons,
    layout: &Layout,
    output: &mut impl Write,
) -> Result<()> {
    let stroke = if layout.has_lines {
        css(layout.line_colour())
    } else {
        "none".into()
    };
    writeln!(output, r#"<g shape-rendering="auto" stroke="{stroke}">"#)?;
    for (index, &shade) in shades
        .iter()
        .enumerate()
        .filter(|&(_, &shade)| shade != 0 || layout.has_lines)
    {
        let corners = hexagons.corners(index % hexagons.columns, index / hexagons.columns);
        let points = corners.map(|[x, y]| format!("{x:.1},{y:.1}")).join(" ");
        let fill = css(layout.palette[usize::from(shade)]);
        writeln!(output, r#"<polygon fill="{fill}" points="{points}"/>"#)?;
    }
    Ok(writeln!(output, "</g>")?)
}

fn write_lines(layout: &Layout, output: &mut impl Write) -> Result<()> {
    let [columns, rows] = layout.squares;
    // A line on the very edge would be clipped away.
    let inset = 0.5 / layout.scale as f64;
    let place = |line: usize, last: usize| (line as f64).clamp(inset, last as f64 - inset);
    let across = (0..=rows).map(|row| format!("M0 {}H{columns}", place(row, rows)));
    let down = (0..=columns).map(|column| format!("M{} 0V{rows}", place(column, columns)));
    let mut lines = across.chain(down).peekable();
    let style = Path::new()
        .set("stroke", css(layout.line_colour()))
        .set("stroke-width", 1.0 / layout.scale as f32);
    while lines.peek().is_some() {
        let mut outline = String::new();
        while outline.len() < LONGEST_PATH
            && let Some(line) = lines.next()
        {
            outline += &line;
        }
        writeln!(output, "{}", style.clone().set("d", outline))?;
    }
    Ok(())
}

fn css(colour: [u8; 4]) -> String {
    csscolorparser::Color::from(colour).to_css_hex().to_string()
}

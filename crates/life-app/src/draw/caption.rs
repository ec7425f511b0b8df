//! The line below a picture that gives its generation.

/// A caption has this share of the picture's longer side, and at least so many rows of pixels.
const SHARE: u128 = 16;
const FEWEST_ROWS: u128 = 16;
/// The share of those rows that the letters take, and of the picture's width that they may take.
const HEIGHT_OF_LETTERS: f32 = 0.7;
const WIDEST: f32 = 0.95;
/// The colours between the background and the ink, which smooth the edges of letters.
pub(super) const SHADES: u8 = 4;

pub(super) fn rows_for(longer_side: u128) -> u128 {
    (longer_side / SHARE).max(FEWEST_ROWS)
}

pub(super) fn text_for(generation: u128) -> String {
    format!("Generation {generation}")
}

/// The height in pixels of letters that fit a band of `size`. `length` is that of the text, in heights.
pub(super) fn font_size(length: f32, [width, rows]: [usize; 2]) -> f32 {
    (HEIGHT_OF_LETTERS * rows as f32).min(WIDEST * width as f32 / length)
}

/// From 0 for the background to [`SHADES`] for the ink, row by row.
#[cfg(not(target_family = "wasm"))]
pub(super) fn draw(text: &str, size @ [width, rows]: [usize; 2]) -> Vec<u8> {
    use ab_glyph::{Font, FontRef, ScaleFont, point};

    let font = FontRef::try_from_slice(dejavu::sans::regular()).expect("the font is sound");
    let glyphs = || text.chars().map(|letter| font.glyph_id(letter));
    let length: f32 = glyphs().map(|id| font.as_scaled(1.0).h_advance(id)).sum();
    let scaled = font.as_scaled(font_size(length, size));
    let mut x = (width as f32 - length * scaled.scale().x) / 2.0;
    let baseline = (rows as f32 + scaled.ascent() + scaled.descent()) / 2.0;

    let mut pixels = vec![0; width * rows];
    for id in glyphs() {
        let glyph = id.with_scale_and_position(scaled.scale(), point(x, baseline.round()));
        x += scaled.h_advance(id);
        let Some(outline) = font.outline_glyph(glyph) else {
            continue;
        };
        let corner = outline.px_bounds().min;
        outline.draw(|dx, dy, coverage| {
            let (column, row) = (
                corner.x as usize + dx as usize,
                corner.y as usize + dy as usize,
            );
            if column < width && row < rows {
                let shade = (coverage.min(1.0) * f32::from(SHADES)).round() as u8;
                pixels[row * width + column] = shade.max(pixels[row * width + column]);
            }
        });
    }
    pixels
}

/// The page asks for no captions, and so need not carry the font.
#[cfg(target_family = "wasm")]
pub(super) fn draw(_: &str, [width, rows]: [usize; 2]) -> Vec<u8> {
    vec![0; width * rows]
}

//! A PNG or a binary PBM image, with one pixel for each cell. Dark pixels are alive.
//!
//! A [`Reader`](crate::Reader) opens these. What is here is for a program that draws them.

use std::io::{Cursor, Read};

use image::ImageDecoder;
use image::codecs::pnm::PnmDecoder;
use life_core::{Pattern, Rect};
use num_integer::gcd;

use crate::limits::MAX_INPUT;
use crate::{Document, ReadError};

/// Enough for the header of a PBM file, with its comments.
pub(crate) const SNIFFED_BYTES: u64 = 4096;
const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// The name of an empty chunk that goes before the pixels of a PNG which would be read as other
/// cells than it shows. Such a picture is refused. The capital E tells an editor to drop the chunk
/// when it changes the pixels.
pub const NOT_A_BOARD: [u8; 4] = *b"liFE";
const MOST_PIXELS: u64 = 100_000_000;
/// A pixel is a live cell if the [`brightness_of`] it is less than this.
pub const DARKEST_DEAD: u8 = 128;

const HOW_IT_WAS_READ: &str =
    "each pixel was read as one cell, which is alive if the pixel is dark";
/// A smaller image is likely to be all squares of equal pixels by chance, as a block is.
const FEWEST_PIXELS_OF_AN_ENLARGEMENT: usize = 36;

struct Bitmap {
    size: [u32; 2],
    /// For each pixel, as it looks on white paper.
    brightness: Vec<u8>,
}

/// With no size after it, `P4` is only a title.
pub(crate) fn is_bitmap(start: &[u8]) -> bool {
    start.starts_with(PNG_SIGNATURE) || start.starts_with(b"P4") && PnmDecoder::new(start).is_ok()
}

pub(crate) fn read(
    input: impl Read,
    memory: u64,
    document: &mut Document,
) -> Result<(), ReadError> {
    let mut file = Vec::new();
    let most_bytes = MAX_INPUT.min(memory / 2);
    input.take(most_bytes + 1).read_to_end(&mut file)?;
    check_memory(file.len() as u64, memory)?;
    if file.len() as u64 > MAX_INPUT {
        return Err(ReadError::TooLong);
    }
    let Bitmap { size, brightness } = match file.starts_with(PNG_SIGNATURE) {
        true => read_png(&file, memory)?,
        false if is_bitmap(&file) => read_pbm(&file, memory)?,
        false => return Err(ReadError::NotText("neither a PNG nor a binary PBM image")),
    };

    let has_shades = brightness
        .iter()
        .any(|&pixel| pixel != 0 && pixel != u8::MAX);
    let mut cells = brightness;
    for cell in &mut cells {
        *cell = (*cell < DARKEST_DEAD).into();
    }
    if let Some(doubt) = doubt_about(&cells, size[0] as usize) {
        document.add_note(format!("{HOW_IT_WAS_READ}; {doubt}"));
    } else if has_shades {
        document.add_note(HOW_IT_WAS_READ);
    }
    let [width, height] = size.map(u128::from);
    let area = Rect::new(0, 0, width, height);
    document.pattern =
        area.map_or_else(Pattern::default, |area| Pattern::from_states(&cells, area));
    document.frame = Some([width, height]);
    document.unread = Some("its pixels");
    document.mark_as_board();
    Ok(())
}

/// A sign that the image was meant to be read in another way.
fn doubt_about(cells: &[u8], width: usize) -> Option<String> {
    let alive = cells.iter().filter(|&&cell| cell == 1).count();
    if alive == 0 {
        return Some("no pixel is dark".into());
    }
    if 3 * alive > 2 * cells.len() {
        return Some("most are, so invert the image if its light pixels are the cells".into());
    }
    let side = side_of_equal_squares(cells, width);
    (side > 1 && cells.len() >= FEWEST_PIXELS_OF_AN_ENLARGEMENT)
        .then(|| format!("scale the image down if its cells have {side}×{side} pixels"))
}

/// The side of the largest squares that tile the image, and each have only one state.
fn side_of_equal_squares(cells: &[u8], width: usize) -> usize {
    // It divides the sides, and each place where a row or a column changes.
    let mut side = gcd(width, cells.len() / width);
    let mut above = &cells[..width];
    for (y, row) in cells.chunks_exact(width).enumerate() {
        if side > 1 && row != above {
            side = gcd(side, y);
        }
        if side > 1 && (y == 0 || row != above) {
            let changes = (1..width).filter(|&x| row[x] != row[x - 1]);
            side = changes.fold(side, gcd);
        }
        above = row;
    }
    side
}

fn read_png(file: &[u8], memory: u64) -> Result<Bitmap, ReadError> {
    let start = &file[..file.len().min(SNIFFED_BYTES as usize)];
    let empty_chunk = [0_u32.to_be_bytes(), NOT_A_BOARD].concat();
    if start
        .windows(empty_chunk.len())
        .any(|bytes| bytes == empty_chunk)
    {
        return Err(ReadError::NotText(
            "a picture of a pattern, and its pixels are not its cells; to open a pattern again, \
             save it as RLE",
        ));
    }
    let damaged = |_| ReadError::NotText("a PNG image that is damaged or cut off");
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let size = [reader.info().width, reader.info().height];
    let channels = reader.output_color_type().0.samples();
    let mut samples = room_for(size, channels, memory)?;
    reader.next_frame(&mut samples).map_err(damaged)?;
    let brightness = samples.chunks_exact(channels).map(brightness_of).collect();
    Ok(Bitmap { size, brightness })
}

fn read_pbm(file: &[u8], memory: u64) -> Result<Bitmap, ReadError> {
    let damaged = |_| ReadError::NotText("a PBM image that is damaged or cut off");
    let decoder = PnmDecoder::new(file).map_err(damaged)?;
    let size = decoder.dimensions().into();
    let mut brightness = room_for(size, 1, memory)?;
    decoder.read_image(&mut brightness).map_err(damaged)?;
    Ok(Bitmap { size, brightness })
}

/// How a pixel looks on white paper, from 0 for black to 255 for white. It has one byte for grey or
/// three for a colour, and may have one more for its opacity.
pub fn brightness_of(pixel: &[u8]) -> u8 {
    let (colour, opacity) = match pixel.split_last() {
        Some((&opacity, colour)) if pixel.len().is_multiple_of(2) => (colour, opacity),
        _ => (pixel, u8::MAX),
    };
    let channel = |index: usize| u32::from(colour[index % colour.len()]);
    let luma = (299 * channel(0) + 587 * channel(1) + 114 * channel(2)) / 1000;
    (255 - (255 - luma) * u32::from(opacity) / 255) as u8
}

fn room_for([width, height]: [u32; 2], channels: usize, memory: u64) -> Result<Vec<u8>, ReadError> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MOST_PIXELS {
        return Err(ReadError::NotText(
            "an image that is past the limit of 10^8 pixels",
        ));
    }
    check_memory(pixels * (channels as u64 + 1), memory)?;
    Ok(vec![0; pixels as usize * channels])
}

/// The file may take half of the memory, and its pixels the rest.
fn check_memory(bytes: u64, limit: u64) -> Result<(), ReadError> {
    if bytes > limit / 2 {
        let what = "this image";
        return Err(ReadError::Memory(life_core::Error::MemoryLimit {
            what,
            limit,
        }));
    }
    Ok(())
}

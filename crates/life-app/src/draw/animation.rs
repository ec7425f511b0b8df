//! A looping GIF.

use std::io::{BufWriter, Write};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use life_core::Universe;

use super::lzw::Compressor;
use super::picture::Layout;
use crate::{Error, Result};

/// Browsers show a frame with a shorter delay for a tenth of a second.
const FEWEST_HUNDREDTHS: u128 = 2;

/// A GIF's pixels are solid or clear. Those with less opacity than this, out of 255, become clear.
const FAINTEST_SOLID: u8 = 64;

const MOST_FRAMES: u128 = 100_000;

pub fn check_length(frames: u128) -> Result<()> {
    if frames > MOST_FRAMES {
        return Err(Error::GifTooLong(MOST_FRAMES));
    }
    Ok(())
}

pub struct Animation<'a> {
    encoder: Encoder<BufWriter<&'a mut dyn Write>>,
    layout: &'a Layout,
    /// All of a frame but its pixels.
    blank: Frame<'static>,
    /// What each index of the palette is written as. All that are clear share one.
    indices: Vec<u8>,
    compressor: Compressor,
}

impl<'a> Animation<'a> {
    pub fn new(layout: &'a Layout, delay: Duration, output: &'a mut dyn Write) -> Result<Self> {
        let [Ok(width), Ok(height)] = layout.size().map(u16::try_from) else {
            return Err(Error::GifTooLarge);
        };
        let mut encoder = Encoder::new(
            BufWriter::new(output),
            width,
            height,
            &solid_colours(layout),
        )?;
        encoder.set_repeat(Repeat::Infinite)?;
        let hundredths = (delay.as_millis() / 10).max(FEWEST_HUNDREDTHS);
        let delay = u16::try_from(hundredths).map_err(|_| Error::GifTooSlow)?;

        let is_clear = |index: &u8| layout.palette[usize::from(*index)][3] < FAINTEST_SOLID;
        let all_indices = 0..=(layout.palette.len() - 1) as u8;
        let transparent = all_indices.clone().find(is_clear);
        let indices = all_indices
            .map(|index| transparent.filter(|_| is_clear(&index)).unwrap_or(index))
            .collect();
        let blank = Frame {
            width,
            height,
            delay,
            transparent,
            dispose: DisposalMethod::Background,
            ..Frame::default()
        };
        Ok(Self {
            encoder,
            layout,
            blank,
            indices,
            compressor: Compressor::new(layout.palette.len()),
        })
    }

    pub fn add(&mut self, universe: &Universe) -> Result<()> {
        let mut pixels = self.layout.pixels(universe);
        if self.blank.transparent.is_some() {
            pixels
                .iter_mut()
                .for_each(|index| *index = self.indices[usize::from(*index)]);
        }
        Ok(self.encoder.write_lzw_pre_encoded_frame(&Frame {
            buffer: self.compressor.compress(&pixels).into(),
            ..self.blank.clone()
        })?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

/// Red, green and blue for each index. What is partly clear is shown as over the page that the
/// cells' colour suits: a white one if that is dark, and a black one if it is light.
fn solid_colours(layout: &Layout) -> Vec<u8> {
    let [red, green, blue, _] = layout.ink.map(f32::from);
    let page = if 0.299 * red + 0.587 * green + 0.114 * blue < 128.0 {
        255.0
    } else {
        0.0
    };
    let over_page = |&[red, green, blue, opacity]: &[u8; 4]| {
        let share = f32::from(opacity) / 255.0;
        [red, green, blue]
            .map(|channel| (share * f32::from(channel) + (1.0 - share) * page).round() as u8)
    };
    layout.palette.iter().flat_map(over_page).collect()
}

//! A looping GIF.

use std::io::{BufWriter, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use life_core::Pattern;

use super::picture::Layout;

/// Browsers show a frame with a shorter delay for a tenth of a second.
const FEWEST_HUNDREDTHS: u128 = 2;

pub struct Animation<'a, W: Write> {
    encoder: Encoder<BufWriter<W>>,
    layout: &'a Layout,
    /// All of a frame but its pixels.
    blank: Frame<'static>,
}

impl<'a, W: Write> Animation<'a, W> {
    pub fn new(layout: &'a Layout, delay: Duration, output: W) -> Result<Self> {
        let [width, height] = layout.size().map(u16::try_from);
        let (width, height) =
            width.ok().zip(height.ok()).context("a side of a GIF can have at most 65535 pixels")?;
        let mut encoder = Encoder::new(BufWriter::new(output), width, height, &layout.colours())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let delay = u16::try_from((delay.as_millis() / 10).max(FEWEST_HUNDREDTHS)).ok();
        let delay = delay.context("a GIF can show a frame for at most 655 seconds")?;
        let transparent = (layout.palette[0][3] == 0).then_some(0);
        let blank = Frame {
            width,
            height,
            delay,
            transparent,
            dispose: DisposalMethod::Background,
            ..Frame::default()
        };
        Ok(Self { encoder, layout, blank })
    }

    pub fn add(&mut self, pattern: &Pattern) -> Result<()> {
        Ok(self
            .encoder
            .write_frame(&Frame { buffer: self.layout.pixels(pattern).into(), ..self.blank.clone() })?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

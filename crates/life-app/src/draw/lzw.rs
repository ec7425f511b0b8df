//! The compression of a GIF's frames.
//!
//! The `gif` crate has its own, which allows for 256 colours and looks through a list for each pixel.
//! A picture of cells has three or four, so one look at a table that stays in the cache does instead.
//! That is three or four times as fast, and compressing is nearly all the time that an animation takes.

use std::slice;

const MOST_CODES: usize = 1 << 12;

pub(super) struct Compressor {
    bits_of_an_index: u32,
    /// For each palette index and code, the code of the string that is longer by that index, or 0.
    longer: Vec<[u16; MOST_CODES]>,
    /// The entries of that table that are not 0.
    entries: Vec<(u8, usize)>,
}

/// Codes of any width, packed from the lowest bit.
struct Packer {
    bytes: Vec<u8>,
    waiting: u64,
    bits_waiting: u32,
}

impl Compressor {
    pub fn new(colours: usize) -> Self {
        let bits_of_an_index = colours.next_power_of_two().ilog2().max(2);
        Self {
            bits_of_an_index,
            longer: vec![[0; MOST_CODES]; colours],
            entries: Vec::with_capacity(MOST_CODES),
        }
    }

    /// The bits of an index, and then the codes. There must be a pixel.
    pub fn compress(&mut self, pixels: &[u8]) -> Vec<u8> {
        let bits = self.bits_of_an_index;
        let (clear, end) = (1 << bits, (1 << bits) + 1);
        // A code is as wide as the highest that has been defined.
        let width = |entries: usize| (end + entries).ilog2() + 1;
        let mut packer = Packer {
            bytes: vec![bits as u8],
            waiting: 0,
            bits_waiting: 0,
        };
        packer.add(clear, width(0));
        let mut code = usize::from(pixels[0]);
        let mut rest = pixels[1..].iter();
        while let Some(pixel) = self.lengthen(&mut code, &mut rest) {
            packer.add(code, width(self.entries.len()));
            self.entries.push((pixel, code));
            self.longer[usize::from(pixel)][code] = (end + self.entries.len()) as u16;
            code = pixel.into();
            if end + self.entries.len() == MOST_CODES - 1 {
                packer.add(clear, width(self.entries.len()));
                self.forget();
            }
        }
        packer.add(code, width(self.entries.len()));
        // A reader defines one more code before it looks for the end.
        packer.add(end, width(self.entries.len() + 1));
        self.forget();
        packer.finish()
    }

    /// Takes pixels for as long as the string has a code. Returns the first that gives it none.
    #[inline]
    fn lengthen(&self, code: &mut usize, pixels: &mut slice::Iter<u8>) -> Option<u8> {
        let longer = &self.longer[..];
        for &pixel in pixels {
            match longer[usize::from(pixel)][*code] {
                0 => return Some(pixel),
                known => *code = known.into(),
            }
        }
        None
    }

    fn forget(&mut self) {
        for (pixel, code) in self.entries.drain(..) {
            self.longer[usize::from(pixel)][code] = 0;
        }
    }
}

impl Packer {
    #[inline]
    fn add(&mut self, code: usize, width: u32) {
        self.waiting |= (code as u64) << self.bits_waiting;
        self.bits_waiting += width;
        if self.bits_waiting >= u32::BITS {
            self.bytes.extend((self.waiting as u32).to_le_bytes());
            self.waiting >>= u32::BITS;
            self.bits_waiting -= u32::BITS;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        let length = self.bits_waiting.div_ceil(8) as usize;
        self.bytes.extend(&self.waiting.to_le_bytes()[..length]);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_decoder_gets_the_pixels_back() {
        let lengths = (1..200).chain((200..60_000).step_by(997));
        for (colours, length) in [3, 5, 64, 256]
            .into_iter()
            .flat_map(|colours| lengths.clone().map(move |length| (colours, length)))
        {
            let noise =
                |at: u64| ((at / 3).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % colours;
            let pixels = Vec::from_iter((0..length).map(|at| noise(at) as u8));
            let mut compressor = Compressor::new(colours as usize);
            compressor.compress(&pixels[..pixels.len().div_ceil(2)]);
            let data = compressor.compress(&pixels);

            let mut decoder = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, data[0]);
            assert_eq!(
                decoder.decode(&data[1..]).unwrap(),
                pixels,
                "{colours} {length}"
            );
        }
    }
}

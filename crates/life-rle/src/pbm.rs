//! A plain PBM image. Its header gives the width, and its rows may be wrapped anywhere.

use image::ImageDecoder;
use image::codecs::pnm::PnmDecoder;
use life_core::{Pattern, Rect};

use crate::error::Fault;
use crate::{Document, text};

/// With no size after it, `P1` is only a title.
pub fn is_bitmap(whole: &str) -> bool {
    let start = text::trim_start(whole);
    start.split_whitespace().next() == Some("P1") && PnmDecoder::new(start.as_bytes()).is_ok()
}

pub fn read<'a>(whole: &'a str, document: &mut Document) -> Result<(), Fault<'a>> {
    let whole = text::trim_start(whole);
    let mut unread = whole.as_bytes();
    let decoder = PnmDecoder::new(&mut unread).map_err(|error| Fault::new(whole, error))?;
    let (width, height) = decoder.dimensions();
    let too_few = || {
        let cause =
            format!("there are too few cells for {width}x{height}; the file may be cut off");
        Fault::new(whole, cause)
    };
    if decoder.total_bytes() > whole.len() as u64 {
        return Err(too_few());
    }
    let mut pixels = vec![0; decoder.total_bytes() as usize];
    let is_whole = decoder.read_image(&mut pixels).is_ok();
    let end = whole.len() - unread.len();
    match (is_whole, unread) {
        (false, []) => return Err(too_few()),
        (false, _) => return Err(Fault::unexpected(&whole[end - 1..], "`0` or `1`")),
        (true, _) if !text::trim(&whole[end..]).is_empty() => {
            let cause = format!("this is past the {width}x{height} cells that the header gives");
            return Err(Fault::new(text::trim(&whole[end..]), cause));
        }
        (true, _) => {}
    }

    for (_, comment) in text::lines(whole).filter_map(|line| line.split_once('#')) {
        document.add_labelled_comment(comment);
    }
    // A 1 is black, which the decoder gives as 0.
    pixels
        .iter_mut()
        .for_each(|cell| *cell = (*cell == 0).into());
    let area = Rect::new(0, 0, width.into(), height.into());
    document.pattern =
        area.map_or_else(Pattern::default, |area| Pattern::from_states(&pixels, area));
    document.frame = Some([width.into(), height.into()]);
    document.mark_as_board();
    Ok(())
}

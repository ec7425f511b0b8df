//! The current generation as a file for the page to save.

use life_rle::Format;

use super::action::Download;
use super::reply::{Head, Reply};
use crate::draw::picture::{self, Layout, Style};
use crate::game::Game;
use crate::{Error, Result, capped, draw};

const MOST_BYTES: usize = 256_000_000;

/// The file, and then anything that the user should know about it.
pub(super) fn of(game: &Game, download: Download) -> Result<Vec<Reply>> {
    let (extension, format) = match download {
        Download::Rle => ("rle", Some(Format::Rle)),
        Download::Mc => ("mc", Some(Format::Macrocell)),
        Download::Png => ("png", None),
    };
    let (content, warnings) = match format {
        Some(format) => (as_text(game, format)?, game.document().warnings(format)),
        None => (as_picture(game)?, Vec::new()),
    };
    let name = format!("generation-{}.{extension}", game.universe().generation());
    let mut replies = vec![Reply::new(Head::File { name }, content)];
    if !warnings.is_empty() {
        replies.push(Reply::note(&super::wording::of_notes(warnings)));
    }
    Ok(replies)
}

fn as_text(game: &Game, format: Format) -> Result<Vec<u8>> {
    let text = capped::text(&game.document(), format, MOST_BYTES)?;
    Ok(text.ok_or(Error::DownloadTooLarge)?.into())
}

fn as_picture(game: &Game) -> Result<Vec<u8>> {
    let universe = game.universe();
    let around_the_cells = draw::with_margin(universe.pattern().bounds());
    let layout = Layout::new(
        universe.topology().area().unwrap_or(around_the_cells),
        universe.rule(),
        &Style::default(),
    )?;
    let mut file = Vec::new();
    picture::write_png(universe, &layout, &mut file)?;
    Ok(file)
}

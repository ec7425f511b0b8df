//! The discoveries of a search, laid out as one pattern. What grows is in a row of its own, far
//! below.

use life_core::{Error, Inquiry, Options, Pattern, Universe};
use life_rle::Document;

use super::{Discoveries, Record};
use crate::sheet::{Exhibit, Sheet, with_margin};

/// The empty cells around each object, in the rule's ranges.
const MARGIN: i128 = 5;
const MARGIN_OF_GROWTH: i128 = 100;

/// Its comments say what is where. If `should_stop` says so, some objects are left out.
pub fn sheet_of(
    discoveries: &Discoveries,
    record: &Record,
    options: &Options,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Document, Error> {
    let rule = &record.rule;
    let plane = Universe::new(Pattern::default(), rule.clone(), Default::default())?;
    let mut exhibits = Vec::new();
    for discovery in discoveries
        .spaceships
        .iter()
        .chain(&discoveries.oscillators)
    {
        let Some(cells) = &discovery.cells else {
            continue;
        };
        let inquiry = Inquiry::default().details(true);
        let findings = inquiry.run(
            &plane.with_pattern(cells.clone())?,
            options,
            &mut *should_stop,
        )?;
        let Some(details) = findings.details else {
            continue;
        };
        // A spaceship's phases run ahead of its steady motion or lag behind it, but by less than this.
        let [dx, dy] = discovery.shift.map(i128::abs);
        let sway = match dx.max(dy) {
            0 => 0,
            step => step + details.bounds.width().max(details.bounds.height()) as i128 / 2,
        };
        exhibits.push(Exhibit {
            cells: cells.clone(),
            room: with_margin(details.bounds, sway + MARGIN * i128::from(rule.range()))?,
            velocities: vec![discovery.velocity()],
            label: discovery.in_words(),
        });
    }
    let mut growth = Vec::new();
    for discovery in &discoveries.growth {
        let cells = discovery.cells.clone().expect("it was found in its soup");
        growth.push(Exhibit {
            room: with_margin(cells.bounds().expect("it grows"), MARGIN_OF_GROWTH)?,
            cells,
            velocities: vec![discovery.velocity()],
            label: discovery.in_words(),
        });
    }
    let mut sheet = Sheet::of(&exhibits)?;
    sheet.add_row(&growth)?;
    let title = format!(
        "What {} soups of seed {} left",
        record.tally.soups, record.seed
    );
    sheet.into_document(&plane, &title)
}

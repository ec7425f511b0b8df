//! The discoveries of a search, laid out as one pattern.
//!
//! Objects of one velocity form a block. The blocks are in a row, in the order of their speeds to the
//! right, so that none ever catches another. What grows is in a row of its own, far below.

use life_core::{Error, Inquiry, Options, Pattern, PatternBuilder, Rect, Universe};
use life_rle::Document;

use super::{Discoveries, Discovery, Record};

/// The empty cells around each object, in the rule's ranges.
const MARGIN: i128 = 5;
const MARGIN_OF_GROWTH: i128 = 100;

/// An object, with a box that it does not leave, but for its steady motion.
struct Exhibit<'a> {
    discovery: &'a Discovery,
    cells: &'a Pattern,
    room: Rect,
}

struct Sheet {
    cells: PatternBuilder,
    legend: Vec<String>,
}

/// Its comments say what is where. If `should_stop` says so, some objects are left out.
pub fn sheet_of(
    discoveries: &Discoveries,
    record: &Record,
    options: &Options,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Document, Error> {
    let rule = &record.rule;
    let universe_of = |cells| Universe::new(cells, rule.clone(), Default::default());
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
        let findings = inquiry.run(&universe_of(cells.clone())?, options, &mut *should_stop)?;
        let Some(details) = findings.details else {
            continue;
        };
        // A spaceship's phases run ahead of its steady motion or lag behind it, but by less than this.
        let [dx, dy] = discovery.shift.map(i128::abs);
        let sway = match dx.max(dy) {
            0 => 0,
            step => step + details.bounds.width().max(details.bounds.height()) as i128 / 2,
        };
        let room = with_margin(details.bounds, sway + MARGIN * i128::from(rule.range()))?;
        exhibits.push(Exhibit {
            discovery,
            cells,
            room,
        });
    }
    let velocity = |one: &Exhibit| one.discovery.velocity();
    exhibits.sort_by(|a, b| {
        velocity(a)
            .partial_cmp(&velocity(b))
            .expect("no period is 0")
    });

    let mut sheet = Sheet {
        cells: PatternBuilder::new(),
        legend: Vec::new(),
    };
    let (mut left, mut bottom) = (0, 0);
    for block in exhibits.chunk_by(|one, next| velocity(one) == velocity(next)) {
        let [right, lowest] = sheet.add_block(block, left)?;
        (left, bottom) = (right, bottom.max(lowest));
    }
    left = 0;
    for discovery in &discoveries.growth {
        let cells = discovery.cells.as_ref().expect("it was found in its soup");
        let room = with_margin(cells.bounds().expect("it grows"), MARGIN_OF_GROWTH)?;
        let exhibit = Exhibit {
            discovery,
            cells,
            room,
        };
        sheet.add(&exhibit, [left, bottom])?;
        left += room.width() as i128;
    }

    let title = format!(
        "What {} soups of seed {} left",
        record.tally.soups, record.seed
    );
    let document = Document::from(universe_of(sheet.cells.build())?).with_comment(&title);
    let lines = sheet.legend.iter();
    Ok(lines.fold(document, |document, line| document.with_comment(line)))
}

impl Sheet {
    /// Adds rows that make about a square. Returns its right and its bottom edge.
    fn add_block(&mut self, block: &[Exhibit], left: i128) -> Result<[i128; 2], Error> {
        let areas = block.iter().map(|one| one.room.width() * one.room.height());
        let side = areas.sum::<u128>().isqrt() as i128;
        let ([mut x, mut y], [mut right, mut bottom]) = ([left, 0], [left, 0]);
        for exhibit in block {
            if x - left >= side {
                [x, y] = [left, bottom];
            }
            self.add(exhibit, [x, y])?;
            x += exhibit.room.width() as i128;
            right = right.max(x);
            bottom = bottom.max(y + exhibit.room.height() as i128);
        }
        Ok([right, bottom])
    }

    fn add(&mut self, exhibit: &Exhibit, [x, y]: [i128; 2]) -> Result<(), Error> {
        // An odd move would turn the cells of a triangular grid over.
        let [dx, dy] = [x - exhibit.room.x(), y - exhibit.room.y()].map(|cells| cells & !1);
        let cells = exhibit.cells.translated(dx, dy)?;
        cells.try_for_each_state_run(|run, state| {
            self.cells.add_run_in_state(run.x, run.y, run.length, state)
        })?;
        let corner = cells.bounds().expect("it has cells");
        self.legend.push(format!(
            "at {},{}: {}",
            corner.x(),
            corner.y(),
            exhibit.discovery.in_words()
        ));
        Ok(())
    }
}

fn with_margin(cells: Rect, margin: i128) -> Result<Rect, Error> {
    let [width, height] = [cells.width(), cells.height()].map(|side| side + 2 * margin as u128);
    Rect::new(cells.x() - margin, cells.y() - margin, width, height).ok_or(Error::CoordinateLimit)
}

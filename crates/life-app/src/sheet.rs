//! Many patterns, laid out as one in which they never meet.
//!
//! Patterns of one velocity form a block. The blocks are in a row, in the order of their speeds to
//! the right, so that none ever catches another. Patterns whose parts fly apart follow on a
//! slanting line: two things meet only if their relative velocity points from one to the other, and
//! the line has a direction that no such velocity has.

use life_core::{Error, Pattern, PatternBuilder, Rect, Universe};
use life_rle::Document;

/// In cells for each generation.
pub type Velocity = [f64; 2];

/// Directions for the line. Ships nearly all go along an axis or a diagonal.
const SLANTS: [[i128; 2]; 6] = [[2, 1], [3, 2], [4, 1], [5, 2], [7, 3], [11, 7]];

/// A pattern, with a box that it does not leave, but for the steady motion of its parts.
pub struct Exhibit {
    pub cells: Pattern,
    pub room: Rect,
    /// There is at least one.
    pub velocities: Vec<Velocity>,
    pub label: String,
}

#[derive(Default)]
pub struct Sheet {
    cells: PatternBuilder,
    legend: Vec<String>,
    /// The first column and row that nothing has been put in.
    end: [i128; 2],
}

impl Sheet {
    pub fn of(exhibits: &[Exhibit]) -> Result<Self, Error> {
        let (mut steady, scattering): (Vec<_>, Vec<_>) =
            exhibits.iter().partition(|one| one.velocities.len() == 1);
        steady.sort_by(|a, b| order(&a.velocities[0], &b.velocities[0]));
        let mut sheet = Self::default();
        for block in steady.chunk_by(|one, next| one.velocities == next.velocities) {
            sheet.add_block(block)?;
        }
        if !scattering.is_empty() {
            let velocities = exhibits.iter().flat_map(|one| &one.velocities);
            sheet.add_line(&scattering, velocities.copied().collect())?;
        }
        Ok(sheet)
    }

    /// Adds a row below all else, for patterns of which nothing is promised.
    pub fn add_row(&mut self, exhibits: &[Exhibit]) -> Result<(), Error> {
        let [mut x, y] = [0, self.end[1]];
        for exhibit in exhibits {
            self.add(exhibit, [x, y])?;
            x += exhibit.room.width() as i128;
        }
        Ok(())
    }

    /// Its comments say what is where. `setting` has the rule and the generation.
    pub fn into_document(self, setting: &Universe, title: &str) -> Result<Document, Error> {
        let document =
            Document::from(setting.with_pattern(self.cells.build())?).with_comment(title);
        let lines = self.legend.iter();
        Ok(lines.fold(document, |document, line| document.with_comment(line)))
    }

    /// Adds rows that make about a square.
    fn add_block(&mut self, block: &[&Exhibit]) -> Result<(), Error> {
        let areas = block.iter().map(|one| one.room.width() * one.room.height());
        let side = areas.sum::<u128>().isqrt() as i128;
        let left = self.end[0];
        let ([mut x, mut y], mut bottom) = ([left, 0], 0);
        for exhibit in block {
            if x - left >= side {
                [x, y] = [left, bottom];
            }
            self.add(exhibit, [x, y])?;
            x += exhibit.room.width() as i128;
            bottom = bottom.max(y + exhibit.room.height() as i128);
        }
        Ok(())
    }

    /// Each room is taken as a disc, and so are all the blocks together.
    fn add_line(&mut self, exhibits: &[&Exhibit], velocities: Vec<Velocity>) -> Result<(), Error> {
        let (slant, clearance) = best_slant(velocities);
        let radius_of = |size: [i128; 2]| length(size.map(|side| side as f64)) / 2.0;
        let (mut centre, mut radius) = (self.end.map(|side| side / 2), radius_of(self.end));
        for exhibit in exhibits {
            let size = [exhibit.room.width(), exhibit.room.height()].map(|side| side as i128);
            let steps = ((radius + radius_of(size)) / clearance).ceil() as i128;
            centre = [0, 1].map(|axis| centre[axis] + steps * slant[axis]);
            radius = radius_of(size);
            self.add(exhibit, [0, 1].map(|axis| centre[axis] - size[axis] / 2))?;
        }
        Ok(())
    }

    fn add(&mut self, exhibit: &Exhibit, [x, y]: [i128; 2]) -> Result<(), Error> {
        let Exhibit {
            cells, room, label, ..
        } = exhibit;
        // An odd move would turn the cells of a triangular grid over.
        let [dx, dy] = [x - room.x(), y - room.y()].map(|cells| cells & !1);
        let cells = cells.translated(dx, dy)?;
        cells.try_for_each_state_run(|run, state| {
            self.cells.add_run_in_state(run.x, run.y, run.length, state)
        })?;
        let [left, top] = cells.bounds().map_or([x, y], |own| [own.x(), own.y()]);
        self.legend.push(format!("at {left},{top}: {label}"));
        self.end[0] = self.end[0].max(x + room.width() as i128);
        self.end[1] = self.end[1].max(y + room.height() as i128);
        Ok(())
    }
}

pub fn order(first: &Velocity, second: &Velocity) -> std::cmp::Ordering {
    first.partial_cmp(second).expect("no period is 0")
}

fn length([x, y]: [f64; 2]) -> f64 {
    x.hypot(y)
}

/// The slant that is furthest from every relative velocity, and how far one step along it goes
/// across the nearest of those.
fn best_slant(mut velocities: Vec<Velocity>) -> ([i128; 2], f64) {
    velocities.sort_by(order);
    velocities.dedup();
    let sine_to_nearest = |slant: [i128; 2]| {
        let [x, y] = slant.map(|cells| cells as f64);
        let pairs = velocities.iter().enumerate().flat_map(|(index, one)| {
            velocities[..index]
                .iter()
                .map(move |other| [one[0] - other[0], one[1] - other[1]])
        });
        let sines =
            pairs.map(|[dx, dy]| (x * dy - y * dx).abs() / length([dx, dy]) / length([x, y]));
        sines.fold(1.0, f64::min)
    };
    let slants = SLANTS.map(|slant| (slant, sine_to_nearest(slant)));
    let best = slants.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
    let (slant, sine) = best.expect("there are slants");
    (slant, sine * length(slant.map(|cells| cells as f64)))
}

pub fn with_margin(cells: Rect, margin: i128) -> Result<Rect, Error> {
    let [width, height] = [cells.width(), cells.height()].map(|side| side + 2 * margin as u128);
    Rect::new(cells.x() - margin, cells.y() - margin, width, height).ok_or(Error::CoordinateLimit)
}

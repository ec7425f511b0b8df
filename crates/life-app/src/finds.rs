//! The results of a `life_find::Finder`, laid out as one pattern.

use life_core::{Error, Identity, Inquiry, Object, Options, Rect, Simulation, Universe};
use life_rle::Document;

use crate::sheet::{self, Exhibit, Sheet, Velocity, with_margin};
use crate::verdict::Verdict;

/// The empty cells around each result.
const MARGIN: i128 = 2;
const MARGIN_OF_THE_UNSETTLED: i128 = 100;
/// A result that has not settled by then is not followed further.
const MOST_GENERATIONS: u128 = 50_000;

/// Each result is looked at when it is added, so that the sheet is quick to finish once a search is
/// stopped.
#[derive(Default)]
pub struct Gallery {
    setting: Universe,
    settled: Vec<Exhibit>,
    unsettled: Vec<Exhibit>,
}

impl Gallery {
    /// `result` is on the plane. If `should_stop` says so, it goes among those that may meet
    /// others.
    pub fn add(
        &mut self,
        result: &Universe,
        options: &Options,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<(), Error> {
        let number = self.settled.len() + self.unsettled.len() + 1;
        if number == 1 {
            self.setting = result.with_pattern(Default::default())?;
        }
        // Where empty space flashes, it must do so in step for all.
        let is_out_of_step =
            result.rule().alternates() && result.generation() % 2 != self.setting.generation() % 2;
        let result = &result.after(is_out_of_step.into())?;
        let bounds = result
            .pattern()
            .bounds()
            .or(Rect::new(0, 0, 1, 1))
            .expect("it is within the limits");
        let mut exhibit = Exhibit {
            cells: result.pattern().clone(),
            room: with_margin(bounds, MARGIN_OF_THE_UNSETTLED)?,
            velocities: vec![[0.0; 2]],
            label: format!("result {number}, which was not seen to settle and may meet others"),
        };
        match future_of(result, bounds, options, should_stop)? {
            Some((room, velocities, words)) => {
                (exhibit.room, exhibit.velocities) = (room, velocities);
                exhibit.label = format!("result {number}, {words}");
                self.settled.push(exhibit);
            }
            None => self.unsettled.push(exhibit),
        }
        Ok(())
    }

    /// Whether the sheet would be a close-packed block, and so worth drawing as a whole.
    pub fn is_compact(&self) -> bool {
        self.unsettled.is_empty() && self.settled.iter().all(|one| one.velocities.len() == 1)
    }

    pub fn sheet(&self) -> Result<Document, Error> {
        let mut sheet = Sheet::of(&self.settled)?;
        sheet.add_row(&self.unsettled)?;
        let count = self.settled.len() + self.unsettled.len();
        sheet.into_document(&self.setting, &format!("{count} results of a search"))
    }
}

/// The room that a pattern needs, the velocities of its parts, and what it is in words.
fn future_of(
    result: &Universe,
    mut bounds: Rect,
    options: &Options,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Option<(Rect, Vec<Velocity>, String)>, Error> {
    if should_stop() {
        return Ok(None);
    }
    let inquiry = Inquiry::default()
        .max_generations(MOST_GENERATIONS)
        .objects(true);
    let mut findings = inquiry.run(result, options, &mut *should_stop)?;
    let (lifespan, objects) = match (&findings.identity, findings.objects.take()) {
        (Identity::Empty, _) => (0, Vec::new()),
        (Identity::Repeats { .. }, Some(objects)) => (0, objects),
        (Identity::Settles { lifespan, .. }, Some(objects)) => (*lifespan, objects),
        _ => return Ok(None),
    };
    let longest_period = objects
        .iter()
        .filter_map(|one| one.period)
        .max()
        .unwrap_or(0);
    let mut simulation = Simulation::new(result.clone(), options)?;
    for _ in 0..lifespan + longest_period {
        if should_stop() {
            return Ok(None);
        }
        simulation.advance(1)?;
        bounds = simulation
            .bounds()?
            .map_or(bounds, |later| bounds.union(later));
    }

    let velocity =
        |one: &Object| [one.dx, one.dy].map(|cells| cells as f64 / one.period.unwrap_or(1) as f64);
    let mut velocities = Vec::from_iter(objects.iter().map(velocity));
    velocities.extend((lifespan > 0 || objects.is_empty()).then_some([0.0; 2]));
    velocities.sort_by(sheet::order);
    velocities.dedup();
    // A ship that starts late is behind its steady motion by that much, and by up to one more
    // period.
    let lag = |one: &Object| {
        one.dx.abs().max(one.dy.abs()) * (lifespan.div_ceil(one.period.unwrap_or(1)) as i128 + 1)
    };
    let room = with_margin(bounds, MARGIN + objects.iter().map(lag).max().unwrap_or(0))?;
    let words = Verdict::new(findings, result).in_words().join("; ");
    Ok(Some((room, velocities, words)))
}
